//! What a tree, a proof or a playbook establishes.

use serde::{Deserialize, Serialize};

use super::check::check_lower_bound;
use super::{Proof, Pulse};
use crate::error::{Error, Result};
use crate::game::{Boards, Guess, Mode, Objective, Puzzle};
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
        self.verify_on(&Threads::new(0), total_memory(), &|_| Ok(()))
    }

    pub(crate) fn verify_on(&self, threads: &Threads, memory: usize, pulse: Pulse) -> Result<Audit> {
        self.puzzle.open_candidates().map_err(Error::into_invalid)?;
        let missing = self.tree.as_ref().map(Tree::check).transpose()?.unwrap_or_default();
        threads.run(|| check_lower_bound(self, memory, pulse))?;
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
