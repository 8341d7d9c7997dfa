//! Lower bounds that need no recursion, from the cheapest to the dearest.
//!
//! Let a set weigh W. After a guess, the head of each class takes two guesses at least and each repeat three, while
//! a guess that wins takes one. So the total is at least 2W, plus the repeats, less the winnings. With two turns
//! left the repeats are just what is lost.

use super::{ENDLESS, Goal, Weigher};
use crate::game::Guess;
use crate::matrix::{Answer, Falling, Load};
use crate::search::{Node, Shortcut, Stopped};

/// What is known about the least cost of a position.
#[derive(Debug, Clone, Copy)]
pub struct Bound {
    pub lower: u64,
    /// Whether `lower` is the least cost itself.
    pub is_exact: bool,
    /// Whether another survey would add nothing.
    pub is_surveyed: bool,
}

impl Bound {
    pub fn exactly(cost: u64) -> Self {
        Self { lower: cost, is_exact: true, is_surveyed: true }
    }

    pub fn at_least(cost: u64) -> Self {
        Self { lower: cost, is_exact: false, is_surveyed: false }
    }

    /// Both bounds hold, so the stronger half of each does.
    pub fn and(self, other: Self) -> Self {
        let is_above = |bound: Self, cost: Self| cost.is_exact && bound.lower > cost.lower;
        debug_assert!(!is_above(self, other) && !is_above(other, self), "{self:?} contradicts {other:?}");
        Self {
            lower: self.lower.max(other.lower),
            is_exact: self.is_exact || other.is_exact,
            is_surveyed: self.is_surveyed || other.is_surveyed,
        }
    }

    pub fn is_settled(self, ceiling: u64) -> bool {
        self.is_exact || self.lower >= ceiling
    }
}

impl Weigher<'_> {
    /// Bounds a position by its weights alone: the heaviest answers take the earliest wins that there can be.
    /// See [`crate::search::capacity`].
    #[inline]
    pub fn count(&self, set: &[Answer], turns: u32) -> Bound {
        let (size, fits_two_turns) = (set.len(), set.len() <= usize::from(self.branches) + 1);
        let load = || self.context.matrix.load(set);
        match (self.goal, turns) {
            // Candidates are always legal, so they can be guessed one by one.
            (Goal::Losses, _) if size <= turns as usize => Bound::exactly(0),
            (Goal::Losses, 0) => Bound::exactly(load().total),
            (Goal::Losses, 1) => Bound::exactly(load().total - load().heaviest),
            (Goal::Losses, _) if fits_two_turns => Bound::at_least(0),
            (Goal::Total, 0 | 1) if size > turns as usize => Bound::exactly(ENDLESS),
            (Goal::Total, _) if fits_two_turns => {
                let Load { total, heaviest } = load();
                Bound { is_exact: size <= 2, ..Bound::at_least(2 * total - heaviest) }
            }
            _ => self.fill_turns(&self.context.matrix.falling(set), turns),
        }
    }

    fn fill_turns(&self, set: &Falling, turns: u32) -> Bound {
        let (mut left, mut weight, mut total, mut wins) = (set.weights.as_slice(), set.total, 0, 1_usize);
        for _ in 0..turns {
            let won;
            (won, left) = left.split_at(wins.min(left.len()));
            total += weight;
            weight -= won.iter().sum::<u64>();
            wins = wins.saturating_mul(self.branches.into());
            if left.is_empty() {
                break;
            }
        }
        match self.goal {
            Goal::Losses => Bound::at_least(weight),
            Goal::Total if left.is_empty() => Bound::at_least(total),
            Goal::Total => Bound::exactly(ENDLESS),
        }
    }

    /// The candidate that saves the most against a total of 2W, and how much; if any saves `least` or more.
    pub fn best_candidate(&self, set: &Falling, mut least: u64) -> Option<(Guess, u64)> {
        let (matrix, mut best) = (self.context.matrix, None);
        for (&answer, &weight) in set.answers.iter().zip(&set.weights) {
            let (guess, Some(most)) = (matrix.guess_of(answer), weight.checked_sub(least)) else { break };
            if let Some(repeats) = matrix.repeats(guess, set, most) {
                (best, least) = (Some((guess, weight - repeats)), weight - repeats + 1);
            }
        }
        best
    }

    /// Bounds a total by the candidates, since no probe costs less than 2W.
    pub fn bound_by_candidates(&self, set: &[Answer], turns: u32, bound: Bound) -> Bound {
        if self.goal == Goal::Losses || bound.is_exact || !self.context.has(Shortcut::ByCandidates) {
            return bound;
        }
        self.context.note(Shortcut::ByCandidates);
        let falling = &self.context.matrix.falling(set);
        bound.and(match self.best_candidate(falling, 0) {
            Some((guess, saved)) => self.achieved_by(guess, set, turns, 2 * falling.total - saved),
            None => Bound::at_least(2 * falling.total),
        })
    }

    /// No guess has a lower bound than `guess` has, which is `total`. It meets that if the head of each of its classes
    /// tells the others apart.
    fn achieved_by(&self, guess: Guess, set: &[Answer], turns: u32, total: u64) -> Bound {
        let matrix = self.context.matrix;
        let is_perfect = |class: &[Answer]| {
            let heaviest = matrix.load(class).heaviest;
            let separates = |&answer: &Answer| {
                matrix.weight(answer) == heaviest && matrix.separates(matrix.guess_of(answer), class)
            };
            class.len() <= 2 || class.iter().any(separates)
        };
        let is_met = matrix.separates(guess, set)
            || turns > 2 && (set.len() <= 3 || matrix.partition(guess, set).classes().all(is_perfect));
        if is_met { Bound::exactly(total) } else { Bound::at_least(total) }
    }

    /// Adds what the table knows about a position.
    #[inline]
    pub fn recall(&self, node: Node, bound: Bound) -> Bound {
        self.table()
            .get(node)
            .inspect(|_| self.context.note(Shortcut::Table))
            .map_or(bound, |known| bound.and(known))
    }

    pub fn remember(&self, node: Node, bound: Bound) {
        if self.context.has(Shortcut::Table) {
            self.table().put(node, bound, Bound::and);
        }
    }

    /// Improves `bound` by one look at all the guesses. That is quicker when it only has to show that the cost is at
    /// least `enough`.
    pub fn survey(&self, node: Node, bound: Bound, enough: u64) -> Result<Bound, Stopped> {
        self.context.watch.node()?;
        let set = &self.context.matrix.falling(node.set);
        let found = match (self.goal, node.turns) {
            (Goal::Total, 2) => self.total_in_two(node, set),
            (Goal::Total, _) if set.total == 0 => {
                Bound::exactly(if self.worst.is_solvable(node)? { 0 } else { ENDLESS })
            }
            (Goal::Total, _) => self.least_simple_total(node, set, enough),
            (Goal::Losses, 2) => match self.fewest_repeats(node, set, enough - 1) {
                Some((_, repeats)) => Bound::exactly(repeats),
                None => Bound::at_least(enough),
            },
            (Goal::Losses, _) => self.first_loss(node, set)?,
        };
        self.remember(node, bound.and(found));
        Ok(bound.and(found))
    }

    /// With two turns, the first guess must tell all the answers apart.
    fn total_in_two(&self, node: Node, set: &Falling) -> Bound {
        let matrix = self.context.matrix;
        Bound::exactly(
            match set.answers.iter().find(|&&answer| matrix.separates(matrix.guess_of(answer), node.set)) {
                Some(&answer) => 2 * set.total - matrix.weight(answer),
                None if matrix.can_separate(node.set, matrix.lanes(node.pool)) => 2 * set.total,
                None => ENDLESS,
            },
        )
    }

    /// The least that any guess costs by its repeats and its winnings.
    fn least_simple_total(&self, node: Node, set: &Falling, enough: u64) -> Bound {
        let (matrix, mut best, mut least) = (self.context.matrix, None, enough);
        for (&answer, &weight) in set.answers.iter().zip(&set.weights) {
            let (guess, base) = (matrix.guess_of(answer), 2 * set.total - weight);
            if let Some(repeats) =
                least.checked_sub(base + 1).and_then(|most| matrix.repeats(guess, set, most))
            {
                (best, least) = (Some(guess), base + repeats);
            }
        }
        if let Some((guess, repeats)) =
            least.checked_sub(2 * set.total + 1).and_then(|most| self.fewest_repeats(node, set, most))
        {
            (best, least) = (Some(guess), 2 * set.total + repeats);
        }
        best.map_or(Bound::at_least(least), |guess| Bound {
            is_surveyed: true,
            ..self.achieved_by(guess, node.set, node.turns, least)
        })
    }

    /// The legal guess whose repeats weigh least, if that is at most `most`.
    fn fewest_repeats(&self, node: Node, set: &Falling, most: u64) -> Option<(Guess, u64)> {
        let mut best = None;
        self.sweep(node, set, most, |guess, repeats| {
            best = Some((guess, repeats));
            repeats.checked_sub(1)
        });
        best
    }

    /// The worst-case search is far quicker to tell whether anything is lost. If so, that is one answer at least.
    fn first_loss(&self, node: Node, set: &Falling) -> Result<Bound, Stopped> {
        if !self.context.has(Shortcut::Solvable) {
            return Ok(Bound { is_surveyed: true, ..Bound::at_least(0) });
        }
        self.context.note(Shortcut::Solvable);
        if set.total == 0 || self.worst.is_solvable(node)? {
            return Ok(Bound::exactly(0));
        }
        let lightest = set.weights[set.weights.len() - 1];
        Ok(Bound { is_surveyed: true, ..Bound::at_least(lightest.max(self.lost_in_clusters(node)?)) })
    }

    /// A strategy for a set is one for each of its subsets, so it loses what disjoint clusters do when each is alone.
    fn lost_in_clusters(&self, node: Node) -> Result<u64, Stopped> {
        /// A larger cluster takes too long to solve for a mere bound.
        const LARGEST: usize = 24;
        let (mut taken, mut lost) = (self.context.matrix.bitset(&[]), 0);
        for mut set in self.worst.clusters_within(node) {
            set.retain(|answer| !taken.contains(answer.index()));
            if set.len() > node.turns as usize
                && set.len() < node.set.len()
                && set.len() <= LARGEST
                && let own @ 1.. = self.solve(Node { set: &set, ..node }, ENDLESS)?.lower
            {
                self.context.note(Shortcut::Clusters);
                set.iter().for_each(|answer| taken.insert(answer.index()));
                lost += own;
            }
        }
        Ok(lost)
    }
}
