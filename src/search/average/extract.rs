//! Turns a known least total into a tree.
//!
//! At each position it plays the first optimal guess in a fixed order, so the tree does not depend
//! on the order in which the search happened to find things out.

use super::{Average, IMPOSSIBLE};
use crate::game::Guess;
use crate::matrix::{Answer, Pool};
use crate::search::order::Ties;
use crate::search::{Miss, Node, Plan, Stopped, order};

impl Average<'_> {
    /// An optimal plan for `node`, if its least total is below `ceiling`.
    pub fn plan(&self, node: Node, ceiling: u32) -> Result<Option<Plan>, Stopped> {
        let matrix = self.context.matrix;
        let total = self.solve(node, ceiling)?.lower;
        if total >= ceiling {
            return Ok(None);
        }
        if let Some(plan) = Plan::obvious(matrix, node.set, node.turns) {
            return Ok(Some(plan));
        }
        self.first_plan(node, total, Ties::ByLane)
    }

    /// The plan of the first guess, in the fixed order, that achieves `total`, than which none is less.
    pub fn first_plan(&self, node: Node, total: u32, ties: Ties) -> Result<Option<Plan>, Stopped> {
        let matrix = self.context.matrix;
        // Candidates need no sweep, and in a small set one of them is usually as good as any guess.
        let few = node.set.iter().filter(|_| node.set.len() <= 8).map(|&answer| matrix.guess_of(answer));
        let symmetries = self.context.symmetries(node);
        let ranked = order::ranked_by(matrix, node.set, matrix.lanes(node.pool), ties, |guess| {
            symmetries.leads(guess).then_some(0)
        });
        self.plan_among(node, total, few.chain(ranked))
    }

    /// A plan that opens with the first of `guesses` to achieve `total`, than which none is less.
    pub fn plan_among(
        &self,
        node: Node,
        total: u32,
        guesses: impl Iterator<Item = Guess>,
    ) -> Result<Option<Plan>, Stopped> {
        let matrix = self.context.matrix;
        let site = self.site(node);
        for guess in guesses {
            if site.total_after(guess, total + 1)? != total {
                continue;
            }
            let next = |set: &[Answer], pool: &Pool| {
                self.plan(Node { set, pool, turns: node.turns - 1 }, IMPOSSIBLE)?.ok_or(Miss::NoneFound)
            };
            return Miss::split(Plan::opening(matrix, (node.set, node.pool), guess, next));
        }
        Ok(None)
    }
}
