//! What a tree, a proof or a playbook establishes.

use std::cell::OnceCell;
use std::io::Read;

use serde::{Deserialize, Serialize};

use super::check::{Checker, Pulse};
use super::{Part, Proof, ShardRecord};
use crate::error::{Error, Result};
use crate::game::{Boards, Game, Guess, Mode, Objective, Puzzle};
use crate::platform::{Threads, total_memory};
use crate::tree::{Figures, Tree};

/// What a file offers to be checked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Evidence {
    /// A strategy.
    #[default]
    Tree,
    /// A lower bound, mostly with a strategy that reaches it.
    Proof,
    /// A strategy for several boards.
    Playbook,
}

/// What the checker makes of a tree, a proof or a playbook, sound or not.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Audit {
    /// Whether it has no fault, and no game passes the limit unless its strategy plays on.
    pub valid: bool,
    /// What was checked.
    pub kind: Evidence,
    /// Whether it has no fault, and its tree lacks no answer.
    pub complete: bool,
    /// The [title](crate::Game::title) of the game that it is about, if that is built in.
    pub game: Option<String>,
    /// The mode that it is about.
    pub mode: Option<Mode>,
    /// The limit that it is about.
    pub max_guesses: Option<u32>,
    /// The guesses past which it counts a game as lost, if that is not the limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<u32>,
    /// Whether its game has weights.
    pub has_weights: bool,
    /// The number of boards that it is about.
    pub boards: Option<usize>,
    /// How its strategy does, if it has one.
    #[serde(flatten, serialize_with = "Figures::or_null")]
    pub figures: Option<Figures>,
    /// What a proof shows that no strategy can go below.
    pub lower_bound: Option<u64>,
    /// What that is a bound on.
    pub minimize: Option<Objective>,
    /// For `worst,average`: the worst case that no strategy goes below. The bound is on the total of those that reach it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_worst: Option<u32>,
    /// Whether its tree is complete and reaches the bound, or both.
    pub optimal: bool,
    /// The answers that its tree has no game for.
    pub missing: Vec<String>,
    /// The first fault, if there is one. Then there are no figures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Whether the fault is that it is about something other than its [subject](crate::ask::Subject). Not serialised.
    #[serde(skip)]
    pub is_off_subject: bool,
    /// The position that it is about, if it has no fault. Compare that with the one that you meant. Not serialised.
    #[serde(skip)]
    pub position: Option<Boards>,
    /// Its tree, even one that is incomplete or over the limit. Not serialised.
    #[serde(skip)]
    pub any_tree: Option<Tree>,
}

impl Audit {
    /// The tree, if there is one and it wins against every candidate within the limit, or [plays on](Tree::playing_on).
    pub fn tree(&self) -> Option<&Tree> {
        self.any_tree.as_ref().filter(|_| self.valid && self.complete)
    }

    /// Whether the tree reaches the lower bound.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// An audit that says what a file is about, and nothing in its favour yet.
    pub(super) fn about(kind: Evidence, position: Boards) -> Self {
        Self {
            kind,
            game: position.game().title().map(String::from),
            mode: Some(position.start.mode),
            max_guesses: position.max_guesses(),
            within: position.start.within(),
            has_weights: position.game().has_weights(),
            boards: Some(position.count()),
            position: Some(position),
            ..Self::default()
        }
    }

    /// The audit of a `tree` whose games are legal, and which has none for the `missing` answers.
    fn of_tree(kind: Evidence, puzzle: &Puzzle, tree: Option<&Tree>, missing: &[Guess]) -> Self {
        Self {
            valid: tree.is_none_or(|tree| tree.plays_on || tree.depth() <= puzzle.turns()),
            complete: missing.is_empty(),
            figures: tree.map(Tree::figures),
            missing: puzzle.game.names(missing),
            any_tree: tree.cloned(),
            ..Self::about(kind, puzzle.clone().into())
        }
    }

    /// The same file, found wanting for this `reason`. It keeps what it is about, and has no figures.
    pub(crate) fn refused(self, reason: impl ToString) -> Self {
        let Self { kind, game, mode, max_guesses, within, has_weights, boards, .. } = self;
        Self {
            kind,
            game,
            mode,
            max_guesses,
            within,
            has_weights,
            boards,
            reason: Some(reason.to_string()),
            ..Self::default()
        }
    }
}

impl Tree {
    /// Checks the tree from the plain rules alone.
    ///
    /// # Errors
    /// The first fault found, with the kind [`ErrorKind::Invalid`](crate::ErrorKind::Invalid).
    pub fn verify(&self) -> Result<Audit> {
        Ok(Audit::of_tree(Evidence::Tree, self.puzzle(), Some(self), &self.check()?))
    }
}

impl Proof {
    /// Checks the proof from the plain rules alone, on all cores.
    ///
    /// # Errors
    /// The first fault found, with the kind [`ErrorKind::Invalid`](crate::ErrorKind::Invalid).
    pub fn verify(&self) -> Result<Audit> {
        let means: Means = (&Threads::new(0), total_memory(), &|_| Ok(()));
        let mut checker = None;
        for part in &self.parts {
            check_part(&mut checker, (&self.puzzle, self.objective), part, means)?;
        }
        self.conclude(&mut checker, means)
    }

    /// Checks a proof while it reads it. `titled` finishes what has been read, and `on_record` hears of each new record.
    pub(crate) fn verify_stream(
        json: &mut dyn Read,
        (own, titled): (Option<&Game>, fn(&Puzzle) -> Puzzle),
        means: Means,
        on_record: &mut dyn FnMut(&ShardRecord) -> Result<()>,
    ) -> Result<Audit> {
        let (puzzle, mut checker) = (OnceCell::new(), None);
        let proof = Self::read(json, own, &mut |(about, objective), part| {
            let about = (puzzle.get_or_init(|| titled(about)), objective);
            on_record(check_part(&mut checker, about, &part, means)?)
        })?;
        let proof = proof.for_puzzle(titled);
        let mut checker = checker;
        let audit = proof.conclude(&mut checker, means)?;
        if let Some(checker) = checker {
            on_record(&checker.record.with_audit(&audit))?;
        }
        Ok(audit)
    }

    /// The same proof, about what `change` makes of its puzzle.
    pub(crate) fn for_puzzle(self, change: fn(&Puzzle) -> Puzzle) -> Self {
        let puzzle = change(&self.puzzle);
        Self { tree: self.tree.map(|tree| tree.for_puzzle(&puzzle)), puzzle, ..self }
    }

    /// Checks its tree, and what follows the parts that `checker` has seen.
    fn conclude<'a>(
        &'a self,
        checker: &mut Option<Checker<'a>>,
        (threads, memory, pulse): Means<'a>,
    ) -> Result<Audit> {
        self.puzzle.open_candidates().map_err(Error::into_invalid)?;
        let missing = self.tree.as_ref().map(Tree::check).transpose()?.unwrap_or_default();
        threads.run(|| match checker {
            Some(checker) => checker.end(self),
            None => checker
                .insert(Checker::new((&self.puzzle, self.objective), Some(&self.lemmas), memory, pulse)?)
                .end(self),
        })?;
        let audit = Audit::of_tree(Evidence::Proof, &self.puzzle, self.tree.as_ref(), &missing);
        let reaches = |tree: &Tree| {
            tree.value(self.objective) == self.lower_bound
                && self.least_worst.is_none_or(|worst| tree.depth() == worst)
        };
        Ok(Audit {
            optimal: audit.tree().is_some_and(reaches),
            lower_bound: Some(self.lower_bound),
            least_worst: self.least_worst,
            minimize: Some(self.objective),
            ..audit
        })
    }
}

/// The threads, the memory and the pulse of a check.
pub type Means<'a> = (&'a Threads, usize, Pulse<'a>);

/// Has `checker`, which is made for the first part, check one more.
fn check_part<'a, 'c>(
    checker: &'c mut Option<Checker<'a>>,
    about: (&'a Puzzle, Objective),
    part: &Part,
    (threads, memory, pulse): Means<'a>,
) -> Result<&'c ShardRecord> {
    threads.run(move || {
        let checker = match checker {
            Some(checker) => checker,
            None => checker.insert(Checker::new(about, None, memory, pulse)?),
        };
        checker.part(part).map(|()| &checker.record)
    })
}
