//! Fills the rows of a matrix.
//!
//! Where the feedback itself fits a byte it is the code; otherwise each row's feedbacks are
//! renumbered densely, in one byte or two.

use ahash::AHashMap;

use super::terms::Terms;
use crate::error::{Error, Result, Setting};
use crate::game::{Feedback, Game, Guess, Pegs, Rules, pegs, tiles};
use crate::kernel::{Buffer, Kernel};
use crate::parallel;
use crate::units::size_text;

#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

/// The default game's rows, from `build.rs`. Empty in a build that leaves them out.
static WORDLE: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/wordle.matrix")));

/// The codes of a matrix, row after row: a byte each if `codes` allows, else two.
pub(super) struct Cells {
    /// `None` for the default game.
    buffer: Option<Buffer>,
    pub codes: usize,
    /// What the codes are sums of, in a game of tiles.
    pub terms: Option<Terms>,
}

impl Cells {
    pub fn new(game: &Game, answers: &[Guess], kernel: Kernel, memory: usize) -> Result<Self> {
        let shape = Shape { guesses: game.guesses().len(), answers: answers.len(), memory };
        match game.rules() {
            Rules::Tiles(spelling) => {
                let range = 3_usize.pow(spelling.length as u32);
                let terms = Terms::new(spelling, game, answers, tiles::term);
                let is_precomputed =
                    !WORDLE.0.is_empty() && game.title() == Some("wordle") && answers == game.answers();
                let cells = if is_precomputed {
                    Self { buffer: None, codes: range, terms: None }
                } else if range <= 256 {
                    Self::narrow(shape, kernel, &terms, |feedback| feedback, range)?
                } else {
                    Self::wide(shape, kernel, &terms, range)?
                };
                Ok(Self { terms: Some(terms), ..cells })
            }
            Rules::Pegs(Pegs { spelling, .. }) => {
                // The low nibble never passes the high one. Packing that triangle saves bit planes.
                let packed = |feedback: u8| (feedback >> 4) * ((feedback >> 4) + 1) / 2 + (feedback & 15);
                let codes = usize::from(packed(17 * spelling.length as u8)) + 1;
                Self::narrow(shape, kernel, &Terms::new(spelling, game, answers, pegs::term), packed, codes)
            }
            Rules::Table(_) | Rules::Own(_) => Self::plainly(shape, game, answers),
        }
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.buffer.as_ref().map_or(&WORDLE.0, Buffer::as_slice)
    }

    /// Sums terms into feedbacks that fit a byte, and has `code` map those below `codes`.
    fn narrow(
        shape: Shape,
        kernel: Kernel,
        terms: &Terms,
        code: impl Fn(u8) -> u8 + Sync,
        codes: usize,
    ) -> Result<Self> {
        let mut buffer = shape.allocate(1)?;
        let rows = terms.rows(0..shape.answers, |term| term as u8);
        parallel::fill_rows(buffer.as_mut_slice(), shape.answers, |guess, row| {
            terms.sum(kernel, &rows, guess, &code, row);
        });
        Ok(Self { buffer: Some(buffer), codes, terms: None })
    }

    /// Asks the rules about each cell.
    fn plainly(shape: Shape, game: &Game, answers: &[Guess]) -> Result<Self> {
        Self::renumbered(shape, shape.allocate(2)?, AHashMap::new, |numbers, guess, row| {
            numbers.clear();
            numbers.insert(Feedback::WIN, 0);
            for (cell, &answer) in row.iter_mut().zip(answers) {
                let next = numbers.len() as u16;
                *cell = *numbers.entry(game.feedback(Guess::at(guess), answer)).or_insert(next);
            }
            (numbers.len() - 1) as u16
        })
    }

    /// Sums terms into feedbacks, which are all below `range`, and renumbers them.
    fn wide(shape: Shape, kernel: Kernel, terms: &Terms, range: usize) -> Result<Self> {
        let buffer = shape.allocate(2)?;
        let rows = terms.rows(0..shape.answers, |term| term);
        let scratch = || (vec![0; shape.answers], vec![0; range]);
        Self::renumbered(shape, buffer, scratch, |(feedbacks, numbers), guess, row| {
            terms.sum(kernel, &rows, guess, |feedback| feedback, feedbacks);
            let mut last = 0;
            for (cell, &feedback) in row.iter_mut().zip(feedbacks.iter()) {
                let number = &mut numbers[feedback as usize];
                if *number == 0 && feedback != Feedback::WIN.0 as u32 {
                    last += 1;
                    *number = last;
                }
                *cell = *number;
            }
            feedbacks.iter().for_each(|&feedback| numbers[feedback as usize] = 0);
            last
        })
    }

    /// Has `fill` write each row in two-byte codes and return its highest, then narrows the matrix
    /// if they all fit a byte after all.
    fn renumbered<S>(
        shape: Shape,
        mut buffer: Buffer,
        scratch: impl Fn() -> S + Sync,
        fill: impl Fn(&mut S, usize, &mut [u16]) -> u16 + Sync,
    ) -> Result<Self> {
        let share = shape.guesses.div_ceil(4 * parallel::threads());
        let highest = parallel::fill(buffer.as_mut_slice(), share * shape.answers, |at, rows| {
            let mut scratch = scratch();
            let rows = rows.chunks_mut(shape.answers).enumerate();
            rows.map(|(row, cells)| fill(&mut scratch, at * share + row, cells)).max()
        });
        let codes = usize::from(highest.into_iter().flatten().max().unwrap_or(0)) + 1;
        if codes <= 256 {
            let mut narrow = shape.allocate(1)?;
            let wide = buffer.as_slice::<u16>();
            parallel::fill_rows(narrow.as_mut_slice::<u8>(), shape.answers, |guess, row| {
                row.iter_mut()
                    .zip(&wide[guess * shape.answers..])
                    .for_each(|(narrow, &wide)| *narrow = wide as u8);
            });
            buffer = narrow;
        }
        Ok(Self { buffer: Some(buffer), codes, terms: None })
    }
}

/// The size of a matrix, and the memory that it may take.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub guesses: usize,
    pub answers: usize,
    pub memory: usize,
}

impl Shape {
    /// Room for the rows. The planes will take as much again, so that is counted here too.
    fn allocate(self, bytes_a_cell: usize) -> Result<Buffer> {
        // The product can pass 32 bits.
        let size = self.guesses as u64 * (self.answers * bytes_a_cell) as u64;
        self.check(2 * size)?;
        Buffer::zeroed(size as usize).map_err(|cause| self.refused(size, &cause))
    }

    pub fn check(self, size: u64) -> Result<()> {
        if size <= self.memory as u64 {
            return Ok(());
        }
        Err(self
            .refused(size, &format!("the limit is {}", size_text(self.memory as u64)))
            .see(Setting::Memory))
    }

    pub fn refused(self, size: u64, why: &dyn std::fmt::Display) -> Error {
        let Self { guesses, answers, .. } = self;
        Error::too_large(format!("{guesses} guesses × {answers} answers need {}, but {why}", size_text(size)))
    }
}
