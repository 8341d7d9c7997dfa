//! How a run with a time limit spends its time.
//!
//! The exact search solves one opener after another, so if it cannot finish it has little to show.
//! It gets the first part of the time. After that the run takes turns at improving the tree and at
//! raising the lower bound, which ends in the exact result too if the two meet.

use super::polish::Polisher;
use super::run::{Run, SLOW};
use crate::parallel;
use crate::search::worst::Worst;
use crate::search::{Event, Stopped, Table, Task, Watch};

/// The share of the time in which the exact search has to solve its first openers, and the share of
/// the rest that it gets if it does. A small position is likely to be solved, and needs no trial.
const TRIAL: f64 = 0.1;
const CHANCE: f64 = 0.6;
/// A turn takes one part in so many of the time that has passed.
const TURN: u32 = 3;
/// The most of the remaining time that one turn may take if a proof has to follow it.
const BEFORE_PROOF: f64 = 0.25;

impl Run<'_> {
    /// Like [`Run::solve_all`]. `prove` is called whenever the lower bound has had its turn.
    pub(super) fn solve_in_time(
        &self,
        worst: Worst,
        mut prove: Option<&mut dyn FnMut()>,
    ) -> Result<bool, Stopped> {
        let watch = self.search.context().watch;
        let started = watch.now();
        let mut outcome =
            self.solve_all(&watch.for_share(if self.starts[0].set.len() < SLOW { CHANCE } else { TRIAL }));
        // The exact search goes on at once, or after one round if a proof is wanted: should it run out, too little time
        // would be left to begin one.
        let round_of_chance = self.has_solved_openers().then_some(u32::from(prove.is_some()));
        // A plan takes some twenty times the memory of the set that it is filed under.
        let drafts = &Table::new(self.search.context().spare_memory / 8 / 20);
        let share = if prove.is_some() { BEFORE_PROOF } else { 1.0 };
        let turn =
            |parts: u32| watch.for_share(share).for_time(Some(watch.now().saturating_sub(started) / parts));
        let (mut level, mut stages, mut polishing_parts) = (1, 4_u64, TURN);
        for round in 0.. {
            if outcome.is_err() && round_of_chance == Some(round) {
                watch.report(Event::Task(Task::Searching));
                outcome = self.solve_all(&watch.for_share(CHANCE));
            }
            if outcome.is_ok() {
                break;
            }
            watch.check()?;
            let (polishing, before) = (turn(polishing_parts), self.upper_bound());
            let polisher = Polisher {
                search: self.search.with_watch(&polishing),
                worst: worst.with_watch(&polishing),
                drafts,
            };
            level = self.polish_from(&polisher, level);
            // A tree that has stopped improving leaves more of the time to the bound.
            polishing_parts =
                if self.upper_bound() < before { TURN } else { (2 * polishing_parts).min(4 * TURN) };
            self.report();
            outcome = self.raise_bounds(&turn(TURN), stages);
            stages = stages.saturating_mul(2).min(64);
            self.report();
            if let Some(prove) = prove.as_mut().filter(|_| outcome.is_err()) {
                prove();
            }
        }
        outcome
    }

    /// Goes from one `level` to the next while there is time, and returns the one that is unfinished.
    fn polish_from(&self, polisher: &Polisher, level: u32) -> u32 {
        const LEVELS: u32 = 20;
        let is_unfinished = |&level: &u32| {
            self.polish(polisher, level);
            polisher.search.context().watch.is_late()
        };
        (level..LEVELS).find(is_unfinished).unwrap_or(LEVELS)
    }

    fn polish(&self, polisher: &Polisher, level: u32) {
        self.search.context().watch.report(Event::Task(Task::Improving));
        parallel::map(&self.open_starts(), |&at| {
            polisher.adopt(self.node(at), &self.best_plan(at));
            self.offer(at, polisher.best(self.node(at), level));
        });
    }

    /// Closes the gap of each start by one part in `stages`, again and again.
    fn raise_bounds(&self, watch: &Watch, stages: u64) -> Result<bool, Stopped> {
        self.search.context().watch.report(Event::Task(Task::RaisingBound));
        loop {
            let (open, lower) = (self.open_starts(), self.lower_bounds());
            let raise = |&at: &usize| {
                let total = self.best_cost(at);
                match lower[at] + (total - lower[at]).div_ceil(stages) {
                    target if target < total => {
                        self.refute_below(self.search.with_watch(watch), at, target).map(|()| true)
                    }
                    _ => self.solve(self.search.with_watch(watch), at),
                }
            };
            if open.is_empty() || parallel::try_map(&open, raise)?.contains(&false) {
                return Ok(open.is_empty());
            }
        }
    }
}
