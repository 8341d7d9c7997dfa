//! Rows and feedback as people type them.

use crate::error::{Error, Result};
use crate::game::tiles::{self, Tile};
use crate::game::{Feedback, Game, Guess, Row, Rules};

impl Game {
    /// Reads one turn, written `GUESS=FEEDBACK`.
    ///
    /// # Errors
    /// The guess is not in the game, or the feedback cannot be read.
    pub fn row(&self, text: &str) -> Result<Row> {
        let Some((guess, feedback)) = text.trim().rsplit_once(['=', ':', ' ']) else {
            return Err(Error::input(format!(
                "`{text}` is not a row; write GUESS=FEEDBACK, as in salet=BBYBB"
            )));
        };
        Ok(Row { guess: self.guess(guess)?, feedback: self.parse_feedback(feedback)? })
    }

    pub(crate) fn parse_feedback(&self, text: &str) -> Result<Feedback> {
        match self.rules() {
            Rules::Tiles(spelling) => parse_tiles(text, spelling.length),
        }
    }

    /// Reads guesses joined by `separator`. A value that is itself a guess is never split.
    pub(crate) fn parse_guesses(&self, text: &str, separator: char) -> Result<Vec<Guess>> {
        match self.find(text) {
            Some(guess) => Ok(vec![guess]),
            None => text.split(separator).map(|name| self.guess(name.trim())).collect(),
        }
    }
}

fn parse_tiles(text: &str, length: usize) -> Result<Feedback> {
    let tile = |mark: char| match mark.to_ascii_uppercase() {
        'B' => Ok(Tile::Absent),
        'Y' => Ok(Tile::Elsewhere),
        'G' => Ok(Tile::Right),
        _ => Err(Error::input(format!(
            "`{mark}` in `{text}` is not a tile; use B (absent), Y (elsewhere) and G (right)"
        ))),
    };
    let row = text.chars().map(tile).collect::<Result<Vec<_>>>()?;
    if row.len() != length {
        return Err(Error::input(format!(
            "`{text}` has {} tiles, but the words have {length} letters",
            row.len()
        )));
    }
    Ok(Feedback(tiles::encode(row).into()))
}
