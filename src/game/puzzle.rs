//! A game together with everything else that decides its optimum.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Feedback, Game, Guess, Mark, Mode, Row};
use crate::error::{Error, ErrorKind, Result, Setting};

/// The turns that are left in a game without a limit.
pub(crate) const NO_LIMIT: u32 = u32::MAX;

/// The cost of answers that cannot be solved in their turns. No bound is higher.
pub(crate) const IMPOSSIBLE: u64 = u64::MAX;

/// What "optimal" means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Objective {
    /// The fewest guesses for the hardest answer
    Worst,
    /// The fewest guesses on average
    Average,
    /// The least chance of not winning within the limit
    Losses,
    /// The fewest guesses for the hardest answer, and then the fewest on average
    #[cfg_attr(feature = "cli", value(name = "worst,average"))]
    #[serde(rename = "worst,average")]
    WorstThenAverage,
}

impl Objective {
    /// Whether the longest game comes first.
    pub fn is_by_depth(self) -> bool {
        matches!(self, Self::Worst | Self::WorstThenAverage)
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
    /// So many of the last guesses of the limit are too late: a game that needs them is lost. See [`Puzzle::within`].
    pub(crate) spare: Option<u32>,
    pub(crate) rows: Vec<Row>,
    pub(crate) first: Vec<Guess>,
    /// In list order.
    pub(crate) avoided: Arc<[Guess]>,
}

impl Puzzle {
    /// The start of `game`, in normal mode and with no limit.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            mode: Mode::Normal,
            limit: None,
            spare: None,
            rows: Vec::new(),
            first: Vec::new(),
            avoided: Arc::default(),
        }
    }

    /// Sets which guesses stay legal.
    #[must_use]
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Sets the most guesses that a game may take, the rows already played included.
    #[must_use]
    pub fn with_max_guesses(self, limit: impl Into<Option<u32>>) -> Self {
        Self { limit: limit.into(), spare: None, ..self }
    }

    /// Counts a game as lost if it takes more than so many `guesses`, the rows included. The limit, which has to be set first,
    /// then holds even for [the fewest losses](Objective::Losses). Without one, this is the limit.
    ///
    /// # Errors
    /// The limit is lower.
    pub fn with_within(self, guesses: u32) -> Result<Self> {
        match self.limit {
            None => Ok(self.with_max_guesses(guesses)),
            Some(limit) if guesses <= limit => Ok(Self { spare: Some(limit - guesses), ..self }),
            Some(limit) => {
                Err(Error::input(format!("no game may take {guesses} guesses under a limit of {limit}"))
                    .see(Setting::MaxGuesses))
            }
        }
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

    /// Sets guesses that a strategy plays only where they can be the answer. Rows and forced guesses may still
    /// use them.
    #[must_use]
    pub fn avoiding(self, avoided: impl IntoIterator<Item = Guess>) -> Self {
        Self { avoided: avoided.into_iter().collect::<BTreeSet<_>>().into_iter().collect(), ..self }
    }

    /// The puzzle as a player sees it who takes every legal guess for a possible answer, except avoided ones that are not.
    ///
    /// # Errors
    /// There are too many guesses for that.
    pub fn agnostic(&self) -> Result<Self> {
        let (all, barred) = (
            self.game.with_all_answers()?,
            self.avoided.iter().copied().filter(|&guess| !self.game.is_answer(guess)),
        );
        Ok(Self { game: if self.avoided.is_empty() { all } else { all.excluding(barred)? }, ..self.clone() })
    }

    /// The puzzle that such a player's games are legal in. Their candidates are the guesses that fit.
    pub(crate) fn for_agnostic(&self) -> Self {
        let is_strict = self.mode == Mode::Candidates && !self.game.has_questions();
        self.clone().with_mode(if is_strict { Mode::Strict } else { self.mode })
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Which guesses stay legal.
    pub fn mode(&self) -> Mode {
        self.mode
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
    pub(crate) fn turns(&self) -> u32 {
        self.turns_left().unwrap_or(NO_LIMIT)
    }

    /// The guesses past which a game is lost, if that is [set apart](Puzzle::with_within) from the limit.
    pub fn within(&self) -> Option<u32> {
        Some(self.limit? - self.spare?)
    }

    /// The guesses that are left before a game is lost, or [`NO_LIMIT`].
    pub(crate) fn timely_turns(&self) -> u32 {
        self.turns().saturating_sub(self.spare.unwrap_or(0))
    }

    /// Whether a strategy for `objective` may pass the limit.
    pub(crate) fn plays_on(&self, objective: Objective) -> bool {
        objective == Objective::Losses && self.spare.is_none()
    }

    /// The rows already played.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The guesses that are forced next.
    pub fn first(&self) -> &[Guess] {
        &self.first
    }

    /// The guesses that are [avoided](Puzzle::avoiding), in list order.
    pub fn avoided(&self) -> &[Guess] {
        &self.avoided
    }

    /// The position after one more row. If its guess was forced, it no longer is.
    ///
    /// # Errors
    /// As for [`Puzzle::check`].
    pub fn after(&self, row: Row) -> Result<Self> {
        self.check_guess(row.guess)?;
        let mut next = self.clone();
        next.rows.push(row);
        next.first.retain(|&forced| forced != row.guess);
        next.check().map(|()| next)
    }

    /// Each letter of the game in sorted order, with the best mark that the rows have given it.
    ///
    /// # Errors
    /// A row is from another game.
    pub fn letter_marks(&self) -> Result<Vec<(&str, Option<Mark>)>> {
        let alphabet = self.game.letters().into_iter().flat_map(|spelling| &spelling.alphabet);
        let mut marks: BTreeMap<&str, Option<Mark>> =
            alphabet.map(|letter| (letter.as_str(), None)).collect();
        for row in &self.rows {
            for (letter, mark) in self.game.tiles(row.guess)?.into_iter().zip(self.game.marks(row.feedback)) {
                let known = marks.entry(letter).or_default();
                *known = known.iter().copied().chain([mark]).min_by_key(|&mark| mark as usize);
            }
        }
        Ok(marks.into_iter().collect())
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

    /// The forced guess that is due, if the mode allows any of them.
    pub(crate) fn forced(&self) -> Option<Guess> {
        self.first.iter().copied().find(|&guess| self.allows(&[], guess))
    }

    pub(crate) fn is_won(&self) -> bool {
        self.rows.last().is_some_and(|row| row.feedback == Feedback::WIN)
    }

    /// Whether `guess` is legal after the rows played and then `more`.
    pub(crate) fn allows(&self, more: &[Row], guess: Guess) -> bool {
        self.mode.allows(&self.game, &self.rows, guess) && self.mode.allows_after_all(&self.game, more, guess)
    }

    /// Whether a strategy may choose `guess` after `more` rows. It has to be legal, and if it is avoided, a candidate.
    pub(crate) fn offers(&self, more: &[Row], guess: Guess) -> bool {
        let is_candidate = || {
            self.game.is_answer(guess) && self.rows.iter().chain(more).all(|row| row.fits(&self.game, guess))
        };
        self.allows(more, guess) && (self.avoided.binary_search(&guess).is_err() || is_candidate())
    }

    /// The avoided guesses that are on offer now, and that a later row can take off it although the mode would not.
    pub(crate) fn avoided_candidates(&self) -> Vec<Guess> {
        let can_probe = matches!(self.mode, Mode::Normal | Mode::Hard);
        self.avoided.iter().copied().filter(|&guess| can_probe && self.offers(&[], guess)).collect()
    }

    /// The guesses that the mode allows next, in list order, without any probes that are to be avoided.
    pub fn legal_guesses(&self) -> Vec<Guess> {
        self.game.guesses().filter(|&guess| self.offers(&[], guess)).collect()
    }

    /// Checks that the game can have been played like this. Some answer need not fit the rows.
    ///
    /// # Errors
    /// A row or a guess is from another game, the mode does not suit the game or forbids a row, or a row
    /// follows a win.
    pub fn check(&self) -> Result<()> {
        self.check_own()?;
        if self.mode == Mode::Hard && self.game.letters().is_none() {
            return Err(Error::input(
                "hard mode is for games with letter tiles; use strict or candidates mode here",
            ));
        }
        if self.mode == Mode::Strict && self.game.has_questions() {
            return Err(Error::input(
                "a matrix does not say whether a question fits the replies so far; use candidates mode here",
            ));
        }
        for (turn, row) in self.rows.iter().enumerate() {
            if row.feedback == Feedback::WIN && turn + 1 < self.rows.len() {
                return Err(Error::input(format!(
                    "the game goes on after `{}` has won it",
                    self.game.name(row.guess)
                )));
            }
            if !self.mode.allows(&self.game, &self.rows[..turn], row.guess) {
                let before = self.clone().with_rows(self.rows[..turn].iter().copied());
                return before.check_guess(row.guess).map_err(|error| error.at(format!("row {}", turn + 1)));
            }
        }
        Ok(())
    }

    fn check_own(&self) -> Result<()> {
        let mut guesses =
            self.rows.iter().map(|row| &row.guess).chain(&self.first).chain(self.avoided.iter());
        guesses.try_for_each(|&guess| self.game.check_own(guess))?;
        match self.rows.iter().all(|row| self.game.has_feedback(row.feedback)) {
            true => Ok(()),
            false => Err(Error::input("a feedback is from another game")),
        }
    }

    /// Checks that `guess` is legal as the next one.
    ///
    /// # Errors
    /// It is from another game, or the mode forbids it. The message names the row and the rule.
    pub fn check_guess(&self, guess: Guess) -> Result<()> {
        self.game.check_own(guess).and_then(|()| self.check_own())?;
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
        self.check()?;
        let candidates = self.candidates();
        if candidates.is_empty() {
            return Err(Error::new(ErrorKind::Contradiction, "no answer fits these rows"));
        }
        if let Some(row) = self.rows.iter().find(|row| row.feedback == Feedback::WIN) {
            return Err(Error::input(format!("`{}` has already won the game", self.game.name(row.guess))));
        }
        Ok(candidates)
    }
}
