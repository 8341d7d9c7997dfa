//! `deduce play`

use std::time::Duration;

use clap::Args;
use serde_json::{Value, json};

use super::Exit;
use super::dialogue::{Dialogue, Reply};
use super::hint::{Finding, RIVALS};
use super::output::Output;
use super::puzzle_options::PuzzleOptions;
use super::run_options::RunOptions;
use crate::error::Result;
use crate::game::{Feedback, Game, Guess, Mode, Puzzle, Row};
use crate::input::{built_in_name, parse_duration};
use crate::report::style::{dim, fields};
use crate::report::{board, words};
use crate::search::Engine;
use crate::strategy::{Adviser, Computer, Host, Level, widen};

/// Play a game in the terminal
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce play --game german:5 --versus medium\n  deduce play --watch entropy --secret bunny"
)]
pub struct Play {
    /// The answer [default: a random one]
    #[arg(long, value_name = "WORD")]
    secret: Option<String>,
    /// Fixes the random answer and the computer's choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Race a computer player to the same answer
    #[arg(long, value_enum, value_name = "LEVEL")]
    versus: Option<Level>,
    /// The answer is settled only when there is no other way out, as in Absurdle
    #[arg(long, conflicts_with_all = ["secret", "versus"])]
    adversary: bool,
    /// Let this strategy play, and watch
    #[arg(long, value_name = "STRATEGY", conflicts_with = "versus")]
    watch: Option<String>,
    /// How long the exact search may take for a hint or a guess
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = parse_duration)]
    time_limit: Duration,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    run: RunOptions,
}

const HELP: &str = "Type a guess, ? for a hint, or quit. Tab completes a name.";

/// What stays the same throughout a game.
struct Table {
    engine: Engine,
    unexcluded: Game,
    first: Vec<Guess>,
    seed: u64,
}

impl Play {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let loaded = self.puzzle.game.load()?;
        let mut ours = self.puzzle.puzzle_in(loaded.game, &[])?;
        let game = &ours.game.clone();
        let seed =
            self.seed.unwrap_or_else(|| std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()));
        let host = match self.secret.as_deref().map(|word| game.guess(word)).transpose()? {
            Some(secret) => ours.check_next(secret).map(|()| Host::Keeping(secret))?,
            None if self.adversary => Host::Adversary,
            None => Host::Keeping(
                game.answers()[fastrand::Rng::with_seed(seed).u32(..game.answers().len() as u32) as usize],
            ),
        };
        let watched = self.watch.as_deref().map(|spec| Computer::named(spec, &ours)).transpose()?;
        let rival = self.versus.map(|level| Computer::at_level(level, &ours)).transpose()?;
        let mut dialogue = Dialogue::new(game, output);
        dialogue.say(&fields(&words::puzzle(&ours)))?;
        if watched.is_none() {
            dialogue.say(&format!("{}\n", dim(HELP)))?;
        }
        let engine = self.run.engine()?.with_time_limit(self.time_limit);
        let table =
            Table { engine, unexcluded: loaded.unexcluded, first: std::mem::take(&mut ours.first), seed };

        let mut theirs = ours.clone();
        while !is_over(&ours) {
            let guess = match &watched {
                Some(computer) => Some(table.guess_by(computer, &ours)?),
                None => table.typed_guess(&mut dialogue, &ours)?,
            };
            let Some(guess) = guess else { break };
            ours.rows.push(host.score(&ours, guess));
            if watched.is_none() {
                dialogue.say(&format!(
                    "\n{}{}",
                    board::rows(game, &ours.rows),
                    board::letters(game, &ours.rows)
                ))?;
            }
            if let Some(rival) = rival.as_ref().filter(|_| !is_over(&theirs)) {
                theirs.rows.push(host.score(&theirs, table.guess_by(rival, &theirs)?));
                let squares = board::share_grid(game, &theirs.rows[theirs.rows.len() - 1..]);
                dialogue.say(&format!("  {} {squares}", dim("the computer got")))?;
            }
        }
        if watched.is_some() {
            dialogue.say(&format!("\n{}", board::rows(game, &ours.rows)))?;
        }
        if let Some(rival) = &rival {
            while !is_over(&theirs) {
                theirs.rows.push(host.score(&theirs, table.guess_by(rival, &theirs)?));
            }
            dialogue.say(&format!(
                "\nThe computer's game:\n{}{}\n",
                board::rows(game, &theirs.rows),
                race(&ours, &theirs)
            ))?;
        }

        let answer = game.name(host.answer(&ours));
        dialogue.say(&ending(&ours, answer))?;
        let row =
            |row: &Row| json!({"guess": game.name(row.guess), "feedback": game.feedback_text(row.feedback)});
        output.result(|| json!({"answer": answer, "won": is_won(&ours), "turns": ours.rows.iter().map(row).collect::<Value>()}), String::new)?;
        Ok(if is_won(&ours) { Exit::Done } else { Exit::No })
    }
}

impl Table {
    fn guess_by(&self, computer: &Computer, position: &Puzzle) -> Result<Guess> {
        computer.guess(
            &self.engine,
            &widen(&position.then_opening(&self.first), &self.unexcluded).0,
            self.seed,
        )
    }

    /// Asks until it gets a legal guess, or the player leaves. A forced guess needs no asking.
    fn typed_guess(&self, dialogue: &mut Dialogue, position: &Puzzle) -> Result<Option<Guess>> {
        if let Some(&forced) =
            position.then_opening(&self.first).first.iter().find(|&&guess| position.allows(&[], guess))
        {
            return Ok(Some(forced));
        }
        let limit = position.limit.map_or(String::new(), |limit| format!(" of {limit}"));
        while let Some(reply) =
            dialogue.ask(&format!("Guess {}{limit}: ", position.rows.len() + 1), &["?", "hint", "help"])
        {
            if let Reply::Command("help", _) = reply {
                dialogue.say(&format!("{}\n", dim(HELP)))?;
                continue;
            }
            let Reply::Text(text) = reply else {
                let adviser = Adviser { rivals: RIVALS, ..Adviser::EXACT };
                match Finding::new(&self.engine, position, &self.unexcluded, adviser) {
                    Ok(found) => dialogue.say(&found.text(adviser))?,
                    Err(error) => dialogue.object(&error)?,
                }
                continue;
            };
            match position.game.guess(&text).and_then(|guess| position.check_next(guess).map(|()| guess)) {
                Ok(guess) => return Ok(Some(guess)),
                Err(error) => dialogue.object(&error)?,
            }
        }
        Ok(None)
    }
}

fn is_won(position: &Puzzle) -> bool {
    position.rows.last().is_some_and(|row| row.feedback == Feedback::WIN)
}

fn is_over(position: &Puzzle) -> bool {
    is_won(position) || position.turns() == Some(0)
}

fn race(ours: &Puzzle, theirs: &Puzzle) -> &'static str {
    let turns = |position: &Puzzle| if is_won(position) { position.rows.len() } else { usize::MAX };
    match turns(ours).cmp(&turns(theirs)) {
        std::cmp::Ordering::Less => "You win the race.",
        std::cmp::Ordering::Equal => "The race is a draw.",
        std::cmp::Ordering::Greater => "The computer wins the race.",
    }
}

/// The share grid, and a plain last line that names the answer.
fn ending(position: &Puzzle, answer: &str) -> String {
    let (game, turns) = (&position.game, position.rows.len());
    let score = if is_won(position) { turns.to_string() } else { "X".into() };
    let limit = position.limit.map_or(String::new(), |limit| format!("/{limit}"));
    let star = if position.mode == Mode::Hard { "*" } else { "" };
    let name = built_in_name(game).unwrap_or_else(|| "deduce".into());
    let grid = if turns == 0 {
        String::new()
    } else {
        format!("\n{name} {score}{limit}{star}\n{}", board::share_grid(game, &position.rows))
    };
    let result = if is_won(position) {
        format!("Solved in {}", words::guesses(turns as u64))
    } else {
        "Not solved".into()
    };
    format!("{grid}\n{result}. The answer was {answer}\n")
}
