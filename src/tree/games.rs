//! One game a line: its guesses joined by commas, the answer last.

use std::io::{self, Write};

use super::Tree;
use crate::error::{Error, Result};
use crate::game::Puzzle;

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    let mut lines = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for guesses in tree.games() {
        lines.write_record(guesses.iter().map(|&guess| tree.puzzle.game.name(guess)))?;
    }
    // Doddle's reader takes a final newline for one more game.
    out.write_all(lines.into_inner().map_err(|failure| failure.into_error())?.trim_ascii_end())
}

pub(super) fn read(text: &str, puzzle: Puzzle) -> Result<Tree> {
    let mut lines = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut games = Vec::new();
    for record in lines.records() {
        let record = record.map_err(|cause| Error::invalid(cause.to_string()))?;
        let line = record.position().map_or(0, csv::Position::line);
        let names = record.iter().map(str::trim).filter(|name| !name.is_empty());
        let guesses = names.map(|name| puzzle.game.guess(name)).collect::<Result<Vec<_>>>();
        let guesses = guesses.map_err(|error| error.at(format!("line {line}")).into_invalid())?;
        games.extend(Some(guesses).filter(|guesses| !guesses.is_empty()));
    }
    Tree::listed(puzzle, games)
}
