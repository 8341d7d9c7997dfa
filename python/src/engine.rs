//! What is kept between calls: the library's solver, and the matrix that arrays come from.

use std::sync::Arc;

use deduce::results::FeedbackMatrix;
use deduce::{Game, Solver};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{InputError, OrRaise};
use crate::game::Start;
use crate::position::Position;

#[pyclass(frozen, module = "deduce_solver._engine")]
pub struct Engine {
    pub settings: deduce::Engine,
    /// Locked only while attached to Python, so that a fork never finds it locked.
    kept: Mutex<Kept>,
}

struct Kept {
    process: u32,
    solver: Solver,
    matrix: Option<Arc<FeedbackMatrix>>,
}

impl Kept {
    fn new(solver: Solver) -> Self {
        Self { process: std::process::id(), solver, matrix: None }
    }
}

impl Engine {
    /// A fork leaves the solver's threads behind, so the child starts afresh. It must not even drop what they may hold.
    pub fn solver(&self) -> Solver {
        let kept = &mut *self.kept.lock();
        if kept.process != std::process::id() {
            let fresh = Kept::new(self.settings.solver(kept.solver.game()));
            std::mem::forget(std::mem::replace(kept, fresh));
        }
        kept.solver.clone()
    }

    fn matrix_of(&self, py: Python<'_>, game: &Game) -> PyResult<Arc<FeedbackMatrix>> {
        let solver = self.solver();
        if let Some(matrix) = self.kept.lock().matrix.clone().filter(|matrix| matrix.game() == game) {
            return Ok(matrix);
        }
        let matrix = Arc::new(py.detach(|| solver.matrix(game)).or_raise()?);
        self.kept.lock().matrix = Some(matrix.clone());
        Ok(matrix)
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(start: &Start, threads: Option<i64>, memory: Option<usize>) -> PyResult<Self> {
        let settings = match threads {
            None => deduce::Engine::new(),
            Some(threads @ 1..=1024) => deduce::Engine::new().with_threads(threads as usize),
            Some(_) => return Err(InputError::new_err("the number of threads is from 1 to 1,024")),
        };
        let settings = memory.into_iter().fold(settings, deduce::Engine::with_memory);
        Ok(Self { kept: Mutex::new(Kept::new(settings.solver(start.game()))), settings })
    }

    /// The rows of the matrix, with a column for each candidate.
    fn matrix<'py>(&self, py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyBytes>> {
        let (game, candidates) = (&position.game, &position.candidates);
        let matrix = self.matrix_of(py, game)?;
        if candidates.len() == game.answers().len() {
            return copied(py, matrix.bytes());
        }
        let row_size = matrix.bytes().len() / game.guesses().len();
        let code_size = row_size / game.answers().len();
        let columns = candidates.iter().filter_map(|answer| game.answers().binary_search(answer).ok());
        let places: Vec<usize> =
            columns.flat_map(|column| column * code_size..(column + 1) * code_size).collect();
        PyBytes::new_with(py, places.len() * game.guesses().len(), |cells| {
            let rows = matrix.bytes().chunks(row_size);
            let picked = rows.flat_map(|row| places.iter().map(|&place| row[place]));
            cells.iter_mut().zip(picked).for_each(|(cell, byte)| *cell = byte);
            Ok(())
        })
    }

    fn class_sizes<'py>(
        &self,
        py: Python<'py>,
        position: &Position,
        weighted: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let matrix = self.matrix_of(py, &position.game)?;
        let sizes = py.detach(|| matrix.class_sizes(&position.candidates, weighted)).or_raise()?;
        copied(py, bytemuck::cast_slice(&sizes))
    }

    fn scores<'py>(&self, py: Python<'py>, position: &Position, by: &str) -> PyResult<Bound<'py, PyBytes>> {
        let (by, matrix) = (by.parse().or_raise()?, self.matrix_of(py, &position.game)?);
        let scores = py.detach(|| matrix.scores(&position.candidates, &by)).or_raise()?;
        copied(py, bytemuck::cast_slice(&scores))
    }
}

/// Raises `MemoryError` where `PyBytes::new` would panic.
pub fn copied<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |copy| {
        copy.copy_from_slice(bytes);
        Ok(())
    })
}
