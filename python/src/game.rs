//! The start of a game, made from a recipe.

use std::path::PathBuf;

use deduce::{Game, Guess, Loaded, Recipe};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::errors::{OrRaise, parsed};

/// The questions, the answers, the replies, and a row for each question with the 32-bit number of each reply.
type Matrix<'a> = (Vec<String>, Vec<String>, Vec<String>, &'a [u8]);

#[pyclass(frozen, module = "deduce_solver._engine")]
pub struct Start {
    pub loaded: Loaded,
    /// The game of an array or a feedback function, which the recipe started from.
    own: Option<Game>,
}

impl Start {
    pub fn game(&self) -> &Game {
        self.loaded.puzzle.game()
    }

    fn load(recipe: &Bound<'_, PyAny>, own: Option<Game>) -> PyResult<Self> {
        let (py, mut recipe) = (recipe.py(), parsed::<Recipe>(recipe)?);
        recipe.own.clone_from(&own);
        Ok(Self { loaded: py.detach(|| recipe.load()).or_raise()?, own })
    }
}

#[pymethods]
impl Start {
    #[new]
    fn new(recipe: &Bound<'_, PyAny>, matrix: Option<Matrix>) -> PyResult<Self> {
        Self::load(recipe, matrix.map(tabulated).transpose()?)
    }

    /// Another recipe with the same matrix.
    fn varied(&self, recipe: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::load(recipe, self.own.clone())
    }

    fn describe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.loaded.describe())?)
    }

    fn notes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.loaded.notes)?)
    }

    fn title(&self) -> Option<&str> {
        self.game().title()
    }

    fn boards(&self) -> usize {
        self.loaded.boards
    }

    fn guesses(&self) -> Vec<&str> {
        names(self.game(), self.game().guesses())
    }

    fn answers(&self) -> Vec<&str> {
        names(self.game(), self.game().answers().iter().copied())
    }

    fn save_matrix(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.game().save_matrix(path)).or_raise()
    }

    fn feedback(&self, guess: &str, secret: &str) -> PyResult<String> {
        Ok(self.game().score(guess, secret).or_raise()?.feedback)
    }
}

pub fn names(game: &Game, guesses: impl IntoIterator<Item = Guess>) -> Vec<&str> {
    guesses.into_iter().map(|guess| game.name(guess)).collect()
}

fn tabulated((questions, answers, replies, cells): Matrix) -> PyResult<Game> {
    let cells = cells.as_chunks::<4>().0.iter().map(|&cell| u32::from_ne_bytes(cell));
    Game::from_matrix(&questions, &answers, &replies, cells).or_raise()
}
