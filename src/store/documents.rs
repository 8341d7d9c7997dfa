//! Trees, proofs and playbooks from bytes, whatever their format.

use crate::catalogue::identified;
use crate::error::{Error, Result};
use crate::game::{Game, Puzzle};
use crate::import::Reader;
use crate::platform::Threads;
use crate::proof::{Audit, Proof, Pulse};
use crate::tree::{Playbook, Tree};

/// `puzzle`, with the title of its game if that is a built-in one.
fn titled(puzzle: &Puzzle) -> Puzzle {
    let game =
        if puzzle.game.title().is_some() { puzzle.game.clone() } else { identified(puzzle.game.clone()) };
    Puzzle { game, ..puzzle.clone() }
}

/// A tree that has not been checked.
fn parse_tree(bytes: &[u8], puzzle: Option<&Puzzle>) -> Result<Tree> {
    // Our own format can hold a whole matrix.
    let decode = if bytes.starts_with(b"{") { Reader::decode_any_size } else { Reader::decode };
    let tree = Tree::parse(&decode(&mut Reader::default(), "the file", bytes)?, puzzle)?;
    let puzzle = titled(tree.puzzle());
    Ok(tree.for_puzzle(&puzzle))
}

impl Proof {
    /// Reads what [`Proof::to_bytes`] has written. It proves nothing until [`Proof::verify`] has passed it.
    ///
    /// `puzzle` is needed only for a game with a feedback rule of your own, which no file can hold.
    ///
    /// # Errors
    /// It is damaged, or from a later version.
    pub fn from_bytes(bytes: &[u8], puzzle: Option<&Puzzle>) -> Result<Self> {
        let proof = Self::parse(bytes, puzzle.map(Puzzle::game))?;
        let puzzle = titled(&proof.puzzle);
        Ok(Self { tree: proof.tree.map(|tree| tree.for_puzzle(&puzzle)), puzzle, ..proof })
    }
}

impl Tree {
    /// Reads a tree in any format that can be read back, or the tree of a proof. Its games are legal, but it
    /// may lack some answers, or pass the limit: [`Tree::verify`] tells.
    ///
    /// `puzzle` is needed for the formats that do not hold theirs, and for a feedback rule of your own.
    ///
    /// # Errors
    /// It is damaged, or has a fault. If `puzzle` is all that is missing, the error has
    /// [`Setting::Game`](crate::Setting::Game).
    pub fn from_bytes(bytes: &[u8], puzzle: Option<&Puzzle>) -> Result<Self> {
        let tree = if Proof::is_format_of(bytes) {
            Proof::from_bytes(bytes, puzzle)?.tree.ok_or_else(|| Error::input("the proof has no tree"))?
        } else {
            parse_tree(bytes, puzzle)?
        };
        tree.check().map(|_| tree)
    }
}

impl Playbook {
    /// Reads what [`Playbook::to_bytes`] has written. It shows nothing until [`Playbook::verify`] has played it.
    ///
    /// `own` is needed only for a game with a feedback rule of your own, which no file can hold.
    ///
    /// # Errors
    /// It is damaged, or from a later version.
    pub fn from_bytes(bytes: &[u8], own: Option<&Game>) -> Result<Self> {
        let mut playbook = Self::parse(bytes, own)?;
        playbook.boards.start = titled(&playbook.boards.start);
        Ok(playbook)
    }
}

/// Checks a proof, a playbook or a tree.
pub fn verify_bytes(
    bytes: &[u8],
    puzzle: Option<&Puzzle>,
    threads: &Threads,
    memory: usize,
    pulse: Pulse,
) -> Result<Audit> {
    if Proof::is_format_of(bytes) {
        Proof::from_bytes(bytes, puzzle)?.verify_on(threads, memory, pulse)
    } else if Playbook::is_format_of(bytes) {
        Playbook::from_bytes(bytes, puzzle.map(Puzzle::game))?.verify()
    } else {
        parse_tree(bytes, puzzle)?.verify()
    }
}
