//! The average search: the least total number of guesses within a limit.
//!
//! This is branch and bound. [`bounds`] says cheaply what a position or a guess must cost at least,
//! [`total`] raises those bounds step by step until they settle the question, and [`openers`] does
//! the same at the root, where it also keeps the books that a long run needs.

mod anytime;
mod bounds;
mod bulk;
mod extract;
mod openers;
mod polish;
mod prove;
mod ranking;
mod run;
mod solve;
mod total;

pub use bounds::Bound;
pub use openers::{Fact, Facts};
pub use ranking::{Among, Record};
pub use run::Run;

use super::{Context, Table, Watch};

/// The total of a position that cannot be solved in its turns. No bound is higher.
pub const IMPOSSIBLE: u32 = u32::MAX;

/// The average search on one board.
#[derive(Clone, Copy)]
pub struct Average<'a> {
    pub context: Context<'a>,
    pub table: &'a Table<Bound>,
}

impl Average<'_> {
    fn with_watch<'a>(&'a self, watch: &'a Watch) -> Average<'a> {
        Average { context: Context { watch, ..self.context }, table: self.table }
    }
}
