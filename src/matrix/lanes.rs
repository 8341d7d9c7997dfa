//! The numbering of the guesses in a matrix's bit planes.

use std::cmp::Reverse;

use rayon::slice::ParallelSliceMut;

use super::{Answer, Bitset, Matrix};
use crate::game::Guess;
use crate::tuning;

/// A lane for each guess that is legal at the start.
///
/// Good guesses get the first lanes, so that a sweep for the best one raises its threshold early and
/// leaves the later blocks quickly.
pub struct Lanes {
    /// The guess in each lane.
    pub guesses: Vec<Guess>,
    /// The inverse of `guesses`.
    numbers: Vec<Option<u32>>,
    pub every: Bitset,
}

impl Lanes {
    pub fn new(matrix: &Matrix, legal: Vec<Guess>) -> Self {
        let guesses = if matrix.is_stored() { best_first(matrix, legal) } else { legal };
        let mut numbers = vec![None; matrix.game.guesses().len()];
        for (lane, guess) in guesses.iter().enumerate() {
            numbers[guess.index()] = Some(lane as u32);
        }
        Self { every: Bitset::full(guesses.len()), guesses, numbers }
    }

    #[inline]
    pub fn of(&self, guess: Guess) -> Option<usize> {
        self.numbers[guess.index()].map(|lane| lane as usize)
    }
}

/// Orders `guesses` by the classes that they make of an even sample of the answers.
fn best_first(matrix: &Matrix, guesses: Vec<Guess>) -> Vec<Guess> {
    let sample: Vec<Answer> =
        matrix.all().into_iter().step_by(matrix.width().div_ceil(tuning::LANE_SAMPLE)).collect();
    let classes = matrix.classes_of_each(&guesses, &sample);
    let mut scored: Vec<_> =
        classes.into_iter().map(|classes| Reverse(classes as u16)).zip(guesses).collect();
    scored.par_sort_unstable();
    scored.into_iter().map(|(_, guess)| guess).collect()
}
