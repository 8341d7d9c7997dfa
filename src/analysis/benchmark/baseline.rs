//! What a benchmark ran on, and how it compares with an earlier one.

use serde::{Deserialize, Serialize};

use super::workload::NAIVE;
use super::{Benchmark, Measurement};
use crate::error::{Error, Result};
use crate::platform;

/// The machine and the build of a [`Benchmark`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor, if the system names it.
    pub cpu: Option<String>,
    /// The fastest of the kernels that were timed.
    pub kernel: String,
    /// The threads that each job ran on.
    pub threads: usize,
    /// The version of Rust.
    pub compiler: String,
    /// The commit, if it was built in a checkout. It ends in `-dirty` if that had changes.
    pub commit: Option<String>,
}

impl Machine {
    pub(super) fn this(kernel: &str) -> Self {
        Self {
            cpu: platform::cpu(),
            kernel: kernel.into(),
            threads: 1,
            compiler: env!("DEDUCE_COMPILER").into(),
            commit: Some(env!("DEDUCE_COMMIT").to_owned()).filter(|commit| !commit.is_empty()),
        }
    }
}

/// The time of one job on one kernel, as a multiple of that in a baseline.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// As in the [`Measurement`].
    pub workload: String,
    /// As in the [`Measurement`].
    pub answers: usize,
    /// The kernel.
    pub kernel: String,
    /// The ratio of the medians.
    pub ratio: f64,
    /// The least and the greatest ratio between the middle halves of the two sets of runs.
    pub interval: [f64; 2],
    /// Whether the whole interval is past the slowdown that is allowed.
    pub slower: bool,
}

impl Benchmark {
    /// Sets the [changes](Self::changes) since `baseline`. A `slowdown` of 0.1 allows a job a tenth more time.
    ///
    /// # Errors
    /// The baseline is of another game, or has no job and kernel in common with this one.
    pub fn against(self, baseline: &Self, slowdown: f64) -> Result<Self> {
        if (self.guesses, self.answers) != (baseline.guesses, baseline.answers) {
            let Self { guesses, answers, .. } = baseline;
            return Err(Error::input(format!(
                "the baseline is of another game, with {guesses} guesses and {answers} answers"
            )));
        }
        let change = |row: &Measurement, kernel: &String| {
            let earlier = baseline
                .rows
                .iter()
                .find(|own| (&own.workload, own.answers) == (&row.workload, row.answers))?;
            let (now, then) = (row.seconds.get(kernel)?, earlier.seconds.get(kernel)?);
            let interval = [now.low / then.high, now.high / then.low];
            Some(Change {
                workload: row.workload.clone(),
                answers: row.answers,
                kernel: kernel.clone(),
                ratio: now.median / then.median,
                interval,
                slower: interval[0] > 1.0 + slowdown,
            })
        };
        let kernels = || self.kernels.iter().filter(|kernel| *kernel != NAIVE);
        let changes: Vec<Change> = self
            .rows
            .iter()
            .flat_map(|row| kernels().filter_map(move |kernel| change(row, kernel)))
            .collect();
        if changes.is_empty() {
            return Err(Error::input("the baseline has none of these workloads on these kernels"));
        }
        Ok(Self { changes, ..self })
    }
}
