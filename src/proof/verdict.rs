//! What a tree or a proof establishes.

use serde::{Deserialize, Serialize, Serializer};

use super::Proof;
use super::check::{Pulse, check_lower_bound};
use crate::error::{Error, Result};
use crate::game::Mode;
use crate::game::{Guess, Objective, Puzzle};
use crate::platform::{Threads, total_memory};
use crate::tree::{Losses, Stats, Tree, Weighted};

/// What a tree or a proof has been found to establish.
#[derive(Debug, Clone)]
pub struct Verdict {
    pub(crate) puzzle: Puzzle,
    pub(crate) tree: Option<Tree>,
    /// The candidates that the tree has no game for.
    pub(crate) missing: Vec<Guess>,
    pub(crate) bound: Option<(Objective, u64)>,
}

impl Verdict {
    /// The puzzle that all this is about. Compare it with the one that you meant.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The tree, if there is one and it wins against every candidate within the limit, or
    /// [plays on](Tree::playing_on).
    pub fn tree(&self) -> Option<&Tree> {
        self.tree.as_ref().filter(|_| self.missing.is_empty() && self.is_within_limit())
    }

    /// What a proof shows that no strategy can go below: a worst case, or a total or a loss within the limit. With
    /// weights that can pass `u32::MAX`, where this stops; [`Audit::lower_bound`] has it in full.
    pub fn lower_bound(&self) -> Option<(Objective, u32)> {
        self.bound.map(|(objective, bound)| (objective, bound.try_into().unwrap_or(u32::MAX)))
    }

    /// Whether the tree reaches the lower bound.
    pub fn is_optimal(&self) -> bool {
        self.tree().zip(self.bound).is_some_and(|(tree, (objective, bound))| tree.value(objective) == bound)
    }

    fn is_within_limit(&self) -> bool {
        self.tree
            .as_ref()
            .zip(self.puzzle.turns_left())
            .is_none_or(|(tree, turns)| tree.plays_on || tree.depth() <= turns)
    }

    /// Its figures, which are also what it serialises as.
    pub fn audit(&self) -> Audit {
        let stats = self.tree.as_ref().map(Tree::stats);
        Audit {
            valid: self.is_within_limit(),
            kind: if self.bound.is_some() { Evidence::Proof } else { Evidence::Tree },
            complete: self.missing.is_empty(),
            game: self.puzzle.game.title().map(String::from),
            mode: Some(self.puzzle.mode),
            max_guesses: self.puzzle.limit,
            has_weights: self.puzzle.game.has_weights(),
            games: stats.as_ref().map(Stats::games),
            worst: stats.as_ref().map(Stats::worst),
            total: stats.as_ref().map(Stats::total),
            weighted: self.tree.as_ref().and_then(Tree::weighted),
            losses: self.tree.as_ref().and_then(Tree::losses),
            lower_bound: self.bound.map(|(_, bound)| bound),
            minimize: self.bound.map(|(objective, _)| objective),
            optimal: self.is_optimal(),
            missing: self.puzzle.game.names(&self.missing),
            reason: None,
            puzzle: Some(self.puzzle.clone()),
            tree: self.tree.clone(),
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.audit().serialize(serializer)
    }
}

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
}

/// What the checker makes of a tree or a proof, sound or not.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Audit {
    /// It has no fault, and no game of its tree passes the limit unless the tree plays on.
    pub valid: bool,
    /// What was checked.
    pub kind: Evidence,
    /// It has no fault, and its tree lacks no answer.
    pub complete: bool,
    /// The [title](crate::Game::title) of the game that it is about, if that is built in.
    pub game: Option<String>,
    /// The mode that it is about.
    pub mode: Option<Mode>,
    /// The limit that it is about.
    pub max_guesses: Option<u32>,
    /// Whether its game has weights.
    #[serde(default)]
    pub has_weights: bool,
    /// The number of games in its tree.
    pub games: Option<u64>,
    /// The guesses of the longest of them.
    pub worst: Option<u32>,
    /// The guesses of all of them together.
    pub total: Option<u64>,
    /// Its figures by weight, if the game has weights.
    #[serde(flatten)]
    pub weighted: Option<Weighted>,
    /// Its wins and losses, if it plays on past the limit.
    #[serde(flatten)]
    pub losses: Option<Losses>,
    /// What a proof shows that no strategy can go below.
    pub lower_bound: Option<u64>,
    /// What that is a bound on.
    pub minimize: Option<Objective>,
    /// Its tree is complete and reaches the bound.
    pub optimal: bool,
    /// The answers that its tree has no game for.
    pub missing: Vec<String>,
    /// The first fault, if there is one. Then there are no figures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The puzzle that it is about, if it has no fault. Not serialised.
    #[serde(skip)]
    pub puzzle: Option<Puzzle>,
    /// Its tree, even one that is incomplete or over the limit. Not serialised.
    #[serde(skip)]
    pub tree: Option<Tree>,
}

impl Audit {
    /// The same file, found wanting for this `reason`. It keeps what it is about, and has no figures.
    #[must_use]
    pub fn refused(self, reason: impl ToString) -> Self {
        let Self { kind, game, mode, max_guesses, has_weights, .. } = self;
        Self {
            kind,
            game,
            mode,
            max_guesses,
            has_weights,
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
    pub fn verify(&self) -> Result<Verdict> {
        Ok(Verdict {
            puzzle: self.puzzle().clone(),
            missing: self.check()?,
            tree: Some(self.clone()),
            bound: None,
        })
    }
}

impl Proof {
    /// Checks the proof from the plain rules alone, on all cores.
    ///
    /// # Errors
    /// The first fault found, with the kind [`ErrorKind::Invalid`](crate::ErrorKind::Invalid).
    pub fn verify(&self) -> Result<Verdict> {
        self.verify_on(&Threads::new(0), total_memory(), &|_| Ok(()))
    }

    pub(crate) fn verify_on(&self, threads: &Threads, memory: usize, pulse: Pulse) -> Result<Verdict> {
        self.puzzle.open_candidates().map_err(Error::into_invalid)?;
        let missing = self.tree.as_ref().map(Tree::check).transpose()?.unwrap_or_default();
        threads.run(|| check_lower_bound(self, memory, pulse))?;
        let bound = Some((self.objective, self.lower_bound));
        Ok(Verdict { puzzle: self.puzzle.clone(), tree: self.tree.clone(), missing, bound })
    }
}
