//! `deduce review`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use deduce::ask::{Response, ReviewGame, ReviewLog};
use deduce::files::{check_outputs, save};
use deduce::{AdviceOptions, ErrorKind, Result, Source};

use super::Exit;
use crate::messages::refuse_with_boards;
use crate::options::values::parse_duration;
use crate::options::{MachineOptions, PuzzleOptions};
use crate::output::{Output, note};
use crate::progress::ask;
use crate::report;

/// Go through a finished game, and tell skill from luck
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce review raise clout bunny\n  deduce review crane=BBBGB mount=BBYGB --secret bunny\n  \
    deduce review --log games.jsonl --csv moves.csv"
)]
pub struct Review {
    /// The guesses, of which the last is the answer, or the rows; with them, a pasted share block
    #[arg(value_name = "GUESS|ROW", required_unless_present = "log")]
    turns: Vec<String>,
    /// The answer, if the game did not reach it; with --boards, one for each, as A,B
    #[arg(long, value_name = "WORD")]
    secret: Option<String>,
    /// Read the share block from this file, or from standard input for `-`
    #[arg(long, value_name = "FILE")]
    share: Option<PathBuf>,
    /// Review every game of this log, which is JSON lines or CSV with `guesses` and a `secret` or `feedback`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["turns", "secret", "share"])]
    log: Option<PathBuf>,
    /// Write each move of the log
    #[arg(long, value_name = "FILE", requires = "log", conflicts_with = "turns", help_heading = "Output")]
    csv: Option<PathBuf>,
    /// How long to search at each position before settling for the best found [default: 10s; 1s with --log; a moment with --boards]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Review {
    pub fn run(self, output: Output) -> Result<Exit> {
        let (game, mut question) = self.puzzle.load(&self.turns, self.time_limit)?;
        refuse_with_boards(&question, &[("--first", !question.first.is_empty())])?;
        if let Some(path) = &self.log {
            let inputs = [self.puzzle.game.inputs(), vec![path.as_path()]].concat();
            check_outputs(self.csv.as_deref().as_slice(), &inputs)?;
            let request = &ReviewLog(Source::read(path)?);
            let review = ask(self.machine.solver(game.puzzle.game())?, &game, &question, request)?.result;
            let saved = self.csv.map(|path| save(path, review.to_csv())).transpose();
            output.result(&review, || report::log::render(&review))?;
            return saved.map(|_| Exit::Done);
        }
        if let Some(path) = &self.share {
            // A text of several lines is taken for a share block, whatever it holds.
            question.rows.push(Source::read(path)?.text()? + "\n");
        }
        let (solver, request) =
            (self.machine.solver(game.puzzle.game())?, ReviewGame { secret: self.secret });
        let response = ask(solver.clone(), &game, &question, &request);
        if response.as_ref().is_err_and(|error| error.kind() == ErrorKind::Contradiction)
            && let Some(end) = question.played(game.puzzle, request.secret.as_deref())?.end.only()
            && end.candidates().is_empty()
            && let advice = solver.with_time_limit(Duration::ZERO).advise(&end, &AdviceOptions::default())?
            && !advice.solved
        {
            note(report::advice::suspects(1, &end, &advice.suspects).trim_end());
        }
        let Response { result, position, .. } = response?;
        output.result(&result, || report::review::render(&position, &result))?;
        Ok(Exit::Done)
    }
}
