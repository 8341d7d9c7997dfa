//! Shortens a tree where it is bad, from the leaves up. Nothing here proves anything.
//!
//! Each subtree goes to the exact search with the turns that are left there, and with a share of the work that follows how
//! far it lies above its bound. One that loses games is solved for the fewest losses, and any other for the least total.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::game::{NO_LIMIT, Objective};
use crate::matrix::{Answer, Pool};
use crate::parallel;
use crate::search::sums::Sums;
use crate::search::{Incumbent, Method, Node, Plan, Start, Stopped, Watch};

/// Repairs of one tree, each with four times the work of the last.
pub struct Repairs<'a> {
    search: Sums<'a>,
    incumbent: &'a Incumbent,
    starts: &'a [Start],
    /// The nodes that the next one may visit on each level of the tree.
    nodes: u64,
}

/// One of the two searches, and the nodes that a subtree gets for each unit of cost above its bound.
struct Rate<'a>(Sums<'a>, f64);

impl<'a> Repairs<'a> {
    pub fn new(search: Sums<'a>, incumbent: &'a Incumbent, starts: &'a [Start]) -> Self {
        Self { search, incumbent, starts, nodes: starts.iter().map(|start| start.set.len() as u64).sum() }
    }

    /// Offers what the next repair finds until `watch` runs out. One that is cut short is made again.
    pub fn run(&mut self, watch: &Watch) {
        let search = |objective| {
            Sums::new(self.search.worst.with_watch(watch), self.search.tables, objective, self.starts)
        };
        let merits = || (0..self.starts.len()).map(|at| self.incumbent.merit(at));
        let (totals, turns) = (search(Objective::Average), self.incumbent.turns());
        let bound: u64 = self.starts.iter().map(|start| totals.counted(start.node(NO_LIMIT))).sum();
        let rate = |search, excess: u64| Rate(search, self.nodes as f64 / excess.max(1) as f64);
        let totals = rate(totals, merits().map(|merit| merit.total).sum::<u64>().saturating_sub(bound));
        let losses = rate(search(Objective::Losses), merits().map(|merit| merit.lost.max(merit.late)).sum());
        parallel::map(&Vec::from_iter(self.starts.iter().enumerate()), |&(at, start)| {
            let plan = shorten(
                [&totals, &losses],
                start.node(turns),
                &self.incumbent.plan(at),
                &AtomicBool::new(false),
            );
            self.incumbent.offer(at, plan, Method::Repair);
        });
        if !watch.is_late() {
            self.nodes = self.nodes.saturating_mul(4);
        }
    }
}

/// A plan for `node` that is no worse than `plan`. Sets `is_hard` if some search in it ran out of work.
fn shorten(rates: [&Rate; 2], node: Node, plan: &Plan, is_hard: &AtomicBool) -> Plan {
    let (matrix, watch) = (rates[0].0.context.matrix, rates[0].0.context.watch);
    if node.set.len() <= 2 || node.turns == 0 || watch.is_late() {
        return plan.clone();
    }
    let has_hard_class = &AtomicBool::new(false);
    let next = |set: &[Answer], pool: &Pool| {
        Ok::<_, Infallible>(shorten(
            rates,
            Node { set, pool, turns: node.turns - 1 },
            plan.after(matrix, set),
            has_hard_class,
        ))
    };
    let Ok(plan) = Plan::opening(matrix, (node.set, node.pool), plan.guess, next);
    let [totals, losses] = rates;
    let solved = match losses.0.timely(node.turns) {
        _ if has_hard_class.load(Ordering::Relaxed) => Err(Stopped),
        _ if plan.depth > node.turns && !losses.0.plays_on() => Ok(None),
        0 => totals.solve(node, &plan),
        timely if plan.depth > timely => losses.solve(node, &plan),
        timely => totals.solve(node.with_turns(timely), &plan),
    };
    is_hard.fetch_or(solved.is_err(), Ordering::Relaxed);
    solved.ok().flatten().unwrap_or(plan)
}

impl Rate<'_> {
    /// The optimal plan for `node`, if that is cheaper than `plan` and worth the work.
    fn solve(&self, node: Node, plan: &Plan) -> Result<Option<Plan>, Stopped> {
        let Self(search, rate) = *self;
        let cost = search.cost_of(plan, node.turns);
        let nodes = (cost.saturating_sub(search.counted(node)) as f64 * rate) as u64;
        if nodes.saturating_mul(4) < node.set.len() as u64 {
            return Ok(None);
        }
        let least = search.with_watch(&search.context.watch.for_nodes(nodes)).solve(node, cost)?;
        if least < cost { search.plan(node, cost) } else { Ok(None) }
    }
}
