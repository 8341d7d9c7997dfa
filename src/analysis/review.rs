//! A game that has been played, turn by turn, with skill told apart from luck.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::consultation::{Adviser, Assessed};
use super::repair::{Widening, widen};
use super::{Regret, Solver};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Feedback, Guess, Mode, Puzzle, Row};
use crate::search::{Event, Task};

/// How a game went. It takes the guesses that were [expected](Review::expected), plus the losses of its
/// turns, less their luck.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// Each turn. There is one at least.
    pub turns: Vec<Turn>,
    /// On one board, the answer, if it was given or the rows leave no other.
    pub answer: Option<String>,
    /// The mode that it was played in.
    pub mode: Mode,
    /// The guesses that the best play needs from the start, on average.
    pub expected: f64,
    /// On one board, the guesses of the best play against the same answer; none if that is not known.
    pub optimal_game: Vec<String>,
    /// On several boards, the [sum of the turns](crate::boards::Boards::turn_sum) on which they were solved, if all were.
    pub turn_sum: Option<usize>,
}

/// One turn of a [`Review`]. It derefs to its `regret`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// What was played, beside the best guess.
    #[serde(flatten)]
    pub regret: Regret,
    /// What came back. Several boards have `/` between their feedbacks.
    pub feedback: String,
    /// The number of candidates before it.
    pub before: Counts,
    /// The number of candidates after it.
    pub remaining: Counts,
    /// How many fewer guesses are needed after this feedback than after the guess's average one.
    pub luck: f64,
    /// Whether the list of answers had run out on some board.
    pub widened: bool,
}

/// A number of candidates for each board.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Counts {
    /// The candidates of the only board.
    One(usize),
    /// The candidates of each of several boards, with zero for one that is solved.
    Several(Vec<usize>),
}

impl Deref for Turn {
    type Target = Regret;

    fn deref(&self) -> &Regret {
        &self.regret
    }
}

impl Review {
    /// The review of `turns`, whose luck it works out. After the last, the best play needs `next` more guesses.
    pub(crate) fn new(mut turns: Vec<Turn>, mut next: f64, mode: Mode) -> Self {
        for turn in turns.iter_mut().rev() {
            turn.luck = turn.expected + turn.loss - 1.0 - next;
            next = turn.expected;
        }
        Self { turns, answer: None, mode, expected: next, optimal_game: Vec::new(), turn_sum: None }
    }
}

impl Solver {
    /// Reviews the rows of `puzzle` as a game from its start. `secret` is the answer, if the rows do not
    /// show it. The time limit holds for each position.
    ///
    /// # Errors
    /// There is no row, or nothing fits the rows, or `secret` does not; or [`Solver::advise`] would fail.
    pub fn review(&self, puzzle: &Puzzle, secret: Option<Guess>) -> Result<Review> {
        self.check(puzzle)?;
        let (game, rows, secret) = (&puzzle.game, puzzle.rows(), answer(puzzle, secret)?);
        let after = |rows: &[Row]| widen(&puzzle.clone().with_rows(rows.iter().copied()).with_first([]));

        let mut turns = Vec::new();
        for (at, &row) in rows.iter().enumerate() {
            let remaining =
                if row.feedback == Feedback::WIN { 1 } else { after(&rows[..=at]).candidates.len() };
            turns.push(self.turn(after(&rows[..at]), row, remaining)?);
        }

        let end = after(rows);
        let left = (!puzzle.is_won()).then(|| self.best(&end.position)).transpose()?;
        let review = Review::new(
            turns,
            left.map_or(0.0, |left| left.free_total as f64 / left.weight as f64),
            puzzle.mode,
        );

        let mut model: Vec<Row> = Vec::new();
        while let Some(secret) = secret.filter(|&secret| model.last().is_none_or(|row| row.guess != secret)) {
            let guess = match review.turns.get(model.len()).filter(|_| rows.starts_with(&model)) {
                Some(turn) => game.stored_guess(&turn.best)?,
                None => self.best(&after(&model).position)?.guess,
            };
            model.push(Row::scored(game, guess, secret));
        }
        Ok(Review {
            answer: secret.map(|secret| game.name(secret).to_owned()),
            optimal_game: model.iter().map(|row| game.name(row.guess).to_owned()).collect(),
            ..review
        })
    }

    fn best(&self, position: &Puzzle) -> Result<Assessed> {
        self.announce(position)?;
        Ok(self.consult(position, Adviser::EXACT)?.choices[0])
    }

    /// A turn without its luck, which depends on the next one.
    fn turn(
        &self,
        Widening { position, candidates, widened }: Widening,
        row: Row,
        remaining: usize,
    ) -> Result<Turn> {
        self.announce(&position)?;
        Ok(Turn {
            regret: self.regret_among(&position, &candidates, row.guess, Adviser::EXACT)?,
            feedback: position.game.feedback_text(row.feedback),
            before: Counts::One(candidates.len()),
            remaining: Counts::One(remaining),
            luck: 0.0,
            widened: widened.is_some(),
        })
    }

    fn announce(&self, position: &Puzzle) -> Result<()> {
        self.watch().map(|watch| watch.report(Event::Task(Task::Reviewing(position.rows.len() + 1))))
    }
}

/// The answer of the game that `puzzle` ends, if it is known. Checks that the game can have been played.
fn answer(puzzle: &Puzzle, secret: Option<Guess>) -> Result<Option<Guess>> {
    let (game, left) = (&puzzle.game, widen(puzzle).candidates);
    if puzzle.rows.is_empty() {
        return Err(Error::input("the game has no turns"));
    }
    if left.is_empty() {
        return Err(Error::new(ErrorKind::Contradiction, "no answer fits these rows"));
    }
    let Some(secret) = secret else { return Ok((left.len() == 1).then(|| left[0])) };
    game.check_secret(secret)?;
    match puzzle.rows.iter().find(|row| !row.fits(game, secret)) {
        Some(row) => {
            Err(Error::new(ErrorKind::Contradiction, format!("the answer does not fit {}", row.text(game))))
        }
        None => Ok(Some(secret)),
    }
}
