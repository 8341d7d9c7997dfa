//! Jonathan Olson's format: nested JSON behind `export default`, with tiles as the digits 0, 1 and 2.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::Tree;
use super::nodes::Node;
use crate::error::{Error, Result};
use crate::game::{Feedback, Game, Puzzle};
use crate::import::Literal;

const PREFIX: &str = "export default";

/// Each turn nests two levels of JSON, of which a reader takes 128.
const MAX_TURNS: u32 = 60;

/// What follows one feedback. A lone answer is only named.
#[derive(Serialize)]
#[serde(untagged)]
enum Entry<'a> {
    Answer(&'a str),
    Node { guess: &'a str, map: BTreeMap<String, Entry<'a>>, depth: usize, ranking: Ranking },
}

/// The answers that are solved in one guess, in two, and so on.
#[derive(Serialize)]
struct Ranking {
    counts: Vec<u64>,
}

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    if tree.stats().worst() > MAX_TURNS {
        return Err(io::Error::other(format!("this format has a limit of {MAX_TURNS} turns")));
    }
    write!(out, "{PREFIX} ")?;
    Ok(serde_json::to_writer(out, &entry(&tree.puzzle.game, &tree.nodes(), 0))?)
}

fn entry<'a>(game: &'a Game, nodes: &[Node], at: usize) -> Entry<'a> {
    let (node, guess) = (&nodes[at], game.name(nodes[at].guess));
    if node.next.is_empty() && at > 0 {
        return Entry::Answer(guess);
    }
    let digits =
        |feedback| game.feedback_text(feedback).replace('B', "0").replace('Y', "1").replace('G', "2");
    let (mut map, mut counts) = (BTreeMap::new(), vec![u64::from(node.wins)]);
    map.extend(node.wins.then(|| (digits(Feedback::WIN), Entry::Answer(guess))));
    for (&feedback, &next) in &node.next {
        let next = entry(game, nodes, next);
        let later: &[u64] = if let Entry::Node { ranking, .. } = &next { &ranking.counts } else { &[1] };
        counts.resize(counts.len().max(later.len() + 1), 0);
        counts[1..].iter_mut().zip(later).for_each(|(count, more)| *count += more);
        map.insert(digits(feedback), next);
    }
    Entry::Node { guess, map, depth: counts.len() - 1, ranking: Ranking { counts } }
}

/// Whether `text` is in Olson's format.
pub(super) fn matches(text: &str) -> bool {
    text.starts_with(PREFIX)
        || text.starts_with('{')
            && (text.contains("\"map\"") || text.contains("map:"))
            && !text.contains("\"puzzle\"")
}

pub(super) fn read(text: &str, puzzle: Puzzle) -> Result<Tree> {
    let root = Literal::of(text)
        .map_err(Error::into_invalid)?
        .ok_or_else(|| Error::invalid("the file is damaged"))?;
    let mut nodes = Vec::new();
    add(&puzzle.game, &root, &mut nodes).map_err(Error::into_invalid)?;
    Tree::from_nodes(puzzle, &nodes)
}

/// Adds the nodes of `entry`, its own first.
fn add(game: &Game, entry: &Literal, nodes: &mut Vec<Node>) -> Result<()> {
    if let Some(answer) = entry.text() {
        nodes.push(Node { wins: true, ..Node::new(game.guess(answer)?) });
        return Ok(());
    }
    let (guess, map) = entry
        .get("guess")
        .and_then(Literal::text)
        .zip(entry.get("map"))
        .ok_or_else(|| Error::input("each node needs a `guess` and a `map`"))?;
    let at = nodes.len();
    nodes.push(Node::new(game.guess(guess)?));
    for (digits, next) in map.items() {
        match game.parse_feedback(digits.as_deref().unwrap_or_default())? {
            Feedback::WIN if next.text().and_then(|answer| game.find(answer)) == Some(nodes[at].guess) => {
                nodes[at].wins = true
            }
            feedback => {
                let number = nodes.len();
                nodes[at].next.insert(feedback, number);
                add(game, next, nodes)?;
            }
        }
    }
    Ok(())
}
