//! Checks a tree, a proof or a playbook.

use deduce::boards::Playbook;
use deduce::{Engine, Game, Puzzle};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::call::{Call, Fields, fields};
use crate::errors::InputError;
use crate::files::Tree;
use crate::waiting::Waiter;

/// With a `call`, the file has to be about its game, and need not name it.
#[pyfunction]
pub fn verify<'py>(py: Python<'py>, bytes: Vec<u8>, call: Option<PyRef<Call>>) -> PyResult<Fields<'py>> {
    let ours = call.as_ref().map(|call| call.start.game().clone());
    let (found, game) = if Playbook::is_format_of(&bytes) {
        replay(py, bytes, ours.clone())?
    } else {
        let puzzle = call.as_ref().map(|call| call.puzzle("a tree or a proof")).transpose()?;
        audit(py, bytes, call.map(|call| call.settings.clone()).unwrap_or_default(), puzzle)?
    };
    if ours.zip(game.clone()).is_some_and(|(ours, game)| ours != game) {
        return Err(InputError::new_err("the file is about another game than the solver's"));
    }
    found.set_item("game", game.as_ref().and_then(Game::title))?;
    Ok(found)
}

fn replay(py: Python<'_>, bytes: Vec<u8>, own: Option<Game>) -> PyResult<(Fields<'_>, Option<Game>)> {
    let ((audit, playbook), _) = Waiter::new(py, None).run(move || {
        let playbook = Playbook::from_bytes(&bytes, own.as_ref())?;
        Ok((playbook.verify()?, playbook))
    })?;
    let found = fields(py, &audit)?;
    found.set_item("max_guesses", playbook.boards().max_guesses())?;
    Ok((found, Some(playbook.boards().game().clone())))
}

fn audit(
    py: Python<'_>,
    bytes: Vec<u8>,
    engine: Engine,
    puzzle: Option<Puzzle>,
) -> PyResult<(Fields<'_>, Option<Game>)> {
    let (audit, _) = Waiter::new(py, None).run(move || engine.audit(&bytes, puzzle.as_ref()))?;
    let (found, puzzle) = (fields(py, &audit)?, audit.puzzle.as_ref());
    found.set_item("mode", pythonize(py, &puzzle.map(Puzzle::mode))?)?;
    found.set_item("max_guesses", puzzle.and_then(Puzzle::max_guesses))?;
    found.set_item("tree", audit.tree.map(Tree))?;
    Ok((found, puzzle.map(|puzzle| puzzle.game().clone())))
}
