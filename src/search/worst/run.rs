//! One whole worst-case search: it closes in on the least depth from both ends.
//!
//! Refuting a depth raises the lower bound, and a tree lowers the upper one. The two take turns under
//! a budget that doubles, so a run that is stopped has a good tree, whether or not it had a time limit.

use std::collections::BTreeMap;

use parking_lot::Mutex;

use super::budget::ANY_WORK;
use super::depth::{Depth, Evidence};
use super::{Failure, Ledger, Settled, Worst};
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::search::{
    Context, Event, Incumbent, Journal, Method, Solution, Start, Status, Stopped, Task, Watch,
};
use crate::tree::Tree;
use crate::tuning;

struct Run<'a> {
    search: Worst<'a>,
    starts: &'a [Start],
    journal: &'a Journal,
    limit: u32,
    /// The deepest failure so far, and the deepest that a proof can be written for.
    failure: Failure,
    provable: Failure,
    incumbent: &'a Incumbent,
    /// The last tree that a search of its own depth has given, which is the same in every run.
    final_tree: Option<Tree>,
    /// What one depth may take in this round.
    work: u64,
    /// The depths whose work has been cut short.
    depths: BTreeMap<u32, Depth<'a>>,
    ledger: Mutex<Ledger>,
}

impl Worst<'_> {
    /// Finds the least depth of `puzzle`, and a tree of that depth that is also good on average.
    pub fn solve(&self, incumbent: &Incumbent, starts: &[Start], journal: &Journal) -> Result<Solution> {
        if let Some(shard) = journal.job.shard {
            return Ok(self.solve_shard(incumbent, starts, journal, shard));
        }
        let (puzzle, watch) = (incumbent.puzzle(), self.context.watch);
        let (head_start, lenient) = (&watch.for_head_start(), &watch.lenient());
        let mut run = Run::new(*self, incumbent, starts, journal);
        // Most games are settled sooner than the scores are played.
        let mut outcome = run.close_in(head_start);
        if outcome.is_err() {
            incumbent.play_scores(self.context.matrix, watch, starts);
            outcome = run.close_in(watch);
        }
        if outcome.is_err() && run.have_met() {
            // The tree is optimal already, but a moment more may give the one that every run ends on.
            outcome = run.close_in(lenient);
        }

        let status = outcome.unwrap_or(if run.have_met() { Status::Optimal } else { Status::Stopped });
        let mut is_contradicted = run.next_below_best() < run.failure.turns;
        // A checkpoint has the bound but not its cores, so a proof needs the last step again.
        if self.known.arguments.are_kept() && run.provable.turns < run.failure.turns {
            run.save(outcome.is_ok());
            match self.settle(starts, run.failure.turns) {
                Ok(Settled::Refuted(failure)) if failure.is_provable() => run.provable = failure,
                Ok(Settled::Found(_)) => is_contradicted = true,
                Ok(Settled::Refuted(_)) | Err(Stopped) => {}
            }
        }
        if is_contradicted {
            assert!(matches!(run.failure.evidence, Evidence::Recorded), "a tree beats the lower bound");
            return Err(Error::input("the checkpoint claims a lower bound that a tree beats"));
        }
        run.save(outcome.is_ok());
        run.report_bounds();
        let best = run.best();
        let proof = self.proof(puzzle, &run.provable, best.as_ref().map(|(tree, _)| tree.clone()));
        let mut solution =
            Solution { proof, ..Solution::new(status, Objective::Worst, best, run.lower_bound()) };
        solution.memory_error = self.shortfall().filter(|_| run.provable.turns < run.failure.turns);
        solution.reason = (status == Status::Impossible).then(|| self.reason(starts, &run.failure));
        Ok(solution)
    }

    /// Reports that the search has turned to this depth.
    pub(super) fn announce(&self, turns: u32) {
        self.context.watch.report(Event::Task(Task::Trying(turns)));
    }
}

impl<'a> Run<'a> {
    fn new(search: Worst<'a>, incumbent: &'a Incumbent, starts: &'a [Start], journal: &'a Journal) -> Self {
        let (earlier, limit) = (&journal.earlier, incumbent.turns());
        let failure = journal.deepest_failure(starts.len()).map(|(start, turns)| Failure {
            start,
            turns,
            evidence: Evidence::Recorded,
        });
        Self {
            search,
            starts,
            journal,
            limit,
            failure: failure.unwrap_or_default(),
            provable: Failure::default(),
            incumbent,
            final_tree: None,
            work: search.context.tuning.round_work,
            depths: BTreeMap::new(),
            ledger: Mutex::new(earlier.ledger.clone()),
        }
    }

    fn lower_bound(&self) -> u32 {
        self.failure.turns + 1
    }

    /// The greatest depth at which a tree would be better than the incumbent.
    fn next_below_best(&self) -> u32 {
        if self.incumbent.fits() { self.incumbent.depth() - 1 } else { self.limit }
    }

    fn have_met(&self) -> bool {
        self.incumbent.fits() && self.next_below_best() < self.lower_bound()
    }

    /// The final tree, once that is known to be optimal.
    fn optimum(&self) -> Option<&Tree> {
        self.final_tree.as_ref().filter(|tree| tree.depth() == self.lower_bound())
    }

    /// The best tree within the limit.
    fn best(&self) -> Option<(Tree, Method)> {
        let optimum = self.optimum().map(|tree| (tree.clone(), Method::Search));
        optimum.or_else(|| self.incumbent.fits().then(|| (self.incumbent.tree(), self.incumbent.method())))
    }

    /// Goes on until the bounds meet, or `watch` runs out.
    fn close_in(&mut self, watch: &'a Watch) -> Result<Status, Stopped> {
        self.search = self.search.with_watch(watch);
        loop {
            let least = self.lower_bound();
            if self.failure.turns >= self.limit {
                return Ok(Status::Impossible);
            }
            if self.optimum().is_some() || self.next_below_best() < self.failure.turns {
                return Ok(Status::Optimal);
            }
            // In a long game the search may take far longer over a tree than the scores or a repair did.
            if self.have_met() && least >= tuning::GREEDY_TURNS {
                if !self.work_on(least, self.search.context.tuning.final_work)? {
                    return Ok(Status::Optimal);
                }
            } else if !self.work_on(least, if self.is_last_step() { ANY_WORK } else { self.work })? {
                self.descend()?;
                self.work = self.work.saturating_mul(2);
            }
        }
    }

    /// Whether only one depth is open, at which the search finds a tree as soon as a repair would.
    fn is_last_step(&self) -> bool {
        self.next_below_best() <= self.lower_bound() && self.lower_bound() < tuning::GREEDY_TURNS
    }

    /// Looks for better trees: by search just above the lower bound, where the optimum of a short game mostly is, and
    /// by repair just below the best tree.
    fn descend(&mut self) -> Result<(), Stopped> {
        let (likeliest, Context { matrix, watch, .. }) = (self.lower_bound() + 1, self.search.context);
        if likeliest <= tuning::NARROW_LONG_TURNS
            && self.next_below_best() >= likeliest
            && self.work_on(likeliest, self.work)?
            && self.next_below_best() < likeliest
        {
            return Ok(());
        }
        self.incumbent.play_scores(matrix, watch, self.starts);
        while !self.have_met() && !self.is_last_step() && self.failure.turns < self.limit {
            self.report(self.next_below_best());
            if !self.search.repair(self.incumbent, self.starts, self.next_below_best(), self.work)? {
                break;
            }
        }
        Ok(())
    }

    /// Spends up to `work` on one depth, and says whether that settled it.
    fn work_on(&mut self, turns: u32, work: u64) -> Result<bool, Stopped> {
        let Self { search, starts, journal, .. } = *self;
        let new = || Depth::new(search.context, starts, turns, &journal.earlier.ledger, None);
        let depth = self.depths.remove(&turns).unwrap_or_else(new);
        self.report(turns);
        let attempt = search.attempt(work, |search| {
            depth.settle(search, &|decided| {
                if journal.is_due() {
                    self.ledger.lock().merge(decided());
                    self.save(false);
                }
            })
        });
        let is_open = attempt.as_ref().is_ok_and(|attempt| attempt.result.is_none());
        match attempt.map(|attempt| attempt.result) {
            Ok(Some(settled)) => self.accept(turns, settled),
            unsettled => {
                self.ledger.lock().merge(depth.ledger());
                self.depths.insert(turns, depth);
                unsettled?;
            }
        }
        if journal.is_due() {
            self.save(false);
        }
        Ok(!is_open)
    }

    fn accept(&mut self, turns: u32, settled: Settled) {
        match settled {
            Settled::Found(plans) => {
                let tree = Start::join(self.incumbent.puzzle(), self.starts, &plans);
                debug_assert!(tree.depth() <= turns, "a tree is deeper than it was allowed to be");
                self.final_tree = (tree.depth() == turns).then_some(tree);
                for (at, plan) in plans.into_iter().enumerate() {
                    self.incumbent.offer(at, plan, Method::Search);
                }
            }
            Settled::Refuted(failure) => {
                if failure.is_provable() {
                    self.provable = failure.clone();
                }
                self.failure = failure;
            }
        }
        let useful = self.lower_bound()..=self.next_below_best().saturating_add(1);
        self.depths.retain(|depth, _| useful.contains(depth));
        self.ledger.lock().0.retain(|(depth, _), _| useful.contains(depth));
    }

    fn report(&self, turns: u32) {
        self.search.announce(turns);
        self.report_bounds();
    }

    fn report_bounds(&self) {
        let watch = self.search.context.watch;
        if self.incumbent.fits() {
            self.incumbent.report(watch, self.incumbent.depth().into());
        }
        watch.report(Event::LowerBound(self.lower_bound().into()));
    }

    fn save(&self, is_finished: bool) {
        self.journal.save(is_finished, |saved| {
            let was_deeper = saved.depths.iter().any(|&depth| depth > self.lower_bound());
            if !was_deeper {
                saved.depths = vec![1; self.starts.len()];
                saved.depths[self.failure.start] = self.lower_bound();
            }
            saved.trees = self.best().map(|(tree, _)| tree).into_iter().collect();
            saved.ledger = self.ledger.lock().clone();
        });
    }
}
