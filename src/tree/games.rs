//! One game a line: its guesses joined by commas, the answer last.

use std::io::{self, Write};

use super::Tree;
use crate::error::Result;
use crate::game::{Game, Guess, Puzzle};
use crate::import;

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    let mut lines = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for guesses in tree.games() {
        lines.write_record(guesses.iter().map(|&guess| escaped(tree.puzzle.game.name(guess))))?;
    }
    // Doddle's reader takes a final newline for one more game.
    out.write_all(lines.into_inner().map_err(|failure| failure.into_error())?.trim_ascii_end())
}

/// `name` behind a quote, if a spreadsheet would run it, or a reader take it for a comment or for another format.
fn escaped(name: &str) -> String {
    let is_misread = name.starts_with(['\'', '#', '{', '['])
        || ["sep=", "digraph ", "export default", "<!", "```"].iter().any(|start| name.starts_with(start));
    if is_misread { format!("'{name}") } else { import::inert(name) }
}

pub(super) fn read(text: &str, puzzle: Puzzle) -> Result<Tree> {
    // A spreadsheet may have chosen another delimiter, which a name can hold too.
    let other = import::delimiter(text).filter(|&delimiter| delimiter != b',');
    let games = games(text, b',', &puzzle.game)
        .or_else(|error| other.map_or(Err(error), |other| games(text, other, &puzzle.game)))?;
    Tree::listed(puzzle, games)
}

fn games(text: &str, delimiter: u8, game: &Game) -> Result<Vec<Vec<Guess>>> {
    // A spreadsheet may hide the quote.
    let guess = |name: &str| {
        name.strip_prefix('\'').and_then(|name| game.exactly(name)).map_or_else(|| game.guess(name), Ok)
    };
    let mut games = Vec::new();
    import::each_record(text, delimiter, |number, record| {
        let names: Vec<_> = record.iter().map(import::clean).collect();
        if !names[0].starts_with("# ") || game.exactly(&names[0]).is_some() {
            let guesses = names
                .iter()
                .filter(|name| !name.is_empty())
                .map(|name| guess(name))
                .collect::<Result<Vec<_>>>();
            games.extend(
                Some(guesses.map_err(|error| error.at(format!("line {number}")).into_invalid())?)
                    .filter(|guesses| !guesses.is_empty()),
            );
        }
        Ok(())
    })?;
    Ok(games)
}
