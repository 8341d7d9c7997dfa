//! The positions that are left once the forced guesses have been played.

use super::plan::Plan;
use super::{Branch, Node};
use crate::game::{Puzzle, Row};
use crate::matrix::{Answer, Pool, SearchMatrix};
use crate::tree::Tree;

/// A position from which the search is free to choose. Starts are independent of each other.
pub struct Start {
    /// The forced guesses that lead here.
    pub rows: Vec<Row>,
    pub set: Vec<Answer>,
    pub pool: Pool,
}

impl Start {
    /// The starts of `puzzle`, largest first. Without forced guesses there is one.
    pub fn all(matrix: &SearchMatrix, puzzle: &Puzzle) -> Vec<Self> {
        let start = |Branch { rows, candidates }| {
            let set = matrix.answers_of(&candidates);
            // The matrix may be that of an earlier position.
            let pool = puzzle.rows[matrix.played..]
                .iter()
                .chain(&rows)
                .fold(matrix.first_pool(), |pool, row: &Row| matrix.pool_after(&pool, row.guess, set[0]));
            Self { rows, set, pool }
        };
        Branch::all(puzzle).into_iter().map(start).collect()
    }

    /// `node` as a start that no forced guess leads to.
    pub fn at(node: Node) -> Self {
        Self { rows: Vec::new(), set: node.set.to_vec(), pool: node.pool.clone() }
    }

    /// This position, when `turns` guesses are allowed with the forced ones included.
    pub fn node(&self, turns: u32) -> Node<'_> {
        Node { set: &self.set, pool: &self.pool, turns: turns.saturating_sub(self.rows.len() as u32) }
    }

    /// Joins a plan for each start into the tree of the whole puzzle.
    pub fn join<'a>(puzzle: &Puzzle, starts: &[Self], plans: impl IntoIterator<Item = &'a Plan>) -> Tree {
        let mut games = Vec::new();
        for (start, plan) in starts.iter().zip(plans) {
            plan.unfold(&mut start.rows.iter().map(|row| row.guess).collect(), &mut games);
        }
        Tree::new(puzzle, games)
    }
}
