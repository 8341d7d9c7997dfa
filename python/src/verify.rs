//! Checks a tree, a proof or a playbook.

use pyo3::prelude::*;

use crate::call::{Call, Fields, fields};
use crate::errors::InputError;
use crate::files::Tree;
use crate::waiting::Waiter;

/// With a `call`, the file has to be about its game and the rules that it names, and need not name them.
#[pyfunction]
pub fn verify<'py>(py: Python<'py>, bytes: Vec<u8>, call: Option<PyRef<Call>>) -> PyResult<Fields<'py>> {
    let (engine, subject) =
        call.map(|call| (call.settings.clone(), call.subject.clone())).unwrap_or_default();
    let (audit, _) = Waiter::new(py, None).run(move || engine.audit_against(&bytes, &subject))?;
    if audit.is_off_subject {
        return Err(InputError::new_err(audit.reason));
    }
    let found = fields(py, &audit)?;
    found.set_item("tree", audit.any_tree.map(Tree))?;
    Ok(found)
}
