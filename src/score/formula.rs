//! The scores, and their values as whole numbers.

use std::sync::Arc;

use super::Score;

/// A function of the class sizes, of which less is better.
#[derive(Debug, Clone)]
pub enum Formula {
    Minimax,
    ExpectedSize,
    MostParts,
    Entropy,
    /// The weights of the largest class, of the expected size, and of not being a candidate.
    Blend {
        worst: f64,
        mean: f64,
        probe: f64,
    },
    Own(Arc<dyn Score>),
}

/// A score as a whole number, so that ties are exact and sums do not depend on their order.
pub type Cost = u64;

/// One bit, in the units of an entropy [`Cost`].
pub const BIT: f64 = (1_u64 << 40) as f64;

const SIGN: u64 = 1 << 63;

/// The cost for a value of a user's score. Costs are in the order of the values.
pub fn cost_of(value: f64) -> Cost {
    // Adding zero makes the two zeros one.
    let bits = if value.is_nan() { f64::NAN.abs() } else { value + 0.0 }.to_bits();
    if bits & SIGN == 0 { bits | SIGN } else { !bits }
}

impl Formula {
    pub const BLEND: Self = Self::Blend { worst: 10.0, mean: 1.0, probe: 5.0 };

    pub const NAMED: [(&str, Self); 5] = [
        ("minimax", Self::Minimax),
        ("expected-size", Self::ExpectedSize),
        ("most-parts", Self::MostParts),
        ("entropy", Self::Entropy),
        ("blend", Self::BLEND),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|&(known, _)| known == name).map(|(_, score)| score)
    }

    /// What the number that people quote for this score measures.
    pub fn unit(&self) -> &str {
        match self {
            Self::Minimax => "largest class",
            Self::ExpectedSize => "expected left",
            Self::MostParts => "classes",
            Self::Entropy => "bits",
            Self::Blend { .. } => "blend",
            Self::Own(score) => score.name(),
        }
    }

    /// A cost over `size` answers, as people quote it.
    pub fn quoted(&self, cost: Cost, size: usize) -> f64 {
        let (bits, cost, size) = (cost, cost as f64, size as f64);
        match self {
            Self::Minimax => cost,
            Self::ExpectedSize => 1.0 + cost / size,
            Self::MostParts => size - cost,
            Self::Entropy => (size.log2() - cost / BIT / size).max(0.0),
            Self::Blend { .. } => cost / 1e9,
            Self::Own(_) => f64::from_bits(if bits & SIGN == 0 { !bits } else { bits ^ SIGN }),
        }
    }
}
