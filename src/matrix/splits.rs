//! The classes that every guess makes of one set, and the batches of its subsets that those serve.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::slab::Slab;
use super::{Answer, Matrix, with_rows};
use crate::game::Guess;
use crate::kernel::{Most, Partition, Rows};

pub struct Splits<'a> {
    matrix: &'a Matrix,
    slab: Slab<'a>,
    /// The classes of each guess that has been asked about. Empty if they would not fit the memory.
    kept: Vec<OnceLock<Partition>>,
}

impl<'a> Splits<'a> {
    pub fn new(matrix: &'a Matrix, set: &'a [Answer], memory: usize) -> Self {
        let guesses = matrix.game.guesses().len();
        let fits = guesses.saturating_mul(size_of_val(set) + size_of::<Partition>()) <= memory;
        Self {
            matrix,
            slab: matrix.slab(set, guesses),
            kept: vec![OnceLock::new(); if fits { guesses } else { 0 }],
        }
    }

    pub fn of(&self, guess: Guess) -> Cow<'_, Partition> {
        let split = || self.slab.partition(guess);
        self.kept
            .get(guess.index())
            .map_or_else(|| Cow::Owned(split()), |kept| Cow::Borrowed(kept.get_or_init(split)))
    }

    /// Raises what is known of the `most` classes that one of `guesses` makes of each of `subsets`. A win counts as `win`
    /// classes. Once `is_late` says so, guesses are left untried.
    pub fn most_classes(
        &self,
        (guesses, win): (&[Guess], usize),
        subsets: &[&[Answer]],
        most: &mut [Most],
        is_late: &(dyn Fn() -> bool + Sync),
    ) {
        let (matrix, split) = (self.matrix, &|at: usize| self.of(guesses[at]));
        with_rows!(matrix, rows => {
            let rows = &Vec::from_iter(guesses.iter().map(|&guess| (rows.of(guess), matrix.answer_of(guess))));
            matrix.kernel.most_classes(Rows { rows, codes: matrix.codes(), win, split }, subsets, most, is_late);
        });
    }
}
