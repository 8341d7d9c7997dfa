//! The one-step scores on several boards.
//!
//! They take the boards as independent, so a class of deals is a class from each board. Then the numbers of classes
//! multiply, and so do the largest and the expected sizes, while entropies add up.

use super::measures::{BIT, rounded};
use super::position::{Class, Group, Position};
use super::stage::Stage;
use crate::game::Guess;
use crate::kernel::Measure;
use crate::matrix::Bitset;
use crate::score::{Contest, Formula, Scorer};
use crate::tuning;

impl Stage<'_> {
    /// The best guess by `formula` where no word is certain. Ties go to the likeliest candidate, then to list order.
    pub fn best_by(self, position: &Position, formula: &Formula) -> Guess {
        // No score prefers anything to a candidate that tells all apart.
        let best = self.separating_candidate(position).or_else(|| self.leaders(position, formula, 1).pop());
        best.unwrap_or_else(|| position.obvious(self.matrix))
    }

    pub fn separating_candidate(self, position: &Position) -> Option<Guess> {
        let (matrix, groups) = (self.matrix, &position.groups);
        if groups.iter().any(|group| group.set().len() > matrix.codes()) {
            return None;
        }
        let separates = |&guess: &Guess| groups.iter().all(|group| matrix.separates(guess, group.set()));
        position.candidates(matrix).into_iter().find(separates)
    }

    /// The best `count` guesses, best first, without any that tell nothing.
    pub fn leaders(self, position: &Position, formula: &Formula, count: usize) -> Vec<Guess> {
        let matrix = self.matrix;
        let mut leaders = match position.groups[..] {
            [only]
                if only.set().len() >= tuning::PRUNED_MEASURE_ANSWERS
                    && matrix.game.is_even()
                    && !matches!(formula, Formula::Blend { .. }) =>
            {
                let scorer = &Scorer::new(formula.clone(), only.set().len());
                let contest =
                    Contest::new(scorer, matrix, only.set(), count).among_lanes(matrix, self.lanes());
                contest.winners().into_iter().map(|scored| scored.guess).collect()
            }
            _ => least(&self.costs(position, formula), &position.candidates(matrix), count),
        };
        leaders.retain(|&guess| position.is_split_by(matrix, guess));
        leaders
    }

    /// What each guess costs by a built-in `formula`, in list order. Less is better.
    pub fn costs(self, position: &Position, formula: &Formula) -> Vec<f64> {
        match *formula {
            Formula::Minimax => self.product(position, Measure::Heaviest, 1.0),
            Formula::ExpectedSize => self.product(position, Measure::Squares, 1.0),
            Formula::Entropy => self.bits_left(position),
            Formula::Blend { worst, mean, probe } => {
                // Sizes count deals of the average weight.
                let (mut per_heaviest, mut per_square) = (worst, mean);
                for group in &position.groups {
                    let (size, weight) = (group.set().len() as f64, self.rounded_weight(group));
                    per_heaviest *= (size / weight).powi(group.boards as i32);
                    per_square *= (size / weight / weight).powi(group.boards as i32);
                }
                let mut costs = self.product(position, Measure::Heaviest, per_heaviest);
                let sizes = self.product(position, Measure::Squares, per_square);
                costs.iter_mut().zip(sizes).for_each(|(cost, size)| *cost += size);
                position.candidates(self.matrix).iter().for_each(|guess| costs[guess.index()] -= probe);
                costs
            }
            Formula::MostParts | Formula::Own(_) => self.product(position, Measure::Classes, -1.0),
        }
    }

    fn rounded_weight(self, group: &Group) -> f64 {
        rounded(self.matrix, group.set()).into_iter().map(f64::from).sum()
    }

    /// `factor` times the product of a measure over the boards.
    fn product(self, position: &Position, measure: Measure, factor: f64) -> Vec<f64> {
        let mut products = vec![factor; self.matrix.game.guesses().len()];
        for group in &position.groups {
            let values = self.measured(group.class, measure);
            for _ in 0..group.boards {
                self.matrix.kernel.compiled(
                    #[inline(always)]
                    || {
                        products
                            .iter_mut()
                            .zip(&*values)
                            .for_each(|(product, &value)| *product *= f64::from(value))
                    },
                );
            }
        }
        products
    }

    /// The bits that are still unknown after each guess.
    fn bits_left(self, position: &Position) -> Vec<f64> {
        let mut bits = vec![0.0; self.matrix.game.guesses().len()];
        for group in &position.groups {
            let factor = group.boards as f64 / BIT / self.rounded_weight(group);
            self.add(group.class, Measure::Tabled, factor, &mut bits);
        }
        bits
    }

    /// Adds `factor` times a measure to the sum of each guess.
    pub fn add(self, class: &Class, measure: Measure, factor: f64, sums: &mut [f64]) {
        let values = self.measured(class, measure);
        self.matrix.kernel.compiled(
            #[inline(always)]
            || sums.iter_mut().zip(&*values).for_each(|(sum, &value)| *sum += factor * f64::from(value)),
        );
    }
}

/// The `count` guesses of the least `costs`, in order. Ties go to the `candidates` in their order, then to list order.
pub fn least(costs: &[f64], candidates: &[Guess], count: usize) -> Vec<Guess> {
    let mut best: Vec<(f64, Guess)> = Vec::new();
    let (mut bar, keep_best) = (f64::INFINITY, |best: &mut Vec<(f64, Guess)>| {
        best.sort_by(|a, b| a.0.total_cmp(&b.0));
        best.truncate(count);
    });
    let mut offer = |guess: Guess, bar: &mut f64| {
        best.push((costs[guess.index()], guess));
        if best.len() / 2 >= count {
            keep_best(&mut best);
            *bar = best[count - 1].0;
        }
    };
    for &guess in candidates {
        offer(guess, &mut bar);
    }
    let offered = Bitset::of(costs.len(), candidates.iter().map(|guess| guess.index()));
    for (run, costs) in costs.chunks(16).enumerate() {
        if costs.iter().fold(false, |any, &cost| any | (cost < bar)) {
            for (guess, &cost) in (16 * run..).map(Guess::at).zip(costs) {
                if cost < bar && !offered.contains(guess.index()) {
                    offer(guess, &mut bar);
                }
            }
        }
    }
    keep_best(&mut best);
    best.into_iter().map(|(_, guess)| guess).collect()
}
