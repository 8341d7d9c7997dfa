//! Surveys the classes of many guesses together.
//!
//! At a large position, nearly every guess is refuted by surveys of its few largest classes. One sweep for each of those
//! would be most of a search; the batch kernel does thousands in one pass over the matrix.

use super::Sums;
use super::bound::{Bound, Stage};
use super::expansion::Expansion;
use super::model::Listed;
use super::trial::Trial;
use crate::game::{Guess, IMPOSSIBLE};
use crate::kernel::Most;
use crate::matrix::{Answer, Pool, SearchMatrix};
use crate::search::{Node, Shortcut, Stopped};
use crate::{parallel, tuning};

/// A class to be surveyed.
#[derive(Clone)]
struct Request {
    set: Vec<Answer>,
    /// What it is known to cost at least.
    lower: u64,
    /// No bound on its merit need be lower than this.
    harmless: usize,
}

/// Hears of new bounds on some guesses.
type Report<'a> = &'a (dyn Fn(&[Listed]) -> Result<(), Stopped> + Sync);

impl Expansion<'_> {
    /// Whether so many `guesses` may be worth batches.
    pub fn has_batches(&self, guesses: usize) -> bool {
        let (search, context) = (&self.search, self.search.context);
        // A guess tends to want a quarter of the answers surveyed.
        guesses >= context.tuning.batched_guesses
            && guesses * self.node.set.len() / 4 > self.price()
            && context.has(Shortcut::Batch)
            && context.has(Shortcut::Table)
            && search.model.has_batches(search, self.node)
    }

    /// A round of batches takes about as long as sweeping this many answers. Sweeps are quicker with fewer codes.
    fn price(&self) -> usize {
        /// A guess takes as long as so many answers, besides those of the position.
        const OVERHEAD: usize = 800;
        let context = self.search.context;
        context.tuning.batch_sweeps * (self.node.set.len() + OVERHEAD) * 256
            / context.matrix.codes().clamp(32, 256)
    }

    /// Raises the bounds of `listed` for as long as batches pay, and drops those that reach `ceiling`.
    pub fn bound_in_batches(
        &self,
        listed: &mut Vec<Listed>,
        ceiling: u64,
        report: Report,
    ) -> Result<(), Stopped> {
        // The classes of this many guesses at a time fit in memory with room to spare.
        let room = self.search.context.spare_memory.min(u32::MAX as usize) / 8 / parallel::threads();
        let shares: Vec<_> =
            listed.chunks((room / size_of_val(self.node.set)).max(1)).map(<[_]>::to_vec).collect();
        listed.clear();
        for mut open in shares {
            for _ in 0..tuning::BATCH_ROUNDS {
                if !self.has_batches(open.len()) {
                    break;
                }
                let has_paid = self.round(&mut open, ceiling, report)?;
                open.retain(|&(lower, _)| lower < ceiling);
                if !has_paid {
                    break;
                }
            }
            listed.append(&mut open);
        }
        Ok(())
    }

    /// Surveys about as many classes as will lift each of `listed` to `ceiling`. Says whether they were enough for a batch.
    fn round(&self, listed: &mut [Listed], ceiling: u64, report: Report) -> Result<bool, Stopped> {
        let (search, context) = (&self.search, self.search.context);
        let of_run = |run: &&[Listed]| -> Result<Vec<_>, Stopped> {
            context.watch.check()?;
            run.iter().map(|&(_, guess)| self.requests(guess, ceiling)).collect()
        };
        let wanted: Vec<_> =
            parallel::try_map(&Vec::from_iter(listed.chunks(32)), of_run)?.into_iter().flatten().collect();
        listed.iter_mut().zip(&wanted).for_each(|((lower, _), own)| *lower = own.0.max(*lower));
        report(listed)?;

        let mut requests: Vec<&Request> = wanted.iter().flat_map(|(_, requests)| requests).collect();
        requests.sort_unstable_by_key(|request| (request.set.len(), &request.set, request.harmless));
        requests.dedup_by_key(|request| &request.set);
        let answers: usize = requests.iter().map(|request| request.set.len()).sum();
        if answers <= self.price() {
            return Ok(false);
        }
        context.note(Shortcut::Batch);
        // A batch is quicker the fewer answers it has in all, and the higher the least merit that it looks for.
        let regions = regions(context.matrix, self.node.set);
        requests.sort_by_cached_key(|Request { set, harmless, .. }| {
            let tier = likely_merit(set).max(*harmless).ilog2();
            (tier, set.iter().fold(0, |footprint, answer| footprint | regions[answer.index()]))
        });
        requests.chunks(context.batched_sets()).try_for_each(|requests| self.survey_together(requests))?;

        let gain = |request: &Request| {
            search
                .known(self.class(&request.set))
                .map_or(0, |bound| bound.lower.saturating_sub(request.lower))
        };
        for ((lower, _), (before, requests)) in listed.iter_mut().zip(&wanted) {
            *lower = requests.iter().map(gain).fold(*before, u64::saturating_add).max(*lower);
        }
        report(listed).map(|()| true)
    }

    /// Fewer legal guesses never help, so a bound with all of them holds in any pool.
    fn class<'s>(&self, set: &'s [Answer]) -> Node<'s> {
        Node { set, pool: &Pool::Free, turns: self.node.turns - 1 }
    }

    /// A bound on the cost after `guess` that takes no sweep, and the largest of its classes that want a survey.
    fn requests(&self, guess: Guess, ceiling: u64) -> Result<(u64, Vec<Request>), Stopped> {
        let (search, node, known) = (&self.search, self.node, self.known(guess));
        if known >= ceiling {
            return Ok((known, Vec::new()));
        }
        let partition = self.splits().of(guess);
        let mut trial = Trial::count(self, Node { pool: &Pool::Free, ..node }, guess, &partition, ceiling);
        // A batch costs more the more answers its sets are drawn from, and a sweep does not.
        let large = search.context.tuning.batched_answers.max((node.set.len() / 2).isqrt());
        let (mut gains, mut sum) = (Vec::new(), 0_u64);
        for at in 0..trial.parts.len() {
            if trial.lower().saturating_add(sum) >= ceiling {
                break;
            }
            trial.recall(search, at);
            if trial.parts[at].bound.stage == Stage::Counted && trial.parts[at].set.len() >= large {
                let gain = trial.likely_gain(search, at);

                gains.push((at, gain));
                sum += gain;
            }
        }
        let missing = ceiling.saturating_sub(trial.lower());
        if missing == 0 {
            return Ok((trial.lower(), Vec::new()));
        }
        // Where the legal guesses shrink, a core rules out few others, and sweeps with fewer guesses come first.
        if node.pool.is_free()
            && !trial.may_yield_to_surveys(search, ceiling)
            && self.seems_unviable(guess)?
        {
            return Ok((IMPOSSIBLE, Vec::new()));
        }
        let request = |(at, gain): (usize, u64)| {
            let (set, lower) = (trial.parts[at].set, trial.parts[at].bound.lower);
            let share = || (u128::from(missing) * u128::from(gain)).div_ceil(sum.into()) as u64;
            let enough = if sum < missing || gain == 0 { IMPOSSIBLE } else { lower + share() };
            Request { set: set.to_vec(), lower, harmless: search.model.harmless_merit(search, set, enough) }
        };
        Ok((trial.lower(), gains.into_iter().map(request).collect()))
    }

    fn survey_together(&self, requests: &[&Request]) -> Result<(), Stopped> {
        let (search, context) = (&self.search, self.search.context);
        context.watch.count(requests.len() as u64);
        let sets: Vec<&[Answer]> = requests.iter().map(|request| request.set.as_slice()).collect();
        let mut most: Vec<Most> = requests
            .iter()
            .map(|request| Most { classes: request.harmless.min(context.matrix.codes() + 1), row: None })
            .collect();
        let guesses = (&search.swept_guesses()[..], if search.counts_losses() { 1 } else { 2 });
        self.splits().most_classes(guesses, &sets, &mut most, &|| context.watch.is_late());
        context.watch.check()?;
        for (set, Most { classes, row }) in sets.into_iter().zip(most) {
            let class = self.class(set);
            let bound = search.model.batched(search, class, search.first_look(class), classes);
            // Where no guess has more than the harmless merit, a later survey may find that they all have less.
            let is_open = row.is_none() && !bound.is_exact();
            search.remember(class, if is_open { Bound { stage: Stage::Counted, ..bound } } else { bound });
        }
        Ok(())
    }
}

/// The best guess tends to make about four times the root of the size in classes.
pub fn likely_merit(set: &[Answer]) -> usize {
    (15 * set.len()).isqrt()
}

impl Trial<'_> {
    /// What a survey is likely to add to the bound of one part.
    fn likely_gain(&self, search: &Sums, at: usize) -> u64 {
        let part = &self.parts[at];
        let likely = || search.model.by_merit(search, part.set, self.turns(), likely_merit(part.set));
        if part.bound.stage == Stage::Counted { likely().saturating_sub(part.bound.lower) } else { 0 }
    }

    /// Whether surveys alone are likely to lift its bound to `ceiling`.
    pub fn may_yield_to_surveys(&self, search: &Sums, ceiling: u64) -> bool {
        (0..self.parts.len()).map(|at| self.likely_gain(search, at)).sum::<u64>()
            >= ceiling.saturating_sub(self.lower())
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
