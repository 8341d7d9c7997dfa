//! The strategy that follows a stored tree.

use std::path::Path;

use super::{Position, Strategy};
use crate::error::{Error, Result};
use crate::game::{Guess, Puzzle};
use crate::proof::read_tree;
use crate::tree::Node;

pub struct Stored {
    name: String,
    /// The rows that were played before the tree begins.
    start: Vec<crate::game::Row>,
    nodes: Vec<Node>,
}

impl Stored {
    /// Reads a tree for the game of `puzzle`.
    pub fn read(path: &Path, puzzle: &Puzzle) -> Result<Self> {
        let plain = Puzzle::new(puzzle.game.clone());
        let tree = read_tree(path, Some(&puzzle.game), || Ok(plain))
            .map_err(|error| Error::input(error.to_string()))?;
        let tree = tree.check().and_then(|_| tree.translated(&puzzle.game));
        let tree = tree.map_err(|error| Error::input(error.to_string()).at(path.display()))?;
        Ok(Self { name: path.display().to_string(), start: tree.puzzle().rows.clone(), nodes: tree.nodes() })
    }
}

impl Strategy for Stored {
    fn choose(&self, position: &Position) -> Result<Guess> {
        let follow = |node: &Node, row: &crate::game::Row| {
            node.next.get(&row.feedback).filter(|_| node.guess == row.guess).copied()
        };
        let rows = position.rows.strip_prefix(self.start.as_slice());
        let at = rows.and_then(|rows| rows.iter().try_fold(0, |at, row| follow(&self.nodes[at], row)));
        at.map(|at| self.nodes[at].guess).ok_or_else(|| {
            let rows: Vec<String> = position.rows.iter().map(|row| row.text(position.game())).collect();
            let place =
                if rows.is_empty() { "at the start".into() } else { format!("after {}", rows.join(" ")) };
            Error::input(format!("{} has no guess {place}", self.name))
        })
    }
}
