//! What a strategy costs, and the least that a class costs by counting.

use super::scores::{Column, Scores};
use crate::game::{IMPOSSIBLE, MAX_ANSWERS, MAX_WEIGHT, Objective, Puzzle};

// No sum here is more than a set's weight times its answers, or times three. Sums of claims stop at `IMPOSSIBLE`.
const _: () = assert!(MAX_WEIGHT.checked_mul(2 * MAX_ANSWERS as u64).is_some());

/// The cost that a proof's bounds speak of: the weighted total, or the lost weight.
pub struct Costs {
    pub counts_losses: bool,
    /// For losses: so many of the last turns are too late, and no game may go on after them. `None` if games play on.
    spare: Option<u32>,
    /// The weight of each column, in a game that has weights.
    weights: Option<Vec<u64>>,
}

impl Costs {
    pub fn new(Puzzle { game, spare, .. }: &Puzzle, scores: &Scores, objective: Objective) -> Self {
        let weights = || scores.answers.iter().map(|&answer| game.weight(answer)).collect();
        let counts_losses = objective == Objective::Losses;
        Self {
            counts_losses,
            spare: spare.filter(|_| counts_losses),
            weights: game.has_weights().then(weights),
        }
    }

    /// Whether games go on past their turns, so that every cost is finite.
    pub fn plays_on(&self) -> bool {
        self.counts_losses && self.spare.is_none()
    }

    /// Those of `turns` in which a win is in time.
    fn timely(&self, turns: Option<u32>) -> Option<u32> {
        turns.map(|turns| turns.saturating_sub(self.spare.unwrap_or(0)))
    }

    pub fn weight(&self, answer: Column) -> u64 {
        self.weights.as_ref().map_or(1, |weights| weights[usize::from(answer)])
    }

    pub fn weight_of(&self, set: &[Column]) -> u64 {
        if self.weights.is_none() {
            set.len() as u64
        } else {
            set.iter().map(|&answer| self.weight(answer)).sum()
        }
    }

    /// What it costs to play one guess at `set`.
    pub fn of_guess(&self, set: &[Column]) -> u64 {
        if self.counts_losses { 0 } else { self.weight_of(set) }
    }

    fn heaviest_first(&self, set: &[Column]) -> Vec<Column> {
        let mut set = set.to_vec();
        set.sort_by_key(|&answer| std::cmp::Reverse(self.weight(answer)));
        set
    }

    /// The least cost of `class` by counting alone: the heaviest answers take the earliest wins that there can be.
    pub fn counted(&self, class: &[Column], turns: Option<u32>, branches: Option<u32>) -> u64 {
        if self.spare.is_some() && is_too_large(class.len(), turns, branches) {
            return IMPOSSIBLE;
        }
        let sorted;
        let order = if self.weights.is_some() && class.len() > 1 {
            sorted = self.heaviest_first(class);
            &sorted
        } else {
            class
        };
        let (mut left, mut weight, mut total) = (order, self.weight_of(order), 0);
        for wins in wins_by_turn(self.timely(turns), branches) {
            if left.is_empty() {
                break;
            }
            let won;
            (won, left) = left.split_at(wins.min(left.len()));
            total += weight;
            weight -= self.weight_of(won);
        }
        match self.counts_losses {
            true => weight,
            false if left.is_empty() => total,
            false => IMPOSSIBLE,
        }
    }

    /// A bound of at most twice the weight of `class` on its total, from trying its own members. A probe costs
    /// that much. A member saves its own weight, and each answer that shares a class with a heavier one costs
    /// a guess more.
    pub fn by_members(&self, scores: &Scores, class: &[Column]) -> u64 {
        if self.weights.is_none() {
            return 2 * class.len() as u64 - u64::from(scores.has_separating_member(class));
        }
        let (class, mut saved) = (self.heaviest_first(class), 0);
        for &member in &class {
            let numbers = scores.numbers(scores.answer(member));
            let number = |answer: &Column| numbers[usize::from(*answer)];
            let is_repeat =
                |&at: &usize| class[..at].iter().any(|earlier| number(earlier) == number(&class[at]));
            let charge =
                |own: u64, at: usize| own.checked_sub(self.weight(class[at])).filter(|&own| own > saved);
            if self.weight(member) > saved {
                saved =
                    (1..class.len()).filter(is_repeat).try_fold(self.weight(member), charge).unwrap_or(saved);
            }
        }
        2 * self.weight_of(&class) - saved
    }

    /// The most classes of `set`, with a win counted twice, at which a guess is sure to cost at least `cost`.
    pub fn harmless_classes(&self, set: &[Column], turns: Option<u32>, cost: u64) -> usize {
        let is_short = self.timely(turns).is_some_and(|turns| turns <= 2);
        let weights: Vec<u64> =
            self.heaviest_first(set).into_iter().map(|answer| self.weight(answer)).collect();
        // How many of `savings` can come off `most` before that is below the cost.
        let affordable = |most: u64, savings: &[u64]| {
            let left = savings.iter().scan(most, |left, saving| {
                *left -= saving;
                Some(*left)
            });
            left.take_while(|&left| left >= cost).count()
        };
        match (self.counts_losses, self.weight_of(set)) {
            // The last guess wins one answer of each class.
            (true, weight) if is_short => affordable(weight, &weights),
            (true, _) => 0,
            // Each answer takes three guesses, less one for the heaviest of each class and one more for a win. With
            // two turns, a class of two cannot be solved at all.
            (false, weight) => {
                let by_total = affordable(3 * weight, &[&weights[..1], &weights].concat());
                if is_short { by_total.max(set.len() - 1) } else { by_total }
            }
        }
    }
}

/// The most games that each turn can win: a position wins one at most, and leads to at most `branches` others.
fn wins_by_turn(turns: Option<u32>, branches: Option<u32>) -> impl Iterator<Item = usize> {
    let next = move |&wins: &usize| {
        Some(wins.saturating_mul(branches.unwrap_or(u32::MAX) as usize)).filter(|&wins| wins > 0)
    };
    std::iter::successors(Some(1), next).take(turns.unwrap_or(u32::MAX) as usize)
}

/// Whether counting shows that `size` answers cannot be solved.
pub fn is_too_large(size: usize, turns: Option<u32>, branches: Option<u32>) -> bool {
    wins_by_turn(turns, branches)
        .try_fold(size, |left, wins| left.checked_sub(wins).filter(|&left| left > 0))
        .is_some()
}
