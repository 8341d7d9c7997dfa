//! Times each kernel beside its naive version, and beside what the machine can do.

mod baseline;
mod exercises;
mod jobs;
mod limits;
mod positions;
mod workload;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use baseline::{Change, Machine};
pub use exercises::{Exercise, Exercises, OWN};
pub use limits::{Limit, Limits};
pub use workload::Workload;

use crate::error::Result;
use crate::game::Game;
use crate::score::Score;

/// What a [`Benchmark`] times. By default: every workload on every kernel, for a tenth of a second each.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BenchOptions {
    /// Only this kernel, beside the naive loops.
    pub kernel: Option<String>,
    /// If there are any, only the workloads whose name has one of these in it.
    pub workloads: Vec<String>,
    /// Scores of your own, which are timed after the built-in ones.
    pub scores: Vec<Arc<dyn Score>>,
    /// The least time for each measurement. Unless it is zero, each also gets five runs at least.
    pub least_time: Duration,
}

impl Default for BenchOptions {
    fn default() -> Self {
        Self {
            kernel: None,
            workloads: Vec::new(),
            scores: Vec::new(),
            least_time: Duration::from_millis(100),
        }
    }
}

/// The speed of each kernel at each job, on one core.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Benchmark {
    /// `naive`, and then this CPU's kernels, the fastest first.
    pub kernels: Vec<String>,
    /// The number of guesses.
    pub guesses: usize,
    /// The number of answers that the sets come from. A large game gets an even sample of its own.
    pub answers: usize,
    /// What this machine can do.
    pub limits: Limits,
    /// One for each job.
    pub rows: Vec<Measurement>,
    /// What it ran on.
    #[serde(default)]
    pub machine: Machine,
    /// How it compares with a [baseline](Benchmark::against), if it has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

/// One job of a [`Benchmark`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measurement {
    /// What is done. The name of a score alone is the best guess for random sets.
    pub workload: String,
    /// The mean size of the sets that it is done to.
    pub answers: usize,
    /// By kernel, the time for one set.
    pub seconds: BTreeMap<String, Timing>,
    /// By kernel, the guess × answer pairs dealt with in a second, at the median. Pruned pairs count too.
    pub cells_per_second: BTreeMap<String, f64>,
    /// In a search for the best guess, the share of guesses whose score is never worked out. Other jobs deal
    /// with every guess, and have `None`.
    pub pruned: Option<f64>,
    /// What holds back a loop that deals with every cell.
    pub limit: Limit,
    /// The cells a second that `limit` allows.
    pub limit_per_second: f64,
}

/// The seconds that the runs of one job took.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// Half of the runs were quicker.
    pub median: f64,
    /// A quarter of the runs were quicker.
    pub low: f64,
    /// A quarter of the runs were slower.
    pub high: f64,
    /// The number of runs.
    pub runs: usize,
}

impl Timing {
    /// Calls `run` for the `least` time. Each call goes through this number of `sets`, and the times are for one.
    fn of(least: Duration, sets: usize, mut run: impl FnMut() -> Duration) -> Self {
        let (mut times, mut spent) = (Vec::new(), Duration::ZERO);
        while times.len() < if least.is_zero() { 1 } else { 5 } || spent < least {
            times.push(run().max(Duration::from_nanos(1)));
            spent += times[times.len() - 1];
        }
        times.sort_unstable();
        let [low, median, high] =
            [1, 2, 3].map(|quarters| times[times.len() * quarters / 4].as_secs_f64() / sets as f64);
        Self { median, low, high, runs: times.len() }
    }
}

impl Benchmark {
    /// Times each of [`Workload::all`].
    ///
    /// # Errors
    /// As for [`Workload::all`].
    pub fn run(game: &Game, options: &BenchOptions) -> Result<Self> {
        Self::of(game, &workload::by_job(game, options)?, options.least_time)
    }

    fn of(game: &Game, jobs: &[Vec<Workload>], least: Duration) -> Result<Self> {
        let bench = &jobs[0][0].bench;
        bench.thread.run(|| {
            let limits = Limits::measure(bench.clock, least)?;
            Ok(Self {
                kernels: jobs[0].iter().map(|workload| workload.kernel.to_owned()).collect(),
                guesses: game.guesses().len(),
                answers: jobs[0][0].matrix.width(),
                rows: jobs.iter().map(|job| Measurement::of(job, &limits, least)).collect(),
                limits,
                machine: Machine::this(jobs[0][1].kernel),
                changes: Vec::new(),
            })
        })
    }
}

impl Measurement {
    /// `workloads` are the naive one and the kernels of one job.
    fn of(workloads: &[Workload], limits: &Limits, least: Duration) -> Self {
        let Workload { job, matrix, cells, .. } = &workloads[1];
        let sets = job.sets.len();
        let guesses = (sets * matrix.game.guesses().len()) as f64;
        let mut row = Self {
            workload: job.name.clone(),
            answers: workloads[1].answers,
            seconds: BTreeMap::new(),
            cells_per_second: BTreeMap::new(),
            pruned: job.prunes.then(|| (1.0 - workloads[1].run().scored as f64 / guesses).max(0.0)),
            limit: job.limit,
            limit_per_second: limits.cells_per_second(job.limit, if matrix.is_narrow() { 1 } else { 2 }),
        };
        for workload in workloads {
            row.add(
                workload.kernel,
                Timing::of(least, sets, || workload.time_here(1)),
                *cells as f64 / sets as f64,
            );
        }
        row
    }

    /// Records the `timing` of a kernel, for a set of so many `cells`.
    fn add(&mut self, kernel: &str, timing: Timing, cells: f64) {
        self.seconds.insert(kernel.into(), timing);
        self.cells_per_second.insert(kernel.into(), cells / timing.median);
    }
}
