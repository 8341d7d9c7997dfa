//! One whole search: from a quick tree to the optimal one, with both bounds known throughout.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

use super::Minimiser;
use super::openers::{Facts, Openers};
use crate::game::{Guess, Puzzle};
use crate::parallel;
use crate::search::worst::Worst;
use crate::search::{Context, Event, Journal, Node, Plan, Start, Stopped, Task, Watch};
use crate::tree::Tree;

/// From this size up, each better tree is built at once, in case the run is stopped.
pub(super) const SLOW: usize = 500;

pub struct Run<'a> {
    pub(super) search: Minimiser<'a>,
    puzzle: &'a Puzzle,
    pub(super) starts: &'a [Start],
    standings: Vec<Standing>,
    journal: &'a Journal,
    last_report: Mutex<Duration>,
}

/// How far the search of one start has got.
struct Standing {
    /// The best plan so far, after its cost.
    best: Mutex<(u64, Plan)>,
    /// A bound that holds for all its openers.
    lower: AtomicU64,
    facts: Mutex<Facts>,
    /// Whether every opener that could beat the plan has a fact.
    is_listed: AtomicBool,
    is_solved: AtomicBool,
}

impl Standing {
    fn cost(&self) -> u64 {
        self.best.lock().0
    }

    fn raise(&self, lower: u64) {
        self.lower.fetch_max(lower, Ordering::Relaxed);
    }
}

impl<'a> Run<'a> {
    /// A run that begins with `plans`, one for each start, and with whatever the journal has from earlier runs. For a
    /// total, they must be within the limit.
    pub fn new(
        search: Minimiser<'a>,
        puzzle: &'a Puzzle,
        starts: &'a [Start],
        plans: Vec<Plan>,
        journal: &'a Journal,
    ) -> Self {
        let (earlier, Context { board, watch, .. }) = (journal.earlier(), search.context());
        let standing = |(at, (start, plan)): (usize, (&Start, Plan))| {
            let node = start.node(puzzle.turns_left().unwrap_or(u32::MAX));
            let plans = earlier.trees.iter().filter_map(|tree| start.plan_in(board, tree)).chain([plan]);
            let best =
                plans.map(|plan| (search.cost_of(&plan, node.turns), plan)).min_by_key(|&(cost, _)| cost);
            let facts = earlier.facts.get(at).cloned().unwrap_or_default();
            Standing {
                best: Mutex::new(best.expect("there is one at least")),
                lower: search.counted(node).max(earlier.totals.get(at).copied().unwrap_or(0)).into(),
                // An earlier run listed all its openers at once, and against a tree that was no better.
                is_listed: AtomicBool::new(!facts.0.is_empty() && !earlier.trees.is_empty()),
                facts: Mutex::new(facts),
                is_solved: AtomicBool::new(false),
            }
        };
        let standings = starts.iter().zip(plans).enumerate().map(standing).collect();
        Self { search, puzzle, starts, standings, journal, last_report: Mutex::new(watch.now()) }
    }

    pub(super) fn node(&self, at: usize) -> Node<'a> {
        self.starts[at].node(self.puzzle.turns_left().unwrap_or(u32::MAX))
    }

    /// The best tree so far.
    pub fn tree(&self) -> Tree {
        let plans: Vec<Plan> = (0..self.starts.len()).map(|at| self.best_plan(at)).collect();
        Start::join(self.puzzle, self.starts, &plans).aiming_at(self.search.objective())
    }

    /// What each start is known to cost at least.
    pub fn lower_bounds(&self) -> Vec<u64> {
        let lower = |standing: &Standing| {
            let is_listed = standing.is_listed.load(Ordering::Acquire);
            let listed = standing.facts.lock().0.values().map(|fact| fact.lower).min().filter(|_| is_listed);
            listed.unwrap_or(0).max(standing.lower.load(Ordering::Relaxed)).min(standing.cost())
        };
        self.standings.iter().map(lower).collect()
    }

    /// Does a plan beat a bound? Only a checkpoint that was tampered with can have such a bound.
    pub fn is_contradicted(&self) -> bool {
        self.standings.iter().any(|standing| standing.lower.load(Ordering::Relaxed) > standing.cost())
    }

    pub fn lower_bound(&self) -> u64 {
        self.with_forced(self.lower_bounds())
    }

    /// What the best tree costs.
    pub(super) fn upper_bound(&self) -> u64 {
        self.with_forced(self.standings.iter().map(Standing::cost))
    }

    /// The cost of the whole puzzle, given one for each start.
    pub fn with_forced(&self, costs: impl IntoIterator<Item = u64>) -> u64 {
        self.starts.iter().zip(costs).map(|(start, cost)| self.search.forced(start) + cost).sum()
    }

    /// Finds the optimal tree or, for a shard, settles its share of the openers. Says whether the
    /// facts that it began with held up, which they do unless a checkpoint was tampered with.
    ///
    /// With a time limit, `prove` is called now and then while the lower bound rises.
    pub fn search(&self, worst: Worst, prove: Option<&mut dyn FnMut()>) -> Result<bool, Stopped> {
        let watch = self.search.context().watch;
        watch.report(Event::Task(Task::Searching));
        if self.journal.shard.is_none() && watch.has_deadline() && !self.solve_in_time(worst, prove)? {
            return Ok(false);
        }
        self.finish()
    }

    /// The same with no care for what a stop would leave.
    pub fn finish(&self) -> Result<bool, Stopped> {
        let held = self.solve_all(self.search.context().watch)?;
        while held && self.journal.shard.is_none() && !self.search.counts_losses() && self.shorten()? {}
        Ok(held)
    }

    pub(super) fn solve_all(&self, watch: &Watch) -> Result<bool, Stopped> {
        let held =
            parallel::try_map(&self.open_starts(), |&at| self.solve(self.search.with_watch(watch), at))?;
        Ok(!held.contains(&false))
    }

    pub(super) fn open_starts(&self) -> Vec<usize> {
        (0..self.starts.len()).filter(|&at| !self.standings[at].is_solved.load(Ordering::Relaxed)).collect()
    }

    /// Is the exact cost of some opener known, at the largest start that is still open?
    pub(super) fn has_solved_openers(&self) -> bool {
        self.open_starts().first().is_none_or(|&at| {
            !self.search.keeps_record(self.node(at)) || !self.standings[at].facts.lock().solved().is_empty()
        })
    }

    pub(super) fn best_plan(&self, at: usize) -> Plan {
        self.standings[at].best.lock().1.clone()
    }

    pub(super) fn best_cost(&self, at: usize) -> u64 {
        self.standings[at].cost()
    }

    /// Keeps `plan` if it is the best so far.
    pub(super) fn offer(&self, at: usize, plan: Option<Plan>) {
        if let Some(plan) = plan {
            let (cost, best) =
                (self.search.cost_of(&plan, self.node(at).turns), &mut *self.standings[at].best.lock());
            if cost < best.0 {
                *best = (cost, plan);
            }
        }
    }

    /// Solves the openers of one start that cost less than `ceiling`, or at least the best of them.
    pub(super) fn refute_below(&self, search: Minimiser, at: usize, ceiling: u64) -> Result<(), Stopped> {
        let (node, standing) = (self.node(at), &self.standings[at]);
        if !search.keeps_record(node) {
            standing.raise(search.solve(node, ceiling)?);
            return search.plan(node, ceiling).map(|plan| self.offer(at, plan));
        }
        search.context().watch.lenient().check()?;
        let (floor, on_progress) = (search.survey(node)?, &|best| self.on_progress(at, best));
        standing.raise(floor);
        let Journal { shard, .. } = *self.journal;
        let openers = Openers { search, node, facts: &standing.facts, floor, count: 1, shard, on_progress };
        let listed = openers.list(standing.cost() + 1);
        standing.is_listed.store(true, Ordering::Release);
        openers.settle(listed, ceiling)?;
        let best = standing.facts.lock().solved().first().copied();
        best.map_or(Ok(()), |(cost, guess)| self.build(at, guess, cost))
    }

    /// Reads off the tree of an opener whose `cost` has been found, if that is the best so far.
    fn build(&self, at: usize, opener: Guess, cost: u64) -> Result<(), Stopped> {
        if cost < self.best_cost(at) {
            self.offer(at, self.search.plan_among(self.node(at), cost, &[opener])?);
        }
        Ok(())
    }

    pub(super) fn solve(&self, search: Minimiser, at: usize) -> Result<bool, Stopped> {
        let (node, standing) = (self.node(at), &self.standings[at]);
        let plan = if search.keeps_record(node) {
            self.refute_below(search, at, search.ceiling_after(standing.cost()))?;
            let best = standing.facts.lock().solved().first().map(|&(cost, _)| cost);
            if self.journal.shard.is_some() {
                // The best opener may lie in another shard. Only a false record has one that cannot be built.
                return Ok(best.is_none_or(|cost| cost >= standing.cost()));
            }
            self.plan(at, node, best.unwrap_or(u64::MAX).min(standing.cost()))?
        } else {
            search.plan(node, standing.cost() + 1)?
        };
        let Some(plan) = plan else { return Ok(false) };
        let cost = search.cost_of(&plan, node.turns);
        standing.raise(cost);
        *standing.best.lock() = (cost, plan);
        standing.is_solved.store(true, Ordering::Relaxed);
        Ok(true)
    }

    /// The plan for one start that has the least cost, `cost`, if that fits the turns of `node`.
    fn plan(&self, at: usize, node: Node, cost: u64) -> Result<Option<Plan>, Stopped> {
        if !self.search.keeps_record(self.node(at)) {
            return self.search.plan(node, cost + 1);
        }
        // Fewer turns never lower a cost, so only the openers that tie can still reach it.
        let mut tied =
            if node.turns > 0 { self.standings[at].facts.lock().open_to(cost) } else { Vec::new() };
        self.search.sort(node.set, &mut tied);
        self.search.plan_among(node, cost, &tied)
    }

    /// Equal totals go to the shallower tree: tries to take one turn off all the longest games.
    fn shorten(&self) -> Result<bool, Stopped> {
        let depth = |at: usize| self.starts[at].rows.len() as u32 + self.best_plan(at).depth;
        let deepest = (0..self.starts.len()).map(depth).max().unwrap_or(1);
        let mut shorter = Vec::new();
        for at in (0..self.starts.len()).rev().filter(|&at| depth(at) == deepest) {
            let Some(plan) = self.plan(at, self.starts[at].node(deepest - 1), self.best_cost(at))? else {
                return Ok(false);
            };
            shorter.push((at, plan));
        }
        shorter.into_iter().for_each(|(at, plan)| self.standings[at].best.lock().1 = plan);
        Ok(true)
    }

    fn on_progress(&self, at: usize, best: Option<(Guess, u64)>) -> Result<(), Stopped> {
        if let Some((guess, cost)) = best.filter(|_| self.starts[at].set.len() >= SLOW) {
            self.build(at, guess, cost)?;
        }
        let now = self.search.context().watch.now();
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
        let open = |standing: &Standing| {
            let ceiling = self.search.ceiling_after(standing.cost());
            let is_ours = |&guess: &Guess| self.journal.shard.is_none_or(|shard| shard.holds(guess));
            let facts = standing.facts.lock();
            facts
                .0
                .iter()
                .filter(|(guess, fact)| !fact.is_exact && fact.lower < ceiling && is_ours(guess))
                .count()
        };
        let opener = self.starts[0].rows.first().map_or_else(|| self.best_plan(0).guess, |row| row.guess);
        let (watch, guess) = (self.search.context().watch, self.puzzle.game.name(opener).to_owned());
        watch.report(Event::Best { guess, value: self.upper_bound() });
        watch.report(Event::LowerBound(self.lower_bound()));
        watch.report(Event::Left(self.standings.iter().map(open).max().unwrap_or(0)));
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
