//! Writes the proof of a run while it goes on: a part for the openers that have been settled, and then the end.

use std::collections::VecDeque;

use ahash::AHashSet;
use parking_lot::Mutex;

use super::Run;
use crate::error::{Error, ErrorKind, Result};
use crate::game::Guess;
use crate::proof::{Proof, ShardRecord};
use crate::search::lemmas::Kept;
use crate::search::sums::prove::{Goal, Shown};
use crate::search::{Event, Task, Watch};

pub struct Scribe {
    queue: Mutex<Queue>,
    /// One thread writes, and the others search on.
    desk: Mutex<Desk>,
}

/// The openers that are ready to be proven.
#[derive(Default)]
struct Queue {
    /// Those of each part, with the number of their start.
    parts: VecDeque<(usize, Vec<Guess>)>,
    taken: AHashSet<(usize, Guess)>,
    /// The nodes that the search had visited when the last were added.
    nodes: u64,
}

struct Desk {
    /// The strongest that there has been time for.
    proof: Proof,
    kept: Kept,
    /// For each start, what the parts have shown.
    shown: Vec<Vec<Shown>>,
    error: Option<Error>,
}

impl Scribe {
    /// It begins with a `proof` that has no lemmas.
    pub fn new(proof: Proof, starts: usize) -> Self {
        let shown = (0..starts).map(|_| Vec::new()).collect();
        Self {
            queue: Mutex::default(),
            desk: Mutex::new(Desk { proof, kept: Kept::default(), shown, error: None }),
        }
    }

    /// The proof, and why it has fallen behind if that was not for lack of time.
    pub fn finish(self) -> (Proof, Option<Error>) {
        let Desk { proof, kept, error, .. } = self.desk.into_inner();
        (Proof { kept: kept.count, ..proof }, error)
    }

    /// Writes a part if enough work has been done since the last.
    pub fn keep_up(&self, run: &Run, watch: &Watch) {
        if watch.nodes() >= self.queue.lock().nodes + run.search.context.tuning.part_nodes {
            self.enqueue(run, false);
            self.write_parts(run, watch);
        }
    }

    /// Proves the present bounds of `run`, unless `watch` runs out first. A shard that `is_finished` proves all its openers.
    pub fn catch_up(&self, run: &Run, watch: &Watch, is_finished: bool) {
        watch.report(Event::Task(Task::Proving));
        self.enqueue(run, is_finished);
        self.write_parts(run, watch);
        let (desk, costs) = (&mut *self.desk.lock(), run.lower_bounds());
        let lower_bound = run.with_forced(costs.iter().copied());

        if desk.error.is_some() || desk.proof.lower_bound >= lower_bound {
            return;
        }
        let goals: Vec<_> = (0..costs.len())
            .map(|at| Goal { start: &run.starts[at], cost: costs[at], only: None, earlier: &desk.shown[at] })
            .collect();
        match run.search.with_watch(watch).prove(&goals, run.incumbent.turns(), &desk.kept) {
            Ok(proven) => {
                (desk.proof.lower_bound, desk.proof.lemmas, desk.proof.root) =
                    (lower_bound, proven.lemmas, proven.root)
            }
            Err(error) => desk.note(error),
        }
    }

    fn enqueue(&self, run: &Run, is_finished: bool) {
        let (context, job) = (run.search.context, &run.journal.job);
        let is_shard = job.shard.is_some() && ShardRecord::check_job(&job.puzzle, job.objective).is_ok();
        let queue = &mut *self.queue.lock();
        queue.nodes = context.watch.nodes();
        for at in (0..run.starts.len())
            .filter(|&at| is_shard || run.starts[at].set.len() >= context.tuning.parted_answers)
        {
            let mut openers = if is_shard && is_finished {
                job.puzzle.game.guesses().collect()
            } else {
                run.settled_openers(at)
            };
            let best = run.best_cost(at);
            openers.retain(|&guess| run.journal.is_ours(guess, best) && queue.taken.insert((at, guess)));
            // What an earlier run has settled has to be searched again, and any of it may be large.
            let (earlier, own): (Vec<_>, Vec<_>) =
                openers.into_iter().partition(|guess| run.was_settled(at, *guess));
            let size = (context.tuning.part_nodes as usize / run.starts[at].set.len()).pow(2) / 8 + 1;
            let parts = earlier.chunks(size).map(<[_]>::to_vec).chain([own]);
            queue.parts.extend(parts.filter(|part| !part.is_empty()).map(|part| (at, part)));
        }
    }

    fn write_parts(&self, run: &Run, watch: &Watch) {
        let Some(mut desk) = self.desk.try_lock() else { return };
        while desk.error.is_none() {
            let Some((at, openers)) = self.queue.lock().parts.pop_front() else { break };
            if let Err(error) = desk.write_part(run, watch, at, &openers) {
                self.queue.lock().parts.push_front((at, openers));
                return desk.note(error);
            }
        }
    }
}

impl Desk {
    fn note(&mut self, error: Error) {
        self.error = Some(error).filter(|error| error.kind() != ErrorKind::Stopped);
    }

    fn write_part(&mut self, run: &Run, watch: &Watch, at: usize, openers: &[Guess]) -> Result<()> {
        let (cost, first) = (run.best_cost(at), self.kept.count);
        let goal = Goal { start: &run.starts[at], cost, only: Some(openers), earlier: &[] };
        let proven = run.search.with_watch(watch).prove(&[goal], run.incumbent.turns(), &self.kept)?;
        if proven.root.is_empty() {
            return Ok(());
        }
        let part = self.kept.add(proven, run.journal.outlet.is_none());
        self.shown[at].push(Shown { number: first, cost, openers: openers.to_vec() });

        // The lemmas of the end come after all that are kept.
        let moved = |number: usize| if number < first { number } else { number + part.keep.len() };
        self.proof.lemmas =
            std::mem::take(&mut self.proof.lemmas).into_iter().map(|lemma| lemma.renumbered(moved)).collect();
        self.proof.root.iter_mut().for_each(|number| *number = moved(*number));
        match &run.journal.outlet {
            Some(outlet) => outlet.part(&part)?,
            None => self.proof.parts.push(part),
        }
        Ok(())
    }
}
