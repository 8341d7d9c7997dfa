//! Guesses that inherit the cost of another, where every guess is legal.
//!
//! A strategy for a set is one for each of its subsets, so disjoint subsets cost no more between them than the set
//! does. Let one guess be refuted by some of its classes. Any guess that splits none of those leaves each inside a
//! class of its own, where they cost at least as much.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::game::Guess;
use crate::matrix::{Answer, Bitset, SearchMatrix};

pub struct Dominated {
    /// The lanes that may inherit.
    lanes: Bitset,
    /// Those that have not inherited anything yet.
    open: Vec<AtomicU64>,
    /// What the others cost at least. It falls before a lane is closed.
    least: AtomicU64,
}

impl Dominated {
    pub fn among(lanes: Bitset) -> Self {
        Self { open: lanes.words().iter().map(|&word| word.into()).collect(), lanes, least: u64::MAX.into() }
    }

    /// What `guess` is known to cost at least.
    #[inline]
    pub fn share_of(&self, matrix: &SearchMatrix, guess: Guess) -> u64 {
        let is_closed = |lane: usize| {
            self.open[lane / 64].load(Ordering::Acquire) >> (lane % 64) & 1 == 0 && self.lanes.contains(lane)
        };
        if matrix.lane_of(guess).is_some_and(is_closed) { self.least.load(Ordering::Relaxed) } else { 0 }
    }

    /// Passes on that these disjoint `classes` of `guess` lead to `cost`, and says whether any other inherits that.
    pub fn bequeath<'a>(
        &self,
        matrix: &SearchMatrix,
        guess: Guess,
        classes: impl Iterator<Item = &'a [Answer]>,
        cost: u64,
    ) -> bool {
        let mut heirs = self.lanes.clone();
        heirs
            .words_mut()
            .iter_mut()
            .zip(&self.open)
            .for_each(|(word, open)| *word = open.load(Ordering::Relaxed));
        classes.for_each(|class| matrix.keep_together(class, &mut heirs));
        self.least.fetch_min(cost, Ordering::Relaxed);
        for (&word, open) in heirs.words().iter().zip(&self.open).filter(|&(&word, _)| word != 0) {
            open.fetch_and(!word, Ordering::Release);
        }
        matrix.count(&heirs) > usize::from(matrix.has(&heirs, guess))
    }
}
