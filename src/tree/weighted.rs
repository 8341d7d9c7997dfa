//! What the games of a tree come to by their weights.

use serde::{Deserialize, Serialize};

use super::Tree;
use crate::game::{Guess, Objective, Puzzle};

/// The length of some games, where each counts as often as its answer's [weight](crate::Game::with_weights).
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weighted {
    /// The sum of the weights.
    pub weight: u64,
    /// The sum of weight × guesses.
    pub weighted_total: u64,
    /// The guesses that a game is expected to take, unless the weight is zero.
    pub weighted_mean: Option<f64>,
}

impl Weighted {
    pub(crate) fn new(weight: u64, weighted_total: u64) -> Self {
        Self {
            weight,
            weighted_total,
            weighted_mean: (weight > 0).then(|| weighted_total as f64 / weight as f64),
        }
    }
}

impl Tree {
    /// What its games weigh together.
    pub(crate) fn weight(&self) -> u64 {
        self.games().map(|game| self.weight_of(game)).fold(0, u64::saturating_add)
    }

    /// The same tree as a strategy for the fewest losses. A game that passes the limit is then lost, and no fault.
    #[must_use]
    pub fn playing_on(self) -> Self {
        Self { plays_on: true, ..self }
    }

    /// The tree as a strategy for `objective`.
    pub(crate) fn aiming_at(self, objective: Objective) -> Self {
        Self { plays_on: self.puzzle.plays_on(objective), ..self }
    }

    /// The worst case, the weighted total or the lost weight. A total stops at 64 bits, which no tree that passes its check does.
    pub(crate) fn value(&self, objective: Objective) -> u64 {
        match objective {
            Objective::Worst => self.depth().into(),
            Objective::Average | Objective::WorstThenAverage => self.weighted_total().unwrap_or(u64::MAX),
            Objective::Losses => self.lost_weight(&self.puzzle),
        }
    }

    /// What trees for `objective` are compared by. Less is better.
    pub(crate) fn rank(&self, objective: Objective) -> (u32, u64, u64) {
        let depth = if objective.is_by_depth() { self.depth() } else { 0 };
        (depth, self.value(objective), self.value(Objective::Average))
    }

    /// The sum of weight × guesses, if it is below the largest number, which in a proof stands for no strategy at all.
    pub(super) fn weighted_total(&self) -> Option<u64> {
        let add = |total: u64, game: &[Guess]| {
            total.checked_add(self.weight_of(game).checked_mul(game.len() as u64)?)
        };
        self.games().try_fold(0, add).filter(|&total| total < u64::MAX)
    }

    /// The weight of the games that are lost in `puzzle`.
    pub(crate) fn lost_weight(&self, puzzle: &Puzzle) -> u64 {
        let is_lost = |game: &&[Guess]| game.len() > puzzle.timely_turns() as usize;
        self.games().filter(is_lost).map(|game| self.weight_of(game)).fold(0, u64::saturating_add)
    }

    fn weight_of(&self, game: &[Guess]) -> u64 {
        self.puzzle.game.weight(game[game.len() - 1])
    }
}
