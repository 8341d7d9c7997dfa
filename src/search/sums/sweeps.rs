//! Looks at all the legal guesses of a position at once, on a focus where there is one.
//!
//! A focus leaves out guesses that split nothing, and probes that others dominate.

use std::ops::Range;

use super::Sums;
use super::model::Listed;
use crate::game::Guess;
use crate::kernel::Rooms;
use crate::matrix::{Falling, Pool};
use crate::search::Node;

impl Sums<'_> {
    /// As [`SearchMatrix::sweep`](crate::matrix::SearchMatrix::sweep).
    #[inline]
    pub(super) fn sweep(&self, node: Node, floor: usize, visit: impl FnMut(Guess, usize) -> usize) {
        let (matrix, on_pool) = (self.context.matrix, self.tables.foci.at(self.context, node));
        match self.focus.or(on_pool.as_deref()).filter(|focus| focus.can_sweep(node.set)) {
            Some(focus) => focus.sweep(matrix, node.set, floor, visit),
            None => matrix.sweep(node.set, matrix.lanes(node.pool), floor, visit),
        }
    }

    /// As [`SearchMatrix::sweep_rooms`](crate::matrix::SearchMatrix::sweep_rooms).
    pub(super) fn sweep_rooms(
        &self,
        node: Node,
        rooms: Rooms,
        floor: usize,
        visit: impl FnMut(Guess, usize) -> usize,
    ) {
        let (matrix, on_pool) = (self.context.matrix, self.tables.foci.at(self.context, node));
        match self.focus.or(on_pool.as_deref()) {
            Some(focus) => focus.sweep_rooms(matrix, (node.set, rooms), floor, visit),
            None => matrix.sweep_rooms((node.set, rooms), matrix.lanes(node.pool), floor, visit),
        }
    }

    /// As [`SearchMatrix::sweep_by_weight`](crate::matrix::SearchMatrix::sweep_by_weight). `set` is that of `node`.
    pub(super) fn sweep_by_weight(
        &self,
        node: Node,
        set: &Falling,
        most: u64,
        mut visit: impl FnMut(Guess, u64) -> Option<u64>,
    ) {
        let (answers, weights) = set.weighty();
        // Where the answers that count all weigh the same, the number of classes gives the repeats.
        if answers.len() > 1 && weights[0] == weights[weights.len() - 1] {
            return self.sweep(Node { set: answers, ..node }, set.fewest_classes(most), |guess, classes| {
                let most = visit(guess, (answers.len() - classes) as u64 * weights[0]);
                most.map_or(usize::MAX, |most| set.fewest_classes(most))
            });
        }
        let (matrix, on_pool) = (self.context.matrix, self.tables.foci.at(self.context, node));
        match self.focus.or(on_pool.as_deref()).filter(|focus| answers.len() > 1 && focus.can_sweep(answers))
        {
            Some(focus) => focus.sweep_by_weight(matrix, set, most, visit),
            None => matrix.sweep_by_weight(set, matrix.lanes(node.pool), most, visit),
        }
    }

    /// The guesses that a sweep looks at where all are legal.
    pub(super) fn swept_guesses(&self) -> Vec<Guess> {
        let matrix = self.context.matrix;
        let all = || matrix.lanes(&Pool::Free).iter().map(|lane| matrix.guess_at(lane)).collect();
        self.focus.map_or_else(all, |focus| focus.guesses().collect())
    }

    /// The [list](super::CostModel::list) of the cost model, with only one of each kind of symmetric guesses.
    pub(super) fn listing(&self, node: Node, branches: u16, range: Range<u64>) -> Vec<Listed> {
        let symmetries = self.context.symmetries(node);
        // A focus may lack the one guess that leads its kind.
        let search = &Self { focus: self.focus.filter(|_| symmetries.is_empty()), ..*self };
        let mut listed = self.model.list(search, node, branches, range);
        listed.retain(|&(_, guess)| symmetries.leads(guess));
        listed
    }
}
