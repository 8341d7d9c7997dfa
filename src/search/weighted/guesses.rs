//! The guesses that could beat a ceiling, and the order in which they are worth trying.

use std::ops::Range;

use super::{Goal, Weigher};
use crate::game::Guess;
use crate::matrix::Answer;
use crate::parallel;
use crate::search::{Node, order};

impl Weigher<'_> {
    /// The legal guesses that split the set and whose bound by their repeats lies in `range`, each after that bound.
    /// Repeats say nothing about losses unless two turns are left. Then the bound is zero, and more classes come first.
    pub fn bounded_in(&self, node: Node, range: Range<u64>) -> Vec<(u64, Guess)> {
        let (matrix, mut listed) = (self.context.matrix, Vec::new());
        if self.goal == Goal::Losses && node.turns != 2 {
            let ranked = if range.contains(&0) {
                matrix.by_classes(node.set, matrix.lanes(node.pool))
            } else {
                Vec::new()
            };
            return ranked.into_iter().map(|(_, guess)| (0, guess)).collect();
        }
        let set = &matrix.falling(node.set);
        let base = if self.goal == Goal::Total { 2 * set.total } else { 0 };
        for guess in node.set.iter().map(|&answer| matrix.guess_of(answer)) {
            let base = base.saturating_sub(matrix.game.weight(guess));
            let repeats = range.end.checked_sub(base + 1).and_then(|most| matrix.repeats(guess, set, most));
            listed.extend(
                repeats.map(|repeats| (base + repeats, guess)).filter(|(least, _)| range.contains(least)),
            );
        }
        if let Some(most) = range.end.checked_sub(base + 1) {
            self.sweep(node, set, most, |guess, repeats| {
                let splits = || repeats + set.weights[0] < set.total || matrix.splits(guess, node.set);
                if base + repeats >= range.start && !matrix.is_among(guess, node.set) && splits() {
                    listed.push((base + repeats, guess));
                }
                Some(most)
            });
        }
        listed.sort_unstable_by_key(|&(least, guess)| (least, !matrix.is_among(guess, node.set), guess));
        listed
    }

    /// The same with only one of symmetric guesses.
    pub fn listing(&self, node: Node, range: Range<u64>) -> Vec<(u64, Guess)> {
        let mut listed = self.bounded_in(node, range);
        if listed.len() > 1 {
            let symmetries = self.context.symmetries(node);
            listed.retain(|&(_, guess)| symmetries.leads(guess));
        }
        listed
    }

    /// Roughly the weighted total that follows `guess`, in 64ths.
    pub fn estimate_after(&self, guess: Guess, set: &[Answer]) -> u64 {
        let matrix = self.context.matrix;
        matrix.partition(guess, set).classes().map(|class| order::weighted_estimate(matrix.load(class))).sum()
    }

    /// Puts `guesses` in order of their estimates, and equal ones in list order.
    pub fn sort_by_estimate(&self, set: &[Answer], guesses: &mut [Guess]) {
        if self.context.matrix.even_weight(set).is_some() {
            return order::sort_by_estimate(self.context.matrix, set, guesses);
        }
        let mut keyed = parallel::map_runs(guesses, 1 + 50_000 / set.len(), |guesses| {
            guesses.iter().map(|&guess| (self.estimate_after(guess, set), guess)).collect()
        });
        keyed.sort_unstable();
        guesses.iter_mut().zip(keyed).for_each(|(slot, (_, guess))| *slot = guess);
    }
}
