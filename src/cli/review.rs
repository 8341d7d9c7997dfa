//! `deduce review`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde_json::{Value, json};

use super::Exit;
use super::output::{Output, note};
use super::progress::watched;
use super::puzzle_options::{PuzzleOptions, guess_list};
use super::run_options::RunOptions;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Feedback, Guess, Mode, Puzzle, Row};
use crate::input::{Reader, Share, parse_duration};
use crate::report;
use crate::strategy::{Turn, suspects, widen};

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
    run: RunOptions,
}

impl Review {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let loaded = self.puzzle.game.load()?;
        let mut puzzle = self.puzzle.puzzle_in(loaded.game, &[])?.with_first([]);
        let (rows, secret) = self.rows(&mut puzzle)?;
        let end = puzzle.clone().with_rows(rows.clone());
        end.check_legal()?;
        let game = &puzzle.game;
        let left = widen(&end, &loaded.unexcluded).0.candidates();
        if left.is_empty() {
            note(report::advice::suspects(&end, &suspects(&end)).trim_end());
            return Err(Error::new(ErrorKind::Contradiction, "no answer fits these rows"));
        }
        if let Some(row) = secret.and_then(|secret| rows.iter().find(|row| !row.fits(game, secret))) {
            return Err(Error::new(
                ErrorKind::Contradiction,
                format!("the answer does not fit {}", row.text(game)),
            ));
        }
        let secret = secret.or((left.len() == 1).then(|| left[0]));
        if let Some(secret) = secret.filter(|&secret| !game.is_answer(secret)) {
            note(format!(
                "`{}` is not on the list of answers, so the list is widened where it runs out",
                game.name(secret)
            ));
        }

        let engine = self.run.engine()?.with_time_limit(self.time_limit);
        let review = watched(engine, |engine| engine.review(&puzzle, &loaded.unexcluded, &rows, secret))?;
        let turn = |turn: &Turn| {
            json!({
                "guess": game.name(turn.row.guess),
                "feedback": game.feedback_text(turn.row.feedback),
                "before": turn.before,
                "remaining": turn.after,
                "best": game.name(turn.best),
                "loss": turn.loss,
                "luck": turn.luck,
                "risky": turn.is_risky,
                "exact": turn.is_exact,
            })
        };
        let json = || {
            json!({
                "turns": review.turns.iter().map(turn).collect::<Value>(),
                "answer": secret.map(|secret| game.name(secret)),
                "mode": puzzle.mode,
                "expected": review.turns[0].expected,
                "optimal_game": review.model.iter().map(|row| game.name(row.guess)).collect::<Value>(),
            })
        };
        output.result(json, || report::review::render(&puzzle, &review))?;
        Ok(Exit::Done)
    }

    /// The rows that were played, and the answer if it was named. A share block can change the mode.
    fn rows(&self, puzzle: &mut Puzzle) -> Result<(Vec<Row>, Option<Guess>)> {
        let game = &puzzle.game.clone();
        let (mut pasted, typed): (Vec<String>, Vec<String>) =
            self.turns.iter().cloned().partition(|turn| Share::is_part(turn));
        pasted.extend(self.share.as_deref().map(|path| Reader::default().text(path)).transpose()?);
        let mut secret = self.secret.as_deref().map(|word| game.guess(word)).transpose()?;
        let rows = if !pasted.is_empty() {
            let Share { feedbacks, is_hard } = Share::parse(game, &pasted.join("\n"))?;
            if is_hard && puzzle.mode == Mode::Normal {
                note("the share block has the star of hard mode, so that is the mode");
                puzzle.mode = Mode::Hard;
            }
            let mut guesses = guess_list(game, &typed)?;
            if guesses.len() == feedbacks.len() + 1 && feedbacks.last() != Some(&Feedback::WIN) {
                secret = guesses.pop();
            }
            if guesses.len() != feedbacks.len() {
                return Err(Error::input(format!(
                    "the share block has {} rows, but {} guesses are given",
                    feedbacks.len(),
                    guesses.len()
                )));
            }
            guesses.into_iter().zip(feedbacks).map(|(guess, feedback)| Row { guess, feedback }).collect()
        } else {
            // Rows may be followed by a bare guess, as plain guesses end on one.
            let (last, earlier) = typed.split_last().expect("there is a turn at least");
            let with_bare = || Ok::<_, Error>((game.parse_rows(earlier)?.0, Some(game.guess(last)?)));
            match (
                guess_list(game, &typed),
                game.parse_rows(&typed).or_else(|error| with_bare().or(Err(error))),
            ) {
                (Ok(guesses), _) => {
                    let secret = *secret.get_or_insert(guesses[guesses.len() - 1]);
                    guesses.into_iter().map(|guess| Row::scored(game, guess, secret)).collect()
                }
                (_, Ok((mut rows, last))) => {
                    rows.extend(last.map(|guess| Row::scored(game, guess, secret.unwrap_or(guess))));
                    rows
                }
                (Err(error), _)
                    if typed.iter().all(|turn| game.row(turn).is_err() && !turn.contains('=')) =>
                {
                    return Err(error);
                }
                (_, Err(error)) => return Err(error),
            }
        };
        Ok((rows, secret))
    }
}
