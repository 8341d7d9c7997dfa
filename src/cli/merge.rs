//! `deduce merge`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use super::output::Output;
use super::progress::watched;
use super::run_options::RunOptions;
use super::solve::Files;
use super::{Exit, safe};
use crate::error::{Error, Result};
use crate::search::{Checkpoint, Journal};

/// Join the checkpoints of shards 1/N to N/N into the result of the whole search
#[derive(Args)]
#[command(after_help = "Example:\n  deduce merge shard1 shard2 shard3 --tree tree.json")]
pub struct Merge {
    /// The checkpoint of each shard, in any order
    #[arg(value_name = "FILE", required = true)]
    checkpoints: Vec<PathBuf>,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    run: RunOptions,
}

impl Merge {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let started = Instant::now();
        let journal = Journal::new(Checkpoint::merge(&self.checkpoints)?);
        if journal.earlier().safe_among.is_some() {
            if !self.files.is_empty() {
                return Err(Error::input(
                    "these shards are from `rank --by safe`, which has no tree and no proof",
                ));
            }
            return safe::run(output, self.run.engine()?, &journal, None, None);
        }
        self.files.check(
            &journal.earlier().puzzle.game,
            &None,
            &self.checkpoints.iter().collect::<Vec<_>>(),
        )?;
        let engine = self.run.engine()?.with_proof(self.files.proof.is_some());
        let solution = watched(engine, |engine| engine.resume(&journal))?;
        self.files.finish(output, &journal.earlier().puzzle, &solution, started)
    }
}
