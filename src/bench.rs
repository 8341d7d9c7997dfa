//! The workloads that `deduce bench` and the Criterion benches both measure, on the 2021 lists.
//!
//! This module is public only so that the benches can reach it. It is not part of the library's API.

use crate::error::Result;
use crate::game::{Game, Guess, Puzzle};
use crate::kernel::{Kernel, Tally, naive};
use crate::matrix::{Answer, Board, Matrix};
use crate::strategy::{Score, Scorer};

/// A board for each kernel.
pub struct Workbench {
    game: Game,
    boards: Vec<Board>,
}

/// One job, done naively and then by each kernel.
pub struct Workload<'a> {
    pub name: &'static str,
    /// The number of answers.
    pub size: usize,
    /// The guess × answer pairs of one run.
    pub cells: usize,
    pub variants: Vec<Variant<'a>>,
}

pub struct Variant<'a> {
    pub name: &'static str,
    job: Box<dyn Fn() -> u64 + 'a>,
}

impl Variant<'_> {
    /// Does the job, and returns a digest of its result.
    pub fn run(&self) -> u64 {
        (self.job)()
    }
}

impl Workload<'_> {
    pub fn variants_agree(&self) -> bool {
        let expected = self.variants[0].run();
        self.variants[1..].iter().all(|variant| variant.run() == expected)
    }
}

impl Workbench {
    pub fn new() -> Result<Self> {
        let game = Game::built_in("wordle-2021")?;
        let board = |kernel| Board::new(&Puzzle::new(game.clone()), kernel, usize::MAX);
        let boards = Kernel::available().into_iter().map(board).collect::<Result<_>>()?;
        Ok(Self { game, boards })
    }

    pub fn workloads(&self) -> Vec<Workload<'_>> {
        let width = self.game.answers().len();
        let mut workloads =
            vec![self.build("feedback", 16), self.build("matrix build", width), self.filter()];
        workloads.extend([12, 200, width].map(|size| self.partition(size)));
        for (name, score) in Score::NAMED {
            workloads.extend([12, 200, width].map(|size| self.score(name, score, size)));
        }
        workloads
    }

    /// Runs `naive`, and `fast` on each board, over an even sample of `size` answers.
    fn workload<'a>(
        &'a self,
        name: &'static str,
        size: usize,
        naive: impl Fn(&Board, &[Answer]) -> u64 + 'a,
        fast: impl Fn(&Board, &[Answer]) -> u64 + Copy + 'a,
    ) -> Workload<'a> {
        let set =
            || (0..size).map(|at| Answer((at * self.game.answers().len() / size) as u16)).collect::<Vec<_>>();
        let sample = set();
        let mut variants =
            vec![Variant { name: "naive", job: Box::new(move || naive(&self.boards[0], &sample)) }];
        for board in &self.boards {
            let sample = set();
            variants.push(Variant { name: board.kernel.name(), job: Box::new(move || fast(board, &sample)) });
        }
        Workload { name, size, cells: size * self.game.guesses().len(), variants }
    }

    /// Scores every guess against `size` answers.
    fn build(&self, name: &'static str, size: usize) -> Workload<'_> {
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
            Matrix::new(&board.game, board.guesses_of(set), board.kernel, usize::MAX)
                .map_or(0, |matrix| digest(matrix.bytes()))
        })
    }

    fn filter(&self) -> Workload<'_> {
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

    fn partition(&self, size: usize) -> Workload<'_> {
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
    fn score(&self, name: &'static str, score: Score, size: usize) -> Workload<'_> {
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
            board.game.guesses().map(scored).min().map_or(0, |(cost, _, guess)| cost ^ u64::from(guess.0))
        };
        self.workload(name, size, naive, move |board, set| {
            let best = Scorer::new(score, size).best(board, set, board.lanes(&board.first_pool()), 1)[0];
            best.cost ^ u64::from(best.guess.0)
        })
    }
}

/// The sum of `value` over every guess and its row.
fn sum(board: &Board, value: impl Fn(Guess, &[u8]) -> usize) -> u64 {
    board.game.guesses().map(|guess| value(guess, board.rows().of(guess)) as u64).sum()
}
