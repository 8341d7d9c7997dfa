//! The scores where answers differ in weight.
//!
//! A class's size is then its weight, in units of the mean weight of the candidates, and in `most-parts` a class
//! counts as its heaviest answer. With equal weights that is the usual score. Every guess is scored.

use std::cmp::Reverse;

use super::formula::cost_of;
use super::{Cost, Formula};
use crate::game::Guess;
use crate::kernel::Code;
use crate::matrix::{Answer, Load, Matrix, with_rows};
use crate::parallel;

/// One bit, in the units that entropies are added up in. Sums of whole numbers do not depend on their order.
const BIT: f64 = (1_u64 << 56) as f64;

/// A guess and its value. Ties go to a candidate, then to the heavier, and then by list order.
#[derive(Debug, Clone, Copy)]
pub struct Balanced {
    pub guess: Guess,
    /// As [`Balance::value`].
    pub value: f64,
}

/// A score for one set, whose answers do not all weigh the same.
pub struct Balance<'a> {
    formula: &'a Formula,
    matrix: &'a Matrix,
    set: &'a [Answer],
    weight: u64,
}

impl<'a> Balance<'a> {
    /// `None` if the answers of `set` do weigh the same.
    pub fn new(formula: &'a Formula, matrix: &'a Matrix, set: &'a [Answer]) -> Option<Self> {
        matrix.even_weight(set).is_none().then(|| Self {
            formula,
            matrix,
            set,
            weight: matrix.load(set).total,
        })
    }

    /// The best `count` of `guesses`, best first.
    pub fn best(&self, guesses: impl Iterator<Item = Guess>, count: usize) -> Vec<Balanced> {
        let (candidates, probes): (Vec<_>, Vec<_>) =
            guesses.partition(|&guess| self.matrix.is_among(guess, self.set));
        let mut best = self.scored(&candidates, true);
        best.sort_by_key(|&Balanced { guess, value }| {
            (cost_of(value), Reverse(self.matrix.game.weight(guess)), guess)
        });
        // By a built-in score, nothing beats telling all the answers apart.
        let alone = self.set.iter().map(|&answer| Load::default().with(self.matrix.weight(answer)));
        let perfect = (!matches!(self.formula, Formula::Own(_))).then(|| self.value(alone, false));
        if best.get(count - 1).zip(perfect).is_none_or(|(last, perfect)| last.value > perfect) {
            let mut probes = self.scored(&probes, false);
            let key = |&Balanced { guess, value }: &Balanced| -> (Cost, Guess) { (cost_of(value), guess) };
            if count < probes.len() {
                probes.select_nth_unstable_by_key(count, key);
                probes.truncate(count);
            }
            probes.sort_unstable_by_key(key);
            best.extend(probes);
            best.sort_by_key(|scored| cost_of(scored.value));
        }
        best.truncate(count);
        best
    }

    fn scored(&self, guesses: &[Guess], are_candidates: bool) -> Vec<Balanced> {
        parallel::map_runs(guesses, 1 + 200_000 / self.set.len(), |guesses| {
            let (mut loads, mut codes) = (vec![None::<Load>; self.matrix.codes()], Vec::new());
            let mut score = |guess| {
                with_rows!(self.matrix, rows => for &answer in self.set {
                    let code = rows.of(guess)[answer.index()].index();
                    codes.extend(loads[code].is_none().then_some(code));
                    loads[code] = Some(loads[code].unwrap_or_default().with(self.matrix.weight(answer)));
                });
                Balanced {
                    guess,
                    value: self.value(codes.drain(..).filter_map(|code| loads[code].take()), are_candidates),
                }
            };
            guesses.iter().map(|&guess| score(guess)).collect()
        })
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
    fn value(&self, classes: impl Iterator<Item = Load>, is_candidate: bool) -> f64 {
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

    /// A value as people quote it.
    pub fn quoted(&self, value: f64) -> f64 {
        if matches!(self.formula, Formula::MostParts | Formula::Entropy) { value.abs() } else { value }
    }
}
