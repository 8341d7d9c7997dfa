//! A position's feedback codes together with its lanes, its bit planes and its pools.

use std::ops::Deref;
use std::sync::OnceLock;

use super::allowance::{Allowance, Shape};
use super::columns::Columns;
use super::hints::Hints;
use super::lanes::Lanes;
use super::pool::{Pool, Pools};
use super::{Answer, Bitset, Matrix, Roster};
use crate::error::Result;
use crate::game::{Guess, Puzzle};
use crate::kernel::{Kernel, Planes};

/// What a search or a strategy needs to know about one position, and about all that can follow it.
///
/// Sets of guesses are [`Bitset`]s over the [`Lanes`].
pub struct SearchMatrix {
    rows: Matrix,
    pub(super) lanes: Lanes,
    pub(super) columns: Columns,
    pools: Pools,
    /// The classes that each lane makes of all the answers, which many questions begin with.
    pub(super) opening_classes: OnceLock<Vec<usize>>,
    /// The number of rows that had been played at the position for which the matrix was built.
    pub played: usize,
    /// The bytes of the rows, the planes and the terms.
    pub size: usize,
}

impl Deref for SearchMatrix {
    type Target = Matrix;

    fn deref(&self) -> &Matrix {
        &self.rows
    }
}

impl SearchMatrix {
    /// The matrix whose columns are the candidates of `puzzle`.
    pub fn new(puzzle: &Puzzle, kernel: Kernel, allowance: Allowance) -> Result<Self> {
        let matrix = Matrix::new(&puzzle.game, puzzle.open_candidates()?, kernel, allowance)?;
        Self::from_rows(matrix, puzzle, allowance)
    }

    /// The matrix for the candidates of `puzzle`, unstored if the game allows that. See [`Matrix::light`].
    pub fn light(puzzle: &Puzzle, kernel: Kernel, allowance: Allowance) -> Result<Self> {
        let matrix = Matrix::light(&puzzle.game, puzzle.open_candidates()?, kernel, allowance)?;
        Self::from_rows(matrix, puzzle, allowance)
    }

    fn from_rows(matrix: Matrix, puzzle: &Puzzle, allowance: Allowance) -> Result<Self> {
        let legal = puzzle.game.guesses().filter(|&guess| puzzle.offers(&[], guess)).collect();
        let lanes = Lanes::new(&matrix, legal);

        let shape = Shape { guesses: puzzle.game.guesses().len(), answers: matrix.width(), allowance };
        let stored_lanes = if matrix.is_stored() { lanes.guesses.len() } else { 0 };
        let planes = Planes::size(stored_lanes, matrix.width(), matrix.codes());
        let size = (matrix.bytes().len() + matrix.scoring_size).saturating_add(planes);
        shape.check(size as u64)?;
        let columns = Columns::new(&matrix, &lanes.guesses, allowance.is_late)
            .map_err(|cause| shape.refused(size as u64, &cause))?;
        allowance.check_time()?;
        let pools = Pools::new(puzzle, &lanes, (allowance.memory - size) / 8);
        let played = puzzle.rows.len();
        Ok(Self { rows: matrix, lanes, columns, pools, opening_classes: OnceLock::new(), played, size })
    }

    /// Gets ready for many sweeps. Without this, the first few thousand are slower.
    pub fn expect_sweeps(&self) {
        self.columns.store(true);
    }

    #[inline]
    pub fn guess_at(&self, lane: usize) -> Guess {
        self.lanes.guesses[lane]
    }

    #[inline]
    pub fn lane_of(&self, guess: Guess) -> Option<usize> {
        self.lanes.of(guess)
    }

    /// Whether `guess` is one of `lanes`.
    pub fn has(&self, lanes: &Bitset, guess: Guess) -> bool {
        self.lane_of(guess).is_some_and(|lane| lanes.contains(lane))
    }

    /// The answers that `pool` allows as guesses.
    pub fn answers_in(&self, pool: &Pool) -> Vec<Answer> {
        let mut set: Vec<Answer> =
            self.lanes(pool).iter().filter_map(|lane| self.answer_of(self.guess_at(lane))).collect();
        set.sort_unstable();
        set
    }

    /// The lanes of `guesses`.
    pub fn lanes_of(&self, guesses: &[Guess]) -> Bitset {
        Bitset::of(self.lanes.guesses.len(), guesses.iter().filter_map(|&guess| self.lane_of(guess)))
    }

    /// The guesses of `lanes`, by their places in the list.
    pub fn in_list_order(&self, lanes: &Bitset) -> Bitset {
        let guesses = self.game.guesses().len();
        if self.count(lanes) == guesses {
            return Bitset::full(guesses);
        }
        Bitset::of(guesses, lanes.iter().map(|lane| self.guess_at(lane).index()))
    }

    /// The guesses of `pool`.
    #[inline]
    pub fn lanes<'a>(&'a self, pool: &'a Pool) -> &'a Bitset {
        pool.among(&self.lanes)
    }

    /// The pool at the position for which the matrix was built.
    pub fn first_pool(&self) -> Pool {
        self.pools.start()
    }

    /// Whether different feedbacks to a guess leave pools that share no guess.
    #[inline(always)]
    pub fn pools_are_disjoint(&self) -> bool {
        self.pools.are_disjoint()
    }

    /// Whether a pool is exactly the guesses that reuse some hints, as in hard mode.
    pub fn pools_are_hints(&self) -> bool {
        self.pools.are_hints()
    }

    /// Whether the mode alone says how a pool narrows. It does not where some candidates are avoided as probes.
    #[inline(always)]
    pub fn pools_follow_the_mode(&self) -> bool {
        self.pools.avoided.is_empty()
    }

    /// Whether `target` covers the pool that is left after a guess at a position of `pool`, given that the guess
    /// and the answer are both among the guesses of `target`.
    ///
    /// In hard mode it always does. The guess and the answer both have the greens and the letters
    /// that `target` demands, so the feedback shows them all, and demands them from then on.
    #[inline]
    pub fn leads_into(&self, pool: &Pool, target: &Pool) -> bool {
        self.pools.are_hints() && !pool.is_free() || target.covers(pool)
    }

    /// What is left of `pool` once `guess` has been scored against `witness`.
    #[inline]
    pub fn pool_after(&self, pool: &Pool, guess: Guess, witness: Answer) -> Pool {
        if pool.is_free() { Pool::Free } else { self.pools.narrow(self, &self.lanes, pool, guess, witness) }
    }

    /// The guesses of `pool`, on lanes of their own.
    pub fn roster(&self, pool: &Pool) -> Roster<'_> {
        let lanes = self.lanes(pool);
        let mut guesses = Vec::with_capacity(self.count(lanes));
        lanes.iter().for_each(|lane| guesses.push(self.lanes.guesses[lane]));
        Roster::new(self, guesses)
    }

    /// The number of `lanes`.
    pub fn count(&self, lanes: &Bitset) -> usize {
        if std::ptr::eq(lanes, &self.lanes.every) {
            self.lanes.guesses.len()
        } else {
            self.overlap(lanes, lanes)
        }
    }

    /// The words' hints, in a game of letters whose mode narrows the guesses.
    #[inline(always)]
    pub(super) fn hints(&self) -> Option<&Hints> {
        self.pools.hints.as_ref()
    }
}
