//! `deduce convert`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::Exit;
use super::output::{Output, note};
use super::puzzle_options::PuzzleOptions;
use crate::error::Result;
use crate::input::check_outputs;
use crate::proof::read_tree;
use crate::report::words;

/// Write a tree, or the tree of a proof, in another format
#[derive(Args)]
#[command(after_help = "Example:\n  deduce convert tree.csv tree.html --game wordle-2021")]
pub struct Convert {
    /// A tree in any format. Only those in other formats than .json need the game options
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The new file: .json, .csv, .tree (Selby), .js (Olson), .dot or .html
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The turns played before the tree begins, each as GUESS=FEEDBACK
    #[arg(value_name = "ROW")]
    rows: Vec<String>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Convert {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        check_outputs(
            &[&Some(self.output.clone())],
            &[self.puzzle.game.inputs(), vec![&self.input]].concat(),
        )?;
        let tree = read_tree(&self.input, None, || self.puzzle.puzzle(&self.rows))?;
        let missing = tree.check().map_err(|error| error.at(self.input.display()))?;
        if !missing.is_empty() {
            note(format!("the tree has no game for {}", words::names(&tree.puzzle().game, &missing, 3)));
        }
        tree.save(&self.output)?;
        let stats = tree.stats();
        let json = || json!({"games": stats.games(), "total": stats.total(), "worst": stats.worst(), "complete": missing.is_empty()});
        let games = words::counted(stats.games(), "game", "games");
        output.result(json, || {
            format!(
                "Wrote {games} to {}: {} in all, {} at worst.\n",
                self.output.display(),
                words::guesses(stats.total()),
                stats.worst()
            )
        })?;
        Ok(Exit::Done)
    }
}
