//! The cost model for the weight of the answers that are not won in time.
//!
//! The last guess wins only the head of each class. So with two turns left, the repeats of a guess are just what it loses.

use std::ops::Range;

use super::model::{CostModel, Listed};
use super::weighted::list_by_repeats;
use super::{Bound, Stage, Sums};
use crate::game::{IMPOSSIBLE, Objective};
use crate::matrix::{Answer, Falling, Focus};
use crate::search::order::{self, Ties};
use crate::search::{Node, Plan, Shortcut, Stopped};
use crate::tuning;

pub struct Losses;

/// The worst-case search is far quicker to tell whether anything is lost. If so, that is one answer at least.
fn first_loss(search: &Sums, node: Node, set: &Falling, bound: Bound) -> Result<Bound, Stopped> {
    if !search.context.has(Shortcut::Solvable) {
        return Ok(bound);
    }
    search.context.note(Shortcut::Solvable);
    if set.total == 0 || search.worst.is_solvable(node)? {
        return Ok(bound.exactly(0));
    }
    let lightest = set.weights[set.weights.len() - 1];
    Ok(bound.at_least(lightest.max(lost_in_clusters(search, node)?)))
}

/// A strategy for a set is one for each of its subsets, so it loses what disjoint clusters do when each is alone.
fn lost_in_clusters(search: &Sums, node: Node) -> Result<u64, Stopped> {
    let (mut taken, mut lost) = (search.context.matrix.bitset(&[]), 0);
    for mut set in search.worst.clusters_within(node) {
        set.retain(|answer| !taken.contains(answer.index()));
        if set.len() > node.turns as usize
            && set.len() < node.set.len()
            && set.len() <= tuning::SOLVED_CLUSTER_ANSWERS
            && let own @ 1.. = search.solve(Node { set: &set, ..node }, IMPOSSIBLE)?
        {
            search.context.note(Shortcut::Clusters);
            set.iter().for_each(|answer| taken.insert(answer.index()));
            lost += own;
        }
    }
    Ok(lost)
}

impl CostModel for Losses {
    fn objective(&self) -> Objective {
        Objective::Losses
    }

    fn of_guess(&self, _search: &Sums, _set: &[Answer]) -> u64 {
        0
    }

    #[inline]
    fn count(&self, search: &Sums, set: &[Answer], turns: u32, branches: u16) -> Bound {
        let matrix = search.context.matrix;
        // Candidates are always legal, so they can be guessed one by one.
        let has_turn_each = set.len() <= turns as usize;
        let lower = match turns {
            _ if has_turn_each => 0,
            0 => matrix.load(set).total,
            1 => matrix.load(set).total - matrix.load(set).heaviest,
            _ if set.len() <= usize::from(branches) + 1 => 0,
            _ => matrix.falling(set).fill_turns(turns, branches).1.iter().sum(),
        };
        Bound::counted(set, branches, lower, has_turn_each || turns < 2)
    }

    fn by_merit(&self, search: &Sums, set: &[Answer], turns: u32, merit: usize) -> u64 {
        if turns > 2 {
            return 0;
        }
        self.weigh(search, set) - search.context.matrix.heaviest(set, merit)
    }

    /// A batch only counts classes, which settles the last two turns if every answer weighs the same.
    fn has_batches(&self, search: &Sums, node: Node) -> bool {
        node.turns == 3 && search.context.matrix.even_weight(node.set).is_some()
    }

    fn batched(&self, search: &Sums, node: Node, bound: Bound, merit: usize) -> Bound {
        Bound { merit: merit as u32, ..bound }.exactly(self.by_merit(search, node.set, node.turns, merit))
    }

    fn survey(&self, search: &Sums, node: Node, bound: Bound, enough: u64) -> Result<Bound, Stopped> {
        let set = &search.context.matrix.falling(node.set);
        if node.turns > 2 {
            return Ok(first_loss(search, node, set, bound)?.reaching(Stage::Surveyed));
        }
        let mut fewest = None;
        search.sweep_by_weight(node, set, enough - 1, |_, repeats| fewest.insert(repeats).checked_sub(1));
        Ok(fewest.map_or(bound.at_least(enough), |repeats| bound.exactly(repeats)))
    }

    /// Repeats say nothing unless two turns are left. Every bound is then zero, and more classes come first.
    fn list(&self, search: &Sums, node: Node, _branches: u16, range: Range<u64>) -> Vec<Listed> {
        let matrix = search.context.matrix;
        match node.turns {
            2 => list_by_repeats(search, node, 0, range),
            _ if !range.contains(&0) => Vec::new(),
            _ => matrix
                .by_classes(node.set, matrix.lanes(node.pool))
                .into_iter()
                .map(|(_, guess)| (0, guess))
                .collect(),
        }
    }

    /// Only the last two turns are swept.
    fn focus_patience(&self, _search: &Sums, node: Node) -> Option<usize> {
        (node.turns == 3).then_some(node.set.len() / 8 + 1)
    }

    /// A focus for a loss serves one turn only, which is too little.
    fn thins(&self, _focus: &Focus, _node: Node) -> bool {
        false
    }

    fn plan(&self, search: &Sums, node: Node, cost: u64, _ties: Ties) -> Result<Option<Plan>, Stopped> {
        let matrix = search.context.matrix;
        match node.turns {
            0 => search.short_plan(node.without_limit()),
            _ if cost == 0 && search.worst.is_solvable(node)? => search.short_plan(node),
            1 => search.plan_by_estimate(node, cost, matrix.guesses_of(node.set)),
            2 => {
                let listed = search.listing(node, search.branches, 0..cost + 1);
                search.plan_by_estimate(node, cost, listed.into_iter().map(|(_, guess)| guess).collect())
            }
            _ => search.plan_among(node, cost, order::ranked(matrix, node.set, matrix.lanes(node.pool))),
        }
    }
}
