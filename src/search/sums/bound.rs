//! What is known about the least cost of a position.

use crate::game::IMPOSSIBLE;
use crate::matrix::Answer;

/// How far the work on a position has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// No look at all the guesses has been finished.
    Counted,
    /// A batch has counted the classes of every guess, without their weights.
    Batched,
    /// Another survey would add nothing.
    Surveyed,
    /// The lower bound is the least cost itself.
    Exact,
}

/// A lower bound on the cost of a position, with what was learned about its guesses on the way.
#[derive(Debug, Clone, Copy)]
pub struct Bound {
    pub lower: u64,
    /// No legal guess has more *merit* than this. That is its number of classes, and one more if a win lowers the cost.
    pub merit: u32,
    /// No legal guess makes more classes than this, the win not counted.
    pub branches: u16,
    pub stage: Stage,
}

impl Bound {
    /// The bound `lower` on `set`, for which no guess has been looked at.
    #[inline]
    pub fn counted(set: &[Answer], branches: u16, lower: u64, is_exact: bool) -> Self {
        let stage = if is_exact || lower == IMPOSSIBLE { Stage::Exact } else { Stage::Counted };
        Self { lower, merit: set.len() as u32 + 1, branches, stage }
    }

    /// Both bounds hold, so the stronger half of each does.
    pub fn and(self, other: Self) -> Self {
        let is_above = |bound: Self, cost: Self| cost.is_exact() && bound.lower > cost.lower;
        debug_assert!(!is_above(self, other) && !is_above(other, self), "{self:?} contradicts {other:?}");
        Self {
            lower: self.lower.max(other.lower),
            merit: self.merit.min(other.merit),
            branches: self.branches.min(other.branches),
            stage: self.stage.max(other.stage),
        }
    }

    pub fn exactly(self, cost: u64) -> Self {
        debug_assert!(cost >= self.lower, "{self:?} contradicts a cost of {cost}");
        Self { lower: cost, stage: Stage::Exact, ..self }
    }

    pub fn at_least(self, cost: u64) -> Self {
        Self { lower: self.lower.max(cost), ..self }
    }

    pub fn reaching(self, stage: Stage) -> Self {
        Self { stage: self.stage.max(stage), ..self }
    }

    pub fn is_exact(self) -> bool {
        self.stage == Stage::Exact
    }

    /// Whether it is exact, or known to reach `ceiling`.
    pub fn is_settled(self, ceiling: u64) -> bool {
        self.is_exact() || self.lower >= ceiling
    }

    /// Whether a sweep or a batch has bounded the merit of the guesses at `set`.
    pub fn has_merit(self, set: &[Answer]) -> bool {
        self.merit as usize <= set.len()
    }
}
