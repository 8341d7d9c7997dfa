//! `deduce solve`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use serde_json::json;

use super::Exit;
use super::game_options::PuzzleOptions;
use super::output::{Output, note};
use super::progress::watched;
use super::run_options::RunOptions;
use crate::error::{Error, Result};
use crate::game::{Objective, Puzzle};
use crate::input::check_writable;
use crate::report;
use crate::search::{Solution, Status};
use crate::tree::{Format, Tree};

/// Find an optimal strategy, and prove that none is better
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce solve --tree tree.csv --proof wordle.proof\n  deduce solve salet=BBYBB"
)]
pub struct Solve {
    /// The turns played so far, each as GUESS=FEEDBACK
    #[arg(value_name = "ROW")]
    rows: Vec<String>,
    /// What "optimal" means
    #[arg(long, value_enum, default_value = "worst")]
    minimize: Objective,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    run: RunOptions,
}

/// The files that a solution can be written to.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Files {
    /// Write the tree, as .json or .csv
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// Write a proof that `deduce verify` can check
    #[arg(long, value_name = "FILE")]
    pub proof: Option<PathBuf>,
}

impl Solve {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let started = Instant::now();
        let mut puzzle = self.puzzle.puzzle(&self.rows)?;
        if self.minimize == Objective::Worst && !self.puzzle.has_limit() {
            puzzle.limit = None;
        }
        self.files.check()?;
        let engine = self.run.engine()?.with_proof(self.files.proof.is_some());
        let solution = watched(engine, |engine| engine.solve(&puzzle, self.minimize))?;
        self.files.finish(output, &puzzle, &solution, started)
    }
}

impl Files {
    pub fn check(&self) -> Result<()> {
        self.tree.as_deref().map(Format::of).transpose()?;
        if let Some(path) = self.tree.as_ref().filter(|_| self.tree == self.proof) {
            return Err(Error::input(format!("--tree and --proof both name {}", path.display())));
        }
        [&self.tree, &self.proof].into_iter().flatten().try_for_each(|path| check_writable(path))
    }

    /// Prints the solution and writes its files. Each happens even if another fails.
    pub(super) fn finish(
        &self,
        output: Output,
        puzzle: &Puzzle,
        solution: &Solution,
        started: Instant,
    ) -> Result<Exit> {
        let stats = solution.tree().map(Tree::stats);
        let json = || {
            json!({
                "status": solution.status,
                "first": solution.tree().map(|tree| puzzle.game.name(tree.first())),
                "worst": stats.as_ref().map(|stats| stats.worst()),
                "total": stats.as_ref().map(|stats| stats.total()),
                "mean": stats.as_ref().map(|stats| stats.mean()),
                "distribution": stats.as_ref().map(|stats| stats.distribution()),
                "lower_bound": solution.lower_bound,
                "answers": puzzle.candidates().len(),
                "nodes": solution.nodes,
                "seconds": started.elapsed().as_secs_f64(),
            })
        };
        let printed = output.result(json, || report::solution::render(puzzle, solution));
        let tree =
            save(&self.tree, "tree", solution.tree().map(|tree| move |path: &PathBuf| tree.save(path)));
        let proof =
            save(&self.proof, "proof", solution.proof().map(|proof| move |path: &PathBuf| proof.save(path)));
        printed.and(tree).and(proof)?;
        Ok(match solution.status {
            Status::Optimal => Exit::Done,
            Status::Impossible => Exit::No,
            Status::Stopped => Exit::Stopped,
        })
    }
}

fn save(
    path: &Option<PathBuf>,
    what: &str,
    write: Option<impl FnOnce(&PathBuf) -> Result<()>>,
) -> Result<()> {
    match (path, write) {
        (Some(path), Some(write)) => write(path)?,
        (Some(path), None) => note(format!("there is no {what} to write to {}", path.display())),
        (None, _) => {}
    }
    Ok(())
}
