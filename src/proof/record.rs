//! The short record that a check of some openers leaves, and what many such records come to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::claim::{Claim, Context};
use super::{Audit, Lemma};
use crate::error::{Error, Result};
use crate::game::{Game, Guess, Objective, Puzzle};
use crate::tree::record::{self, PuzzleRecord};

const FORMAT: &str = "deduce-record";
const VERSION: u32 = 1;

/// What a check has found some openers to cost at least. It is a report of that check, and proves nothing itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShardRecord {
    format: String,
    version: u32,
    game: Option<String>,
    objective: Objective,
    /// Of the puzzle, as proofs hold it.
    checksum: String,
    guesses: u32,
    /// The least cost of a tree that has been checked, and its opener.
    best: Option<(u64, String)>,
    /// By number, each opener's name and bound. One that is illegal, tells nothing or fares as an earlier one does has no bound.
    openers: BTreeMap<u32, (String, Option<u64>)>,
}

/// What a [record](ShardRecord) reports.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checked {
    /// The title of its game, if that is built in.
    pub game: Option<String>,
    /// What the bounds are on.
    pub minimize: Objective,
    /// The number of openers that have been checked.
    pub checked: usize,
    /// The others: by name in a built-in game, and else by their places in the list, from one.
    pub missing: Vec<String>,
    /// The least bound of a checked opener. It says nothing about the missing ones.
    pub least_bound: Option<u64>,
    /// The least cost of a checked tree.
    pub upper_bound: Option<u64>,
    /// That tree's opener.
    pub first: Option<String>,
    /// Whether every opener is reported to cost at least as much as that tree.
    pub settled: bool,
}

impl ShardRecord {
    pub(crate) fn new(puzzle: &Puzzle, objective: Objective) -> Self {
        let json = serde_json::to_string(&PuzzleRecord::new(puzzle)).expect("a puzzle is plain data");
        Self {
            format: FORMAT.into(),
            version: VERSION,
            game: puzzle.game.title().map(String::from),
            objective,
            checksum: record::checksum(&json),
            guesses: puzzle.game.guesses().len() as u32,
            best: None,
            openers: BTreeMap::new(),
        }
    }

    /// Refuses a job whose result is not that of its best opener.
    pub(crate) fn check_job(puzzle: &Puzzle, objective: Objective) -> Result<()> {
        match (objective.is_by_depth(), puzzle.first.is_empty()) {
            (false, true) => Ok(()),
            (true, _) => {
                Err(Error::input("openers are checked apart only for the least total or the fewest losses"))
            }
            _ => Err(Error::input("openers are not checked apart after forced guesses")),
        }
    }

    /// Adds a `lemma` that has been checked, if it is about openers of the puzzle itself.
    pub(super) fn add(
        &mut self,
        Context { puzzle, scores, legality, .. }: &Context,
        lemma: &Lemma,
        claim: &Claim,
    ) {
        let is_start = claim.set.len() == scores.answers.len()
            && claim.legal.is_empty()
            && claim.allows(puzzle.turns_left());
        let Some(shown) =
            claim.openers.as_ref().filter(|_| is_start && Self::check_job(puzzle, self.objective).is_ok())
        else {
            return;
        };
        for guess in lemma.openers.iter().filter_map(|&number| puzzle.game.numbered(number)) {
            let counts = shown.binary_search(&guess).is_ok()
                && legality.all.contains(guess)
                && scores.legend(guess).len() > 1;
            self.raise(guess.number(), (puzzle.game.name(guess).into(), counts.then_some(claim.cost)));
        }
    }

    /// An opener without a bound needs none.
    fn raise(&mut self, number: u32, (name, bound): (String, Option<u64>)) {
        let (_, known) = self.openers.entry(number).or_insert((name, bound));
        *known = known.zip(bound).map(|(known, bound)| known.max(bound));
    }

    /// Adds the tree of a proof that has passed, and its bound if that meets the tree.
    pub(super) fn with_audit(mut self, audit: &Audit) -> Self {
        let Some(tree) = audit.tree().filter(|tree| Self::check_job(tree.puzzle(), self.objective).is_ok())
        else {
            return self;
        };
        let game = &tree.puzzle().game;
        self.best = Some((tree.value(self.objective), game.name(tree.first()).into()));
        for guess in game.guesses().filter(|_| audit.optimal) {
            self.raise(guess.number(), (game.name(guess).into(), audit.lower_bound));
        }
        self
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn is_empty(&self) -> bool {
        self.openers.is_empty() && self.best.is_none()
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (&self.checksum, self.objective, self.guesses) == (&other.checksum, other.objective, other.guesses)
    }

    /// Whether it reports that `opener` cannot beat `cost`.
    pub(crate) fn rules_out(&self, opener: Guess, cost: u64) -> bool {
        self.openers.get(&opener.number()).is_some_and(|(_, bound)| bound.is_none_or(|bound| bound >= cost))
    }

    /// Adds all that `other` reports.
    ///
    /// # Errors
    /// It is about another game, position or aim.
    pub fn merge(&mut self, other: Self) -> Result<()> {
        if !self.is_like(&other) {
            return Err(Error::input("the record is about another game, position or aim"));
        }
        self.best = self.best.take().into_iter().chain(other.best).min();
        other.openers.into_iter().for_each(|(number, opener)| self.raise(number, opener));
        Ok(())
    }

    /// What it comes to.
    pub fn summary(&self) -> Checked {
        let title = self.game.as_deref().and_then(|title| title.split([' ', ',']).next());
        let game = title
            .and_then(|name| Game::built_in(name).ok())
            .filter(|game| game.guesses().len() == self.guesses as usize);
        let name = |number: u32| match game.as_ref().and_then(|game| Some(game.name(game.numbered(number)?)))
        {
            Some(name) => name.to_owned(),
            None => format!("#{}", number + 1),
        };
        let missing: Vec<_> =
            (0..self.guesses).filter(|number| !self.openers.contains_key(number)).map(name).collect();
        let (least_bound, (upper_bound, first)) =
            (self.openers.values().filter_map(|opener| opener.1).min(), self.best.clone().unzip());
        Checked {
            game: self.game.clone(),
            minimize: self.objective,
            checked: self.openers.len(),
            settled: missing.is_empty() && upper_bound.is_some() && least_bound == upper_bound,
            missing,
            least_bound,
            upper_bound,
            first,
        }
    }

    /// The record as a file, which `docs/formats.md` describes.
    pub fn to_bytes(&self) -> Vec<u8> {
        (serde_json::to_string(self).expect("a record is plain data") + "\n").into_bytes()
    }

    /// Whether `bytes` are meant to be a record.
    pub fn is_format_of(bytes: &[u8]) -> bool {
        record::has_format(bytes, FORMAT)
    }

    /// Reads what [`ShardRecord::to_bytes`] has written.
    ///
    /// # Errors
    /// It is damaged, or from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        record::check_format(bytes, FORMAT, VERSION)?;
        let record: Self = record::parse_json(bytes)?;
        match record.guesses as usize <= crate::game::MAX_GUESSES
            && record.openers.keys().all(|&number| number < record.guesses)
        {
            true => Ok(record),
            false => Err(Error::invalid("the file is damaged: its openers do not fit its number of guesses")),
        }
    }
}
