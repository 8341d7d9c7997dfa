//! What a search comes back with.

use crate::game::{Guess, Objective, Row};
use crate::proof::Proof;
use crate::tree::Tree;

/// How a search ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// No strategy is better than the tree.
    Optimal,
    /// No strategy wins every game within the limit.
    Impossible,
    /// The search was cut short. The tree, if there is one, is only the best found.
    Stopped,
    /// One shard of a search has finished. Only the command line runs shards.
    Partial,
}

/// The result of [`Engine::solve`](crate::Engine::solve).
#[derive(Debug, Clone)]
pub struct Solution {
    pub(crate) status: Status,
    /// What `lower_bound` bounds.
    pub(crate) objective: Objective,
    pub(crate) tree: Option<Tree>,
    pub(crate) lower_bound: u32,
    pub(crate) proof: Option<Proof>,
    pub(crate) reason: Option<Reason>,
    pub(crate) nodes: u64,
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
    pub(crate) fn new(status: Status, objective: Objective, tree: Option<Tree>, lower_bound: u32) -> Self {
        Self { status, objective, tree, lower_bound, proof: None, reason: None, nodes: 0 }
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The best strategy found that fits the limit.
    pub fn tree(&self) -> Option<&Tree> {
        self.tree.as_ref()
    }

    /// What no strategy can go below, in the quantity minimised. When the limit is impossible, it is
    /// a bound on the worst case for either objective.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// The proof of the lower bound, if the engine was asked for one and had the time.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }
}
