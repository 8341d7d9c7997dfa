//! Checks a tree, a proof or a playbook.

use deduce::Posed;
use deduce::boards::Playbook;
use pyo3::prelude::*;

use crate::call::{Call, Fields, fields};
use crate::errors::OrRaise;
use crate::files::Tree;
use crate::waiting::Waiter;

/// With a `call`, the file has to be about its game and the rules that it names, and need not name them.
#[pyfunction]
pub fn verify<'py>(py: Python<'py>, bytes: Vec<u8>, call: Option<PyRef<Call>>) -> PyResult<Fields<'py>> {
    let subject = call.as_ref().map(|call| call.subject.clone()).unwrap_or_default();
    if Playbook::is_format_of(&bytes) {
        let (audit, _) = Waiter::new(py, None).run(move || {
            let playbook =
                Playbook::from_bytes(&bytes, subject.game.as_ref().map(|game| game.puzzle.game()))?;
            subject.check(&Posed::Several(playbook.boards().clone()))?;
            playbook.verify()
        })?;
        return fields(py, &audit);
    }
    let puzzle = call.as_ref().map(|call| call.puzzle("a tree or a proof")).transpose()?;
    let engine = call.map(|call| call.settings.clone()).unwrap_or_default();
    let (audit, _) = Waiter::new(py, None).run(move || engine.audit(&bytes, puzzle.as_ref()))?;
    audit.puzzle.clone().map(|puzzle| subject.check(&Posed::One(puzzle))).transpose().or_raise()?;
    let found = fields(py, &audit)?;
    found.set_item("tree", audit.tree.map(Tree))?;
    Ok(found)
}
