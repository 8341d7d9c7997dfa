//! Checkpoints: what a run has established, from which it can resume or be merged with others.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Facts, Ledger};
use crate::error::{Error, Result};
use crate::game::NO_LIMIT;
use crate::game::{Guess, Objective, Puzzle};
use crate::tree::{Outcome, Tree};

/// One of several runs that share out the openers. It is parsed from `I/N`, as in `2/8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From one.
    pub(crate) number: u32,
    pub(crate) of: u32,
}

impl Shard {
    pub(crate) fn holds(self, opener: Guess) -> bool {
        opener.number() % self.of + 1 == self.number
    }

    pub(crate) fn is_valid(&self) -> bool {
        (1..=self.of).contains(&self.number)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let shard = text
            .split_once('/')
            .and_then(|(number, of)| Some(Self { number: number.parse().ok()?, of: of.parse().ok()? }));
        shard.filter(Self::is_valid).ok_or_else(|| Error::input("write I/N with I from 1 to N, as in 2/8"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// The entries of a ranking that have been played out.
#[derive(Debug, Clone)]
pub struct Played {
    /// Who plays them.
    pub by: String,
    /// By its guesses, the figures of each; none where the limit is impossible.
    pub entries: BTreeMap<Vec<Guess>, Option<Outcome>>,
}

/// What one run, or several shards together, have established. [`Solver::resume`](crate::Solver::resume) goes on
/// from there.
#[derive(Debug, Clone)]
pub struct Checkpoint {
    pub(crate) puzzle: Puzzle,
    pub(crate) objective: Objective,
    /// For a list of the safe openers rather than a tree: the openers to decide, or none for all.
    pub(crate) safe_among: Option<Vec<Guess>>,
    /// For a ranking by play, or by the exact search.
    pub(crate) played: Option<Played>,
    pub(crate) shard: Option<Shard>,
    /// The earlier versions of this crate whose results it holds.
    pub(crate) versions: Vec<String>,
    pub(crate) is_finished: bool,
    /// The best tree of each run. They are complete, and within the limit unless losses are minimised.
    pub(crate) trees: Vec<Tree>,
    /// For the average and for losses: what is known about the openers of each start.
    pub(crate) facts: Vec<Facts>,
    /// For the same: what each start costs at least.
    pub(crate) totals: Vec<u64>,
    /// For the worst case: for each start, the turns that it takes at least, forced guesses
    /// included, if it opens with one of the shard's guesses.
    pub(crate) depths: Vec<u32>,
    /// For the worst case: the openers decided at the depths that are still open.
    pub(crate) ledger: Ledger,
}

impl Checkpoint {
    pub(crate) fn empty(puzzle: &Puzzle, objective: Objective, shard: Option<Shard>) -> Self {
        let (versions, trees, facts, totals, depths, ledger) = Default::default();
        Self {
            puzzle: puzzle.clone(),
            objective,
            safe_among: None,
            played: None,
            shard,
            versions,
            totals,
            is_finished: false,
            trees,
            facts,
            depths,
            ledger,
        }
    }

    /// The puzzle that it is about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What its run minimises, or `None` if that is a ranking.
    pub fn objective(&self) -> Option<Objective> {
        (self.safe_among.is_none() && self.played.is_none()).then_some(self.objective)
    }

    /// For the worst case: the start that is known to need most turns, and a depth that is too few for it.
    pub(crate) fn deepest_failure(&self, starts: usize) -> Option<(usize, u32)> {
        let (start, &depth) = self.depths.iter().enumerate().max_by_key(|&(_, depth)| depth)?;
        // A checkpoint of version 1 may not say which start fails. Taking its last step again finds out.
        let back = if self.depths.len() == starts { 1 } else { 2 };
        let beyond = self.puzzle.turns_left().map_or(NO_LIMIT, |turns| turns.saturating_add(1));
        (depth > back).then(|| (start.min(starts - 1), depth.min(beyond).saturating_sub(back)))
    }

    /// What `other` was made for, if that is not what this was.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let (ours, theirs) = (&self.puzzle, &other.puzzle);
        let player = |checkpoint: &Self| checkpoint.played.as_ref().map(|played| played.by.clone());
        let differences = [
            (ours.game.without_weights() != theirs.game.without_weights(), "game"),
            (ours.game != theirs.game, "set of weights"),
            (ours.avoided != theirs.avoided, "list of guesses to avoid"),
            (self.objective().is_some() != other.objective().is_some(), "command"),
            (player(self) != player(other), "kind of ranking"),
            (self.safe_among != other.safe_among, "choice of guesses"),
            (self.objective != other.objective, "objective"),
            (ours.mode != theirs.mode, "mode"),
            (ours.limit != theirs.limit, "limit on guesses"),
            (ours != theirs, "position or other forced guesses"),
        ];
        differences.into_iter().find(|&(differs, _)| differs).map(|(_, what)| what)
    }

    /// Joins the finished shards 1/N to N/N into one checkpoint that holds all their work. Each comes with
    /// what messages should call it.
    ///
    /// # Errors
    /// A shard is missing, unfinished, given twice, or from another job.
    pub fn merge(mut shards: Vec<(String, Self)>) -> Result<Self> {
        let (first_name, first) = shards.first().ok_or_else(|| Error::input("there is nothing to merge"))?;
        let shard = |checkpoint: &Self| checkpoint.shard.unwrap_or(Shard { number: 1, of: 1 });
        let of = shard(first).of;
        for (at, (name, checkpoint)) in shards.iter().enumerate() {
            let own = shard(checkpoint);
            let fault = match first.difference(checkpoint) {
                Some(what) => format!("{name} was made for another {what} than {first_name}"),
                None if own.of != of => format!("{name} is shard {own}, but {first_name} is one of {of}"),
                None if shards[..at].iter().any(|(_, other)| shard(other) == own) => {
                    format!("shard {own} is given twice")
                }
                None if !checkpoint.is_finished => {
                    format!("shard {own} ({name}) has not finished; run it again to resume")
                }
                None => continue,
            };
            return Err(Error::input(fault));
        }
        let is_missing = |wanted: &Shard| shards.iter().all(|(_, checkpoint)| shard(checkpoint) != *wanted);
        let missing: Vec<String> = (1..=of)
            .map(|number| Shard { number, of })
            .filter(is_missing)
            .take(20)
            .map(|shard| shard.to_string())
            .collect();
        if !missing.is_empty() {
            let more = if missing.len() + shards.len() < of as usize { " and more" } else { "" };
            return Err(Error::input(format!("shards are missing: {}{more}", missing.join(", "))));
        }

        let mut merged = Self { shard: None, ..shards.remove(0).1 };
        for (_, shard) in shards {
            merged.trees.extend(shard.trees);
            for (ours, theirs) in merged.facts.iter_mut().zip(shard.facts) {
                theirs.0.into_iter().for_each(|(guess, fact)| ours.add(guess, fact));
            }
            merged.versions.extend(shard.versions);
            merged.totals.iter_mut().zip(shard.totals).for_each(|(ours, theirs)| *ours = theirs.max(*ours));
            merged.ledger.merge(shard.ledger);
            merged.depths.truncate(shard.depths.len());
            merged.depths.iter_mut().zip(shard.depths).for_each(|(ours, theirs)| *ours = theirs.min(*ours));
        }
        if !merged.ledger.is_consistent() {
            return Err(Error::input("the shards contradict each other"));
        }
        Ok(merged)
    }
}
