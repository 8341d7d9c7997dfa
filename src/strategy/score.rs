//! One-step scores: what a guess is worth, judged by the sizes of its classes alone.

use crate::game::Guess;
use crate::kernel::Tally;
use crate::matrix::{Answer, Matrix};

/// A function of the class sizes, of which less is better.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Score {
    Minimax,
    ExpectedSize,
    MostParts,
    Entropy,
    /// The weights of the largest class, of the expected size, and of not being a candidate.
    Blend {
        worst: f64,
        mean: f64,
        probe: f64,
    },
}

/// A score as a whole number, so that ties are exact and sums do not depend on their order.
pub type Cost = u64;

/// One bit, in the units of an entropy [`Cost`].
pub const BIT: f64 = (1_u64 << 40) as f64;

/// A score, ready for sets of up to some size.
pub struct Scorer {
    pub score: Score,
    /// What a class of each size adds to a [`Tally`].
    pub weights: Vec<u64>,
}

impl Score {
    pub const BLEND: Self = Self::Blend { worst: 10.0, mean: 1.0, probe: 5.0 };

    pub const NAMED: [(&str, Self); 5] = [
        ("minimax", Self::Minimax),
        ("expected-size", Self::ExpectedSize),
        ("most-parts", Self::MostParts),
        ("entropy", Self::Entropy),
        ("blend", Self::BLEND),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|&(known, _)| known == name).map(|(_, score)| score)
    }

    /// What the number that people quote for this score measures.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Minimax => "largest class",
            Self::ExpectedSize => "expected left",
            Self::MostParts => "classes",
            Self::Entropy => "bits",
            Self::Blend { .. } => "blend",
        }
    }

    /// A cost over `size` answers, as people quote it.
    pub fn quoted(self, cost: Cost, size: usize) -> f64 {
        let (cost, size) = (cost as f64, size as f64);
        match self {
            Self::Minimax => cost,
            Self::ExpectedSize => 1.0 + cost / size,
            Self::MostParts => size - cost,
            Self::Entropy => (size.log2() - cost / BIT / size).max(0.0),
            Self::Blend { .. } => cost / 1e9,
        }
    }
}

impl Scorer {
    /// A class of one weighs nothing under every score, so it can be left out of any tally.
    pub fn new(score: Score, largest: usize) -> Self {
        let sizes = 0..=largest as u64 + 1;
        let weights = match score {
            Score::Entropy => {
                logarithms(largest + 1).into_iter().zip(sizes).map(|(log, size)| log * size).collect()
            }
            Score::MostParts => sizes.map(|size| size.saturating_sub(1)).collect(),
            _ => sizes.map(|size| size * size.saturating_sub(1)).collect(),
        };
        Self { score, weights }
    }

    /// The cost of a guess whose classes of `size` answers come to `tally`.
    #[inline]
    pub fn cost(&self, tally: Tally, size: usize, is_candidate: bool) -> Cost {
        match self.score {
            Score::Minimax => tally.largest as Cost,
            Score::Blend { worst, mean, probe } => {
                let expected = 1.0 + tally.sum as f64 / size as f64;
                let value =
                    worst * tally.largest as f64 + mean * expected + if is_candidate { 0.0 } else { probe };
                (value * 1e9).round() as Cost
            }
            _ => tally.sum,
        }
    }

    /// For entropy in a game of tiles, a function that gives a floor on the cost of each guess.
    ///
    /// A feedback is made of the tiles of each letter, and the entropy of a whole is at most the sum
    /// of the entropies of its parts.
    pub fn floors(&self, matrix: &Matrix, set: &[Answer]) -> Option<impl Fn(Guess) -> Cost> {
        /// Far more, for each answer, than all the roundings of logarithms can add up to.
        const SLACK: u64 = 1 << 12;
        let unsplit = self.weights[set.len()];
        let gain = move |sizes: &[usize]| unsplit - sizes.iter().map(|&size| self.weights[size]).sum::<u64>();
        let gains = (self.score == Score::Entropy).then(|| matrix.by_letter(set, gain))??;
        Some(move |guess| unsplit.saturating_sub(gains(guess) + SLACK * set.len() as u64))
    }

    /// The best that `classes` classes of `size` answers can be. Every score is convex, so that is
    /// when they are as even as possible.
    #[inline]
    pub fn even(&self, size: usize, classes: usize) -> Tally {
        let (each, larger) = (size / classes, size % classes);
        let sum = self.weights[each] * (classes - larger) as u64 + self.weights[each + 1] * larger as u64;
        Tally { sum, largest: size.div_ceil(classes) }
    }
}

/// The binary logarithms up to `last` in units of [`BIT`]. Each is the sum of its prime factors',
/// so partitions with equal entropy get exactly equal costs.
fn logarithms(last: usize) -> Vec<u64> {
    let mut logs = vec![0; last + 1];
    for prime in 2..=last {
        if logs[prime] == 0 {
            let log = ((prime as f64).log2() * BIT).round() as u64;
            for power in std::iter::successors(Some(prime), |power| {
                power.checked_mul(prime).filter(|&next| next <= last)
            }) {
                logs.iter_mut().step_by(power).skip(1).for_each(|multiple| *multiple += log);
            }
        }
    }
    logs
}
