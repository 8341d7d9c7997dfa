//! Trees, and files as bytes.

use std::path::PathBuf;

use deduce::{Source, TreeFormat};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::game::{Start, names};

#[pyclass(frozen, module = "deduce_solver._engine")]
pub struct Tree(pub deduce::Tree);

#[pymethods]
impl Tree {
    /// `start` is needed only for a game with a feedback function.
    #[new]
    fn new(py: Python<'_>, bytes: &[u8], start: Option<&Start>) -> PyResult<Self> {
        py.detach(|| deduce::Tree::from_bytes(bytes, start.map(|start| &start.loaded.puzzle)))
            .map(Self)
            .or_raise()
    }

    fn first(&self) -> &str {
        self.0.puzzle().game().name(self.0.first())
    }

    fn games(&self) -> Vec<Vec<&str>> {
        self.0.games().map(|played| names(self.0.puzzle().game(), played.iter().copied())).collect()
    }

    fn after(&self, feedback: &str) -> PyResult<Option<Self>> {
        Ok(self.0.after(self.0.puzzle().game().parse_feedback(feedback).or_raise()?).map(Self))
    }

    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.to_bytes(TreeFormat::Json)).or_raise()
    }

    fn sheet(&self, py: Python<'_>, depth: u32) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.to_bytes(TreeFormat::Sheet(depth))).or_raise()
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(path)).or_raise()
    }
}

#[pyfunction]
pub fn read(py: Python<'_>, path: PathBuf, is_proof: bool) -> PyResult<Vec<u8>> {
    let source = py.detach(|| if is_proof { Source::read_proof(path) } else { Source::read(path) });
    Ok(source.or_raise()?.bytes().to_vec())
}

#[pyfunction]
pub fn save(py: Python<'_>, path: PathBuf, bytes: &[u8]) -> PyResult<()> {
    py.detach(|| deduce::files::save(path, bytes)).or_raise()
}
