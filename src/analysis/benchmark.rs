//! Times each kernel beside its naive version, on the 2021 lists.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::game::{Game, Guess, Puzzle};
use crate::kernel::{Kernel, Tally, naive};
use crate::matrix::{Allowance, Answer, Board, Matrix};
use crate::platform::{self, Clock, Threads};
use crate::strategy::score::{Score, Scorer};

/// The speed of each kernel at each job, on one core.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Benchmark {
    /// `naive`, and then this CPU's kernels, the fastest first.
    pub kernels: Vec<String>,
    /// One for each job.
    pub rows: Vec<Measurement>,
}

/// One job of a [`Benchmark`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measurement {
    /// What is done.
    pub workload: String,
    /// The number of answers that it is done to.
    pub answers: usize,
    /// By kernel, the guess × answer pairs that its quickest run deals with in a second.
    pub cells_per_second: BTreeMap<String, f64>,
}

impl Benchmark {
    /// Runs each of [`Workload::all`] again and again for the `least` time.
    ///
    /// # Errors
    /// As for [`Workload::all`].
    pub fn run(least: Duration) -> Result<Self> {
        let workloads = Workload::all()?;
        let jobs: Vec<&[Workload]> =
            workloads.chunk_by(|a, b| (a.name, a.answers) == (b.name, b.answers)).collect();
        let rate = |workload: &Workload| {
            Ok((workload.kernel.to_owned(), workload.cells as f64 / workload.quickest(least)?.as_secs_f64()))
        };
        let measure = |job: &&[Workload]| {
            let cells_per_second = job.iter().map(rate).collect::<Result<_>>()?;
            Ok(Measurement { workload: job[0].name.to_owned(), answers: job[0].answers, cells_per_second })
        };
        Ok(Self {
            kernels: jobs[0].iter().map(|workload| workload.kernel.to_owned()).collect(),
            rows: jobs.iter().map(measure).collect::<Result<_>>()?,
        })
    }
}

/// Does a job on a board and a set, and gives a digest of its result.
type Job = Arc<dyn Fn(&Board, &[Answer]) -> u64 + Send + Sync>;

/// One job as one kernel does it, for a benchmark harness to time.
#[non_exhaustive]
pub struct Workload {
    /// What is done.
    pub name: &'static str,
    /// The kernel, or `naive`.
    pub kernel: &'static str,
    /// The number of answers.
    pub answers: usize,
    /// The guess × answer pairs of one run.
    pub cells: usize,
    job: Job,
    board: Arc<Board>,
    set: Vec<Answer>,
    thread: Arc<Threads>,
    clock: Clock,
}

impl Workload {
    /// Every job, done naively and then by each kernel that this CPU has.
    ///
    /// # Errors
    /// The kernels disagree on a job, or there is no clock.
    pub fn all() -> Result<Vec<Self>> {
        let clock =
            platform::clock().ok_or_else(|| Error::input("there is no clock to time the kernels by"))?;
        let (game, thread) = (Game::built_in("wordle-2021")?, Arc::new(Threads::new(1)));
        thread.run(|| {
            let board =
                |kernel| Board::new(&Puzzle::new(game.clone()), kernel, Allowance::UNLIMITED).map(Arc::new);
            let boards = Kernel::available().into_iter().map(board).collect::<Result<_>>()?;
            let jobs = Workbench { game: game.clone(), boards, thread: thread.clone(), clock }.jobs();
            match jobs.iter().find(|job| job[1..].iter().any(|workload| workload.digest() != job[0].digest()))
            {
                Some(job) => Err(Error::invalid(format!(
                    "the kernels disagree on {} of {} answers",
                    job[0].name, job[0].answers
                ))),
                None => Ok(jobs.into_iter().flatten().collect()),
            }
        })
    }

    /// The time that this many runs take, on one thread.
    ///
    /// # Errors
    /// The thread cannot be started.
    pub fn time(&self, runs: u64) -> Result<Duration> {
        self.thread.run(|| {
            let started = (self.clock)();
            (0..runs).for_each(|_| _ = black_box(self.digest()));
            Ok((self.clock)() - started)
        })
    }

    fn quickest(&self, least: Duration) -> Result<Duration> {
        let mut times = vec![self.time(1)?];
        while times.iter().sum::<Duration>() < least {
            times.push(self.time(1)?);
        }
        Ok(times.into_iter().fold(Duration::MAX, Duration::min))
    }

    fn digest(&self) -> u64 {
        (self.job)(&self.board, &self.set)
    }
}

struct Workbench {
    game: Game,
    /// One for each kernel.
    boards: Vec<Arc<Board>>,
    thread: Arc<Threads>,
    clock: Clock,
}

impl Workbench {
    fn jobs(&self) -> Vec<Vec<Workload>> {
        let width = self.game.answers().len();
        let mut jobs = vec![self.build("feedback", 16), self.build("matrix build", width), self.filter()];
        jobs.extend([12, 200, width].map(|size| self.partition(size)));
        for (name, score) in Score::NAMED {
            jobs.extend([12, 200, width].map(|size| self.score(name, score, size)));
        }
        jobs
    }

    /// Runs `naive`, and `fast` on each board, over an even sample of `size` answers.
    fn workload(
        &self,
        name: &'static str,
        size: usize,
        naive: impl Fn(&Board, &[Answer]) -> u64 + Send + Sync + 'static,
        fast: impl Fn(&Board, &[Answer]) -> u64 + Send + Sync + 'static,
    ) -> Vec<Workload> {
        let workload = |kernel, job: Job, board: &Arc<Board>| Workload {
            name,
            kernel,
            answers: size,
            cells: size * self.game.guesses().len(),
            job,
            board: board.clone(),
            set: (0..size).map(|at| Answer((at * board.width() / size) as u16)).collect(),
            thread: self.thread.clone(),
            clock: self.clock,
        };
        let fast = Arc::new(fast);
        let kernels = self.boards.iter().map(|board| workload(board.kernel.name(), fast.clone(), board));
        [workload("naive", Arc::new(naive), &self.boards[0])].into_iter().chain(kernels).collect()
    }

    /// Scores every guess against `size` answers.
    fn build(&self, name: &'static str, size: usize) -> Vec<Workload> {
        let digest = |cells: &[u8]| {
            cells
                .iter()
                .step_by(101)
                .fold(0_u64, |digest, &cell| digest.wrapping_mul(31).wrapping_add(cell.into()))
        };
        let naive = move |board: &Board, set: &[Answer]| {
            let row = |guess| set.iter().map(move |&answer| board.row(guess, answer).feedback.0 as u8);
            digest(&board.game.guesses().flat_map(row).collect::<Vec<_>>())
        };
        self.workload(name, size, naive, move |board, set| {
            Matrix::new(&board.game, board.guesses_of(set), board.kernel, Allowance::UNLIMITED)
                .map_or(0, |matrix| digest(matrix.bytes()))
        })
    }

    fn filter(&self) -> Vec<Workload> {
        let naive =
            |board: &Board, set: &[Answer]| sum(board, |_, row| naive::filter(row, row[0], set).len());
        self.workload("bitset filter", self.game.answers().len(), naive, |board, _| {
            sum(board, |guess, _| {
                let mut candidates = board.everyone().clone();
                board.filter(guess, Answer(0), &mut candidates);
                board.overlap(&candidates, &candidates)
            })
        })
    }

    fn partition(&self, size: usize) -> Vec<Workload> {
        let naive = |board: &Board, set: &[Answer]| {
            sum(board, |_, row| naive::partition(row, set).iter().map(|class| class.len().pow(2)).sum())
        };
        self.workload("partition", size, naive, |board, set| {
            sum(board, |guess, _| {
                let partition = board.partition(guess, set);
                usize::from(partition.wins)
                    + partition.classes().map(|class| class.len().pow(2)).sum::<usize>()
            })
        })
    }

    /// Finds the best guess by one score.
    fn score(&self, name: &'static str, score: Score, size: usize) -> Vec<Workload> {
        let naive = move |board: &Board, set: &[Answer]| {
            let scorer = Scorer::new(score, size);
            let scored = |guess: Guess| {
                let sizes = naive::sizes(board.rows::<u8>().of(guess), board.codes(), set);
                let tally = Tally {
                    sum: sizes.iter().map(|&size| scorer.weights[size]).sum(),
                    largest: sizes.into_iter().max().unwrap_or(0),
                };
                let is_candidate = board.is_among(guess, set);
                (scorer.cost(tally, size, is_candidate), !is_candidate, guess)
            };
            board
                .game
                .guesses()
                .map(scored)
                .min()
                .map_or(0, |(cost, _, guess)| cost ^ u64::from(guess.number()))
        };
        self.workload(name, size, naive, move |board, set| {
            let best = Scorer::new(score, size).best(board, set, board.lanes(&board.first_pool()), 1)[0];
            best.cost ^ u64::from(best.guess.number())
        })
    }
}

/// The sum of `value` over every guess and its row.
fn sum(board: &Board, value: impl Fn(Guess, &[u8]) -> usize) -> u64 {
    board.game.guesses().map(|guess| value(guess, board.rows().of(guess)) as u64).sum()
}
