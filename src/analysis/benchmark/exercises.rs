//! The benchmark's positions with their right answers, for scoring kernels of other people's.

use std::hint::black_box;

use serde::{Deserialize, Serialize};

use super::jobs::naive_scores;
use super::workload::{Workload, by_job};
use super::{BenchOptions, Benchmark, Timing};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::matrix::Answer;
use crate::score::Formula;

/// What results call a user's kernel.
pub const OWN: &str = "own";

/// The positions on which the best guess by a score is timed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exercises {
    /// The names of the rows of the [game's matrix](crate::Solver::matrix).
    pub guesses: Vec<String>,
    /// The names of its columns.
    pub answers: Vec<String>,
    /// Those of each measurement stand together.
    pub positions: Vec<Exercise>,
}

/// One set of answers, and its best guesses.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exercise {
    /// The workload of its [measurement](super::Measurement), which begins with the name of the score.
    pub workload: String,
    /// The mean size of the sets of that measurement.
    pub answers: usize,
    /// The columns of its answers, from zero, in rising order.
    pub columns: Vec<u32>,
    /// The rows of all the guesses that have the best score, by the naive loop.
    pub best: Vec<usize>,
}

impl Exercises {
    /// The positions of the workloads that `options` ask for.
    ///
    /// # Errors
    /// As for [`Workload::all`].
    pub fn of(game: &Game, options: &BenchOptions) -> Result<Self> {
        let jobs = by_job(game, options)?;
        let positions = jobs.iter().flat_map(|job| exercises(game, &job[0])).collect();
        Ok(Self {
            guesses: game.names(&game.guesses().collect::<Vec<_>>()),
            answers: game.names(game.answers()),
            positions,
        })
    }
}

fn exercises(game: &Game, Workload { job, matrix, answers, .. }: &Workload) -> Vec<Exercise> {
    let Some(scorer) = &job.scorer else { return Vec::new() };
    let exercise = |set: &Vec<Answer>| {
        let costs: Vec<_> = naive_scores(scorer, matrix, set).map(|scored| scored.cost).collect();
        let least = costs.iter().min();
        let column = |guess| game.answers().partition_point(|&answer| answer < guess) as u32;
        Exercise {
            workload: job.name.clone(),
            answers: *answers,
            columns: matrix.guesses_of(set).into_iter().map(column).collect(),
            best: (0..costs.len()).filter(|&row| Some(&costs[row]) == least).collect(),
        }
    };
    job.sets.iter().map(exercise).collect()
}

impl Benchmark {
    /// Checks a `kernel` of your own against the naive loop, and times it beside ours, under the name `own`.
    ///
    /// The kernel gets the [columns](Exercise::columns) of a position, and returns the row of any guess that is best by the
    /// built-in `score`. It runs on the caller's thread.
    ///
    /// # Errors
    /// There is no such score, or the kernel fails or names a guess that is not the best; or as for [`Workload::all`].
    pub fn beside<E: From<Error>>(
        game: &Game,
        options: &BenchOptions,
        score: &str,
        mut kernel: impl FnMut(&[u32]) -> Result<usize, E>,
    ) -> Result<Self, E> {
        if Formula::named(score).is_none() {
            let names = Formula::NAMED.map(|(name, _)| name).join(", ");
            return Err(Error::input(format!("there is no score `{score}` (the scores are {names})")).into());
        }
        let jobs = by_job(
            game,
            &BenchOptions { workloads: vec![score.into()], scores: Vec::new(), ..options.clone() },
        )?;
        let mut benchmark = Self::of(game, &jobs, options.least_time)?;
        for (job, row) in jobs.iter().zip(&mut benchmark.rows) {
            let (positions, clock) = (exercises(game, &job[0]), job[0].bench.clock);
            for Exercise { columns, best, .. } in &positions {
                let chosen = kernel(columns)?;
                if !best.contains(&chosen) {
                    let (size, right) = (columns.len(), best[0]);
                    let fault = format!(
                        "for {size} answers the kernel chose row {chosen}, but row {right} is better by {score}"
                    );
                    return Err(Error::invalid(fault).into());
                }
            }
            let mut outcome = Ok(());
            let timing = Timing::of(options.least_time, positions.len(), || {
                let started = clock();
                if outcome.is_ok() {
                    outcome = positions
                        .iter()
                        .try_for_each(|own| kernel(&own.columns).map(|row| _ = black_box(row)));
                }
                if outcome.is_ok() { clock() - started } else { options.least_time }
            });
            outcome?;
            row.add(OWN, timing, job[0].cells as f64 / positions.len() as f64);
        }
        benchmark.kernels.push(OWN.into());
        Ok(benchmark)
    }
}
