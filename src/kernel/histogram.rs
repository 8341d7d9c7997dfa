//! Scores that need the size of every class.
//!
//! Counting is a store to a scattered address for each cell, which vectors cannot speed up. What
//! matters is that no store waits: codes are read a word ahead, and neighbouring cells go to
//! different counters so that equal codes do not queue behind each other.

use super::{Answer, Code, Kernel};

/// Up to this many answers, visiting them twice beats visiting every counter once.
const SMALL: usize = 96;
/// Counters for each code in a large set.
const SPLIT: usize = 4;

/// What a score needs to know about the classes of one guess.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// The sum over the classes of the weight of their size.
    pub sum: u64,
    pub largest: usize,
}

/// Counters, all zero between calls.
pub struct Histogram {
    kernel: Kernel,
    /// `SPLIT` runs of `stride` counters.
    counts: Vec<u16>,
    stride: usize,
}

impl Kernel {
    /// Counters for rows whose cells are all below `codes`.
    pub fn histogram(self, codes: usize) -> Histogram {
        let stride = codes.next_multiple_of(256);
        Histogram { kernel: self, counts: vec![0; SPLIT * stride], stride }
    }
}

impl Histogram {
    /// Tallies the classes that `row` makes of `set`. `weights` is indexed by size and starts with zero.
    #[inline]
    pub fn tally<C: Code>(&mut self, row: &[C], set: &[Answer], weights: &[u64]) -> Tally {
        // A constant stride spares byte codes every bounds check.
        let stride = if size_of::<C>() == 1 { 256 } else { self.stride };
        let counts = &mut self.counts[..SPLIT * stride];
        if set.len() <= SMALL {
            return small(row, set, weights, &mut counts[..stride]);
        }
        dispatch!(self.kernel, simd => {
            if set.len() == row.len() {
                count(row.len(), |at| row.as_chunks().0[at], |at| row[at], counts, stride);
            } else {
                let eight = |at: usize| gather(row, &set.as_chunks().0[at]);
                count(set.len(), eight, |at| row[set[at].index()], counts, stride);
            }
            drain(counts, stride, weights)
        })
    }
}

#[inline(always)]
fn gather<C: Code>(row: &[C], answers: &[Answer; 8]) -> [C; 8] {
    let mut cells = [C::zeroed(); 8];
    for (cell, answer) in cells.iter_mut().zip(answers) {
        *cell = row[answer.index()];
    }
    cells
}

#[inline]
fn small<C: Code>(row: &[C], set: &[Answer], weights: &[u64], counts: &mut [u16]) -> Tally {
    let mut cells = [C::zeroed(); SMALL];
    for (cell, answer) in cells.iter_mut().zip(set) {
        *cell = row[answer.index()];
    }
    let cells = &cells[..set.len()];
    cells.iter().for_each(|code| counts[code.index()] += 1);
    // The first visit to a class takes its size and leaves a zero, which weighs nothing.
    let sizes = cells.iter().map(|code| usize::from(std::mem::take(&mut counts[code.index()])));
    sizes.fold(Tally::default(), |tally, size| Tally {
        sum: tally.sum + weights[size],
        largest: tally.largest.max(size),
    })
}

/// Counts `cells` cells, which `eight` gives by the eight and `one` singly.
#[inline(always)]
fn count<C: Code>(
    cells: usize,
    eight: impl Fn(usize) -> [C; 8],
    one: impl Fn(usize) -> C,
    counts: &mut [u16],
    stride: usize,
) {
    let groups = cells / 8;
    let mut next = eight(0);
    for group in 0..groups {
        let codes = std::mem::replace(&mut next, eight((group + 1).min(groups - 1)));
        for (at, code) in codes.into_iter().enumerate() {
            counts[at % SPLIT * stride + code.index()] += 1;
        }
    }
    (8 * groups..cells).for_each(|at| counts[one(at).index()] += 1);
}

/// Adds up the split counters, weighs the sizes, and clears the counters.
#[inline(always)]
fn drain(counts: &mut [u16], stride: usize, weights: &[u64]) -> Tally {
    let (sizes, rest) = counts.split_at_mut(stride);
    for more in rest.chunks_exact(stride) {
        sizes.iter_mut().zip(more).for_each(|(size, more)| *size += more);
    }
    let largest = usize::from(sizes.iter().fold(0, |largest, &size| largest.max(size)));
    let weights = &weights[..=largest];
    let sum = sizes.iter().map(|&size| weights[usize::from(size).min(largest)]).sum();
    counts.fill(0);
    Tally { sum, largest }
}
