//! One number for the classes that each guess makes of a set, with none skipped.
//!
//! Each measure adds up, or takes the largest of, what every answer makes of the weight of the earlier answers in its
//! class. That is one comparison for each pair of answers, and its lanes run across the guesses.

use fearless_simd::prelude::*;

use super::width::Vectors;
use super::{Code, Kernel};

/// The guesses that are measured together. A column's length is a multiple of it.
pub const MEASURED: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// The number of classes.
    Classes,
    /// The weight of the heaviest class.
    Heaviest,
    /// The sum of the squared weights of the classes.
    Squares,
    /// The sum of what a table gives for the weight of each class.
    Tabled,
}

impl Measure {
    pub const COUNT: usize = 4;

    /// The measure of one guess, which gives the answers these `codes`. `sums` has a zero for each code, before and after.
    pub fn of_codes(
        self,
        codes: impl Iterator<Item = usize> + Clone,
        weights: &[u16],
        table: &[u32],
        sums: &mut [u32],
    ) -> f32 {
        codes.clone().zip(weights).for_each(|(code, &weight)| sums[code] += u32::from(weight));
        let classes = codes.map(|code| u64::from(std::mem::take(&mut sums[code])));
        let value = match self {
            Self::Classes => classes.filter(|&sum| sum > 0).count() as u64,
            Self::Heaviest => classes.max().unwrap_or(0),
            Self::Squares => classes.map(|sum| sum * sum).sum(),
            Self::Tabled => classes.map(|sum| u64::from(table[sum as usize])).sum(),
        };
        value as f32
    }
}

impl Kernel {
    /// The `measure` of each guess, from a column of codes for each of up to 255 answers. No weight is zero, and their sum
    /// is below 2¹⁵. The `table` rises from zero.
    pub fn measure<C: Code>(
        self,
        measure: Measure,
        columns: &[&[C]],
        weights: &[u16],
        table: &[u32],
    ) -> Vec<f32> {
        let set = (columns, weights);
        match measure {
            Measure::Classes => dispatch_wide!(self, vectors => classes(vectors.doubled(), columns)),
            Measure::Heaviest => self.fold(set, |most, earlier, own| most.max(earlier + own)),
            Measure::Squares => {
                self.fold(set, |sum, earlier, own| sum.wrapping_add(own.wrapping_mul(2 * earlier + own)))
            }
            Measure::Tabled => self.fold(set, |sum, earlier, own| {
                sum + table[(earlier + own) as usize] - table[earlier as usize]
            }),
        }
    }

    /// Folds each answer into the value of each guess, by a `step` that gets the weight of the earlier ones and its own.
    fn fold<C: Code>(
        self,
        (columns, weights): (&[&[C]], &[u16]),
        step: impl Fn(u32, u32, u32) -> u32,
    ) -> Vec<f32> {
        /// The guesses that are folded at a time: few enough that their sums stay in a first-level cache.
        const RUN: usize = 512;
        let mut results = vec![0.0; columns[0].len()];
        self.compiled(
            #[inline(always)]
            || {
                for (start, results) in (0..).step_by(RUN).zip(results.chunks_mut(RUN)) {
                    let (lanes, mut values) = (start..start + results.len(), [0_u32; RUN]);
                    for (at, (own, &weight)) in columns.iter().zip(weights).enumerate() {
                        let (own, earlier) = (&own[lanes.clone()], &mut [0_u16; RUN][..lanes.len()]);
                        for (other, &weight) in columns[..at].iter().zip(weights) {
                            for ((sum, ours), theirs) in
                                earlier.iter_mut().zip(own).zip(&other[lanes.clone()])
                            {
                                *sum =
                                    sum.wrapping_add(if ours.index() == theirs.index() { weight } else { 0 });
                            }
                        }
                        for (value, &earlier) in values.iter_mut().zip(&*earlier) {
                            *value = step(*value, earlier.into(), weight.into());
                        }
                    }
                    for (result, &value) in results.iter_mut().zip(&values) {
                        *result = value as i32 as f32;
                    }
                }
            },
        );
        results
    }
}

/// An answer opens a class unless an earlier one has its code.
#[inline(always)]
fn classes<V: Vectors, C: Code>(vectors: V, columns: &[&[C]]) -> Vec<f32> {
    let (zero, one) = (vectors.splat::<C>(false.into()), vectors.splat::<C>(true.into()));
    let (mut codes, mut counts) = (vec![zero; columns.len()], vec![C::of(0); columns[0].len()]);
    for (vector, counts) in counts.chunks_exact_mut(V::Of::<C>::LEN).enumerate() {
        let mut count = zero;
        for (at, column) in columns.iter().enumerate() {
            let (code, mut opens) = (vectors.load(&column[vector * counts.len()..]), one);
            for &earlier in &codes[..at] {
                opens = opens.min(code ^ earlier);
            }
            codes[at] = code;
            count += opens;
        }
        count.store_slice(counts);
    }
    let mut results = vec![0.0; counts.len()];
    for (result, count) in results.iter_mut().zip(counts) {
        *result = count.index() as i32 as f32;
    }
    results
}
