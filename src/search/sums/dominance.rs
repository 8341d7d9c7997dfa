//! Guesses that are dominated by one that has been refuted, where every guess is legal.
//!
//! A strategy for a set is one for each of its subsets, so disjoint subsets cost no more between them than the set
//! does. Let one guess be refuted by some of its classes. Any guess that splits none of those leaves each inside a
//! class of its own, where they cost at least as much.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::backoff::Backoff;
use crate::game::{Guess, IMPOSSIBLE};
use crate::matrix::{Answer, Bitset, SearchMatrix};
use crate::tuning;

pub struct Dominated {
    /// The lanes that may be dominated.
    lanes: Bitset,
    /// Those of `lanes` that are not known to be.
    open: Vec<AtomicU64>,
    /// What the dominated guesses cost at least. It falls before a lane is closed.
    least: AtomicU64,
    looking: Backoff,
}

impl Dominated {
    /// It begins to look once so many guesses have been refuted as its `patience` is.
    pub fn among(lanes: Bitset, patience: u32) -> Self {
        let open = lanes.words().iter().map(|&word| word.into()).collect();
        Self { lanes, open, least: IMPOSSIBLE.into(), looking: Backoff::after(patience) }
    }

    /// What `guess` is known to cost at least.
    #[inline]
    pub fn bound_of(&self, matrix: &SearchMatrix, guess: Guess) -> u64 {
        let is_closed = |lane: usize| {
            self.open[lane / 64].load(Ordering::Acquire) >> (lane % 64) & 1 == 0 && self.lanes.contains(lane)
        };
        if matrix.lane_of(guess).is_some_and(is_closed) { self.least.load(Ordering::Relaxed) } else { 0 }
    }

    /// Counts a refuted guess, and says whether it is worth [adding](Self::add).
    pub fn is_due(&self) -> bool {
        self.looking.is_due()
    }

    /// Adds that these disjoint `classes` of `guess` lead to `cost`, and says whether it dominates any other guess.
    pub fn add(&self, matrix: &SearchMatrix, guess: Guess, classes: &[&[Answer]], cost: u64) -> bool {
        let mut found = self.lanes.clone();
        for (word, open) in found.words_mut().iter_mut().zip(&self.open) {
            *word = open.load(Ordering::Relaxed);
        }
        classes.iter().for_each(|class| matrix.keep_together(class, &mut found));
        self.least.fetch_min(cost, Ordering::Relaxed);
        for (&word, open) in found.words().iter().zip(&self.open).filter(|&(&word, _)| word != 0) {
            open.fetch_and(!word, Ordering::Release);
        }
        let others = matrix.count(&found) - usize::from(matrix.has(&found, guess));
        self.looking.record(others >= tuning::PAYING_DOMINANCE);
        others > 0
    }
}
