//! Planes of their own for one set, whose subsets are about to be swept many times.
//!
//! A guess makes no more classes of a subset than of the set. With the lanes in that order, a sweep leaves out the
//! guesses that have too few, and those that are left fail together, a window at a time.
//!
//! A *probe* is a guess that is not in the set. One probe *dominates* another that keeps each of its classes together.
//! Where every guess is legal, a strategy for a set is one for each of its subsets. So whatever follows the other
//! probe can follow this one, and no game gets longer. That holds on every subset too, so a focus can do without the
//! dominated probes. Among look-alikes, that is nearly all of them.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Answer, Bitset, Falling, Pool, SearchMatrix, with_rows};
use crate::backoff::Backoff;
use crate::game::Guess;
use crate::kernel::{BLOCK, Code, Planes, Rooms, gather};

/// The lanes that a sweep goes through before it settles how far to go.
const FIRST: usize = BLOCK;

pub struct Focus {
    /// For each answer of the set, its number in the planes.
    columns: Vec<Answer>,
    /// The guesses that split the set, each after its number of classes, which falls.
    guesses: Vec<(usize, Guess)>,
    planes: Planes,
    /// The first lanes, and the others.
    stages: [Bitset; 2],
}

impl Focus {
    /// The bytes that building one for so many `answers` takes.
    pub fn size(matrix: &SearchMatrix, answers: usize) -> usize {
        2 * matrix.bytes().len() / matrix.width() * answers
    }

    /// A focus for the guesses of `pool`. It holds every answer that is legal there, as all candidates are.
    pub fn on_pool(matrix: &SearchMatrix, pool: &Pool) -> Option<Self> {
        let set = matrix.answers_in(pool);
        Self::of(matrix, &set, matrix.by_classes(&set, matrix.lanes(pool)))
    }

    pub fn guesses(&self) -> impl ExactSizeIterator<Item = Guess> {
        self.guesses.iter().map(|&(_, guess)| guess)
    }

    /// The classes that its best guess makes of the set.
    pub fn most_classes(&self) -> usize {
        self.guesses.first().map_or(1, |&(classes, _)| classes)
    }

    /// The bytes that it takes.
    pub fn bytes(&self, matrix: &SearchMatrix) -> usize {
        self.planes.bytes() + size_of_val(self.guesses.as_slice()) + size_of::<Answer>() * matrix.width()
    }

    /// A focus on `set`. It starts from the guesses of a `wider` focus, if there is one.
    pub fn new(matrix: &SearchMatrix, set: &[Answer], wider: Option<&Self>) -> Option<Self> {
        let mut guesses = Vec::new();
        let list = |guess, classes| {
            guesses.push((classes, guess));
            2
        };
        match wider.filter(|wider| wider.can_sweep(set)) {
            Some(wider) => wider.sweep(matrix, set, 2, list),
            None => matrix.sweep(set, &matrix.lanes.every, 2, list),
        }
        guesses.sort_by_key(|&(classes, _)| Reverse(classes));
        Self::of(matrix, set, guesses)
    }

    /// The same focus on `set` without the probes that others dominate, if those are enough to be worth new planes.
    pub fn undominated(self, matrix: &SearchMatrix, set: &[Answer]) -> Option<Self> {
        let kept = self.without_dominated(matrix, set);
        if 8 * kept.len() > 7 * self.guesses.len() { Some(self) } else { Self::of(matrix, set, kept) }
    }

    /// Its guesses, but for probes that an earlier one is found to dominate.
    fn without_dominated(&self, matrix: &SearchMatrix, set: &[Answer]) -> Vec<(usize, Guess)> {
        let is_probe = |&lane: &usize| !matrix.is_among(self.guesses[lane].1, set);
        let mut open = Bitset::of(self.guesses.len(), (0..self.guesses.len()).filter(is_probe));
        let (mut dominated, mut kept, looking) = (open.clone(), Vec::new(), Backoff::after(0));
        for (lane, &(classes, guess)) in self.guesses.iter().enumerate() {
            if is_probe(&lane) && !open.contains(lane) {
                continue;
            }
            kept.push((classes, guess));
            open.remove(lane);
            if is_probe(&lane) && looking.is_due() {
                dominated.words_mut().copy_from_slice(open.words());
                let dominates = matrix.partition(guess, set).larger_than(1).into_iter().all(|class| {
                    matrix.kernel.keep_together(&self.planes, &self.columns_of(class), dominated.words_mut());
                    dominated.words().iter().any(|&word| word != 0)
                });
                looking.record(dominates);
                open -= &dominated;
            }
        }
        kept
    }

    fn of(matrix: &SearchMatrix, set: &[Answer], guesses: Vec<(usize, Guess)>) -> Option<Self> {
        let planes = with_rows!(matrix, rows => planes_of(matrix, set, guesses.iter().map(|&(_, guess)| rows.of(guess))))?;
        let mut columns = vec![Answer(u16::MAX); matrix.width()];
        set.iter().zip(0..).for_each(|(answer, column)| columns[answer.index()] = Answer(column));
        let (lanes, first) = (guesses.len(), FIRST.min(guesses.len()));
        Some(Self {
            columns,
            guesses,
            planes,
            stages: [Bitset::of(lanes, 0..first), Bitset::of(lanes, first..lanes)],
        })
    }

    #[inline]
    fn columns_of(&self, subset: &[Answer]) -> SmallVec<[Answer; 64]> {
        subset.iter().map(|answer| self.columns[answer.index()]).collect()
    }

    /// Those lanes of a stage that make at least `fewest` classes of the whole set, and the rest of their block.
    #[inline]
    fn lanes(&self, stage: usize, fewest: usize) -> &[u64] {
        let end =
            self.guesses.partition_point(|&(classes, _)| classes >= fewest).min([FIRST, usize::MAX][stage]);
        &self.stages[stage].words()[..end.next_multiple_of(BLOCK) / 64]
    }

    pub fn can_sweep(&self, subset: &[Answer]) -> bool {
        self.planes.can_sweep(subset.len())
    }

    /// As [`SearchMatrix::sweep`] for a subset that it [can sweep](Focus::can_sweep), with its own guesses in its own order.
    pub fn sweep(
        &self,
        matrix: &SearchMatrix,
        set: &[Answer],
        mut floor: usize,
        mut visit: impl FnMut(Guess, usize) -> usize,
    ) {
        let columns = self.columns_of(set);
        for stage in 0..self.stages.len() {
            if floor > set.len() {
                return;
            }
            matrix.kernel.sweep(
                &self.planes,
                &columns,
                self.lanes(stage, floor),
                floor,
                &mut |lane, classes| {
                    floor = visit(self.guesses[lane].1, classes);
                    floor
                },
            );
        }
    }

    /// As [`SearchMatrix::sweep_rooms`], with its own guesses.
    pub fn sweep_rooms(
        &self,
        matrix: &SearchMatrix,
        (set, rooms): (&[Answer], Rooms),
        mut floor: usize,
        mut visit: impl FnMut(Guess, usize) -> usize,
    ) {
        let columns = self.columns_of(set);
        for stage in 0..self.stages.len() {
            matrix.kernel.sweep_rooms(
                &self.planes,
                (&columns, rooms),
                self.lanes(stage, 2),
                floor,
                &mut |lane, taken| {
                    floor = visit(self.guesses[lane].1, taken);
                    floor
                },
            );
        }
    }

    /// As [`SearchMatrix::sweep_by_weight`] for a subset that it can sweep, with its own guesses.
    pub fn sweep_by_weight(
        &self,
        matrix: &SearchMatrix,
        set: &Falling,
        most: u64,
        mut visit: impl FnMut(Guess, u64) -> Option<u64>,
    ) {
        let (answers, weights) = set.weighty();
        let (columns, mut limit) = (self.columns_of(answers), Some(most));
        for stage in 0..self.stages.len() {
            let Some(most) = limit else { return };
            let lanes = self.lanes(stage, set.fewest_classes(most));
            matrix.kernel.sweep_weighted(&self.planes, (&columns, weights), lanes, most, &mut |lane| {
                let guess = self.guesses[lane].1;
                if let Some(repeats) = matrix.repeats(guess, set, limit?) {
                    limit = visit(guess, repeats);
                }
                limit
            });
        }
    }
}

fn planes_of<'a, C: Code>(
    matrix: &SearchMatrix,
    set: &[Answer],
    rows: impl ExactSizeIterator<Item = &'a [C]>,
) -> Option<Planes> {
    let mut cells = vec![C::zeroed(); rows.len() * set.len()];
    rows.zip(cells.chunks_mut(set.len())).for_each(|(row, cells)| gather(row, set, cells));
    Planes::new(matrix.kernel, &cells.chunks(set.len()).collect::<Vec<_>>(), matrix.codes(), &|| false).ok()
}
