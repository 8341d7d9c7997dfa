//! Makes a tree fit fewer turns, from the leaves up. A repair that fails proves nothing.
//!
//! A tree that wins nearly every game in time fails in a few small subtrees. Most of those are mended by a small exact
//! search, where a search for a whole tree starts with nothing.

use super::depth::Depth;
use super::{Failure, Ledger, Settled, Worst};
use crate::matrix::{Answer, Pool};
use crate::search::{Incumbent, Method, Miss, Node, Plan, Start, Stopped};
use crate::{parallel, tuning};

impl Worst<'_> {
    /// Offers `incumbent` a tree within `turns`, if about `work` steps find one, and says whether it did.
    pub fn repair(
        &self,
        incumbent: &Incumbent,
        starts: &[Start],
        turns: u32,
        work: u64,
    ) -> Result<bool, Stopped> {
        self.clusters();
        let mend = |at: usize| {
            let (node, plan) = (starts[at].node(turns), incumbent.plan(at));
            let share = work / tuning::REPAIR_PARTS + 1;
            let mended =
                self.attempt(work, |search| Miss::split(search.fit(node, &plan, share)))?.result.flatten();
            let mended = mended.map_or_else(|| self.cover(node, work), |plan| Ok(Some(plan)))?;
            incumbent.offer(at, mended.ok_or(Miss::NoneFound)?, Method::Repair);
            Ok(())
        };
        match parallel::try_numbers(true, starts.len(), &mend) {
            Err(Miss::Stopped) => Err(Stopped),
            outcome => Ok(outcome.is_ok()),
        }
    }

    /// Makes the tree of `incumbent` fit its limit, or gives the reason that none does. Repair and the exact search
    /// alternate under a budget that grows, and `meanwhile` is called after each round.
    pub fn secure(
        &self,
        incumbent: &Incumbent,
        starts: &[Start],
        meanwhile: &mut dyn FnMut(),
    ) -> Result<Option<Failure>, Stopped> {
        let (matrix, watch, turns) = (self.context.matrix, self.context.watch, incumbent.turns());
        let (ledger, mut work) = (&Ledger::default(), self.context.tuning.round_work);
        let depth = Depth::new(self.context, starts, turns, ledger, None);
        // A small position is mostly decided sooner than its tree is mended.
        let mut repairs = self.is_wide(starts[0].node(turns));
        while !incumbent.fits() {
            if repairs {
                incumbent.play_scores(matrix, watch, starts);
                if incumbent.fits() || self.repair(incumbent, starts, turns, work / 2)? {
                    break;
                }
            }
            match self.attempt(work, |search| depth.settle(search, &|_| ()))?.result {
                Some(Settled::Found(plans)) => {
                    for (at, plan) in plans.into_iter().enumerate() {
                        incumbent.offer(at, plan, Method::Search);
                    }
                }
                Some(Settled::Refuted(failure)) => return Ok(Some(failure)),
                None => meanwhile(),
            }
            (work, repairs) = (work.saturating_mul(4), true);
        }
        Ok(None)
    }

    /// A plan within the turns of `node`, which keeps as much of `plan` as it can. `work` limits each search.
    fn fit(&self, node: Node, plan: &Plan, work: u64) -> Result<Plan, Miss> {
        if plan.depth <= node.turns {
            return Ok(plan.clone());
        }
        if node.turns < 2 {
            return Err(Miss::NoneFound);
        }
        let (matrix, turns) = (self.context.matrix, node.turns - 1);
        let next =
            |set: &[Answer], pool: &Pool| self.fit(Node { set, pool, turns }, plan.after(matrix, set), work);
        if let Some(mended) = Miss::split(Plan::opening(matrix, (node.set, node.pool), plan.guess, next))? {
            return Ok(mended);
        }
        // A class cannot be mended, so the guess has to change. A large position tries only the most promising ones.
        let attempt = match self.is_wide(node) {
            true => self.attempt(work * tuning::REPAIR_PARTS / 4, |search| search.find(node)),
            false => self.attempt(work, |search| search.plan_if_any(node)),
        };
        attempt?.result.flatten().ok_or(Miss::NoneFound)
    }
}
