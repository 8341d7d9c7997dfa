//! What one core can do in the plainest loops, which is what the kernels are held against.

use std::hint::black_box;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Timing;
use crate::error::{Error, Result};
use crate::kernel::{Buffer, Kernel};
use crate::platform::Clock;

/// What one core of this machine does in a second.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes that it reads from an array of 32 MB, which is about the size of a matrix.
    pub read: f64,
    /// The bytes that it writes to an array of 32 MB.
    pub write: f64,
    /// The counters in its first-level cache that it increments, each chosen by a byte.
    pub increments: f64,
}

/// One of the [`Limits`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// Each cell is read once.
    Read,
    /// Each cell is written once.
    Write,
    /// Each cell increments a counter.
    Increments,
}

impl Limit {
    /// Its name in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Write => "write",
            Self::Increments => "increments",
        }
    }
}

impl Limits {
    pub(super) fn measure(clock: Clock, least: Duration) -> Result<Self> {
        const ARRAY: usize = 32_000_000;
        const ROUNDS: usize = 1000;
        let rate = |amount: usize, job: &mut dyn FnMut()| {
            job();
            let run = || {
                let started = clock();
                job();
                clock() - started
            };
            amount as f64 / Timing::of(least, 1, run).low
        };
        let mut buffer = Buffer::zeroed(ARRAY)
            .map_err(|cause| Error::too_large(format!("cannot time the memory: {cause}")))?;
        let (array, kernel) = (buffer.as_mut_slice::<u64>(), Kernel::best());
        let write = rate(ARRAY, &mut || black_box(&mut *array).fill(black_box(u64::MAX)));
        let read = rate(ARRAY, &mut || {
            _ = black_box(kernel.compiled(
                #[inline(always)]
                || sum(black_box(array)),
            ))
        });
        let (bytes, counts): (Vec<u8>, _) = ((0..=u8::MAX).cycle().take(8192).collect(), &mut [0; 256]);
        let increments = rate(ROUNDS * bytes.len(), &mut || {
            (0..ROUNDS).for_each(|_| increment(black_box(&bytes), counts))
        });
        black_box(counts);
        Ok(Self { read, write, increments })
    }

    pub(super) fn cells_per_second(&self, limit: Limit, cell_size: usize) -> f64 {
        match limit {
            Limit::Read => self.read / cell_size as f64,
            Limit::Write => self.write / cell_size as f64,
            Limit::Increments => self.increments,
        }
    }
}

#[inline(always)]
fn sum(words: &[u64]) -> u64 {
    let mut sum = 0;
    for word in words {
        sum ^= word;
    }
    sum
}

/// Reads sixteen bytes ahead of the stores, so that no store waits for its address.
#[inline(never)]
fn increment(bytes: &[u8], counts: &mut [u32; 256]) {
    let mut ahead = [0_u64; 2];
    for sixteen in bytes.as_chunks::<16>().0 {
        for word in std::mem::replace(&mut ahead, bytemuck::pod_read_unaligned(sixteen)) {
            for byte in word.to_le_bytes() {
                counts[usize::from(byte)] = counts[usize::from(byte)].wrapping_add(1);
            }
        }
    }
}
