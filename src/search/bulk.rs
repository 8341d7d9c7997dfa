//! Surveys the large classes of thousands of openers together.
//!
//! Nearly all openers are refuted by surveys of their classes alone. One at a time, those surveys
//! would be most of a proof; the batch kernel does thousands in one pass over the matrix.

use rayon::slice::ParallelSliceMut;

use super::{Context, Node, Stopped};
use crate::kernel::BATCH;
use crate::matrix::{Answer, Pool, SearchMatrix};
use crate::parallel;
use crate::tuning;

/// Calls `record` with each of `sets`, which are classes of `node`, and the most classes that any guess makes of it.
/// Says whether there were enough to be worth it.
pub fn survey(
    Context { matrix, watch, .. }: Context,
    node: Node,
    sets: &[Vec<Answer>],
    counts_win_twice: bool,
    record: &(dyn Fn(Node, usize) + Sync),
) -> Result<bool, Stopped> {
    let regions = regions(matrix, node.set);
    let footprint =
        |set: &[Answer]| set.iter().fold(0, |footprint, answer| footprint | regions[answer.index()]);
    let mut sets: Vec<(u128, &[Answer])> =
        parallel::map_runs(sets, 1, |sets| sets.iter().map(|set| (footprint(set), set.as_slice())).collect());
    // A batch costs as much as it has answers in all, so sets that lie together go together.
    sets.par_sort_unstable();
    sets.dedup();
    if sets.len() < BATCH / 4 {
        return Ok(false);
    }
    parallel::try_map(&sets.chunks(BATCH).collect::<Vec<_>>(), |batch| {
        watch.node()?;
        let sets: Vec<&[Answer]> = batch.iter().map(|&(_, set)| set).collect();
        for (set, classes) in sets.iter().zip(matrix.most_classes(&sets, counts_win_twice)) {
            record(Node { set, pool: &Pool::Free, turns: node.turns - 1 }, classes);
        }
        Ok(())
    })
    .map(|_| true)
}

/// The best guess tends to make about four times the root of the size in classes.
pub fn likely_classes(set: &[Answer]) -> usize {
    (15 * set.len()).isqrt()
}

/// The first large `classes` of `node` whose likely gains add up to what is `missing`.
pub fn enough_of<'a>(
    node: Node,
    classes: impl Iterator<Item = (&'a [Answer], u64)>,
    mut missing: u64,
) -> Vec<Vec<Answer>> {
    // A batch costs more the more answers its sets are drawn from, and a sweep does not.
    let (large, mut sets) = (tuning::BATCHED_ANSWERS.max(node.set.len() / 128), Vec::new());
    for (set, gain) in classes.filter(|(set, _)| set.len() >= large) {
        if missing == 0 {
            break;
        }
        missing = missing.saturating_sub(gain);
        sets.push(set.to_vec());
    }
    sets
}

/// A bit for each answer that says in which class of one good guess it lies; larger classes have
/// higher bits.
fn regions(matrix: &SearchMatrix, set: &[Answer]) -> Vec<u128> {
    let mut regions = vec![0; matrix.width()];
    for (class, bit) in
        matrix.partition(matrix.guess_at(0), set).larger_than(0).into_iter().zip((0..128).rev())
    {
        class.iter().for_each(|answer| regions[answer.index()] = 1 << bit);
    }
    regions
}
