//! The start of a game, made from a recipe.

use deduce::{Game, Guess, Loaded, Recipe};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::errors::{InputError, OrRaise, parsed};

#[pyclass(frozen, module = "deduce_solver._engine")]
pub struct Start {
    pub loaded: Loaded,
    /// The game of a feedback function, which the recipe started from.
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
    /// A `rule` is the names, how many of the first are answers, and a table of 32-bit feedbacks with a row for each guess.
    #[new]
    fn new(recipe: &Bound<'_, PyAny>, rule: Option<(Vec<String>, usize, &[u8])>) -> PyResult<Self> {
        Self::load(recipe, rule.map(|(names, answers, table)| tabulated(names, answers, table)).transpose()?)
    }

    /// Another recipe with the same rule.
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

    fn feedback(&self, guess: &str, secret: &str) -> PyResult<String> {
        Ok(self.game().score(guess, secret).or_raise()?.feedback)
    }
}

pub fn names(game: &Game, guesses: impl IntoIterator<Item = Guess>) -> Vec<&str> {
    guesses.into_iter().map(|guess| game.name(guess)).collect()
}

fn tabulated(names: Vec<String>, answers: usize, table: &[u8]) -> PyResult<Game> {
    let (count, (cells, _)) = (names.len(), table.as_chunks::<4>());
    if count.checked_mul(count) != Some(cells.len()) {
        return Err(InputError::new_err("the table of feedbacks needs a cell for each pair of names"));
    }
    let cells = cells.to_vec();
    let game = Game::from_rule(names, move |guess, secret| u32::from_ne_bytes(cells[guess * count + secret]));
    game.and_then(|game| game.with_answers(game.guesses().take(answers))).or_raise()
}
