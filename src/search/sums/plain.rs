//! The cost model for the total of answers that all weigh the same.
//!
//! With n answers, a guess that makes k classes costs at least 3n − k, and one less if it can win:
//! n for the guess itself, and 2c − 1 for each class of c that is left. So what counts is a guess's
//! *merit*: its classes, with a win counted twice. Each of those guesses costs the search's `unit`.

use std::ops::Range;

use super::model::{CostModel, Listed};
use super::sizes::Sizes;
use super::{Bound, Stage, Sums};
use crate::game::{IMPOSSIBLE, Objective};
use crate::matrix::{Answer, Pool};
use crate::search::capacity::most_branches;
use crate::search::order::{self, Ties};
use crate::search::{Node, Plan, Shortcut, Stopped};
use crate::tuning;

pub struct Plain;

/// The least total of `size` answers by counting alone.
#[inline]
pub fn floor(size: usize, turns: u32, branches: u16) -> u64 {
    let size = size as u64;
    if size <= u64::from(branches) + 1 && turns >= 2 {
        return (2 * size).saturating_sub(1);
    }
    // With one branch the answers are won one a turn, which the loop would take as many steps to add up.
    if branches == 1 {
        return if size <= u64::from(turns) { size * (size + 1) / 2 } else { IMPOSSIBLE };
    }
    let (mut left, mut positions, mut total) = (size, 1_u64, 0);
    for _ in 0..turns {
        total += left;
        left = left.saturating_sub(positions);
        positions = positions.saturating_mul(branches.into());
        if left == 0 {
            break;
        }
    }
    if left == 0 { total } else { IMPOSSIBLE }
}

/// The least cost after a guess that makes `classes` classes, the win included if it `wins`.
/// [`floor`] is convex, so the best case is that the classes are as even as possible.
fn least_with(search: &Sums, node: Node, branches: u16, classes: usize, wins: bool) -> u64 {
    let (rest, classes) = (node.set.len() - usize::from(wins), classes - usize::from(wins));
    let Some(each) = rest.checked_div(classes) else { return IMPOSSIBLE };
    let cost = |size, count: usize| floor(size, node.turns - 1, branches).saturating_mul(count as u64);
    let later = cost(each, classes - rest % classes).saturating_add(cost(each + 1, rest % classes));
    later.saturating_add(node.set.len() as u64).saturating_mul(search.unit)
}

/// The least cost of any guess that keeps to the merit and the branches of `bound`.
fn least_by_merit(search: &Sums, node: Node, bound: Bound) -> u64 {
    let (merit, branches, size) = (bound.merit as usize, usize::from(bound.branches), node.set.len());
    let probe = least_with(search, node, bound.branches, merit.min(branches).min(size), false);
    probe.min(least_with(search, node, bound.branches, (merit - 1).min(branches + 1).min(size), true))
}

/// Adds to `bound` that no guess has more than `merit`.
fn with_merit(search: &Sums, node: Node, bound: Bound, merit: usize) -> Bound {
    let branches =
        if search.context.has(Shortcut::Capacity) { bound.branches.min(merit as u16) } else { u16::MAX };
    let bound = Bound { merit: bound.merit.min(merit as u32), branches, ..bound };
    bound.at_least(least_by_merit(search, node, bound))
}

/// Bounds `node` by the most merit among its guesses. It may not find the very best where a lesser one gives `enough`.
fn survey_merit(search: &Sums, node: Node, bound: Bound, enough: u64) -> Bound {
    let (matrix, set, size) = (search.context.matrix, node.set, node.set.len());
    let has_tried_all = size <= tuning::PRESURVEYED_ANSWERS;
    let tried = if has_tried_all { set } else { &set[..1] };
    let own_merit = |&answer| (matrix.classes(matrix.guess_of(answer), set) + 1, matrix.guess_of(answer));
    let (mut merit, mut best) = tried.iter().map(own_merit).max().expect("sets are never empty");
    let harmless = Plain.harmless_merit(search, set, enough);
    // A candidate that has not been tried has more merit than it has classes.
    let fewest_classes = |merit: usize| merit.max(harmless) + usize::from(has_tried_all);
    let mut branches = 0;
    search.sweep(node, fewest_classes(merit), |guess, classes| {
        let wins = usize::from(matrix.is_among(guess, set));
        branches = branches.max(classes - wins);
        if classes + wins > merit {
            (merit, best) = (classes + wins, guess);
        }
        fewest_classes(merit)
    });
    let mut branches = bound.branches.min(branches.max(fewest_classes(merit) - 1).min(size) as u16);
    // Where no guess seems to do more than rule itself out, the exact count spares a search of every subset.
    if merit == 3 && size > 4 && most_branches(matrix, node, 1).is_some() {
        branches = 1;
    }
    let bound = with_merit(search, node, Bound { branches, ..bound }, merit.max(harmless));
    if merit < harmless {
        return bound;
    }
    if let Some(sizes) = Sizes::swept(search, node, bound.branches) {
        if bound.lower >= enough {
            return bound;
        }
        if let Some(least) = sizes.least_above(bound.lower, best) {
            return bound.at_least(least).reaching(if least == IMPOSSIBLE {
                Stage::Exact
            } else {
                Stage::Surveyed
            });
        }
    }
    // The best guess meets the bound if each of its classes costs no more than 2c − 1.
    let is_perfect = |class: &[Answer]| class.len() <= 2 || matrix.separating_candidate(class).is_some();
    let is_met = bound.lower == Plain.by_merit(search, set, node.turns, merit)
        && matrix.partition(best, set).classes().all(is_perfect);
    bound.reaching(if is_met { Stage::Exact } else { Stage::Surveyed })
}

impl CostModel for Plain {
    fn objective(&self) -> Objective {
        Objective::Average
    }

    #[inline]
    fn weigh(&self, search: &Sums, set: &[Answer]) -> u64 {
        search.unit * set.len() as u64
    }

    #[inline]
    fn count(&self, search: &Sums, set: &[Answer], turns: u32, branches: u16) -> Bound {
        Bound::counted(
            set,
            branches,
            floor(set.len(), turns, branches).saturating_mul(search.unit),
            set.len() <= 2,
        )
    }

    fn few_answers(&self) -> usize {
        tuning::PLAIN_CANDIDATE_ANSWERS
    }

    /// Only a candidate that tells all the others apart gives 2n − 1. Without one nothing beats 2n, which a candidate
    /// that leaves a single pair achieves.
    fn by_candidates(&self, search: &Sums, node: Node, bound: Bound) -> Bound {
        let twice = 2 * self.weigh(search, node.set);
        if bound.lower > twice {
            return bound;
        }
        match search.context.matrix.fewest_repeats(node.set) {
            0 => bound.exactly(twice - search.unit),
            1 if node.turns > 2 => bound.exactly(twice),
            _ => bound.at_least(twice),
        }
    }

    fn granted(&self, search: &Sums, set: &[Answer], turns: u32, branches: u16) -> u64 {
        let (counted, twice) = (self.count(search, set, turns, branches).lower, 2 * self.weigh(search, set));
        if counted < twice && search.context.matrix.separating_candidate(set).is_none() {
            twice
        } else {
            counted
        }
    }

    fn by_merit(&self, search: &Sums, set: &[Answer], _turns: u32, merit: usize) -> u64 {
        search.unit * (3 * set.len()).saturating_sub(merit) as u64
    }

    fn harmless_merit(&self, search: &Sums, set: &[Answer], enough: u64) -> usize {
        (3 * set.len() as u64).saturating_sub(enough.div_ceil(search.unit)) as usize
    }

    fn batched(&self, search: &Sums, node: Node, bound: Bound, merit: usize) -> Bound {
        with_merit(search, node, bound, merit).reaching(Stage::Surveyed)
    }

    fn survey(&self, search: &Sums, node: Node, bound: Bound, enough: u64) -> Result<Bound, Stopped> {
        let (matrix, twice) = (search.context.matrix, 2 * self.weigh(search, node.set));
        if node.turns == 2 {
            return Ok(bound.exactly(match matrix.separating_candidate(node.set) {
                Some(_) => twice - search.unit,
                None if matrix.can_separate(node.set, matrix.lanes(node.pool)) => twice,
                None => IMPOSSIBLE,
            }));
        }
        // While no guess has been ruled out, a survey with all of them is the same.
        if matches!(node.pool, Pool::Whole)
            && search.context.has(Shortcut::Relax)
            && let Some(relaxed) = search.known(Node { pool: &Pool::Free, ..node })
            && relaxed.stage >= Stage::Surveyed
        {
            search.context.note(Shortcut::Relax);
            return Ok(bound.and(Bound { stage: Stage::Surveyed, ..relaxed }));
        }
        Ok(survey_merit(search, node, bound, enough))
    }

    fn list(&self, search: &Sums, node: Node, branches: u16, range: Range<u64>) -> Vec<Listed> {
        let (matrix, least) =
            (search.context.matrix, |classes, wins| least_with(search, node, branches, classes, wins));
        let is_low = |&classes: &usize| least(classes, true).min(least(classes, false)) < range.end;
        let Some(fewest) = (2..=node.set.len().min(matrix.codes())).find(is_low) else { return Vec::new() };
        let mut listed = Vec::new();
        let mut add = |lower, guess| listed.extend(range.contains(&lower).then_some((lower, guess)));
        if let Some(sizes) = Sizes::swept(search, node, branches) {
            sizes.sweep(range.end, |lower, guess| {
                add(lower, guess);
                range.end
            });
        } else {
            let (mut last_kind, mut lower) = ((0, false), 0);
            search.sweep(node, fewest, |guess, classes| {
                // Equal counts come in runs.
                let kind = (classes, matrix.is_among(guess, node.set));
                if kind != last_kind {
                    (last_kind, lower) = (kind, least(kind.0, kind.1));
                }
                add(lower, guess);
                fewest
            });
        }
        listed.sort_unstable_by_key(|&(lower, guess)| (lower, matrix.lane_of(guess)));
        listed
    }

    fn least_listed(&self, search: &Sums, node: Node, bound: Bound) -> u64 {
        match Sizes::swept(search, node, bound.branches) {
            Some(_) => bound.lower,
            None => least_by_merit(search, node, bound),
        }
    }

    fn sift(&self, search: &Sums, node: Node, branches: u16, listed: &mut Vec<Listed>, ceiling: u64) {
        if !listed.is_empty()
            && Sizes::swept(search, node, branches).is_none()
            && let Some(sizes) = Sizes::at(search, node, branches)
        {
            sizes.sift(listed, ceiling);
        }
    }

    fn plan(&self, search: &Sums, node: Node, cost: u64, ties: Ties) -> Result<Option<Plan>, Stopped> {
        let (matrix, symmetries) = (search.context.matrix, search.context.symmetries(node));
        // Candidates need no sweep, and in a small set one of them is usually as good as any guess.
        let few = node.set.iter().filter(|_| node.set.len() <= 8).map(|&answer| matrix.guess_of(answer));
        let penalty = |guess| symmetries.leads(guess).then_some(0);
        let ranked = order::ranked_by(matrix, node.set, matrix.lanes(node.pool), ties, penalty);
        search.plan_among(node, cost, few.chain(ranked))
    }
}
