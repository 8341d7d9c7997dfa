//! `deduce hint`

use std::time::Duration;

use clap::Args;
use deduce::ask::Response;
use deduce::{AdviceOptions, Objective, Player, Result};

use super::{Exit, interactive};
use crate::messages::refuse_with_boards;
use crate::options::values::parse_duration;
use crate::options::{MachineOptions, PuzzleOptions};
use crate::output::Output;
use crate::progress::ask;
use crate::report::style::fields;
use crate::report::{advice, words};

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
    /// List all the candidates, with their chances
    #[arg(short, long, conflicts_with = "interactive")]
    list: bool,
    /// Take every legal guess for a possible answer
    #[arg(long)]
    agnostic: bool,
    /// Ask this strategy instead of the exact search
    #[arg(short, long)]
    strategy: Option<String>,
    /// How long to search before settling for the best guess found [default: 1s; none with --strategy; a moment with --boards]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// What "best" means
    #[arg(long, value_enum, default_value = "average")]
    minimize: Objective,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Hint {
    pub fn run(self, output: Output) -> Result<Exit> {
        let (mut game, question) = self.puzzle.load(&self.rows, self.time_limit)?;
        refuse_with_boards(&question, &[("--agnostic", self.agnostic)])?;
        if self.agnostic {
            game.puzzle = game.puzzle.agnostic()?;
        }
        let mut options = AdviceOptions::default();
        options.minimize = self.minimize;
        options.player = self.strategy.filter(|spec| spec != "optimal").map(Player::named);
        let solver = self.machine.solver(game.puzzle.game())?;
        if self.interactive {
            return interactive::run(&solver, &game, question, &options, output);
        }
        let Response { result, position, .. } = ask(solver, &game, &question, &options)?;
        output.result(&result, || {
            let gap = if position.rows().is_empty() { "" } else { "\n" };
            let list = if self.list { advice::all_candidates(&result) } else { String::new() };
            fields(&words::heading(&position)[..1])
                + gap
                + &advice::under_rows(&position, &options, &result)
                + &list
        })?;
        Ok(if result.games == Some(0) { Exit::No } else { Exit::Done })
    }
}
