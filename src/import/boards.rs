//! Rows of several boards as people type them.

use crate::error::{Error, Result};
use crate::game::boards::Row;
use crate::game::{Boards, Guess};

impl Boards {
    /// Reads the next turn, written `GUESS=F1/F2/...`. A board that was solved before has `-`, or all such are left out.
    /// Spaces do for the slashes.
    ///
    /// # Errors
    /// The game is won, the guess is not in the game, or the feedbacks are not one for each board that can be read.
    pub fn row(&self, text: &str) -> Result<Row> {
        /// A name has no more separators than this.
        const MOST: usize = 64;
        let (text, game) = (text.trim(), self.game());
        if self.count() == 1 {
            return game.row(text).map(|row| Row { guess: row.guess, feedbacks: vec![Some(row.feedback)] });
        }
        let splits = text.match_indices(['=', ':', ' ']).take(MOST);
        let splits =
            splits.map(|(at, _)| (text[..at].trim(), text[at + 1..].trim_start_matches(['=', ':', ' '])));
        // Names can hold separators. The longest guess that leaves a row counts.
        let mut readings: Vec<Result<Row>> =
            splits.filter_map(|(guess, rest)| Some(self.row_of(game.find(guess)?, rest))).collect();
        readings.sort_by_key(Result::is_ok);
        readings.pop().unwrap_or_else(|| {
            if let Some((guess, _)) = text.rsplit_once('=').filter(|_| game.find(text).is_none()) {
                game.guess(guess)?;
            }
            Err(Error::input(format!(
                "`{text}` is not a row; write GUESS=F1/F2, with a feedback for each board"
            )))
        })
    }

    fn row_of(&self, guess: Guess, feedbacks: &str) -> Result<Row> {
        let (open, name) = (self.unfinished()?, self.game().name(guess));
        let is_spaced = open.len() > 1 && !feedbacks.contains('/');
        let texts: Vec<&str> = if is_spaced {
            feedbacks.split_whitespace().collect()
        } else {
            feedbacks.split('/').map(str::trim).collect()
        };
        let boards = if texts.len() == open.len() { open.clone() } else { (0..self.count()).collect() };
        if texts.len() != boards.len() {
            let (wanted, found) = (self.count(), texts.len());
            return Err(Error::input(format!(
                "`{name}` needs {wanted} feedbacks with `/` between them, but has {found}"
            )));
        }
        let mut feedbacks = vec![None; self.count()];
        for (board, text) in boards.into_iter().zip(texts) {
            feedbacks[board] = match self.game().parse_feedback_to(guess, text) {
                Ok(feedback) if open.contains(&board) || !is_blank(text) => Some(feedback),
                Err(error) if !is_blank(text) => return Err(error.at(format!("board {}", board + 1))),
                _ => None,
            };
        }
        Ok(Row { guess, feedbacks })
    }
}

fn is_blank(text: &str) -> bool {
    text.is_empty() || text == "-"
}
