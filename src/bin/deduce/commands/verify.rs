//! `deduce verify`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use deduce::files::{Document, check_outputs};
use deduce::results::Evidence;
use deduce::{Objective, Result, Setting, ShardRecord};

use super::Exit;
use crate::messages::{bad_input, within};
use crate::options::values::parse_duration;
use crate::options::{MachineOptions, PuzzleOptions};
use crate::output::{Output, print};
use crate::progress::followed;
use crate::report;

/// Check a tree or a proof from the plain rules, without searching
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce verify wordle.proof\n  deduce verify tree.csv --game wordle-2021"
)]
pub struct Verify {
    /// A proof or a tree, or - for standard input. Trees in other formats than .json need the game options, and any other file must agree with them
    file: PathBuf,
    /// The turns played before the tree begins, each as GUESS=FEEDBACK
    #[arg(value_name = "ROW")]
    rows: Vec<String>,
    /// What a tree was made for; with `losses`, its games may pass the limit
    #[arg(long, value_enum)]
    minimize: Option<Objective>,

    /// Add each opener that passes to this record, which `deduce merge` joins with those of other shards
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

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
        let (engine, mut document) = (self.machine.engine()?, Document::open(&self.file)?);
        let is_proof = document.kind() == Evidence::Proof;
        if let Some(path) = &self.record {
            check_outputs(&[path], &[&self.file])?;
            document = document.with_record(path)?;
        }
        let mut subject = self.puzzle.subject(&self.rows, self.time_limit)?;
        subject.minimize = self.minimize;
        let (audit, is_assumed) = followed(|stop, listener| {
            let engine = engine.with_stop(stop).with_progress(listener);
            match engine.audit_document(&mut document, &subject) {
                Err(error) if error.setting() == Some(Setting::Game) && !is_proof => {
                    let game = self.puzzle.game.load().map(|game| subject.game = Some(game));
                    (game.and_then(|()| engine.audit_document(&mut document, &subject)), true)
                }
                audit => (audit, false),
            }
        });
        let audit = audit.map_err(|error| within(self.file.display(), &error))?;
        let assumed =
            subject.game.as_ref().filter(|_| is_assumed).and_then(|game| game.puzzle.game().title());
        output.result(&audit, || report::verdict::render(&audit, assumed))?;
        if let Some(path) = self.record.as_ref().filter(|_| audit.valid) {
            if !path.exists() {
                return Err(bad_input(
                    "a record takes a proof about the least total or the fewest losses, with no forced guesses",
                ));
            }
            if !output.json {
                print(&report::records::openers(&ShardRecord::read(path)?.summary(), path))?;
            }
        }
        Ok(if audit.valid && audit.complete { Exit::Done } else { Exit::No })
    }
}
