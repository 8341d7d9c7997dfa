//! Surveys the large classes of thousands of openers together.
//!
//! Nearly all openers are refuted by surveys of their classes alone. One at a time, those surveys
//! would be most of a proof; the batch kernel does thousands in one pass over the matrix.

use rayon::slice::ParallelSliceMut;

use super::trial::Trial;
use super::{Expansion, Stage, Sums};
use crate::game::{Guess, IMPOSSIBLE};
use crate::kernel::BATCH;
use crate::matrix::{Answer, Pool, SearchMatrix};
use crate::search::{Node, Stopped};
use crate::{parallel, tuning};

impl Expansion<'_> {
    /// A bound on the cost after `guess` that takes no sweep, and the largest of its classes that no batch has seen: about
    /// as many as will lift that bound to `ceiling`.
    pub fn wanted(&self, guess: Guess, ceiling: u64) -> Result<(u64, Vec<Vec<Answer>>), Stopped> {
        let (search, node, known) = (&self.search, self.node, self.known(guess));
        if known >= ceiling {
            return Ok((known, Vec::new()));
        }
        let partition = search.context.matrix.partition(guess, node.set);
        // Fewer legal guesses never help, so a bound with all of them holds in any pool.
        let trial = Trial::begin(
            search,
            Node { pool: &Pool::Free, ..node },
            self.branches,
            guess,
            &partition,
            ceiling,
        );
        if !trial.may_yield_to_surveys(search, ceiling) && self.seems_unviable(guess)? {
            return Ok((IMPOSSIBLE, Vec::new()));
        }
        // A batch costs more the more answers its sets are drawn from, and a sweep does not.
        let large = tuning::BATCHED_ANSWERS.max(node.set.len() / 128);
        let (mut missing, mut sets) = (ceiling.saturating_sub(trial.lower()), Vec::new());
        for (set, gain) in trial.likely_gains(search).filter(|(set, _)| set.len() >= large) {
            if missing == 0 {
                break;
            }
            missing = missing.saturating_sub(gain);
            sets.push(set.to_vec());
        }
        Ok((trial.lower(), sets))
    }

    /// Surveys `sets`, which are classes of the position, and says whether there were enough to be worth it.
    pub fn survey_in_batches(&self, sets: &[Vec<Answer>]) -> Result<bool, Stopped> {
        let (search, matrix) = (&self.search, self.search.context.matrix);
        let regions = regions(matrix, self.node.set);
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
        let survey = |batch: &&[(u128, &[Answer])]| {
            search.context.watch.node()?;
            let sets: Vec<&[Answer]> = batch.iter().map(|&(_, set)| set).collect();
            for (set, merit) in sets.iter().zip(matrix.most_classes(&sets, !search.counts_losses())) {
                let class = Node { set, pool: &Pool::Free, turns: self.node.turns - 1 };
                search.remember(class, search.model.batched(search, class, search.first_look(class), merit));
            }
            Ok(())
        };
        parallel::try_map(&sets.chunks(BATCH).collect::<Vec<_>>(), survey).map(|_| true)
    }
}

impl Trial<'_> {
    /// Each class at which no guess has been looked at, with what a survey is likely to add to its bound.
    fn likely_gains(&self, search: &Sums) -> impl Iterator<Item = (&[Answer], u64)> {
        self.parts.iter().filter(|part| part.bound.stage == Stage::Counted).map(|part| {
            // The best guess tends to make about four times the root of the size in classes.
            let likely = search.model.by_merit(search, part.set, self.turns(), (15 * part.set.len()).isqrt());
            (part.set, likely.saturating_sub(part.bound.lower))
        })
    }

    /// Whether surveys alone are likely to lift its bound to `ceiling`.
    pub fn may_yield_to_surveys(&self, search: &Sums, ceiling: u64) -> bool {
        let missing = ceiling.saturating_sub(self.lower());
        missing == 0 || self.likely_gains(search).map(|(_, gain)| gain).sum::<u64>() >= missing
    }
}

/// A bit for each answer that says in which class of one good guess it lies; larger classes have higher bits.
fn regions(matrix: &SearchMatrix, set: &[Answer]) -> Vec<u128> {
    let (mut regions, partition) = (vec![0; matrix.width()], matrix.partition(matrix.guess_at(0), set));
    for (class, bit) in partition.larger_than(0).into_iter().zip((0..128).rev()) {
        class.iter().for_each(|answer| regions[answer.index()] = 1 << bit);
    }
    regions
}
