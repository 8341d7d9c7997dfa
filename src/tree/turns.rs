//! A tidy table: a header, and then a row for each turn of each game, between tabs.

use std::io::{self, Write};

use super::Tree;
use crate::import::inert;

/// What the file starts with.
pub(super) const HEADER: &str = "answer\tturn\tguess\tfeedback\tturns";

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    let game = &tree.puzzle.game;
    let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(out);
    table.write_record(HEADER.split('\t'))?;
    for guesses in tree.games() {
        let answer = guesses[guesses.len() - 1];
        for (&guess, turn) in guesses.iter().zip(1_usize..) {
            table.write_record([
                inert(game.name(answer)),
                turn.to_string(),
                inert(game.name(guess)),
                inert(&game.feedback_text(game.feedback(guess, answer))),
                guesses.len().to_string(),
            ])?;
        }
    }
    table.flush()
}
