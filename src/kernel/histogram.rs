//! The size of every class of one guess.
//!
//! Counting is a store to a scattered address for each cell, which vectors cannot speed up. What
//! matters is that no store waits: codes are read a word ahead, and neighbouring bytes go to
//! different counters so that equal codes do not queue behind each other.

use super::scattered::each;
use super::{Code, Kernel};

/// Counters for each byte code in a large set. Wider codes seldom repeat, and get one.
const SPLIT: usize = 4;

/// What a built-in score needs to know about the classes of one guess.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// The sum over the classes of the weight of their size.
    pub sum: u64,
    pub largest: usize,
}

/// Counters, all zero between calls.
pub struct Histogram {
    kernel: Kernel,
    counts: Vec<u32>,
    codes: usize,
}

impl Kernel {
    /// Counters for cells that are all below `codes`.
    pub fn histogram(self, codes: usize) -> Histogram {
        Histogram { kernel: self, counts: vec![0; codes.max(SPLIT * 256)], codes }
    }
}

impl Histogram {
    /// Tallies the classes of equal `cells`. `weights` is indexed by size and starts with zero.
    #[inline]
    pub fn tally<C: Code>(&mut self, cells: &[C], weights: &[u64]) -> Tally {
        // With far fewer cells than counters, visiting the cells twice beats visiting every counter once.
        if cells.len() <= 16 + self.codes / 4 {
            let mut tally = Tally::default();
            self.sizes(cells, |size| {
                tally = Tally { sum: tally.sum + weights[size], largest: tally.largest.max(size) };
            });
            return tally;
        }
        let (split, codes) = (if size_of::<C>() == 1 { SPLIT } else { 1 }, self.codes);
        count(cells, &mut self.counts);
        dispatch!(self.kernel, _simd => drain(&mut self.counts, split, codes, weights))
    }

    /// Calls `visit` for each cell: with the size of its class if it is the first member, and else with zero.
    #[inline(always)]
    pub fn sizes<C: Code>(&mut self, cells: &[C], mut visit: impl FnMut(usize)) {
        // A constant length spares byte codes every bounds check.
        let counts = if size_of::<C>() == 1 { &mut self.counts[..256] } else { &mut self.counts[..] };
        each(cells, |code| counts[code.index()] += 1);
        each(cells, |code| visit(std::mem::take(&mut counts[code.index()]) as usize));
    }
}

/// Compiled once, for the base instruction set: vectorising this only makes it slower.
#[inline(never)]
fn count<C: Code>(cells: &[C], counts: &mut [u32]) {
    let (bits, per_word) = (8 * size_of::<C>(), 8 / size_of::<C>());
    let (counts, stride) = if size_of::<C>() == 1 { (&mut counts[..SPLIT * 256], 256) } else { (counts, 0) };
    let (pairs, _) = bytemuck::cast_slice::<C, u8>(cells).as_chunks::<16>();
    let load = |pair: &[u8; 16]| bytemuck::pod_read_unaligned::<[u64; 2]>(pair);
    let mut add = |words: [u64; 2]| {
        for word in words {
            for at in 0..per_word {
                counts[at % SPLIT * stride + ((word >> (at * bits)) % (1 << bits)) as usize] += 1;
            }
        }
    };
    if let Some((first, rest)) = pairs.split_first() {
        let mut next = load(first);
        rest.iter().for_each(|pair| add(std::mem::replace(&mut next, load(pair))));
        add(next);
    }
    cells[pairs.len() * 2 * per_word..].iter().for_each(|code| counts[code.index()] += 1);
}

/// Adds up the `split` counters, weighs the sizes, and clears the counters.
#[inline(always)]
fn drain(counts: &mut [u32], split: usize, codes: usize, weights: &[u64]) -> Tally {
    let (sizes, rest) = counts.split_at_mut(codes.max(256));
    let sizes = &mut sizes[..codes.next_multiple_of(16).min(codes.max(256))];
    for more in rest.chunks_exact_mut(256).take(split - 1) {
        sizes.iter_mut().zip(more).for_each(|(size, more)| *size += std::mem::take(more));
    }
    let largest = sizes.iter().fold(0, |largest, &size| largest.max(size)) as usize;
    let weights = &weights[..=largest];
    let sum = sizes.iter().map(|&size| weights[(size as usize).min(largest)]).sum();
    sizes.fill(0);
    Tally { sum, largest }
}
