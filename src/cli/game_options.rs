//! The options that choose a game and a puzzle, shared by every command.

use std::path::{Path, PathBuf};

use clap::Args;

use super::output::note;
use crate::error::{Error, Result};
use crate::game::{Game, Guess, Mode, Puzzle};
use crate::input::{self, DEFAULT_GAME, count_text};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// A built-in game: wordle (the default), wordle-2022 or wordle-2021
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
}

impl GameOptions {
    /// The built-in game that the options start from, if any.
    fn name(&self) -> Option<&str> {
        self.game.as_deref().or((self.answers.is_none() && self.guesses.is_none()).then_some(DEFAULT_GAME))
    }

    pub fn game(&self) -> Result<Game> {
        let mut game = self.listed_game()?;
        if self.all_answers {
            game = game.with_answers(game.guesses())?;
        }
        self.exclude.as_deref().map_or(Ok(game.clone()), |path| exclude(&game, path))
    }

    fn listed_game(&self) -> Result<Game> {
        let base = self.name().map(Game::built_in).transpose()?;
        let read = |path: &Option<PathBuf>| path.as_deref().map(input::read_list).transpose();
        let names = |game: &Game, guesses: &[Guess]| {
            guesses.iter().map(|&guess| game.name(guess).to_owned()).collect()
        };
        let (answers, guesses): (Vec<String>, Vec<String>) =
            match (base, read(&self.answers)?, read(&self.guesses)?) {
                (Some(base), None, None) => return Ok(base),
                (Some(base), answers, guesses) => (
                    answers.unwrap_or_else(|| names(&base, base.answers())),
                    guesses.unwrap_or_else(|| names(&base, &base.guesses().collect::<Vec<_>>())),
                ),
                (None, Some(answers), guesses) => (answers, guesses.unwrap_or_default()),
                (None, None, guesses) => (guesses.unwrap_or_default(), Vec::new()),
            };
        let files: Vec<_> = [&self.answers, &self.guesses]
            .into_iter()
            .flatten()
            .map(|path| path.display().to_string())
            .collect();
        Game::from_words(answers, guesses).map_err(|error| error.at(files.join(" and ")))
    }
}

fn exclude(game: &Game, path: &Path) -> Result<Game> {
    let words = input::read_list(path)?;
    let mut excluded: Vec<Guess> = words.iter().filter_map(|word| game.find(word)).collect();
    if let Some(example) = words.iter().find(|word| game.find(word).is_none()) {
        let unknown = count_text(words.len() - excluded.len());
        note(format!(
            "{}: ignored {unknown} that the game does not have, such as `{example}`",
            path.display()
        ));
    }
    excluded.sort_unstable();
    let answers = game.answers().iter().copied().filter(|answer| excluded.binary_search(answer).is_err());
    game.with_answers(answers).map_err(|_| Error::input(format!("{} excludes every answer", path.display())))
}

#[derive(Args, Default, PartialEq)]
pub struct PuzzleOptions {
    #[command(flatten)]
    pub game: GameOptions,
    /// Which guesses stay legal
    #[arg(long, value_enum, default_value_t, help_heading = "Rules")]
    mode: Mode,
    /// The limit on guesses, or `none` [default: 6 in Wordle, else none]
    #[arg(long, value_name = "N|none", value_parser = parse_limit, help_heading = "Rules")]
    max_guesses: Option<Limit>,
    /// Guesses forced next, whatever their feedback
    #[arg(long, value_name = "A,B", help_heading = "Rules")]
    first: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
struct Limit(Option<u32>);

fn parse_limit(text: &str) -> Result<Limit> {
    match text.parse() {
        Ok(limit @ 1..=65_535) => Ok(Limit(Some(limit))),
        _ if text.eq_ignore_ascii_case("none") => Ok(Limit(None)),
        _ => Err(Error::input("it must be a number from 1 to 65535, or `none`")),
    }
}

impl PuzzleOptions {
    /// The puzzle after `rows`. Without `--max-guesses`, it has the game's usual limit.
    pub fn puzzle(&self, rows: &[String]) -> Result<Puzzle> {
        let game = self.game.game()?;
        let rows = rows.iter().map(|row| game.row(row)).collect::<Result<Vec<_>>>()?;
        let first = guess_list(&game, &self.first).map_err(|error| error.at("--first"))?;
        let limit =
            self.max_guesses.map_or_else(|| self.game.name().and_then(input::default_limit), |limit| limit.0);
        let puzzle =
            Puzzle::new(game).with_mode(self.mode).with_max_guesses(limit).with_rows(rows).with_first(first);
        puzzle.check_legal()?;
        for &guess in puzzle.first.iter().filter(|&&guess| !puzzle.allows(&[], guess)) {
            note(format!(
                "{} mode forbids `{}` here, so it is skipped",
                puzzle.mode,
                puzzle.game.name(guess)
            ));
        }
        Ok(puzzle)
    }

    pub fn has_limit(&self) -> bool {
        self.max_guesses.is_some()
    }
}

/// The guesses of an option that takes `A,B` and can be repeated.
pub fn guess_list(game: &Game, values: &[String]) -> Result<Vec<Guess>> {
    Ok(values.iter().map(|value| game.parse_guesses(value, ',')).collect::<Result<Vec<_>>>()?.concat())
}
