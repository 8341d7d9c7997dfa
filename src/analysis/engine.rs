//! The settings that every computation shares.

use std::sync::Arc;
use std::time::Duration;

use super::Solver;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Game, Objective, Puzzle};
use crate::kernel::Kernel;
use crate::platform::{self, Clock, Threads};
use crate::proof::Audit;
use crate::search::{Event, Listener, Solution, Stop, Stopped, Task, Tuning, Watch};
use crate::store::Document;
use crate::strategy::Strategy;
use crate::tree::Tree;
use crate::units::counted;

/// How to compute: by default on all cores, and with the best SIMD kernel that the CPU has.
///
/// A run that finishes gives the same tree whatever the settings, unless its worst case is ten guesses or more. An engine keeps nothing between its
/// calls; a [`Solver`] does.
#[derive(Debug, Clone)]
pub struct Engine {
    pub(super) threads: usize,
    pub(crate) time_limit: Option<Duration>,
    pub(super) clock: Option<Clock>,
    pub(super) memory: usize,
    pub(super) proof: bool,
    pub(super) stop: Stop,
    pub(super) listener: Option<Listener>,
    pub(crate) kernel: Kernel,
    pub(crate) tuning: Tuning,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            threads: 0,
            time_limit: None,
            clock: platform::clock(),
            memory: platform::total_memory() / 2,
            proof: false,
            stop: Stop::new(),
            listener: None,
            kernel: Kernel::best(),
            tuning: Tuning::default(),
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

    /// Sets the bytes that matrices, tables and proofs may take. Small tables cost time, never exactness.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Sets those bytes as a share of the memory of this machine, or of the container or job that this runs in.
    #[must_use]
    pub fn with_memory_share(self, share: f64) -> Self {
        self.with_memory((platform::total_memory() as f64 * share) as usize)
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

    /// Lets `stop` end its calls, and those of its solvers.
    #[must_use]
    pub fn with_stop(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Has `listener` hear how those calls are going, as [`Solver::with_progress`] describes.
    #[must_use]
    pub fn with_progress(self, listener: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Listener(Arc::new(listener))), ..self }
    }

    /// Sets the SIMD kernel by its name: `avx512`, `avx2`, `neon`, `simd128` or `portable`.
    ///
    /// # Errors
    /// This CPU does not have it.
    pub fn with_kernel(self, name: &str) -> Result<Self> {
        Ok(Self { kernel: Kernel::named(name)?, ..self })
    }

    /// Sets the clock, which gives the time since any fixed moment. WebAssembly needs one for time limits.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// A solver for `game` with these settings.
    pub fn solver(&self, game: &Game) -> Solver {
        Solver::with_engine(game.clone(), self.clone())
    }

    /// Finds an optimal strategy for `puzzle`, or shows that none fits its limit.
    ///
    /// # Errors
    /// The rows are illegal or contradict each other, or the game does not fit the memory.
    pub fn solve(&self, puzzle: &Puzzle, objective: Objective) -> Result<Solution> {
        self.solver(&puzzle.game).solve(puzzle, objective)
    }

    /// Plays `strategy` against every candidate of `puzzle`, to the end and so past the limit too.
    ///
    /// # Errors
    /// The strategy fails, breaks the mode or stops making progress; or [`Engine::solve`] would fail.
    pub fn evaluate(&self, puzzle: &Puzzle, strategy: &dyn Strategy) -> Result<Tree> {
        let solver = self.solver(&puzzle.game);
        solver.on_matrix(puzzle, |arena| arena.tree(puzzle, strategy, arena.context.matrix.everyone(), 0))
    }

    /// Checks a proof, a playbook, or a tree in any format, from the plain rules alone. A fault is part of the result.
    /// `puzzle` is as for [`Tree::from_bytes`].
    ///
    /// # Errors
    /// The bytes are no kind of tree or proof, or are too large to check, or need `puzzle`; or the check is stopped.
    pub fn audit(&self, bytes: &[u8], puzzle: Option<&Puzzle>) -> Result<Audit> {
        self.audit_within(None, &mut Document::of_bytes(bytes), puzzle)
    }

    /// The engine's own time limit is for searches, so a check has this `limit`. One that runs out says nothing about the file.
    pub(crate) fn audit_within(
        &self,
        limit: Option<Duration>,
        document: &mut Document,
        puzzle: Option<&Puzzle>,
    ) -> Result<Audit> {
        let watch = self.watch(limit)?;
        watch.report(Event::Task(Task::Checking));
        let pulse = &|left: usize| {
            watch.report(Event::Left(left));
            watch.check().map_err(|Stopped| {
                let left = counted(left as u64, "lemma", "lemmas");
                Error::new(
                    ErrorKind::Stopped,
                    format!("the check was stopped with {left} to go, so it shows nothing"),
                )
            })
        };
        match document.verify(puzzle, (&Threads::new(self.threads), self.memory, pulse)) {
            Err(fault) if fault.kind() == ErrorKind::Invalid => {
                Ok(Audit { kind: document.kind(), ..Audit::default() }.refused(fault))
            }
            outcome => outcome,
        }
    }

    /// The watch of a call that starts now.
    pub(super) fn watch(&self, limit: Option<Duration>) -> Result<Watch> {
        if self.clock.is_none() && limit.is_some() {
            return Err(Error::input("a time limit needs a clock here; give the engine one"));
        }
        Ok(Watch::new(self.clock.unwrap_or(Duration::default), self.stop.clone(), self.listener.clone())
            .for_time(limit))
    }
}
