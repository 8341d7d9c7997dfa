//! `deduce solve`

use std::path::{Path, PathBuf};

use clap::Args;
use deduce::{
    Game, Objective, Posed, Puzzle, Result, Solution, Source, Status, Tree, TreeFormat, check_outputs, save,
};

use super::{Exit, boards};
use crate::messages::{self, bad_input, refuse_with_boards};
use crate::options::values::svg_path;
use crate::options::{LongRun, MachineOptions, PuzzleOptions};
use crate::output::{Output, note};
use crate::progress::watched;
use crate::report::{self, words};

/// Find an optimal strategy, and prove that none is better
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce solve --tree tree.csv --proof wordle.proof\n  deduce solve salet=BBYBB",
    mut_arg("shard", |shard| shard.conflicts_with("proof"))
)]
pub struct Solve {
    /// The turns played so far, each as GUESS=FEEDBACK
    #[arg(value_name = "ROW")]
    rows: Vec<String>,
    /// What "optimal" means
    #[arg(long, value_enum, default_value = "worst")]
    minimize: Objective,

    /// A tree to improve on, in any format that `deduce verify` reads
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,

    #[command(flatten)]
    long: LongRun,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

/// The files that a solution can be written to.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Files {
    /// Write the tree, as .json, .csv, .tsv (a row for each turn), .tree (Selby), .js (Olson), .dot or .html
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// Write a proof that `deduce verify` can check
    #[arg(long, value_name = "FILE")]
    pub proof: Option<PathBuf>,
    /// Write a chart of how long the tree's games are, as SVG
    #[arg(long, value_name = "FILE", value_parser = svg_path)]
    plot: Option<PathBuf>,
}

impl Solve {
    pub fn run(self, output: Output) -> Result<Exit> {
        let mut puzzle = match self.puzzle.position(&self.rows)? {
            Posed::One(puzzle) => puzzle,
            Posed::Several(mut position) => {
                refuse_with_boards(&[
                    ("--proof", self.files.proof.is_some()),
                    ("--plot", self.files.plot.is_some()),
                    ("--start", self.start.is_some()),
                    ("--checkpoint", self.long.checkpoint.is_some()),
                ])?;
                if self.minimize == Objective::Worst && !self.puzzle.has_limit() {
                    position = position.with_max_guesses(None);
                }
                let tree = self.files.tree.as_deref();
                check_outputs(tree.as_slice(), &self.puzzle.game.inputs())?;
                return boards::solve(
                    self.long.apply(self.machine.solver(position.game())?),
                    &position,
                    self.minimize,
                    tree,
                    output,
                );
            }
        };
        if self.minimize == Objective::Worst && !self.puzzle.has_limit() {
            puzzle = puzzle.with_max_guesses(None);
        }
        let inputs: Vec<&Path> = self.puzzle.game.inputs().into_iter().chain(self.start.as_deref()).collect();
        self.files.check(puzzle.game(), self.long.checkpoint.as_deref(), &inputs)?;
        let start = self.start.as_deref().map(|path| read_start(path, &puzzle)).transpose()?;
        let solver =
            self.long.apply(self.machine.solver(puzzle.game())?).with_proof(self.files.proof.is_some());
        let solution = watched(solver, |solver| match &start {
            Some(start) => solver.improve(&puzzle, self.minimize, start),
            None => solver.solve(&puzzle, self.minimize),
        })?;
        let exit = self.files.finish(output, &puzzle, &solution)?;
        solution.save_error().cloned().map_or(Ok(exit), Err)
    }
}

/// A fault in the file is bad input here, where for `verify` it is the answer.
fn read_start(path: &Path, puzzle: &Puzzle) -> Result<Tree> {
    let tree = Tree::from_bytes(Source::read_proof(path)?.bytes(), Some(puzzle));
    tree.map_err(|fault| bad_input(format!("--start {}: {}", path.display(), messages::error(&fault))))
}

impl Files {
    pub fn is_empty(&self) -> bool {
        self.tree.is_none() && self.proof.is_none() && self.plot.is_none()
    }

    /// Fails now if one of the files, or `checkpoint`, cannot be written later.
    pub fn check(&self, game: &Game, checkpoint: Option<&Path>, inputs: &[&Path]) -> Result<()> {
        self.tree.as_ref().map(|path| TreeFormat::of(path, game)).transpose()?;
        let outputs: Vec<_> = [self.tree.as_deref(), self.proof.as_deref(), self.plot.as_deref(), checkpoint]
            .into_iter()
            .flatten()
            .collect();
        check_outputs(&outputs, inputs)
    }

    /// Prints the solution and writes its files. Each happens even if another fails.
    pub fn finish(&self, output: Output, puzzle: &Puzzle, solution: &Solution) -> Result<Exit> {
        let summary = solution.summary();
        let printed = output.result(&summary, || report::solution::render(puzzle, &summary, solution.tree()));
        let tree = self
            .tree
            .as_ref()
            .map(|path| solution.tree().map_or_else(|| missing("tree", path), |tree| tree.save(path)));
        let proof = self
            .proof
            .as_ref()
            .map(|path| solution.proof().map_or_else(|| missing("proof", path), |proof| proof.save(path)));
        let plot = self.plot.as_ref().map(|path| match solution.tree().map(Tree::stats) {
            Some(stats) => {
                let name = if summary.status == Status::Optimal { "optimal" } else { "best found" };
                save(
                    path,
                    report::plot::distributions(puzzle, &[(name, stats.mean(), stats.distribution())])?,
                )
            }
            None => missing("tree to chart", path),
        });
        printed.and(tree.transpose()).and(proof.transpose()).and(plot.transpose())?;
        solution.memory_error().cloned().map_or(Ok(()), Err)?;
        if let Some(proven) = summary.proven.filter(|&proven| proven < summary.lower_bound) {
            note(format!(
                "the time was enough to write the proof of a lower bound of {} only",
                words::count(proven)
            ));
        }
        let lacks_proof = self.proof.is_some() && summary.proven != Some(summary.lower_bound);
        Ok(if summary.status == Status::Optimal && lacks_proof {
            Exit::Stopped
        } else {
            summary.status.into()
        })
    }
}

/// A file that there is nothing to write to is no error.
pub(super) fn missing(what: &str, path: &Path) -> Result<()> {
    note(format!("there is no {what} to write to {}", path.display()));
    Ok(())
}
