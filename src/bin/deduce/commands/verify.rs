//! `deduce verify`

use std::path::PathBuf;
use std::time::Duration;

use crate::options::values::parse_duration;
use crate::progress::followed;
use clap::Args;
use deduce::boards::Playbook;
use deduce::{ErrorKind, Posed};
use deduce::{Objective, Result, Setting, Source};

use super::{Exit, boards};
use crate::messages::within;
use crate::options::{MachineOptions, PuzzleOptions};
use crate::output::Output;
use crate::report;

/// Check a tree or a proof from the plain rules, without searching
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce verify wordle.proof\n  deduce verify tree.csv --game wordle-2021"
)]
pub struct Verify {
    /// A proof or a tree. Trees in other formats than .json need the game options, and any other file must agree with them
    file: PathBuf,
    /// The turns played before the tree begins, each as GUESS=FEEDBACK
    #[arg(value_name = "ROW")]
    rows: Vec<String>,
    /// What a tree was made for; with `losses`, its games may pass the limit
    #[arg(long, value_enum)]
    minimize: Option<Objective>,

    /// Give up on a proof after this long, such as 90s or 20m
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Verify {
    pub fn run(self, output: Output) -> Result<Exit> {
        let (engine, source) = (self.machine.engine()?, Source::read_proof(&self.file)?);
        if Playbook::is_format_of(source.bytes()) {
            return boards::verify(source.bytes(), &self.puzzle.subject(&self.rows)?, output)
                .map_err(|error| within(self.file.display(), &error));
        }
        let named = followed(|stop, listener| {
            engine.clone().with_stop(stop).with_progress(listener).audit_within(
                self.time_limit,
                source.bytes(),
                None,
            )
        });
        let (audit, assumed) = match named {
            Err(error) if error.setting() == Some(Setting::Game) => {
                let puzzle = self.puzzle.puzzle(&self.rows)?;
                (engine.audit(source.bytes(), Some(&puzzle)), Some(puzzle))
            }
            outcome => (outcome, None),
        };
        let mut audit = audit.map_err(|error| within(self.file.display(), &error))?;
        if let Some(tree) = audit
            .tree
            .clone()
            .filter(|_| self.minimize == Some(Objective::Losses) && audit.minimize.is_none())
        {
            audit = tree.playing_on().verify()?.audit();
        }
        if let Some(puzzle) = audit.puzzle.clone().filter(|_| assumed.is_none()) {
            match self.puzzle.subject(&self.rows)?.check(&Posed::One(puzzle)) {
                Err(fault) if fault.kind() == ErrorKind::Invalid => audit = audit.refused(fault),
                outcome => outcome?,
            }
        }
        if self.minimize.zip(audit.minimize).is_some_and(|(named, own)| named != own) {
            audit = audit.refused("the file is about another aim than --minimize names");
        }
        output.result(&audit, || report::verdict::render(&audit, assumed.as_ref()))?;
        Ok(if audit.valid && audit.complete { Exit::Done } else { Exit::No })
    }
}
