//! The exact searches, their tables and their limits.
//!
//! A search that is stopped unwinds with [`Stopped`] before it stores anything, so every entry of
//! every table is a proven fact. Tables are keyed by whole sets, never by their hashes.

mod average;
mod capacity;
mod checkpoint;
mod engine;
pub(crate) mod order;
mod plan;
mod searches;
mod solution;
mod start;
mod table;
#[cfg(test)]
mod tests;
mod watch;
mod wins;
mod worst;

pub(crate) use checkpoint::{Checkpoint, Journal, Shard};
pub use engine::Engine;
pub(crate) use plan::Plan;
pub(crate) use searches::Searches;
pub(crate) use solution::Reason;
pub use solution::{Solution, Status};
pub(crate) use start::Start;
pub(crate) use table::Table;
pub(crate) use watch::{Progress, Stopped, Watch};
pub(crate) use wins::most_wins;

use crate::matrix::{Answer, Board, Pool, Symmetries};

/// A position as the searches see it.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    /// The candidates, in rising order.
    pub set: &'a [Answer],
    pub pool: &'a Pool,
    /// The guesses left.
    pub turns: u32,
}

/// Which pruning rules are on. No result depends on them; tests switch them off to show that.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pruning {
    /// A known core rules out every guess that leaves it in one class.
    pub cores: bool,
    /// Cores are cut down to the answers that matter.
    pub shrink: bool,
    /// Families of look-alikes are tried before the sets that hold them.
    pub traps: bool,
    /// A set too large for the turns left is given up by counting.
    pub capacity: bool,
    /// What fails with every guess legal fails in the restricted modes too.
    pub relax: bool,
    /// A small set's own candidates bound its total.
    pub glance: bool,
    /// The classes of many openers are surveyed together.
    pub bulk: bool,
    /// Of guesses that a symmetry turns into each other, only one is tried.
    pub symmetry: bool,
    /// Results are remembered.
    pub table: bool,
}

impl Pruning {
    /// Sets each rule to what `on` says.
    pub fn from_fn(mut on: impl FnMut() -> bool) -> Self {
        Self {
            cores: on(),
            shrink: on(),
            traps: on(),
            capacity: on(),
            relax: on(),
            glance: on(),
            bulk: on(),
            symmetry: on(),
            table: on(),
        }
    }
}

/// What every search is given.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub board: &'a Board,
    pub watch: &'a Watch,
    pub pruning: Pruning,
}

impl<'a> Context<'a> {
    /// The symmetries of `node`, where it is large enough for them to be worth finding.
    fn symmetries(&self, node: Node) -> Symmetries<'a> {
        if self.pruning.symmetry && node.set.len() >= if cfg!(test) { 4 } else { 12 } {
            Symmetries::of(self.board, node.set, self.board.lanes(node.pool))
        } else {
            Symmetries::default()
        }
    }
}

/// Runs `work` once for each thread if `wide`, else once. The calls share out the job themselves.
fn in_parallel(wide: bool, work: impl Fn() -> Result<(), Stopped> + Sync) -> Result<(), Stopped> {
    use rayon::prelude::*;
    if wide {
        (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).try_for_each(|_| work())
    } else {
        work()
    }
}
