//! `deduce review`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use deduce::{AdviceOptions, ErrorKind, Mode, Result, Source, Transcript};

use super::Exit;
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
    /// The answer, if the game did not reach it
    #[arg(long, value_name = "WORD")]
    secret: Option<String>,
    /// Read the share block from this file, or from standard input for `-`
    #[arg(long, value_name = "FILE")]
    share: Option<PathBuf>,
    /// How long to search at each position before settling for the best found
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    time_limit: Duration,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Review {
    pub fn run(self, output: Output) -> Result<Exit> {
        let start = self.puzzle.puzzle(&[])?.with_first([]);
        let game = &start.game().clone();
        let mut texts = self.turns;
        if let Some(path) = &self.share {
            // A text of several lines is taken for a share block, whatever it holds.
            texts.push(Source::read(path)?.text()? + "\n");
        }
        let told = Transcript::parse(game, &texts, self.secret.map(|word| game.guess(&word)).transpose()?)?;
        let mut end = start.with_rows(told.rows);
        if told.is_hard && end.mode() == Mode::Normal {
            let hard = end.clone().with_mode(Mode::Hard);
            match hard.check() {
                Ok(()) => {
                    note("the share block has the star of hard mode, so that is the mode");
                    end = hard;
                }
                Err(broken) => {
                    note(format!("the share block has a star, but the mode stays normal: {broken}"))
                }
            }
        }

        let solver = self.machine.solver(game)?.with_time_limit(self.time_limit);
        let review = watched(solver.clone(), |solver| solver.review(&end, told.secret));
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
