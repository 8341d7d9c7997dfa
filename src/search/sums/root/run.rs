//! One whole search: from a quick tree to the optimal one, with both bounds known throughout.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

use super::Repairs;
use super::openers::{Effort, Facts, Openers};
use super::scribe::Scribe;
use crate::game::Guess;
use crate::search::sums::Sums;
use crate::search::{Event, Incumbent, Journal, Method, Node, Plan, Start, Stopped, Task, Watch};
use crate::tree::Tree;
use crate::{parallel, tuning};

pub struct Run<'a> {
    pub(super) search: Sums<'a>,
    pub(super) incumbent: &'a Incumbent,
    pub(super) starts: &'a [Start],
    standings: Vec<Standing>,
    pub(super) journal: &'a Journal,
    /// Present if a proof is wanted.
    pub(super) scribe: Option<Scribe>,
    last_report: Mutex<Duration>,
}

/// How far the search of one start has got.
struct Standing {
    /// A bound that holds for all its openers.
    lower: AtomicU64,
    facts: Mutex<Facts>,
    /// Whether every opener that could beat the plan has a fact.
    is_listed: AtomicBool,
    is_solved: AtomicBool,
}

impl Standing {
    fn raise(&self, lower: u64) {
        self.lower.fetch_max(lower, Ordering::Relaxed);
    }
}

impl<'a> Run<'a> {
    /// A run that begins with `incumbent`, and with whatever the journal has from earlier runs. For a total, the incumbent
    /// must fit the limit.
    pub fn new(
        search: Sums<'a>,
        incumbent: &'a Incumbent,
        starts: &'a [Start],
        journal: &'a Journal,
    ) -> Self {
        let earlier = &journal.earlier;
        let standing = |(at, start): (usize, &Start)| {
            let facts = earlier.facts.get(at).cloned().unwrap_or_default();
            let counted = search.counted(start.node(incumbent.turns()));
            Standing {
                lower: counted.max(earlier.totals.get(at).copied().unwrap_or(0)).into(),
                // An earlier run listed all its openers at once, and against a tree that was no better.
                is_listed: AtomicBool::new(!facts.0.is_empty() && !earlier.trees.is_empty()),
                facts: Mutex::new(facts),
                is_solved: AtomicBool::new(false),
            }
        };
        let standings = starts.iter().enumerate().map(standing).collect();
        Self {
            search,
            incumbent,
            starts,
            standings,
            journal,
            scribe: None,
            last_report: Mutex::new(search.context.watch.now()),
        }
    }

    pub(super) fn node(&self, at: usize) -> Node<'a> {
        self.starts[at].node(self.incumbent.turns())
    }

    /// The best tree so far.
    pub fn tree(&self) -> Tree {
        self.incumbent.tree().aiming_at(self.search.model.objective())
    }

    /// What each start is known to cost at least.
    pub fn lower_bounds(&self) -> Vec<u64> {
        let lower = |(at, standing): (usize, &Standing)| {
            let is_listed = standing.is_listed.load(Ordering::Acquire);
            let listed = standing.facts.lock().0.values().map(|fact| fact.lower).min().filter(|_| is_listed);
            listed.unwrap_or(0).max(standing.lower.load(Ordering::Relaxed)).min(self.best_cost(at))
        };
        self.standings.iter().enumerate().map(lower).collect()
    }

    /// Whether a plan beats a bound. Only a checkpoint that was tampered with can have such a bound.
    pub fn is_contradicted(&self) -> bool {
        (0..self.starts.len()).any(|at| self.standings[at].lower.load(Ordering::Relaxed) > self.best_cost(at))
    }

    pub fn lower_bound(&self) -> u64 {
        self.with_forced(self.lower_bounds())
    }

    /// What the best tree costs.
    pub(super) fn upper_bound(&self) -> u64 {
        self.with_forced((0..self.starts.len()).map(|at| self.best_cost(at)))
    }

    /// The cost of the whole puzzle, given one for each start.
    pub fn with_forced(&self, costs: impl IntoIterator<Item = u64>) -> u64 {
        let forced =
            |start: &Start| self.search.model.of_guess(&self.search, &start.set) * start.rows.len() as u64;
        self.starts.iter().zip(costs).map(|(start, cost)| forced(start) + cost).sum()
    }

    /// Finds the optimal tree or, for a shard, settles its share of the openers. Says whether the
    /// facts that it began with held up, which they do unless a checkpoint was tampered with.
    pub fn search(&self, repairs: Repairs) -> Result<bool, Stopped> {
        let watch = self.search.context.watch;
        watch.report(Event::Task(Task::Searching));
        if self.journal.job.shard.is_none() && !self.solve_in_time(repairs)? {
            return Ok(false);
        }
        self.finish()
    }

    /// Ends the search by the shortest way, with no care for what a stop would leave.
    pub fn finish(&self) -> Result<bool, Stopped> {
        let held = self.solve_all(self.search.context.watch, Effort::Full)?;
        while held && self.journal.job.shard.is_none() && !self.search.counts_losses() && self.shorten()? {}
        Ok(held)
    }

    pub(super) fn solve_all(&self, watch: &Watch, effort: Effort) -> Result<bool, Stopped> {
        let held = parallel::try_map(&self.open_starts(), |&at| {
            self.solve(self.search.with_watch(watch), at, effort)
        })?;
        Ok(!held.contains(&false))
    }

    pub(super) fn open_starts(&self) -> Vec<usize> {
        (0..self.starts.len()).filter(|&at| !self.standings[at].is_solved.load(Ordering::Relaxed)).collect()
    }

    /// Whether the exact cost of some opener is known, at the largest start that is still open.
    pub(super) fn has_solved_openers(&self) -> bool {
        self.open_starts().first().is_none_or(|&at| {
            !self.search.keeps_record(self.node(at)) || !self.standings[at].facts.lock().solved().is_empty()
        })
    }

    pub(super) fn best_cost(&self, at: usize) -> u64 {
        let merit = self.incumbent.merit(at);
        if self.search.counts_losses() { merit.lost.max(merit.late) } else { merit.total }
    }

    /// The openers of one start that are known not to beat its plan, in list order.
    pub(super) fn settled_openers(&self, at: usize) -> Vec<Guess> {
        let best = self.best_cost(at);
        self.standings[at]
            .facts
            .lock()
            .0
            .iter()
            .filter(|(_, fact)| fact.lower >= best)
            .map(|(&guess, _)| guess)
            .collect()
    }

    /// Whether an earlier run knew that of `opener`.
    pub(super) fn was_settled(&self, at: usize, opener: Guess) -> bool {
        let fact = self.journal.earlier.facts.get(at).and_then(|facts| facts.0.get(&opener));
        fact.is_some_and(|fact| fact.lower >= self.best_cost(at))
    }

    fn offer(&self, at: usize, plan: Option<Plan>) {
        plan.into_iter().for_each(|plan| self.incumbent.offer(at, plan, Method::Search));
    }

    /// Solves the openers of one start that cost less than `ceiling`, or at least the best of them.
    pub(super) fn refute_below(
        &self,
        search: Sums,
        at: usize,
        ceiling: u64,
        effort: Effort,
    ) -> Result<(), Stopped> {
        let (node, standing) = (self.node(at), &self.standings[at]);
        if !search.keeps_record(node) {
            standing.raise(search.solve(node, ceiling)?);
            return search.plan(node, ceiling).map(|plan| self.offer(at, plan));
        }
        search.context.watch.lenient().check()?;
        let (floor, on_progress) =
            (search.survey(node)?, &|best| self.on_progress(search.context.watch, at, best));
        standing.raise(floor);
        let is_ours = &|guess| self.journal.is_ours(guess, self.best_cost(at));
        // A shard that has been given a tree need not find a low ceiling for itself.
        let shares_leaders = self.journal.start.is_none() || self.journal.job.shard.is_none();
        let openers = Openers {
            search,
            node,
            rows: &self.starts[at].rows,
            facts: &standing.facts,
            floor,
            count: 1,
            is_ours,
            shares_leaders,
            effort,
            on_progress,
        };
        let listed = openers.list(self.best_cost(at) + 1);
        standing.is_listed.store(true, Ordering::Release);
        openers.settle(listed, ceiling)?;
        let best = standing.facts.lock().solved().first().copied();
        best.map_or(Ok(()), |(cost, guess)| self.build(at, guess, cost))
    }

    /// Reads off the tree of an opener whose `cost` has been found, if that is the best so far.
    fn build(&self, at: usize, opener: Guess, cost: u64) -> Result<(), Stopped> {
        if cost < self.best_cost(at) {
            self.offer(at, self.search.plan_among(self.node(at), cost, [opener].into_iter())?);
        }
        Ok(())
    }

    pub(super) fn solve(&self, search: Sums, at: usize, effort: Effort) -> Result<bool, Stopped> {
        let (node, standing) = (self.node(at), &self.standings[at]);
        let plan = if search.keeps_record(node) {
            self.refute_below(search, at, search.ceiling_after(self.best_cost(at)), effort)?;
            let best = standing.facts.lock().solved().first().map(|&(cost, _)| cost);
            if self.journal.job.shard.is_some() {
                // The best opener may lie in another shard. Only a false record has one that cannot be built.
                return Ok(best.is_none_or(|cost| cost >= self.best_cost(at)));
            }
            self.plan(at, node, best.unwrap_or(u64::MAX).min(self.best_cost(at)))?
        } else {
            search.plan(node, self.best_cost(at) + 1)?
        };
        let Some(plan) = plan else { return Ok(false) };
        let cost = search.cost_of(&plan, node.turns);
        standing.raise(cost);
        self.incumbent.settle_on(at, plan);
        standing.is_solved.store(true, Ordering::Relaxed);
        Ok(true)
    }

    /// The plan for one start that has the least cost, `cost`, if that fits the turns of `node`.
    fn plan(&self, at: usize, node: Node, cost: u64) -> Result<Option<Plan>, Stopped> {
        if !self.search.keeps_record(self.node(at)) {
            return self.search.plan(node, cost + 1);
        }
        // Fewer turns never lower a cost, so only the openers that tie can still reach it.
        let tied = if node.turns > 0 { self.standings[at].facts.lock().open_to(cost) } else { Vec::new() };
        self.search.plan_by_estimate(node, cost, tied)
    }

    /// Equal totals go to the shallower tree: tries to take one turn off all the longest games.
    fn shorten(&self) -> Result<bool, Stopped> {
        let depth = |at: usize| self.starts[at].rows.len() as u32 + self.incumbent.plan(at).depth;
        let deepest = (0..self.starts.len()).map(depth).max().unwrap_or(1);
        let mut shorter = Vec::new();
        for at in (0..self.starts.len()).rev().filter(|&at| depth(at) == deepest) {
            let Some(plan) = self.plan(at, self.starts[at].node(deepest - 1), self.best_cost(at))? else {
                return Ok(false);
            };
            shorter.push((at, plan));
        }
        shorter.into_iter().for_each(|(at, plan)| self.incumbent.settle_on(at, plan));
        Ok(true)
    }

    fn on_progress(&self, watch: &Watch, at: usize, best: Option<(Guess, u64)>) -> Result<(), Stopped> {
        if let Some((guess, cost)) = best.filter(|_| self.starts[at].set.len() >= tuning::SLOW_ANSWERS) {
            self.build(at, guess, cost)?;
        }
        self.scribe.iter().for_each(|scribe| scribe.keep_up(self, watch));
        let now = self.search.context.watch.now();
        if let Some(mut last) =
            self.last_report.try_lock().filter(|last| now > **last + Duration::from_millis(200))
        {
            self.report();
            *last = now;
        }
        Ok(())
    }

    /// Reports the bounds, and saves the checkpoint if one is due.
    pub fn report(&self) {
        let open = |(at, standing): (usize, &Standing)| {
            let best = self.best_cost(at);
            let (ceiling, is_ours) =
                (self.search.ceiling_after(best), |&guess: &Guess| self.journal.is_ours(guess, best));
            let facts = standing.facts.lock();
            facts
                .0
                .iter()
                .filter(|(guess, fact)| !fact.is_exact && fact.lower < ceiling && is_ours(guess))
                .count()
        };
        let watch = self.search.context.watch;
        self.incumbent.report(watch, self.upper_bound());
        watch.report(Event::LowerBound(self.lower_bound()));
        watch.report(Event::Left(self.standings.iter().enumerate().map(open).max().unwrap_or(0)));
        if self.journal.is_due() {
            self.save(false);
        }
    }

    /// Writes the checkpoint, if there is one.
    pub fn save(&self, is_finished: bool) {
        self.journal.save(is_finished, |saved| {
            saved.trees = vec![self.tree()];
            saved.totals = self.lower_bounds();
            saved.facts = self.standings.iter().map(|standing| standing.facts.lock().clone()).collect();
        });
    }
}
