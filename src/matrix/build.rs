//! Fills the rows of a matrix.
//!
//! Letters do not affect each other's share of a feedback, so the row of a guess is the sum of one
//! row of *terms* for each of its letters. A few hundred such rows serve a whole dictionary, in any
//! alphabet. Where the feedback itself fits a byte it is the code; otherwise each row's feedbacks
//! are renumbered densely.

use std::ops::Add;

use ahash::AHashMap;
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::game::{Feedback, Game, Guess, Rules, Spelling, Symbol, tiles};
use crate::input::size_text;
use crate::kernel::{Buffer, Kernel};

#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

/// The default game's rows, from `build.rs`.
static WORDLE: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/wordle.matrix")));

/// The codes of a matrix, row after row: a byte each if `codes` allows, else two.
pub(super) struct Cells {
    /// `None` for the default game.
    buffer: Option<Buffer>,
    pub codes: usize,
}

impl Cells {
    pub fn new(game: &Game, answers: &[Guess], kernel: Kernel, memory: usize) -> Result<Self> {
        let shape = Shape { guesses: game.guesses().len(), answers: answers.len(), memory };
        match game.rules() {
            Rules::Tiles(spelling) => {
                let range = 3_usize.pow(spelling.length as u32);
                if crate::input::is_default_game(game, answers) {
                    return Ok(Self { buffer: None, codes: range });
                }
                Self::from_terms(shape, kernel, &Terms::new(spelling, game, answers, tiles::term), range)
            }
        }
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.buffer.as_ref().map_or(&WORDLE.0, Buffer::as_slice)
    }

    /// Sums terms into feedbacks, which are all below `range`.
    fn from_terms(shape: Shape, kernel: Kernel, terms: &Terms, range: usize) -> Result<Self> {
        if range <= 256 {
            let mut buffer = shape.allocate(1)?;
            let rows = terms.rows(|term| term as u8);
            buffer.as_mut_slice().par_chunks_mut(shape.answers).enumerate().for_each(|(guess, row)| {
                terms.sum(kernel, &rows, guess, row);
            });
            return Ok(Self { buffer: Some(buffer), codes: range });
        }
        let buffer = shape.allocate(2)?;
        let rows = terms.rows(|term| term);
        let scratch = || (vec![0; shape.answers], vec![0; range]);
        Self::renumbered(shape, buffer, scratch, |(feedbacks, numbers), guess, row| {
            terms.sum(kernel, &rows, guess, feedbacks);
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
        let share = shape.guesses.div_ceil(4 * rayon::current_num_threads());
        let shares = buffer.as_mut_slice().par_chunks_mut(share * shape.answers).enumerate();
        let highest = shares.filter_map(|(at, rows)| {
            let mut scratch = scratch();
            let rows = rows.chunks_mut(shape.answers).enumerate();
            rows.map(|(row, cells)| fill(&mut scratch, at * share + row, cells)).max()
        });
        let codes = usize::from(highest.max().unwrap_or(0)) + 1;
        if codes <= 256 {
            let mut narrow = shape.allocate(1)?;
            let cells = narrow.as_mut_slice::<u8>().par_iter_mut().zip(buffer.as_slice::<u16>());
            cells.for_each(|(narrow, &wide)| *narrow = wide as u8);
            buffer = narrow;
        }
        Ok(Self { buffer: Some(buffer), codes })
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
        let size = self.guesses * self.answers * bytes_a_cell;
        self.check(2 * size)?;
        Buffer::zeroed(size).map_err(|cause| self.refused(size, &cause))
    }

    pub fn check(self, size: usize) -> Result<()> {
        if size <= self.memory {
            return Ok(());
        }
        Err(self.refused(size, &format!("the limit is {} (see --memory)", size_text(self.memory))))
    }

    pub fn refused(self, size: usize, why: &dyn std::fmt::Display) -> Error {
        let Self { guesses, answers, .. } = self;
        Error::too_large(format!("{guesses} guesses × {answers} answers need {}, but {why}", size_text(size)))
    }
}

/// The distinct (letter, places) pairs among the guesses, and which of them each guess has.
struct Terms<'a> {
    spelling: &'a Spelling,
    answers: &'a [Guess],
    term: fn(u16, u16) -> u32,
    /// For each letter, the sets of places at which it is guessed, each with its row's number.
    places: Vec<Vec<(u16, usize)>>,
    /// `spelling.length` row numbers for each guess, padded with [`Terms::NONE`].
    of_guess: Vec<usize>,
}

impl<'a> Terms<'a> {
    const NONE: usize = usize::MAX;

    fn new(spelling: &'a Spelling, game: &Game, answers: &'a [Guess], term: fn(u16, u16) -> u32) -> Self {
        let mut places = vec![Vec::new(); spelling.alphabet.len()];
        let mut numbers = AHashMap::<(Symbol, u16), usize>::new();
        let mut of_guess = vec![Self::NONE; game.guesses().len() * spelling.length];
        for (guess, slots) in game.guesses().zip(of_guess.chunks_mut(spelling.length)) {
            for (slot, (letter, at)) in slots.iter_mut().zip(tiles::letters(spelling.word(guess))) {
                let next = numbers.len();
                *slot = *numbers.entry((letter, at)).or_insert_with(|| {
                    places[usize::from(letter)].push((at, next));
                    next
                });
            }
        }
        Self { spelling, answers, term, places, of_guess }
    }

    /// Every row of terms, by its number.
    fn rows<T: Copy + Send>(&self, narrow: impl Fn(u32) -> T + Sync) -> Vec<Vec<T>> {
        let narrow = &narrow;
        let of_letter = |(letter, guessed): (usize, &Vec<(u16, usize)>)| {
            // Few sets of places occur, so each term is worked out once and then looked up.
            let (hidden, kinds) = self.hidden_places(letter as Symbol);
            let row = move |&(guessed, number): &(u16, usize)| {
                let terms: Vec<T> =
                    hidden.iter().map(|&hidden| narrow((self.term)(guessed, hidden))).collect();
                (number, kinds.iter().map(|&kind| terms[usize::from(kind)]).collect::<Vec<T>>())
            };
            guessed.iter().map(row).collect::<Vec<_>>()
        };
        let mut rows: Vec<_> = self.places.par_iter().enumerate().flat_map_iter(of_letter).collect();
        rows.sort_unstable_by_key(|&(number, _)| number);
        rows.into_iter().map(|(_, row)| row).collect()
    }

    /// The sets of places at which answers have `letter`, and for each answer which set is its own.
    fn hidden_places(&self, letter: Symbol) -> (Vec<u16>, Vec<u16>) {
        let mut distinct = Vec::new();
        let mut kinds = vec![None; 1 << self.spelling.length];
        let kind = |&answer: &Guess| {
            let places = tiles::places(self.spelling.word(answer), letter);
            *kinds[usize::from(places)].get_or_insert_with(|| {
                distinct.push(places);
                distinct.len() as u16 - 1
            })
        };
        let kinds = self.answers.iter().map(kind).collect();
        (distinct, kinds)
    }

    fn sum<T: Copy + Default + Add<Output = T>>(
        &self,
        kernel: Kernel,
        rows: &[Vec<T>],
        guess: usize,
        row: &mut [T],
    ) {
        let numbers = &self.of_guess[guess * self.spelling.length..][..self.spelling.length];
        let terms: SmallVec<[&[T]; 16]> =
            numbers.iter().map_while(|&number| rows.get(number)).map(Vec::as_slice).collect();
        kernel.sum_rows(&terms, row);
    }
}
