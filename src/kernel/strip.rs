//! Short sets of lanes, for positions that have few legal guesses.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::Kernel;
use super::planes::transpose_words;

/// A bit for each of 256 lanes. Inside [`Kernel::compiled`], each operator
/// is one vector instruction or two.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Strip([u64; 4]);

impl Strip {
    pub const LANES: usize = 256;
    pub const NONE: Self = Self([0; 4]);

    /// Every lane, or none.
    #[inline(always)]
    pub fn splat(is_set: bool) -> Self {
        Self([0_u64.wrapping_sub(is_set.into()); 4])
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] != 0
    }

    /// The first `count` lanes.
    pub fn below(count: usize) -> Self {
        Self([0, 64, 128, 192].map(|first| !u64::MAX.unbounded_shl(count.saturating_sub(first) as u32)))
    }

    /// The number of lanes in `strips`.
    #[inline(always)]
    pub fn count_all(strips: &[Self]) -> usize {
        let mut count = 0;
        for word in bytemuck::cast_slice::<_, u64>(strips) {
            count += word.count_ones() as usize;
        }
        count
    }

    #[inline(always)]
    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64 % 4] |= 1 << (lane % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, lane: usize) {
        self.0[lane / 64 % 4] &= !(1 << (lane % 64));
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        let at = self.0.iter().position(|&word| word != 0)?;
        Some(at * 64 + self.0[at].trailing_zeros() as usize)
    }

    /// The lanes, in rising order.
    #[inline(always)]
    pub fn lanes(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|&lane| self.remove(lane)))
    }
}

impl Kernel {
    /// Turns a strip for each of some lanes into a set of lanes for each bit of those strips. `sets` has
    /// room for up to 256 such sets, end to end, and must be all zero.
    pub fn transpose(self, strips: impl ExactSizeIterator<Item = Strip>, sets: &mut [Strip]) {
        let words = strips.len().div_ceil(Strip::LANES) * 4;
        let (sets, mut strips) = (bytemuck::cast_slice_mut::<_, u64>(sets), strips);
        dispatch!(self, simd => {
            for word in 0..strips.len().div_ceil(64) {
                let mut tile = [u64x4::splat(simd, 0); 64];
                for (vector, strip) in tile.iter_mut().zip(strips.by_ref()) {
                    *vector = u64x4::from_slice(simd, &strip.0);
                }
                transpose_words(&mut tile);
                for (bit, set) in sets.chunks_exact_mut(words).enumerate() {
                    set[word] = tile[bit % 64].as_slice()[bit / 64 % 4];
                }
            }
        });
    }
}

macro_rules! operator {
    ($Operator:ident, $apply:ident, $Assign:ident, $assign:ident) => {
        impl $Operator for Strip {
            type Output = Self;

            #[inline(always)]
            fn $apply(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([a.$apply(e), b.$apply(f), c.$apply(g), d.$apply(h)])
            }
        }

        impl $Assign for Strip {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$apply(other);
            }
        }
    };
}

operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
operator!(BitOr, bitor, BitOrAssign, bitor_assign);
operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl Not for Strip {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(true)
    }
}
