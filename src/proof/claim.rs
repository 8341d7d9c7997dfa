//! What the lemmas of a proof claim, once they have been read.

use super::costs::Costs;
use super::legal::Legality;
use super::scores::{Column, Scores};
use super::symmetry::Codes;
use crate::game::{Puzzle, Row};

/// A lemma that has been read: with the guesses that `legal` leaves, and `turns` of them at most,
/// `set` costs at least `cost`. A core's cost is [`IMPOSSIBLE`](crate::game::IMPOSSIBLE).
pub struct Claim {
    pub set: Vec<Column>,
    pub legal: Vec<Row>,
    pub turns: Option<u32>,
    pub cost: u64,
}

impl Claim {
    /// Whether the claim allows at least `turns`. `None` is no limit.
    pub fn allows(&self, turns: Option<u32>) -> bool {
        self.turns.is_none_or(|allowed| turns.is_some_and(|turns| turns <= allowed))
    }
}

/// What every step of the check can see.
pub struct Context<'a> {
    pub puzzle: &'a Puzzle,
    pub scores: Scores,
    pub costs: Costs,
    pub claims: Vec<Claim>,
    pub legality: Legality<'a>,
    /// Present if the game has symmetries.
    pub codes: Option<Codes<'a>>,
}
