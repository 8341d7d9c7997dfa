//! The checker's own table of feedback, filled cell by cell from the plain rules.

use ahash::AHashMap;
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::game::{Feedback, Game, Guess, Row};
use crate::input::size_text;

/// One of the answers that a proof mentions, as its place among them.
pub type Column = u16;

/// The largest table that the checker will fill.
const MAX_SIZE: usize = 4_000_000_000;

/// Every guess scored against the answers that a proof mentions.
pub struct Scores {
    /// In list order.
    pub answers: Vec<Guess>,
    cells: Vec<u16>,
    /// For each guess, the feedback that each number in its row stands for.
    legends: Vec<Vec<Feedback>>,
}

impl Scores {
    pub fn new(game: &Game, answers: Vec<Guess>) -> Result<Self> {
        let count = game.guesses().len() * answers.len();
        let mut cells = Vec::new();
        if 2 * count > MAX_SIZE || cells.try_reserve_exact(count).is_err() {
            let (size, limit) = (size_text(2 * count), size_text(MAX_SIZE));
            return Err(Error::too_large(format!(
                "checking needs {size}, over the free memory or the limit of {limit}"
            )));
        }
        cells.resize(count, 0);
        let fill = |(guess, row): (usize, &mut [u16])| {
            let (mut numbers, mut legend) = (AHashMap::with_capacity(answers.len().min(256)), Vec::new());
            for (cell, &answer) in row.iter_mut().zip(&answers) {
                let feedback = game.feedback(Guess(guess as u32), answer);
                *cell = *numbers.entry(feedback).or_insert_with(|| {
                    legend.push(feedback);
                    (legend.len() - 1) as u16
                });
            }
            legend
        };
        let legends = cells.par_chunks_mut(answers.len().max(1)).enumerate().map(fill).collect();
        Ok(Self { answers, cells, legends })
    }

    /// A number for each answer, equal where `guess` gets equal feedback.
    pub fn numbers(&self, guess: Guess) -> &[u16] {
        &self.cells[guess.index() * self.answers.len()..][..self.answers.len()]
    }

    /// The feedback behind each of those numbers.
    pub fn legend(&self, guess: Guess) -> &[Feedback] {
        &self.legends[guess.index()]
    }

    pub fn row(&self, guess: Guess, answer: Column) -> Row {
        Row { guess, feedback: self.legend(guess)[usize::from(self.numbers(guess)[usize::from(answer)])] }
    }

    pub fn column(&self, answer: Guess) -> Option<Column> {
        self.answers.binary_search(&answer).ok().map(|column| column as Column)
    }

    /// The answers that fit all of `rows`.
    pub fn fitting(&self, rows: &[Row]) -> Vec<Column> {
        let mut set: Vec<Column> = (0..self.answers.len() as Column).collect();
        for row in rows {
            let wanted = self.legend(row.guess).iter().position(|&feedback| feedback == row.feedback);
            let numbers = self.numbers(row.guess);
            set.retain(|&answer| Some(usize::from(numbers[usize::from(answer)])) == wanted);
        }
        set.shrink_to_fit();
        set
    }

    /// Does some member of `set`, when guessed, tell all of it apart?
    pub fn has_separating_member(&self, set: &[Column]) -> bool {
        set.iter().any(|&member| {
            let numbers = self.numbers(self.answers[usize::from(member)]);
            let number = |answer: &Column| numbers[usize::from(*answer)];
            (1..set.len()).all(|at| set[..at].iter().all(|earlier| number(earlier) != number(&set[at])))
        })
    }
}
