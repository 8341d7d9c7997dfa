//! The guess × answer feedback codes, in both layouts.
//!
//! A [`Matrix`] is a row of codes for each guess, which splits a set by one guess. A [`Board`] adds
//! the bit planes, which try every guess at once, and the mode's rule for which guesses stay legal.
//!
//! Both can be *unstored*, with neither rows nor planes. That is enough to play by a score or by a simple rule,
//! which reads few of the cells, but not to search.

mod allowance;
mod bitset;
mod board;
mod build;
mod columns;
mod focus;
mod hints;
mod lanes;
mod marks;
mod pack;
mod parts;
mod pool;
mod roster;
mod sweeps;
mod symmetry;
mod terms;
#[cfg(test)]
mod tests;
mod weights;

pub use allowance::Allowance;
pub use bitset::Bitset;
pub use board::Board;
pub use focus::Focus;
pub use marks::{Marks, Outline};
pub use pack::{Members, Pack};
pub use pool::Pool;
pub use roster::Roster;
pub use symmetry::Symmetries;
pub use terms::Terms;
pub use weights::{Falling, Load};

use std::sync::OnceLock;

use crate::error::Result;
use crate::game::{Game, Guess, Pegs, Row, Rules, Spelling};
pub use crate::kernel::{Answer, Partition};
use crate::kernel::{Code, Codes, Histogram, Kernel, Tally, gather, prefetch};
use crate::parallel;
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
    /// The weight of each column, and that of all if they have the same.
    weights: Vec<u64>,
    even_weight: Option<u64>,
    everyone: Bitset,
    cells: Cells,
    /// The bytes set aside for scoring by the terms, or zero if they are not used for that.
    scoring_size: usize,
    peg_codes: OnceLock<Codes>,
}

/// Room to count the classes of one guess.
pub struct Counters {
    pub histogram: Histogram,
    /// For [`Rows::cells`].
    pub cells: Vec<u16>,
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
        Self {
            even_weight: weights
                .first()
                .copied()
                .filter(|first| weights.iter().all(|weight| weight == first)),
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

    /// Is `guess` one of `set`? Sets are always in rising order.
    #[inline]
    pub fn is_among(&self, guess: Guess, set: &[Answer]) -> bool {
        self.answer_of(guess).is_some_and(|answer| set.binary_search(&answer).is_ok())
    }

    /// The row that `guess` makes when the secret is `answer`.
    pub fn row(&self, guess: Guess, answer: Answer) -> Row {
        Row::scored(&self.game, guess, self.guess_of(answer))
    }

    /// Every code is below this.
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

    /// Like [`Matrix::code`], whether or not the matrix is stored.
    #[inline]
    pub fn any_code(&self, guess: Guess, answer: Answer) -> u32 {
        if self.is_stored() {
            self.code(guess, answer) as u32
        } else {
            self.row(guess, answer).feedback.0 as u32
        }
    }

    /// Does `other`, as the secret, give `guess` the feedback that `witness` gives it?
    #[inline]
    pub fn fits(&self, guess: Guess, witness: Answer, other: Guess) -> bool {
        match self.answer_of(other).filter(|_| self.is_stored()) {
            Some(answer) => self.code(guess, answer) == self.code(guess, witness),
            None => self.row(guess, witness).fits(&self.game, other),
        }
    }

    /// Does `guess` tell all of `set` apart?
    #[inline]
    pub fn separates(&self, guess: Guess, set: &[Answer]) -> bool {
        with_rows!(self, rows => repeats(rows.of(guess), set, 1) == 0)
    }

    pub fn partition(&self, guess: Guess, set: &[Answer]) -> Partition {
        if !self.is_stored() {
            return Partition::by_sorting(set, |answer| self.any_code(guess, answer));
        }
        with_rows!(self, rows => self.kernel.partition(rows.of(guess), self.codes(), set))
    }

    /// The classes that `guess` makes of `set`, in a form that is equal wherever they are: for each answer, the
    /// number of its class by first appearance, or zero for the win.
    pub fn pattern(&self, guess: Guess, set: &[Answer]) -> Vec<u16> {
        let mut codes = vec![0];
        let number = |&answer: &Answer| {
            let code = self.code(guess, answer);
            codes.iter().position(|&known| known == code).unwrap_or_else(|| {
                codes.push(code);
                codes.len() - 1
            }) as u16
        };
        set.iter().map(number).collect()
    }

    /// Calls `visit` with each class of over `size` answers, at least one, that `guess` makes of `set`.
    /// Quicker than a partition where few classes are that large.
    #[inline]
    pub fn large_classes(&self, guess: Guess, set: &[Answer], size: usize, mut visit: impl FnMut(&[Answer])) {
        const FEW: usize = 32;
        if set.len() > FEW {
            return self.partition(guess, set).classes().filter(|class| class.len() > size).for_each(visit);
        }
        let (mut codes, mut class) = ([0; FEW], [Answer(0); FEW]);
        with_rows!(self, rows => {
            let row = rows.of(guess);
            codes.iter_mut().zip(set).for_each(|(code, answer)| *code = row[answer.index()].index() as u16);
        });
        let codes: &[u16] = &codes[..set.len()];
        let mut left = u32::MAX >> (FEW - set.len());
        while left.count_ones() as usize > size {
            let (code, mut count) = (codes[left.trailing_zeros() as usize], 0);
            for (at, (&other, &answer)) in codes.iter().zip(set).enumerate() {
                class[count % FEW] = answer;
                count += usize::from(other == code);
                left &= !(u32::from(other == code) << at);
            }
            if count > size {
                visit(&class[..count]);
            }
        }
    }

    /// The number of classes that `guess` makes of `set`, the win included.
    pub fn classes(&self, guess: Guess, set: &[Answer]) -> usize {
        with_rows!(self, rows => self.kernel.classes(rows.of(guess), self.codes(), set))
    }

    /// [`Matrix::classes`] for many guesses. For a thin sample of the columns, adding up their terms
    /// again is quicker than reading every row.
    fn classes_of_each(&self, guesses: &[Guess], sample: &[Answer]) -> Vec<usize> {
        let Some(terms) = self.cells.terms.as_ref().filter(|terms| terms.fit_a_byte()) else {
            return parallel::map_runs(guesses, 1, |guesses| {
                guesses.iter().map(|&guess| self.classes(guess, sample)).collect()
            });
        };
        let rows = terms.rows(sample.iter().map(|answer| answer.index()), |term| term as u8);
        let classes = |cells: &mut Vec<u8>, guess: &Guess| {
            terms.sum(self.kernel, &rows, guess.index(), |sum| sum, cells);
            self.kernel.distinct(cells)
        };
        parallel::map_runs(guesses, 1, |guesses| {
            let cells = &mut vec![0; sample.len()];
            guesses.iter().map(|guess| classes(cells, guess)).collect()
        })
    }

    /// Scratch space for [`Matrix::tally`].
    pub fn counters(&self) -> Counters {
        Counters { histogram: self.kernel.histogram(self.codes()), cells: Vec::new() }
    }

    /// Weighs the classes that `guess` makes of `set` by their sizes.
    #[inline]
    pub fn tally(&self, counters: &mut Counters, guess: Guess, set: &[Answer], weights: &[u64]) -> Tally {
        with_rows!(self, rows => counters.histogram.tally(rows.cells(guess, set, &mut counters.cells), weights))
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

    /// Keeps the `candidates` that `guess` does not tell from `witness`.
    pub fn filter(&self, guess: Guess, witness: Answer, candidates: &mut Bitset) {
        with_rows!(self, rows => {
            let row = rows.of(guess);
            self.kernel.filter(row, row[witness.index()], candidates.words_mut());
        });
    }

    /// The first answer of `set` that, guessed, tells all the others apart.
    pub fn separating_candidate(&self, set: &[Answer]) -> Option<Guess> {
        if set.len() > self.codes() {
            return None;
        }
        set.iter().map(|&answer| self.guess_of(answer)).find(|&guess| self.separates(guess, set))
    }

    /// The fewest answers of `set` that repeat an earlier one's code, when one of them is guessed.
    /// Two stands for two or more.
    pub fn fewest_repeats(&self, set: &[Answer]) -> usize {
        set.iter().for_each(|&answer| self.prefetch(self.guess_of(answer), set));
        let mut fewest = 2;
        for &answer in set {
            fewest = with_rows!(self, rows => repeats(rows.of(self.guess_of(answer)), set, fewest));
            if fewest == 0 {
                break;
            }
        }
        fewest
    }

    /// Asks for the first few cells of `set` in a row, so that the cache misses of many rows overlap.
    #[inline]
    fn prefetch(&self, guess: Guess, set: &[Answer]) {
        with_rows!(self, rows => set.iter().take(6).for_each(|answer| prefetch(&rows.of(guess)[answer.index()])));
    }

    /// The number of members that two bitsets share.
    #[inline]
    pub fn overlap(&self, a: &Bitset, b: &Bitset) -> usize {
        self.kernel.overlap(a.words(), b.words())
    }

    /// `set` as a bitset over the columns.
    pub fn bitset(&self, set: &[Answer]) -> Bitset {
        Bitset::of(self.width(), set.iter().map(|answer| answer.index()))
    }
}

/// How many answers of `set` repeat an earlier one's code, counting no further than `most`.
#[inline]
fn repeats<C: Code>(row: &[C], set: &[Answer], most: usize) -> usize {
    // A filter on the low byte, which is exact for narrow codes.
    let mut seen = [0_u64; 4];
    let is_repeat = |&(at, answer): &(usize, &Answer)| {
        let code = row[answer.index()];
        let (word, bit) = (code.index() / 64 % 4, 1 << (code.index() % 64));
        let is_fresh = seen[word] & bit == 0;
        seen[word] |= bit;
        !is_fresh && (size_of::<C>() == 1 || set[..at].iter().any(|earlier| row[earlier.index()] == code))
    };
    set.iter().enumerate().filter(is_repeat).take(most).count()
}
