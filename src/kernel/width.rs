//! The width of a kernel's vectors, as a parameter apart from its instruction set.
//!
//! Each instruction set gets the width of its registers. The tests also pair AVX2 with the widest, so
//! that a CPU without AVX-512 runs the 512-bit form of each kernel.

use fearless_simd::prelude::*;
use fearless_simd::{
    SimdIntElement, u8x16, u8x32, u8x64, u16x8, u16x16, u16x32, u32x4, u32x8, u32x16, u64x2, u64x4, u64x8,
};

/// A number that vectors can hold.
pub trait Element: SimdIntElement {
    type In128<S: Simd>: SimdInt<S, Element = Self>;
    type In256<S: Simd>: SimdInt<S, Element = Self>;
    type In512<S: Simd>: SimdInt<S, Element = Self>;
}

macro_rules! elements {
    ($($element:ty: $narrow:ident $middle:ident $wide:ident,)*) => {$(
        impl Element for $element {
            type In128<S: Simd> = $narrow<S>;
            type In256<S: Simd> = $middle<S>;
            type In512<S: Simd> = $wide<S>;
        }
    )*};
}

elements! {
    u8: u8x16 u8x32 u8x64,
    u16: u16x8 u16x16 u16x32,
    u32: u32x4 u32x8 u32x16,
    u64: u64x2 u64x4 u64x8,
}

/// Makes vectors of one width, for one instruction set.
pub(super) trait Vectors: Copy {
    type Simd: Simd;
    type Of<E: Element>: SimdInt<Self::Simd, Element = E>;
    type Doubled: Vectors;

    fn simd(self) -> Self::Simd;

    /// Vectors of two registers, up to a cache line. They halve the bookkeeping of a short loop.
    fn doubled(self) -> Self::Doubled;

    #[inline(always)]
    fn splat<E: Element>(self, value: E) -> Self::Of<E> {
        Self::Of::<E>::splat(self.simd(), value)
    }

    /// The vector at the start of `values`.
    #[inline(always)]
    fn load<E: Element>(self, values: &[E]) -> Self::Of<E> {
        Self::Of::<E>::from_slice(self.simd(), &values[..Self::Of::<E>::LEN])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Wide<S, const BITS: usize>(pub S);

macro_rules! widths {
    ($($bits:literal: $vector:ident, doubled $doubled:literal,)*) => {$(
        impl<S: Simd> Vectors for Wide<S, $bits> {
            type Simd = S;
            type Of<E: Element> = E::$vector<S>;
            type Doubled = Wide<S, $doubled>;

            #[inline(always)]
            fn simd(self) -> S {
                self.0
            }

            #[inline(always)]
            fn doubled(self) -> Self::Doubled {
                Wide(self.0)
            }
        }
    )*};
}

widths! {
    128: In128, doubled 256,
    256: In256, doubled 512,
    512: In512, doubled 512,
}
