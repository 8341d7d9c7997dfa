//! A copy of a position, which Python may keep for as long as it likes.

use deduce::{Game, Guess, Puzzle, Row};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::game::names;

#[pyclass(frozen, module = "deduce_solver._engine")]
pub struct Position {
    pub game: Game,
    pub candidates: Vec<Guess>,
    legal: Vec<Guess>,
    rows: Vec<Row>,
    #[pyo3(get)]
    turns_left: Option<u32>,
}

impl From<&deduce::Position<'_>> for Position {
    fn from(position: &deduce::Position) -> Self {
        Self {
            game: position.game().clone(),
            candidates: position.candidates().collect(),
            legal: position.legal_guesses().collect(),
            rows: position.rows().to_vec(),
            turns_left: position.turns_left(),
        }
    }
}

impl From<&Puzzle> for Position {
    fn from(puzzle: &Puzzle) -> Self {
        Self {
            game: puzzle.game().clone(),
            candidates: puzzle.candidates(),
            legal: puzzle.legal_guesses(),
            rows: puzzle.rows().to_vec(),
            turns_left: puzzle.turns_left(),
        }
    }
}

impl Position {
    /// A byte for each guess, which is one for those of `some`.
    fn mask(&self, some: &[Guess]) -> Vec<u8> {
        let mut mask = vec![0; self.game.guesses().len()];
        some.iter().for_each(|guess| mask[guess.index()] = 1);
        mask
    }

    pub fn guess(&self, name: &str) -> PyResult<Guess> {
        self.game.guess(name).or_raise()
    }
}

#[pymethods]
impl Position {
    fn candidates(&self) -> Vec<&str> {
        names(&self.game, self.candidates.iter().copied())
    }

    fn weights(&self) -> Vec<u64> {
        self.candidates.iter().map(|&answer| self.game.weight(answer)).collect()
    }

    fn rows(&self) -> Vec<(&str, String)> {
        self.rows
            .iter()
            .map(|row| (self.game.name(row.guess), self.game.feedback_text(row.feedback)))
            .collect()
    }

    fn is_candidate(&self) -> Vec<u8> {
        self.mask(&self.candidates)
    }

    fn is_legal(&self) -> Vec<u8> {
        self.mask(&self.legal)
    }
}
