//! A puzzle's matrix with its bit planes: the questions that are asked of every guess at once.

use std::cmp::Reverse;
use std::ops::Deref;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::build::Shape;
use super::columns::Columns;
use super::hints::Hints;
use super::pool::{Pool, Pools};
use super::{Answer, Bitset, Matrix, Roster, with_rows};
use crate::error::Result;
use crate::game::{Guess, Puzzle};
use crate::kernel::{BLOCK, Kernel, Planes, Separation};

/// Everything that a search or a strategy needs to know about one puzzle.
///
/// Each guess that is legal at the start has a *lane* in the planes. Sets of guesses are
/// [`Bitset`]s over the lanes. Good guesses get the first lanes, so that a sweep for the best one
/// raises its threshold early and leaves the later blocks quickly.
pub struct Board {
    matrix: Matrix,
    columns: Columns,
    guesses: Vec<Guess>,
    lanes: Vec<Option<u32>>,
    every_lane: Bitset,
    pools: Pools,
    /// The classes that each lane makes of all the answers, which many questions begin with.
    opening_classes: OnceLock<Vec<usize>>,
    /// The part of the memory allowance that is left for tables.
    pub spare_memory: usize,
}

impl Deref for Board {
    type Target = Matrix;

    fn deref(&self) -> &Matrix {
        &self.matrix
    }
}

impl Board {
    /// The board whose columns are the candidates of `puzzle`.
    pub fn new(puzzle: &Puzzle, kernel: Kernel, memory: usize) -> Result<Self> {
        let matrix = Matrix::new(&puzzle.game, puzzle.open_candidates()?, kernel, memory)?;
        let legal = puzzle.game.guesses().filter(|&guess| puzzle.allows(&[], guess)).collect();
        let guesses = best_first(&matrix, legal);

        let shape = Shape { guesses: puzzle.game.guesses().len(), answers: matrix.width(), memory };
        let size = matrix.cells.bytes().len() + Planes::size(guesses.len(), matrix.width(), matrix.codes());
        shape.check(size)?;
        let columns = Columns::new(&matrix, &guesses).map_err(|cause| shape.refused(size, &cause))?;
        let mut lanes = vec![None; shape.guesses];
        for (lane, guess) in guesses.iter().enumerate() {
            lanes[guess.index()] = Some(lane as u32);
        }
        let spare_memory = memory - size;
        let pools = Pools::new(puzzle, &guesses, spare_memory / 4);
        let every_lane = Bitset::of(guesses.len(), 0..guesses.len());
        Ok(Self {
            matrix,
            columns,
            guesses,
            lanes,
            every_lane,
            pools,
            opening_classes: OnceLock::new(),
            spare_memory,
        })
    }

    /// Gets ready for many sweeps. Without this, the first few thousand are slower.
    pub fn expect_sweeps(&self) {
        self.columns.store(true);
    }

    #[inline]
    pub fn guess_at(&self, lane: usize) -> Guess {
        self.guesses[lane]
    }

    #[inline]
    pub fn lane_of(&self, guess: Guess) -> Option<usize> {
        self.lanes[guess.index()].map(|lane| lane as usize)
    }

    /// Is `guess` one of `lanes`?
    pub fn has(&self, lanes: &Bitset, guess: Guess) -> bool {
        self.lane_of(guess).is_some_and(|lane| lanes.contains(lane))
    }

    /// The guesses of `pool`.
    #[inline]
    pub fn lanes<'a>(&'a self, pool: &'a Pool) -> &'a Bitset {
        if let Pool::Narrowed(narrowed) = pool { &narrowed.lanes } else { &self.every_lane }
    }

    /// The pool at the puzzle's position.
    pub fn first_pool(&self) -> Pool {
        self.pools.start()
    }

    /// Does each feedback to a guess leave other guesses legal than any other feedback does?
    #[inline(always)]
    pub fn pools_are_disjoint(&self) -> bool {
        self.pools.are_disjoint()
    }

    /// Is this hard mode, in which a pool is the guesses that reuse some hints?
    pub fn pools_are_hints(&self) -> bool {
        self.pools.are_hints()
    }

    /// If one of the guesses of `target` is played at a position of `pool`, and the answer is one of
    /// them too, does `target` cover the pool that is left?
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
        if pool.is_free() { Pool::Free } else { self.pools.narrow(self, pool, guess, witness) }
    }

    /// The guesses of `pool`, on lanes of their own.
    pub fn roster(&self, pool: &Pool) -> Roster<'_> {
        let lanes = self.lanes(pool);
        let mut guesses = Vec::with_capacity(self.count(lanes));
        lanes.iter().for_each(|lane| guesses.push(self.guesses[lane]));
        Roster::new(self, guesses)
    }

    /// The number of `lanes`.
    pub fn count(&self, lanes: &Bitset) -> usize {
        if std::ptr::eq(lanes, &self.every_lane) { self.guesses.len() } else { self.overlap(lanes, lanes) }
    }

    /// The words' hints, in a game of letters whose mode narrows the guesses.
    #[inline(always)]
    pub(super) fn hints(&self) -> Option<&Hints> {
        self.pools.hints.as_ref()
    }

    /// Calls `visit(guess, classes)` for each of `lanes` that makes at least `floor` classes of
    /// `set`. The visitor returns the floor from then on. Equal counts arrive in lane order.
    pub fn sweep(
        &self,
        set: &[Answer],
        lanes: &Bitset,
        mut floor: usize,
        mut visit: impl FnMut(Guess, usize) -> usize,
    ) {
        if floor > set.len() {
            return;
        }
        let known = (set.len() == self.width() && set.len() >= 500).then(|| self.opening_classes());
        if known.is_none()
            && !self.is_sparse(lanes, if set.len() > 64 { 8 } else { 1 })
            && self.columns.can_sweep(set.len())
        {
            let visit = &mut |lane, classes| visit(self.guesses[lane], classes);
            return self
                .columns
                .with(set, |planes, set| self.kernel.sweep(planes, set, lanes.words(), floor, visit));
        }
        for lane in lanes.iter() {
            if floor > set.len() {
                return;
            }
            let classes = known.map_or_else(|| self.classes(self.guesses[lane], set), |known| known[lane]);
            if classes >= floor {
                floor = visit(self.guesses[lane], classes);
            }
        }
    }

    fn opening_classes(&self) -> &[usize] {
        // They are counted in parallel, so waiting for another thread to do it could deadlock.
        self.opening_classes.get().unwrap_or_else(|| {
            let (all, mut classes) = (self.all(), vec![0; self.guesses.len()]);
            if self.columns.can_sweep(all.len()) {
                self.columns.with(&all, |planes, all| {
                    classes.par_chunks_mut(BLOCK).enumerate().for_each(|(block, classes)| {
                        let lanes = Bitset::of(self.guesses.len(), (block * BLOCK..).take(classes.len()));
                        self.kernel.sweep(planes, all, lanes.words(), 1, &mut |lane, count| {
                            classes[lane % BLOCK] = count;
                            1
                        });
                    });
                });
            } else {
                // Codes of two bytes are numbered without gaps, from one, and the win is zero.
                let highest =
                    |guess| self.rows::<u16>().of(guess).iter().fold(0, |most, &code| code.max(most));
                let count = |&guess: &Guess| {
                    usize::from(highest(guess)) + usize::from(self.answer_of(guess).is_some())
                };
                classes = self.guesses.par_iter().map(count).collect();
            }
            self.opening_classes.get_or_init(|| classes)
        })
    }

    /// For each set of a batch, the most classes that a guess makes of it, a win counted twice.
    pub fn most_classes(&self, sets: &[&[Answer]]) -> Vec<usize> {
        with_rows!(self, rows => {
            let rows: Vec<_> = self.guesses.iter().map(|&guess| (rows.of(guess), self.answer_of(guess))).collect();
            self.kernel.most_classes(&rows, self.codes(), sets)
        })
    }

    /// Keeps those of `lanes` that leave all of `set` in one class.
    pub fn keep_together(&self, set: &[Answer], lanes: &mut Bitset) {
        if !self.is_sparse(lanes, 1) {
            return self
                .columns
                .with(set, |planes, set| self.kernel.keep_together(planes, set, lanes.words_mut()));
        }
        let few: Vec<usize> = lanes.iter().collect();
        few.iter().for_each(|&lane| self.prefetch(self.guesses[lane], set));
        for lane in few {
            let code = |&answer| self.code(self.guesses[lane], answer);
            if set.iter().any(|answer| code(answer) != code(&set[0])) {
                lanes.remove(lane);
            }
        }
    }

    /// Are the guesses' own rows quicker than the planes, a word of which costs as much as `per_word` rows?
    fn is_sparse(&self, lanes: &Bitset, per_word: usize) -> bool {
        self.count(lanes) <= per_word * lanes.words().len()
    }

    /// Does one of `lanes` tell all of `set` apart?
    pub fn can_separate(&self, set: &[Answer], lanes: &Bitset) -> bool {
        let mut found = false;
        self.sweep(set, lanes, set.len(), |_, _| {
            found = true;
            usize::MAX
        });
        found
    }

    /// A subset of `set` that none of `lanes` tells apart, if there is one. Among many lanes it is small.
    pub fn inseparable(&self, set: &[Answer], lanes: &Bitset) -> Option<Vec<Answer>> {
        if self.is_sparse(lanes, 1) {
            return (!lanes.iter().any(|lane| self.separates(self.guesses[lane], set))).then(|| set.to_vec());
        }
        self.columns.with(set, |planes, numbers| match self.kernel.separate(planes, numbers, lanes.words()) {
            Separation::By(_) => None,
            Separation::Blocked(places) => Some(places.into_iter().map(|at| set[at]).collect()),
        })
    }
}

/// Orders `guesses` by the classes that they make of an even sample of the answers.
fn best_first(matrix: &Matrix, guesses: Vec<Guess>) -> Vec<Guess> {
    const SAMPLE: usize = 256;
    let sample: Vec<Answer> = matrix.all().into_iter().step_by(matrix.width().div_ceil(SAMPLE)).collect();
    let classes = matrix.classes_of_each(&guesses, &sample);
    let mut scored: Vec<_> =
        classes.into_iter().map(|classes| Reverse(classes as u16)).zip(guesses).collect();
    scored.par_sort_unstable();
    scored.into_iter().map(|(_, guess)| guess).collect()
}
