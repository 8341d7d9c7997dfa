//! The checker's own sets of guesses, and which of them a row leaves legal.

use crate::game::tiles::{self, Tile};
use crate::game::{Guess, Mode, Puzzle, Row, Spelling};

/// Some guesses, 64 to a word. It keeps only the words that have any, each with its number.
#[derive(Debug, Clone, PartialEq)]
pub struct Guesses(Vec<(usize, u64)>);

impl Guesses {
    /// Those that `mask` has, given the number of a word and our guesses in it.
    pub fn filter(&self, mask: impl Fn(usize, u64) -> u64) -> Self {
        let words = self.0.iter().map(|&(word, bits)| (word, bits & mask(word, bits)));
        Self(words.filter(|&(_, bits)| bits != 0).collect())
    }

    pub fn contains(&self, guess: Guess) -> bool {
        let at = self.0.binary_search_by_key(&(guess.index() / 64), |&(word, _)| word);
        at.is_ok_and(|at| self.0[at].1 >> (guess.0 % 64) & 1 == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = Guess> {
        self.0.iter().flat_map(|&(word, bits)| each(word, bits))
    }
}

fn each(word: usize, bits: u64) -> impl Iterator<Item = Guess> {
    let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(move |rest| Guess(64 * word as u32 + rest.trailing_zeros()))
}

/// Applies the mode's rule to many guesses at once.
pub struct Legality<'a> {
    puzzle: &'a Puzzle,
    /// The guesses that are legal after the puzzle's own rows.
    pub all: Guesses,
    /// In a game of letters, by letter: the guesses that have it at each place, and then those that
    /// have over 0, 1, 2… copies of it. Empty where there are none.
    having: Vec<Vec<u64>>,
}

/// What some rows ask of a guess.
pub struct Demands<'a> {
    puzzle: &'a Puzzle,
    /// Sets of guesses that it must be in, or must not be.
    letters: Vec<(&'a [u64], bool)>,
    /// In a game without letters, the rows themselves.
    rows: &'a [Row],
}

impl<'a> Legality<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut words = vec![0; puzzle.game.guesses().len().div_ceil(64)];
        let mut having = Vec::new();
        for guess in puzzle.game.guesses() {
            let (word, bit) = (guess.index() / 64, 1 << (guess.0 % 64));
            words[word] |= if puzzle.allows(&[], guess) { bit } else { 0 };
            let Some(spelling) = puzzle.game.letters() else { continue };
            having.resize(2 * spelling.length * spelling.alphabet.len(), Vec::new());
            for (at_place, copies) in slots(spelling, guess) {
                for slot in [at_place, copies] {
                    having[slot].resize(words.len(), 0);
                    having[slot][word] |= bit;
                }
            }
        }
        let all = Guesses(words.into_iter().enumerate().collect()).filter(|_, bits| bits);
        Self { puzzle, all, having }
    }

    /// A green demands its letter in its place, and the n-th copy of a letter to be green or yellow
    /// demands n copies. To fit a row, a guess must also lack what the row's guess has and does not show.
    pub fn demands<'b>(&'b self, rows: &'b [Row]) -> Demands<'b> {
        let puzzle = self.puzzle;
        let Some(spelling) = puzzle.game.letters().filter(|_| puzzle.mode != Mode::Normal) else {
            return Demands { puzzle, letters: Vec::new(), rows };
        };
        let mut letters = Vec::new();
        for row in rows {
            let word = spelling.word(row.guess);
            let tiles = || tiles::decode(row.feedback.0 as u32, word.len());
            let shown = tiles()
                .enumerate()
                .fold(0, |shown, (at, tile)| shown | u16::from(tile != Tile::Absent) << at);
            for (place, (tile, (at_place, copies))) in tiles().zip(slots(spelling, row.guess)).enumerate() {
                let same = tiles::places(word, word[place]);
                let is_shown = (same & !(u16::MAX << place)).count_ones() < (same & shown).count_ones();
                letters.extend([
                    (&*self.having[at_place], tile == Tile::Right),
                    (&self.having[copies], is_shown),
                ]);
            }
        }
        letters.retain(|&(_, is_demanded)| is_demanded || puzzle.mode != Mode::Hard);
        letters.sort_by_key(|&(_, is_demanded)| !is_demanded);
        Demands { puzzle, letters, rows: &[] }
    }
}

/// For each place of `guess`, the entries of `having` for its letter there and for its copies up to there.
fn slots(spelling: &Spelling, guess: Guess) -> impl Iterator<Item = (usize, usize)> {
    let word = spelling.word(guess);
    word.iter().enumerate().map(|(place, &letter)| {
        let first = 2 * word.len() * usize::from(letter);
        (first + place, first + word.len() + tiles::places(&word[..place], letter).count_ones() as usize)
    })
}

impl Demands<'_> {
    /// Those of `bits`, in the word of this number, that meet the demands.
    pub fn met(&self, word: usize, mut bits: u64) -> u64 {
        for &(having, is_demanded) in &self.letters {
            bits &= if is_demanded { having[word] } else { !having[word] };
            if bits == 0 {
                break;
            }
        }
        let Puzzle { game, mode, .. } = self.puzzle;
        for &row in self.rows {
            let broken = each(word, bits).filter(|&guess| !mode.allows_after(game, row, guess));
            bits = broken.fold(bits, |bits, guess| bits & !(1 << (guess.0 % 64)));
        }
        bits
    }

    pub fn are_met_by(&self, guess: Guess) -> bool {
        self.met(guess.index() / 64, 1 << (guess.0 % 64)) != 0
    }

    pub fn are_met_by_all(&self, guesses: &Guesses) -> bool {
        guesses.0.iter().all(|&(word, bits)| self.met(word, bits) == bits)
    }

    pub fn keep(&self, guesses: &Guesses) -> Guesses {
        guesses.filter(|word, bits| self.met(word, bits))
    }
}
