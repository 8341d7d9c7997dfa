//! The worst-case search: the least number of guesses that always suffices.
//!
//! | File | Its question |
//! |---|---|
//! | [`run`] | Which depth is the least? |
//! | [`repair`], with [`cover`] | Can the best tree so far be made to fit this depth? |
//! | [`depth`] | Which opener, if any, wins within this depth? |
//! | [`safe`] | Which openers do? |
//! | [`extract`], with [`narrow`] | What is the tree? |
//! | [`decide`], and [`packed`] for small positions | Can this position be solved? |
//! | [`trials`], in the order of a [`queue`] | Does one of its guesses solve it? |
//! | [`threats`], in the order of an [`agenda`] | Does this guess solve it? |

mod agenda;
mod argument;
mod budget;
mod clusters;
mod cores;
mod counting;
mod cover;
mod decide;
mod depth;
mod explain;
mod extract;
mod index;
mod ledger;
mod narrow;
mod open;
mod packed;
mod promise;
mod queue;
mod repair;
mod run;
mod safe;
mod shard;
mod threats;
mod trials;
mod twins;
mod unfinished;
mod viability;

use std::sync::{Arc, OnceLock};

use agenda::Odds;
use argument::Arguments;
use parking_lot::{Mutex, MutexGuard};

use super::{Context, Node, Shortcut, Table, Watch};
use crate::matrix::Answer;
use crate::parallel;

pub use argument::{Argument, CoreLemmas};
use budget::Budget;
use clusters::Clusters;
use cores::Core;
pub use depth::{Failure, Settled};
use index::Cores;
pub use ledger::{Decided, Ledger};
pub use safe::Safety;
use twins::Twins;
use unfinished::Unfinished;
pub use viability::Viability;

/// What the worst-case search has learned about one matrix.
pub struct Knowledge {
    cores: Cores,
    solvable: Table<()>,
    refuted: Table<Arc<Core>>,
    unfinished: Unfinished,
    clusters: OnceLock<Clusters>,
    twins: OnceLock<Twins>,
    /// The odds of threats, which each thread learns for itself.
    odds: Vec<Mutex<Odds>>,
    arguments: Arguments,
}

impl Knowledge {
    /// The tables share `memory`. With `proof_memory`, cores come with what a proof needs.
    pub fn new(context: Context, memory: usize, proof_memory: Option<usize>) -> Self {
        Self {
            cores: Cores::new(context, memory / 4),
            solvable: Table::new(memory / 8),
            // A core takes far more memory than the key that the table counts.
            refuted: Table::new(memory / 8 / 32),
            unfinished: Unfinished::new(memory),
            clusters: OnceLock::new(),
            twins: OnceLock::new(),
            odds: (0..parallel::threads()).map(|_| Mutex::default()).collect(),
            arguments: Arguments::new(proof_memory),
        }
    }

    /// The memory that the cores and the tables take now.
    pub fn bytes(&self) -> usize {
        self.cores.bytes() + self.solvable.bytes() + self.refuted.bytes()
    }
}

/// The worst-case search on one matrix.
#[derive(Clone, Copy)]
pub struct Worst<'a> {
    pub context: Context<'a>,
    known: &'a Knowledge,
    budget: Option<&'a Budget>,
}

/// Whether a position can be solved.
#[derive(Clone)]
pub enum Outcome<C = Arc<Core>> {
    Solved,
    /// The position cannot be solved, since it holds this core.
    Refuted(C),
}

impl<C> Outcome<C> {
    fn core(self) -> Option<C> {
        if let Self::Refuted(core) = self { Some(core) } else { None }
    }
}

impl<'a> Worst<'a> {
    pub fn new(context: Context<'a>, known: &'a Knowledge) -> Self {
        Self { context, known, budget: None }
    }

    pub fn with_watch(&self, watch: &'a Watch) -> Self {
        Self { context: Context { watch, ..self.context }, ..*self }
    }

    /// The clusters, which are found on first use. A search that has to stop meanwhile gets none.
    fn clusters(&self) -> &'a Clusters {
        static NONE: Clusters = Clusters::NONE;
        let find = || Clusters::new(self.context).map(|found| self.known.clusters.get_or_init(|| found));
        self.known.clusters.get().or_else(|| find().ok()).unwrap_or(&NONE)
    }

    /// The parts of clusters inside `node` that have more answers than it has turns, largest first.
    pub fn clusters_within(&self, node: Node) -> Vec<Vec<Answer>> {
        if self.context.has(Shortcut::Clusters) {
            self.clusters().within(node.set, node.turns as usize)
        } else {
            Vec::new()
        }
    }

    /// This thread's odds. The caller must start no parallel work while it holds them.
    fn odds(&self) -> MutexGuard<'a, Odds> {
        let odds = &self.known.odds;
        odds[rayon::current_thread_index().unwrap_or(0) % odds.len()].lock()
    }
}
