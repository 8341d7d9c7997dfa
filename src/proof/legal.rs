//! The checker's own sets of guesses, and which of them a row leaves legal.

use std::sync::OnceLock;

use ahash::AHashMap;

use crate::game::tiles::{self, Tile};
use crate::game::{Feedback, Guess, Mode, Puzzle, Row, Spelling};

/// Some guesses, 64 to a word. It keeps only the words that have any, each with its number.
#[derive(Debug, Clone, PartialEq)]
pub struct Guesses(Vec<(usize, u64)>);

impl Guesses {
    /// The guesses that `mask` keeps. It gets the number of each word, and the guesses in that word.
    pub fn filter(&self, mask: impl Fn(usize, u64) -> u64) -> Self {
        let words = self.0.iter().map(|&(word, bits)| (word, bits & mask(word, bits)));
        Self(words.filter(|&(_, bits)| bits != 0).collect())
    }

    pub fn contains(&self, guess: Guess) -> bool {
        let at = self.0.binary_search_by_key(&(guess.index() / 64), |&(word, _)| word);
        at.is_ok_and(|at| self.0[at].1 >> (guess.index() % 64) & 1 == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = Guess> {
        self.0.iter().flat_map(|&(word, bits)| ones(bits).map(move |bit| Guess::at(64 * word + bit)))
    }
}

/// The places of the bits that are set, in rising order.
#[inline]
pub fn ones(bits: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// Applies the mode's rule to many guesses at once.
pub struct Legality<'a> {
    puzzle: &'a Puzzle,
    /// The guesses that are legal after the puzzle's own rows.
    pub all: Guesses,
    /// In a game of letters, by letter: the guesses that have it at each place, and then those that
    /// have over 0, 1, 2… copies of it. Empty where there are none.
    having: Vec<Vec<u64>>,
    /// In other games, for each guess that a row has had: the guesses that give it each feedback.
    fitting: Vec<OnceLock<AHashMap<Feedback, Vec<u64>>>>,
    nobody: Vec<u64>,
    /// The guesses that are legal only while they fit the rows, whatever the mode.
    avoided: Vec<Guess>,
}

/// What some rows ask of a guess.
pub struct Demands<'a> {
    /// Sets of guesses, each with whether a legal guess must be in it or outside it.
    sets: Vec<(&'a [u64], bool)>,
    /// The avoided guesses that do not fit the rows. Empty where there are none.
    barred: Vec<u64>,
}

impl<'a> Legality<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut words = vec![0; puzzle.game.guesses().len().div_ceil(64)];
        let mut having = Vec::new();
        for guess in puzzle.game.guesses() {
            let (word, bit) = (guess.index() / 64, 1 << (guess.index() % 64));
            words[word] |= if puzzle.offers(&[], guess) { bit } else { 0 };
            let Some(spelling) = puzzle.game.letters() else { continue };
            having.resize(2 * spelling.length * spelling.alphabet.len(), Vec::new());
            for (at_place, copies) in slots(spelling, guess) {
                for slot in [at_place, copies] {
                    having[slot].resize(words.len(), 0);
                    having[slot][word] |= bit;
                }
            }
        }
        let (fitting, nobody) = (vec![OnceLock::new(); puzzle.game.guesses().len()], vec![0; words.len()]);
        let all = Guesses(words.into_iter().enumerate().collect()).filter(|_, bits| bits);
        Self { puzzle, all, having, fitting, nobody, avoided: puzzle.avoided_candidates() }
    }

    /// Whether the mode alone says which guesses a row leaves legal.
    pub fn follows_the_mode(&self) -> bool {
        self.avoided.is_empty()
    }

    pub fn demands(&self, rows: &[Row]) -> Demands<'_> {
        let mut demands = Vec::new();
        for &row in rows {
            match (self.puzzle.mode, self.puzzle.game.letters()) {
                (Mode::Normal, _) | (Mode::Hard, None) => {}
                (Mode::Hard, Some(spelling)) => {
                    demands.extend(self.letters(spelling, row).filter(|&(_, is_shown)| is_shown))
                }
                (Mode::Strict | Mode::Candidates, Some(spelling)) => {
                    demands.extend(self.letters(spelling, row))
                }
                (Mode::Strict | Mode::Candidates, None) => demands.push((self.fitting(row), true)),
            }
        }
        // Few guesses have any one letter, so those sets go first.
        demands.sort_by_key(|&(_, is_demanded)| !is_demanded);
        let mut barred = Vec::new();
        for guess in
            self.avoided.iter().filter(|&&guess| !rows.iter().all(|row| row.fits(&self.puzzle.game, guess)))
        {
            barred.resize(self.nobody.len(), 0);
            barred[guess.index() / 64] |= 1 << (guess.index() % 64);
        }
        Demands { sets: demands, barred }
    }

    /// What the guess of `row` has, and whether the row shows that the secret has it too. A green shows
    /// a letter in its place, and n copies of a letter that are green or yellow show that there are n.
    fn letters(&self, spelling: &Spelling, row: Row) -> impl Iterator<Item = (&[u64], bool)> {
        let word = spelling.word(row.guess);
        let tiles = move || tiles::decode(row.feedback.0 as u32, word.len());
        let shown =
            tiles().enumerate().fold(0, |shown, (at, tile)| shown | u16::from(tile != Tile::Absent) << at);
        tiles().zip(slots(spelling, row.guess)).enumerate().flat_map(
            move |(place, (tile, (at_place, copies)))| {
                let same = tiles::places(word, word[place]);
                let is_shown = (same & !(u16::MAX << place)).count_ones() < (same & shown).count_ones();
                [(&*self.having[at_place], tile == Tile::Right), (&*self.having[copies], is_shown)]
            },
        )
    }

    fn fitting(&self, row: Row) -> &[u64] {
        let classes = self.fitting[row.guess.index()].get_or_init(|| {
            let mut classes = AHashMap::new();
            for secret in self.all.iter() {
                let feedback = self.puzzle.game.feedback(row.guess, secret);
                classes.entry(feedback).or_insert_with(|| self.nobody.clone())[secret.index() / 64] |=
                    1 << (secret.index() % 64);
            }
            classes
        });
        classes.get(&row.feedback).unwrap_or(&self.nobody)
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
    /// The guesses among `bits`, which are word number `word` of a set, that meet the demands.
    pub fn met(&self, word: usize, mut bits: u64) -> u64 {
        for &(having, is_demanded) in &self.sets {
            bits &= if is_demanded { having[word] } else { !having[word] };
            if bits == 0 {
                break;
            }
        }
        bits & !self.barred.get(word).unwrap_or(&0)
    }

    pub fn are_met_by(&self, guess: Guess) -> bool {
        self.met(guess.index() / 64, 1 << (guess.index() % 64)) != 0
    }

    pub fn are_met_by_all(&self, guesses: &Guesses) -> bool {
        guesses.0.iter().all(|&(word, bits)| self.met(word, bits) == bits)
    }

    pub fn keep(&self, guesses: &Guesses) -> Guesses {
        guesses.filter(|word, bits| self.met(word, bits))
    }
}
