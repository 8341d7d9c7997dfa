//! `deduce hint`

use std::time::Duration;

use clap::Args;
use serde_json::{Value, json};

use super::output::Output;
use super::progress::watched;
use super::puzzle_options::PuzzleOptions;
use super::run_options::RunOptions;
use super::{Exit, interactive};
use crate::error::Result;
use crate::game::{Feedback, Game, Guess, Objective, Puzzle};
use crate::input::parse_duration;
use crate::report::style::{bad, fields, good};
use crate::report::{self, board, words};
use crate::search::Engine;
use crate::strategy::{Advice, Adviser, Choice, Player, Suspect, Widened, suspects, widen};

/// Show the best next guess and its rivals
#[derive(Args)]
#[command(after_help = "Examples:\n  deduce hint tarse=BBYBB\n  deduce hint --interactive --mode hard")]
pub struct Hint {
    /// The turns played so far, each as GUESS=FEEDBACK
    #[arg(value_name = "ROW")]
    rows: Vec<String>,
    /// Ask for the feedback turn by turn
    #[arg(short, long, conflicts_with = "json")]
    interactive: bool,
    /// Ask this strategy instead of the exact search
    #[arg(short, long)]
    strategy: Option<String>,
    /// How long to search before settling for the best guess found
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = parse_duration)]
    time_limit: Duration,
    /// What "best" means
    #[arg(long, value_enum, default_value = "average")]
    minimize: Objective,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    run: RunOptions,
}

impl Hint {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let loaded = self.puzzle.game.load()?;
        let puzzle = self.puzzle.puzzle_in(loaded.game, &self.rows)?;
        let spec = self.strategy.as_deref().filter(|&spec| spec != "optimal");
        let player = spec.map(|spec| Player::minimizing(spec, &puzzle, self.minimize)).transpose()?;
        let adviser = Adviser { objective: self.minimize, player: player.as_ref(), rivals: RIVALS };
        let engine = self.run.engine()?.with_time_limit(self.time_limit);
        if self.interactive {
            return interactive::run(&engine, puzzle, &loaded.unexcluded, adviser, output);
        }
        let found = watched(engine, |engine| Finding::new(engine, &puzzle, &loaded.unexcluded, adviser))?;
        let text = || {
            let rows = board::rows(&puzzle.game, &puzzle.rows);
            let gap = if rows.is_empty() { "" } else { "\n" };
            format!("{}{gap}{rows}{gap}{}", fields(&words::puzzle(&puzzle)[..1]), found.text(adviser))
        };
        output.result(|| found.json(), text)?;
        Ok(if found.is_contradiction() { Exit::No } else { Exit::Done })
    }
}

pub const RIVALS: usize = 4;

/// All that there is to say about one position.
pub struct Finding {
    /// The position, with a longer list of answers if it needs one.
    pub puzzle: Puzzle,
    widened: Option<Widened>,
    /// `None` if the game is won, or if nothing fits.
    advice: Option<Advice>,
    pub suspects: Vec<Suspect>,
}

impl Finding {
    pub fn new(engine: &Engine, typed: &Puzzle, unexcluded: &Game, adviser: Adviser) -> Result<Self> {
        let (puzzle, widened) = widen(typed, unexcluded);
        let mut found = Self { puzzle, widened, advice: None, suspects: Vec::new() };
        if found.is_contradiction() || found.widened.is_some() && !found.is_won() {
            found.suspects = suspects(typed);
        }
        if !found.is_contradiction() && !found.is_won() {
            found.advice = Some(engine.advise(&found.puzzle, adviser)?);
        }
        Ok(found)
    }

    pub fn is_contradiction(&self) -> bool {
        self.puzzle.candidates().is_empty()
    }

    pub fn is_won(&self) -> bool {
        self.puzzle.rows.iter().any(|row| row.feedback == Feedback::WIN) && !self.is_contradiction()
    }

    pub fn best(&self) -> Option<Guess> {
        self.advice.as_ref().map(|advice| advice.choices[0].guess)
    }

    pub fn text(&self, adviser: Adviser) -> String {
        let suspects = report::advice::suspects(&self.puzzle, &self.suspects);
        let Some(advice) = &self.advice else {
            return match self.is_won() {
                true => format!("{} in {}.\n", good("Solved"), words::guesses(self.puzzle.rows.len() as u64)),
                false => format!("{} no answer fits these rows. {suspects}", bad("Contradiction:")),
            };
        };
        let advice = report::advice::render(&self.puzzle, adviser, advice);
        match self.widened {
            Some(widened) if self.suspects.is_empty() => report::advice::widened(widened) + &advice,
            Some(widened) => format!("{}{advice}\n{suspects}", report::advice::widened(widened)),
            None => advice,
        }
    }

    fn json(&self) -> Value {
        let (game, candidates) = (&self.puzzle.game, self.puzzle.candidates());
        let choices = self.advice.as_ref().map_or(&[][..], |advice| &advice.choices);
        let choice = |choice: &Choice| {
            json!({
                "guess": game.name(choice.guess),
                "total": choice.outcome.total,
                "mean": choice.outcome.total as f64 / candidates.len() as f64,
                "worst": choice.outcome.worst,
                "won": choice.outcome.won,
                "probe": choice.is_probe,
                "exact": choice.is_exact,
            })
        };
        let suspect = |suspect: &Suspect| json!({"row": suspect.row + 1, "feedback": game.feedback_text(suspect.feedback), "remaining": suspect.candidates.len()});
        let trap = self.advice.as_ref().and_then(|advice| advice.trap.as_ref()).map(|trap| {
            json!({
                "guess": trap.guess.map(|guess| game.name(guess)),
                "words": trap.reason.words.iter().map(|&word| game.name(word)).collect::<Value>(),
            })
        });
        json!({
            "remaining": candidates.len(),
            "candidates": candidates.iter().map(|&guess| game.name(guess)).collect::<Value>(),
            "best": self.best().map(|guess| game.name(guess)),
            "total": choices.first().map(|best| best.outcome.total),
            "exact": self.advice.as_ref().is_some_and(|advice| advice.is_exact),
            "widened": self.widened.is_some(),
            "choices": choices.iter().map(choice).collect::<Value>(),
            "trap": trap,
            "suspects": self.suspects.iter().map(suspect).collect::<Value>(),
        })
    }
}
