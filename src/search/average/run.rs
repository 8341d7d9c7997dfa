//! One whole average search: from a quick tree to the optimal one, with both bounds known throughout.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

use super::Average;
use super::openers::{Facts, Openers};
use crate::game::{Guess, Puzzle};
use crate::parallel;
use crate::search::worst::Worst;
use crate::search::{Event, Journal, Node, Plan, Start, Stopped, Task, Watch, order};
use crate::tree::Tree;

/// From this size up, each better tree is built at once, in case the run is stopped.
const SLOW: usize = 500;

pub struct Run<'a> {
    pub(super) search: Average<'a>,
    puzzle: &'a Puzzle,
    pub(super) starts: &'a [Start],
    standings: Vec<Standing>,
    journal: &'a Journal,
    last_report: Mutex<Duration>,
}

/// How far the search of one start has got.
struct Standing {
    /// The best plan so far.
    plan: Mutex<Plan>,
    /// A bound that holds for all its openers.
    lower: Mutex<u32>,
    facts: Mutex<Facts>,
    /// Whether every opener that could beat the plan has a fact.
    is_listed: AtomicBool,
    is_solved: AtomicBool,
}

impl<'a> Run<'a> {
    /// A run that begins with `plans`, one for each start and within the limit, and with whatever
    /// the journal has from earlier runs.
    pub fn new(
        search: Average<'a>,
        puzzle: &'a Puzzle,
        starts: &'a [Start],
        plans: Vec<Plan>,
        journal: &'a Journal,
    ) -> Self {
        let earlier = journal.earlier();
        let standing = |(at, (start, plan)): (usize, (&Start, Plan))| {
            let stored = earlier.trees.iter().filter_map(|tree| start.plan_in(search.context.board, tree));
            let facts = earlier.facts.get(at).cloned().unwrap_or_default();
            let counted = search.first_look(start.node(puzzle.turns_left().unwrap_or(u32::MAX))).lower;
            Standing {
                plan: Mutex::new(
                    stored.chain([plan]).min_by_key(|plan| plan.total).expect("there is one at least"),
                ),
                lower: Mutex::new(counted.max(earlier.totals.get(at).copied().unwrap_or(0))),
                // An earlier run listed all its openers at once, and against a tree that was no better.
                is_listed: AtomicBool::new(!facts.0.is_empty() && !earlier.trees.is_empty()),
                facts: Mutex::new(facts),
                is_solved: AtomicBool::new(false),
            }
        };
        let standings = starts.iter().zip(plans).enumerate().map(standing).collect();
        Self {
            search,
            puzzle,
            starts,
            standings,
            journal,
            last_report: Mutex::new(search.context.watch.now()),
        }
    }

    pub(super) fn node(&self, at: usize) -> Node<'a> {
        self.starts[at].node(self.puzzle.turns_left().unwrap_or(u32::MAX))
    }

    fn is_recorded(&self, node: Node) -> bool {
        node.set.len() >= self.search.context.tuning.recorded_answers
    }

    /// The best tree so far.
    pub fn tree(&self) -> Tree {
        let plans: Vec<Plan> = self.standings.iter().map(|standing| standing.plan.lock().clone()).collect();
        Start::join(self.puzzle, self.starts, &plans)
    }

    /// What each start is known to cost at least.
    pub fn lower_bounds(&self) -> Vec<u32> {
        let lower = |standing: &Standing| {
            let is_listed = standing.is_listed.load(Ordering::Acquire);
            let listed = standing.facts.lock().0.values().map(|fact| fact.lower).min().filter(|_| is_listed);
            let best = standing.plan.lock().total;
            listed.unwrap_or(0).max(*standing.lower.lock()).min(best)
        };
        self.standings.iter().map(lower).collect()
    }

    /// Does a plan beat a bound? Only a checkpoint that was tampered with can have such a bound.
    pub fn is_contradicted(&self) -> bool {
        self.standings.iter().any(|standing| {
            let lower = *standing.lower.lock();
            lower > standing.plan.lock().total
        })
    }

    pub fn lower_bound(&self) -> u32 {
        self.with_forced(self.lower_bounds())
    }

    /// The total over the whole puzzle, given one for each start.
    pub fn with_forced(&self, totals: impl IntoIterator<Item = u32>) -> u32 {
        self.starts
            .iter()
            .zip(totals)
            .map(|(start, total)| (start.set.len() * start.rows.len()) as u32 + total)
            .sum()
    }

    /// Finds the optimal tree or, for a shard, settles its share of the openers. Says whether the
    /// facts that it began with held up, which they do unless a checkpoint was tampered with.
    ///
    /// With a time limit, `on_bound` is called now and then while the lower bound rises.
    pub fn search(&self, worst: Worst, on_bound: &mut dyn FnMut()) -> Result<bool, Stopped> {
        let watch = self.search.context.watch;
        watch.report(Event::Task(Task::Searching));
        if self.journal.shard.is_none() && watch.has_deadline() && !self.solve_in_time(worst, on_bound)? {
            return Ok(false);
        }
        self.finish()
    }

    /// The same with no care for what a stop would leave.
    pub fn finish(&self) -> Result<bool, Stopped> {
        let held = self.solve_all(self.search.context.watch)?;
        while held && self.journal.shard.is_none() && self.shorten()? {}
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

    /// Is the exact total of some opener known, at the largest start that is still open?
    pub(super) fn has_solved_openers(&self) -> bool {
        self.open_starts().first().is_none_or(|&at| {
            !self.is_recorded(self.node(at)) || !self.standings[at].facts.lock().solved().is_empty()
        })
    }

    pub(super) fn best_plan(&self, at: usize) -> Plan {
        self.standings[at].plan.lock().clone()
    }

    /// Keeps `plan` if it is the best so far.
    pub(super) fn offer(&self, at: usize, plan: Plan) {
        let mut kept = self.standings[at].plan.lock();
        if plan.total < kept.total {
            *kept = plan;
        }
    }

    /// Solves the openers of one start that cost less than `ceiling`, or at least the best of them.
    pub(super) fn refute_below(&self, search: Average, at: usize, ceiling: u32) -> Result<(), Stopped> {
        let (node, standing) = (self.node(at), &self.standings[at]);
        if !self.is_recorded(node) {
            let bound = search.solve(node, ceiling)?;
            search.plan(node, ceiling)?.into_iter().for_each(|plan| self.offer(at, plan));
            let lower = &mut *standing.lower.lock();
            *lower = bound.lower.max(*lower);
            return Ok(());
        }
        let on_progress = |best| self.on_progress(at, best);
        let openers = Openers {
            search,
            node,
            facts: &standing.facts,
            count: 1,
            shard: self.journal.shard,
            on_progress: &on_progress,
        };
        search.context.watch.lenient().check()?;
        let listed = openers.list(self.best_plan(at).total + 1);
        standing.is_listed.store(true, Ordering::Release);
        openers.settle(listed, ceiling)?;
        let best = standing.facts.lock().solved().first().copied();
        match best.filter(|&(total, _)| total < self.best_plan(at).total) {
            Some((total, guess)) => self
                .search
                .plan_among(node, total, [guess].into_iter())
                .map(|plan| plan.into_iter().for_each(|plan| self.offer(at, plan))),
            None => Ok(()),
        }
    }

    pub(super) fn solve(&self, search: Average, at: usize) -> Result<bool, Stopped> {
        let (node, standing) = (self.node(at), &self.standings[at]);
        let ceiling = self.best_plan(at).total + 1;
        let plan = if self.is_recorded(node) {
            self.refute_below(search, at, ceiling)?;
            let best = standing.facts.lock().solved().first().map(|&(total, _)| total);
            match best.filter(|&total| total <= self.best_plan(at).total) {
                Some(total) => self.plan(at, node, total)?,
                // The best opener may lie in another shard.
                None => return Ok(self.journal.shard.is_some()),
            }
        } else {
            search.plan(node, ceiling)?
        };
        let Some(plan) = plan else { return Ok(false) };
        if !self.is_recorded(node) {
            let lower = &mut *standing.lower.lock();
            *lower = plan.total.max(*lower);
        }
        *standing.plan.lock() = plan;
        standing.is_solved.store(true, Ordering::Relaxed);
        Ok(true)
    }

    /// The plan for one start that has the least total, `total`, if that fits the turns of `node`.
    fn plan(&self, at: usize, node: Node, total: u32) -> Result<Option<Plan>, Stopped> {
        if !self.is_recorded(self.node(at)) {
            return self.search.plan(node, total + 1);
        }
        // Fewer turns never lower a total, so only the openers that tie can still reach it.
        let solved = self.standings[at].facts.lock().solved();
        let mut tied: Vec<Guess> =
            solved.into_iter().filter(|&(own, _)| own == total).map(|(_, guess)| guess).collect();
        order::sort_by_estimate(self.search.context.board, node.set, &mut tied);
        self.search.plan_among(node, total, tied.into_iter().filter(|_| node.turns > 0))
    }

    /// Equal totals go to the shallower tree: tries to take one turn off all the longest games.
    fn shorten(&self) -> Result<bool, Stopped> {
        let depth = |at: usize| self.starts[at].rows.len() as u32 + self.standings[at].plan.lock().depth;
        let deepest = (0..self.starts.len()).map(depth).max().unwrap_or(1);
        let mut shorter = Vec::new();
        for at in (0..self.starts.len()).rev().filter(|&at| depth(at) == deepest) {
            let total = self.standings[at].plan.lock().total;
            let Some(plan) = self.plan(at, self.starts[at].node(deepest - 1), total)? else {
                return Ok(false);
            };
            shorter.push((at, plan));
        }
        shorter.into_iter().for_each(|(at, plan)| *self.standings[at].plan.lock() = plan);
        Ok(true)
    }

    fn on_progress(&self, at: usize, best: Option<(Guess, u32)>) -> Result<(), Stopped> {
        let (node, standing) = (self.node(at), &self.standings[at]);
        if let Some((guess, total)) =
            best.filter(|&(_, total)| node.set.len() >= SLOW && total < standing.plan.lock().total)
            && let Some(plan) = self.search.plan_among(node, total, [guess].into_iter())?
        {
            self.offer(at, plan);
        }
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
        let totals: Vec<u32> = self.standings.iter().map(|standing| standing.plan.lock().total).collect();
        let open = |(standing, &total): (&Standing, &u32)| {
            let is_ours = |&guess: &Guess| self.journal.shard.is_none_or(|shard| shard.holds(guess));
            standing
                .facts
                .lock()
                .0
                .iter()
                .filter(|(guess, fact)| !fact.is_exact && fact.lower <= total && is_ours(guess))
                .count()
        };
        let left = self.standings.iter().zip(&totals).map(open).sum();
        let opener =
            self.starts[0].rows.first().map_or_else(|| self.standings[0].plan.lock().guess, |row| row.guess);
        let (watch, guess) = (self.search.context.watch, self.puzzle.game.name(opener).to_owned());
        watch.report(Event::Best { guess, value: self.with_forced(totals) });
        watch.report(Event::LowerBound(self.lower_bound()));
        watch.report(Event::Left(left));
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
