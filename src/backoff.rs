//! When to try a shortcut that pays in some positions and never in others.

use std::sync::atomic::{AtomicU32, Ordering};

/// Each try that is in vain doubles the wait for the next, and one that pays ends the waiting. So a
/// position where the shortcut is useless tries it only a few times.
pub struct Backoff {
    /// The chances that are let pass before the next try, and how many that was at first.
    left: AtomicU32,
    wait: AtomicU32,
}

impl Backoff {
    pub fn after(wait: u32) -> Self {
        Self { left: wait.into(), wait: wait.into() }
    }

    /// Counts a chance, and says whether to take it.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_err()
    }

    pub fn record(&self, has_paid: bool) {
        let wait = self.wait.load(Ordering::Relaxed);
        let wait = if has_paid { 0 } else { wait.saturating_mul(2).saturating_add(1) };
        self.wait.store(wait, Ordering::Relaxed);
        self.left.store(wait, Ordering::Relaxed);
    }
}
