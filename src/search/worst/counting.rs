//! Cores that follow from the counts in [`capacity`](crate::search::capacity).

use std::sync::Arc;

use super::argument::Cause;
use super::{Core, Worst};
use crate::proof::Evasion;
use crate::search::capacity::{capacity, most_branches, most_peeled};
use crate::search::{Node, Shortcut, Stopped};

impl Worst<'_> {
    /// A core that follows from counting alone.
    pub(super) fn outnumbered(&self, node: Node) -> Result<Option<Arc<Core>>, Stopped> {
        match self.over_capacity(node).or_else(|| self.too_slow_to_peel(node)) {
            None => self.evasive(node, self.context.tuning.least_work * node.set.len() as u64),
            core => Ok(core),
        }
    }

    /// `node` as a core, if `work` is enough to show that two of its answers [evade](Evasion) all guesses but the last.
    pub(super) fn evasive(&self, node: Node, work: u64) -> Result<Option<Arc<Core>>, Stopped> {
        /// The steps between two looks at the budget and the clock, and the work of each.
        const STEPS: u64 = 256;
        const STEP: u64 = 8;
        let matrix = self.context.matrix;
        if !self.is_worth_counting(Shortcut::Evasion, node) || matrix.game.length().is_some() {
            return Ok(None);
        }
        let Some(evasion) = Evasion::of(&matrix.game, &matrix.guesses_of(node.set)) else { return Ok(None) };
        let attempt = self.attempt(work, |search| {
            let mut steps = 0;
            search.charge(10 * node.set.len() as u64);
            evasion.succeeds(node.turns as usize - 1, &mut || {
                steps += 1;
                if steps % STEPS == 0 { search.spend(STEPS * STEP) } else { Ok(()) }
            })
        })?;
        Ok((attempt.result == Some(true)).then(|| {
            self.context.note(Shortcut::Evasion);
            self.core(node, &[], || Cause::Evasion)
        }))
    }

    fn is_worth_counting(&self, count: Shortcut, node: Node) -> bool {
        self.context.has(count) && node.turns >= self.context.tuning.peeling_turns
    }

    fn over_capacity(&self, node: Node) -> Option<Arc<Core>> {
        let fits = |&branches: &usize| capacity(branches, node.turns) >= node.set.len();
        let too_few = (1..).find(fits).filter(|_| self.context.has(Shortcut::Capacity))? - 1;
        let branches = most_branches(self.context.matrix, node, too_few)?;
        self.context.note(Shortcut::Capacity);
        let set = &node.set[..=capacity(branches, node.turns)];
        Some(self.core(Node { set, ..node }, &[], || Cause::Capacity(branches)))
    }

    pub(super) fn too_slow_to_peel(&self, node: Node) -> Option<Arc<Core>> {
        if !self.is_worth_counting(Shortcut::Peel, node) {
            return None;
        }
        self.charge(10 * node.set.len() as u64);
        let peeled = most_peeled(self.context.matrix, node)?;
        self.context.note(Shortcut::Peel);
        Some(self.core(node, &[], || Cause::Peel(peeled, Vec::new())))
    }
}
