//! The exact searches, their tables and their limits.
//!
//! A search that is stopped unwinds with [`Stopped`] before it stores anything, so every entry of
//! every table is a proven fact. Tables are keyed by whole sets, never by their hashes.

mod branch;
mod capacity;
pub(crate) mod counted;
mod event;
mod floor;
mod incumbent;
mod job;
mod journal;
mod lemmas;
pub(crate) mod order;
mod plan;
mod progress;
mod searches;
mod shallowest;
mod solution;
mod start;
mod sums;
mod table;
#[cfg(test)]
mod tests;
mod watch;
mod worst;

pub(crate) use crate::tuning::{Shortcut, Tuning};
pub(crate) use branch::Branch;
pub use event::{Event, Task};
pub(crate) use floor::best_of_sample;
pub(crate) use incumbent::Incumbent;
pub use incumbent::Method;
pub use job::Shard;
pub(crate) use job::{Job, Kind};
#[cfg(not(target_family = "wasm"))]
pub(crate) use journal::Archive;
pub(crate) use journal::{Journal, Outlet, Record};
pub(crate) use plan::{Miss, Plan};
pub use progress::Progress;
pub(crate) use searches::Searches;
pub use solution::{Solution, Status, Trap, Unrestricted};
pub(crate) use start::Start;
pub(crate) use sums::root::{Among, Fact, Facts, OpenerLog};
pub(crate) use table::Table;
pub use watch::Stop;
pub(crate) use watch::{Listener, Stopped, Watch};

pub(crate) use worst::{Decided, Ledger};

use crate::error::{Error, Setting};
use crate::kernel::BATCH;
use crate::matrix::{Answer, Pool, SearchMatrix, Splits, Symmetries};
use crate::units::size_text;
use crate::{parallel, tuning};

/// A position as the searches see it.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    /// The candidates, in rising order.
    pub set: &'a [Answer],
    pub pool: &'a Pool,
    /// The guesses left.
    pub turns: u32,
}

impl Node<'_> {
    fn with_turns(self, turns: u32) -> Self {
        Self { turns, ..self }
    }
}

/// What every search is given.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub matrix: &'a SearchMatrix,
    pub watch: &'a Watch,
    pub tuning: &'a Tuning,
    /// The bytes that the matrix leaves for tables.
    pub spare_memory: usize,
}

impl<'a> Context<'a> {
    /// Whether `shortcut` is switched on.
    #[inline(always)]
    fn has(&self, shortcut: Shortcut) -> bool {
        self.tuning.has(shortcut)
    }

    /// Whether `node` has many times as many answers as there are codes.
    fn is_large(&self, node: Node) -> bool {
        node.set.len() > 4 * self.matrix.codes()
    }

    /// The most sets that go into batches at once.
    pub fn batched_sets(&self) -> usize {
        let batch = self.matrix.width() * BATCH / 8;
        (self.spare_memory / 16 / parallel::threads() / batch).clamp(1, 128) * BATCH
    }

    /// Room for the classes that every guess makes of `set`.
    pub fn splits(&self, set: &'a [Answer]) -> Splits<'a> {
        Splits::new(self.matrix, set, self.spare_memory / 4 / (2 + parallel::threads()))
    }

    /// Counts that `shortcut` has saved work.
    #[inline(always)]
    fn note(&self, shortcut: Shortcut) {
        self.tuning.uses.note(shortcut);
    }

    /// The bytes that a proof may take, with all that is kept for it. The tables get the rest.
    fn proof_memory(&self) -> usize {
        (self.spare_memory / 8 * 5).max(tuning::LEAST_PROOF_MEMORY)
    }

    /// The error of a proof that needs more than its memory.
    fn proof_is_too_large(&self) -> Error {
        let limit = size_text(self.proof_memory() as u64);
        Error::too_large(format!("the proof needs more than its {limit} of the memory")).see(Setting::Memory)
    }

    /// The symmetries of `node`, where it is large enough for them to be worth finding.
    fn symmetries(&self, node: Node) -> Symmetries<'a> {
        if self.has(Shortcut::Symmetry) && node.set.len() >= self.tuning.symmetric_answers {
            Symmetries::of(self.matrix, node.set, self.matrix.lanes(node.pool))
        } else {
            Symmetries::default()
        }
    }
}
