//! The options that add a mode, a limit and a position to a game.

use std::time::Duration;

use clap::Args;
use deduce::ask::Subject;
use deduce::{Loaded, Mode, Question, Result};

use super::GameOptions;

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
    /// The game, and the question about it that these options, `rows` and a `time_limit` state.
    pub fn load(&self, rows: &[String], time_limit: Option<Duration>) -> Result<(Loaded, Question)> {
        let game = self.game.load()?;
        let question = self.question(rows, time_limit).about(&game);
        Ok((game, question))
    }

    /// All that these options and `rows` name.
    pub fn subject(&self, rows: &[String], time_limit: Option<Duration>) -> Result<Subject> {
        let mut subject = Subject::default();
        subject.game = (self.game != GameOptions::default()).then(|| self.game.load()).transpose()?;
        subject.mode = self.mode;
        subject.question = self.question(rows, time_limit);
        Ok(subject)
    }

    fn question(&self, rows: &[String], time_limit: Option<Duration>) -> Question {
        let mut question = Question::default();
        question.mode = self.mode.unwrap_or_default();
        question.max_guesses = self.max_guesses.map(|Limit(limit)| limit);
        question.boards = self.boards.map(usize::from);
        question.rows = rows.to_vec();
        question.first = self.first.clone();
        question.time_limit = time_limit.map(Some);
        question
    }
}
