//! The options that add a mode, a limit and a position to a game.

use clap::Args;

use super::game_options::GameOptions;
use super::output::note;
use crate::error::{Error, Result};
use crate::game::{Game, Guess, Mode, Puzzle};
use crate::input;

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
        self.puzzle_in(self.game.game()?, rows)
    }

    /// The same for a game that has been read already.
    pub fn puzzle_in(&self, game: Game, rows: &[String]) -> Result<Puzzle> {
        let (rows, next) = game.parse_rows(rows)?;
        let first =
            next.into_iter().chain(guess_list(&game, &self.first).map_err(|error| error.at("--first"))?);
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
