//! Our own tree format, which `docs/formats.md` describes.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::Tree;
use super::nodes::Node;
use super::record::{PuzzleRecord, check_format, parse_json};
use crate::error::{Error, Result};
use crate::game::{Game, Puzzle};

const FORMAT: &str = "deduce-tree";
const VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TreeFile {
    format: String,
    version: u32,
    puzzle: PuzzleRecord,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    plays_on: bool,
    nodes: Vec<NodeRecord>,
}

/// A [`Node`] by name. Proofs and checkpoints embed their trees as lists of these.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NodeRecord {
    guess: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    wins: bool,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    next: BTreeMap<String, usize>,
}

impl Tree {
    pub(crate) fn records(&self) -> Vec<NodeRecord> {
        let game = &self.puzzle.game;
        let record = |node: Node| NodeRecord {
            guess: game.name(node.guess).to_owned(),
            wins: node.wins,
            next: node
                .next
                .into_iter()
                .map(|(feedback, next)| (game.feedback_text(feedback), next))
                .collect(),
        };
        self.nodes().into_iter().map(record).collect()
    }

    pub(crate) fn from_records(puzzle: Puzzle, records: &[NodeRecord]) -> Result<Self> {
        let game = &puzzle.game;
        let node = |record: &NodeRecord| {
            let next = record.next.iter().map(|(text, &next)| Ok((game.stored_feedback(text)?, next)));
            Ok(Node {
                guess: game.stored_guess(&record.guess)?,
                wins: record.wins,
                next: next.collect::<Result<_>>()?,
            })
        };
        let nodes = records.iter().map(node).collect::<Result<Vec<_>>>().map_err(Error::into_invalid)?;
        Self::from_nodes(puzzle, &nodes)
    }
}

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    let (puzzle, plays_on) = (PuzzleRecord::new(&tree.puzzle), tree.plays_on);
    serde_json::to_writer(
        &mut *out,
        &TreeFile { format: FORMAT.into(), version: VERSION, puzzle, plays_on, nodes: tree.records() },
    )?;
    writeln!(out)
}

pub(super) fn read(text: &str, own: Option<&Game>) -> Result<Tree> {
    check_format(text.as_bytes(), FORMAT, VERSION)?;
    let file: TreeFile = parse_json(text.as_bytes())?;
    Ok(Tree { plays_on: file.plays_on, ..Tree::from_records(file.puzzle.into_puzzle(own)?, &file.nodes)? })
}

/// Whether `text` is whole JSON that another program has written.
pub(super) fn is_foreign(text: &str) -> bool {
    text.starts_with(['{', '['])
        && !text.contains("\"deduce-")
        && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}
