//! What a tree or a proof establishes.

use std::path::Path;

use super::check::check_lower_bound;
use super::{FORMAT, Proof};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Game, Guess, Objective, Puzzle};
use crate::input;
use crate::tree::Tree;

/// The largest proof file.
const MAX_SIZE: usize = 2_000_000_000;

/// What a tree or a proof has been found to establish.
#[derive(Debug, Clone)]
pub struct Verdict {
    pub(crate) puzzle: Puzzle,
    pub(crate) tree: Option<Tree>,
    /// The candidates that the tree has no game for.
    pub(crate) missing: Vec<Guess>,
    pub(crate) bound: Option<(Objective, u32)>,
}

impl Verdict {
    /// The puzzle that all this is about. Compare it with the one that you meant.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The tree, if there is one and it wins against every candidate within the limit.
    pub fn tree(&self) -> Option<&Tree> {
        self.tree.as_ref().filter(|_| self.missing.is_empty() && self.is_within_limit())
    }

    /// What a proof shows that no strategy can go below: a worst case, or a total within the limit.
    pub fn lower_bound(&self) -> Option<(Objective, u32)> {
        self.bound
    }

    /// Whether the tree reaches the lower bound.
    pub fn is_optimal(&self) -> bool {
        self.tree().zip(self.bound).is_some_and(|(tree, (objective, bound))| tree.value(objective) == bound)
    }

    pub(crate) fn is_within_limit(&self) -> bool {
        self.tree.as_ref().zip(self.puzzle.turns()).is_none_or(|(tree, turns)| tree.stats().worst() <= turns)
    }

    fn of_tree(tree: Tree) -> Result<Self> {
        Ok(Self { puzzle: tree.puzzle().clone(), missing: tree.check()?, tree: Some(tree), bound: None })
    }
}

impl Proof {
    /// Checks the proof from the plain rules alone.
    ///
    /// # Errors
    /// The first fault found, with the kind [`ErrorKind::Invalid`].
    pub fn verify(&self) -> Result<Verdict> {
        self.puzzle.open_candidates().map_err(Error::into_invalid)?;
        let missing = self.tree.as_ref().map(Tree::check).transpose()?.unwrap_or_default();
        check_lower_bound(self)?;
        let bound = Some((self.objective, self.lower_bound));
        Ok(Verdict { puzzle: self.puzzle.clone(), tree: self.tree.clone(), missing, bound })
    }
}

/// Checks a proof, or a tree in the `.json` format, from the plain rules alone.
///
/// # Errors
/// The file cannot be read, or (with the kind [`ErrorKind::Invalid`]) it has a fault.
pub fn verify(path: impl AsRef<Path>) -> Result<Verdict> {
    let unnamed = || Err(Error::new(ErrorKind::Input, "this kind of tree does not say which game it is for"));
    verify_with(path.as_ref(), None, unnamed).1
}

impl Game {
    /// Like [`verify`], for a file that must be about this game. It also takes what [`verify`]
    /// cannot: trees in other formats, and files made with a feedback rule of your own.
    ///
    /// # Errors
    /// As for [`verify`], or the file is about another game.
    pub fn verify(&self, path: impl AsRef<Path>) -> Result<Verdict> {
        let verdict = verify_with(path.as_ref(), Some(self), || Ok(Puzzle::new(self.clone()))).1?;
        if verdict.puzzle.game == *self {
            Ok(verdict)
        } else {
            Err(Error::invalid("the file is about another game"))
        }
    }
}

/// Like [`verify`], and also takes the files that need to be told their `puzzle`, or the game whose
/// `own` rule they use. Says first whether the file is a proof.
pub(crate) fn verify_with(
    path: &Path,
    own: Option<&Game>,
    puzzle: impl FnOnce() -> Result<Puzzle>,
) -> (bool, Result<Verdict>) {
    let bytes = match input::read_bytes(path, MAX_SIZE) {
        Ok(bytes) => bytes,
        Err(error) => return (false, Err(error)),
    };
    if input::has_format(&bytes, FORMAT) {
        return (true, Proof::parse(&bytes, own).and_then(|proof| proof.verify()));
    }
    let text = input::Reader::default().decode(path, bytes);
    (false, text.and_then(|text| Tree::parse(&text, own, puzzle)).and_then(Verdict::of_tree))
}

/// The tree in a file of any format, a proof included. It still needs [`Tree::check`].
pub(crate) fn read_tree(
    path: &Path,
    own: Option<&Game>,
    puzzle: impl FnOnce() -> Result<Puzzle>,
) -> Result<Tree> {
    let bytes = input::read_bytes(path, MAX_SIZE)?;
    let tree = if input::has_format(&bytes, FORMAT) {
        Proof::parse(&bytes, own)
            .and_then(|proof| proof.tree.ok_or_else(|| Error::input("the proof has no tree")))
    } else {
        Tree::parse(&input::Reader::default().decode(path, bytes)?, own, puzzle)
    };
    tree.map_err(|error| error.at(path.display()))
}
