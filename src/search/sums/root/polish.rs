//! Better and better trees, for positions that are too large to solve. Nothing here proves anything.
//!
//! Level zero is a quick tree. At each level above it, guesses run a knockout: many are played out
//! at level zero, the best third of them at level one, and so on until one is left. Small sets are
//! solved exactly, and "small" grows with the level.

use crate::game::{Guess, IMPOSSIBLE};
use crate::matrix::{Answer, Pool};
use crate::search::sums::Sums;
use crate::search::{Node, Plan, Stopped, Table, order};
use crate::{parallel, tuning};

/// The best plan found for a position.
#[derive(Clone, Default)]
pub struct Draft {
    /// What the plan costs, and the plan.
    plan: Option<(u64, Plan)>,
    /// The levels below this one are done.
    levels: u32,
}

impl Draft {
    fn and(self, other: Self) -> Self {
        let plan = self
            .plan
            .into_iter()
            .chain(other.plan)
            .min_by_key(|(cost, plan)| (*cost, plan.total, plan.depth));
        Self { plan, levels: self.levels.max(other.levels) }
    }
}

pub struct Polisher<'a> {
    pub search: Sums<'a>,
    pub drafts: &'a Table<Draft>,
}

impl Polisher<'_> {
    fn draft(&self, node: Node, plan: Option<Plan>, levels: u32) -> Draft {
        Draft { plan: plan.map(|plan| (self.search.cost_of(&plan, node.turns), plan)), levels }
    }

    /// Files `plan`, and all its parts, as drafts.
    pub fn adopt(&self, node: Node, plan: &Plan) {
        let matrix = self.search.context.matrix;
        self.drafts.put(node, self.draft(node, Some(plan.clone()), 0), Draft::and);
        for set in matrix.partition(plan.guess, node.set).larger_than(2) {
            let pool = &matrix.pool_after(node.pool, plan.guess, set[0]);
            self.adopt(Node { set, pool, turns: node.turns.saturating_sub(1) }, plan.after(matrix, set));
        }
    }

    /// The best plan within the turns of `node` that `level` finds. Once the time is up, that is
    /// whatever has been found by then, and a later call goes on from there.
    pub fn best(&self, node: Node, level: u32) -> Option<Plan> {
        if node.set.len() <= 2 || node.turns < 2 {
            return self.search.plan(node, IMPOSSIBLE).unwrap_or(None);
        }
        let known = self.drafts.get(node).unwrap_or_default();
        if known.levels > level || self.is_late() {
            return known.plan.map(|(_, plan)| plan);
        }
        let found = match level {
            0 => self.draft(node, self.quick(node).unwrap_or(None), 1),
            _ if node.set.len() <= 6 << level.min(16) || self.search.timely(node.turns) <= 2 => {
                let ceiling = known.plan.as_ref().map_or(IMPOSSIBLE, |&(cost, _)| cost);
                self.draft(node, self.search.plan(node, ceiling).unwrap_or(None), u32::MAX)
            }
            _ => self.draft(
                node,
                self.knockout(node, level, known.plan.as_ref().map(|(_, plan)| plan.guess)),
                level + 1,
            ),
        };
        let draft = known.and(if self.is_late() { Draft { levels: 0, ..found } } else { found });
        self.drafts.put(node, draft.clone(), Draft::and);
        draft.plan.map(|(_, plan)| plan)
    }

    fn is_late(&self) -> bool {
        self.search.context.watch.is_late()
    }

    fn quick(&self, node: Node) -> Result<Option<Plan>, Stopped> {
        if self.search.counts_losses() || node.turns as usize >= node.set.len().min(tuning::LOOSE_TURNS) {
            let plan =
                Plan::greedy(self.search.context.matrix, self.search.context.watch, node.set, node.pool)?;
            if self.search.plays_on() || plan.depth <= node.turns {
                return Ok(Some(plan));
            }
        }
        self.search.worst.find(node)
    }

    /// The `holder` of the position is spared the early rounds, since its classes have had work already.
    fn knockout(&self, node: Node, level: u32, holder: Option<Guess>) -> Option<Plan> {
        let (matrix, entrants) = (self.search.context.matrix, tuning::KNOCKOUT_ODDS.saturating_pow(level));
        let mut best = holder.and_then(|guess| self.after(node, guess, level));
        let mut field: Vec<Guess> =
            if self.search.counts_losses() || node.turns as usize >= tuning::LOOSE_TURNS {
                let symmetries = self.search.context.symmetries(node);
                order::ranked_by(matrix, node.set, matrix.lanes(node.pool), order::Ties::ByLane, |guess| {
                    symmetries.leads(guess).then_some(0)
                })
                .take(entrants)
                .collect()
            } else {
                let viable = self.search.worst.viable(node, usize::MAX).into_iter().flatten();
                viable.map_while(Result::ok).map(|(guess, _)| guess).take(entrants).collect()
            };
        let cost = |plan: &Plan| self.search.cost_of(plan, node.turns);
        for round in 0..=level {
            let mut plans: Vec<Plan> = parallel::map(&field, |&guess| self.after(node, guess, round))
                .into_iter()
                .flatten()
                .collect();
            plans.sort_by_cached_key(cost);
            field = plans
                .iter()
                .take(tuning::KNOCKOUT_ODDS.saturating_pow(level.saturating_sub(round + 1)))
                .map(|plan| plan.guess)
                .collect();
            best = best.into_iter().chain(plans.into_iter().next()).min_by_key(cost);
        }
        best
    }

    fn after(&self, node: Node, guess: Guess, level: u32) -> Option<Plan> {
        let best = |set: &[Answer], pool: &Pool| {
            self.best(Node { set, pool, turns: node.turns - 1 }, level).ok_or(())
        };
        Plan::opening(self.search.context.matrix, (node.set, node.pool), guess, best).ok()
    }
}
