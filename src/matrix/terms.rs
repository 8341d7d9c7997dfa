//! Feedback as a sum over letters.
//!
//! Letters do not affect each other's share of a feedback, so the row of a guess is the sum of one
//! row of *terms* for each of its letters. A few hundred such rows serve a whole dictionary, in any
//! alphabet, for tiles and for pegs.

use std::ops::Add;

use ahash::AHashMap;
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::game::{Game, Guess, Spelling, Symbol, tiles};
use crate::kernel::Kernel;

/// The distinct (letter, places) pairs among the guesses, and which of them each guess has.
pub struct Terms<'a> {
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

    pub fn new(spelling: &'a Spelling, game: &Game, answers: &'a [Guess], term: fn(u16, u16) -> u32) -> Self {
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
    pub fn rows<T: Copy + Send>(&self, narrow: impl Fn(u32) -> T + Sync) -> Vec<Vec<T>> {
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

    /// Sets `row` to what `finish` makes of the feedbacks of `guess`.
    pub fn sum<T: Copy + Default + Add<Output = T>>(
        &self,
        kernel: Kernel,
        rows: &[Vec<T>],
        guess: usize,
        finish: impl Fn(T) -> T,
        row: &mut [T],
    ) {
        let numbers = &self.of_guess[guess * self.spelling.length..][..self.spelling.length];
        let terms: SmallVec<[&[T]; 16]> =
            numbers.iter().map_while(|&number| rows.get(number)).map(Vec::as_slice).collect();
        kernel.sum_rows(&terms, finish, row);
    }
}
