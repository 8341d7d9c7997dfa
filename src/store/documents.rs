//! Trees, proofs and playbooks from bytes, whatever their format.

use std::borrow::Cow;
use std::io::{self, Read};

use crate::catalogue::identified;
use crate::error::{Error, Result};
use crate::game::{Game, Puzzle};
use crate::import::Reader;
use crate::proof::{Audit, Evidence, Means, Proof, ShardRecord};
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
        let mut parts = Vec::new();
        let proof = Self::read(&mut &*bytes, puzzle.map(Puzzle::game), &mut |_, part| {
            parts.push(part);
            Ok(())
        })?;
        Ok(Self { parts, ..proof }.for_puzzle(titled))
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

/// Keeps what a check has shown so far.
type Keeper<'a> = Box<dyn FnMut(&ShardRecord) -> Result<()> + Send + 'a>;

/// A proof, a playbook or a tree that is to be checked. A proof is read while it is checked, a part at a time.
pub struct Document<'a> {
    /// All of it, or the start of a proof.
    pub(super) bytes: Cow<'a, [u8]>,
    pub(super) rest: Option<Box<dyn Read + Send>>,
    pub(super) keeper: Option<Keeper<'a>>,
}

impl<'a> Document<'a> {
    /// One that has been read whole.
    pub fn of_bytes(bytes: &'a [u8]) -> Self {
        Self { bytes: bytes.into(), rest: None, keeper: None }
    }

    /// What it is meant to be.
    pub fn kind(&self) -> Evidence {
        if Proof::is_format_of(&self.bytes) {
            Evidence::Proof
        } else if Playbook::is_format_of(&self.bytes) {
            Evidence::Playbook
        } else {
            Evidence::Tree
        }
    }

    pub(crate) fn verify(&mut self, puzzle: Option<&Puzzle>, means: Means) -> Result<Audit> {
        let own = puzzle.map(Puzzle::game);
        match self.kind() {
            Evidence::Proof => {
                let mut json =
                    (&*self.bytes).chain(self.rest.take().unwrap_or_else(|| Box::new(io::empty())));
                let keep =
                    &mut |record: &ShardRecord| self.keeper.as_mut().map_or(Ok(()), |keep| keep(record));
                Proof::verify_stream(&mut json, (own, titled), means, keep)
            }
            Evidence::Playbook => Playbook::from_bytes(&self.bytes, own)?.verify(),
            Evidence::Tree => parse_tree(&self.bytes, puzzle)?.verify(),
        }
    }
}
