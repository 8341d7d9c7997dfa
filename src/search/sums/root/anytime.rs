//! How a run spends its time, so that it has much to show whenever it is cut short.
//!
//! The exact search solves one opener after another, so if it cannot finish it has little to show.
//! It gets the first part of a time limit, unless a sample of the openers shows that to be too little. After that the run
//! takes turns at improving the tree and at raising the lower bound, which ends in the exact result too if the two meet.

use super::Repairs;
use super::openers::Effort;
use super::polish::{Draft, Polisher};
use super::run::Run;
use crate::search::{Event, Method, Stopped, Table, Task, Watch};
use crate::{parallel, tuning};

/// The two ways to improve a tree, and how far they have got.
struct Improvement<'a> {
    repairs: Repairs<'a>,
    drafts: Table<Draft>,
    /// The level of the knockout that is unfinished.
    level: u32,
}

impl Run<'_> {
    /// Like [`Run::solve_all`].
    pub(super) fn solve_in_time(&self, repairs: Repairs) -> Result<bool, Stopped> {
        // A plan takes some twenty times the memory of the set that it is filed under.
        let improvement =
            Improvement { repairs, drafts: Table::new(self.search.context.spare_memory / 8 / 20), level: 1 };
        match self.search.context.watch.has_deadline() {
            true => self.solve_by_deadline(improvement),
            false => self.solve_until_stopped(improvement),
        }
    }

    /// The exact search has three quarters of the time until it has solved an opener, and from then on all of it.
    fn solve_until_stopped(&self, mut improvement: Improvement) -> Result<bool, Stopped> {
        let (watch, mut time) = (self.search.context.watch, tuning::FIRST_STINT);
        while self.starts[0].set.len() >= tuning::SLOW_ANSWERS && !self.has_solved_openers() {
            watch.report(Event::Task(Task::Searching));
            // Several starts are small beside a whole game, and one of them would stop the others.
            let effort = if self.starts.len() == 1 { Effort::Leading } else { Effort::Full };
            if let Ok(held) = self.solve_all(&watch.for_time(Some(time)), effort) {
                return Ok(held);
            }
            watch.check()?;
            if !self.has_solved_openers() {
                self.improve(&mut improvement, &watch.for_time(Some(time / tuning::STINT_PARTS)));
            }
            time = time.saturating_mul(2);
        }
        watch.report(Event::Task(Task::Searching));
        self.solve_all(watch, Effort::Full)
    }

    fn solve_by_deadline(&self, mut improvement: Improvement) -> Result<bool, Stopped> {
        let (watch, is_small) = (self.search.context.watch, self.starts[0].set.len() < tuning::SLOW_ANSWERS);
        let started = watch.now();
        // Each repair takes four times as long as the last, and is worth that while the gains are large.
        let (repairing, mut before) = (&watch.for_share(tuning::EXACT_SHARE), u64::MAX);
        while !is_small && self.upper_bound() < before - before / 500 && !repairing.is_late() {
            before = self.upper_bound();
            improvement.repairs.run(repairing);
            self.report();
        }
        let (share, effort) = if is_small {
            (tuning::EXACT_SHARE, Effort::Full)
        } else {
            (tuning::TRIAL_SHARE, Effort::Tentative)
        };
        let mut outcome = self.solve_all(&watch.for_share(share), effort);
        // The exact search goes on at once, or after one round if a proof is wanted: should it run out, too little time
        // would be left to begin one.
        let round_of_chance = self.has_solved_openers().then_some(u32::from(self.scribe.is_some()));
        let share = if self.scribe.is_some() { tuning::SHARE_BEFORE_PROOF } else { 1.0 };
        let turn =
            |parts: u32| watch.for_share(share).for_time(Some(watch.now().saturating_sub(started) / parts));
        let (mut stages, mut polishing_parts) = (4_u64, tuning::STINT_PARTS);
        for round in 0.. {
            if outcome.is_err() && round_of_chance == Some(round) {
                watch.report(Event::Task(Task::Searching));
                outcome = self.solve_all(&watch.for_share(tuning::EXACT_SHARE), effort);
            }
            if outcome.is_ok() {
                break;
            }
            watch.check()?;
            let before = self.upper_bound();
            self.improve(&mut improvement, &turn(polishing_parts));
            // A tree that has stopped improving leaves more of the time to the bound.
            polishing_parts = if self.upper_bound() < before {
                tuning::STINT_PARTS
            } else {
                (2 * polishing_parts).min(4 * tuning::STINT_PARTS)
            };
            outcome = self.raise_bounds(&turn(tuning::STINT_PARTS), stages);
            stages = stages.saturating_mul(2).min(64);
            self.report();
            // A long proof cannot be begun once the time is up, so one is kept ready as the bound rises.
            if let Some(scribe) = self.scribe.as_ref().filter(|_| outcome.is_err()) {
                scribe.catch_up(self, watch, false);
            }
        }
        outcome
    }

    /// Makes one more repair, and then has the knockout go from level to level until `watch` runs out.
    fn improve(&self, improvement: &mut Improvement, watch: &Watch) {
        let Improvement { repairs, drafts, level } = improvement;
        let context = self.search.context;
        context.watch.report(Event::Task(Task::Improving));
        self.incumbent.play_scores(context.matrix, context.watch, self.starts);
        repairs.run(&watch.for_share(0.5));
        let polisher = Polisher { search: self.search.with_watch(watch), drafts };
        while *level < tuning::KNOCKOUT_LEVELS && !watch.is_late() {
            parallel::map(&self.open_starts(), |&at| {
                polisher.adopt(self.node(at), &self.incumbent.plan(at));
                polisher
                    .best(self.node(at), *level)
                    .map(|plan| self.incumbent.offer(at, plan, Method::Repair))
            });
            *level += u32::from(!watch.is_late());
        }
        self.report();
    }

    /// Closes the gap of each start by one part in `stages`, again and again.
    fn raise_bounds(&self, watch: &Watch, stages: u64) -> Result<bool, Stopped> {
        self.search.context.watch.report(Event::Task(Task::RaisingBound));
        loop {
            let (open, lower) = (self.open_starts(), self.lower_bounds());
            let raise = |&at: &usize| {
                let total = self.best_cost(at);
                match lower[at] + (total - lower[at]).div_ceil(stages) {
                    target if target < total => self
                        .refute_below(self.search.with_watch(watch), at, target, Effort::Full)
                        .map(|()| true),
                    _ => self.solve(self.search.with_watch(watch), at, Effort::Full),
                }
            };
            if open.is_empty() || parallel::try_map(&open, raise)?.contains(&false) {
                return Ok(open.is_empty());
            }
        }
    }
}
