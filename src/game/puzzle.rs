//! A game together with everything else that decides its optimum.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Feedback, Game, Guess, Mode};
use crate::error::{Error, ErrorKind, Result};

/// What "optimal" means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Objective {
    /// The fewest guesses for the hardest answer
    Worst,
    /// The fewest guesses in total over all answers
    Average,
}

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

    /// Could `secret` have caused this row?
    pub(crate) fn fits(self, game: &Game, secret: Guess) -> bool {
        game.feedback(self.guess, secret) == self.feedback
    }

    /// The row as `guess=FEEDBACK`.
    pub(crate) fn text(self, game: &Game) -> String {
        format!("{}={}", game.name(self.guess), game.feedback_text(self.feedback))
    }
}

/// A question about a game: its mode, its limit, the rows played and any guesses forced next.
///
/// ```
/// use deduce::{Game, Mode, Puzzle};
///
/// let game = Game::built_in("wordle-2021")?;
/// let puzzle = Puzzle::new(game.clone()).with_mode(Mode::Hard).with_rows([game.row("salet=BBYBB")?]);
/// assert_eq!(puzzle.candidates().len(), 99);
/// # Ok::<(), deduce::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Puzzle {
    pub(crate) game: Game,
    pub(crate) mode: Mode,
    pub(crate) limit: Option<u32>,
    pub(crate) rows: Vec<Row>,
    pub(crate) first: Vec<Guess>,
}

/// One position that the forced guesses can lead to, from which play is free.
#[derive(Debug)]
pub(crate) struct Branch {
    /// The forced guesses played on the way, with their feedback.
    pub rows: Vec<Row>,
    pub candidates: Vec<Guess>,
}

impl Puzzle {
    /// The start of `game`, in normal mode and with no limit.
    pub fn new(game: Game) -> Self {
        Self { game, mode: Mode::Normal, limit: None, rows: Vec::new(), first: Vec::new() }
    }

    /// Sets which guesses stay legal.
    #[must_use]
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Sets the most guesses that a game may take, the rows already played included.
    #[must_use]
    pub fn with_max_guesses(self, limit: impl Into<Option<u32>>) -> Self {
        Self { limit: limit.into(), ..self }
    }

    /// Sets the rows already played. Totals and depths count from there.
    #[must_use]
    pub fn with_rows(self, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { rows: rows.into_iter().collect(), ..self }
    }

    /// Forces the next guesses, whatever their feedback. A branch on which the mode forbids one
    /// skips it.
    #[must_use]
    pub fn with_first(self, first: impl IntoIterator<Item = Guess>) -> Self {
        Self { first: first.into_iter().collect(), ..self }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The answers that fit the rows played, in list order.
    pub fn candidates(&self) -> Vec<Guess> {
        let fits = |&answer: &Guess| self.rows.iter().all(|row| row.fits(&self.game, answer));
        self.game.answers().iter().copied().filter(fits).collect()
    }

    /// The same puzzle, with those of a strategy's `opening` guesses forced too that it has not played.
    pub(crate) fn then_opening(&self, opening: &[Guess]) -> Self {
        let is_new =
            |guess: &&Guess| !self.first.contains(guess) && self.rows.iter().all(|row| row.guess != **guess);
        self.clone().with_first(self.first.iter().chain(opening.iter().filter(is_new)).copied())
    }

    /// The guesses that the limit still allows.
    pub(crate) fn turns(&self) -> Option<u32> {
        self.limit.map(|limit| limit.saturating_sub(self.rows.len() as u32))
    }

    /// Is `guess` legal after the rows played and then `more`?
    pub(crate) fn allows(&self, more: &[Row], guess: Guess) -> bool {
        self.mode.allows(&self.game, &self.rows, guess)
            && more.iter().all(|&row| self.mode.allows_after(&self.game, row, guess))
    }

    /// Checks that the mode suits the game and allows each row, and that none follows a win.
    pub(crate) fn check_legal(&self) -> Result<()> {
        if self.mode == Mode::Hard && self.game.letters().is_none() {
            return Err(Error::input("hard mode is for games with letter tiles; use strict mode here"));
        }
        for (turn, row) in self.rows.iter().enumerate() {
            if row.feedback == Feedback::WIN && turn + 1 < self.rows.len() {
                return Err(Error::input(format!(
                    "the game goes on after `{}` has won it",
                    self.game.name(row.guess)
                )));
            }
            let before = self.clone().with_rows(self.rows[..turn].iter().copied());
            before.check_next(row.guess).map_err(|error| error.at(format!("row {}", turn + 1)))?;
        }
        Ok(())
    }

    /// Checks that the mode allows `guess` as the next one.
    pub(crate) fn check_next(&self, guess: Guess) -> Result<()> {
        if self.allows(&[], guess) {
            return Ok(());
        }
        let (game, mode) = (&self.game, self.mode);
        let cause = self.rows.iter().find(|&&row| !mode.allows_after(game, row, guess));
        let cause =
            cause.map_or(", which cannot be the answer".into(), |row| format!(" after {}", row.text(game)));
        let rule = if mode == Mode::Hard { ": greens stay in place, and yellows must be used" } else { "" };
        Err(Error::input(format!("{mode} mode forbids `{}`{cause}{rule}", game.name(guess))))
    }

    /// The candidates, if the rows are legal, leave some, and have not won already.
    pub(crate) fn open_candidates(&self) -> Result<Vec<Guess>> {
        self.check_legal()?;
        let candidates = self.candidates();
        if candidates.is_empty() {
            return Err(Error::new(ErrorKind::Contradiction, "no answer fits these rows"));
        }
        if let Some(row) = self.rows.iter().find(|row| row.feedback == Feedback::WIN) {
            return Err(Error::input(format!("`{}` has already won the game", self.game.name(row.guess))));
        }
        Ok(candidates)
    }

    /// Plays the forced guesses against every candidate. An answer that one of them wins gets a
    /// branch of its own just before that guess, where guessing it is the only sensible move.
    pub(crate) fn branches(&self) -> Vec<Branch> {
        let mut finished = Vec::new();
        let mut open = vec![Branch { rows: Vec::new(), candidates: self.candidates() }];
        for &guess in &self.first {
            for branch in std::mem::take(&mut open) {
                if !self.allows(&branch.rows, guess) {
                    open.push(branch);
                    continue;
                }
                let mut classes = BTreeMap::<Feedback, Vec<Guess>>::new();
                for &secret in &branch.candidates {
                    classes.entry(self.game.feedback(guess, secret)).or_default().push(secret);
                }
                for (feedback, candidates) in classes {
                    let mut rows = branch.rows.clone();
                    if feedback == Feedback::WIN {
                        finished.push(Branch { rows, candidates });
                    } else {
                        rows.push(Row { guess, feedback });
                        open.push(Branch { rows, candidates });
                    }
                }
            }
        }
        open.append(&mut finished);
        open
    }
}
