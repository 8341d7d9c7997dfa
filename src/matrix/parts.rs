//! Words taken apart into their letters.

use ahash::AHashMap;

use crate::game::{Guess, Spelling, Symbol, tiles};

/// A letter of a word, and the places where it stands.
#[derive(Debug, Clone, Copy)]
pub struct Part {
    pub letter: Symbol,
    pub places: u16,
}

/// The distinct parts of a list of words, numbered as they first appear.
pub struct Parts {
    all: Vec<Part>,
    by_letter: Vec<Vec<u32>>,
    /// `length` numbers for each word: its parts, and then [`NONE`].
    numbers: Vec<u32>,
    length: usize,
}

const NONE: u32 = u32::MAX;

impl Parts {
    pub fn new(spelling: &Spelling, words: impl Iterator<Item = Guess>) -> Self {
        let (mut all, mut by_letter) = (Vec::new(), vec![Vec::new(); spelling.alphabet.len()]);
        let (mut numbers, mut repeated, length) = (Vec::new(), AHashMap::new(), spelling.length);
        // Most letters stand at one place only, and those need no hashing.
        let mut single = vec![None; spelling.alphabet.len() * length];
        for word in words {
            for (letter, places) in tiles::letters(spelling.word(word)) {
                let known = if places.is_power_of_two() {
                    &mut single[usize::from(letter) * length + places.trailing_zeros() as usize]
                } else {
                    repeated.entry((letter, places)).or_default()
                };
                numbers.push(*known.get_or_insert_with(|| {
                    by_letter[usize::from(letter)].push(all.len() as u32);
                    all.push(Part { letter, places });
                    all.len() as u32 - 1
                }));
            }
            numbers.resize(numbers.len().next_multiple_of(length), NONE);
        }
        Self { all, by_letter, numbers, length }
    }

    pub fn all(&self) -> &[Part] {
        &self.all
    }

    /// The number of letters in the alphabet.
    pub fn letters(&self) -> usize {
        self.by_letter.len()
    }

    /// The number of words.
    pub fn words(&self) -> usize {
        self.numbers.len() / self.length
    }

    /// The numbers of the parts of one word, by its place in the list.
    #[inline]
    pub fn of_word(&self, word: usize) -> impl Iterator<Item = usize> {
        self.padded(word).iter().take_while(|&&part| part != NONE).map(|&part| part as usize)
    }

    /// Adds up `values` over the parts of one word, with no branch to mispredict. The last value
    /// belongs to no part, and must be zero.
    #[inline]
    pub fn sum(&self, word: usize, values: &[u64]) -> u64 {
        self.padded(word).iter().map(|&part| values[(part as usize).min(values.len() - 1)]).sum()
    }

    /// For each part, the words that have it.
    pub fn holders(&self) -> Vec<Vec<u32>> {
        let mut holders = vec![Vec::new(); self.all.len()];
        for word in 0..self.words() {
            self.of_word(word).for_each(|part| holders[part].push(word as u32));
        }
        holders
    }

    /// The padded parts of all the words, end to end, and the number of entries for each word.
    pub fn flat(&self) -> (&[u32], usize) {
        (&self.numbers, self.length)
    }

    /// The parts of one word, and then numbers that are too high for any part.
    #[inline]
    pub fn padded(&self, word: usize) -> &[u32] {
        &self.numbers[word * self.length..][..self.length]
    }

    /// The number and the places of each part that has `letter`.
    pub fn of_letter(&self, letter: Symbol) -> impl ExactSizeIterator<Item = (usize, u16)> {
        self.by_letter[usize::from(letter)]
            .iter()
            .map(|&part| (part as usize, self.all[part as usize].places))
    }
}
