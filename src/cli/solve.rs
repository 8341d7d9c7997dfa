//! `deduce solve`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use serde_json::{Value, json};

use super::Exit;
use super::long_run::LongRun;
use super::output::{Output, note};
use super::progress::watched;
use super::puzzle_options::PuzzleOptions;
use super::run_options::RunOptions;
use crate::error::Result;
use crate::game::{Game, Objective, Puzzle};
use crate::input::{check_outputs, count_text};
use crate::report;
use crate::search::{Checkpoint, Reason, Solution, Status};
use crate::tree::{Format, Tree};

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
    #[command(flatten)]
    long: LongRun,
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
    /// Write the tree, as .json, .csv, .tree (Selby), .js (Olson), .dot or .html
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
        self.files.check(&puzzle.game, &self.long.checkpoint, &self.puzzle.game.inputs())?;
        let journal = self.long.journal(Checkpoint::empty(&puzzle, self.minimize, self.long.shard))?;
        let engine =
            self.run.engine()?.with_proof(self.files.proof.is_some()).with_time_limit(self.long.time_limit);
        let solution = watched(engine, |engine| engine.resume(&journal))?;
        let exit = self.files.finish(output, &puzzle, &solution, started)?;
        journal.outcome().map(|()| exit)
    }
}

impl Files {
    pub fn is_empty(&self) -> bool {
        self.tree.is_none() && self.proof.is_none()
    }

    /// Fails now if one of the files, or `checkpoint`, cannot be written later.
    pub fn check(&self, game: &Game, checkpoint: &Option<PathBuf>, inputs: &[&PathBuf]) -> Result<()> {
        self.tree.as_deref().map(|path| Format::of(path, game)).transpose()?;
        check_outputs(&[&self.tree, &self.proof, checkpoint], inputs)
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
                "probes": solution.tree().map(|tree| tree.probes().0),
                "lower_bound": solution.lower_bound,
                "reason": solution.reason.as_ref().map(|reason| reason_fields(&puzzle.game, reason)),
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
        let proven = solution.proof().map(|proof| proof.lower_bound);
        if let Some(proven) = proven.filter(|&proven| proven < solution.lower_bound) {
            note(format!(
                "the time was enough to write the proof of a lower bound of {} only",
                count_text(proven)
            ));
        }
        Ok(match solution.status {
            Status::Optimal if self.proof.is_some() && proven != Some(solution.lower_bound) => Exit::Stopped,
            Status::Optimal | Status::Partial => Exit::Done,
            Status::Impossible => Exit::No,
            Status::Stopped => Exit::Stopped,
        })
    }
}

fn reason_fields(game: &Game, reason: &Reason) -> Value {
    json!({
        "rows": reason.rows.iter().map(|row| row.text(game)).collect::<Value>(),
        "forced": reason.forced,
        "turns": reason.turns,
        "words": reason.words.iter().map(|&word| game.name(word)).collect::<Value>(),
    })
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
