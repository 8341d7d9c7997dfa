//! The settings that every computation shares.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Checkpoint, Context, Journal, Progress, Searches, Solution, Tuning, Watch};
use crate::error::{Error, Result};
use crate::game::{Objective, Puzzle};
use crate::kernel::Kernel;
use crate::matrix::Board;

/// Solves puzzles, on all cores and with the best SIMD kernel that the CPU has.
///
/// A run that finishes gives the same tree whatever the settings.
#[derive(Debug, Clone)]
pub struct Engine {
    threads: usize,
    time_limit: Option<Duration>,
    pub(crate) memory: usize,
    pub(crate) proof: bool,
    pub(crate) kernel: Kernel,
    pub(crate) tuning: Tuning,
    /// Where to report to. Without it, each run has its own.
    pub(crate) progress: Option<Arc<Progress>>,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            threads: 0,
            time_limit: None,
            memory: total_memory() / 2,
            proof: false,
            kernel: Kernel::best(),
            tuning: Tuning::default(),
            progress: None,
        }
    }
}

impl Engine {
    /// An engine with all cores, half the memory and no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of threads; zero means one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the bytes that matrices and tables may take. Small tables cost time, never exactness.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Ends each search after this long, with the best tree so far and a lower bound.
    #[must_use]
    pub fn with_time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
    }

    /// Sets whether solutions come with a [`Proof`](crate::Proof).
    #[must_use]
    pub fn with_proof(self, proof: bool) -> Self {
        Self { proof, ..self }
    }

    /// Finds an optimal strategy for `puzzle`, or shows that none fits its limit.
    ///
    /// # Errors
    /// The rows are illegal or contradict each other, or the game does not fit the memory.
    pub fn solve(&self, puzzle: &Puzzle, objective: Objective) -> Result<Solution> {
        self.resume(&Journal::new(Checkpoint::empty(puzzle, objective, None)))
    }

    /// Solves the journal's puzzle, from where earlier runs left it.
    pub(crate) fn resume(&self, journal: &Journal) -> Result<Solution> {
        self.on_board(&journal.earlier().puzzle, |context| {
            context.board.expect_sweeps();
            Searches::keeping(context, self.proof).solve(context, journal)
        })
    }

    /// Builds the board of `puzzle`, and runs `job` on the engine's threads.
    pub(crate) fn on_board<T: Send>(
        &self,
        puzzle: &Puzzle,
        job: impl FnOnce(Context) -> Result<T> + Send,
    ) -> Result<T> {
        let watch = self.watch();
        self.run(|| {
            let board = Board::new(puzzle, self.kernel, self.memory)?;
            job(Context { board: &board, watch: &watch, tuning: &self.tuning })
        })
    }

    /// A watch whose time starts now.
    pub(crate) fn watch(&self) -> Watch {
        Watch {
            progress: self.progress.clone().unwrap_or_default(),
            deadline: self.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
        }
    }

    /// Runs `job` on the engine's threads.
    pub(crate) fn run<T: Send>(&self, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        /// Searches recurse once a turn, and some games take hundreds of turns.
        const STACK: usize = 64 << 20;
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK).build();
        threads.map_err(|cause| Error::too_large(format!("cannot start the threads: {cause}")))?.install(job)
    }
}

/// The memory of this machine or container, or 8 GB where the system does not say.
fn total_memory() -> usize {
    let number = |path: &str| -> Option<usize> {
        std::fs::read_to_string(path).ok()?.split_whitespace().find_map(|field| field.parse().ok())
    };
    let machine = number("/proc/meminfo").map_or(8_000_000_000, |kilobytes| kilobytes.saturating_mul(1024));
    machine.min(number("/sys/fs/cgroup/memory.max").unwrap_or(usize::MAX))
}
