//! The best trees of the searches that were cut short, from which a later call on the same solver goes on.

use parking_lot::Mutex;

use super::Solver;
use super::workspace::Workspaces;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Objective, Puzzle};
use crate::search::{Incumbent, Start, Watch};
use crate::strategy::Arena;
use crate::tuning;

/// The one that was used last comes first.
#[derive(Default)]
pub struct Incumbents(Mutex<Vec<Incumbent>>);

impl Incumbents {
    /// The one that was kept for this question, or a new one. No other call has it until it is kept again.
    pub fn take(&self, puzzle: &Puzzle, objective: Objective) -> Incumbent {
        let kept = &mut *self.0.lock();
        let found = kept.iter().position(|incumbent| incumbent.is_for(puzzle, objective));
        found.map_or_else(|| Incumbent::new(puzzle, objective), |at| kept.remove(at))
    }

    pub fn keep(&self, incumbent: Incumbent) {
        let kept = &mut *self.0.lock();
        kept.insert(0, incumbent);
        kept.truncate(tuning::KEPT_INCUMBENTS);
    }
}

impl Solver {
    /// Runs a `search` on the matrix of `puzzle`. If that matrix cannot be built, for lack of time or memory, this gives the
    /// cause in its place, and `incumbent` has had the offers of the scores.
    pub(super) fn search_or_play_scores<T: Send>(
        &self,
        puzzle: &Puzzle,
        (watch, incumbent): (&Watch, &Incumbent),
        search: impl FnOnce(&Arena) -> Result<T> + Send,
    ) -> Result<Result<T, Error>> {
        let play_scores = || {
            let played = self.run_on_matrix(puzzle, watch, Workspaces::light, |arena| {
                let matrix = arena.context.matrix;
                incumbent.play_scores(matrix, watch, &Start::all(matrix, incumbent.puzzle()));
                Ok(())
            });
            super::unless_stopped(played)
        };
        let cells = puzzle.game.guesses().len() as f64 * incumbent.answers() as f64;
        if cells / tuning::CELLS_PER_SECOND > watch.head_start().as_secs_f64() {
            play_scores()?;
        }
        match self.run_on_matrix(puzzle, watch, Workspaces::own, |arena| Ok(search(arena))) {
            Ok(found) => found.map(Ok),
            Err(cause) if matches!(cause.kind(), ErrorKind::Stopped | ErrorKind::TooLarge) => {
                if !incumbent.has_played_scores() {
                    play_scores()?;
                }
                Ok(Err(cause))
            }
            Err(error) => Err(error),
        }
    }
}
