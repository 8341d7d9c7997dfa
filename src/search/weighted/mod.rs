//! The least weighted total, and the least lost weight.
//!
//! Both are sums over the classes of a guess, so they share one branch and bound. [`bounds`] says cheaply what a
//! position costs at least, [`guesses`] lists those that could beat a ceiling, and [`cost`] is the recursion.

mod bounds;
mod bulk;
mod cost;
mod extract;
mod guesses;
mod prove;
mod site;

pub use bounds::Bound;
pub use site::Site;

use super::average::Average;
use super::worst::Worst;
use super::{Context, Node, Shortcut, Table};
use crate::game::Guess;
use crate::matrix::{Falling, Focus};

/// The cost of a position that cannot be solved in its turns. No bound is higher.
pub const ENDLESS: u64 = u64::MAX;

/// What is minimised.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The sum of weight × guesses, with every answer won in time.
    Total,
    /// The weight of the answers that are not.
    Losses,
}

/// The search by weight on one matrix.
#[derive(Clone, Copy)]
pub struct Weigher<'a> {
    pub context: Context<'a>,
    pub goal: Goal,
    /// One for each goal.
    pub tables: &'a [Table<Bound>; 2],
    /// No guess makes more classes of any set than this, the win not counted.
    pub branches: u16,
    /// That of a position above, whose guesses are all legal.
    pub focus: Option<&'a Focus>,
    /// The other searches, for the questions in which weights play no part.
    pub average: Average<'a>,
    pub worst: Worst<'a>,
}

impl Weigher<'_> {
    fn table(&self) -> &Table<Bound> {
        &self.tables[self.goal as usize]
    }

    /// As [`SearchMatrix::sweep_by_weight`](crate::matrix::SearchMatrix::sweep_by_weight), for the `set` of `node`. Guesses that do
    /// not split it may be left out.
    fn sweep(&self, node: Node, set: &Falling, most: u64, visit: impl FnMut(Guess, u64) -> Option<u64>) {
        let matrix = self.context.matrix;
        match self.focus.inspect(|_| self.context.note(Shortcut::Focus)) {
            Some(focus) => focus.sweep_by_weight(matrix, set, most, visit),
            None => matrix.sweep_by_weight(set, matrix.lanes(node.pool), most, visit),
        }
    }
}
