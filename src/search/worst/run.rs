//! One whole worst-case search: it closes in on the least depth from both ends.
//!
//! Refuting a depth raises the lower bound, and a tree lowers the upper one. The two take turns under
//! a budget that doubles, so a run that is stopped has a good tree, whether or not it had a time limit.

use std::collections::BTreeMap;

use parking_lot::Mutex;

use super::budget::UNLIMITED;
use super::depth::{Depth, Evidence};
use super::{Failure, Ledger, Settled, Worst};
use crate::error::{Error, Result};
use crate::game::{Objective, Puzzle};
use crate::search::{Event, Journal, Solution, Start, Status, Stopped, Task};
use crate::tree::Tree;

struct Run<'a> {
    search: Worst<'a>,
    puzzle: &'a Puzzle,
    starts: &'a [Start],
    journal: &'a Journal,
    limit: u32,
    /// The deepest failure so far, and the deepest that a proof can be written for.
    failure: Failure,
    provable: Failure,
    best: Option<Tree>,
    /// Whether `best` is the tree that a search of its own depth gives, which is the same in every run.
    is_final: bool,
    /// The depths whose work has been cut short.
    depths: BTreeMap<u32, Depth<'a>>,
    ledger: Mutex<Ledger>,
}

impl Worst<'_> {
    /// Finds the least depth of `puzzle`, and a tree of that depth that is also good on average.
    pub fn solve(&self, puzzle: &Puzzle, starts: &[Start], journal: &Journal) -> Result<Solution> {
        if let Some(shard) = journal.shard {
            return Ok(self.solve_shard(puzzle, starts, journal, shard));
        }
        let lenient = &self.context.watch.lenient();
        let mut run = Run::new(*self, puzzle, starts, journal);
        let outcome = run.close_in().or_else(|Stopped| {
            run.start_from_greedy_tree();
            if !run.have_met() {
                return Err(Stopped);
            }
            // The tree is optimal already, but a moment more may give the one that every run ends on.
            run.search = run.search.with_watch(lenient);
            run.close_in()
        });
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
        let mut solution =
            Solution::new(puzzle, status, Objective::Worst, run.best.clone(), run.lower_bound());
        solution.proof_error = self.shortfall().filter(|_| run.provable.turns < run.failure.turns);
        solution.proof = self.proof(puzzle, &run.provable, run.best);
        solution.reason = (status == Status::Impossible).then(|| self.reason(starts, &run.failure));
        Ok(solution)
    }

    /// Reports that the search has turned to this depth.
    pub(super) fn announce(&self, turns: u32) {
        self.context.watch.report(Event::Task(Task::Trying(turns)));
    }

    /// A quick tree, if it fits the limit.
    pub(super) fn greedy_tree(&self, puzzle: &Puzzle, starts: &[Start]) -> Option<Tree> {
        let plans = self.greedy_plans(starts, puzzle.turns_left().unwrap_or(u32::MAX))?;
        Some(Start::join(puzzle, starts, &plans))
    }
}

impl<'a> Run<'a> {
    fn new(search: Worst<'a>, puzzle: &'a Puzzle, starts: &'a [Start], journal: &'a Journal) -> Self {
        let (earlier, limit) = (journal.earlier(), puzzle.turns_left().unwrap_or(u32::MAX));
        let failure = earlier.deepest_failure(starts.len()).map(|(start, turns)| Failure {
            start,
            turns,
            evidence: Evidence::Recorded,
        });
        Self {
            search,
            puzzle,
            starts,
            journal,
            limit,
            failure: failure.unwrap_or_default(),
            provable: Failure::default(),
            best: earlier.trees.iter().min_by_key(|tree| tree.stats().worst()).cloned(),
            is_final: false,
            depths: BTreeMap::new(),
            ledger: Mutex::new(earlier.ledger.clone()),
        }
    }

    fn lower_bound(&self) -> u32 {
        self.failure.turns + 1
    }

    /// The greatest depth at which a tree would be news.
    fn next_below_best(&self) -> u32 {
        self.best.as_ref().map_or(self.limit, |tree| tree.stats().worst() - 1)
    }

    fn have_met(&self) -> bool {
        self.best.is_some() && self.next_below_best() < self.lower_bound()
    }

    fn close_in(&mut self) -> Result<Status, Stopped> {
        let mut work = self.search.context.tuning.round_work;
        loop {
            if self.failure.turns >= self.limit {
                return Ok(Status::Impossible);
            }
            if self.have_met() && self.is_final || self.next_below_best() < self.failure.turns {
                return Ok(Status::Optimal);
            }
            let is_last = self.next_below_best() <= self.lower_bound();
            if self.work_on(self.lower_bound(), if is_last { UNLIMITED } else { work })? {
                continue;
            }
            self.descend(work)?;
            work = work.saturating_mul(2);
        }
    }

    /// Looks for better trees: just above the lower bound, where the optimum mostly is, and then by halving
    /// the gap between the best tree and the deepest depth that `work` is not enough for.
    fn descend(&mut self, work: u64) -> Result<(), Stopped> {
        let mut resisted = self.lower_bound() + 1;
        if self.next_below_best() < resisted
            || self.work_on(resisted, work)? && self.next_below_best() < resisted
        {
            return Ok(());
        }
        self.start_from_greedy_tree();
        // Guessing the candidates one by one always works, whatever the limit.
        let enough = (self.starts[0].set.len() + self.puzzle.first.len()) as u32;
        while self.next_below_best().min(enough) > resisted {
            let turns = (resisted + self.next_below_best().min(enough)).div_ceil(2);
            let is_settled = self.work_on(turns, work)?;
            resisted = if is_settled { resisted.max(self.failure.turns) } else { turns };
        }
        Ok(())
    }

    fn start_from_greedy_tree(&mut self) {
        if self.best.is_none() {
            self.best = self.search.greedy_tree(self.puzzle, self.starts);
        }
    }

    /// Gives one depth so much `work`, and says whether that settled it.
    fn work_on(&mut self, turns: u32, work: u64) -> Result<bool, Stopped> {
        let Self { search, starts, journal, .. } = *self;
        let new = || Depth::new(search.context, starts, turns, &journal.earlier().ledger, None);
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
        if is_open || attempt.is_err() {
            self.ledger.lock().merge(depth.ledger());
        }
        match attempt?.result {
            None => _ = self.depths.insert(turns, depth),
            Some(settled) => self.accept(turns, settled),
        }
        if journal.is_due() {
            self.save(false);
        }
        Ok(!is_open)
    }

    fn accept(&mut self, turns: u32, settled: Settled) {
        match settled {
            Settled::Found(plans) => {
                let tree = Start::join(self.puzzle, self.starts, &plans);
                debug_assert!(tree.stats().worst() <= turns, "a tree is deeper than it was allowed to be");
                self.is_final = tree.stats().worst() == turns;
                self.best = Some(tree);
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
        if let Some(tree) = &self.best {
            let guess = self.puzzle.game.name(tree.first()).to_owned();
            watch.report(Event::Best { guess, value: tree.depth().into() });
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
            saved.trees = self.best.iter().cloned().collect();
            saved.ledger = self.ledger.lock().clone();
        });
    }
}
