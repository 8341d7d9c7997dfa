//! How many guesses the games of a tree take.

use serde::{Deserialize, Serialize};

use crate::game::Puzzle;

/// The lengths of a set of games.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    distribution: Vec<u64>,
}

impl Stats {
    pub(crate) fn new(lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut distribution = Vec::new();
        for length in lengths {
            distribution.resize(distribution.len().max(length), 0);
            distribution[length - 1] += 1;
        }
        Self { distribution }
    }

    /// From the games of each length, of which the last is not zero.
    pub(crate) fn of(distribution: Vec<u64>) -> Self {
        Self { distribution }
    }

    /// The games that fit the limit of `puzzle`.
    pub(crate) fn won_in(&self, puzzle: &Puzzle) -> Self {
        puzzle.turns_left().map_or_else(|| self.clone(), |turns| self.within(turns))
    }

    /// How many games take one guess, how many two, and so on up to the worst.
    pub fn distribution(&self) -> &[u64] {
        &self.distribution
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.distribution.iter().sum()
    }

    /// The guesses of all games together.
    pub fn total(&self) -> u64 {
        self.distribution.iter().zip(1..).map(|(games, length)| games * length).sum()
    }

    /// The guesses of the longest game.
    pub fn worst(&self) -> u32 {
        self.distribution.len() as u32
    }

    /// The games of at most `turns` guesses.
    pub fn within(&self, turns: u32) -> Self {
        let kept = self
            .distribution
            .iter()
            .take(turns as usize)
            .rposition(|&games| games > 0)
            .map_or(0, |last| last + 1);
        Self { distribution: self.distribution[..kept].to_vec() }
    }

    /// The standard deviation of the games' lengths.
    pub fn stdev(&self) -> f64 {
        let mean = self.mean();
        let squares = self
            .distribution
            .iter()
            .zip(1..)
            .map(|(&games, length)| games as f64 * (f64::from(length) - mean).powi(2));
        (squares.sum::<f64>() / self.games() as f64).sqrt()
    }

    /// The guesses of the average game.
    pub fn mean(&self) -> f64 {
        self.total() as f64 / self.games() as f64
    }
}
