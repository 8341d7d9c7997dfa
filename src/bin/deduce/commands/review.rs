//! `deduce review`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use deduce::{AdviceOptions, ErrorKind, Posed, Result, Source};

use super::{Exit, boards};
use crate::messages::refuse_with_boards;
use crate::options::values::parse_duration;
use crate::options::{MachineOptions, PuzzleOptions};
use crate::output::{Output, note};
use crate::progress::watched;
use crate::report;

/// Go through a finished game, and tell skill from luck
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce review raise clout bunny\n  deduce review crane=BBBGB mount=BBYGB --secret bunny"
)]
pub struct Review {
    /// The guesses, of which the last is the answer, or the rows; with them, a pasted share block
    #[arg(value_name = "GUESS|ROW", required = true)]
    turns: Vec<String>,
    /// The answer, if the game did not reach it; with --boards, one for each, as A,B
    #[arg(long, value_name = "WORD")]
    secret: Option<String>,
    /// Read the share block from this file, or from standard input for `-`
    #[arg(long, value_name = "FILE")]
    share: Option<PathBuf>,
    /// How long to search at each position before settling for the best found [default: 10s; a moment with --boards]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Review {
    pub fn run(self, output: Output) -> Result<Exit> {
        let loaded = self.puzzle.game.load()?;
        let mut question = self.puzzle.question(&self.turns).about(&loaded);
        if question.boards > Some(1) {
            refuse_with_boards(&[
                ("--share", self.share.is_some()),
                ("--first", !question.first.is_empty()),
            ])?;
        }
        if let Some(path) = &self.share {
            // A text of several lines is taken for a share block, whatever it holds.
            question.rows.push(Source::read(path)?.text()? + "\n");
        }
        let played = question.played(loaded.puzzle, self.secret.as_deref())?;
        played.note.iter().for_each(|star| note(star.to_string()));
        let end = match played.end {
            Posed::One(end) => end,
            Posed::Several(end) => {
                let solver = self.machine.solver(end.game())?.with_time_limit(self.time_limit);
                return boards::review(solver, &end, output);
            }
        };

        let game = end.game();
        let solver =
            self.machine.solver(game)?.with_time_limit(self.time_limit.unwrap_or(Duration::from_secs(10)));
        let review = watched(solver.clone(), |solver| solver.review(&end, played.secret));
        if review.as_ref().is_err_and(|error| error.kind() == ErrorKind::Contradiction)
            && end.candidates().is_empty()
        {
            let advice = solver.advise(&end, &AdviceOptions::default())?;
            if !advice.solved {
                note(report::advice::suspects(&end, &advice.suspects).trim_end());
            }
        }
        let review = review?;
        if let Some(answer) = &review.answer
            && !game.answers().contains(&game.guess(answer)?)
        {
            note(format!(
                "`{answer}` is not on the list of answers, so the list is widened where it runs out"
            ));
        }
        output.result(&review, || report::review::render(&end, &review))?;
        Ok(Exit::Done)
    }
}
