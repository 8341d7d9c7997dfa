//! Turns a known least cost into a tree.
//!
//! At each position it plays the first optimal guess in a fixed order, which puts those first that are likely to
//! end the game soon. So the tree does not depend on the order in which the search happened to find things out.

use super::{ENDLESS, Goal, Site, Weigher};
use crate::game::Guess;
use crate::matrix::{Answer, Pool};
use crate::search::average::IMPOSSIBLE;
use crate::search::{Miss, Node, Plan, Stopped, order};

/// Where nothing more can be lost or won, a set of up to this size takes the least total. A larger one takes a good tree.
const SMALL: usize = 200;

impl Weigher<'_> {
    /// An optimal plan for `node`, if its least cost is below `ceiling`.
    pub fn plan(&self, node: Node, ceiling: u64) -> Result<Option<Plan>, Stopped> {
        let cost = self.solve(node, ceiling)?.lower;
        if cost >= ceiling {
            return Ok(None);
        }
        let matrix = self.context.matrix;
        let is_decided = match self.goal {
            Goal::Total => matrix.load(node.set).total == 0,
            Goal::Losses => cost == 0 && self.worst.is_solvable(node)?,
        };
        if node.turns == 0 || node.set.len() <= 2 {
            return self.shortest(Node { turns: u32::MAX, ..node });
        } else if is_decided {
            return self.shortest(node);
        }
        let mut guesses = match (self.goal, node.turns) {
            (Goal::Losses, 1) => matrix.guesses_of(node.set),
            (Goal::Losses, 3..) => {
                return self.plan_among(node, cost, order::ranked(matrix, node.set, matrix.lanes(node.pool)));
            }
            // Plain totals are quicker, and alike in what they choose.
            (Goal::Total, _) if matrix.even_weight(node.set).is_some() && node.set.len() <= 16 => {
                return self.average.plan(node, IMPOSSIBLE);
            }
            _ => self.listing(node, 0..cost + 1).into_iter().map(|(_, guess)| guess).collect(),
        };
        self.sort_by_estimate(node.set, &mut guesses);
        self.plan_among(node, cost, guesses.into_iter())
    }

    /// A plan that wins all of `node`, which can be done, and soon.
    fn shortest(&self, node: Node) -> Result<Option<Plan>, Stopped> {
        let matrix = self.context.matrix;
        match node.set.len() {
            ..=2 => Ok(Plan::obvious(matrix, node.set, node.turns)),
            3..=SMALL if matrix.even_weight(node.set).is_some() => self.average.plan(node, IMPOSSIBLE),
            3..=SMALL => Self { goal: Goal::Total, ..*self }.plan(node, ENDLESS),
            _ => self.worst.any_plan(node),
        }
    }

    /// A plan that opens with the first of `guesses` to achieve `cost`, than which none is less.
    pub fn plan_among(
        &self,
        node: Node,
        cost: u64,
        guesses: impl Iterator<Item = Guess>,
    ) -> Result<Option<Plan>, Stopped> {
        let (matrix, site) = (self.context.matrix, &Site::at(self, node));
        for guess in guesses {
            if self.after(node, guess, cost + 1, site)? == cost {
                let next = |set: &[Answer], pool: &Pool| {
                    self.plan(Node { set, pool, turns: node.turns - 1 }, ENDLESS)?.ok_or(Miss::NoneFound)
                };
                return Miss::split(Plan::opening(matrix, (node.set, node.pool), guess, next));
            }
        }
        Ok(None)
    }
}
