//! A finished game, turn by turn, with skill told apart from luck.
//!
//! Let V be the guesses that optimal play expects to need from a position, and Q those that it
//! expects after the guess that was played. The *loss* of a turn is Q − V. Its *luck* is Q − 1 less
//! the V of the position that came next. So a game takes V at the start, plus its losses, less its luck.

use super::advice::{Adviser, Choice};
use super::repair::widen;
use crate::error::Result;
use crate::game::{Feedback, Game, Guess, Puzzle, Row};
use crate::search::Engine;

pub struct Turn {
    pub row: Row,
    /// The candidates before the guess, and after it.
    pub before: usize,
    pub after: usize,
    pub best: Guess,
    /// V.
    pub expected: f64,
    pub loss: f64,
    pub luck: f64,
    /// Whether the guess is proven to have lowered the chance to win within the limit.
    pub is_risky: bool,
    /// Whether the time was enough to prove both V and Q.
    pub is_exact: bool,
    /// Whether the list of answers had run out.
    pub is_widened: bool,
}

pub struct Review {
    pub turns: Vec<Turn>,
    /// How the optimal player gets to the same answer; empty if the answer is not known.
    pub model: Vec<Row>,
}

impl Engine {
    /// Reviews `rows`, which were played from the start of `puzzle`, and which some guess fits.
    pub(crate) fn review(
        &self,
        puzzle: &Puzzle,
        unexcluded: &Game,
        rows: &[Row],
        secret: Option<Guess>,
    ) -> Result<Review> {
        let at = |rows: &[Row]| widen(&puzzle.clone().with_rows(rows.iter().copied()), unexcluded);
        let best = |position: &Puzzle| -> Result<Choice> {
            self.watch().report(|state| state.task = format!("reviewing turn {}", position.rows.len() + 1));
            Ok(self.advise(position, Adviser::EXACT)?.choices[0])
        };
        let mut turns: Vec<Turn> = Vec::new();
        for (turn, &row) in rows.iter().enumerate() {
            let (position, widened) = at(&rows[..turn]);
            let (mut ideal, before) = (best(&position)?, position.candidates().len());
            let played =
                if ideal.guess == row.guess { ideal } else { best(&position.with_first([row.guess]))? };
            let wins_less = played.outcome.won < ideal.outcome.won;
            let is_risky = wins_less && played.is_exact;
            // A search that was cut short may have missed the guess that was played.
            if !ideal.is_exact && !wins_less && played.outcome.total < ideal.outcome.total {
                ideal = Choice { is_exact: false, ..played };
            }
            let expected = ideal.outcome.total as f64 / before as f64;
            let loss = played.outcome.total.saturating_sub(ideal.outcome.total) as f64 / before as f64;
            let after =
                if row.feedback == Feedback::WIN { 1 } else { at(&rows[..=turn]).0.candidates().len() };
            let is_exact = ideal.is_exact && played.is_exact;
            turns.push(Turn {
                row,
                before,
                after,
                best: ideal.guess,
                expected,
                loss,
                luck: 0.0,
                is_risky,
                is_exact,
                is_widened: widened.is_some(),
            });
        }

        let mut next = match turns.last() {
            Some(last) if last.row.feedback != Feedback::WIN => {
                best(&at(rows).0)?.outcome.total as f64 / last.after as f64
            }
            _ => 0.0,
        };
        for turn in turns.iter_mut().rev() {
            turn.luck = turn.expected + turn.loss - 1.0 - next;
            next = turn.expected;
        }

        let mut model: Vec<Row> = Vec::new();
        while let Some(secret) = secret.filter(|&secret| model.last().is_none_or(|row| row.guess != secret)) {
            let known = turns.get(model.len()).filter(|_| rows.starts_with(&model)).map(|turn| turn.best);
            let guess = known.map_or_else(|| best(&at(&model).0).map(|choice| choice.guess), Ok)?;
            model.push(Row::scored(&puzzle.game, guess, secret));
        }
        Ok(Review { turns, model })
    }
}
