//! What play from a position costs, summed over its deals by weight.

use std::ops::{Add, Mul, Sub};

/// Costs compare field by field, so the least one wins for sure if anything does, and is the shortest such play.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    /// The weight of the deals that pass the limit.
    pub lost: i128,
    /// Where `lost` is zero: above zero if some pass it that weigh nothing. Its size means nothing.
    pub weightless: i128,
    /// The guesses that miss. Each board takes one more, which hits it.
    pub misses: i128,
}

impl Cost {
    /// The next cost up.
    pub const STEP: Self = Self { lost: 0, weightless: 0, misses: 1 };

    /// Above the cost of every sure win, and no higher than any other.
    pub const UNSURE: Self = Self { lost: 0, weightless: 1, misses: 0 };

    /// Deals of the weight `once` miss one guess at least, and `twice` of that a second.
    pub fn missing(once: i128, twice: i128, spare: u32) -> Self {
        let lost = [once, twice].get(spare as usize).copied().unwrap_or(0);
        Self { lost, weightless: 0, misses: once + twice }
    }

    /// Above every cost of deals that weigh this much.
    pub fn beyond(weight: i128) -> Self {
        Self { lost: weight + 1, ..Self::default() }
    }

    /// What a cost must stay below, for `factor` times it to stay below this one.
    pub fn shared_by(self, factor: i128) -> Self {
        let (mut fields, mut is_even) = ([self.lost, self.weightless, self.misses], true);
        // Once a field has been rounded up, it decides alone, since no field of a real cost is negative.
        for field in fields.iter_mut().filter(|_| factor > 1) {
            let (share, rest) = (field.div_euclid(factor), field.rem_euclid(factor));
            *field = if is_even { share + i128::from(rest > 0) } else { 0 };
            is_even &= rest == 0;
        }
        let [lost, weightless, misses] = fields;
        Self { lost, weightless, misses }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            lost: self.lost + other.lost,
            weightless: self.weightless + other.weightless,
            misses: self.misses + other.misses,
        }
    }
}

impl Sub for Cost {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + Self { lost: -other.lost, weightless: -other.weightless, misses: -other.misses }
    }
}

impl Mul<i128> for Cost {
    type Output = Self;

    fn mul(self, factor: i128) -> Self {
        Self { lost: self.lost * factor, weightless: self.weightless * factor, misses: self.misses * factor }
    }
}
