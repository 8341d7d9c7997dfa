//! Surveys the large classes of thousands of openers together.
//!
//! Nearly all openers are refuted by surveys of their classes alone. One at a time, those surveys
//! would be most of a proof; the batch kernel does thousands in one pass over the matrix.

use rayon::slice::ParallelSliceMut;

use super::Average;
use super::bounds::Bound;
use crate::game::Guess;
use crate::kernel::BATCH;
use crate::matrix::{Answer, Board, Pool};
use crate::parallel;
use crate::search::{Node, Stopped};

/// Below this size, a sweep is always quicker than a batch.
pub const LARGE: usize = 32;

impl Average<'_> {
    /// Surveys `sets`, which are classes of `node`, and says whether there were enough to be worth
    /// it. The results hold with every guess legal, and go to the table.
    pub fn survey_in_bulk(&self, node: Node, sets: &[Vec<Answer>]) -> Result<bool, Stopped> {
        let (board, watch) = (self.context.board, self.context.watch);
        let regions = regions(board, node.set);
        let footprint =
            |set: &[Answer]| set.iter().fold(0, |footprint, answer| footprint | regions[answer.index()]);
        let mut sets: Vec<(u128, &[Answer])> = parallel::map_runs(sets, 1, |sets| {
            sets.iter().map(|set| (footprint(set), set.as_slice())).collect()
        });
        // A batch costs as much as it has answers in all, so sets that lie together go together.
        sets.par_sort_unstable();
        sets.dedup();
        if sets.len() < BATCH / 4 {
            return Ok(false);
        }
        parallel::try_map(&sets.chunks(BATCH).collect::<Vec<_>>(), |batch| {
            watch.node()?;
            let sets: Vec<&[Answer]> = batch.iter().map(|&(_, set)| set).collect();
            for (set, merit) in sets.iter().zip(board.most_classes(&sets)) {
                let class = Node { set, pool: &Pool::Free, turns: node.turns - 1 };
                let bound = self.with_merit(
                    class,
                    self.count(set.len(), class.turns, (board.codes() - 1) as u16),
                    merit,
                );
                self.remember(class, Bound { is_surveyed: true, ..bound });
            }
            Ok(())
        })
        .map(|_| true)
    }

    /// A bound on the total after `guess` that takes no sweep, and the largest of its classes that
    /// have not been surveyed: about as many as will lift that bound to `ceiling`.
    pub fn wanted(&self, node: Node, branches: u16, guess: Guess, ceiling: u32) -> (u32, Vec<Vec<Answer>>) {
        let partition = self.context.board.partition(guess, node.set);
        // Fewer legal guesses never help, so a bound with all of them holds in any pool.
        let free = Node { pool: &Pool::Free, ..node };
        let trial = self.begin(free, branches, guess, &partition, ceiling);
        let mut missing = ceiling.saturating_sub(trial.lower()) as usize;
        let mut sets = Vec::new();
        // A batch costs more the more answers its sets are drawn from, and a sweep does not.
        let large = LARGE.max(node.set.len() / 128);
        for part in trial.parts.iter().filter(|part| part.set.len() >= large && !part.bound.is_surveyed) {
            if missing == 0 {
                break;
            }
            // The best guess tends to make about four times the root of the size in classes.
            let likely = (3 * part.set.len()).saturating_sub((15 * part.set.len()).isqrt());
            missing = missing.saturating_sub(likely.saturating_sub(part.bound.lower as usize));
            sets.push(part.set.to_vec());
        }
        (trial.lower(), sets)
    }
}

/// A bit for each answer that says in which class of one good guess it lies; larger classes have
/// higher bits.
fn regions(board: &Board, set: &[Answer]) -> Vec<u128> {
    let mut regions = vec![0; board.width()];
    for (class, bit) in board.partition(board.guess_at(0), set).larger_than(0).into_iter().zip((0..128).rev())
    {
        class.iter().for_each(|answer| regions[answer.index()] = 1 << bit);
    }
    regions
}
