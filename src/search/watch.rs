//! Counts nodes, reports progress and says when to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::tuning::Uses;
use crate::error::{Error, ErrorKind};

/// A search was cut short, and knows nothing about the position that it was working on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stopped;

impl From<Stopped> for Error {
    fn from(Stopped: Stopped) -> Self {
        Self::new(ErrorKind::Stopped, "stopped before there was a result")
    }
}

/// Where a long run stands. Another thread may read it at any time.
#[derive(Debug, Default)]
pub struct Progress {
    /// Set this to end the run.
    pub stop: AtomicBool,
    pub nodes: AtomicU64,
    pub state: Mutex<State>,
    pub uses: Uses,
}

#[derive(Debug, Default, Clone)]
pub struct State {
    /// What is being done, in a few words.
    pub task: String,
    /// The opener and the value of the best tree so far.
    pub best: Option<(String, u32)>,
    pub lower_bound: Option<u32>,
    /// How many of something are left to do, and what they are.
    pub left: Option<(usize, &'static str)>,
}

/// The searches' view of a run.
#[derive(Debug, Clone, Default)]
pub struct Watch {
    pub progress: Arc<Progress>,
    pub deadline: Option<Instant>,
}

impl Watch {
    /// Counts a node, unless it is time to stop.
    #[inline]
    pub fn node(&self) -> Result<(), Stopped> {
        self.count(1);
        self.check()
    }

    #[inline]
    pub fn count(&self, nodes: u64) {
        self.progress.nodes.fetch_add(nodes, Ordering::Relaxed);
    }

    /// Fails if the run has been stopped or its time is up.
    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if late || self.progress.stop.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    pub fn nodes(&self) -> u64 {
        self.progress.nodes.load(Ordering::Relaxed)
    }

    /// The same watch, with only this share of the time that is left.
    pub fn for_share(&self, share: f64) -> Self {
        self.deadline.map_or_else(
            || self.clone(),
            |end| self.for_time(end.saturating_duration_since(Instant::now()).mul_f64(share)),
        )
    }

    /// The same watch, which also stops after `time`.
    pub fn for_time(&self, time: Duration) -> Self {
        Self {
            deadline: self.deadline.into_iter().chain(Instant::now().checked_add(time)).min(),
            ..self.clone()
        }
    }

    /// The same watch, which only a signal can stop.
    pub fn without_deadline(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    pub fn report(&self, update: impl FnOnce(&mut State)) {
        update(&mut self.progress.state.lock());
    }
}
