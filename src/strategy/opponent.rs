//! The computer's side of a game: the host that scores guesses, and the players to race against.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::advice::Adviser;
use super::{Player, Position, Strategy};
use crate::error::{Error, Result};
use crate::game::{Feedback, Guess, Puzzle, Row};
use crate::search::Engine;

/// Who knows the answer.
#[derive(Clone, Copy)]
pub enum Host {
    Keeping(Guess),
    /// Keeps as many answers possible as it can, and settles on one only when it must.
    Adversary,
}

impl Host {
    /// The row that `guess` makes at the position of `puzzle`.
    pub fn score(self, puzzle: &Puzzle, guess: Guess) -> Row {
        if let Self::Keeping(secret) = self {
            return Row::scored(&puzzle.game, guess, secret);
        }
        let mut sizes = BTreeMap::<Feedback, usize>::new();
        for secret in puzzle.candidates() {
            *sizes.entry(puzzle.game.feedback(guess, secret)).or_default() += 1;
        }
        // Of equal classes, the one that looks least like a win. The win itself comes last of all.
        let largest = sizes.into_iter().min_by_key(|&(feedback, size)| {
            Reverse((size, puzzle.game.feedback_distance(feedback, Feedback::WIN)))
        });
        Row { guess, feedback: largest.expect("the adversary always keeps a candidate").0 }
    }

    /// The answer, for a game that ends at the position of `puzzle`.
    pub fn answer(self, puzzle: &Puzzle) -> Guess {
        if let Self::Keeping(secret) = self { secret } else { puzzle.candidates()[0] }
    }
}

/// How well the computer plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Level {
    /// Any guess that fits the rows, whether or not it can be an answer
    Easy,
    /// Any answer that fits the rows
    Medium,
    /// The most informative guess
    Hard,
    /// The exact search
    Perfect,
}

/// A computer player.
pub enum Computer {
    Following(Box<dyn Strategy>),
    /// Takes the advice of the exact search, and so has its book and its time limit.
    Exact,
}

impl Computer {
    pub fn at_level(level: Level, puzzle: &Puzzle) -> Result<Self> {
        match level {
            Level::Easy => Ok(Self::Following(Box::new(Novice))),
            Level::Medium => Self::named("random", puzzle),
            Level::Hard => Self::named("entropy", puzzle),
            Level::Perfect => Ok(Self::Exact),
        }
    }

    pub fn named(spec: &str, puzzle: &Puzzle) -> Result<Self> {
        Ok(if spec == "optimal" {
            Self::Exact
        } else {
            Self::Following(Box::new(Player::new(spec, puzzle)?))
        })
    }

    /// Its guess at the position of `puzzle`.
    pub fn guess(&self, engine: &Engine, puzzle: &Puzzle, seed: u64) -> Result<Guess> {
        match self {
            Self::Following(strategy) => {
                engine.clone().with_time_limit(None).ask(puzzle, strategy.as_ref(), seed)
            }
            Self::Exact => Ok(engine.advise(puzzle, Adviser::EXACT)?.choices[0].guess),
        }
    }
}

struct Novice;

impl Strategy for Novice {
    fn choose(&self, position: &Position) -> Result<Guess> {
        let fits = |&guess: &Guess| position.rows().iter().all(|row| row.fits(position.game(), guess));
        let guesses: Vec<Guess> = position.legal_guesses().filter(fits).collect();
        position.rng().choice(guesses).ok_or_else(|| Error::input("no guess fits the rows"))
    }
}
