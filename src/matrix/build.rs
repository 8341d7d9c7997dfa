//! Fills the rows of a matrix.
//!
//! Where the feedback itself fits a byte it is the code; otherwise each row's feedbacks are
//! renumbered densely, in one byte or two.

use ahash::AHashMap;

use super::allowance::{Allowance, Shape};
use super::terms::Terms;
use crate::error::Result;
use crate::game::{Feedback, Game, Guess, Pegs, Rules, Spelling, pegs, tiles};
use crate::kernel::{Buffer, Codes, Kernel};
use crate::parallel;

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
    pub fn new(game: &Game, answers: &[Guess], kernel: Kernel, allowance: Allowance) -> Result<Self> {
        let shape = Shape { guesses: game.guesses().len(), answers: answers.len(), allowance };
        let cells = match game.rules() {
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
                let terms = Terms::new(spelling, game, answers, pegs::term);
                // Rows of terms would take a good part of the matrix's own memory.
                if 8 * terms.guessed_parts() > shape.guesses && spelling.alphabet.len() < spelling.length {
                    Self::by_colour(shape, kernel, spelling, answers, packed, codes)
                } else {
                    Self::narrow(shape, kernel, &terms, packed, codes)
                }
            }
            Rules::Table(_) | Rules::Own(_) => Self::by_rules(shape, game, answers),
        }?;
        allowance.check_time().map(|()| cells)
    }

    /// No rows at all, if guesses can be scored without them in the `memory`.
    pub fn unstored(game: &Game, answers: &[Guess], memory: usize) -> Option<Self> {
        let (codes, terms) = match game.rules() {
            Rules::Tiles(spelling) => {
                let terms = Terms::new(spelling, game, answers, tiles::term);
                if terms.scoring_size()? > memory as u64 || !(terms.fit_two_bytes() || game.is_even()) {
                    return None;
                }
                (terms.range, Some(terms))
            }
            Rules::Pegs(Pegs { spelling, .. })
                if spelling.alphabet.len() <= Codes::MAX_COLOURS && game.is_even() =>
            {
                (17 * spelling.length + 1, None)
            }
            _ => return None,
        };
        Some(Self { buffer: Some(Buffer::on_heap(0)), codes, terms })
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.buffer.as_ref().map_or(&WORDLE.0, Buffer::as_slice)
    }

    /// Sums terms into feedbacks that fit a byte, and has `code` map each to a number below `codes`.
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
            if !(shape.allowance.is_late)() {
                terms.sum(kernel, &rows, guess, &code, row);
            }
        });
        Ok(Self { buffer: Some(buffer), codes, terms: None })
    }

    /// Scores long codes of few colours, hardly any two of which have a colour at the same places.
    fn by_colour(
        shape: Shape,
        kernel: Kernel,
        spelling: &Spelling,
        answers: &[Guess],
        code: impl Fn(u8) -> u8 + Sync,
        codes: usize,
    ) -> Result<Self> {
        let mut buffer = shape.allocate(1)?;
        let places = |colour: u16| {
            answers.iter().map(|&answer| tiles::places(spelling.word(answer), colour)).collect()
        };
        let hidden: Vec<Vec<u16>> = (0..spelling.alphabet.len() as u16).map(places).collect();
        parallel::fill_rows(buffer.as_mut_slice::<u8>(), shape.answers, |guess, row| {
            if (shape.allowance.is_late)() {
                return;
            }
            kernel.compiled(
                #[inline(always)]
                || {
                    for (colour, guessed) in tiles::letters(spelling.word(Guess::at(guess))) {
                        for (cell, &hidden) in row.iter_mut().zip(&hidden[usize::from(colour)]) {
                            *cell = cell.wrapping_add(pegs::term(guessed, hidden) as u8);
                        }
                    }
                    for cell in row {
                        *cell = code(*cell);
                    }
                },
            );
        });
        Ok(Self { buffer: Some(buffer), codes, terms: None })
    }

    /// Asks the rules about each cell.
    fn by_rules(shape: Shape, game: &Game, answers: &[Guess]) -> Result<Self> {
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
        shape.check((2 * shape.guesses + 4 * terms.guessed_parts()) as u64 * shape.answers as u64)?;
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

    /// Has `fill` write each row in two-byte codes and return its highest code, then narrows the matrix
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
            let rows =
                rows.chunks_mut(shape.answers).take_while(|_| !(shape.allowance.is_late)()).enumerate();
            rows.map(|(row, cells)| fill(&mut scratch, at * share + row, cells)).max()
        });
        shape.allowance.check_time()?;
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
