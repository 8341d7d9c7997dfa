//! Sets of answers by their weights, and what a guess makes of those.
//!
//! The heaviest answer of a class is its *head*, and the others are its *repeats*.

use smallvec::SmallVec;

use super::{Answer, Bitset, Matrix, SearchMatrix};
use crate::game::Guess;
use crate::kernel::Code;

/// What a set weighs, and what its heaviest answer does.
#[derive(Debug, Clone, Copy, Default)]
pub struct Load {
    pub total: u64,
    pub heaviest: u64,
}

/// A set, the heaviest first. Equal weights are in list order.
pub struct Falling {
    pub answers: SmallVec<[Answer; 32]>,
    pub weights: SmallVec<[u64; 32]>,
    pub total: u64,
}

impl Matrix {
    #[inline]
    pub fn weight(&self, answer: Answer) -> u64 {
        self.weights[answer.index()]
    }

    /// The weight of `guess` if it is one of `set`, and else zero.
    #[inline]
    pub fn winnings(&self, guess: Guess, set: &[Answer]) -> u64 {
        if self.is_among(guess, set) { self.game.weight(guess) } else { 0 }
    }

    #[inline]
    pub fn load(&self, set: &[Answer]) -> Load {
        if let Some(weight) = self.even_weight {
            return Load { total: weight * set.len() as u64, heaviest: weight };
        }
        set.iter().map(|&answer| self.weight(answer)).fold(Load::default(), Load::with)
    }

    /// What the `count` heaviest answers of `set` weigh.
    pub fn heaviest(&self, set: &[Answer], count: usize) -> u64 {
        if count >= set.len() || self.even_weight.is_some() {
            return self.load(&set[..count.min(set.len())]).total;
        }
        let mut weights: SmallVec<[u64; 64]> = set.iter().map(|&answer| self.weight(answer)).collect();
        weights.select_nth_unstable(set.len() - count - 1).2.iter().sum()
    }

    /// The weight that all of `set` have, if they have the same.
    #[inline]
    pub fn even_weight(&self, set: &[Answer]) -> Option<u64> {
        let is_shared = |&weight: &u64| set.iter().all(|&answer| self.weight(answer) == weight);
        self.even_weight.or_else(|| Some(self.weight(set[0])).filter(is_shared))
    }

    #[inline]
    pub fn falling(&self, set: &[Answer]) -> Falling {
        let mut answers = SmallVec::from_slice(set);
        if self.even_weight.is_none() {
            // A weight has fewer than 48 bits, so it makes one number with its answer, and numbers sort quickest.
            let key = |answer: &Answer| !self.weight(*answer) << 16 | u64::from(answer.0);
            let mut keys: SmallVec<[u64; 32]> = set.iter().map(key).collect();
            keys.sort_unstable();
            answers.iter_mut().zip(keys).for_each(|(answer, key)| *answer = Answer(key as u16));
        }
        let weights: SmallVec<_> = answers.iter().map(|&answer| self.weight(answer)).collect();
        Falling { answers, total: weights.iter().sum(), weights }
    }

    /// What the repeats of `guess` weigh, unless that is over `most`.
    #[inline]
    pub fn repeats(&self, guess: Guess, set: &Falling, most: u64) -> Option<u64> {
        if self.is_narrow() {
            let mut seen = [false; 256];
            repeats(self.rows::<u8>().of(guess), set, most, |code| std::mem::replace(&mut seen[code], true))
        } else {
            let seen: &mut [u64] = &mut SmallVec::<[u64; 64]>::from_elem(0, self.codes().div_ceil(64));
            repeats(self.rows::<u16>().of(guess), set, most, |code| {
                let (word, bit) = (&mut seen[code / 64], 1 << (code % 64));
                std::mem::replace(word, *word | bit) & bit != 0
            })
        }
    }

    /// Whether `guess` tells some of `set` apart.
    #[inline]
    pub fn splits(&self, guess: Guess, set: &[Answer]) -> bool {
        let first = self.any_code(guess, set[0]);
        set[1..].iter().any(|&answer| self.any_code(guess, answer) != first)
    }
}

impl Falling {
    /// The answers that weigh anything, and their weights.
    #[inline]
    pub fn weighty(&self) -> (&[Answer], &[u64]) {
        let count = self.weights.partition_point(|&weight| weight > 0);
        (&self.answers[..count], &self.weights[..count])
    }

    /// Lets the heaviest answers take the earliest wins that `turns` guesses of so many `branches` can have. Gives the total
    /// of those turns, and the weights of the answers that are left over.
    pub fn fill_turns(&self, turns: u32, branches: u16) -> (u64, &[u64]) {
        let (mut left, mut total, mut wins) = (self.weights.as_slice(), 0, 1_usize);
        let mut weight = self.total;
        for _ in 0..turns {
            let won;
            (won, left) = left.split_at(wins.min(left.len()));
            total += weight;
            weight -= won.iter().sum::<u64>();
            wins = wins.saturating_mul(branches.into());
            if left.is_empty() {
                break;
            }
        }
        (total, left)
    }

    /// The fewest classes that a guess makes of the weighty answers, if its repeats weigh at most `most`.
    #[inline]
    pub fn fewest_classes(&self, mut most: u64) -> usize {
        let is_affordable = |&&weight: &&u64| most.checked_sub(weight).map(|left| most = left).is_some();
        self.weights.len() - self.weights.iter().rev().take_while(is_affordable).count()
    }
}

impl Load {
    #[inline]
    pub fn with(self, weight: u64) -> Self {
        Self { total: self.total + weight, heaviest: self.heaviest.max(weight) }
    }
}

/// `is_repeat` says whether it has been given a code before.
#[inline(always)]
fn repeats<C: Code>(
    row: &[C],
    set: &Falling,
    most: u64,
    mut is_repeat: impl FnMut(usize) -> bool,
) -> Option<u64> {
    let mut sum = 0;
    for (answer, &weight) in set.answers.iter().zip(&set.weights) {
        sum += weight * u64::from(is_repeat(row[answer.index()].index()));
        if sum > most {
            return None;
        }
    }
    Some(sum)
}

impl SearchMatrix {
    /// Calls `visit(guess, repeats)` for each of `lanes` whose repeats in `set` weigh at most `most`, in no set
    /// order. The visitor returns that limit from then on, or `None` to end the sweep.
    pub fn sweep_by_weight(
        &self,
        set: &Falling,
        lanes: &Bitset,
        most: u64,
        mut visit: impl FnMut(Guess, u64) -> Option<u64>,
    ) {
        let (answers, weights) = set.weighty();
        let mut limit = Some(most);
        let mut offer = |lane: usize| {
            let guess = self.guess_at(lane);
            if let Some(repeats) = self.repeats(guess, set, limit?) {
                limit = visit(guess, repeats);
            }
            limit
        };
        if answers.len() > 1 && self.is_worth_sweeping(answers, lanes) {
            self.columns.with(answers, |planes, answers| {
                self.kernel.sweep_weighted(planes, (answers, weights), lanes.words(), most, &mut offer);
            });
        } else {
            lanes.iter().try_for_each(|lane| offer(lane).map(drop));
        }
    }
}
