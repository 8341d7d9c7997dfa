//! One turn of a game, as values and as text.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Feedback, Game, Guess};

/// One turn of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Row {
    /// What was played.
    pub guess: Guess,
    /// What came back.
    pub feedback: Feedback,
}

impl Row {
    /// The row that `guess` makes when the answer is `secret`.
    pub(crate) fn scored(game: &Game, guess: Guess, secret: Guess) -> Self {
        Self { guess, feedback: game.feedback(guess, secret) }
    }

    /// Whether `secret` could have caused this row.
    pub(crate) fn fits(self, game: &Game, secret: Guess) -> bool {
        game.feedback(self.guess, secret) == self.feedback
    }

    /// The row as `guess=FEEDBACK`.
    pub(crate) fn text(self, game: &Game) -> String {
        self.named(game).to_string()
    }

    pub(crate) fn named(self, game: &Game) -> NamedRow {
        NamedRow { guess: game.name(self.guess).to_owned(), feedback: game.feedback_text(self.feedback) }
    }
}

/// A [`Row`] as results hold it. It displays as `guess=FEEDBACK`, which [`Game::row`] reads.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NamedRow {
    /// The name of the guess.
    pub guess: String,
    /// The feedback, in its canonical spelling.
    pub feedback: String,
}

impl fmt::Display for NamedRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.guess, self.feedback)
    }
}
