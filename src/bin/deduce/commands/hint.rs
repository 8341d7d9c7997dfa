//! `deduce hint`

use std::time::Duration;

use clap::Args;
use deduce::{AdviceOptions, Objective, Player, Posed, Result};

use super::{Exit, boards, interactive};
use crate::messages::refuse_with_boards;
use crate::options::values::parse_duration;
use crate::options::{MachineOptions, PuzzleOptions};
use crate::output::Output;
use crate::progress::watched;
use crate::report::style::fields;
use crate::report::{self, words};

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
        let mut options = AdviceOptions::default();
        options.minimize = self.minimize;
        let spec = self.strategy.filter(|spec| spec != "optimal");
        options.player = spec.map(|spec| Player::named(spec).minimizing(self.minimize));
        let puzzle = match self.puzzle.position(&self.rows)? {
            Posed::One(puzzle) => puzzle,
            Posed::Several(position) => {
                refuse_with_boards(&[("--agnostic", self.agnostic)])?;
                let solver = self.machine.solver(position.game())?.with_time_limit(self.time_limit);
                return match self.interactive {
                    true => boards::hint::interactive(&solver, position, &options, output),
                    false => boards::hint::once(solver, &position, &options, output),
                };
            }
        };
        let puzzle = if self.agnostic { puzzle.agnostic()? } else { puzzle };
        let usual = options.player.is_none().then_some(Duration::from_secs(1));
        let solver = self.machine.solver(puzzle.game())?.with_time_limit(self.time_limit.or(usual));
        if self.interactive {
            return interactive::run(&solver, puzzle, &options, output);
        }
        let advice = watched(solver, |solver| solver.advise(&puzzle, &options))?;
        output.result(&advice, || {
            let gap = if puzzle.rows().is_empty() { "" } else { "\n" };
            fields(&words::puzzle(&puzzle)[..1])
                + gap
                + &report::advice::under_rows(&puzzle, &options, &advice)
        })?;
        Ok(if advice.remaining == 0 { Exit::No } else { Exit::Done })
    }
}
