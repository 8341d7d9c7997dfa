//! A moment's work on the total of a plan that was made for another aim. Nothing here proves anything.
//!
//! The steps depend on the position and the plan alone, and so does the result, unless the watch runs out.

use std::convert::Infallible;

use super::Sums;
use crate::matrix::{Answer, Pool};
use crate::search::{Miss, Node, Plan, Stopped, order};
use crate::tuning;

impl Sums<'_> {
    /// A plan within the turns of `node` whose total is no more than that of `plan`, which is within them too.
    pub fn touch_up(&self, node: Node, plan: &Plan) -> Plan {
        self.touch_up_to(tuning::TOUCHED_UP_GAME_ANSWERS, node, plan)
    }

    /// The same, with the least total at up to so `few` answers.
    fn touch_up_to(&self, few: usize, node: Node, plan: &Plan) -> Plan {
        let (matrix, cost) = (self.context.matrix, |plan: &Plan| self.cost_of(plan, node.turns));
        if node.set.len() <= few {
            return self.plan(node, cost(plan) + 1).unwrap_or(None).unwrap_or_else(|| plan.clone());
        }
        let rival = self.rival(node, plan).unwrap_or(None);
        let plan = rival.as_ref().filter(|rival| cost(rival) < cost(plan)).unwrap_or(plan);
        let next = |set: &[Answer], pool: &Pool| {
            let class = Node { set, pool, turns: node.turns - 1 };
            Ok::<_, Infallible>(self.touch_up_to(tuning::TOUCHED_UP_ANSWERS, class, plan.after(matrix, set)))
        };
        let Ok(plan) = Plan::opening(matrix, (node.set, node.pool), plan.guess, next);
        plan
    }

    /// A quick plan that opens with one of the most promising guesses, if those promise more than that of `plan`.
    fn rival(&self, node: Node, plan: &Plan) -> Result<Option<Plan>, Stopped> {
        self.context.watch.check()?;
        let matrix = self.context.matrix;
        let estimate = |guess| order::weighted_estimate_after(matrix, guess, node.set);
        let (own, symmetries) = (estimate(plan.guess), self.context.symmetries(node));
        let leads = |guess| symmetries.leads(guess).then_some(0);
        let promising =
            order::ranked_by(matrix, node.set, matrix.lanes(node.pool), order::Ties::ByLane, leads);
        for guess in promising.take(tuning::TOUCH_UP_RIVALS).filter(|&guess| estimate(guess) < own) {
            let quick = |set: &[Answer], pool: &Pool| {
                self.worst.cheap_plan(Node { set, pool, turns: node.turns - 1 })?.ok_or(Miss::NoneFound)
            };
            if let found @ Some(_) = Miss::split(Plan::opening(matrix, (node.set, node.pool), guess, quick))?
            {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
