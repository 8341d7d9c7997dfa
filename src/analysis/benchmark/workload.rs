//! One job on one kernel, ready to be timed.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use super::BenchOptions;
use super::jobs::{self, Job, JobResult};
use crate::error::{Error, Result};
use crate::game::{Game, Puzzle};
use crate::kernel::Kernel;
use crate::matrix::{Allowance, SearchMatrix};
use crate::platform::{self, Clock, Threads};

pub(super) const NAIVE: &str = "naive";

/// One job as one kernel does it, for a benchmark harness to time.
#[non_exhaustive]
pub struct Workload {
    /// What is done.
    pub name: String,
    /// The kernel, or `naive`.
    pub kernel: &'static str,
    /// The mean size of its sets.
    pub answers: usize,
    /// The guess × answer pairs of one run, which goes through all its sets.
    pub cells: usize,
    pub(super) job: Arc<Job>,
    pub(super) matrix: Arc<SearchMatrix>,
    pub(super) bench: Arc<Bench>,
}

/// Where workloads run.
pub(super) struct Bench {
    pub thread: Threads,
    pub clock: Clock,
}

impl Workload {
    /// The jobs that `options` ask for, each done naively and then by each kernel.
    ///
    /// # Errors
    /// The options name a kernel or a workload that is not there, a kernel's result differs from the naive one,
    /// or there is no clock.
    pub fn all(game: &Game, options: &BenchOptions) -> Result<Vec<Self>> {
        Ok(by_job(game, options)?.into_iter().flatten().collect())
    }

    /// The time that this many runs take, on one thread.
    ///
    /// # Errors
    /// The thread cannot be started.
    pub fn time(&self, runs: u64) -> Result<Duration> {
        self.bench.thread.run(|| Ok(self.time_here(runs)))
    }

    pub(super) fn time_here(&self, runs: u64) -> Duration {
        let started = (self.bench.clock)();
        (0..runs).for_each(|_| _ = black_box(self.run()));
        (self.bench.clock)() - started
    }

    pub(super) fn run(&self) -> JobResult {
        let way = if self.kernel == NAIVE { &self.job.naive } else { &self.job.fast };
        self.job.sets.iter().map(|set| way(&self.matrix, set)).fold(JobResult::default(), |sum, done| {
            JobResult {
                digest: sum.digest.wrapping_mul(31).wrapping_add(done.digest),
                scored: sum.scored + done.scored,
            }
        })
    }
}

/// The workloads of each job, the naive one first.
pub(super) fn by_job(game: &Game, options: &BenchOptions) -> Result<Vec<Vec<Workload>>> {
    let clock = platform::clock().ok_or_else(|| Error::input("there is no clock to time the kernels by"))?;
    let kernels = match &options.kernel {
        Some(name) => vec![Kernel::named(name)?],
        None => Kernel::available(),
    };
    let (puzzle, bench) = (Puzzle::new(thinned(game)?), Arc::new(Bench { thread: Threads::new(1), clock }));
    bench.thread.run(|| {
        let matrix = |&kernel| SearchMatrix::new(&puzzle, kernel, Allowance::UNLIMITED).map(Arc::new);
        let matrices = kernels.iter().map(matrix).collect::<Result<Vec<_>>>()?;
        let workloads = |job: Job| {
            let (job, named) = (Arc::new(job), matrices.iter().map(|matrix| (matrix.kernel.name(), matrix)));
            let answers: usize = job.sets.iter().map(Vec::len).sum();
            let workload = |(kernel, matrix): (_, &Arc<SearchMatrix>)| Workload {
                name: job.name.clone(),
                kernel,
                answers: answers / job.sets.len(),
                cells: answers * game.guesses().len(),
                job: job.clone(),
                matrix: matrix.clone(),
                bench: bench.clone(),
            };
            agreeing([(NAIVE, &matrices[0])].into_iter().chain(named).map(workload).collect())
        };
        jobs::all(&matrices[0], options)?.into_iter().map(workloads).collect()
    })
}

/// `game` with no more answers than the naive loops get through in a few seconds.
fn thinned(game: &Game) -> Result<Game> {
    const CELLS: usize = 50_000_000;
    let answers = game.answers();
    let kept = answers.len().min(CELLS / game.guesses().len());
    game.with_answers((0..kept).map(|at| answers[at * answers.len() / kept]))
}

/// The `workloads` of one job, unless a kernel's result differs from the naive one.
fn agreeing(workloads: Vec<Workload>) -> Result<Vec<Workload>> {
    let expected = workloads[0].run().digest;
    match workloads[1..].iter().find(|workload| workload.run().digest != expected) {
        Some(Workload { kernel, name, answers, job, .. }) => Err(Error::invalid(format!(
            "{kernel} disagrees with the naive loop on `{name}` for {answers} answers{}",
            if job.prunes { "; is the score's bound too high?" } else { "" }
        ))),
        None => Ok(workloads),
    }
}
