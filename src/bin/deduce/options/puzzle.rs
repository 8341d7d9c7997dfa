//! The options that add a mode, a limit and a position to a game.

use clap::Args;
use deduce::boards::Boards;
use deduce::{Mode, Puzzle, Result};

use super::GameOptions;
use crate::messages::{bad_input, within};
use crate::output::note;

#[derive(Args, Default, PartialEq)]
pub struct PuzzleOptions {
    #[command(flatten)]
    pub game: GameOptions,
    /// Which guesses stay legal
    #[arg(long, value_enum, default_value_t, help_heading = "Rules")]
    mode: Mode,
    /// The limit on guesses, or `none` [default: in Wordle 6, and one more for each further board; else none]
    #[arg(long, value_name = "N|none", value_parser = parse_limit, help_heading = "Rules")]
    max_guesses: Option<Limit>,
    /// Guesses forced next, whatever their feedback
    #[arg(long, value_name = "A,B", help_heading = "Rules")]
    first: Vec<String>,
    /// Play on this many boards at once, as in Quordle; a row is then GUESS=F1/F2/...
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=32), help_heading = "Rules")]
    boards: Option<u8>,
}

#[derive(Clone, Copy, PartialEq)]
struct Limit(Option<u32>);

fn parse_limit(text: &str) -> Result<Limit, &'static str> {
    match text.parse() {
        Ok(limit @ 1..=65_535) => Ok(Limit(Some(limit))),
        _ if text.eq_ignore_ascii_case("none") => Ok(Limit(None)),
        _ => Err("it must be a number from 1 to 65535, or `none`"),
    }
}

/// `start` after the typed `rows`.
pub fn after_rows(start: Boards, rows: &[String]) -> Result<Boards> {
    rows.iter().zip(1..).try_fold(start, |boards, (text, number): (_, usize)| {
        boards
            .row(text)
            .and_then(|row| boards.after(row))
            .map_err(|error| within(format!("row {number}"), &error))
    })
}

impl PuzzleOptions {
    /// The puzzle after `rows`. Without `--max-guesses`, it has the game's usual limit.
    pub fn puzzle(&self, rows: &[String]) -> Result<Puzzle> {
        self.puzzle_from(self.game.load()?.puzzle, rows)
    }

    /// The position after `rows`, if there are several boards.
    pub fn boards(&self, rows: &[String]) -> Result<Option<Boards>> {
        let Some(count) = self.boards.filter(|&count| count > 1) else { return Ok(None) };
        let start = Boards::new(&self.of_one_board(self.game.load()?.puzzle, &[])?, count.into())?;
        let limit = self.max_guesses.map_or(start.max_guesses(), |Limit(limit)| limit);
        after_rows(start.with_max_guesses(limit), rows).map(Some)
    }

    /// The puzzle after `rows`, from the `start` of a game that has been read already.
    pub fn puzzle_from(&self, start: Puzzle, rows: &[String]) -> Result<Puzzle> {
        if self.boards > Some(1) {
            return Err(bad_input(
                "--boards works in hint, play, review, eval and solve, and verify takes their .json files",
            ));
        }
        self.of_one_board(start, rows)
    }

    fn of_one_board(&self, start: Puzzle, rows: &[String]) -> Result<Puzzle> {
        let (rows, next) = start.game().parse_rows(rows)?;
        let first = start.game().parse_guesses(&self.first).map_err(|error| within("--first", &error))?;
        let limit = self.max_guesses.map_or(start.max_guesses(), |Limit(limit)| limit);
        let puzzle = start
            .with_mode(self.mode)
            .with_max_guesses(limit)
            .with_rows(rows)
            .with_first(next.into_iter().chain(first));
        puzzle.check()?;
        for &guess in puzzle.first().iter().filter(|&&guess| puzzle.check_guess(guess).is_err()) {
            note(format!(
                "{} mode forbids `{}` here, so it is skipped",
                self.mode,
                puzzle.game().name(guess)
            ));
        }
        Ok(puzzle)
    }

    pub fn has_limit(&self) -> bool {
        self.max_guesses.is_some()
    }
}
