//! The options that choose a game, shared by every command.

use std::path::{Path, PathBuf};

use clap::Args;
use encoding_rs::Encoding;

use super::output::{harmless, note};
use crate::error::{Error, Result};
use crate::game::{Game, Guess};
use crate::input::{self, DEFAULT_GAME, ListOptions, Reader};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// A built-in game, such as wordle-2021, pokedle or mastermind:4x6; `deduce list` shows them
    /// [default: wordle]
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Your own list of answers; with --game, it replaces that game's
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Your own list of guesses; the answers are always legal too
    #[arg(long, value_name = "FILE")]
    guesses: Option<PathBuf>,
    /// Every legal guess can be the answer
    #[arg(long)]
    all_answers: bool,
    /// Words that are not the answer, such as past answers; they stay legal guesses
    #[arg(long, value_name = "FILE")]
    exclude: Option<PathBuf>,
    /// A guess-the-thing game from a CSV, TSV or JSON table
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "guesses"])]
    table: Option<PathBuf>,
    /// The table's column of names [default: `name`, else the first text column without repeats]
    #[arg(long, value_name = "COLUMN", requires = "table")]
    name: Option<String>,
    /// The columns to compare, by equal, order, year, set or A+B=slots [default: inferred]
    #[arg(long, value_name = "COLUMN=RULE,...")]
    compare: Vec<String>,
    #[command(flatten)]
    lists: ListOptions,
    /// The encoding of your files, such as utf-8 or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
}

fn parse_encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| Error::input("try a name such as utf-8, utf-16le, latin1 or windows-1251"))
}

/// A game as the options describe it.
pub struct Loaded {
    pub game: Game,
    /// The same game before `--exclude`.
    pub unexcluded: Game,
    /// What was skipped or assumed on the way.
    pub notes: Vec<String>,
}

impl GameOptions {
    /// The built-in game that the options start from, if any.
    pub fn name(&self) -> Option<&str> {
        let has_files = self.answers.is_some() || self.guesses.is_some() || self.table.is_some();
        self.game.as_deref().or((!has_files).then_some(DEFAULT_GAME))
    }

    /// The files that the game is read from.
    pub fn inputs(&self) -> Vec<&PathBuf> {
        [&self.answers, &self.guesses, &self.exclude, &self.table].into_iter().flatten().collect()
    }

    pub fn game(&self) -> Result<Game> {
        Ok(self.load()?.game)
    }

    /// Reads the game, and prints the notes about that.
    pub fn load(&self) -> Result<Loaded> {
        let mut reader = Reader { encoding: self.encoding, notes: Vec::new() };
        let mut unexcluded = self.listed_game(&mut reader)?;
        if self.all_answers {
            unexcluded = unexcluded.with_all_answers()?;
        }
        let mut game = unexcluded.clone();
        if let Some(path) = &self.exclude {
            let mut excluded = reader.guesses_in(&game, path, self.lists.column.as_deref())?;
            excluded.sort_unstable();
            let answers =
                game.answers().iter().copied().filter(|answer| excluded.binary_search(answer).is_err());
            game = game
                .with_answers(answers)
                .map_err(|_| Error::input(format!("{} excludes every answer", path.display())))?;
        }
        reader.notes.iter().for_each(|text| note(harmless(text)));
        Ok(Loaded { game, unexcluded, notes: reader.notes })
    }

    /// The guesses of `game` that a list names, read as the game's own files are.
    pub fn guesses_in(&self, game: &Game, path: &Path) -> Result<Vec<Guess>> {
        let mut reader = Reader { encoding: self.encoding, notes: Vec::new() };
        let guesses = reader.guesses_in(game, path, self.lists.column.as_deref())?;
        reader.notes.iter().for_each(|text| note(harmless(text)));
        if guesses.is_empty() {
            return Err(Error::input(format!("{} names no guess", path.display())));
        }
        Ok(guesses)
    }

    fn listed_game(&self, reader: &mut Reader) -> Result<Game> {
        let base = match (&self.table, self.name()) {
            (Some(path), _) => {
                let text = reader.text(path)?;
                Some(reader.table(path.display(), &text, self.name.as_deref(), &self.compare)?)
            }
            (None, Some(name)) if name.eq_ignore_ascii_case("pokedle") => {
                Some(input::pokedle(&self.compare)?)
            }
            _ if !self.compare.is_empty() => {
                return Err(Error::input("--compare goes with --table or --game pokedle"));
            }
            (None, name) => name.map(Game::built_in).transpose()?,
        };
        match (base, self.answers.as_deref(), self.guesses.as_deref()) {
            (Some(base), None, None) => {
                if (ListOptions { column: None, ..self.lists.clone() }) != ListOptions::default() {
                    return Err(Error::input(
                        "--length, --skip-names, --fold-accents and --letters say how to read --answers or --guesses; for other lengths try --game english:6",
                    ));
                }
                Ok(base)
            }
            (Some(base), Some(answers), None) if base.letters().is_none() => {
                base.with_answers(reader.guesses_in(&base, answers, self.lists.column.as_deref())?)
            }
            (Some(base), ..) if base.letters().is_none() => {
                Err(Error::input("--guesses is for word games; this game has its own"))
            }
            (base, answers, guesses) => reader.word_game(base.as_ref(), [answers, guesses], &self.lists),
        }
    }
}
