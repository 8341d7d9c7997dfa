//! Scoring and sweeps over plain slices: the only home of SIMD.
//!
//! Each kernel is written once, generic over the vector type, and compiled for every instruction
//! set. A [`Kernel`] value proves that the CPU has the one it names. All kernels give identical
//! results, which the tests hold against the plain loops in [`naive`].
//!
//! Vector lanes run across *guesses*. Each answer's codes are kept as bit planes, a bitset over
//! the guesses for each bit of the code, so "which of these 512 guesses tell two answers apart"
//! is an OR of a few XORs.
//!
//! Kernels use plain loops where `array::from_fn` would be neater. A helper that is not inlined is
//! compiled for the base instruction set, and then hands over its vectors through memory.

/// Runs `$body` with `$simd` bound to the kernel's instruction set, and compiled for it.
macro_rules! dispatch {
    ($kernel:expr, $simd:ident => $body:expr) => {
        match $kernel.0 {
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::Level::Avx512($simd) => dispatch!(@ $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::Level::Avx2($simd) => dispatch!(@ $simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::kernel::Level::Neon($simd) => dispatch!(@ $simd, $body),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            $crate::kernel::Level::Simd128($simd) => dispatch!(@ $simd, $body),
            $crate::kernel::Level::Portable($simd) => $crate::kernel::apart(|| dispatch!(@ $simd, $body)),
        }
    };
    (@ $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}

/// Runs `$body` with the constant `$P` set to the number of planes.
macro_rules! with_depth {
    ($planes:expr, $P:ident => $body:expr) => {
        with_depth!($planes, $P => $body, 4 8 12 16)
    };
    ($planes:expr, $P:ident => $body:expr, $($depth:literal)*) => {
        match $planes.depth() {
            $($depth => {
                const $P: usize = $depth;
                $body
            })*
            depth => unreachable!("planes come in fours, not {depth}"),
        }
    };
}

/// Runs `job` as a function of its own, as the other instruction sets do. Several long kernels in one
/// function take far longer to compile.
#[inline(never)]
fn apart<T>(job: impl FnOnce() -> T) -> T {
    job()
}

mod batch;
mod bits;
mod buffer;
mod census;
mod chains;
mod counter;
mod fill;
mod histogram;
pub mod naive;
mod partition;
mod planes;
mod prefetch;
mod scattered;
mod separate;
mod strip;
mod summed;
mod sweep;
#[cfg(test)]
mod tests;

pub use batch::BATCH;
pub use buffer::Buffer;
pub use census::Codes;
pub use histogram::{Histogram, Tally};
pub use partition::Partition;
pub use planes::{BLOCK, Planes};
pub use prefetch::prefetch;
pub use separate::Separation;
pub use strip::Strip;
pub use summed::{Addend, Sums};

use bytemuck::{Pod, Zeroable};

/// A column of the matrix: one of the answers that were possible when it was built.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Answer(pub u16);

impl Answer {
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A cell of the matrix. Within one guess's row, equal codes mean equal feedback; zero is the win.
pub trait Code: Pod + Eq + Into<u16> + Send + Sync {
    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.into())
    }
}

impl Code for u8 {}
impl Code for u16 {}

/// An instruction set that this CPU has.
#[derive(Debug, Clone, Copy)]
pub struct Kernel(Level);

#[derive(Debug, Clone, Copy)]
enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(fearless_simd::WasmSimd128),
    Portable(fearless_simd::Fallback),
}

impl Kernel {
    /// Every kernel that this CPU can run, fastest first.
    pub fn available() -> Vec<Self> {
        let levels = [
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::new().as_avx512().map(Level::Avx512),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::new().as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::new().as_neon().map(Level::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            fearless_simd::Level::new().as_wasm_simd128().map(Level::Simd128),
            Some(Level::Portable(fearless_simd::Fallback::new())),
        ];
        levels.into_iter().flatten().map(Self).collect()
    }

    /// The fastest kernel that this CPU can run.
    pub fn best() -> Self {
        Self::available()[0]
    }

    /// Runs `job` compiled for this instruction set, as far as it is inlined. Mark the closure, and
    /// what it calls, `#[inline(always)]`.
    #[inline(always)]
    pub fn compiled<T>(self, job: impl FnOnce() -> T) -> T {
        dispatch!(self, _simd => job())
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::Simd128(_) => "simd128",
            Level::Portable(_) => "portable",
        }
    }
}
