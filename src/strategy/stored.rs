//! The strategy that follows a stored tree.

use super::{Position, Strategy};
use crate::error::{Error, Result};
use crate::game::{Guess, Puzzle, Row};
use crate::import::Source;
use crate::tree::{Node, Tree};

pub struct Stored {
    name: String,
    /// The rows that were played before the tree begins.
    start: Vec<Row>,
    nodes: Vec<Node>,
    /// A hash of the file's bytes.
    pub checksum: u64,
}

#[cfg(not(target_family = "wasm"))]
fn source(path: &str) -> Result<Source> {
    Source::read_proof(path)
}

#[cfg(target_family = "wasm")]
fn source(path: &str) -> Result<Source> {
    Err(Error::input(format!("cannot read {path}: there are no files here")))
}

impl Stored {
    /// Reads a tree for the game of `puzzle`.
    pub fn read(path: &str, puzzle: &Puzzle) -> Result<Self> {
        let source = source(path).map_err(|error| Error::input(error.to_string()))?;
        let tree = Tree::from_bytes(source.bytes(), Some(&Puzzle::new(puzzle.game.clone())))
            .and_then(|tree| tree.translated(&puzzle.game))
            .map_err(|error| Error::input(error.to_string()).at(path))?;
        Ok(Self {
            name: path.to_owned(),
            start: tree.puzzle().rows.clone(),
            nodes: tree.nodes(),
            checksum: xxhash_rust::xxh3::xxh3_64(source.bytes()),
        })
    }
}

impl Strategy for Stored {
    fn choose(&self, position: &Position) -> Result<Guess> {
        let follow = |node: &Node, row: &Row| {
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
