//! The memory and the time that building a matrix may take.

use crate::error::{Error, ErrorKind, Result, Setting};
use crate::kernel::Buffer;
use crate::units::size_text;

#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    pub memory: usize,
    /// Whether to give up. Once it has returned true, it always does.
    pub is_late: &'a (dyn Fn() -> bool + Sync),
}

impl Allowance<'_> {
    pub const UNLIMITED: Self = Self { memory: usize::MAX, is_late: &|| false };

    pub(super) fn check_time(self) -> Result<()> {
        if (self.is_late)() {
            Err(Error::new(ErrorKind::Stopped, "stopped while the matrix was being built"))
        } else {
            Ok(())
        }
    }
}

/// The dimensions of a matrix, and the allowance for building it.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub guesses: usize,
    pub answers: usize,
    pub allowance: Allowance<'a>,
}

impl Shape<'_> {
    /// Room for the rows. The planes will take as much again, so that is counted here too.
    pub fn allocate(self, bytes_a_cell: usize) -> Result<Buffer> {
        // The product can pass 32 bits.
        let size = self.guesses as u64 * (self.answers * bytes_a_cell) as u64;
        self.check(2 * size)?;
        Buffer::zeroed(size as usize).map_err(|cause| self.refused(size, &cause))
    }

    pub fn check(self, size: u64) -> Result<()> {
        if size <= self.allowance.memory as u64 {
            return Ok(());
        }
        let why = format!("the limit is {}", size_text(self.allowance.memory as u64));
        Err(self.refused(size, &why).see(Setting::Memory))
    }

    pub fn refused(self, size: u64, why: &dyn std::fmt::Display) -> Error {
        let Self { guesses, answers, .. } = self;
        Error::too_large(format!("{guesses} guesses × {answers} answers need {}, but {why}", size_text(size)))
    }
}
