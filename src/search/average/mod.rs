//! The least total of answers that are equally likely.
//!
//! This is branch and bound. [`bounds`] says cheaply what a position or a guess must cost at least, and
//! [`total`] raises those bounds step by step until they settle the question.

mod bounds;
mod bulk;
mod extract;
mod prove;
mod total;

pub use bounds::Bound;

use super::{Context, Table};

/// The total of a position that cannot be solved in its turns. No bound is higher.
pub const IMPOSSIBLE: u32 = u32::MAX;

/// The average search on one board.
#[derive(Clone, Copy)]
pub struct Average<'a> {
    pub context: Context<'a>,
    pub table: &'a Table<Bound>,
}
