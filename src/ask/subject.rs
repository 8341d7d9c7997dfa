//! Whether a file is about the game and the rules that someone has named.

use super::Question;
use crate::analysis::Engine;
use crate::catalogue::Loaded;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Boards, Game, Mode, Objective, Puzzle};
use crate::proof::Audit;
use crate::store::Document;

/// What someone takes a proof, a tree or a playbook to be about. Whatever is left out may be anything.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Subject {
    /// The game, with its weights and its avoided probes.
    pub game: Option<Loaded>,
    /// The mode, which takes the place of the question's.
    pub mode: Option<Mode>,
    /// The aim. With the fewest losses, the games of a tree may pass the limit.
    pub minimize: Option<Objective>,
    /// The limit, the boards, the rows and the forced guesses; and the time that the check may take.
    pub question: Question,
}

impl Engine {
    /// Like [`Engine::audit`], for a file that has to be about `subject`. A tree that names no game is taken to be.
    ///
    /// # Errors
    /// As for [`Engine::audit`], or the rows of `subject` cannot be read.
    pub fn audit_against(&self, bytes: &[u8], subject: &Subject) -> Result<Audit> {
        self.audit_document(&mut Document::of_bytes(bytes), subject)
    }

    /// Like [`Engine::audit_against`], for a proof that need not fit the memory.
    ///
    /// # Errors
    /// As for that.
    pub fn audit_document(&self, document: &mut Document, subject: &Subject) -> Result<Audit> {
        let question = Question { mode: subject.mode.unwrap_or_default(), ..subject.question.clone() };
        let named = subject
            .game
            .as_ref()
            .map(|game| question.clone().about(game).pose(game.puzzle.clone()))
            .transpose()?;
        let named = named.map(|position| position.each().swap_remove(0));
        let mut audit = self.audit_within(question.time_limit.flatten(), document, named.as_ref())?;
        if subject.minimize == Some(Objective::Losses)
            && audit.minimize.is_none()
            && let Some(tree) = audit.any_tree.take()
        {
            audit = tree.playing_on().verify()?;
        }
        match audit.position.as_ref().map(|position| subject.check(position, audit.minimize)).transpose() {
            Err(fault) if fault.kind() == ErrorKind::Invalid => {
                Ok(Audit { is_off_subject: true, ..audit.refused(fault) })
            }
            outcome => outcome.map(|_| audit),
        }
    }
}

impl Subject {
    /// Holds the position and the aim that a file is about against this. A difference has the kind [`ErrorKind::Invalid`].
    fn check(&self, found: &Boards, minimize: Option<Objective>) -> Result<()> {
        let (own, count) = (&found.start, found.count());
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
        let named = question.pose(Puzzle::new(own.game.clone()))?;
        if !question.rows.is_empty() && named.rows() != found.rows() {
            return differs("other rows".into());
        }
        if !question.first.is_empty() && named.first() != found.first() {
            return differs("other forced guesses".into());
        }
        if self.minimize.zip(minimize).is_some_and(|(named, own)| named != own) {
            return differs("another aim".into());
        }
        Ok(())
    }
}

fn described(game: &Game) -> String {
    let sizes = || format!("one of {} answers and {} guesses", game.answers().len(), game.guesses().len());
    game.title().map_or_else(sizes, String::from)
}
