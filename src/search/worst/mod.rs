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
//! | [`threats`], in the order of an [`agenda`] | Does this guess? |

mod agenda;
mod argument;
mod budget;
mod cores;
mod counting;
mod cover;
mod decide;
mod depth;
mod explain;
mod extract;
mod index;
mod ledger;
mod lookout;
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
mod traps;
mod trials;
mod twins;
mod unfinished;

use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, MutexGuard};

use super::{Context, Node, Rule, Table, Watch};
use crate::matrix::Answer;
use crate::parallel;
use agenda::Odds;
use argument::Arguments;
pub use argument::{Argument, CoreLemmas};
use budget::Budget;
use cores::Core;
pub use depth::{Failure, Settled};
use index::Cores;
pub use ledger::{Decided, Ledger};
pub use lookout::Lookout;
pub use safe::Safety;
use traps::Traps;
use twins::Twins;
use unfinished::Unfinished;

/// What the worst-case search has learned about one board.
pub struct Knowledge {
    cores: Cores,
    solvable: Table<()>,
    lost: Table<Arc<Core>>,
    unfinished: Unfinished,
    traps: OnceLock<Traps>,
    twins: OnceLock<Twins>,
    /// One for each thread.
    odds: Vec<Mutex<Odds>>,
    arguments: Arguments,
}

impl Knowledge {
    /// Its tables share `memory`. With `proof_memory`, cores come with what a proof needs.
    pub fn new(context: Context, memory: usize, proof_memory: Option<usize>) -> Self {
        Self {
            cores: Cores::new(context, memory / 4),
            solvable: Table::new(memory / 8),
            // A core takes far more memory than the key that the table counts.
            lost: Table::new(memory / 8 / 32),
            unfinished: Unfinished::new(memory),
            traps: OnceLock::new(),
            twins: OnceLock::new(),
            odds: (0..parallel::threads()).map(|_| Mutex::default()).collect(),
            arguments: Arguments::new(proof_memory),
        }
    }

    /// The memory that its larger parts take now.
    pub fn bytes(&self) -> usize {
        self.cores.bytes() + self.solvable.bytes() + self.lost.bytes()
    }
}

/// The worst-case search on one board.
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
    /// It holds this core.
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

    /// The traps, which are found on first use. A search that has to stop meanwhile gets none.
    fn traps(&self) -> &'a Traps {
        static NONE: Traps = Traps::NONE;
        let find = || Traps::new(self.context).map(|found| self.known.traps.get_or_init(|| found));
        self.known.traps.get().or_else(|| find().ok()).unwrap_or(&NONE)
    }

    /// The parts of traps inside `node` that have more answers than it has turns, largest first.
    pub fn traps_within(&self, node: Node) -> Vec<Vec<Answer>> {
        if self.context.has(Rule::Traps) {
            self.traps().within(node.set, node.turns as usize)
        } else {
            Vec::new()
        }
    }

    /// This thread's odds. It must start no parallel work while it holds them.
    fn odds(&self) -> MutexGuard<'a, Odds> {
        let odds = &self.known.odds;
        odds[rayon::current_thread_index().unwrap_or(0) % odds.len()].lock()
    }
}
