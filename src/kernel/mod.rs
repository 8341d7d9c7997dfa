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
            #[cfg(all(test, target_arch = "x86_64"))]
            $crate::kernel::Level::Avx2Doubled($simd) => dispatch!(@ $simd, $body),
            $crate::kernel::Level::Portable($simd) => $crate::kernel::apart(|| dispatch!(@ $simd, $body)),
        }
    };
    (@ $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}

/// Like `dispatch!`, with `$vectors` bound to the [`Vectors`](width::Vectors) of the kernel's width.
macro_rules! dispatch_wide {
    ($kernel:expr, $vectors:ident => $body:expr) => {{
        use $crate::kernel::{Level, apart};
        match $kernel.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => dispatch_wide!(@ simd, 512, $vectors => $body),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => dispatch_wide!(@ simd, 256, $vectors => $body),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(simd) => dispatch_wide!(@ simd, 128, $vectors => $body),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::Simd128(simd) => dispatch_wide!(@ simd, 128, $vectors => $body),
            Level::Portable(simd) => apart(|| dispatch_wide!(@ simd, 128, $vectors => $body)),
            #[cfg(all(test, target_arch = "x86_64"))]
            Level::Avx2Doubled(simd) => dispatch_wide!(@ simd, 512, $vectors => $body),
        }
    }};
    (@ $simd:ident, $bits:literal, $vectors:ident => $body:expr) => {{
        let $vectors = $crate::kernel::width::Wide::<_, $bits>($simd);
        dispatch!(@ $simd, $body)
    }};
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
mod counter;
mod fill;
mod histogram;
mod levels;
mod measure;
pub mod naive;
mod partition;
mod planes;
mod prefetch;
mod ranks;
mod rooms;
mod scattered;
mod separate;
mod strip;
mod summed;
mod sweep;
#[cfg(test)]
mod tests;
mod tolls;
mod weighted;
mod width;

pub use batch::{BATCH, Most, Rows};
pub use buffer::Buffer;
pub use census::Codes;
pub use fill::SUMMED_CELLS;
pub use histogram::{Histogram, Tally};
pub use levels::{LEVELS, Screen, Spellings, Unusual};
pub use measure::{MEASURED, Measure};
pub use partition::Partition;
pub use planes::{BLOCK, Planes};
pub use prefetch::prefetch;
pub use ranks::{Addends, Crowding};
pub use rooms::Rooms;
pub use scattered::gather;
pub use separate::Separation;
pub use strip::Strip;
pub use summed::{Addend, Sums};
pub use tolls::{Levy, Tolls};

use bytemuck::{Pod, Zeroable};

use crate::error::{Error, Result};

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

/// A cell of the matrix, or a whole feedback. Within one guess's row, equal codes mean equal feedback; zero is the win.
pub trait Code: width::Element + Pod + Into<u32> + Send + Sync {
    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }

    /// The code for a `value` that is known to fit.
    #[inline(always)]
    fn of(value: u32) -> Self {
        bytemuck::pod_read_unaligned(&value.to_le_bytes()[..size_of::<Self>()])
    }
}

impl Code for u8 {}
impl Code for u16 {}
impl Code for u32 {}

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
    /// AVX2 with the vectors of AVX-512, so that a CPU without that tests the widest form of each kernel.
    #[cfg(all(test, target_arch = "x86_64"))]
    Avx2Doubled(fearless_simd::Avx2),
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
            #[cfg(all(test, target_arch = "x86_64"))]
            fearless_simd::Level::new().as_avx2().map(Level::Avx2Doubled),
            Some(Level::Portable(fearless_simd::Fallback::new())),
        ];
        levels.into_iter().flatten().map(Self).collect()
    }

    /// The fastest kernel that this CPU can run.
    pub fn best() -> Self {
        Self::available()[0]
    }

    pub fn named(name: &str) -> Result<Self> {
        let kernels = Self::available();
        kernels.iter().copied().find(|kernel| kernel.name() == name).ok_or_else(|| {
            let names: Vec<_> = kernels.iter().map(|kernel| kernel.name()).collect();
            Error::input(format!("this CPU has no kernel `{name}`; it has {}", names.join(", ")))
        })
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
            #[cfg(all(test, target_arch = "x86_64"))]
            Level::Avx2Doubled(_) => "avx2-doubled",
        }
    }
}
