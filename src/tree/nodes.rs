//! A tree as positions and branches, which is the shape that most file formats have.

use std::collections::BTreeMap;

use super::Tree;
use crate::error::{Error, Result};
use crate::game::{Feedback, Game, Guess, Puzzle, Row};

/// The guess at one position. The first node is the start, and branches lead to later nodes only.
#[derive(Debug)]
pub(crate) struct Node {
    pub guess: Guess,
    /// Whether some game ends here.
    pub wins: bool,
    pub next: BTreeMap<Feedback, usize>,
}

impl Node {
    pub fn new(guess: Guess) -> Self {
        Self { guess, wins: false, next: BTreeMap::new() }
    }
}

impl Tree {
    /// The positions of a tree that has passed its check.
    pub(crate) fn nodes(&self) -> Vec<Node> {
        let mut nodes = vec![Node::new(self.first())];
        for guesses in self.games() {
            let answer = guesses[guesses.len() - 1];
            let mut at = 0;
            for pair in guesses.windows(2) {
                let fresh = nodes.len();
                at = *nodes[at].next.entry(self.puzzle.game.feedback(pair[0], answer)).or_insert(fresh);
                if at == fresh {
                    nodes.push(Node::new(pair[1]));
                }
            }
            nodes[at].wins = true;
        }
        nodes
    }

    /// How many of the tree's positions play a guess that is known to be wrong, and how many there are.
    pub fn probes(&self) -> (usize, usize) {
        let nodes = self.nodes();
        (nodes.iter().filter(|node| !node.wins).count(), nodes.len())
    }

    /// Plays each node that claims a win from the start, and checks that the feedback leads to it.
    pub(crate) fn from_nodes(puzzle: Puzzle, nodes: &[Node]) -> Result<Self> {
        let game = &puzzle.game;
        let mut parents = vec![None; nodes.len()];
        for (number, node) in nodes.iter().enumerate() {
            if !node.wins && node.next.is_empty() {
                return Err(Error::invalid(format!(
                    "the branch that ends in `{}` never wins",
                    game.name(node.guess)
                )));
            }
            for (&feedback, &next) in &node.next {
                match parents.get_mut(next) {
                    Some(parent @ None) if next > number => *parent = Some((number, feedback)),
                    _ => return Err(Error::invalid(format!("node {number} cannot lead to node {next}"))),
                }
            }
        }
        if let Some(orphan) = (1..nodes.len()).find(|&number| parents[number].is_none()) {
            return Err(Error::invalid(format!("no branch leads to node {orphan}")));
        }

        let mut games = Vec::new();
        let mut size = 0;
        for (mut at, answer) in
            nodes.iter().enumerate().filter(|(_, node)| node.wins).map(|(at, node)| (at, node.guess))
        {
            let mut guesses = vec![answer];
            while let Some((parent, feedback)) = parents[at] {
                let row = Row { guess: nodes[parent].guess, feedback };
                if !row.fits(game, answer) {
                    return Err(misplaced(game, row, answer));
                }
                guesses.push(row.guess);
                at = parent;
            }
            size += guesses.len();
            super::check_size(size)?;
            guesses.reverse();
            games.push(guesses);
        }
        games.sort_by_key(|game| game.last().copied());
        Self::listed(puzzle, games)
    }
}

/// The error for an `answer` that a file has under a `row` that it does not fit.
pub(super) fn misplaced(game: &Game, row: Row, answer: Guess) -> Error {
    let actual = game.feedback_text(game.feedback(row.guess, answer));
    Error::invalid(format!("`{}` is under {}, but it scores {actual}", game.name(answer), row.text(game)))
}
