//! What the searches and strategies of one call share.

use std::sync::atomic::{AtomicI64, Ordering};

use super::cheapest::Known;
use super::measures::Measures;
use super::position::{Class, Group, Key, Position};
use crate::analysis::Solver;
use crate::error::Result;
use crate::game::boards::Family;
use crate::game::{Game, Guess, Puzzle};
use crate::matrix::{Bitset, Pool, SearchMatrix};
use crate::search::{Stopped, Table, Watch};
use crate::tuning::{Shortcut, Tuning};

#[derive(Clone, Copy)]
pub struct Stage<'a> {
    /// The matrix, whose columns are the candidates of all boards.
    pub matrix: &'a SearchMatrix,
    pub watch: &'a Watch,
    pub tuning: &'a Tuning,
    pub kept: &'a Kept,
    /// The work that is left, if it is limited. A unit is about the work of one outcome.
    pub credit: Option<&'a AtomicI64>,
    /// Whether a cost counts the lost deals that weigh nothing.
    pub is_strict: bool,
}

pub struct Kept {
    pub measures: Measures,
    pub sure: Memo<Option<Guess>>,
    pub costs: Memo<Known>,
}

/// What is known about positions.
pub struct Memo<V>(Table<V>);

impl<V: Clone> Memo<V> {
    pub fn get(&self, key: &Key) -> Option<V> {
        self.0.get(key.node()?)
    }

    pub fn put(&self, key: &Key, value: V, merge: impl FnOnce(V, V) -> V) {
        if let Some(node) = key.node() {
            self.0.put(node, value, merge);
        }
    }
}

impl<'a> Stage<'a> {
    /// Every guess.
    pub fn lanes(self) -> &'a Bitset {
        self.matrix.lanes(&Pool::Free)
    }

    /// Whether `shortcut` is switched on. If so, it counts as used.
    pub fn takes(self, shortcut: Shortcut) -> bool {
        let is_on = self.tuning.has(shortcut);
        if is_on {
            self.tuning.uses.note(shortcut);
        }
        is_on
    }

    pub fn charge(self, work: usize) {
        self.credit.map(|credit| credit.fetch_sub(work as i64, Ordering::Relaxed));
    }

    /// Counts a position that takes this much `work`, unless it is time to stop.
    pub fn visit(self, work: usize) -> Result<(), Stopped> {
        self.charge(work);
        if self.credit.is_some_and(|credit| credit.load(Ordering::Relaxed) < 0) {
            Err(Stopped)
        } else {
            self.watch.node()
        }
    }

    pub fn under(self, watch: &'a Watch) -> Self {
        Self { watch, ..self }
    }
}

impl Solver {
    /// Runs `job` as a call of its own, at the position of `families` in `game`. Each of them has a deal.
    pub(super) fn on_stage<T: Send>(
        &self,
        game: &Game,
        families: &[Family],
        job: impl FnOnce(Stage, &Position) -> Result<T> + Send,
    ) -> Result<T> {
        self.check_game(game)?;
        let candidates = families.iter().flat_map(|family| family.candidates.iter().copied());
        self.on_matrix(&Puzzle::new(game.with_answers(candidates)?), |arena| {
            let (matrix, memory) = (arena.context.matrix, arena.context.spare_memory);
            let kept = &Kept {
                measures: Measures::new(matrix, memory / 2),
                sure: Memo(Table::new(memory / 4)),
                costs: Memo(Table::new(memory / 4)),
            };
            let classes: Vec<Class> =
                families.iter().map(|family| Class::new(&matrix.answers_of(&family.candidates))).collect();
            let groups =
                classes.iter().zip(families).map(|(class, own)| Group { class, boards: own.boards.len() });
            job(
                Stage {
                    matrix,
                    watch: arena.context.watch,
                    tuning: arena.context.tuning,
                    kept,
                    credit: None,
                    is_strict: true,
                },
                &Position::new(groups),
            )
        })
    }
}
