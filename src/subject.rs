//! Whether a file is about the game and the rules that someone has named.

use crate::catalogue::Loaded;
use crate::error::{Error, Result};
use crate::game::{Game, Mode, Puzzle};
use crate::question::{Posed, Question};

/// What someone takes a proof, a tree or a playbook to be about. Whatever is left out may be anything.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Subject {
    /// The game, with its weights and its avoided probes.
    pub game: Option<Loaded>,
    /// The mode, which takes the place of the question's.
    pub mode: Option<Mode>,
    /// The limit, the boards, the rows and the forced guesses.
    pub question: Question,
}

impl Subject {
    /// Holds the position that a file is about against this.
    ///
    /// # Errors
    /// They differ, which has the kind [`ErrorKind::Invalid`](crate::ErrorKind::Invalid); or the rows cannot be read.
    pub fn check(&self, found: &Posed) -> Result<()> {
        let (own, count) = match found {
            Posed::One(puzzle) => (puzzle.clone(), 1),
            Posed::Several(boards) => (
                Puzzle::new(boards.game().clone()).with_max_guesses(boards.max_guesses()),
                boards.each().len(),
            ),
        };
        let differs = |what: String| Err(Error::invalid(format!("the file is about {what}")));
        let boards =
            self.question.boards.or(self.game.as_ref().map(|game| game.boards).filter(|&boards| boards > 1));
        match self.game.as_ref().map(|game| &game.puzzle) {
            Some(named) if named.game.without_weights() != own.game.without_weights() => {
                return differs(format!(
                    "another game: {}, not {}",
                    described(&own.game),
                    described(&named.game)
                ));
            }
            Some(named) if named.game != own.game => {
                return differs(format!(
                    "another game: it has {} weights",
                    if own.game.has_weights() { "other" } else { "no" }
                ));
            }
            Some(named) if !named.avoided.is_empty() && named.avoided != own.avoided => {
                return differs("other avoided probes".into());
            }
            _ => {}
        }
        if boards.is_some_and(|boards| boards != count) {
            return differs(crate::units::counted(count as u64, "board", "boards"));
        }
        if let Some(mode) = self.mode.filter(|&mode| mode != own.mode) {
            return differs(format!("{} mode, not {mode} mode", own.mode));
        }
        if self.question.max_guesses.is_some_and(|limit| limit != own.limit) {
            return differs(
                own.limit.map_or("play without a limit".into(), |limit| format!("a limit of {limit}")),
            );
        }
        let question = Question { mode: own.mode, boards: Some(count), ..self.question.clone() };
        let (has_rows, has_first) = match (question.pose(Puzzle::new(own.game))?, found) {
            (Posed::One(named), Posed::One(own)) => (named.rows == own.rows, named.first == own.first),
            (Posed::Several(named), Posed::Several(own)) => {
                (named.rows() == own.rows(), named.first() == own.first())
            }
            _ => unreachable!("the boards are as many"),
        };
        match (has_rows || question.rows.is_empty(), has_first || question.first.is_empty()) {
            (false, _) => differs("other rows".into()),
            (_, false) => differs("other forced guesses".into()),
            _ => Ok(()),
        }
    }
}

fn described(game: &Game) -> String {
    let sizes = || format!("one of {} answers and {} guesses", game.answers().len(), game.guesses().len());
    game.title().map_or_else(sizes, String::from)
}
