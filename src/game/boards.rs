//! A position on any number of boards, and the rules of that, written plainly.

use std::fmt::Display;

use super::{Feedback, Game, Guess, Mode, NO_LIMIT, NamedRow, Puzzle};
use crate::error::{Error, ErrorKind, Result};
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

/// A [`Puzzle`] on any number of boards, which all see the same guesses. One board is made [from](From) its puzzle.
#[derive(Debug, Clone, PartialEq)]
pub struct Boards {
    /// The game, the rules and the forced guesses. It has no rows, and its limit is that of all the boards together.
    pub(crate) start: Puzzle,
    count: usize,
    rows: Vec<Row>,
}

impl From<Puzzle> for Boards {
    fn from(puzzle: Puzzle) -> Self {
        let rows = puzzle
            .rows
            .iter()
            .map(|row| Row { guess: row.guess, feedbacks: vec![Some(row.feedback)] })
            .collect();
        Self { start: puzzle.with_rows([]), count: 1, rows }
    }
}

/// The open boards that have had the same feedback all along, and so have the same candidates. Any two families
/// differ in some feedback, so no answer is a candidate of both.
pub(crate) struct Family {
    pub boards: Vec<usize>,
    pub candidates: Vec<Guess>,
}

impl Boards {
    /// `count` boards of the game of `start`, with its forced guesses. Its limit grows by one for each further board.
    ///
    /// # Errors
    /// The count is not from 1 to 32, or is above that of the answers; or it is above one, and `start` has rows, avoids
    /// probes or is not in normal mode.
    pub fn new(start: &Puzzle, count: usize) -> Result<Self> {
        start.check()?;
        let answers = start.game.answers().len();
        if count == 1 {
            return Ok(start.clone().into());
        }
        if !(1..=MAX_BOARDS).contains(&count) {
            return Err(Error::input(format!("there can be 1 to {MAX_BOARDS} boards, not {count}")));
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
        Ok(Self { start: start.clone().with_max_guesses(limit), count, rows: Vec::new() })
    }

    /// Sets the most guesses that a game may take, the rows already played included.
    #[must_use]
    pub fn with_max_guesses(self, limit: impl Into<Option<u32>>) -> Self {
        Self { start: self.start.with_max_guesses(limit), ..self }
    }

    pub(crate) fn with_first(self, first: Vec<Guess>) -> Self {
        Self { start: self.start.with_first(first), ..self }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.start.game
    }

    /// The most guesses that a game may take, the rows already played included.
    pub fn max_guesses(&self) -> Option<u32> {
        self.start.limit
    }

    /// The guesses that the limit still allows.
    pub fn turns_left(&self) -> Option<u32> {
        self.start.limit.map(|limit| limit.saturating_sub(self.rows.len() as u32))
    }

    /// The guesses that the limit still allows, or [`NO_LIMIT`].
    pub(crate) fn turns(&self) -> u32 {
        self.turns_left().unwrap_or(NO_LIMIT)
    }

    /// The rows already played.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The guesses that are forced next.
    pub fn first(&self) -> &[Guess] {
        &self.start.first
    }

    /// Each board as a game of its own, with the rows up to the one that solved it.
    pub fn each(&self) -> Vec<Puzzle> {
        let rows = |board: usize| {
            let own = move |row: &Row| Some(super::Row { guess: row.guess, feedback: row.feedbacks[board]? });
            self.rows.iter().filter_map(own)
        };
        (0..self.count).map(|board| self.start.clone().with_rows(rows(board))).collect()
    }

    /// The puzzle of its only board, if it has just one.
    pub fn only(&self) -> Option<Puzzle> {
        (self.count == 1).then(|| self.each().remove(0))
    }

    /// The number of boards.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether every board is solved.
    pub fn is_won(&self) -> bool {
        self.open().is_empty()
    }

    /// The sum of the turns on which several boards were solved, once all are. This is the score in Octordle.
    pub fn turn_sum(&self) -> Option<usize> {
        (self.count > 1 && self.is_won())
            .then(|| self.rows.iter().flat_map(|row| &row.feedbacks).flatten().count())
    }

    /// The position after one more row. If its guess was forced, it no longer is.
    ///
    /// # Errors
    /// The game is won, or the row is from another game, does not have one feedback for each open board, solves two,
    /// or solves one whose rows its guess does not fit.
    pub fn after(&self, row: Row) -> Result<Self> {
        if let (Some(puzzle), &[Some(feedback)]) = (self.only(), row.feedbacks.as_slice()) {
            return puzzle.after(super::Row { guess: row.guess, feedback }).map(Self::from);
        }
        let (open, mut scored) = (self.unfinished()?, row.feedbacks.iter().flatten());
        self.start.game.check_own(row.guess)?;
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
            let name = self.start.game.name(row.guess);
            return Err(Error::input(format!("`{name}` solves two boards, but the secrets differ")));
        }
        if let Some(board) = row.feedbacks.iter().position(|&feedback| feedback == Some(Feedback::WIN)) {
            let game = &self.start.game;
            game.check_secret(row.guess)?;
            let earlier = self
                .rows
                .iter()
                .filter_map(|own| Some(super::Row { guess: own.guess, feedback: own.feedbacks[board]? }));
            if let Some(misfit) = earlier.into_iter().find(|own| !own.fits(game, row.guess)) {
                let fault = format!(
                    "`{}` cannot solve board {}, since it does not fit {}",
                    game.name(row.guess),
                    board + 1,
                    misfit.text(game)
                );
                return Err(Error::new(ErrorKind::Contradiction, fault));
            }
        }
        if !scored.all(|&feedback| self.start.game.has_feedback(feedback)) {
            return Err(Error::input("a feedback is from another game"));
        }
        let mut next = self.clone();
        next.start.first.retain(|&forced| forced != row.guess);
        next.rows.push(row);
        Ok(next)
    }

    /// The row that `guess` makes here, when the boards have these `secrets`.
    ///
    /// # Errors
    /// A guess is from another game, or there is not one secret for each board, all different.
    pub fn scored(&self, guess: Guess, secrets: &[Guess]) -> Result<Row> {
        self.check_secrets(secrets).and_then(|()| self.start.game.check_own(guess))?;
        let open = self.open();
        let feedback = |board| open.contains(&board).then(|| self.start.game.feedback(guess, secrets[board]));
        Ok(Row { guess, feedbacks: (0..self.count).map(feedback).collect() })
    }

    /// The same start with other rows.
    ///
    /// # Errors
    /// As for [`Boards::after`].
    pub fn with_rows(&self, rows: impl IntoIterator<Item = Row>) -> Result<Self> {
        rows.into_iter().try_fold(Self { rows: Vec::new(), ..self.clone() }, |boards, row| boards.after(row))
    }

    /// `row` as text, which [`Boards::row`] reads.
    pub fn named(&self, row: &Row) -> NamedRow {
        let text = |feedback: &Option<Feedback>| {
            feedback.map_or("-".into(), |own| self.start.game.feedback_text(own))
        };
        let feedback = row.feedbacks.iter().map(text).collect::<Vec<_>>().join("/");
        NamedRow { guess: self.start.game.name(row.guess).to_owned(), feedback }
    }

    pub(crate) fn check_secrets(&self, secrets: &[Guess]) -> Result<()> {
        secrets.iter().try_for_each(|&secret| self.start.game.check_secret(secret))?;
        let is_repeated = |at: usize| secrets[..at].contains(&secrets[at]);
        if secrets.len() != self.count || (0..self.count).any(is_repeated) {
            return Err(Error::input(format!("{0} boards need {0} different secrets", self.count)));
        }
        Ok(())
    }

    /// The position after the first `rows`, with no guess forced.
    pub(crate) fn rewound(&self, rows: usize) -> Self {
        Self { rows: self.rows[..rows].to_vec(), ..self.clone().with_first(Vec::new()) }
    }

    /// The boards that are not solved yet.
    pub(crate) fn open(&self) -> Vec<usize> {
        let is_open = |&board: &usize| {
            let last = self.rows.last();
            last.is_none_or(|row| row.feedbacks[board].is_some_and(|feedback| feedback != Feedback::WIN))
        };
        (0..self.count).filter(is_open).collect()
    }

    /// The open boards, or an error if there are none.
    pub(crate) fn unfinished(&self) -> Result<Vec<usize>> {
        Some(self.open()).filter(|open| !open.is_empty()).ok_or_else(|| Error::input("every board is solved"))
    }

    pub(crate) fn families(&self) -> Vec<Family> {
        let (each, mut families) = (self.each(), Vec::<Family>::new());
        for board in self.open() {
            match families.iter_mut().find(|family| each[family.boards[0]].rows == each[board].rows) {
                Some(family) => family.boards.push(board),
                None => families.push(Family { boards: vec![board], candidates: each[board].candidates() }),
            }
        }
        families
    }

    /// The families, if the game goes on and some deal fits its rows.
    pub(crate) fn open_families(&self) -> Result<Vec<Family>> {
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
pub(crate) fn deals(families: &[Family]) -> Option<u64> {
    let mut choices = families.iter().flat_map(|family| {
        (0..family.boards.len()).map(|taken| family.candidates.len().saturating_sub(taken) as u64)
    });
    choices.try_fold(1, u64::checked_mul)
}

/// The error for something that only one board has.
pub(crate) fn needs_one_board(what: impl Display) -> Error {
    Error::input(format!("{what} does not combine with several boards"))
}
