//! One way to ask, which the command line, Python and the web app all use.
//!
//! A [`Question`] states a position as people type it, and a [`Request`] says what is wanted there. Both are plain data that
//! deserialise. [`Solver::ask`] picks the call for the number of boards, and fills in the defaults and the usual time limit.
//!
//! ```
//! use deduce::{AdviceOptions, Question, Recipe, Solver};
//!
//! let game = Recipe::default().load()?;
//! let mut question = Question::default();
//! question.rows = vec!["tarse=BBYBB".into(), "colin=BYBYB".into()];
//!
//! let response = Solver::new(game.puzzle.game()).ask(&game, &question, &AdviceOptions::default())?;
//! assert_eq!(response.result.remaining, 5);
//! # Ok::<(), deduce::Error>(())
//! ```

mod question;
mod requests;
mod subject;

use std::time::Duration;

pub use question::{PlayedGame, Question};
pub use requests::{Evaluate, Rank, RegretOf, RegretsOf, ReviewGame, ReviewLog, Solve, ValueOf};
pub use subject::Subject;

use crate::analysis::Solver;
use crate::catalogue::Loaded;
use crate::error::Result;
use crate::game::{Boards, Puzzle};

/// Something that a solver can be asked for. [`AdviceOptions`](crate::AdviceOptions) asks for a hint, and this module has the others.
pub trait Request {
    /// What it comes back with.
    type Output: serde::Serialize;

    /// Answers it, for `question` about `game`. Programs call [`Solver::ask`] instead.
    ///
    /// # Errors
    /// As for [`Solver::ask`].
    fn answer(&self, solver: &Solver, question: &Question, game: &Loaded) -> Result<Response<Self::Output>>;
}

/// What a solver has to say to a [`Request`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Response<T> {
    /// What was asked for. It serialises as the command line's JSON.
    pub result: T,
    /// The position as it was understood.
    pub position: Boards,
    /// Remarks about how it was understood, each a line for the user.
    pub notes: Vec<String>,
}

impl Solver {
    /// Answers `request` at the position that `question` states in `game`, on any number of boards.
    ///
    /// # Errors
    /// The question cannot be [posed](Question::pose), the request does not suit it, or the call that serves it fails.
    pub fn ask<R: Request>(
        &self,
        game: &Loaded,
        question: &Question,
        request: &R,
    ) -> Result<Response<R::Output>> {
        request.answer(self, &question.clone().about(game), game)
    }

    /// Makes a `call` at `position`, with the time limit of `question`, or its own, or else the `usual` one.
    fn respond<T>(
        &self,
        question: &Question,
        position: Boards,
        usual: Option<Duration>,
        call: impl FnOnce(&Self, &Boards) -> Result<T>,
    ) -> Result<Response<T>> {
        let limit = question.time_limit.unwrap_or(self.engine.time_limit.or(usual));
        let result = call(&self.clone().with_time_limit(limit), &position)?;
        let mut notes = position.only().map(skipped_guesses).unwrap_or_default();
        notes.extend(question.in_digits(position.game())?.1);
        Ok(Response { result, notes, position })
    }
}

fn skipped_guesses(puzzle: Puzzle) -> Vec<String> {
    let skipped = puzzle.first.iter().filter(|&&guess| !puzzle.allows(&[], guess));
    skipped
        .map(|&guess| {
            format!("{} mode forbids `{}` here, so it is skipped", puzzle.mode, puzzle.game.name(guess))
        })
        .collect()
}
