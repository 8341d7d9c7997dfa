//! Turns a known least cost into a tree.
//!
//! At each position it plays the first optimal guess in a fixed order, so the tree does not depend
//! on the order in which the search happened to find things out.

use super::Sums;
use crate::game::{Guess, IMPOSSIBLE};
use crate::matrix::{Answer, Pool};
use crate::search::order::{self, Ties};
use crate::search::{Miss, Node, Plan, Stopped};
use crate::tuning;

impl Sums<'_> {
    /// An optimal plan for `node`, if its least cost is below `ceiling`.
    pub fn plan(&self, node: Node, ceiling: u64) -> Result<Option<Plan>, Stopped> {
        match self.solve(node, ceiling)? {
            cost if cost < ceiling => self.plan_at(node, cost, Ties::ByLane),
            _ => Ok(None),
        }
    }

    /// An optimal plan for `node`, whose least cost is known to be `cost`.
    pub fn plan_at(&self, node: Node, cost: u64, ties: Ties) -> Result<Option<Plan>, Stopped> {
        match Plan::obvious(self.context.matrix, node.set, 2) {
            None => self.model.plan(self, node, cost, ties),
            obvious => Ok(obvious),
        }
    }

    /// A plan that opens with the first of `guesses` to achieve `cost`, than which none is less.
    pub fn plan_among(
        &self,
        node: Node,
        cost: u64,
        guesses: impl Iterator<Item = Guess>,
    ) -> Result<Option<Plan>, Stopped> {
        let expansion = self.expand(node);
        for guess in guesses {
            if expansion.cost_after(guess, cost + 1)? == cost {
                let next = |set: &[Answer], pool: &Pool| {
                    self.plan(Node { set, pool, turns: node.turns - 1 }, IMPOSSIBLE)?.ok_or(Miss::NoneFound)
                };
                return Miss::split(Plan::opening(self.context.matrix, (node.set, node.pool), guess, next));
            }
        }
        Ok(None)
    }

    /// Like [`Self::plan_among`], with those of `guesses` first that are likely to end the game soon.
    pub fn plan_by_estimate(
        &self,
        node: Node,
        cost: u64,
        mut guesses: Vec<Guess>,
    ) -> Result<Option<Plan>, Stopped> {
        order::sort_by_weighted_estimate(self.context.matrix, node.set, &mut guesses);
        self.plan_among(node, cost, guesses.into_iter())
    }

    /// A plan that soon wins all of `node`, which can be done, where the cost no longer depends on how.
    pub(super) fn short_plan(&self, node: Node) -> Result<Option<Plan>, Stopped> {
        let totals =
            if self.context.matrix.even_weight(node.set).is_some() { self.plain() } else { self.weighted() };
        if node.set.len() > tuning::SHORTENED_ANSWERS {
            return Ok(self.worst.any_plan(node)?.map(|plan| totals.touch_up(node, &plan)));
        }
        totals.plan(node, IMPOSSIBLE)
    }
}
