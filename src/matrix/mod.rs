//! The guess × answer feedback codes, in both layouts.
//!
//! A [`Matrix`] is a row of codes for each guess, which splits a set by one guess. A [`SearchMatrix`] adds
//! the bit planes, which try every guess at once, and the mode's rule for which guesses stay legal.
//!
//! Both can be *unstored*, with neither rows nor planes. That is enough to play by a score or by a simple rule,
//! which reads few of the cells, but not to search.

mod allowance;
mod bitset;
mod build;
mod classes;
mod columns;
mod focus;
mod hints;
mod lanes;
mod marks;
mod pack;
mod parts;
mod pool;
mod roster;
mod searchable;
mod slab;
mod splits;
mod sweeps;
mod symmetry;
mod terms;
#[cfg(test)]
mod tests;
mod weights;

pub use allowance::Allowance;
pub use bitset::Bitset;
pub use classes::Counters;
pub use focus::Focus;
pub use marks::{Marks, Outline};
pub use pack::{Members, Pack};
pub use pool::Pool;
pub use roster::Roster;
pub use searchable::SearchMatrix;
pub use splits::Splits;
pub use symmetry::Symmetries;
pub use terms::Terms;
pub use weights::{Falling, Load};

use std::sync::OnceLock;

use crate::error::Result;
use crate::game::{Game, Guess, Pegs, Row, Rules, Spelling};

pub use crate::kernel::{Answer, Partition};
use crate::kernel::{Code, Codes, Kernel, gather};
use build::Cells;

/// Runs `$body` with `$rows` bound to the matrix's [`Rows`], whichever width its codes have.
macro_rules! with_rows {
    ($matrix:expr, $rows:ident => $body:expr) => {
        if $matrix.is_narrow() {
            let $rows = $matrix.rows::<u8>();
            $body
        } else {
            let $rows = $matrix.rows::<u16>();
            $body
        }
    };
}
pub(crate) use with_rows;

/// The feedback of every guess against a list of answers.
pub struct Matrix {
    pub game: Game,
    pub kernel: Kernel,
    /// The guess that each column stands for, in list order.
    answers: Vec<Guess>,
    /// The inverse of `answers`.
    columns: Vec<Option<Answer>>,
    /// The weight of each column.
    weights: Vec<u64>,
    /// The weight that all columns share, if they do.
    even_weight: Option<u64>,
    everyone: Bitset,
    cells: Cells,
    /// The bytes set aside for scoring by the terms, or zero if the terms are not used for scoring.
    scoring_size: usize,
    peg_codes: OnceLock<Codes>,
}

/// The rows of a matrix whose code width is known.
#[derive(Clone, Copy)]
pub struct Rows<'a, C> {
    cells: &'a [C],
    width: usize,
}

impl<'a, C> Rows<'a, C> {
    #[inline(always)]
    pub fn of(&self, guess: Guess) -> &'a [C] {
        &self.cells[guess.index() * self.width..][..self.width]
    }
}

impl<'a, C: Code> Rows<'a, C> {
    /// The codes that `set` gives `guess`, lined up in `room` unless they are the whole row.
    #[inline]
    pub fn cells(&self, guess: Guess, set: &[Answer], room: &'a mut Vec<u16>) -> &'a [C] {
        if set.len() == self.width {
            return self.of(guess);
        }
        room.resize(room.len().max(set.len()), 0);
        let cells = &mut bytemuck::cast_slice_mut(room)[..set.len()];
        gather(self.of(guess), set, cells);
        cells
    }
}

impl Matrix {
    /// Scores every guess of `game` against `answers`, unless that takes more than its `allowance`.
    pub fn new(game: &Game, answers: Vec<Guess>, kernel: Kernel, allowance: Allowance) -> Result<Self> {
        let cells = Cells::new(game, &answers, kernel, allowance)?;
        let spare = allowance.memory.saturating_sub(2 * cells.bytes().len()) / 4;
        Ok(Self::of_cells(game, answers, kernel, cells, spare))
    }

    /// An unstored matrix if the game has one, and else a stored one.
    pub fn light(game: &Game, answers: Vec<Guess>, kernel: Kernel, allowance: Allowance) -> Result<Self> {
        match Cells::unstored(game, &answers, allowance.memory) {
            Some(cells) => Ok(Self::of_cells(game, answers, kernel, cells, allowance.memory)),
            None => Self::new(game, answers, kernel, allowance),
        }
    }

    fn of_cells(game: &Game, answers: Vec<Guess>, kernel: Kernel, cells: Cells, spare_memory: usize) -> Self {
        let wanted = cells.terms.as_ref().and_then(Terms::scoring_size);
        let scoring_size = wanted.filter(|&size| size <= spare_memory as u64).unwrap_or(0) as usize;
        let mut columns = vec![None; game.guesses().len()];
        for (column, answer) in answers.iter().enumerate() {
            columns[answer.index()] = Some(Answer(column as u16));
        }
        let everyone = Bitset::full(answers.len());
        let weights: Vec<u64> = answers.iter().map(|&answer| game.weight(answer)).collect();
        let even_weight = weights.first().copied().filter(|first| weights.iter().all(|other| other == first));
        Self {
            even_weight,
            weights,
            game: game.clone(),
            kernel,
            answers,
            columns,
            everyone,
            cells,
            scoring_size,
            peg_codes: OnceLock::new(),
        }
    }

    #[inline]
    pub fn is_stored(&self) -> bool {
        !self.bytes().is_empty()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.answers.len()
    }

    /// Every column.
    pub fn all(&self) -> Vec<Answer> {
        (0..self.width() as u16).map(Answer).collect()
    }

    /// Every column, as a bitset.
    pub fn everyone(&self) -> &Bitset {
        &self.everyone
    }

    /// The guess that wins when the secret is `answer`.
    #[inline]
    pub fn guess_of(&self, answer: Answer) -> Guess {
        self.answers[answer.index()]
    }

    pub fn guesses_of(&self, set: &[Answer]) -> Vec<Guess> {
        set.iter().map(|&answer| self.guess_of(answer)).collect()
    }

    #[inline]
    pub fn answer_of(&self, guess: Guess) -> Option<Answer> {
        self.columns[guess.index()]
    }

    pub fn answers_of(&self, guesses: &[Guess]) -> Vec<Answer> {
        guesses.iter().filter_map(|&guess| self.answer_of(guess)).collect()
    }

    /// Whether `guess` is one of `set`. Sets are always in rising order.
    #[inline]
    pub fn is_among(&self, guess: Guess, set: &[Answer]) -> bool {
        self.answer_of(guess).is_some_and(|answer| set.binary_search(&answer).is_ok())
    }

    /// The row that `guess` makes when the secret is `answer`.
    pub fn row(&self, guess: Guess, answer: Answer) -> Row {
        Row::scored(&self.game, guess, self.guess_of(answer))
    }

    /// The number that every code is below.
    #[inline]
    pub fn codes(&self) -> usize {
        self.cells.codes
    }

    #[inline]
    pub fn is_narrow(&self) -> bool {
        self.codes() <= 256
    }

    /// All the cells, row after row.
    pub fn bytes(&self) -> &[u8] {
        self.cells.bytes()
    }

    /// The rows as codes of type `C`; [`with_rows`] picks the right one.
    #[inline(always)]
    pub fn rows<C: Code>(&self) -> Rows<'_, C> {
        Rows { cells: bytemuck::cast_slice(self.cells.bytes()), width: self.width() }
    }

    #[inline]
    pub fn code(&self, guess: Guess, answer: Answer) -> usize {
        with_rows!(self, rows => rows.of(guess)[answer.index()].index())
    }

    /// The code that `answer` gives `guess`. Unlike [`Matrix::code`], this works on an unstored matrix too.
    #[inline]
    pub fn any_code(&self, guess: Guess, answer: Answer) -> u32 {
        if self.is_stored() {
            self.code(guess, answer) as u32
        } else {
            self.row(guess, answer).feedback.0 as u32
        }
    }

    /// Whether `other`, as the secret, gives `guess` the feedback that `witness` gives it.
    #[inline]
    pub fn fits(&self, guess: Guess, witness: Answer, other: Guess) -> bool {
        match self.answer_of(other).filter(|_| self.is_stored()) {
            Some(answer) => self.code(guess, answer) == self.code(guess, witness),
            None => self.row(guess, witness).fits(&self.game, other),
        }
    }

    /// The terms of a game of tiles, where they score guesses more quickly than the rows do.
    pub fn scoring_terms(&self) -> Option<&Terms> {
        self.cells.terms.as_ref().filter(|_| self.scoring_size > 0)
    }

    /// The spelling of a peg game and all its guesses, where a census can take them.
    pub fn peg_codes(&self) -> Option<(&Spelling, &Codes)> {
        let Rules::Pegs(Pegs { spelling, .. }) = self.game.rules() else { return None };
        let codes = || Codes::new(spelling.length, spelling.alphabet.len(), spelling.words());
        (spelling.alphabet.len() <= Codes::MAX_COLOURS).then(|| (spelling, self.peg_codes.get_or_init(codes)))
    }

    /// The number of members that two bitsets share.
    #[inline]
    pub fn overlap(&self, a: &Bitset, b: &Bitset) -> usize {
        self.kernel.overlap(a.words(), b.words())
    }

    /// `guesses` as a bitset over their places in the list.
    pub fn places_of(&self, guesses: &[Guess]) -> Bitset {
        Bitset::of(self.game.guesses().len(), guesses.iter().map(|guess| guess.index()))
    }

    /// `set` as a bitset over the columns.
    pub fn bitset(&self, set: &[Answer]) -> Bitset {
        Bitset::of(self.width(), set.iter().map(|answer| answer.index()))
    }
}
