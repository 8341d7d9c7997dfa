//! The matrices and tables that a solver keeps between calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use super::Engine;
use crate::error::Result;
use crate::game::Puzzle;
use crate::kernel::Kernel;
use crate::matrix::{Allowance, SearchMatrix};
use crate::search::{Context, Watch};
use crate::strategy::{Arena, Exact};
use crate::tuning;

/// The most that a cell takes, in its row and in the planes.
const BYTES: usize = 4;

/// The matrix of one position, and what the searches have learned on it.
pub struct Workspace {
    /// It has no limit and no forced guesses, since neither changes a matrix.
    position: Puzzle,
    matrix: SearchMatrix,
    exact: Exact,
}

impl Workspace {
    pub fn arena<'a>(&'a self, engine: &'a Engine, watch: &'a Watch) -> Arena<'a> {
        // The other workspaces may hold an eighth.
        let spare_memory = (engine.memory - self.matrix.size) / 8 * 7;
        Arena {
            context: Context { matrix: &self.matrix, watch, tuning: &engine.tuning, spare_memory },
            exact: &self.exact,
        }
    }
}

#[derive(Default)]
pub struct Workspaces {
    /// The one used last comes first.
    kept: Mutex<Vec<Arc<Workspace>>>,
    /// What the matrices of small positions have cost since a whole game's was built, in cells.
    spent: AtomicU64,
}

impl Workspaces {
    /// The workspace whose columns are the candidates of `puzzle`.
    pub fn own(&self, puzzle: &Puzzle, engine: &Engine, watch: &Watch) -> Result<Arc<Workspace>> {
        let is_large = puzzle.game.guesses().len() as u64 * puzzle.game.answers().len() as u64
            > tuning::SLOW_MATRIX_CELLS
            && puzzle.rows.is_empty();
        self.find(puzzle, engine, &if is_large { watch.clone() } else { watch.lenient() }, SearchMatrix::new)
    }

    /// The workspace of `puzzle` for a job that reads few cells. Its matrix is unstored, unless a stored one is at hand.
    pub fn light(&self, puzzle: &Puzzle, engine: &Engine, watch: &Watch) -> Result<Arc<Workspace>> {
        self.find(puzzle, engine, &watch.lenient(), SearchMatrix::light)
    }

    fn find(
        &self,
        puzzle: &Puzzle,
        engine: &Engine,
        watch: &Watch,
        build: fn(&Puzzle, Kernel, Allowance) -> Result<SearchMatrix>,
    ) -> Result<Arc<Workspace>> {
        let position = puzzle.clone().with_max_guesses(None).with_first([]);
        if let Some(workspace) = self.bring_forward(&position, engine) {
            return Ok(workspace);
        }
        // No lock is held meanwhile. If two threads build the same matrix, one of them is soon dropped.
        let matrix = build(
            &position,
            engine.kernel,
            Allowance { memory: engine.memory, is_late: &|| watch.is_late() },
        )?;
        let workspace = Arc::new(Workspace { position, matrix, exact: Exact::default() });
        if workspace.matrix.is_stored() {
            self.kept.lock().insert(0, workspace.clone());
        }
        Ok(workspace)
    }

    /// A workspace for a position that is so small that building its matrix would take longer than
    /// searching it. Once such matrices have cost as much as the whole game's would, that serves them all.
    pub fn shared(&self, puzzle: &Puzzle, engine: &Engine, watch: &Watch) -> Result<Arc<Workspace>> {
        let start = puzzle.clone().with_rows([]).with_max_guesses(None).with_first([]);
        let guesses = puzzle.game.guesses().len() as u64;
        let cells = guesses * puzzle.game.answers().len() as u64;
        if !self.kept.lock().iter().any(|workspace| workspace.position == start) {
            let has_paid =
                self.spent.fetch_add(tuning::MATRIX_OVERHEAD * guesses, Ordering::Relaxed) >= cells;
            if !has_paid || BYTES as u64 * cells > engine.memory as u64 / 2 {
                return self.own(puzzle, engine, watch);
            }
            self.spent.store(0, Ordering::Relaxed);
        }
        self.own(&start, engine, watch)
    }

    /// Finds the workspace of `position`. Of the others, only a few recent ones stay, in an eighth of the
    /// memory that its matrix leaves.
    fn bring_forward(&self, position: &Puzzle, engine: &Engine) -> Option<Arc<Workspace>> {
        let kept = &mut *self.kept.lock();
        let found =
            kept.iter().position(|workspace| workspace.position == *position).map(|at| kept.remove(at));
        let answers =
            found.as_ref().map_or(position.game.answers().len(), |workspace| workspace.matrix.width());
        let mut room =
            engine.memory.saturating_sub((BYTES * answers).saturating_mul(position.game.guesses().len())) / 8;
        kept.truncate(tuning::KEPT_MATRICES);
        kept.retain(|other| {
            room.checked_sub(other.matrix.size + other.exact.bytes()).map(|left| room = left).is_some()
        });
        kept.splice(0..0, found.clone());
        found
    }
}
