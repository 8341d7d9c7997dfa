//! The scores where answers differ in weight.
//!
//! A class's size is then its weight, in units of the mean weight of the candidates, and in `most-parts` a class
//! counts as its heaviest answer. With equal weights that is the usual score.

use std::cmp::Reverse;

use super::Formula;
use crate::game::Guess;
use crate::matrix::{Answer, Load, Matrix};

/// One bit, in the units that entropies are added up in. Sums of whole numbers do not depend on their order.
const BIT: f64 = (1_u64 << 56) as f64;

/// A guess and its value. Ties go to a candidate, then to the heavier, and then by list order.
#[derive(Debug, Clone, Copy)]
pub struct ValuedGuess {
    pub guess: Guess,
    /// Less is better. [`Balance::quoted`] gives the number that people know.
    pub value: f64,
}

/// A score for one set, whose answers do not all weigh the same.
pub struct Balance<'a> {
    pub(super) formula: &'a Formula,
    pub(super) matrix: &'a Matrix,
    pub(super) set: &'a [Answer],
    weight: u64,
    /// The inverse of `weight`.
    per_weight: f64,
}

impl<'a> Balance<'a> {
    /// `None` if the answers of `set` all weigh the same.
    pub fn new(formula: &'a Formula, matrix: &'a Matrix, set: &'a [Answer]) -> Option<Self> {
        let weight = matrix.even_weight(set).is_none().then(|| matrix.load(set).total)?;
        Some(Self { formula, matrix, set, weight, per_weight: 1.0 / weight as f64 })
    }

    /// The value of playing all of `guesses`.
    pub fn of_all(&self, guesses: impl Iterator<Item = Guess> + Clone) -> f64 {
        let mut classes = ahash::AHashMap::<smallvec::SmallVec<[u16; 8]>, Load>::new();
        for &answer in self.set {
            let load = classes
                .entry(guesses.clone().map(|guess| self.matrix.code(guess, answer) as u16).collect())
                .or_default();
            *load = load.with(self.matrix.weight(answer));
        }
        self.value(classes.into_values(), true)
    }

    /// The value of a guess that makes these `classes`. Less is better.
    pub(super) fn value(&self, classes: impl Iterator<Item = Load>, is_candidate: bool) -> f64 {
        let (whole, unit) = (self.weight as f64, self.weight as f64 / self.set.len() as f64);
        match *self.formula {
            Formula::MostParts => -(classes.map(|class| class.heaviest).sum::<u64>() as f64) / unit,
            Formula::Entropy => {
                let bits = |share: f64| if share > 0.0 { (-share * share.log2() * BIT) as u64 } else { 0 };
                -(classes.map(|class| bits(class.total as f64 / whole)).sum::<u64>() as f64) / BIT
            }
            Formula::Own(ref score) => {
                let sizes = classes.map(|class| class.total.try_into().unwrap_or(usize::MAX));
                let mut sizes: Vec<usize> = sizes.filter(|&size| size > 0).collect();
                sizes.sort_unstable_by_key(|&size| Reverse(size));
                score.cost(&sizes, is_candidate)
            }
            ref formula => {
                let add = |(largest, squares): (u64, u128), class: Load| {
                    (largest.max(class.total), squares + u128::from(class.total).pow(2))
                };
                let (largest, squares) = classes.fold((0, 0), add);
                let (largest, expected) = (largest as f64 / unit, squares as f64 / whole / unit);
                match *formula {
                    Formula::Blend { worst, mean, probe } => {
                        worst * largest + mean * expected + if is_candidate { 0.0 } else { probe }
                    }
                    Formula::Minimax => largest,
                    _ => expected,
                }
            }
        }
    }

    /// What a class adds to a sum that is at most the value of its guess. `log2` may fall short of the logarithm.
    /// Splitting a class never raises the sum.
    #[inline(always)]
    pub(super) fn term(&self, class: Load, log2: impl Fn(f64) -> f64) -> f64 {
        let (share, size) = (class.total as f64 * self.per_weight, self.set.len() as f64);
        match *self.formula {
            Formula::MostParts => -(class.heaviest as f64) * self.per_weight * size,
            Formula::Entropy => share * log2(share),
            Formula::ExpectedSize => share * share * size,
            Formula::Blend { mean, .. } => mean * share * share * size,
            Formula::Minimax | Formula::Own(_) => 0.0,
        }
    }

    /// What the largest class, of this `weight`, adds to the sum of the [terms](Balance::term).
    #[inline(always)]
    pub(super) fn term_of_largest(&self, weight: u64) -> f64 {
        let size = weight as f64 * self.per_weight * self.set.len() as f64;
        match *self.formula {
            Formula::Minimax => size,
            Formula::Blend { worst, .. } => worst * size,
            _ => 0.0,
        }
    }

    /// A value as people quote it.
    pub fn quoted(&self, value: f64) -> f64 {
        if matches!(self.formula, Formula::MostParts | Formula::Entropy) { value.abs() } else { value }
    }
}
