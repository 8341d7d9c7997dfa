//! The cost of a guess from its classes, and the least that it can cost from an outline of them.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::formula::{BIT, Cost, Formula, cost_of};
use crate::kernel::{Code, Histogram, Kernel, Tally};

/// A formula, ready for sets of up to some size.
pub struct Scorer {
    pub formula: Formula,
    /// What a class of each size adds to a [`Tally`].
    pub weights: Vec<u64>,
    /// Whether the formula has floors, by which guesses can be ruled out unscored.
    pub is_bounded: bool,
}

/// Some answers that share no class with the others, and the most classes that they can form.
#[derive(Debug, Clone, Copy)]
pub struct Group {
    pub answers: usize,
    pub classes: usize,
}

impl Group {
    /// For the evenest split: the size of the smaller classes, their number, and the number of classes one larger.
    #[inline(always)]
    fn evenest(self) -> (usize, usize, usize) {
        if self.answers <= self.classes {
            return (1, self.answers, 0);
        }
        // Short division is several times quicker.
        let each = (self.answers as u32 / self.classes.max(1) as u32) as usize;
        let larger = self.answers - each * self.classes;
        (each, self.classes - larger, larger)
    }
}

type Sizes = SmallVec<[usize; 256]>;

impl Scorer {
    /// A class of one weighs nothing under every formula, so it can be left out of any tally.
    pub fn new(formula: Formula, largest: usize) -> Self {
        let sizes = 0..=largest as u64 + 1;
        let weights = match formula {
            Formula::Entropy => {
                logarithms(largest + 1).into_iter().zip(sizes).map(|(log, size)| log * size).collect()
            }
            Formula::MostParts => sizes.map(|size| size.saturating_sub(1)).collect(),
            _ => sizes.map(|size| size * size.saturating_sub(1)).collect(),
        };
        let is_bounded = !matches!(&formula, Formula::Own(score) if score.bound(&[2, 1], true).is_none());
        Self { formula, weights, is_bounded }
    }

    /// Whether the formula is built in, so that a [`Tally`] settles the cost.
    pub fn is_built_in(&self) -> bool {
        !matches!(self.formula, Formula::Own(_))
    }

    /// The cost, by a built-in formula, of a guess whose classes of `size` answers come to `tally`.
    #[inline]
    pub fn of_tally(&self, tally: Tally, size: usize, is_candidate: bool) -> Cost {
        match self.formula {
            Formula::Minimax => tally.largest as Cost,
            Formula::Blend { worst, mean, probe } => {
                let expected = 1.0 + tally.sum as f64 / size as f64;
                let value =
                    worst * tally.largest as f64 + mean * expected + if is_candidate { 0.0 } else { probe };
                (value * 1e9).round() as Cost
            }
            _ => tally.sum,
        }
    }

    /// The cost of a guess whose classes have these `sizes`, some of which may be zero.
    #[inline]
    pub fn of_sizes(&self, sizes: impl Iterator<Item = usize>, is_candidate: bool) -> Cost {
        if let Formula::Own(score) = &self.formula {
            return cost_of(score.cost(&largest_first(sizes), is_candidate));
        }
        let (mut tally, mut answers) = (Tally::default(), 0);
        for size in sizes {
            tally = Tally { sum: tally.sum + self.weights[size], largest: tally.largest.max(size) };
            answers += size;
        }
        self.of_tally(tally, answers, is_candidate)
    }

    /// The cost of a guess from each answer's rank, which is the number of earlier answers in its class.
    pub fn of_ranks(&self, ranks: &[u8], is_candidate: bool) -> Cost {
        let ranks = ranks.iter().map(|&rank| usize::from(rank));
        if self.is_built_in() {
            let sum = ranks.clone().map(|rank| self.weights[rank + 1] - self.weights[rank]).sum();
            let tally = Tally { sum, largest: ranks.clone().max().unwrap_or(0) + 1 };
            return self.of_tally(tally, ranks.len(), is_candidate);
        }
        // The nth largest class has an answer of each rank that n answers or more have.
        let (mut sizes, mut seen) = (Sizes::from_elem(0, ranks.len()), [0_u8; 256]);
        for rank in ranks {
            sizes[usize::from(seen[rank])] += 1;
            seen[rank] += 1;
        }
        self.of_sizes(sizes.into_iter(), is_candidate)
    }

    /// The cost of a guess from the code of each answer.
    #[inline]
    pub fn of_cells<C: Code>(
        &self,
        kernel: Kernel,
        histogram: &mut Histogram,
        cells: &[C],
        is_candidate: bool,
    ) -> Cost {
        match self.formula {
            Formula::MostParts if size_of::<C>() == 1 => {
                (cells.len() - kernel.distinct::<u8>(bytemuck::cast_slice(cells), 256)) as Cost
            }
            Formula::Own(_) => {
                let mut sizes = Sizes::new();
                histogram.sizes(cells, |size| sizes.extend((size > 0).then_some(size)));
                self.of_sizes(sizes.into_iter(), is_candidate)
            }
            _ => self.of_tally(histogram.tally(cells, &self.weights), cells.len(), is_candidate),
        }
    }

    /// The least that a guess can cost whose answers fall into these `groups`.
    #[inline(always)]
    pub fn floor(&self, groups: &[Group], is_candidate: bool) -> Cost {
        match &self.formula {
            Formula::MostParts => {
                groups.iter().map(|group| group.answers.saturating_sub(group.classes) as Cost).sum()
            }
            Formula::Own(score) if self.is_bounded => score
                .bound(&evenest_sizes(groups), is_candidate)
                .filter(|bound| !bound.is_nan())
                .map_or(0, cost_of),
            Formula::Own(_) => 0,
            _ => {
                let (mut tally, mut size) = (Tally::default(), 0);
                for group in groups {
                    let (each, smaller, larger) = group.evenest();
                    tally.sum += self.weights[each] * smaller as u64 + self.weights[each + 1] * larger as u64;
                    tally.largest = tally.largest.max(each + usize::from(larger > 0));
                    size += group.answers;
                }
                self.of_tally(tally, size, is_candidate)
            }
        }
    }
}

fn evenest_sizes(groups: &[Group]) -> Sizes {
    let mut sizes = Sizes::new();
    for (each, smaller, larger) in groups.iter().map(|group| group.evenest()) {
        sizes.extend(std::iter::repeat_n(each + 1, larger).chain(std::iter::repeat_n(each, smaller)));
    }
    sizes.sort_unstable_by_key(|&size| Reverse(size));
    sizes
}

fn largest_first(sizes: impl Iterator<Item = usize>) -> Sizes {
    let mut sizes: Sizes = sizes.filter(|&size| size > 0).collect();
    sizes.sort_unstable_by_key(|&size| Reverse(size));
    sizes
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
