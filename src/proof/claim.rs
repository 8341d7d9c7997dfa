//! What the lemmas of a proof claim, once they have been read.

use ahash::AHashMap;

use super::costs::Costs;
use super::legal::Legality;
use super::scores::{Column, Scores};
use super::symmetry::Codes;
use crate::game::{Guess, Puzzle, Row};

/// A lemma that has been read: with the guesses that `legal` leaves, and `turns` of them at most,
/// `set` costs at least `cost`. A core's cost is [`IMPOSSIBLE`](crate::game::IMPOSSIBLE).
#[derive(Clone)]
pub struct Claim {
    pub set: Vec<Column>,
    pub legal: Vec<Row>,
    pub turns: Option<u32>,
    pub cost: u64,
    /// If it is only about the strategies that open with some guesses: those, in list order.
    pub openers: Option<Vec<Guess>>,
}

impl Claim {
    /// Whether the claim allows at least `turns`. `None` is no limit.
    pub fn allows(&self, turns: Option<u32>) -> bool {
        self.turns.is_none_or(|allowed| turns.is_some_and(|turns| turns <= allowed))
    }
}

/// The claims that one part of a proof can name.
#[derive(Default)]
pub struct Claims {
    /// The number of its first lemma.
    pub first: usize,
    pub own: Vec<Claim>,
    /// Those of earlier parts that it does name.
    pub kept: AHashMap<usize, Claim>,
}

impl Claims {
    /// Only lemmas numbered below `before` may be named, which rules out circles.
    pub fn named(&self, number: usize, before: usize) -> Result<&Claim, String> {
        let claim =
            number.checked_sub(self.first).map_or_else(|| self.kept.get(&number), |at| self.own.get(at));
        claim
            .filter(|_| number < before)
            .ok_or_else(|| format!("it uses lemma {number}, which does not come before it"))
    }
}

/// What every step of the check can see.
pub struct Context<'a> {
    pub puzzle: &'a Puzzle,
    pub scores: Scores,
    pub costs: Costs,
    pub claims: Claims,
    pub legality: Legality<'a>,
    /// Present if the game has symmetries.
    pub codes: Option<Codes<'a>>,
}
