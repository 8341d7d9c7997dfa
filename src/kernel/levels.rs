//! Bounds the classes of a guess from a few bitsets over the answers, with no code read.
//!
//! Each letter of a guess has a mark that it gets most often. An answer's *level* is the number of letters to
//! which it gives another. Answers of different levels never share a class, and level zero is one class.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::Kernel;

/// The levels that are told apart. The last one stands for all higher ones too.
pub const LEVELS: usize = 5;

/// For each letter at its places, the answers that do not give it its usual mark.
pub struct Unusual {
    /// `stride` vectors for each set.
    sets: Vec<[u64; 4]>,
    stride: usize,
    answers: usize,
}

impl Unusual {
    /// So many empty `sets` over so many `answers`, and one more that stays empty.
    pub fn new(sets: usize, answers: usize) -> Self {
        let stride = answers.div_ceil(256);
        Self { sets: vec![[0; 4]; (sets + 1) * stride], stride, answers }
    }

    /// The words of one set, with no padding.
    pub fn words_mut(&mut self, set: usize) -> &mut [u64] {
        &mut self.sets[set * self.stride..].as_flattened_mut()[..self.answers.div_ceil(64)]
    }
}

impl Kernel {
    /// Calls `visit(lane, answers by level)` for each of `lanes` that has at most `most` answers at level zero.
    /// The visitor returns that limit from then on. `parts` has `length` sets for each lane, in which a number
    /// past the last set stands for none.
    pub fn levels(
        self,
        unusual: &Unusual,
        (parts, length): (&[u32], usize),
        lanes: &[u32],
        mut most: usize,
        visit: &mut dyn FnMut(usize, [usize; LEVELS]) -> usize,
    ) {
        let Unusual { ref sets, stride, answers } = *unusual;
        let (none, starts) = (sets.len() / stride - 1, &mut [0; 16][..length]);
        dispatch!(self, simd => for &lane in lanes {
            for (start, &part) in starts.iter_mut().zip(&parts[lane as usize * length..][..length]) {
                *start = none.min(part as usize) * stride;
            }
            if answers - in_any(simd, sets, starts, stride) <= most {
                let [one, two, three, four] = in_at_least(simd, sets, starts, stride);
                most = visit(lane as usize, [answers - one, one - two, two - three, three - four, four]);
            }
        });
    }
}

/// The number of answers that are in any of the sets that begin at `starts`.
#[inline(always)]
fn in_any<S: Simd>(simd: S, sets: &[[u64; 4]], starts: &[usize], stride: usize) -> usize {
    let mut count = u64x4::splat(simd, 0);
    for at in 0..stride {
        let mut any = u64x4::splat(simd, 0);
        for start in starts {
            any |= u64x4::from_slice(simd, &sets[start + at]);
        }
        count += any.count_ones();
    }
    count.reduce_sum() as usize
}

/// The numbers that are in at least one of them, two, three and four.
#[inline(always)]
fn in_at_least<S: Simd>(simd: S, sets: &[[u64; 4]], starts: &[usize], stride: usize) -> [usize; LEVELS - 1] {
    // There are fewer than 2¹⁶ answers, so the four counts share a word.
    let mut counts = u64x4::splat(simd, 0);
    for at in 0..stride {
        let [mut one, mut two, mut three, mut four] = [u64x4::splat(simd, 0); 4];
        for start in starts {
            let set = u64x4::from_slice(simd, &sets[start + at]);
            four |= three & set;
            three |= two & set;
            two |= one & set;
            one |= set;
        }
        counts +=
            one.count_ones() | two.count_ones() << 16 | three.count_ones() << 32 | four.count_ones() << 48;
    }
    let counts = counts.reduce_sum();
    [0, 16, 32, 48].map(|shift| usize::from((counts >> shift) as u16))
}
