//! Checkpoints: the files from which a run can resume, or be merged with others.

mod format;

use std::collections::BTreeSet;

use crate::error::{Error, Result};
use crate::game::{Objective, Puzzle};
use crate::search::{Job, Journal, Kind, Record, Shard};

/// A stored job, with what one run or several shards have established about it. [`Solver::resume`](crate::Solver::resume)
/// goes on from there.
#[derive(Debug, Clone)]
pub struct Checkpoint {
    pub(crate) job: Job,
    pub(crate) record: Record,
    /// The earlier builds of this crate whose results it holds.
    versions: BTreeSet<String>,
    pub(super) is_finished: bool,
}

impl Checkpoint {
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn empty(job: Job) -> Self {
        Self { job, record: Record::default(), versions: BTreeSet::new(), is_finished: false }
    }

    /// The puzzle that it is about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.job.puzzle
    }

    /// What its run minimises, or `None` if that is a ranking.
    pub fn objective(&self) -> Option<Objective> {
        (self.job.kind == Kind::Tree).then_some(self.job.objective)
    }

    /// A journal that goes on from it, and saves nothing.
    pub(crate) fn journal(&self) -> Journal {
        Journal { earlier: self.record.clone(), ..Journal::new(self.job.clone()) }
    }

    /// Joins the finished shards 1/N to N/N into one checkpoint that holds all their work. Some may have been split again.
    /// Each comes with
    /// what messages should call it.
    ///
    /// # Errors
    /// A shard is missing, unfinished, given twice, or from another job.
    pub fn merge(mut shards: Vec<(String, Self)>) -> Result<Self> {
        let (first_name, first) = shards.first().ok_or_else(|| Error::input("there is nothing to merge"))?;
        let shard = |checkpoint: &Self| checkpoint.job.shard.unwrap_or(Shard { number: 1, of: 1 });
        let (finest_name, finest) =
            shards.iter().rev().max_by_key(|(_, own)| shard(own).of).unwrap_or(&shards[0]);
        let of = shard(finest).of;
        let overlap = |a: Shard, b: Shard| {
            (a.number..=of)
                .step_by(a.of as usize)
                .take(b.of as usize)
                .any(|number| b.covers(Shard { number, of }))
        };
        for (at, (name, checkpoint)) in shards.iter().enumerate() {
            let own = shard(checkpoint);
            let fault = match first.job.difference(&checkpoint.job) {
                Some(what) => format!("{name} was made for another {what} than {first_name}"),
                None if !of.is_multiple_of(own.of) => {
                    format!("{name} is shard {own}, but {finest_name} is one of {of}")
                }
                None if shards[..at].iter().any(|(_, other)| shard(other) == own) => {
                    format!("shard {own} is given twice")
                }
                None if let Some((other, _)) =
                    shards[..at].iter().find(|(_, other)| overlap(shard(other), own)) =>
                {
                    format!("{name} is shard {own}, which shares openers with {other}")
                }
                None if !checkpoint.is_finished => {
                    format!("shard {own} ({name}) has not finished; run it again to resume")
                }
                None => continue,
            };
            return Err(Error::input(fault));
        }
        let is_missing =
            |wanted: &Shard| shards.iter().all(|(_, checkpoint)| !shard(checkpoint).covers(*wanted));
        let missing: Vec<String> = (1..=of)
            .map(|number| Shard { number, of })
            .filter(is_missing)
            .take(20)
            .map(|shard| shard.to_string())
            .collect();
        if !missing.is_empty() {
            let given: u32 = shards.iter().map(|(_, own)| of / shard(own).of).sum();
            let more = if missing.len() < (of - given) as usize { " and more" } else { "" };
            return Err(Error::input(format!("shards are missing: {}{more}", missing.join(", "))));
        }

        let mut merged = shards.remove(0).1;
        merged.job.shard = None;
        for (_, shard) in shards {
            merged.record.merge(shard.record);
            merged.versions.extend(shard.versions);
        }
        if !merged.record.ledger.is_consistent() {
            return Err(Error::input("the shards contradict each other"));
        }
        Ok(merged)
    }
}
