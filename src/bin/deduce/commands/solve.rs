//! `deduce solve`

use std::path::{Path, PathBuf};

use clap::Args;
use deduce::ask::{self, Response};
use deduce::boards::Boards;
use deduce::files::{check_outputs, save};
use deduce::{Game, Objective, Result, ShardRecord, Solution, Solver, Source, Status, TreeFormat};

use super::Exit;
use crate::messages::{bad_input, refuse_with_boards};
use crate::options::values::svg_path;
use crate::options::{LongRun, MachineOptions, PuzzleOptions};
use crate::output::{Output, note};
use crate::progress::ask;
use crate::report::{self, words};

/// Find an optimal strategy, and prove that none is better
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce solve --tree tree.csv --proof wordle.proof\n  deduce solve salet=BBYBB",
    mut_arg("proof", |proof| proof.group("kept"))
)]
pub struct Solve {
    /// The turns played so far, each as GUESS=FEEDBACK
    #[arg(value_name = "ROW")]
    rows: Vec<String>,
    /// What "optimal" means
    #[arg(long, value_enum, default_value = "worst")]
    minimize: Objective,

    /// With --minimize losses: a game is lost if it takes more than this, and none may pass --max-guesses
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=65_535))]
    within: Option<u32>,
    /// A tree to improve on, in any format that `deduce verify` reads
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,

    /// With --shard: leave out the openers that this record of `deduce verify` rules out
    #[arg(long, value_name = "FILE", requires = "shard")]
    checked: Option<PathBuf>,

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
    /// Write a cheat sheet: a page to print, with the first guesses of the tree
    #[arg(long, value_name = "FILE.html")]
    sheet: Option<PathBuf>,
    /// The guesses of each game that the sheet shows
    #[arg(long, value_name = "N", default_value_t = 2, requires = "sheet", value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
    /// Write a proof that `deduce verify` can check; with -, to standard output
    #[arg(long, value_name = "FILE")]
    pub proof: Option<PathBuf>,
    /// Write a chart of how long the tree's games are, as SVG
    #[arg(long, value_name = "FILE", value_parser = svg_path)]
    plot: Option<PathBuf>,
}

impl Solve {
    pub fn run(self, output: Output) -> Result<Exit> {
        let (game, question) = self.puzzle.load(&self.rows, self.long.time_limit)?;
        let checkpoint = self.long.checkpoint.as_deref();
        refuse_with_boards(
            &question,
            &[
                ("--plot", self.files.plot.is_some()),
                ("--sheet", self.files.sheet.is_some()),
                ("--checkpoint", checkpoint.is_some()),
            ],
        )?;
        let inputs: Vec<&Path> = self
            .puzzle
            .game
            .inputs()
            .into_iter()
            .chain(self.start.as_deref())
            .chain(self.checked.as_deref())
            .collect();
        self.files.check(game.puzzle.game(), question.boards, checkpoint, &inputs)?;

        let start = self.start.map(Source::read_proof).transpose()?;
        let request = ask::Solve {
            minimize: Some(self.minimize),
            within: self.within,
            proof: self.files.proof.is_some(),
            start,
        };
        let mut solver = self.files.apply(self.long.apply(self.machine.solver(game.puzzle.game())?));
        if let Some(shard) = self.long.shard {
            solver = solver.with_shard(shard, self.checked.map(ShardRecord::read).transpose()?);
        }
        let Response { result, position, .. } = ask(solver, &game, &question, &request)?;
        self.files.finish(output, &position, &result)
    }
}

/// Fails now if a strategy for so many `boards` cannot be written to `path` later.
pub(super) fn check_tree_format(path: Option<&Path>, game: &Game, boards: Option<usize>) -> Result<()> {
    match path.map(|path| TreeFormat::of(path, game)).transpose()? {
        Some(format) if format != TreeFormat::Json && boards > Some(1) => {
            Err(bad_input("with --boards, --tree writes only .json"))
        }
        _ => Ok(()),
    }
}

impl Files {
    pub fn is_empty(&self) -> bool {
        self.paths().next().is_none()
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.tree, &self.sheet, &self.proof, &self.plot].into_iter().filter_map(Option::as_deref)
    }

    /// `solver`, which writes the proof as it goes.
    pub fn apply(&self, solver: Solver) -> Solver {
        match &self.proof {
            _ if self.is_proof_printed() => solver.with_proof_stream(std::io::stdout),
            Some(path) => solver.with_proof_file(path),
            None => solver,
        }
    }

    fn is_proof_printed(&self) -> bool {
        self.proof.as_deref() == Some(Path::new("-"))
    }

    /// Fails now if one of the files, or `checkpoint`, cannot be written later.
    pub fn check(
        &self,
        game: &Game,
        boards: Option<usize>,
        checkpoint: Option<&Path>,
        inputs: &[&Path],
    ) -> Result<()> {
        check_tree_format(self.tree.as_deref(), game, boards)?;
        let printed = self.proof.as_deref().filter(|_| self.is_proof_printed());
        let outputs: Vec<_> = self.paths().filter(|&path| Some(path) != printed).chain(checkpoint).collect();
        check_outputs(&outputs, inputs)
    }

    /// Prints the solution and writes its files. Each happens even if another fails.
    pub fn finish(&self, output: Output, position: &Boards, solution: &Solution) -> Result<Exit> {
        let output = Output { is_aside: self.is_proof_printed(), ..output };
        let printed = output.result(solution, || report::solution::render(position, solution));
        let tree = self.tree.as_ref().map(|path| match (solution.tree(), &solution.playbook) {
            (Some(tree), _) => tree.save(path),
            (_, Some(playbook)) => save(path, playbook.to_bytes()),
            _ => missing("tree", path),
        });
        let sheet = self.sheet.as_ref().map(|path| match solution.tree() {
            Some(tree) => save(path, tree.to_bytes(TreeFormat::Sheet(self.depth))?),
            None => missing("tree", path),
        });
        let is_missing = !solution.has_saved_proof && solution.save_error.is_none();
        let proof = self.proof.as_ref().filter(|_| is_missing).map(|path| missing("proof", path));
        let plot = self.plot.as_ref().map(|path| match &solution.figures {
            Some(figures) => {
                let name = if solution.status == Status::Optimal { "optimal" } else { "best found" };
                save(
                    path,
                    report::plot::distributions(
                        &position.each()[0],
                        &[(name, figures.mean, &figures.distribution)],
                    )?,
                )
            }
            None => missing("tree to chart", path),
        });
        [tree, sheet, proof, plot].into_iter().flatten().fold(printed, Result::and)?;
        solution.memory_error.clone().or(solution.save_error.clone()).map_or(Ok(()), Err)?;

        let proven = solution.proven.map(u128::from);
        if let Some(proven) = proven.filter(|&proven| proven < solution.lower_bound) {
            note(format!(
                "the time was enough to write the proof of a lower bound of {} only",
                words::count(proven)
            ));
        }
        let lacks_proof = self.proof.is_some() && proven != Some(solution.lower_bound);
        Ok(if solution.status == Status::Optimal && lacks_proof {
            Exit::Stopped
        } else {
            solution.status.into()
        })
    }
}

/// A file that there is nothing to write to is no error.
fn missing(what: &str, path: &Path) -> Result<()> {
    note(format!("there is no {what} to write to {}", path.display()));
    Ok(())
}
