//! Feedback as a sum over letters.
//!
//! Letters do not affect each other's share of a feedback, so the row of a guess is the sum of one
//! row of *terms* for each of its letters, and likewise the column of an answer. A few hundred of
//! either serve a whole dictionary, in any alphabet, for tiles and for pegs.

use std::ops::Add;

use smallvec::SmallVec;

use super::Answer;
use super::parts::{Part, Parts};
use crate::game::{Game, Guess, Spelling};
use crate::kernel::{Addend, BLOCK, Kernel, Sums};
use crate::parallel;

pub struct Terms {
    /// What a letter adds, given its places in the guess and in the answer.
    term: fn(u16, u16) -> u32,
    /// Every feedback is below this.
    range: usize,
    guessed: Parts,
    hidden: Parts,
}

impl Terms {
    pub fn new(spelling: &Spelling, game: &Game, answers: &[Guess], term: fn(u16, u16) -> u32) -> Self {
        let (guessed, hidden) = rayon::join(
            || Parts::new(spelling, game.guesses()),
            || Parts::new(spelling, answers.iter().copied()),
        );
        let range = term(u16::MAX >> (16 - spelling.length), 0) as usize + 1;
        Self { term, range, guessed, hidden }
    }

    /// The row of terms of each part of a guess, over some `columns`.
    pub fn rows<T: Copy + Send>(
        &self,
        columns: impl ExactSizeIterator<Item = usize>,
        narrow: impl Fn(u32) -> T + Sync,
    ) -> Vec<Vec<T>> {
        let (width, mut holders) = (columns.len(), vec![Vec::new(); self.hidden.all().len()]);
        for (at, column) in columns.enumerate() {
            self.hidden.of_word(column).for_each(|part| holders[part].push(at as u16));
        }
        let row = |guessed: &Part| {
            let mut row = vec![narrow((self.term)(guessed.places, 0)); width];
            for (part, places) in self.hidden.of_letter(guessed.letter) {
                let term = narrow((self.term)(guessed.places, places));
                holders[part].iter().for_each(|&column| row[usize::from(column)] = term);
            }
            row
        };
        parallel::map(self.guessed.all(), row)
    }

    /// Sets `row` to what `finish` makes of the feedbacks of `guess`.
    pub fn sum<T: Copy + Default + Add<Output = T>>(
        &self,
        kernel: Kernel,
        rows: &[Vec<T>],
        guess: usize,
        finish: impl Fn(T) -> T,
        row: &mut [T],
    ) {
        let terms: SmallVec<[&[T]; 16]> = self.guessed.of_word(guess).map(|part| &*rows[part]).collect();
        kernel.sum_rows(&terms, finish, row);
    }

    /// The number of [`Terms::rows`].
    pub fn guessed_parts(&self) -> usize {
        self.guessed.all().len()
    }

    /// Does every feedback fit a byte as it is?
    pub fn fit_a_byte(&self) -> bool {
        self.range <= 256
    }

    /// Do enough answers share their parts for [`Terms::sums`] to beat transposing the rows?
    pub fn are_shared(&self) -> bool {
        2 * self.hidden.all().len() <= self.hidden.words()
    }

    /// The bit planes as sums, with a lane for each of `guesses`, where every feedback fits a byte.
    ///
    /// Their codes count down from the feedback that a guess would get with all its letters absent.
    /// Within a lane that is equal exactly where the feedback is, which is all that sweeps need.
    pub fn sums(&self, kernel: Kernel, guesses: &[Guess]) -> Sums {
        let words = guesses.len().next_multiple_of(BLOCK) / 64;
        let mut holders = vec![0; self.guessed.all().len() * words];
        for (lane, guess) in guesses.iter().enumerate() {
            self.guessed
                .of_word(guess.index())
                .for_each(|part| holders[part * words + lane / 64] |= 1 << (lane % 64));
        }
        let column = |hidden: &Part| {
            let addend = |(part, places): (usize, u16)| {
                let saved = (self.term)(places, 0).wrapping_sub((self.term)(places, hidden.places));
                Addend { lanes: &holders[part * words..][..words], value: saved as u8 }
            };
            self.guessed.of_letter(hidden.letter).map(addend).collect()
        };
        let columns: Vec<Vec<Addend>> = self.hidden.all().iter().map(column).collect();
        let terms_of = |column| self.hidden.of_word(column).map(|part| part as u16).collect();
        Sums::new(kernel, guesses.len(), &columns, (0..self.hidden.words()).map(terms_of).collect())
    }

    /// A function that gives for each guess the sum, over its letters, of what `worth` makes of the
    /// sizes of the classes into which that letter's term alone splits `set`.
    pub fn by_letter(&self, set: &[Answer], worth: impl Fn(&[usize]) -> u64) -> impl Fn(Guess) -> u64 {
        let mut counts = vec![0; self.hidden.all().len()];
        set.iter().flat_map(|answer| self.hidden.of_word(answer.index())).for_each(|part| counts[part] += 1);
        let of_part = |guessed: &Part| {
            let mut terms = SmallVec::<[u32; 16]>::from_elem((self.term)(guessed.places, 0), 1);
            let mut sizes = SmallVec::<[usize; 16]>::from_elem(set.len(), 1);
            for (part, places) in self.hidden.of_letter(guessed.letter).filter(|&(part, _)| counts[part] > 0)
            {
                let term = (self.term)(guessed.places, places);
                sizes[0] -= counts[part];
                if let Some(class) = terms.iter().position(|&known| known == term) {
                    sizes[class] += counts[part];
                } else {
                    terms.push(term);
                    sizes.push(counts[part]);
                }
            }
            worth(&sizes)
        };
        let worths: Vec<u64> = self.guessed.all().iter().map(of_part).chain([0]).collect();
        move |guess| self.guessed.sum(guess.index(), &worths)
    }
}
