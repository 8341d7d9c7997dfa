//! The decision tree, its statistics and its file formats.

mod check;
mod dot;
mod games;
mod html;
mod json;
mod nodes;
mod olson;
mod selby;
mod stats;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::Path;

pub(crate) use json::NodeRecord;
pub(crate) use nodes::Node;
pub use stats::Stats;

use crate::error::{Error, Result};
use crate::game::{Game, Guess, Objective, Puzzle, Row};
use crate::input;

/// A strategy written out in full: the guesses that it plays against each answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Tree {
    puzzle: Puzzle,
    /// No game is empty, and its last guess is its answer.
    games: Vec<Vec<Guess>>,
}

/// The kinds of file that a tree can be written to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Json,
    Csv,
    Selby,
    Olson,
    Dot,
    Html,
}

impl Format {
    /// The format that the extension of `path` stands for, if it suits `game`.
    pub fn of(path: &Path, game: &Game) -> Result<Self> {
        let refused = |why| Err(Error::input(format!("{}: {why}", path.display())));
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("tree" | "js") if game.letters().is_none() => {
                refused("this format is for games with letter tiles; use .json or .csv")
            }
            Some("json") => Ok(Self::Json),
            Some("csv") => Ok(Self::Csv),
            Some("tree") => Ok(Self::Selby),
            Some("js") => Ok(Self::Olson),
            Some("dot") => Ok(Self::Dot),
            Some("html") => Ok(Self::Html),
            _ => refused("a tree file ends in .json, .csv, .tree, .js, .dot or .html"),
        }
    }
}

/// Refuses a tree whose games have this many guesses in all. Some formats write what games share
/// only once, so a small file could otherwise unfold into gigabytes.
fn check_size(guesses: usize) -> Result<()> {
    const MOST: usize = 20_000_000;
    if guesses > MOST {
        return Err(Error::too_large(format!("the tree's games pass the limit of {MOST} guesses in all")));
    }
    Ok(())
}

impl Tree {
    /// A tree of `games`, which it puts in the order of their answers.
    pub(crate) fn new(puzzle: &Puzzle, mut games: Vec<Vec<Guess>>) -> Self {
        games.sort_by_key(|game| game.last().copied());
        Self { puzzle: puzzle.clone(), games }
    }

    /// The puzzle that this is a strategy for.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The guesses played against each answer, which is the last of them.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &[Guess]> {
        self.games.iter().map(Vec::as_slice)
    }

    /// The opening guess.
    pub fn first(&self) -> Guess {
        self.games[0][0]
    }

    /// How long its games are.
    pub fn stats(&self) -> Stats {
        Stats::new(self.games().map(<[Guess]>::len))
    }

    /// The same games as a strategy for `puzzle`, whose game has the same guesses.
    pub(crate) fn for_puzzle(self, puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), ..self }
    }

    /// The same games in `game`, which may list its guesses differently.
    pub(crate) fn translated(&self, game: &Game) -> Result<Self> {
        let ours = &self.puzzle.game;
        let guess = |&guess: &Guess| game.guess(ours.name(guess));
        let row = |row: &Row| {
            Ok(Row {
                guess: guess(&row.guess)?,
                feedback: game.parse_feedback(&ours.feedback_text(row.feedback))?,
            })
        };
        let puzzle = Puzzle::new(game.clone())
            .with_rows(self.puzzle.rows.iter().map(row).collect::<Result<Vec<_>>>()?);
        Ok(Self::new(
            &puzzle,
            self.games().map(|played| played.iter().map(guess).collect()).collect::<Result<_>>()?,
        ))
    }

    /// The worst case or the total.
    pub(crate) fn value(&self, objective: Objective) -> u32 {
        match objective {
            Objective::Worst => self.stats().worst(),
            Objective::Average => self.stats().total() as u32,
        }
    }

    /// Writes the tree in the format that the extension of `path` stands for: `.json`, `.csv`, `.tree`,
    /// `.js`, `.dot` or `.html`. Any old file is replaced only once the new one is whole.
    ///
    /// # Errors
    /// The extension is unknown, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let format = Format::of(path.as_ref(), &self.puzzle.game)?;
        input::write_atomically(path.as_ref(), |out| self.write(format, out))
    }

    pub(crate) fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json => json::write(self, out),
            Format::Csv => games::write(self, out),
            Format::Selby => selby::write(self, out),
            Format::Olson => olson::write(self, out),
            Format::Dot => dot::write(self, out),
            Format::Html => html::write(self, out),
        }
    }

    /// Reads a tree in any format, by its content. Only our own format names its puzzle; the others
    /// ask `puzzle` for it. The tree still needs [`Tree::check`].
    pub(crate) fn parse(
        text: &str,
        own: Option<&Game>,
        puzzle: impl FnOnce() -> Result<Puzzle>,
    ) -> Result<Self> {
        match text.trim_start() {
            start if olson::matches(start) => olson::read(start, puzzle()?),
            start if start.starts_with('{') => json::read(start, own),
            start if start.starts_with("digraph ") || start.starts_with("<!doctype") => {
                Err(Error::input("a .dot or .html tree cannot be read back; keep a .json beside it"))
            }
            start if selby::matches(start) => selby::read(text, puzzle()?),
            _ => games::read(text, puzzle()?),
        }
    }

    /// A tree as a file lists it, so that faults can be named by their line.
    fn listed(puzzle: Puzzle, games: Vec<Vec<Guess>>) -> Result<Self> {
        if games.is_empty() {
            return Err(Error::invalid("the tree wins no game"));
        }
        Ok(Self { puzzle, games })
    }
}
