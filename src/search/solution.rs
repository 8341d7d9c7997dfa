//! What a search comes back with.

use serde::{Deserialize, Serialize};

use super::Method;
use crate::error::{Error, Result};
use crate::game::{Objective, Puzzle};
use crate::proof::Proof;
use crate::tree::{Figures, Playbook, Tree};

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

/// The result of a search, on any number of boards.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution {
    /// How the search ended.
    pub status: Status,
    /// How the best strategy found does. On more than two boards it is played out only for up to ten million deals.
    #[serde(flatten, serialize_with = "Figures::or_null")]
    pub figures: Option<Figures>,
    /// How many positions of its tree play a guess that cannot be the answer.
    pub probes: Option<usize>,
    /// How its tree was found.
    pub method: Option<Method>,
    /// What no strategy can go below: the worst case, the weighted total or the lost weight.
    pub lower_bound: u128,
    /// What the best strategy found reaches.
    pub upper_bound: Option<u128>,
    /// What those bounds are on. It is the worst case wherever the limit is impossible, and for two aims until that is proven.
    pub minimize: Objective,
    /// For two aims, the least worst case, once it is proven. The bounds are then on the total within it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_worst: Option<u32>,
    /// With [familiar words](crate::Recipe::familiar) only, what the same search does with all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unrestricted: Option<Unrestricted>,
    /// On several boards, guesses that tell all the answers apart, if the best strategy found is to play those first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixed: Vec<String>,
    /// The bound that the proof has, if there is one. It is lower where the time ran out.
    pub proven: Option<u64>,
    /// On one board, an example of why the limit is impossible, if it is.
    pub reason: Option<Trap>,
    /// The number of candidates, on all the boards together.
    pub answers: usize,
    /// The positions that the search visited.
    pub nodes: u64,
    /// The time that it took.
    pub seconds: f64,
    /// On several boards, the strategy that has the figures. Not serialised.
    #[serde(skip)]
    pub playbook: Option<Playbook>,
    /// What there was too little memory for, if anything: the proof, which is then missing or has a lower bound, or the
    /// search itself, which is then stopped. Not serialised.
    #[serde(skip)]
    pub memory_error: Option<Error>,
    /// Whether the proof has gone to its [file](crate::Solver::with_proof_file). Not serialised.
    #[serde(skip)]
    pub has_saved_proof: bool,
    /// Why the run's checkpoint or proof could not be saved, if it could not. The result stands anyway. Not serialised.
    #[serde(skip)]
    pub save_error: Option<Error>,
    #[serde(skip)]
    pub(crate) tree: Option<Tree>,
    #[serde(skip)]
    pub(crate) proof: Option<Proof>,
}

/// The best play with every legal guess, beside one that keeps to familiar words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unrestricted {
    /// Its next guess.
    pub guess: String,
    /// The guesses of its longest game.
    pub worst: u32,
    /// How many more guesses the familiar words take on average, by weight if the game has weights.
    pub cost: f64,
    /// Whether both strategies are proven to be the best for their aim.
    pub exact: bool,
}

/// A way to lose: after `rows`, `words` cannot all be solved in `turns`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trap {
    /// The tempting guess that leads there, or `None` if every guess leads to some such place.
    pub guess: Option<String>,
    /// The turns that lead there, each as `guess=FEEDBACK`.
    pub rows: Vec<String>,
    /// How many of those are forced. The search chose the others as the most promising.
    pub forced: usize,
    /// The guesses that are left after them.
    pub turns: u32,
    /// The answers.
    pub words: Vec<String>,
}

impl Solution {
    /// A solution without figures, which only those that reach a caller [get](Self::with_figures).
    pub(crate) fn new(
        status: Status,
        minimize: Objective,
        tree: Option<(Tree, Method)>,
        lower_bound: impl Into<u128>,
    ) -> Self {
        let (tree, method) = tree.unzip();
        Self {
            status,
            figures: None,
            probes: None,
            method,
            lower_bound: lower_bound.into(),
            upper_bound: None,
            minimize,
            least_worst: None,
            unrestricted: None,
            fixed: Vec::new(),
            proven: None,
            reason: None,
            answers: 0,
            nodes: 0,
            seconds: 0.0,
            playbook: None,
            memory_error: None,
            has_saved_proof: false,
            save_error: None,
            tree,
            proof: None,
        }
    }

    pub(crate) fn with_figures(self, puzzle: &Puzzle) -> Self {
        Self {
            figures: self.tree().map(Tree::figures),
            probes: self.tree().map(|tree| tree.probes().0),
            upper_bound: self.tree().map(|tree| tree.value(self.minimize).into()),
            proven: self
                .proof()
                .filter(|proof| proof.objective == self.minimize)
                .map(|proof| proof.lower_bound),
            answers: puzzle.candidates().len(),
            ..self
        }
    }

    /// On one board, the best strategy found that fits the limit. For the fewest losses, it plays on past the limit.
    pub fn tree(&self) -> Option<&Tree> {
        self.tree.as_ref()
    }

    /// The same solution and proof with another `tree`, which is as good for the aim.
    ///
    /// # Errors
    /// It has no tree, or `tree` breaks its rules or has another value.
    pub fn with_tree(self, tree: &Tree) -> Result<Self> {
        let own = self.tree().ok_or_else(|| Error::input("the solution has no tree"))?;
        let (puzzle, tree) = (own.puzzle().clone(), tree.as_strategy_for(own.puzzle())?);
        if tree.value(self.minimize) != own.value(self.minimize)
            || self.least_worst.is_some() && tree.depth() != own.depth()
        {
            return Err(Error::input("the tree does not have the value of the solution"));
        }
        let proof = self.proof.map(|proof| Proof { tree: Some(tree.clone()), ..proof });
        Ok(Self { tree: Some(tree), proof, ..self }.with_figures(&puzzle))
    }

    /// The proof of the lower bound, if the engine was asked for one. Where the time ran out, it may
    /// prove [less](Self::proven).
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }
}
