//! Fills the rows of a matrix.
//!
//! Where the feedback itself fits a byte it is the code; otherwise each row's feedbacks are
//! renumbered densely, in one byte or two.

use std::ops::{Add, Mul};

use ahash::AHashMap;

use super::allowance::{Allowance, Shape};
use super::terms::Terms;
use crate::error::Result;
use crate::game::{Feedback, Game, Guess, Peaks, Pegs, Replies, Rules, Spelling, Symbol, pegs, tiles};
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
                    shape.check(
                        (2 * shape.guesses + 4 * terms.guessed_parts()) as u64 * shape.answers as u64,
                    )?;
                    let rows = terms.rows(0..shape.answers, |term| term);
                    Self::wide(shape, range, |guess, row| {
                        terms.sum(kernel, &rows, guess, |feedback| feedback, row)
                    })?
                };
                Ok(Self { terms: Some(terms), ..cells })
            }
            Rules::Pegs(Pegs { spelling, .. }) => {
                // The low nibble never passes the high one. Packing that triangle saves bit planes.
                let packed = |feedback: u8| (feedback >> 4) * ((feedback >> 4) + 1) / 2 + (feedback & 15);
                Self::of_pegs(shape, kernel, (game, spelling), answers, packed)
            }
            &Rules::Count(count, ref spelling) => {
                Self::of_pegs(shape, kernel, (game, spelling), answers, |pegs| count.of_pegs(pegs))
            }
            Rules::Peaks(peaks) => Self::of_peaks(shape, kernel, peaks, answers),
            Rules::Matrix(replies) if replies.rows.iter().all(|row| row.replies.len() <= 256) => {
                Self::of_replies(shape, replies, answers)
            }
            Rules::Table(_) | Rules::Matrix(_) | Rules::Own(_) => Self::by_rules(shape, game, answers),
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

    /// Has `fill` write the row of each guess, in codes of a byte that are below `codes`.
    fn of_bytes(shape: Shape, codes: usize, fill: impl Fn(Guess, &mut [u8]) + Sync) -> Result<Self> {
        let mut buffer = shape.allocate(1)?;
        parallel::fill_rows(buffer.as_mut_slice(), shape.answers, |guess, row| {
            if !(shape.allowance.is_late)() {
                fill(Guess::at(guess), row);
            }
        });
        Ok(Self { buffer: Some(buffer), codes, terms: None })
    }

    /// Sums terms into feedbacks that fit a byte, and has `code` map each to a number below `codes`.
    fn narrow(
        shape: Shape,
        kernel: Kernel,
        terms: &Terms,
        code: impl Fn(u8) -> u8 + Sync,
        codes: usize,
    ) -> Result<Self> {
        let rows = terms.rows(0..shape.answers, |term| term as u8);
        Self::of_bytes(shape, codes, |guess, row| terms.sum(kernel, &rows, guess.index(), &code, row))
    }

    /// Works out the pegs of each cell, and has `code` map those to its code. No pegs at all must give the highest.
    fn of_pegs(
        shape: Shape,
        kernel: Kernel,
        (game, spelling): (&Game, &Spelling),
        answers: &[Guess],
        code: impl Fn(u8) -> u8 + Sync,
    ) -> Result<Self> {
        let codes = usize::from(code(pegs::encode(spelling.length, 0, 0) as u8)) + 1;
        let terms = Terms::new(spelling, game, answers, pegs::term);
        if 8 * terms.guessed_parts() <= shape.guesses || spelling.alphabet.len() >= spelling.length {
            return Self::narrow(shape, kernel, &terms, code, codes);
        }
        // Long codes of few colours seldom have a colour at the same places, so rows of terms would rival the matrix in size.
        let places = |colour: u16| {
            answers.iter().map(|&answer| tiles::places(spelling.word(answer), colour)).collect()
        };
        let hidden: Vec<Vec<u16>> = (0..spelling.alphabet.len() as u16).map(places).collect();
        Self::of_bytes(shape, codes, |guess, row| {
            kernel.compiled(
                #[inline(always)]
                || {
                    for (colour, guessed) in tiles::letters(spelling.word(guess)) {
                        for (cell, &hidden) in row.iter_mut().zip(&hidden[usize::from(colour)]) {
                            *cell = cell.wrapping_add(pegs::term(guessed, hidden) as u8);
                        }
                    }
                    for cell in row {
                        *cell = code(*cell);
                    }
                },
            );
        })
    }

    fn of_peaks(shape: Shape, kernel: Kernel, peaks: &Peaks, answers: &[Guess]) -> Result<Self> {
        let (spelling, range) = (&peaks.spelling, 3_usize.pow(peaks.spelling.length as u32));
        let ranks =
            |place: usize| answers.iter().map(|&answer| peaks.rank(spelling.word(answer)[place])).collect();
        let hidden: Vec<Vec<Symbol>> = (0..spelling.length).map(ranks).collect();
        if range <= 256 {
            Self::of_bytes(shape, range, |guess, row| compare_places(kernel, peaks, guess, &hidden, row))
        } else {
            Self::wide(shape, range, |guess, row| {
                compare_places(kernel, peaks, Guess::at(guess), &hidden, row)
            })
        }
    }

    /// Copies the codes of a game given as a matrix, where they all fit a byte.
    fn of_replies(shape: Shape, replies: &Replies, answers: &[Guess]) -> Result<Self> {
        let column = |&answer| replies.column(answer).expect("every answer has a column");
        let columns: Vec<usize> = answers.iter().map(column).collect();
        let is_whole = columns.iter().copied().eq(0..replies.answers.len());
        let codes = replies.rows.iter().map(|row| row.replies.len()).fold(2, usize::max);
        Self::of_bytes(shape, codes, |guess, row| match replies.rows.get(guess.index()) {
            Some(own) if is_whole => {
                row.iter_mut().zip(&own.codes).for_each(|(cell, &code)| *cell = code as u8)
            }
            Some(own) => {
                row.iter_mut().zip(&columns).for_each(|(cell, &column)| *cell = own.codes[column] as u8)
            }
            None => row.iter_mut().zip(answers).for_each(|(cell, &answer)| *cell = u8::from(answer != guess)),
        })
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

    /// Has `fill` write the feedbacks of each guess, which are all below `range`, and renumbers them.
    fn wide(shape: Shape, range: usize, fill: impl Fn(usize, &mut [u32]) + Sync) -> Result<Self> {
        let buffer = shape.allocate(2)?;
        let scratch = || (vec![0; shape.answers], vec![0; range]);
        Self::renumbered(shape, buffer, scratch, |(feedbacks, numbers), guess, row| {
            fill(guess, feedbacks);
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

/// Sets `row` to the feedbacks of `guess` under the rule `peaks`. `hidden` has the ranks of the answers' letters, by place.
fn compare_places<T>(kernel: Kernel, peaks: &Peaks, guess: Guess, hidden: &[Vec<Symbol>], row: &mut [T])
where
    T: Copy + From<u8> + Add<Output = T> + Mul<Output = T>,
{
    row.fill(0.into());
    kernel.compiled(
        #[inline(always)]
        || {
            for (&letter, hidden) in peaks.spelling.word(guess).iter().zip(hidden).rev() {
                let guessed = peaks.rank(letter);
                for (cell, &hidden) in row.iter_mut().zip(hidden) {
                    *cell = *cell * 3.into() + Peaks::digit(guessed, hidden).into();
                }
            }
        },
    );
}
