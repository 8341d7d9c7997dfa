//! Reads off the tree of a position that can be solved.
//!
//! It takes a quick tree if that fits: the greedy one in a long game, or the narrow search's where every
//! guess is legal. Otherwise it takes the first guess that works in a fixed order. None of these trees depends on
//! what has been learned, or on timing.

use parking_lot::Mutex;

use super::Worst;
use super::open::{Goal, Open};
use crate::game::Guess;
use crate::search::{Node, Plan, Stopped};
use crate::tuning;

impl Worst<'_> {
    /// The plan for `node`, if one is found without a search of all its guesses.
    pub(super) fn quick_plan(&self, node: Node) -> Result<Option<Plan>, Stopped> {
        // With three turns the narrow search is a search of all guesses, and on one thread.
        let is_narrow =
            node.pool.is_free() && (node.turns > tuning::NARROW_EXACT_TURNS || !self.is_wide(node));
        let is_obvious =
            || node.set.len() <= 2 || self.context.matrix.separating_candidate(node.set).is_some();
        if node.turns >= tuning::GREEDY_TURNS {
            self.spend(1000 * node.set.len() as u64)?;
            let plan = Plan::greedy(self.context.matrix, self.context.watch, node.set, node.pool)?;
            if plan.depth <= node.turns {
                return Ok(Some(plan));
            }
        }
        if is_narrow || is_obvious() { self.find(node) } else { Ok(None) }
    }

    /// A plan for `node` if it has one; but with so many turns that a search could take long, only a greedy one.
    pub fn cheap_plan(&self, node: Node) -> Result<Option<Plan>, Stopped> {
        if node.turns <= tuning::TOUCH_UP_SEARCHED_TURNS {
            return self.plan_if_any(node);
        }
        let plan = Plan::greedy(self.context.matrix, self.context.watch, node.set, node.pool)?;
        Ok(Some(plan).filter(|plan| plan.depth <= node.turns))
    }

    /// A plan for `node`, if it has one.
    pub(super) fn plan_if_any(&self, node: Node) -> Result<Option<Plan>, Stopped> {
        if node.set.len() <= 2 || node.turns < 2 {
            return Ok(Plan::obvious(self.context.matrix, node.set, node.turns));
        }
        self.is_solvable_exhaustively(node)?.then(|| self.plan(node)).transpose()
    }

    fn plan(&self, node: Node) -> Result<Plan, Stopped> {
        if let Some(plan) = self.quick_plan(node)? {
            return Ok(plan);
        }
        let mut open = Open::new(self.context, node, Goal::First);
        self.rule_out_by_known_cores(&mut open);
        let open = Mutex::new(open);
        self.try_guesses(node, &open, &|_| ())?;
        self.plan_after(node, open.into_inner().solved().expect("the position has been found solvable"))
    }

    /// The plan for `node` that opens with `guess`, which works.
    pub(super) fn plan_after(&self, node: Node, guess: Guess) -> Result<Plan, Stopped> {
        let partition = self.context.matrix.partition(guess, node.set);
        self.plan_by_classes(node, guess, &partition, |next| self.plan(next))
    }
}
