//! What a run has established, and how it keeps that from one call to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Facts, Job, Ledger};
use crate::error::{Error, Result};
use crate::game::Guess;
use crate::proof::{Part, Proof, ShardRecord};
use crate::tree::{Outcome, Tree};

/// What one run, or several shards together, have established.
#[derive(Debug, Clone, Default)]
pub struct Record {
    /// The best tree of each run. They are complete, and within the limit unless losses are minimised.
    pub trees: Vec<Tree>,
    /// For a total or a loss: what is known about the openers of each start.
    pub facts: Vec<Facts>,
    /// For a total or a loss: what each start costs at least.
    pub totals: Vec<u64>,
    /// For the worst case: for each start, the turns that it takes at least, forced guesses
    /// included, if it opens with one of the shard's guesses.
    pub depths: Vec<u32>,
    /// For the worst case: the openers decided at the depths that are still open.
    pub ledger: Ledger,
    /// For a ranking: by its guesses, the figures of each entry that has been played out; none where the limit is impossible.
    pub played: BTreeMap<Vec<Guess>, Option<Outcome>>,
}

impl Record {
    /// Adds the record of another shard of the same job.
    pub fn merge(&mut self, other: Self) {
        self.trees.extend(other.trees);
        for (ours, theirs) in self.facts.iter_mut().zip(other.facts) {
            theirs.0.into_iter().for_each(|(guess, fact)| ours.add(guess, fact));
        }
        self.totals.iter_mut().zip(other.totals).for_each(|(ours, theirs)| *ours = theirs.max(*ours));
        self.ledger.merge(other.ledger);
        self.played.extend(other.played);
        self.depths.truncate(other.depths.len());
        self.depths.iter_mut().zip(other.depths).for_each(|(ours, theirs)| *ours = theirs.min(*ours));
    }
}

/// Somewhere to keep a record.
pub trait Archive: Send + Sync {
    /// Whether it is time to save again.
    fn is_due(&self) -> bool;

    /// A failure, such as a full disk, should not end a search that may yet finish. So it is only noted.
    fn save(&self, is_finished: bool, make: &dyn Fn() -> Record);

    /// Why the last save failed, if it did.
    fn failure(&self) -> Option<Error>;
}

/// Somewhere to send a proof, so that it need not be kept.
pub trait Outlet: Send + Sync {
    fn part(&self, part: &Part) -> Result<()>;

    /// Sends what is left of it. Says whether the whole has arrived.
    fn end(&self, proof: &Proof) -> Result<bool>;
}

/// A job, what earlier runs have established about it, and where this run saves.
pub struct Journal {
    pub job: Job,
    pub earlier: Record,
    /// A tree to improve on. Unlike those of the record, it may pass the limit.
    pub start: Option<Tree>,
    pub archive: Option<Arc<dyn Archive>>,
    pub outlet: Option<Arc<dyn Outlet>>,
    /// Openers that a shard need not search or prove.
    pub checked: Option<Arc<ShardRecord>>,
    /// Whether another stage follows, so that the end of this one is not that of the run.
    pub has_sequel: bool,
}

impl Journal {
    /// Starts from nothing, and saves nothing.
    pub fn new(job: Job) -> Self {
        Self {
            job,
            earlier: Record::default(),
            start: None,
            archive: None,
            outlet: None,
            checked: None,
            has_sequel: false,
        }
    }

    /// The journal of `job`, which is one stage of this one's.
    pub fn stage(&self, job: Job) -> Self {
        Self {
            earlier: self.earlier.clone(),
            start: self.start.clone(),
            archive: self.archive.clone(),
            outlet: self.outlet.clone(),
            checked: self.checked.clone(),
            ..Self::new(job)
        }
    }

    /// Whether it is for this run to show that `opener` does not beat the `best` cost.
    pub fn is_ours(&self, opener: Guess, best: u64) -> bool {
        self.job.shard.is_none_or(|shard| shard.holds(opener))
            && !self.checked.as_ref().is_some_and(|checked| checked.rules_out(opener, best))
    }

    /// The trees that the run is given.
    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.earlier.trees.iter().chain(&self.start)
    }

    pub fn is_due(&self) -> bool {
        self.archive.as_ref().is_some_and(|archive| archive.is_due())
    }

    /// Saves the earlier record as `update` changes it.
    pub fn save(&self, is_finished: bool, update: impl Fn(&mut Record)) {
        let Some(archive) = &self.archive else { return };
        archive.save(is_finished && !self.has_sequel, &|| {
            let mut record = self.earlier.clone();
            update(&mut record);
            record
        });
    }

    /// Why the last save failed, if it did.
    pub fn failure(&self) -> Option<Error> {
        self.archive.as_ref()?.failure()
    }

    /// For the worst case: the start that is known to need most turns, and a depth that is too few for it.
    pub fn deepest_failure(&self, starts: usize) -> Option<(usize, u32)> {
        let depths = &self.earlier.depths;
        let (start, &depth) = depths.iter().enumerate().max_by_key(|&(_, depth)| depth)?;
        // A checkpoint of version 1 may not say which start fails. Taking its last step again finds out.
        let back = if depths.len() == starts { 1 } else { 2 };
        let beyond = self.job.puzzle.turns().saturating_add(1);
        (depth > back).then(|| (start.min(starts - 1), depth.min(beyond).saturating_sub(back)))
    }
}
