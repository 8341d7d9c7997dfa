//! Mastermind's pegs, and the symmetries that they have.
//!
//! A feedback is sixteen times the places that are not black, plus those that earn no peg at all.
//! So the win is zero, and each colour adds its own share.

use serde::{Deserialize, Serialize};

use super::{Guess, Spelling, Symbol};

/// A game of codes that are scored with black and white pegs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Pegs {
    pub spelling: Spelling,
    /// The guess for each code, read as a number. Empty unless the game has every code, or every
    /// code without repeats: only then is each [`Symmetry`] sure to map guesses to guesses.
    by_number: Vec<Guess>,
}

/// A way to reorder the places and rename the colours. Applied to both a guess and a secret, it
/// leaves their pegs as they were.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Symmetry {
    /// For each place of the image, the place that it takes its colour from.
    pub places: Vec<u8>,
    /// What each colour becomes.
    pub colours: Vec<Symbol>,
}

impl Pegs {
    /// The game of the codes in `spelling`, which must have no code twice.
    pub fn new(spelling: Spelling) -> Self {
        const MOST_NUMBERS: usize = 1 << 20;
        let (length, colours) = (spelling.length, spelling.alphabet.len());
        let mut pegs = Self { spelling, by_number: Vec::new() };
        let Some(numbers) = colours.checked_pow(length as u32).filter(|&all| all <= MOST_NUMBERS) else {
            return pegs;
        };
        let codes = || pegs.spelling.words();
        let has_repeat = |code: &[Symbol]| (1..length).any(|place| code[..place].contains(&code[place]));
        let arrangements: usize = (0..length).map(|used| colours.saturating_sub(used)).product();
        if codes().len() == numbers || codes().len() == arrangements && !codes().any(has_repeat) {
            let mut by_number = vec![Guess::at(0); numbers];
            for (code, guess) in codes().zip(0..) {
                by_number[pegs.number(code.iter().copied())] = Guess::at(guess);
            }
            pegs.by_number = by_number;
        }
        pegs
    }

    #[inline]
    fn number(&self, code: impl Iterator<Item = Symbol>) -> usize {
        code.fold(0, |number, colour| number * self.spelling.alphabet.len() + usize::from(colour))
    }

    pub fn is_symmetric(&self) -> bool {
        !self.by_number.is_empty()
    }

    /// The code that `symmetry` makes of `guess`.
    #[inline]
    pub fn moved<'a>(&'a self, symmetry: &'a Symmetry, guess: Guess) -> impl Iterator<Item = Symbol> + 'a {
        let code = self.spelling.word(guess);
        symmetry.places.iter().map(move |&from| symmetry.colours[usize::from(code[usize::from(from)])])
    }

    /// The guess with this code, which is the image of another under one of the game's symmetries.
    #[inline]
    pub fn guess(&self, code: impl Iterator<Item = Symbol>) -> Guess {
        self.by_number[self.number(code)]
    }

    pub fn image(&self, symmetry: &Symmetry, guess: Guess) -> Guess {
        self.guess(self.moved(symmetry, guess))
    }

    /// Every guess that `symmetries`, applied any number of times, make of `guess`, itself first.
    pub fn orbit<'a>(&'a self, symmetries: &'a [Symmetry], guess: Guess) -> impl Iterator<Item = Guess> + 'a {
        let (mut seen, mut queue) =
            (ahash::AHashSet::from([guess]), std::collections::VecDeque::from([guess]));
        std::iter::from_fn(move || {
            let guess = queue.pop_front()?;
            let images = symmetries.iter().map(|symmetry| self.image(symmetry, guess));
            queue.extend(images.filter(|&image| seen.insert(image)));
            Some(guess)
        })
    }
}

/// Scores `guess` against `secret`: black for the right place, white for another while copies last.
pub fn score(guess: &[Symbol], secret: &[Symbol]) -> u32 {
    let copies = |code: &[Symbol], colour| code.iter().filter(|&&other| other == colour).count();
    let black = guess.iter().zip(secret).filter(|(guessed, hidden)| guessed == hidden).count();
    let earns_a_peg = |&place: &usize| copies(&guess[..place], guess[place]) < copies(secret, guess[place]);
    encode(guess.len(), black, (0..guess.len()).filter(earns_a_peg).count() - black)
}

pub fn encode(length: usize, black: usize, white: usize) -> u32 {
    (16 * (length - black) + (length - black - white)) as u32
}

/// The black and the white pegs.
pub fn decode(length: usize, feedback: u32) -> (usize, usize) {
    let (missed, absent) = (feedback as usize / 16, feedback as usize % 16);
    (length - missed, missed - absent)
}

/// What one colour adds to a feedback, given its places in the guess and in the secret.
#[inline(always)]
pub fn term(guessed: u16, hidden: u16) -> u32 {
    16 * (guessed & !hidden).count_ones() + guessed.count_ones().saturating_sub(hidden.count_ones())
}
