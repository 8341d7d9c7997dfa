//! What a search comes back with.

use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use super::Method;
use crate::error::Error;
use crate::game::{Guess, Objective, Puzzle, Row};
use crate::proof::Proof;
use crate::tree::{Losses, Stats, Tree, Weighted};

/// How a search ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// No strategy is better than the tree.
    Optimal,
    /// No strategy wins every game within the limit.
    Impossible,
    /// The search was cut short. The tree, if there is one, is only the best found.
    Stopped,
    /// One shard of a search has finished. [`Checkpoint::merge`](crate::Checkpoint::merge) joins it to the others.
    Partial,
}

/// The result of a search. It serialises as its [`Summary`].
#[derive(Debug, Clone)]
pub struct Solution {
    pub(crate) puzzle: Puzzle,
    pub(crate) status: Status,
    /// What `lower_bound` bounds.
    pub(crate) objective: Objective,
    pub(crate) tree: Option<Tree>,
    /// How the tree was found.
    pub(crate) method: Option<Method>,
    pub(crate) lower_bound: u64,
    pub(crate) proof: Option<Proof>,
    pub(crate) memory_error: Option<Error>,
    pub(crate) reason: Option<Reason>,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
    pub(crate) save_error: Option<Error>,
}

/// An example of why a limit is too tight: after `rows`, `words` cannot be solved in `turns`.
#[derive(Debug, Clone)]
pub(crate) struct Reason {
    /// The forced guesses come first, then those that the search thought best.
    pub rows: Vec<Row>,
    pub forced: usize,
    pub words: Vec<Guess>,
    pub turns: u32,
}

impl Solution {
    pub(crate) fn new(
        puzzle: &Puzzle,
        status: Status,
        objective: Objective,
        tree: Option<(Tree, Method)>,
        lower_bound: impl Into<u64>,
    ) -> Self {
        let (tree, method) = tree.unzip();
        Self {
            puzzle: puzzle.clone(),
            status,
            objective,
            tree,
            method,
            lower_bound: lower_bound.into(),
            proof: None,
            memory_error: None,
            reason: None,
            nodes: 0,
            time: Duration::ZERO,
            save_error: None,
        }
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The best strategy found that fits the limit. For the fewest losses, it plays on past the limit.
    pub fn tree(&self) -> Option<&Tree> {
        self.tree.as_ref()
    }

    /// The [`bound`](Solution::bound), up to `u32::MAX`. Only one with weights can pass that.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound.try_into().unwrap_or(u32::MAX)
    }

    /// What no strategy can go below: the worst case, the weighted total or the lost weight. When the limit
    /// is impossible, it is a bound on the worst case for the average too.
    pub fn bound(&self) -> u64 {
        self.lower_bound
    }

    /// The proof of the lower bound, if the engine was asked for one. Where the time ran out, it may
    /// prove [less](Summary::proven).
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// What there was too little memory for, if anything: the proof, which is then missing or has a lower bound, or the
    /// search itself, which is then stopped.
    pub fn memory_error(&self) -> Option<&Error> {
        self.memory_error.as_ref()
    }

    /// Why the run's checkpoint could not be saved at its end, if it could not. The result stands anyway.
    pub fn save_error(&self) -> Option<&Error> {
        self.save_error.as_ref()
    }

    /// Its figures.
    pub fn summary(&self) -> Summary {
        let (game, stats) = (&self.puzzle.game, self.tree().map(Tree::stats));
        let obstacle = |reason: &Reason| Obstacle {
            rows: reason.rows.iter().map(|row| row.text(game)).collect(),
            forced: reason.forced,
            turns: reason.turns,
            words: game.names(&reason.words),
        };
        Summary {
            status: self.status,
            first: self.tree().map(|tree| game.name(tree.first()).to_owned()),
            worst: stats.as_ref().map(Stats::worst),
            total: stats.as_ref().map(Stats::total),
            mean: stats.as_ref().map(Stats::mean),
            distribution: stats.map(|stats| stats.distribution().to_vec()),
            weighted: self.tree().and_then(Tree::weighted),
            losses: self.tree().and_then(Tree::losses),
            probes: self.tree().map(|tree| tree.probes().0),
            method: self.method,
            lower_bound: self.lower_bound,
            minimize: self.objective,
            proven: self.proof().map(|proof| proof.lower_bound),
            reason: self.reason.as_ref().map(obstacle),
            answers: self.puzzle.candidates().len(),
            nodes: self.nodes,
            seconds: self.time.as_secs_f64(),
        }
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.summary().serialize(serializer)
    }
}

/// The figures of a [`Solution`]. Those of its tree are missing if it has none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// How the search ended.
    pub status: Status,
    /// The tree's first guess.
    pub first: Option<String>,
    /// The guesses of its longest game.
    pub worst: Option<u32>,
    /// The guesses of all its games together.
    pub total: Option<u64>,
    /// The guesses of its average game.
    pub mean: Option<f64>,
    /// How many of its games take one guess, how many two, and so on.
    pub distribution: Option<Vec<u64>>,
    /// Its figures by weight, if the game has weights.
    #[serde(flatten)]
    pub weighted: Option<Weighted>,
    /// Its wins and losses, if those are minimised.
    #[serde(flatten)]
    pub losses: Option<Losses>,
    /// How many of its positions play a guess that cannot be the answer.
    pub probes: Option<usize>,
    /// How it was found.
    pub method: Option<Method>,
    /// What no strategy can go below.
    pub lower_bound: u64,
    /// What that is a bound on. It is the worst case wherever the limit is impossible.
    pub minimize: Objective,
    /// The bound that the proof has, if there is one. It is lower where the time ran out.
    pub proven: Option<u64>,
    /// Why the limit is impossible, if it is.
    pub reason: Option<Obstacle>,
    /// The number of candidates.
    pub answers: usize,
    /// The positions that the search visited.
    pub nodes: u64,
    /// The time that it took.
    pub seconds: f64,
}

/// An example of why a limit is too tight: after `rows`, `words` cannot all be solved in `turns`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Obstacle {
    /// Turns after the puzzle's own, each as `guess=FEEDBACK`.
    pub rows: Vec<String>,
    /// How many of them are forced. The search chose the others as the most promising.
    pub forced: usize,
    /// The guesses that are left after them.
    pub turns: u32,
    /// The answers.
    pub words: Vec<String>,
}
