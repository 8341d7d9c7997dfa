//! Lower bounds that need no recursion, from the cheapest to the dearest.
//!
//! With n answers, a guess that makes k classes costs at least 3n − k, and one less if it can win:
//! n for the guess itself, and 2c − 1 for each class of c that is left. So what counts is a guess's
//! *merit*: its classes, with a win counted twice.

use super::{Average, IMPOSSIBLE};
use crate::game::Guess;
use crate::matrix::{Answer, Pool};
use crate::search::{Node, Shortcut};

/// What is known about the least total of a position.
#[derive(Debug, Clone, Copy)]
pub struct Bound {
    pub lower: u32,
    /// No legal guess has more merit than this.
    pub merit: u32,
    /// No legal guess makes more classes than this, the win not counted.
    pub branches: u16,
    /// Whether `lower` is the least total itself.
    pub is_exact: bool,
    /// Whether some guess does have `merit`, so that another survey would add nothing.
    pub is_surveyed: bool,
}

impl Bound {
    /// Both bounds hold, so the stronger half of each does.
    pub fn and(self, other: Self) -> Self {
        let is_above = |bound: Self, total: Self| total.is_exact && bound.lower > total.lower;
        debug_assert!(!is_above(self, other) && !is_above(other, self), "{self:?} contradicts {other:?}");
        Self {
            lower: self.lower.max(other.lower),
            merit: self.merit.min(other.merit),
            branches: self.branches.min(other.branches),
            is_exact: self.is_exact || other.is_exact,
            is_surveyed: self.is_surveyed || other.is_surveyed,
        }
    }

    pub fn exactly(self, total: u32) -> Self {
        Self { lower: total, is_exact: true, ..self }
    }

    pub fn at_least(self, total: u32) -> Self {
        Self { lower: self.lower.max(total), ..self }
    }
}

/// The least total of `size` answers by counting alone; see [`crate::search::capacity`].
#[inline]
pub fn floor(size: usize, turns: u32, branches: u16) -> u32 {
    if size <= usize::from(branches) + 1 && turns >= 2 {
        return (2 * size as u32).saturating_sub(1);
    }
    // With one branch the answers are won one a turn, which the loop would take as many steps to add up.
    if branches == 1 {
        return if size <= turns as usize { size as u32 * (size as u32 + 1) / 2 } else { IMPOSSIBLE };
    }
    let (mut left, mut positions, mut total) = (size as u32, 1_u32, 0);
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

/// The least total after a guess that makes `classes` classes, the win included if it `wins`.
/// [`floor`] is convex, so the best case is that the classes are as even as possible.
pub fn least_with(node: Node, branches: u16, classes: usize, wins: bool) -> u32 {
    let (rest, classes) = (node.set.len() - usize::from(wins), classes - usize::from(wins));
    let Some(each) = rest.checked_div(classes) else { return IMPOSSIBLE };
    let cost = |size, count: usize| u64::from(floor(size, node.turns - 1, branches)) * count as u64;
    let total = node.set.len() as u64 + cost(each, classes - rest % classes) + cost(each + 1, rest % classes);
    total.try_into().unwrap_or(IMPOSSIBLE)
}

impl Average<'_> {
    /// Bounds a position by its size. `branches` is a bound from a position above.
    #[inline]
    pub fn count(&self, size: usize, turns: u32, branches: u16) -> Bound {
        let branches = if self.context.has(Shortcut::Capacity) { branches } else { u16::MAX };
        let lower = floor(size, turns, branches);
        let is_exact = size <= 2 || lower == IMPOSSIBLE;
        Bound { lower, merit: size as u32 + 1, branches, is_exact, is_surveyed: false }
    }

    /// Bounds a position by its candidates. Only one that tells all the others apart gives 2n − 1,
    /// and then nothing beats 2n, which one that leaves a single pair achieves.
    #[inline]
    pub fn bound_by_candidates(&self, set: &[Answer], turns: u32, bound: Bound) -> Bound {
        let twice = 2 * set.len() as u32;
        if bound.is_exact || bound.lower > twice || !self.context.has(Shortcut::ByCandidates) {
            return bound;
        }
        self.context.note(Shortcut::ByCandidates);
        match self.context.matrix.fewest_repeats(set) {
            0 => bound.exactly(twice - 1),
            1 if turns > 2 => bound.exactly(twice),
            _ => bound.at_least(twice),
        }
    }

    /// Adds what the table knows about a position.
    #[inline]
    pub fn recall(&self, node: Node, bound: Bound) -> Bound {
        self.table
            .get(node)
            .inspect(|_| self.context.note(Shortcut::Table))
            .map_or(bound, |known| bound.and(known))
    }

    pub fn remember(&self, node: Node, bound: Bound) {
        if self.context.has(Shortcut::Table) {
            self.table.put(node, bound, Bound::and);
        }
    }

    /// Bounds a position by the most merit among its guesses. The sweep is quicker, and may not
    /// find the very best, when it only has to show that the total is at least `enough`.
    pub fn survey(&self, node: Node, bound: Bound, enough: u32) -> Bound {
        /// Up to this size, trying the candidates one by one gives the sweep a head start.
        const FEW: usize = 32;
        let matrix = self.context.matrix;
        let (set, size, lanes) = (node.set, node.set.len(), matrix.lanes(node.pool));
        if node.turns == 2 {
            let total = match matrix.separating_candidate(set) {
                Some(_) => 2 * size as u32 - 1,
                None if matrix.can_separate(set, lanes) => 2 * size as u32,
                None => IMPOSSIBLE,
            };
            self.remember(node, bound.exactly(total));
            return bound.exactly(total);
        }

        // While no guess has been ruled out, a survey with all of them is the same.
        if matches!(node.pool, Pool::Whole) && self.context.has(Shortcut::Relax) {
            let relaxed =
                self.table.get(Node { pool: &Pool::Free, ..node }).filter(|relaxed| relaxed.is_surveyed);
            if let Some(relaxed) = relaxed {
                self.context.note(Shortcut::Relax);
                return bound.and(Bound { is_exact: false, ..relaxed });
            }
        }

        let tried = if size <= FEW { set } else { &set[..1] };
        let with_merit =
            |&answer| (matrix.classes(matrix.guess_of(answer), set) + 1, matrix.guess_of(answer));
        let (mut merit, mut best) = tried.iter().map(with_merit).max().expect("sets are never empty");
        let harmless = (3 * size).saturating_sub(enough as usize);
        // A candidate that has not been tried has more merit than it has classes.
        let floor = |merit: usize| merit.max(harmless) + usize::from(size <= FEW);
        let mut branches = 0;
        self.sweep(node, floor(merit), |guess, classes| {
            let wins = usize::from(matrix.is_among(guess, set));
            branches = branches.max(classes - wins);
            if classes + wins > merit {
                (merit, best) = (classes + wins, guess);
            }
            floor(merit)
        });
        let branches = branches.max(floor(merit) - 1).min(size) as u16;
        let mut bound = self.with_merit(
            node,
            Bound { branches: bound.branches.min(branches), ..bound },
            merit.max(harmless),
        );
        bound.is_surveyed = merit >= harmless;

        // The best guess meets the bound if each of its classes costs no more than 2c − 1.
        let is_perfect = |class: &[Answer]| class.len() <= 2 || matrix.separating_candidate(class).is_some();
        if bound.is_surveyed
            && bound.lower as usize + merit == 3 * size
            && matrix.partition(best, set).classes().all(is_perfect)
        {
            bound.is_exact = true;
        }
        self.remember(node, bound);
        bound
    }

    /// As [`SearchMatrix::sweep`](crate::matrix::SearchMatrix::sweep), but it may leave out probes that others dominate.
    #[inline]
    fn sweep(&self, node: Node, floor: usize, visit: impl FnMut(Guess, usize) -> usize) {
        let (matrix, on_pool) = (self.context.matrix, self.foci.at(self.context, node));
        match self.focus.or(on_pool.as_deref()).filter(|focus| focus.can_sweep(node.set)) {
            Some(focus) => focus.sweep(matrix, node.set, floor, visit),
            None => matrix.sweep(node.set, matrix.lanes(node.pool), floor, visit),
        }
    }

    /// Adds that no guess has more than `merit`.
    pub fn with_merit(&self, node: Node, bound: Bound, merit: usize) -> Bound {
        let branches =
            if self.context.has(Shortcut::Capacity) { bound.branches.min(merit as u16) } else { u16::MAX };
        let bound = Bound { merit: bound.merit.min(merit as u32), branches, ..bound };
        bound.at_least(simple_bound(node, bound))
    }

    /// The guesses that split the set and whose bound by [`least_with`] lies in `range`, each after that bound.
    pub fn bounded_in(&self, node: Node, branches: u16, range: std::ops::Range<u32>) -> Vec<(u32, Guess)> {
        let matrix = self.context.matrix;
        let is_low = |&classes: &usize| {
            [true, false].iter().any(|&wins| least_with(node, branches, classes, wins) < range.end)
        };
        let Some(floor) = (2..=node.set.len().min(matrix.codes())).find(is_low) else { return Vec::new() };
        let (mut listed, mut last) = (Vec::new(), ((0, false), 0));
        self.sweep(node, floor, |guess, classes| {
            // Equal counts come in runs.
            let kind = (classes, matrix.is_among(guess, node.set));
            if kind != last.0 {
                last = (kind, least_with(node, branches, kind.0, kind.1));
            }
            let least = last.1;
            if range.contains(&least) {
                listed.push((least, guess));
            }
            floor
        });
        listed
    }

    /// The same with the lowest bounds first. Of symmetric guesses, only one is listed.
    pub fn listing(&self, node: Node, branches: u16, range: std::ops::Range<u32>) -> Vec<(u32, Guess)> {
        let (matrix, symmetries) = (self.context.matrix, self.context.symmetries(node));
        // A focus may lack the one guess that leads its like.
        let search = Self { focus: self.focus.filter(|_| symmetries.is_empty()), ..*self };
        let mut listed = search.bounded_in(node, branches, range);
        listed.retain(|&(_, guess)| symmetries.leads(guess));
        listed.sort_unstable_by_key(|&(least, guess)| (least, matrix.lane_of(guess)));
        listed
    }
}

/// The least of [`least_with`] over all the guesses that `bound` leaves possible.
pub fn simple_bound(node: Node, bound: Bound) -> u32 {
    let (merit, branches, size) = (bound.merit as usize, usize::from(bound.branches), node.set.len());
    let probe = least_with(node, bound.branches, merit.min(branches).min(size), false);
    probe.min(least_with(node, bound.branches, (merit - 1).min(branches + 1).min(size), true))
}
