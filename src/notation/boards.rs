//! Rows of several boards as people type them.

use super::feedback::plain_squares;
use super::palette::is_symbol;
use crate::error::{Error, Result};
use crate::game::boards::Row;
use crate::game::{Boards, Feedback, Guess};

impl Boards {
    /// Reads the next turn, written `GUESS=F1/F2/...`. A board that was solved before has `-`, dots or nothing, or all such are left out.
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

    /// The end of the game that a share `block` shows, in which these `guesses` were played.
    ///
    /// The boards stand side by side in bands, and a band ends once its boards are all solved.
    pub(crate) fn after_share(self, block: &str, guesses: &[Guess]) -> Result<Self> {
        let (game, text) = (&self.game().clone(), plain_squares(block));
        let is_row = |run: &&str| Some(run.chars().count()) == game.length() && run.chars().all(is_symbol);
        let (mut boards, mut band, mut turns) = (Vec::<Vec<Feedback>>::new(), 0, 0);
        let is_open = |rows: &Vec<Feedback>| rows.last() != Some(&Feedback::WIN);
        for line in text.lines() {
            let runs: Vec<&str> = line.split_whitespace().filter(is_row).collect();
            if runs.is_empty() {
                continue;
            }
            if turns == guesses.len() || !boards[band..].iter().any(is_open) {
                (band, turns) = (boards.len(), 0);
                boards.resize(band + runs.len(), Vec::new());
            }
            turns += 1;
            for (rows, run) in boards[band..].iter_mut().zip(runs).filter(|(rows, _)| is_open(rows)) {
                rows.push(game.parse_feedback(run)?);
            }
        }
        let longest = boards.iter().map(Vec::len).max().unwrap_or(0);
        if (boards.len(), longest) != (self.count(), guesses.len()) {
            let (found, count, guesses) = (boards.len(), self.count(), guesses.len());
            return Err(Error::input(format!(
                "the share block seems to have {found} boards and {longest} turns, but there are {count} boards and {guesses} guesses"
            )));
        }
        let row = |(turn, &guess): (usize, &Guess)| Row {
            guess,
            feedbacks: boards.iter().map(|rows| rows.get(turn).copied()).collect(),
        };
        guesses.iter().enumerate().map(row).try_fold(self, |position, row| position.after(row))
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
                Err(error) if !is_blank(text) || open.contains(&board) && text.len() > 1 => {
                    return Err(error.at(format!("board {}", board + 1)));
                }
                _ => None,
            };
        }
        Ok(Row { guess, feedbacks })
    }
}

fn is_blank(text: &str) -> bool {
    text.chars().all(|mark| "-._…⬛\u{fe0f} ".contains(mark))
}
