//! The library's errors as the exceptions of `errors.py`, with each setting called by its keyword.

use deduce::{Error, ErrorKind, Setting};
use pyo3::import_exception;
use pyo3::prelude::*;
use serde::Deserialize;

import_exception!(deduce_solver.errors, DeduceError);
import_exception!(deduce_solver.errors, InputError);
import_exception!(deduce_solver.errors, ContradictionError);
import_exception!(deduce_solver.errors, FileError);
import_exception!(deduce_solver.errors, StoppedError);
import_exception!(deduce_solver.errors, TooLargeError);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for deduce::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error))
    }
}

pub fn exception(error: &Error) -> PyErr {
    let message = match error.setting() {
        Some(setting) => format!("{error} (see `{}`)", keyword(setting)),
        None => error.to_string(),
    };
    match error.kind() {
        ErrorKind::Input | ErrorKind::Invalid => InputError::new_err(message),
        ErrorKind::Contradiction => ContradictionError::new_err(message),
        ErrorKind::Io => FileError::new_err(message),
        ErrorKind::Stopped => StoppedError::new_err(message),
        ErrorKind::TooLarge => TooLargeError::new_err(message),
        _ => DeduceError::new_err(message),
    }
}

/// Each keyword has the name that its setting serialises as.
fn keyword(setting: Setting) -> String {
    Python::attach(|py| pythonize::pythonize(py, &setting).map(|name| name.to_string()).unwrap_or_default())
}

/// Reads a value of the library from Python's dicts, lists and strings.
pub fn parsed<'a, T: Deserialize<'a>>(value: &'a Bound<'_, PyAny>) -> PyResult<T> {
    pythonize::depythonize(value).map_err(|error| InputError::new_err(error.to_string()))
}
