//! The record of the openers that have been decided: what a checkpoint keeps and shards share out.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::Guess;

/// What is known about the openers of one start at one depth.
#[derive(Debug, Clone, Default)]
pub struct Decided {
    /// The openers after which some strategy always wins within the depth.
    pub safe: BTreeSet<Guess>,
    /// The openers after which no strategy does.
    pub refuted: BTreeSet<Guess>,
}

impl Decided {
    pub fn by(openers: Vec<Guess>, is_safe: impl Fn(Guess) -> bool) -> Self {
        let (safe, refuted) = openers.into_iter().partition(|&opener| is_safe(opener));
        Self { safe, refuted }
    }
}

/// The decided openers, by depth and then by the number of the start.
#[derive(Debug, Clone, Default)]
pub struct Ledger(pub BTreeMap<(u32, usize), Decided>);

impl Ledger {
    pub fn add(&mut self, depth: u32, start: usize, decided: Decided) {
        let known = self.0.entry((depth, start)).or_default();
        known.safe.extend(decided.safe);
        known.refuted.extend(decided.refuted);
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|((depth, start), decided)| self.add(depth, start, decided));
    }

    /// Whether no opener is both safe and refuted.
    pub fn is_consistent(&self) -> bool {
        self.0.values().all(|decided| decided.safe.is_disjoint(&decided.refuted))
    }
}
