//! The cost model for the weight of the answers that are not won in time.
//!
//! The last timely guess wins only the head of each class. So with two timely turns left, the repeats of a guess are just what it
//! loses. Where games have to end within some spare turns, that holds for the guesses that can see to it.

use std::ops::Range;

use super::Sums;
use super::bound::{Bound, Stage};
use super::model::{CostModel, Listed};
use super::weighted::list_by_repeats;
use crate::game::{IMPOSSIBLE, NO_LIMIT, Objective};
use crate::matrix::{Answer, Falling, Focus};
use crate::search::order::{self, Ties};
use crate::search::worst::Viability;
use crate::search::{Node, Plan, Shortcut, Stopped};
use crate::tuning;

pub struct Losses {
    /// See [`CostModel::spare`].
    pub spare: Option<u32>,
}

/// The worst-case search is far quicker to tell whether anything is lost. If so, that is one answer at least.
fn first_loss(search: &Sums, node: Node, set: &Falling, bound: Bound) -> Result<Bound, Stopped> {
    if !search.context.has(Shortcut::Solvable) {
        return Ok(bound);
    }
    search.context.note(Shortcut::Solvable);
    let timely = node.with_turns(search.timely(node.turns));
    if set.total == 0 && search.plays_on() || search.worst.is_solvable(timely)? {
        return Ok(bound.exactly(0));
    }
    let lightest = set.weights[set.weights.len() - 1];
    Ok(bound.at_least(lightest.max(lost_in_clusters(search, node)?)))
}

/// A strategy for a set is one for each of its subsets, so it loses what disjoint clusters do when each is alone.
fn lost_in_clusters(search: &Sums, node: Node) -> Result<u64, Stopped> {
    let (mut taken, mut lost) = (search.context.matrix.bitset(&[]), 0_u64);
    let turns = search.timely(node.turns);
    for mut set in search.worst.clusters_within(node.with_turns(turns)) {
        set.retain(|answer| !taken.contains(answer.index()));
        if set.len() > turns as usize
            && set.len() < node.set.len()
            && set.len() <= tuning::SOLVED_CLUSTER_ANSWERS
            && let own @ 1.. = search.solve(Node { set: &set, ..node }, IMPOSSIBLE)?
        {
            search.context.note(Shortcut::Clusters);
            set.iter().for_each(|answer| taken.insert(answer.index()));
            lost = lost.saturating_add(own);
        }
    }
    Ok(lost)
}

/// The least loss where at most one guess is in time, and the spare turns may be too few for some guesses.
fn last_chance(search: &Sums, node: Node, set: &Falling) -> Result<u64, Stopped> {
    if !search.worst.is_solvable(node)? {
        return Ok(IMPOSSIBLE);
    }
    if search.timely(node.turns) == 1 {
        let viability = Viability::new(search.worst, node);
        for (&answer, &weight) in set.answers.iter().zip(&set.weights) {
            if viability.admits(search.context.matrix.guess_of(answer))? {
                return Ok(set.total - weight);
            }
        }
    }
    Ok(set.total)
}

impl Losses {
    /// Whether the turns can be too few to end every game of `set`. Each guess that is worth playing leaves fewer answers, so
    /// they cannot if there is one for each answer.
    #[inline]
    fn can_overrun(&self, set: &[Answer], turns: u32) -> bool {
        self.spare.is_some() && set.len() > turns as usize
    }

    /// `bound` at a position where no guess loses less than `lost`, and one loses just that unless it overruns.
    fn reached(&self, node: Node, bound: Bound, lost: u64) -> Bound {
        match self.can_overrun(node.set, node.turns) {
            true => bound.at_least(lost).reaching(Stage::Surveyed),
            false => bound.exactly(lost),
        }
    }
}

impl CostModel for Losses {
    fn objective(&self) -> Objective {
        Objective::Losses
    }

    fn spare(&self) -> Option<u32> {
        self.spare
    }

    fn of_guess(&self, _search: &Sums, _set: &[Answer]) -> u64 {
        0
    }

    #[inline]
    fn count(&self, search: &Sums, set: &[Answer], turns: u32, branches: u16) -> Bound {
        let (matrix, timely, can_overrun) =
            (search.context.matrix, search.timely(turns), self.can_overrun(set, turns));
        // Candidates are always legal, so they can be guessed one by one.
        let has_turn_each = set.len() <= timely as usize;
        let lower = match timely {
            _ if has_turn_each => 0,
            _ if can_overrun && turns < 2 => IMPOSSIBLE,
            0 => matrix.load(set).total,
            1 => matrix.load(set).total - matrix.load(set).heaviest,
            _ if set.len() <= usize::from(branches) + 1 => 0,
            _ => matrix.falling(set).fill_turns(timely, branches).1.iter().sum(),
        };
        Bound::counted(set, branches, lower, has_turn_each || timely < 2 && !can_overrun)
    }

    fn by_merit(&self, search: &Sums, set: &[Answer], turns: u32, merit: usize) -> u64 {
        if search.timely(turns) > 2 {
            return 0;
        }
        self.weigh(search, set) - search.context.matrix.heaviest(set, merit)
    }

    /// A batch only counts classes, which settles the last two turns if every answer weighs the same.
    fn has_batches(&self, search: &Sums, node: Node) -> bool {
        search.timely(node.turns) == 3 && search.context.matrix.even_weight(node.set).is_some()
    }

    fn batched(&self, search: &Sums, node: Node, bound: Bound, merit: usize) -> Bound {
        self.reached(
            node,
            Bound { merit: merit as u32, ..bound },
            self.by_merit(search, node.set, node.turns, merit),
        )
    }

    fn survey(&self, search: &Sums, node: Node, bound: Bound, enough: u64) -> Result<Bound, Stopped> {
        let set = &search.context.matrix.falling(node.set);
        match search.timely(node.turns) {
            0 | 1 => Ok(bound.exactly(last_chance(search, node, set)?)),
            2 => {
                let mut fewest = None;
                search.sweep_by_weight(node, set, enough - 1, |_, repeats| {
                    fewest.insert(repeats).checked_sub(1)
                });
                Ok(fewest.map_or(bound.at_least(enough), |repeats| self.reached(node, bound, repeats)))
            }
            _ => Ok(first_loss(search, node, set, bound)?.reaching(Stage::Surveyed)),
        }
    }

    /// Repeats say nothing while more than two turns are in time. Every bound is then zero, and more classes come first.
    fn list(&self, search: &Sums, node: Node, _branches: u16, range: Range<u64>) -> Vec<Listed> {
        let matrix = search.context.matrix;
        match search.timely(node.turns) {
            ..=2 => list_by_repeats(search, node, 0, range),
            _ if !range.contains(&0) => Vec::new(),
            _ => matrix
                .by_classes(node.set, matrix.lanes(node.pool))
                .into_iter()
                .map(|(_, guess)| (0, guess))
                .collect(),
        }
    }

    /// Only the last two timely turns are swept.
    fn focus_patience(&self, search: &Sums, node: Node) -> Option<usize> {
        (search.timely(node.turns) == 3).then_some(node.set.len() / 8 + 1)
    }

    /// A focus for a loss serves one turn only, which is too little.
    fn thins(&self, _focus: &Focus, _node: Node) -> bool {
        false
    }

    fn plan(&self, search: &Sums, node: Node, cost: u64, _ties: Ties) -> Result<Option<Plan>, Stopped> {
        let (matrix, timely) = (search.context.matrix, node.with_turns(search.timely(node.turns)));
        match timely.turns {
            0 if search.plays_on() => search.short_plan(node.with_turns(NO_LIMIT)),
            _ if cost == 0 && search.worst.is_solvable(timely)? => search.short_plan(timely),
            // No plan loses more than everything.
            _ if !search.plays_on() && cost == self.weigh(search, node.set) => search.short_plan(node),
            1 => search.plan_by_estimate(node, cost, matrix.guesses_of(node.set)),
            2 => {
                let listed = search.listing(node, search.branches, 0..cost + 1);
                search.plan_by_estimate(node, cost, listed.into_iter().map(|(_, guess)| guess).collect())
            }
            _ => search.plan_among(node, cost, order::ranked(matrix, node.set, matrix.lanes(node.pool))),
        }
    }
}
