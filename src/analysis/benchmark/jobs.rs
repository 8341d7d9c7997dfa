//! What the benchmark times: each job in its naive form and as the kernels do it.

use std::hint::black_box;
use std::sync::{Arc, LazyLock};

use super::positions::{self, SIZES, Sets};
use super::{BenchOptions, Limit};
use crate::error::{Error, Result};
use crate::game::Guess;
use crate::kernel::naive;
use crate::matrix::{Allowance, Answer, Matrix, SearchMatrix, with_rows};
use crate::score::{Contest, Formula, Scored, Scorer};

/// What comes of doing a job on one set.
#[derive(Default)]
pub struct JobResult {
    /// A checksum of the result, on which the naive loop and every kernel must agree.
    pub digest: u64,
    /// The number of guesses whose score was worked out.
    pub scored: usize,
}

type JobFn = Box<dyn Fn(&SearchMatrix, &[Answer]) -> JobResult + Send + Sync>;

pub struct Job {
    pub name: String,
    pub sets: Sets,
    pub naive: JobFn,
    pub fast: JobFn,
    pub limit: Limit,
    /// Whether it looks for the best guess alone.
    pub prunes: bool,
    /// The score that it goes by.
    pub scorer: Option<Arc<Scorer>>,
}

/// The jobs that `options` ask for.
pub fn all(matrix: &SearchMatrix, options: &BenchOptions) -> Result<Vec<Job>> {
    let random = |size| positions::random(matrix, size);
    let sizes = || SIZES.into_iter().filter(|&size| size < matrix.width()).chain([matrix.width()]);
    let mut jobs: Vec<Job> = Vec::new();
    jobs.extend((matrix.width() > 16).then(|| build("feedback", random(16))));
    jobs.extend([build("matrix build", random(usize::MAX)), filter(random(usize::MAX))]);
    jobs.extend(sizes().map(|size| partition(random(size))));

    let own = options.scores.iter().map(|score| (score.name(), Formula::Own(score.clone())));
    let played = LazyLock::new(|| positions::played(matrix));
    let is_wanted =
        |name: &str| options.workloads.is_empty() || options.workloads.iter().any(|part| name.contains(part));
    for (name, formula) in Formula::NAMED.into_iter().chain(own) {
        let scorer = &Arc::new(Scorer::new(formula, matrix.width()));
        jobs.extend(sizes().map(|size| score(name.into(), scorer, random(size), true)));
        let in_play = format!("{name}, in play");
        if is_wanted(&in_play) {
            jobs.extend(played.iter().map(|sets| score(in_play.clone(), scorer, sets.clone(), true)));
        }
        jobs.extend(sizes().map(|size| score(format!("{name}, every guess"), scorer, random(size), false)));
    }
    if let Some(part) = options.workloads.iter().find(|part| !jobs.iter().any(|job| job.name.contains(*part)))
    {
        return Err(Error::input(format!(
            "no workload has `{part}` in its name (they are feedback, matrix build, bitset filter, partition, \
            and for each score such as entropy: `entropy`, `entropy, in play` and `entropy, every guess`)"
        )));
    }
    jobs.retain(|job| is_wanted(&job.name));
    Ok(jobs)
}

fn job(
    name: &str,
    sets: Sets,
    limit: Limit,
    naive: fn(&SearchMatrix, &[Answer]) -> usize,
    fast: fn(&SearchMatrix, &[Answer]) -> usize,
) -> Job {
    let way = |digest: fn(&SearchMatrix, &[Answer]) -> usize| -> JobFn {
        Box::new(move |matrix, set| JobResult { digest: digest(matrix, set) as u64, scored: 0 })
    };
    Job { name: name.into(), sets, naive: way(naive), fast: way(fast), limit, prunes: false, scorer: None }
}

/// Works out the feedback of every guess to every answer of a set.
fn build(name: &str, sets: Sets) -> Job {
    /// The digest reads one row in this many.
    const STEP: usize = 101;
    fn like_the_first<T: PartialEq>(row: &[T]) -> usize {
        row.iter().filter(|&cell| *cell == row[0]).count()
    }
    let naive = |matrix: &SearchMatrix, set: &[Answer]| {
        let row = |guess| {
            black_box(set.iter().map(|&answer| matrix.row(guess, answer).feedback).collect::<Vec<_>>())
        };
        let rows = matrix.game.guesses().map(row).enumerate();
        rows.map(|(at, row)| if at % STEP == 0 { like_the_first(&row) } else { 0 }).sum()
    };
    job(name, sets, Limit::Write, naive, |matrix, set| {
        // With its name, the default game would get the matrix that is part of the program.
        let built =
            Matrix::new(&matrix.game.untitled(), matrix.guesses_of(set), matrix.kernel, Allowance::UNLIMITED);
        built.map_or(0, |matrix| {
            with_rows!(matrix, rows => matrix.game.guesses().step_by(STEP).map(|guess| like_the_first(rows.of(guess))).sum())
        })
    })
}

/// Keeps the answers that each guess does not tell from the first.
fn filter(sets: Sets) -> Job {
    let naive = |matrix: &SearchMatrix, set: &[Answer]| with_rows!(matrix, rows => sum(matrix, |guess| naive::filter(rows.of(guess), rows.of(guess)[0], set).len()));
    job("bitset filter", sets, Limit::Read, naive, |matrix, _| {
        sum(matrix, |guess| {
            let mut candidates = matrix.everyone().clone();
            matrix.filter(guess, Answer(0), &mut candidates);
            matrix.overlap(&candidates, &candidates)
        })
    })
}

/// Lists the classes of each guess.
fn partition(sets: Sets) -> Job {
    let naive = |matrix: &SearchMatrix, set: &[Answer]| {
        let squares = |classes: Vec<Vec<Answer>>| classes.iter().map(|class| class.len().pow(2)).sum();
        with_rows!(matrix, rows => sum(matrix, |guess| squares(naive::partition(rows.of(guess), set))))
    };
    job("partition", sets, Limit::Increments, naive, |matrix, set| {
        sum(matrix, |guess| {
            let partition = matrix.partition(guess, set);
            usize::from(partition.wins) + partition.classes().map(|class| class.len().pow(2)).sum::<usize>()
        })
    })
}

fn sum(matrix: &SearchMatrix, value: impl Fn(Guess) -> usize) -> usize {
    matrix.game.guesses().map(value).fold(0, usize::wrapping_add)
}

/// Finds the best guess by one score: as quickly as it can if it `prunes`, and else by scoring every guess.
fn score(name: String, scorer: &Arc<Scorer>, sets: Sets, prunes: bool) -> Job {
    let digest = |best: Option<Scored>| best.map_or(0, |best| best.cost ^ u64::from(best.guess.number()));
    let (own, scorer, naive_scorer) = (Some(scorer.clone()), scorer.clone(), scorer.clone());
    let naive = move |matrix: &SearchMatrix, set: &[Answer]| JobResult {
        digest: digest(naive_scores(&naive_scorer, matrix, set).min()),
        scored: matrix.game.guesses().len(),
    };
    let fast = move |matrix: &SearchMatrix, set: &[Answer]| {
        let contest = Contest::new(&scorer, matrix, set, if prunes { 1 } else { usize::MAX });
        let contest = contest.among_lanes(matrix, matrix.lanes(&matrix.first_pool()));
        JobResult { digest: digest(contest.winner()), scored: contest.scored }
    };
    Job {
        name,
        sets,
        naive: Box::new(naive),
        fast: Box::new(fast),
        limit: Limit::Increments,
        prunes,
        scorer: own,
    }
}

/// The score of every guess, by the naive loop.
pub fn naive_scores(scorer: &Scorer, matrix: &SearchMatrix, set: &[Answer]) -> impl Iterator<Item = Scored> {
    matrix.game.guesses().map(move |guess| {
        let sizes = with_rows!(matrix, rows => naive::sizes(rows.of(guess), matrix.codes(), set));
        let is_probe = !matrix.is_among(guess, set);
        Scored { cost: scorer.of_sizes(sizes.into_iter(), !is_probe), is_probe, guess }
    })
}
