//! One game a line: its guesses joined by commas, the answer last.

use std::io::{self, Write};

use super::Tree;
use crate::error::Result;
use crate::game::Puzzle;
use crate::import;

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    let mut lines = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for guesses in tree.games() {
        lines.write_record(guesses.iter().map(|&guess| import::inert(tree.puzzle.game.name(guess))))?;
    }
    // Doddle's reader takes a final newline for one more game.
    out.write_all(lines.into_inner().map_err(|failure| failure.into_error())?.trim_ascii_end())
}

pub(super) fn read(text: &str, puzzle: Puzzle) -> Result<Tree> {
    let game = &puzzle.game;
    // A spreadsheet may have chosen another delimiter, and may hide the quote that makes a name inert.
    let delimiter = import::delimiter(text).unwrap_or(b',');
    let guess = |name: &String| {
        name.strip_prefix('\'').and_then(|name| game.exactly(name)).map_or_else(|| game.guess(name), Ok)
    };
    let mut lines = import::split(text, delimiter)?;
    lines.retain(|line| !line.cells[0].starts_with("# "));
    let guesses = |line: &import::Line| {
        line.filled()
            .map(guess)
            .collect::<Result<_>>()
            .map_err(|error| error.at(format!("line {}", line.number)).into_invalid())
    };
    let games = lines.iter().map(guesses).collect::<Result<_>>()?;
    Tree::listed(puzzle, games)
}
