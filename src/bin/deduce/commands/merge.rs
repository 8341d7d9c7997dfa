//! `deduce merge`

use std::path::PathBuf;

use clap::Args;
use deduce::{Checkpoint, Result, ShardRecord, Source};

use super::solve::Files;
use super::{Exit, rank};
use crate::messages::{bad_input, within};
use crate::options::MachineOptions;
use crate::output::Output;
use crate::progress::watched;
use crate::report::ranking;

/// Join the checkpoints of shards 1/N to N/N into the result of the whole search, or add up their records
#[derive(Args)]
#[command(after_help = "Example:\n  deduce merge shard1 shard2 shard3 --tree tree.json")]
pub struct Merge {
    /// The checkpoint or the record of each shard, in any order
    #[arg(value_name = "FILE", required = true)]
    checkpoints: Vec<PathBuf>,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Merge {
    pub fn run(self, output: Output) -> Result<Exit> {
        let first = &self.checkpoints[0];
        if first.is_file() && ShardRecord::is_format_of(Source::read_proof(first)?.bytes()) {
            return self.add_up_records(output);
        }
        let read = |path: &PathBuf| Ok((path.display().to_string(), Checkpoint::read(path)?));
        let merged = Checkpoint::merge(self.checkpoints.iter().map(read).collect::<Result<_>>()?)?;
        let puzzle = merged.puzzle();
        let solver = self.files.apply(self.machine.solver(puzzle.game())?);
        if merged.objective().is_none() {
            if !self.files.is_empty() {
                return Err(bad_input("these checkpoints are from `rank`, which has no tree and no proof"));
            }
            let found = watched(solver, |solver| solver.resume_ranking(&merged))?;
            output.result(&found, || ranking::render(puzzle, &Default::default(), &found))?;
            return rank::exit(&found);
        }
        let inputs: Vec<_> = self.checkpoints.iter().map(PathBuf::as_path).collect();
        self.files.check(puzzle.game(), None, None, &inputs)?;
        let solution = watched(solver, |solver| solver.resume(&merged))?;
        self.files.finish(output, &puzzle.clone().into(), &solution)
    }

    fn add_up_records(&self, output: Output) -> Result<Exit> {
        if !self.files.is_empty() {
            return Err(bad_input("records hold no tree and no proof; merge the checkpoints for those"));
        }
        let mut merged = ShardRecord::read(&self.checkpoints[0])?;
        for path in &self.checkpoints[1..] {
            merged.merge(ShardRecord::read(path)?).map_err(|error| within(path.display(), &error))?;
        }
        let checked = merged.summary();
        output.result(&checked, || crate::report::records::render(&checked))?;
        Ok(if checked.settled { Exit::Done } else { Exit::Stopped })
    }
}
