//! The figures by which strategies are compared.

use super::{Tree, Weighted};
use crate::game::{Game, Objective, Puzzle};

/// The figures of a tree, counted from its root.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Outcome {
    pub total: u64,
    pub worst: u32,
    /// The games won within the limit.
    pub won: u32,
    /// The sum of weight × guesses.
    pub cost: u64,
    /// The weight of the games that are not won within the limit.
    pub lost: u64,
}

impl Outcome {
    /// The figures of `tree`, held against the limit of `puzzle`.
    pub fn of(tree: &Tree, puzzle: &Puzzle) -> Self {
        let (stats, cost, lost) = (tree.stats(), tree.value(Objective::Average), tree.lost_weight(puzzle));
        Self {
            total: stats.total(),
            worst: stats.worst(),
            won: stats.won_in(puzzle).games() as u32,
            cost,
            lost,
        }
    }

    /// The figures of so many `games` of this `weight` that each take one guess, with so many `turns` left.
    pub fn at_once(games: usize, weight: u64, turns: u32) -> Self {
        let (won, lost) = if turns > 0 { (games as u32, 0) } else { (0, weight) };
        Self { total: games as u64, worst: games.min(1) as u32, won, cost: weight, lost }
    }

    /// Adds the outcome of so many `games` of this `weight`, which are reached after `turns` guesses.
    pub fn with(self, other: Self, (games, weight): (usize, u64), turns: u32) -> Self {
        Self {
            total: self.total + other.total + games as u64 * u64::from(turns),
            worst: self.worst.max(if games > 0 { other.worst + turns } else { 0 }),
            won: self.won + other.won,
            cost: self.cost + other.cost + weight * u64::from(turns),
            lost: self.lost + other.lost,
        }
    }

    /// Its figures by weight and its lost weight, if `game` has weights. Its games have this `weight`.
    pub fn by_weight(self, game: &Game, weight: u64) -> (Option<Weighted>, Option<u64>) {
        game.has_weights().then(|| (Weighted::new(weight, self.cost), self.lost)).unzip()
    }
}
