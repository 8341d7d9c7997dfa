//! The options of a search that may take long.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use deduce::{Shard, Solver};

use super::values::parse_duration;

#[derive(Args)]
#[command(next_help_heading = "Long runs", group(clap::ArgGroup::new("kept").multiple(true)))]
pub struct LongRun {
    /// Stop after this long, such as 90s or 20m, with what is known so far
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Save progress to this file, and resume from it if it exists
    #[arg(long, value_name = "FILE", group = "kept")]
    pub checkpoint: Option<PathBuf>,
    /// Search only the Ith of N shares of the openers; `deduce merge` joins their checkpoints
    #[arg(long, value_name = "I/N", requires = "kept")]
    pub shard: Option<Shard>,
}

impl LongRun {
    /// `solver`, with the checkpoint.
    pub fn apply(&self, solver: Solver) -> Solver {
        match &self.checkpoint {
            Some(path) => solver.with_checkpoint(path, self.shard),
            None => solver,
        }
    }
}
