//! The options that add a mode, a limit and a position to a game.

use clap::Args;
use deduce::{Loaded, Subject};
use deduce::{Mode, Posed, Puzzle, Question, Result};

use super::GameOptions;
use crate::messages::bad_input;
use crate::output::note;

#[derive(Args)]
pub struct PuzzleOptions {
    #[command(flatten)]
    pub game: GameOptions,
    /// Which guesses stay legal [default: normal]
    #[arg(long, value_enum, help_heading = "Rules")]
    mode: Option<Mode>,
    /// The limit on guesses, or `none` [default: 6 in Wordle, Nerdle and Primel, and one more for each further board; else none]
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

impl PuzzleOptions {
    /// The puzzle after `rows`. Without `--max-guesses`, it has the game's usual limit.
    pub fn puzzle(&self, rows: &[String]) -> Result<Puzzle> {
        match self.position(rows)? {
            Posed::One(puzzle) => Ok(puzzle),
            Posed::Several(_) => Err(bad_input(
                "--boards works in hint, play, review, eval and solve, as do Dordle and its kin, and verify takes their .json files",
            )),
        }
    }

    /// The position after `rows`, on any number of boards.
    pub fn position(&self, rows: &[String]) -> Result<Posed> {
        self.position_in(self.game.load()?, rows)
    }

    /// The same in a game that has been read already.
    pub fn position_in(&self, loaded: Loaded, rows: &[String]) -> Result<Posed> {
        self.question(rows).about(&loaded).pose(loaded.puzzle).inspect(note_skipped)
    }

    /// All that these options and `rows` name.
    pub fn subject(&self, rows: &[String]) -> Result<Subject> {
        let mut subject = Subject::default();
        subject.game = (self.game != GameOptions::default()).then(|| self.game.load()).transpose()?;
        subject.mode = self.mode;
        subject.question = self.question(rows);
        Ok(subject)
    }

    pub fn question(&self, rows: &[String]) -> Question {
        let mut question = Question::default();
        question.mode = self.mode.unwrap_or_default();
        question.max_guesses = self.max_guesses.map(|Limit(limit)| limit);
        question.boards = self.boards.map(usize::from);
        question.rows = rows.to_vec();
        question.first = self.first.clone();
        question
    }

    pub fn has_limit(&self) -> bool {
        self.max_guesses.is_some()
    }
}

fn note_skipped(position: &Posed) {
    let Posed::One(puzzle) = position else { return };
    for &guess in puzzle.first().iter().filter(|&&guess| puzzle.check_guess(guess).is_err()) {
        note(format!(
            "{} mode forbids `{}` here, so it is skipped",
            puzzle.mode(),
            puzzle.game().name(guess)
        ));
    }
}
