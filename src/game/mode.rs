//! Which guesses stay legal as a game goes on.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Game, Guess, Row, tiles};

/// Which guesses stay legal. In every mode, an answer that is still possible is legal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Any guess, at any turn
    #[default]
    Normal,
    /// Greens stay in place, and each letter appears at least as often as it was green or yellow
    Hard,
    /// A guess must fit all feedback so far
    Strict,
    /// Only answers that are still possible
    Candidates,
}

impl Mode {
    /// Whether `guess` is legal once `rows` have been played.
    pub(crate) fn allows(self, game: &Game, rows: &[Row], guess: Guess) -> bool {
        (self != Self::Candidates || game.is_answer(guess)) && self.allows_after_all(game, rows, guess)
    }

    /// Whether each of `rows` leaves `guess` legal.
    pub(crate) fn allows_after_all(self, game: &Game, rows: &[Row], guess: Guess) -> bool {
        self == Self::Normal || rows.iter().all(|&row| self.allows_after(game, row, guess))
    }

    /// Whether one `row` leaves `guess` legal.
    pub(crate) fn allows_after(self, game: &Game, row: Row, guess: Guess) -> bool {
        match self {
            Self::Normal => true,
            Self::Hard => game.letters().is_none_or(|spelling| {
                tiles::reuses_hints(spelling.word(row.guess), row.feedback.0 as u32, spelling.word(guess))
            }),
            Self::Strict | Self::Candidates => row.fits(game, guess),
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::Strict => "strict",
            Self::Candidates => "candidates",
        })
    }
}
