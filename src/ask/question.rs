//! A position as people state it, on one board or on several.

use std::time::Duration;

use serde::{Deserialize, Deserializer};

use crate::analysis::{Suspect, suspects};
use crate::catalogue::Loaded;
use crate::error::{Error, Result, Setting};
use crate::game::{Boards, Game, Guess, Mode, Puzzle};
use crate::notation::{Colours, Share, Transcript};

/// The rules and the rows that someone has typed. With the start of a game, they make a position.
///
/// ```
/// use deduce::{Puzzle, Question};
///
/// let mut question = Question::default();
/// question.rows = vec!["tarse=BBYBB".into(), "colin=BYBYB".into()];
/// let position = question.pose(Puzzle::built_in("wordle")?)?;
/// assert_eq!((position.each()[0].candidates().len(), position.turns_left()), (5, Some(4)));
/// # Ok::<(), deduce::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Question {
    /// Which guesses stay legal.
    pub mode: Mode,
    /// The limit on guesses, or that there is none. If this is missing, the game has its usual one.
    #[serde(deserialize_with = "given")]
    pub max_guesses: Option<Option<u32>>,
    /// The number of boards, unless it is one or comes [from the game](Question::about).
    pub boards: Option<usize>,
    /// The turns played, as [`Game::parse_rows`](crate::Game::parse_rows) or [`Boards::row`] reads them.
    pub rows: Vec<String>,
    /// The guesses that are forced next.
    pub first: Vec<String>,
    /// The time for the answer, which deserialises from seconds, or that there is no limit. If this is missing, the solver's
    /// own limit holds, or else the usual one for the request.
    #[serde(deserialize_with = "seconds")]
    pub time_limit: Option<Option<Duration>>,
}

/// A game that is ready for review.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PlayedGame {
    /// The position after its last turn.
    pub end: Boards,
    /// The answer of a single board, if it was named apart from the rows.
    pub secret: Option<Guess>,
    /// What the star of a share block has done to the mode.
    pub note: Option<String>,
}

fn given<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<u32>>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<Duration>>, D::Error> {
    let limit = Option::deserialize(deserializer)?.map(Duration::try_from_secs_f64).transpose();
    limit.map(Some).map_err(|_| serde::de::Error::custom("a time limit is a number of seconds, from 0 up"))
}

impl Question {
    /// The same question about the game of a recipe, which in `quordle` is on four boards unless it names a number.
    #[must_use]
    pub fn about(self, loaded: &Loaded) -> Self {
        Self { boards: self.boards.or((loaded.boards > 1).then_some(loaded.boards)), ..self }
    }

    /// The position after the rows.
    ///
    /// # Errors
    /// A row or a guess cannot be read or is illegal, or the rules do not suit the game or each other.
    pub fn pose(&self, start: Puzzle) -> Result<Boards> {
        self.in_digits(start.game())?.0.posed(start)
    }

    /// The same question with digits in place of the colours of pegs, and a line that says which is which.
    pub(super) fn in_digits(&self, game: &Game) -> Result<(Self, Option<String>)> {
        let colours = &mut Colours::default();
        let mut translated =
            |texts: &[String]| texts.iter().map(|text| colours.translate(game, text)).collect::<Result<_>>();
        let question =
            Self { rows: translated(&self.rows)?, first: translated(&self.first)?, ..self.clone() };
        Ok((question, colours.legend(game)))
    }

    fn posed(&self, start: Puzzle) -> Result<Boards> {
        let start = self.start(start)?;
        let Some(puzzle) = start.only() else {
            let first = start.first().to_vec();
            return Ok(after_rows(start, &self.rows)?.with_first(first));
        };
        let (rows, next) = start.game().parse_rows(&self.rows)?;
        let puzzle = puzzle.with_rows(rows).with_first(next.into_iter().chain(start.first().iter().copied()));
        puzzle.check().map(|()| puzzle.into())
    }

    /// The typos that could explain why the mode forbids a row: the smallest changes to one feedback after which it allows all.
    pub fn suspects(&self, start: Puzzle) -> Vec<Suspect> {
        let free =
            Self { mode: Mode::Normal, ..self.clone() }.pose(start).ok().and_then(|boards| boards.only());
        free.map(|puzzle| suspects(&puzzle.with_mode(self.mode))).unwrap_or_default()
    }

    /// Reads the rows as a whole game, in any of the forms that a [`Transcript`] takes. On several boards they are rows,
    /// or guesses with a share block or with the `secret` of each, as `A,B`.
    ///
    /// # Errors
    /// As for [`Question::pose`] and [`Transcript::parse`].
    pub fn played(&self, start: Puzzle, secret: Option<&str>) -> Result<PlayedGame> {
        let (question, _) = self.in_digits(start.game())?;
        let start = question.start(start)?;
        match start.only() {
            Some(start) => question.played_on_one(start.with_first([]), secret),
            None => {
                Ok(PlayedGame { end: question.played_on_several(start, secret)?, secret: None, note: None })
            }
        }
    }

    fn start(&self, start: Puzzle) -> Result<Boards> {
        if self.max_guesses.flatten().is_some_and(|limit| !(1..=65_535).contains(&limit)) {
            return Err(Error::input("the limit on guesses is from 1 to 65,535").see(Setting::MaxGuesses));
        }
        let first = start.game().parse_guesses(&self.first).map_err(|error| error.see(Setting::First))?;
        let boards = Boards::new(&start.with_mode(self.mode).with_first(first), self.boards.unwrap_or(1))?;
        let limit = self.max_guesses.unwrap_or(boards.max_guesses());
        Ok(boards.with_max_guesses(limit))
    }

    fn played_on_one(&self, start: Puzzle, secret: Option<&str>) -> Result<PlayedGame> {
        let game = &start.game().clone();
        let told = Transcript::parse(game, &self.rows, secret.map(|name| game.guess(name)).transpose()?)?;
        let end = start.with_rows(told.rows);
        if !told.is_hard || end.mode() != Mode::Normal {
            return Ok(PlayedGame { end: end.into(), secret: told.secret, note: None });
        }
        let hard = end.clone().with_mode(Mode::Hard);
        let (end, text) = match hard.check() {
            Ok(()) => (hard, "the share block has the star of hard mode, so that is the mode".into()),
            Err(broken) => (end, format!("the share block has a star, but the mode stays normal: {broken}")),
        };
        Ok(PlayedGame { end: end.into(), secret: told.secret, note: Some(text) })
    }

    fn played_on_several(&self, start: Boards, secrets: Option<&str>) -> Result<Boards> {
        let game = &start.game().clone();
        let (pasted, typed): (Vec<&str>, Vec<&str>) =
            self.rows.iter().map(String::as_str).partition(|text| Share::is_part(text));
        match (secrets, game.parse_guesses(&typed)) {
            (_, guesses) if !pasted.is_empty() => start.after_share(&pasted.join("\n"), &guesses?),
            (Some(secrets), guesses) => {
                let secrets = game.parse_guesses(&[secrets])?;
                guesses?
                    .into_iter()
                    .try_fold(start, |boards, guess| boards.after(boards.scored(guess, &secrets)?))
            }
            (None, Ok(_)) => {
                Err(Error::input("give rows, or name the secret of each board").see(Setting::Secret))
            }
            (None, Err(_)) => after_rows(start, &self.rows),
        }
    }
}

fn after_rows(start: Boards, rows: &[String]) -> Result<Boards> {
    rows.iter().zip(1..).try_fold(start, |boards, (text, number): (_, usize)| {
        let after = boards.row(text).and_then(|row| boards.after(row));
        after.map_err(|error| Error::new(error.kind(), format!("row {number}: {error}")))
    })
}
