//! One whole average search: from a quick tree to the optimal one, with both bounds known throughout.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rayon::prelude::*;

use super::openers::{Facts, Openers};
use super::{Average, IMPOSSIBLE};
use crate::game::{Guess, Puzzle};
use crate::search::checkpoint::{Journal, Shard};
use crate::search::{Node, Plan, Start, Stopped, order};
use crate::tree::Tree;

/// From this size up, a start is worth a record of its openers.
const RECORDED: usize = 64;
/// From this size up, each better tree is built at once, in case the run is stopped.
const SLOW: usize = 500;

pub struct Run<'a> {
    search: Average<'a>,
    puzzle: &'a Puzzle,
    starts: &'a [Start],
    standings: Vec<Standing>,
    journal: &'a Journal,
    last_report: Mutex<Instant>,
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
            Standing {
                plan: Mutex::new(
                    stored.chain([plan]).min_by_key(|plan| plan.total).expect("there is one at least"),
                ),
                lower: Mutex::new(search.first_look(start.node(puzzle.turns().unwrap_or(u32::MAX))).lower),
                facts: Mutex::new(earlier.facts.get(at).cloned().unwrap_or_default()),
                is_listed: AtomicBool::new(false),
            }
        };
        let standings = starts.iter().zip(plans).enumerate().map(standing).collect();
        Self { search, puzzle, starts, standings, journal, last_report: Mutex::new(Instant::now()) }
    }

    fn node(&self, at: usize) -> Node<'a> {
        self.starts[at].node(self.puzzle.turns().unwrap_or(u32::MAX))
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
            listed.map_or(0, |lower| lower.min(best)).max(*standing.lower.lock())
        };
        self.standings.iter().map(lower).collect()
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
    pub fn search(&self) -> Result<bool, Stopped> {
        self.search.context.watch.report(|state| state.task = "searching".into());
        let solved = (0..self.starts.len()).par_bridge().map(|at| self.solve(at, self.journal.shard));
        if !solved.try_reduce(|| true, |a, b| Ok(a && b))? {
            return Ok(false);
        }
        if self.journal.shard.is_none() {
            while self.shorten()? {}
        }
        Ok(true)
    }

    fn solve(&self, at: usize, shard: Option<Shard>) -> Result<bool, Stopped> {
        let (node, standing) = (self.node(at), &self.standings[at]);
        let ceiling = standing.plan.lock().total + 1;
        let plan = if is_recorded(node) {
            let on_progress = |best| self.on_progress(at, best);
            let openers = Openers {
                search: self.search,
                node,
                facts: &standing.facts,
                count: 1,
                shard,
                on_progress: &on_progress,
            };
            let listed = openers.list(ceiling);
            standing.is_listed.store(true, Ordering::Release);
            openers.settle(listed, ceiling)?;
            let best = standing.facts.lock().solved().first().map(|&(total, _)| total);
            match best {
                Some(total) => self.plan(at, node, total)?,
                // The best opener may lie in another shard.
                None => return Ok(shard.is_some()),
            }
        } else {
            self.search.plan(node, ceiling)?
        };
        let Some(plan) = plan.filter(|plan| plan.total < ceiling) else { return Ok(false) };
        if !is_recorded(node) {
            *standing.lower.lock() = plan.total;
        }
        *standing.plan.lock() = plan;
        Ok(true)
    }

    /// The plan for one start that has the least total, `total`, if that fits the turns of `node`.
    fn plan(&self, at: usize, node: Node, total: u32) -> Result<Option<Plan>, Stopped> {
        if !is_recorded(self.node(at)) {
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
            let mut kept = standing.plan.lock();
            if plan.total < kept.total {
                *kept = plan;
            }
        }
        if let Some(mut last) =
            self.last_report.try_lock().filter(|last| last.elapsed() > Duration::from_millis(200))
        {
            self.report();
            *last = Instant::now();
        }
        Ok(())
    }

    /// Updates the progress line, and the checkpoint if one is due.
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
        let lower = self.with_forced(self.lower_bounds());
        self.search.context.watch.report(|state| {
            state.best = Some((self.puzzle.game.name(opener).to_owned(), self.with_forced(totals)));
            state.lower_bound = Some(lower);
            state.left = Some((left, "openers")).filter(|_| left > 0);
        });
        if self.journal.is_due() {
            self.save(false);
        }
    }

    /// Writes the checkpoint, if there is one.
    pub fn save(&self, is_finished: bool) {
        self.journal.save(is_finished, |saved| {
            saved.trees = vec![self.tree()];
            saved.facts = self.standings.iter().map(|standing| standing.facts.lock().clone()).collect();
        });
    }
}

fn is_recorded(node: Node) -> bool {
    node.set.len() >= if cfg!(test) { 8 } else { RECORDED }
}

impl Average<'_> {
    /// The best `count` of the `wanted` openers of `node` that can win within its turns. The search
    /// starts with a ceiling just above `about`, and raises it until there are enough.
    pub fn best_openers(
        &self,
        node: Node,
        count: usize,
        about: u32,
        wanted: impl Fn(Guess) -> bool,
    ) -> Result<Vec<Guess>, Stopped> {
        let facts = Mutex::default();
        let left = |_| {
            let solved = |facts: &Facts| facts.0.values().filter(|fact| fact.is_exact).count();
            self.context
                .watch
                .report(|state| state.task = format!("{} openers solved", solved(&facts.lock())));
            Ok(())
        };
        let openers = Openers { search: *self, node, facts: &facts, count, shard: None, on_progress: &left };
        let most =
            (node.set.len() as u32).saturating_mul(node.turns.min(node.set.len() as u32)).min(IMPOSSIBLE - 1);
        let mut margin = 1;
        loop {
            let ceiling = about.saturating_add(margin);
            openers.settle(
                openers.list(ceiling).into_iter().filter(|&guess| wanted(guess)).collect(),
                ceiling,
            )?;
            let solved = facts.lock().solved();
            if solved.len() >= count || ceiling > most {
                let symmetries = self.context.symmetries(node);
                let tied =
                    |run: &[(u32, Guess)]| symmetries.closure(run.iter().map(|&(_, guess)| guess).collect());
                return Ok(solved.chunk_by(|a, b| a.0 == b.0).flat_map(tied).take(count).collect());
            }
            margin = margin.saturating_add(margin / 2 + 1 + about / 200);
        }
    }
}
