//! Whole-bitset operations that gain from wide vectors or a population-count instruction.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::Kernel;

impl Kernel {
    /// The number of bits that two bitsets of whole blocks share.
    #[inline]
    pub fn overlap(self, a: &[u64], b: &[u64]) -> usize {
        dispatch!(self, simd => {
            let mut counts = u64x8::splat(simd, 0);
            for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
                counts += (u64x8::from_slice(simd, a) & u64x8::from_slice(simd, b)).count_ones();
            }
            counts.reduce_sum() as usize
        })
    }

    /// Clears in `lanes` the bits of `mask`, and says whether any were set. Blocks of `lanes` that are
    /// empty cost no visit to `mask`, which is seldom in the cache.
    #[inline]
    pub fn subtract(self, lanes: &mut [u64], mask: &[u64]) -> bool {
        dispatch!(self, simd => {
            let mut cleared = u64x8::splat(simd, 0);
            for (ours, mask) in lanes.as_chunks_mut::<8>().0.iter_mut().zip(mask.as_chunks::<8>().0) {
                let lanes = u64x8::from_slice(simd, ours);
                if !lanes.simd_eq(0).all_true() {
                    let common = lanes & u64x8::from_slice(simd, mask);
                    cleared |= common;
                    (lanes ^ common).store_slice(ours);
                }
            }
            !cleared.simd_eq(0).all_true()
        })
    }
}
