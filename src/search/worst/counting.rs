//! Cores that follow from the counts in [`capacity`](crate::search::capacity).

use std::sync::Arc;

use super::argument::Cause;
use super::{Core, Worst};
use crate::search::capacity::{capacity, most_branches, most_peeled};
use crate::search::{Node, Rule};

impl Worst<'_> {
    /// A core that follows from counting alone.
    pub(super) fn outnumbered(&self, node: Node) -> Option<Arc<Core>> {
        self.over_capacity(node).or_else(|| self.too_slow_to_peel(node))
    }

    fn over_capacity(&self, node: Node) -> Option<Arc<Core>> {
        let fits = |&branches: &usize| capacity(branches, node.turns) >= node.set.len();
        let too_few = (1..).find(fits).filter(|_| self.context.has(Rule::Capacity))? - 1;
        let branches = most_branches(self.context.board, node, too_few)?;
        self.context.note(Rule::Capacity);
        let set = &node.set[..=capacity(branches, node.turns)];
        Some(self.core(Node { set, ..node }, &[], || Cause::Capacity(branches)))
    }

    pub(super) fn too_slow_to_peel(&self, node: Node) -> Option<Arc<Core>> {
        let is_worthwhile = self.context.has(Rule::Peel) && node.turns >= self.context.tuning.peeling_turns;
        self.charge(if is_worthwhile { 10 * node.set.len() as u64 } else { 0 });
        let peeled = is_worthwhile.then(|| most_peeled(self.context.board, node)).flatten()?;
        self.context.note(Rule::Peel);
        Some(self.core(node, &[], || Cause::Peel(peeled, Vec::new())))
    }
}
