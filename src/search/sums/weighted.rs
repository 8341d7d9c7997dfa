//! The cost model for the sum of weight × guesses.
//!
//! Let a set weigh W. After a guess, the head of each class takes two guesses at least and each repeat three, while
//! a guess that wins takes one. So the total is at least 2W, plus the repeats, less the weight that it wins.

use std::ops::Range;

use super::model::{CostModel, Listed};
use super::{Bound, Stage, Sums};
use crate::game::{Guess, IMPOSSIBLE, Objective};
use crate::matrix::{Answer, Falling, Focus, Load, SearchMatrix};
use crate::search::order::Ties;
use crate::search::{Node, Plan, Shortcut, Stopped};
use crate::tuning;

pub struct Weighted;

/// The candidate whose first bound is lowest, with that bound, if it is below `ceiling`.
fn best_candidate(matrix: &SearchMatrix, set: &Falling, mut ceiling: u64) -> Option<Listed> {
    let mut best = None;
    for (&answer, &weight) in set.answers.iter().zip(&set.weights) {
        let (guess, base) = (matrix.guess_of(answer), 2 * set.total - weight);
        let Some(most) = ceiling.checked_sub(base + 1) else { break };
        if let Some(repeats) = matrix.repeats(guess, set, most) {
            ceiling = base + repeats;
            best = Some((ceiling, guess));
        }
    }
    best
}

/// The legal guess whose first bound is lowest, with that bound, if it is below `ceiling`.
fn best_guess(search: &Sums, node: Node, set: &Falling, ceiling: u64) -> Option<Listed> {
    let (matrix, has_tried_all) =
        (search.context.matrix, node.set.len() <= tuning::WEIGHTED_CANDIDATE_ANSWERS);
    let mut best = if has_tried_all { best_candidate(matrix, set, ceiling) } else { None };
    // A candidate that has not been tried may have more repeats than a probe, by what it wins.
    let base = 2 * set.total - if has_tried_all { 0 } else { set.weights[0] };
    let most_repeats = |best: Option<Listed>| best.map_or(ceiling, |(total, _)| total).checked_sub(base + 1);
    if let Some(most) = most_repeats(best) {
        search.sweep_by_weight(node, set, most, |guess, repeats| {
            let won = if matrix.is_among(guess, node.set) { matrix.game.weight(guess) } else { 0 };
            let total = 2 * set.total + repeats - won;
            if total < best.map_or(ceiling, |(total, _)| total) {
                best = Some((total, guess));
            }
            most_repeats(best)
        });
    }
    best
}

/// Adds to `bound` that no guess has a lower first bound than `guess`, whose own is `total`. The guess meets that if the
/// head of each of its classes tells the others apart.
fn with_best(matrix: &SearchMatrix, node: Node, bound: Bound, (total, guess): Listed) -> Bound {
    let is_perfect = |class: &[Answer]| {
        let heaviest = matrix.load(class).heaviest;
        let separates = |&answer: &Answer| {
            matrix.weight(answer) == heaviest && matrix.separates(matrix.guess_of(answer), class)
        };
        class.len() <= 2 || class.iter().any(separates)
    };
    let is_met = matrix.separates(guess, node.set)
        || node.turns > 2
            && (node.set.len() <= 3 || matrix.partition(guess, node.set).classes().all(is_perfect));
    if is_met { bound.exactly(total) } else { bound.at_least(total) }
}

/// With two turns, the first guess must tell all the answers apart.
fn total_in_two(matrix: &SearchMatrix, node: Node, set: &Falling) -> u64 {
    match set.answers.iter().find(|&&answer| matrix.separates(matrix.guess_of(answer), node.set)) {
        Some(&answer) => 2 * set.total - matrix.weight(answer),
        None if matrix.can_separate(node.set, matrix.lanes(node.pool)) => 2 * set.total,
        None => IMPOSSIBLE,
    }
}

/// The legal guesses that split the set, where `base` plus their repeats, less the weight that they win, lies in `range`.
pub fn list_by_repeats(search: &Sums, node: Node, base: u64, range: Range<u64>) -> Vec<Listed> {
    let (matrix, mut listed) = (search.context.matrix, Vec::new());
    let set = &matrix.falling(node.set);
    for guess in node.set.iter().map(|&answer| matrix.guess_of(answer)) {
        let base = base.saturating_sub(matrix.game.weight(guess));
        let repeats = range.end.checked_sub(base + 1).and_then(|most| matrix.repeats(guess, set, most));
        listed.extend(
            repeats.map(|repeats| (base + repeats, guess)).filter(|(least, _)| range.contains(least)),
        );
    }
    if let Some(most) = range.end.checked_sub(base + 1) {
        search.sweep_by_weight(node, set, most, |guess, repeats| {
            let splits = || repeats + set.weights[0] < set.total || matrix.splits(guess, node.set);
            if base + repeats >= range.start && !matrix.is_among(guess, node.set) && splits() {
                listed.push((base + repeats, guess));
            }
            Some(most)
        });
    }
    listed.sort_unstable_by_key(|&(least, guess)| (least, !matrix.is_among(guess, node.set), guess));
    listed
}

impl CostModel for Weighted {
    fn objective(&self) -> Objective {
        Objective::Average
    }

    #[inline]
    fn count(&self, search: &Sums, set: &[Answer], turns: u32, branches: u16) -> Bound {
        let matrix = search.context.matrix;
        let lower = if turns < 2 && set.len() > turns as usize {
            IMPOSSIBLE
        } else if set.len() <= usize::from(branches) + 1 {
            let Load { total, heaviest } = matrix.load(set);
            2 * total - heaviest
        } else {
            match matrix.falling(set).fill_turns(turns, branches) {
                (total, []) => total,
                _ => IMPOSSIBLE,
            }
        };
        Bound::counted(set, branches, lower, set.len() <= 2)
    }

    fn few_answers(&self) -> usize {
        tuning::WEIGHTED_CANDIDATE_ANSWERS
    }

    /// No probe costs less than 2W.
    fn by_candidates(&self, search: &Sums, node: Node, bound: Bound) -> Bound {
        let matrix = search.context.matrix;
        let set = &matrix.falling(node.set);
        let best = best_candidate(matrix, set, 2 * set.total + 1);
        best.map_or(bound.at_least(2 * set.total), |best| with_best(matrix, node, bound, best))
    }

    fn granted(&self, search: &Sums, set: &[Answer], turns: u32, branches: u16) -> u64 {
        let (matrix, twice) = (search.context.matrix, 2 * self.weigh(search, set));
        let by_candidates =
            best_candidate(matrix, &matrix.falling(set), twice).map_or(twice, |(total, _)| total);
        by_candidates.max(self.count(search, set, turns, branches).lower)
    }

    /// At best the heaviest answers are the heads, and the very heaviest wins.
    fn by_merit(&self, search: &Sums, set: &[Answer], _turns: u32, merit: usize) -> u64 {
        let (matrix, load) = (search.context.matrix, search.context.matrix.load(set));
        3 * load.total - load.heaviest - matrix.heaviest(set, merit - 1)
    }

    /// A batch knows no weights, so it pays only where it spares the sweeps of large classes.
    fn has_batches(&self, search: &Sums, node: Node) -> bool {
        node.turns > 3 && search.context.is_large(node)
    }

    fn batched(&self, search: &Sums, node: Node, bound: Bound, merit: usize) -> Bound {
        let lower = self.by_merit(search, node.set, node.turns, merit);
        Bound { merit: merit as u32, ..bound }.at_least(lower).reaching(Stage::Batched)
    }

    fn survey(&self, search: &Sums, node: Node, bound: Bound, enough: u64) -> Result<Bound, Stopped> {
        let matrix = search.context.matrix;
        let set = &matrix.falling(node.set);
        if node.turns == 2 {
            return Ok(bound.exactly(total_in_two(matrix, node, set)));
        } else if set.total == 0 {
            return Ok(bound.exactly(if search.worst.is_solvable(node)? { 0 } else { IMPOSSIBLE }));
        }
        Ok(match best_guess(search, node, set, enough) {
            Some(best) => with_best(matrix, node, bound, best).reaching(Stage::Surveyed),
            None => bound.at_least(enough),
        })
    }

    /// A cluster of light answers is lost at next to no cost by any bound. The worst-case search sees it at once.
    fn is_hopeless(&self, search: &Sums, node: Node) -> Result<bool, Stopped> {
        if node.turns != 3 || !search.context.has(Shortcut::Solvable) {
            return Ok(false);
        }
        search.context.note(Shortcut::Solvable);
        Ok(!search.worst.is_solvable(node)?)
    }

    fn list(&self, search: &Sums, node: Node, _branches: u16, range: Range<u64>) -> Vec<Listed> {
        list_by_repeats(search, node, 2 * self.weigh(search, node.set), range)
    }

    /// A sweep by weight gains much more from a focus than a plain one does.
    fn focus_patience(&self, _search: &Sums, node: Node) -> Option<usize> {
        Some(node.set.len() / 8 + 1)
    }

    /// So early a focus pays for that only among look-alikes, which even the best guess splits into few classes.
    fn thins(&self, focus: &Focus, node: Node) -> bool {
        focus.most_classes().pow(2) < tuning::LOOK_ALIKE_CLASSES * node.set.len()
    }

    fn plan(&self, search: &Sums, node: Node, cost: u64, _ties: Ties) -> Result<Option<Plan>, Stopped> {
        if cost == 0 {
            return search.short_plan(node);
        }
        // Plain totals are quicker, and alike in what they choose.
        if node.set.len() <= tuning::FIRST_LOOK_ANSWERS
            && search.context.matrix.even_weight(node.set).is_some()
        {
            return search.plain().plan(node, IMPOSSIBLE);
        }
        let listed: Vec<Guess> =
            search.listing(node, search.branches, 0..cost + 1).into_iter().map(|(_, guess)| guess).collect();
        search.plan_by_estimate(node, cost, listed)
    }
}
