//! The least total of answers that are equally likely.
//!
//! This is branch and bound. [`bounds`] says cheaply what a position or a guess must cost at least, and
//! [`total`] raises those bounds step by step until they settle the question.

mod bounds;
mod bulk;
mod extract;
mod foci;
mod guesses;
mod prove;
mod site;
mod total;

pub use bounds::Bound;
pub use foci::Foci;
pub use site::Site;

use super::worst::Worst;
use super::{Context, Table, Watch};
use crate::matrix::Focus;

/// The total of a position that cannot be solved in its turns. No bound is higher.
pub const IMPOSSIBLE: u32 = u32::MAX;

/// The average search on one matrix.
#[derive(Clone, Copy)]
pub struct Average<'a> {
    pub context: Context<'a>,
    pub table: &'a Table<Bound>,
    pub foci: &'a Foci,
    /// For the guesses that cannot win in time.
    pub worst: Worst<'a>,
    /// The guesses that are worth trying on a set which holds every position that this search meets.
    pub focus: Option<&'a Focus>,
}

impl<'a> Average<'a> {
    pub fn with_watch(self, watch: &'a Watch) -> Self {
        Self { context: Context { watch, ..self.context }, worst: self.worst.with_watch(watch), ..self }
    }
}
