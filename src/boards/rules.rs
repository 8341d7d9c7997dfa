//! The rules of several boards, written plainly.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result};
use crate::game::NO_LIMIT;
use crate::game::{self, Feedback, Game, Guess, Mode, NamedRow, Puzzle};
use crate::units::counted;

const MAX_BOARDS: usize = 32;

/// One turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// What was played.
    pub guess: Guess,
    /// What came back on each board, which is nothing if the board was solved before.
    pub feedbacks: Vec<Option<Feedback>>,
}

/// A question about a game on several boards: its limit, the rows played and any guesses forced next.
#[derive(Debug, Clone, PartialEq)]
pub struct Boards {
    pub(super) game: Game,
    count: usize,
    limit: Option<u32>,
    rows: Vec<Row>,
    pub(super) first: Vec<Guess>,
}

/// A game as it has gone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// The secret of each board.
    pub answers: Vec<String>,
    /// Whether all have been guessed.
    pub won: bool,
    /// The [sum of the turns](Boards::turn_sum) on which they were.
    pub turn_sum: Option<usize>,
    /// The rows.
    pub turns: Vec<NamedRow>,
}

/// The open boards that have had the same feedback all along, and so have the same candidates. Any two families
/// differ in some feedback, so no answer is a candidate of both.
pub(super) struct Family {
    pub boards: Vec<usize>,
    pub candidates: Vec<Guess>,
}

impl Boards {
    /// `count` boards of the game of `start`, with its forced guesses. Its limit grows by one for each further board.
    ///
    /// # Errors
    /// The count is not from 2 to 32, or is above that of the answers; or `start` has rows, avoids probes or is not in
    /// normal mode.
    pub fn new(start: &Puzzle, count: usize) -> Result<Self> {
        start.check()?;
        let answers = start.game.answers().len();
        if !(2..=MAX_BOARDS).contains(&count) {
            return Err(Error::input(format!("there can be 2 to {MAX_BOARDS} boards, not {count}")));
        }
        if count > answers {
            return Err(Error::input(format!(
                "{count} boards need as many answers, but there are {answers}"
            )));
        }
        let other_rules = [
            (start.mode != Mode::Normal, format!("{} mode", start.mode)),
            (!start.avoided.is_empty(), "avoiding probes".into()),
            (!start.rows.is_empty(), "a row of one board".into()),
            (start.game.has_clues(), "a clue without a row".into()),
        ];
        if let Some((_, what)) = other_rules.iter().find(|(holds, _)| *holds) {
            return Err(needs_one_board(what));
        }
        let limit = start.limit.map(|limit| limit.saturating_add(count as u32 - 1));
        Ok(Self { game: start.game.clone(), count, limit, rows: Vec::new(), first: start.first.clone() })
    }

    /// Sets the most guesses that a game may take, the rows already played included.
    #[must_use]
    pub fn with_max_guesses(self, limit: impl Into<Option<u32>>) -> Self {
        Self { limit: limit.into(), ..self }
    }

    pub(crate) fn with_first(self, first: Vec<Guess>) -> Self {
        Self { first, ..self }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The most guesses that a game may take, the rows already played included.
    pub fn max_guesses(&self) -> Option<u32> {
        self.limit
    }

    /// The guesses that the limit still allows.
    pub fn turns_left(&self) -> Option<u32> {
        self.limit.map(|limit| limit.saturating_sub(self.rows.len() as u32))
    }

    /// The guesses that the limit still allows, or [`NO_LIMIT`].
    pub(super) fn turns(&self) -> u32 {
        self.turns_left().unwrap_or(NO_LIMIT)
    }

    /// The rows already played.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The guesses that are forced next.
    pub fn first(&self) -> &[Guess] {
        &self.first
    }

    /// Each board as a game of its own, with the rows up to the one that solved it.
    pub fn each(&self) -> Vec<Puzzle> {
        let rows = |board: usize| {
            let own = move |row: &Row| Some(game::Row { guess: row.guess, feedback: row.feedbacks[board]? });
            self.rows.iter().filter_map(own)
        };
        (0..self.count).map(|board| Puzzle::new(self.game.clone()).with_rows(rows(board))).collect()
    }

    /// Whether every board is solved.
    pub fn is_won(&self) -> bool {
        self.open().is_empty()
    }

    /// The sum of the turns on which the boards were solved, once all are. This is the score in Octordle.
    pub fn turn_sum(&self) -> Option<usize> {
        self.is_won().then(|| self.rows.iter().flat_map(|row| &row.feedbacks).flatten().count())
    }

    /// The position after one more row. If its guess was forced, it no longer is.
    ///
    /// # Errors
    /// The game is won, or the row is from another game, does not have one feedback for each open board, or solves two.
    pub fn after(&self, row: Row) -> Result<Self> {
        let (open, mut scored) = (self.unfinished()?, row.feedbacks.iter().flatten());
        self.game.check_own(row.guess)?;
        if row.feedbacks.len() != self.count {
            let found = counted(row.feedbacks.len() as u64, "feedback", "feedbacks");
            return Err(Error::input(format!("a row has {found} for {} boards", self.count)));
        }
        if let Some(board) = (0..self.count).find(|at| open.contains(at) != row.feedbacks[*at].is_some()) {
            let fault = match open.contains(&board) {
                true => "is still open, so it needs a feedback",
                false => "was solved before, so its feedback is `-`",
            };
            return Err(Error::input(format!("board {} {fault}", board + 1)));
        }
        if scored.clone().filter(|&&feedback| feedback == Feedback::WIN).count() > 1 {
            let name = self.game.name(row.guess);
            return Err(Error::input(format!("`{name}` solves two boards, but the secrets differ")));
        }
        if !scored.all(|&feedback| self.game.has_feedback(feedback)) {
            return Err(Error::input("a feedback is from another game"));
        }
        let mut next = self.clone();
        next.first.retain(|&forced| forced != row.guess);
        next.rows.push(row);
        Ok(next)
    }

    /// The row that `guess` makes here, when the boards have these `secrets`.
    ///
    /// # Errors
    /// A guess is from another game, or there is not one secret for each board, all different.
    pub fn scored(&self, guess: Guess, secrets: &[Guess]) -> Result<Row> {
        self.check_secrets(secrets).and_then(|()| self.game.check_own(guess))?;
        let open = self.open();
        let feedback = |board| open.contains(&board).then(|| self.game.feedback(guess, secrets[board]));
        Ok(Row { guess, feedbacks: (0..self.count).map(feedback).collect() })
    }

    /// The same start with other rows.
    ///
    /// # Errors
    /// As for [`Boards::after`].
    pub fn with_rows(&self, rows: impl IntoIterator<Item = Row>) -> Result<Self> {
        rows.into_iter().try_fold(Self { rows: Vec::new(), ..self.clone() }, |boards, row| boards.after(row))
    }

    /// The game so far, when the boards have these `secrets`.
    ///
    /// # Errors
    /// As for [`Boards::scored`].
    pub fn record(&self, secrets: &[Guess]) -> Result<GameRecord> {
        self.check_secrets(secrets)?;
        let turns = self.rows.iter().map(|row| self.named(row)).collect();
        Ok(GameRecord {
            answers: self.game.names(secrets),
            won: self.is_won(),
            turn_sum: self.turn_sum(),
            turns,
        })
    }

    /// `row` as text, which [`Boards::row`] reads.
    pub fn named(&self, row: &Row) -> NamedRow {
        let text =
            |feedback: &Option<Feedback>| feedback.map_or("-".into(), |own| self.game.feedback_text(own));
        let feedback = row.feedbacks.iter().map(text).collect::<Vec<_>>().join("/");
        NamedRow { guess: self.game.name(row.guess).to_owned(), feedback }
    }

    fn check_secrets(&self, secrets: &[Guess]) -> Result<()> {
        secrets.iter().try_for_each(|&secret| self.game.check_own(secret))?;
        let is_repeated = |at: usize| secrets[..at].contains(&secrets[at]);
        if secrets.len() != self.count || (0..self.count).any(is_repeated) {
            return Err(Error::input(format!("{0} boards need {0} different secrets", self.count)));
        }
        Ok(())
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// The position after the first `rows`, with no guess forced.
    pub(super) fn rewound(&self, rows: usize) -> Self {
        Self { rows: self.rows[..rows].to_vec(), first: Vec::new(), ..self.clone() }
    }

    /// The boards that are not solved yet.
    pub(super) fn open(&self) -> Vec<usize> {
        let is_open = |&board: &usize| {
            let last = self.rows.last();
            last.is_none_or(|row| row.feedbacks[board].is_some_and(|feedback| feedback != Feedback::WIN))
        };
        (0..self.count).filter(is_open).collect()
    }

    /// The same, if there are any.
    pub(super) fn unfinished(&self) -> Result<Vec<usize>> {
        Some(self.open()).filter(|open| !open.is_empty()).ok_or_else(|| Error::input("every board is solved"))
    }

    pub(super) fn families(&self) -> Vec<Family> {
        let (each, mut families) = (self.each(), Vec::<Family>::new());
        for board in self.open() {
            match families.iter_mut().find(|family| each[family.boards[0]].rows == each[board].rows) {
                Some(family) => family.boards.push(board),
                None => families.push(Family { boards: vec![board], candidates: each[board].candidates() }),
            }
        }
        families
    }

    /// The same, if the game goes on and some deal fits its rows.
    pub(super) fn open_families(&self) -> Result<Vec<Family>> {
        let families = self.unfinished().map(|_| self.families())?;
        families.iter().try_for_each(Family::check).map(|()| families)
    }
}

impl Family {
    pub fn has_a_deal(&self) -> bool {
        self.candidates.len() >= self.boards.len()
    }

    pub fn check(&self) -> Result<()> {
        let message = match self.boards[..] {
            _ if self.has_a_deal() => return Ok(()),
            [first, second, ..] if !self.candidates.is_empty() => {
                format!("too few answers fit boards {} and {}, whose secrets differ", first + 1, second + 1)
            }
            _ => format!("no answer fits the rows of board {}", self.boards[0] + 1),
        };
        Err(Error::new(ErrorKind::Contradiction, message))
    }
}

/// The number of deals, unless it passes 64 bits.
pub(super) fn deals(families: &[Family]) -> Option<u64> {
    let mut choices = families.iter().flat_map(|family| {
        (0..family.boards.len()).map(|taken| family.candidates.len().saturating_sub(taken) as u64)
    });
    choices.try_fold(1, u64::checked_mul)
}

/// The error for something that only one board has.
pub(super) fn needs_one_board(what: impl Display) -> Error {
    Error::input(format!("{what} does not combine with several boards"))
}
