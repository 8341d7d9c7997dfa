//! Limits on the work of one attempt.
//!
//! Work is counted in steps of very roughly ten nanoseconds, and alike on every machine. An attempt
//! that runs out unwinds like any stopped search, so it stores only what it had finished.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Worst;
use crate::search::Stopped;

pub const ANY_WORK: u64 = u64::MAX;

pub struct Budget {
    spent: AtomicU64,
    limit: u64,
}

impl Budget {
    fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent.load(Ordering::Relaxed))
    }
}

/// How a job went that had an allowance of its own.
pub struct Attempt<T> {
    /// `None` if the allowance ran out.
    pub result: Option<T>,
    pub work: u64,
}

impl Worst<'_> {
    /// Counts `work`, and fails if that was too much or the run has been stopped.
    #[inline]
    pub(super) fn spend(&self, work: u64) -> Result<(), Stopped> {
        self.charge(work);
        if self.budget.is_some_and(|budget| budget.left() == 0) {
            return Err(Stopped);
        }
        self.context.watch.check()
    }

    /// Counts `work` that has been done.
    #[inline]
    pub(super) fn charge(&self, work: u64) {
        self.budget.map(|budget| budget.spent.fetch_add(work, Ordering::Relaxed));
    }

    /// The work that may still be done.
    pub(super) fn allowance(&self) -> u64 {
        self.budget.map_or(ANY_WORK, Budget::left)
    }

    /// Runs `job` for no more than `allowance`. Fails only if this search has to stop as well.
    pub(super) fn attempt<T>(
        &self,
        allowance: u64,
        job: impl FnOnce(Worst) -> Result<T, Stopped>,
    ) -> Result<Attempt<T>, Stopped> {
        let budget = Budget { spent: AtomicU64::new(0), limit: allowance.min(self.allowance()) };
        let result = job(Worst { budget: Some(&budget), ..*self }).ok();
        let work = budget.spent.into_inner();
        self.charge(work);
        if result.is_none() {
            self.spend(0)?;
        }
        Ok(Attempt { result, work })
    }
}
