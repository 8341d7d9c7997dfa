//! The strategies that pick among the candidates without scoring any feedback.

use std::cmp::Reverse;

use super::{Position, Strategy};
use crate::error::{Error, Result};
use crate::game::tiles::{self, Tile};
use crate::game::{Game, Guess, Spelling, Symbol};

pub enum Simple {
    First,
    Random,
    /// Any guess that fits the rows, as a novice who does not know the answers would play.
    Fitting,
    /// Holds the letter score of every guess.
    LetterFrequency(Vec<u64>),
    LetterMatch,
    Positional {
        top: usize,
        probe: bool,
    },
}

impl Simple {
    pub fn letter_frequency(game: &Game) -> Option<Self> {
        let counts = LetterCounts::new(game, game.answers().iter().copied())?;
        Some(Self::LetterFrequency(game.guesses().map(|guess| counts.frequency(guess)).collect()))
    }
}

impl Strategy for Simple {
    fn choose(&self, position: &Position) -> Result<Guess> {
        let mut candidates = position.candidates();
        let counts = || LetterCounts::new(position.game(), position.candidates());
        let choice = match *self {
            Self::First => candidates.next(),
            Self::Random => position.rng().choice(candidates),
            Self::Fitting => {
                let fits = |&guess: &Guess| position.rows.iter().all(|row| row.fits(position.game(), guess));
                position.rng().choice(position.legal_guesses().filter(fits).collect::<Vec<_>>())
            }
            Self::LetterFrequency(ref scores) => {
                candidates.min_by_key(|guess| Reverse(scores[guess.index()]))
            }
            Self::LetterMatch => {
                counts().and_then(|counts| candidates.min_by_key(|&guess| Reverse(counts.matches(guess))))
            }
            Self::Positional { probe: true, .. } if wants_probe(position) => probe(position),
            Self::Positional { top, .. } => counts().and_then(|counts| {
                let mut ranked: Vec<Guess> = candidates.collect();
                ranked.sort_by_cached_key(|&guess| Reverse(counts.positional(guess)));
                position.rng().choice(ranked.into_iter().take(top))
            }),
        };
        choice.ok_or_else(|| Error::input("the strategy needs a game with letters"))
    }
}

fn wants_probe(position: &Position) -> bool {
    let length = position.game().letters().map_or(0, |spelling| spelling.length);
    let has_no_yellow = |row: u64| tiles::decode(row as u32, length).all(|tile| tile != Tile::Elsewhere);
    position.set.len() >= 3
        && position.rows.len() <= 3
        && position.rows.last().is_some_and(|row| has_no_yellow(row.feedback.0))
}

/// The first legal guess with the most distinct letters that have not been played.
fn probe(position: &Position) -> Option<Guess> {
    let spelling = position.game().letters()?;
    let played: Vec<Symbol> =
        position.rows.iter().flat_map(|row| spelling.word(row.guess)).copied().collect();
    let mut best = (0, None);
    for guess in position.legal_guesses() {
        let fresh =
            tiles::letters(spelling.word(guess)).filter(|(letter, _)| !played.contains(letter)).count();
        if best.1.is_none() || fresh > best.0 {
            best = (fresh, Some(guess));
        }
        if fresh == spelling.length {
            break;
        }
    }
    best.1
}

/// How often each letter occurs in a list of words.
pub struct LetterCounts<'a> {
    spelling: &'a Spelling,
    /// By letter and then place, the words that have it there.
    at: Vec<u64>,
    /// By letter, the words that have it anywhere.
    anywhere: Vec<u64>,
}

impl<'a> LetterCounts<'a> {
    /// `None` unless the game has letters.
    pub fn new(game: &'a Game, words: impl Iterator<Item = Guess>) -> Option<Self> {
        let spelling = game.letters()?;
        let (mut at, mut anywhere) =
            (vec![0; spelling.alphabet.len() * spelling.length], vec![0; spelling.alphabet.len()]);
        for word in words.map(|word| spelling.word(word)) {
            word.iter()
                .enumerate()
                .for_each(|(place, &letter)| at[usize::from(letter) * word.len() + place] += 1);
            tiles::letters(word).for_each(|(letter, _)| anywhere[usize::from(letter)] += 1);
        }
        Some(Self { spelling, at, anywhere })
    }

    fn by_place(&self, letter: Symbol) -> &[u64] {
        &self.at[usize::from(letter) * self.spelling.length..][..self.spelling.length]
    }

    /// The occurrences of the guess's distinct letters.
    pub fn frequency(&self, guess: Guess) -> u64 {
        tiles::letters(self.spelling.word(guess)).flat_map(|(letter, _)| self.by_place(letter)).sum()
    }

    /// For each place and word, a point if the word has that letter, and another if it has it
    /// right there and this is its first use in the guess.
    pub fn matches(&self, guess: Guess) -> u64 {
        let points = |(letter, places): (Symbol, u16)| {
            self.anywhere[usize::from(letter)] * u64::from(places.count_ones())
                + self.by_place(letter)[places.trailing_zeros() as usize]
        };
        tiles::letters(self.spelling.word(guess)).map(points).sum()
    }

    /// The words that match each place, divided by one more than the guess's repeated letters.
    fn positional(&self, guess: Guess) -> u64 {
        /// A multiple of every possible divisor, which keeps ties exact.
        const SCALE: u64 = 360_360;
        let word = self.spelling.word(guess);
        let matches: u64 = word.iter().enumerate().map(|(place, &letter)| self.by_place(letter)[place]).sum();
        matches * SCALE / (word.len() + 1 - tiles::letters(word).count()) as u64
    }
}
