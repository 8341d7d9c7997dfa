//! A game given as a matrix, as our own files hold it.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::game::replies::Replied;
use crate::game::{Game, Replies};

/// The fields of the `rules` of kind `matrix` in `docs/formats.md`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatrixRecord {
    columns: Vec<String>,
    replies: Vec<String>,
    /// For each of the first guesses, the place in `replies` of each cell, in so many hexadecimal [`digits`].
    rows: Vec<String>,
}

/// The digits that the last of so many `replies` needs.
fn digits(replies: usize) -> usize {
    format!("{:x}", replies.saturating_sub(1)).len()
}

impl MatrixRecord {
    pub fn new(game: &Game, replies: &Replies) -> Self {
        let width = digits(replies.texts.len());
        let row = |row: &Replied| {
            let written: Vec<String> = row.replies.iter().map(|reply| format!("{reply:0width$x}")).collect();
            row.codes.iter().map(|&code| written[usize::from(code)].as_str()).collect()
        };
        Self {
            columns: game.names(&replies.answers),
            replies: replies.texts.clone(),
            rows: replies.rows.iter().map(row).collect(),
        }
    }

    /// Its game, which must have exactly these `guesses`.
    pub fn game(&self, guesses: &[String]) -> Result<Game> {
        let width = digits(self.replies.len());
        let misfit = || Error::invalid("the matrix does not fit the guesses and its columns");
        let is_whole = self.rows.iter().all(|row| row.len() == width * self.columns.len());
        let questions = guesses.get(..self.rows.len()).filter(|_| is_whole).ok_or_else(misfit)?;
        let number = |digits: &[u8]| {
            digits.iter().try_fold(0, |number, &digit| Some(16 * number + char::from(digit).to_digit(16)?))
        };
        let cells = self.rows.iter().flat_map(|row| row.as_bytes().chunks(width));
        let cells = cells.map(|digits| number(digits).unwrap_or(u32::MAX));
        let game = Game::from_matrix(questions, &self.columns, &self.replies, cells)?;
        if game.guesses().map(|guess| game.name(guess)).eq(guesses) { Ok(game) } else { Err(misfit()) }
    }
}
