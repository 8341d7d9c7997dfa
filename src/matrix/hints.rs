//! Words as sets of hints.
//!
//! A *hint* is one fact about a word: that it has some letter at some place, or that it has at least
//! some number of copies of a letter. A word of n letters has 2n hints. The tiles that a guess gets say
//! exactly which of its own hints the secret shares: the greens are the places, and the greens and
//! yellows together are the copies. So the modes' rules come down to intersections:
//!
//! - hard mode keeps the guesses that have every shared hint;
//! - a guess that fits the feedback also lacks each hint that was not shared.

use super::Bitset;
use crate::game::{Guess, Spelling, tiles};
use crate::kernel::{Kernel, Strip};

/// The number of a hint among those of one game.
pub type Hint = u32;

pub struct Hints {
    /// For each guess, the hints of its places and then those of its copies.
    of_guesses: Vec<Hint>,
    length: usize,
    /// For each hint, the lanes that have it.
    holders: Vec<Bitset>,
    /// For each 256 hints, and then for each guess, the hints that the guess has. Empty if there are too many hints.
    masks: Vec<Vec<Strip>>,
}

impl Hints {
    pub fn new(spelling: &Spelling, lanes: &[Guess]) -> Self {
        let length = spelling.length;
        let mut numbers = vec![None; 2 * spelling.alphabet.len() * length];
        let (mut of_guesses, mut count) = (Vec::new(), 0);
        for word in spelling.words() {
            let earlier_copies = |place: usize| tiles::places(&word[..place], word[place]).count_ones();
            let places = (0..length).map(|place| (place, place));
            let copies = (0..length).map(|place| (place, length + earlier_copies(place) as usize));
            for (place, fact) in places.chain(copies) {
                let number = &mut numbers[usize::from(word[place]) * 2 * length + fact];
                of_guesses.push(*number.get_or_insert_with(|| {
                    count += 1;
                    count - 1
                }));
            }
        }
        let mut holders = vec![Bitset::of(lanes.len(), []); count as usize];
        for (lane, guess) in lanes.iter().enumerate() {
            for &hint in &of_guesses[guess.index() * 2 * length..][..2 * length] {
                holders[hint as usize].insert(lane);
            }
        }
        let mask = |first: usize, hints: &[Hint]| {
            let mut mask = Strip::NONE;
            let inside = hints.iter().map(|&hint| hint as usize).filter(|hint| hint / Strip::LANES == first);
            inside.for_each(|hint| mask.insert(hint));
            mask
        };
        // Each strip of hints costs about as much as three hints of a word do one by one.
        let strips = Some(holders.len().div_ceil(Strip::LANES)).filter(|strips| 3 * strips <= 2 * length);
        let masks = |strip| of_guesses.chunks(2 * length).map(|hints| mask(strip, hints)).collect();
        Self { masks: (0..strips.unwrap_or(0)).map(masks).collect(), of_guesses, length, holders }
    }

    /// For each hint in turn, the places in `guesses` of the words that have it.
    pub fn holders_among(&self, kernel: Kernel, guesses: &[Guess]) -> Vec<Strip> {
        let strips = guesses.len().div_ceil(Strip::LANES);
        let mut holders = vec![Strip::NONE; self.count() * strips];
        if self.masks.is_empty() || guesses.len() < 32 {
            for (lane, &guess) in guesses.iter().enumerate() {
                for &hint in self.of(guess) {
                    holders[hint as usize * strips + lane / Strip::LANES].insert(lane);
                }
            }
            return holders;
        }
        for (masks, holders) in self.masks.iter().zip(holders.chunks_mut(Strip::LANES * strips)) {
            kernel.transpose(guesses.iter().map(|guess| masks[guess.index()]), holders);
        }
        holders
    }

    /// The number of different hints.
    pub fn count(&self) -> usize {
        self.holders.len()
    }

    #[inline(always)]
    pub fn of(&self, guess: Guess) -> &[Hint] {
        &self.of_guesses[guess.index() * 2 * self.length..][..2 * self.length]
    }

    /// The lanes that have `hint`.
    #[inline(always)]
    pub fn holders(&self, hint: Hint) -> &Bitset {
        &self.holders[hint as usize]
    }

    /// Each hint of `guess`, and whether `secret` shares it.
    #[inline(always)]
    pub fn compare(&self, guess: Guess, secret: Guess) -> impl Iterator<Item = (Hint, bool)> {
        let secret = self.of(secret);
        self.of(guess).iter().map(|hint| (*hint, secret.iter().fold(false, |has, own| has | (own == hint))))
    }
}
