//! `deduce convert`

use std::path::PathBuf;

use clap::Args;
use deduce::files::{check_outputs, save};
use deduce::{Result, Setting, Source, Tree, TreeFormat};

use super::Exit;
use crate::messages::{bad_input, refuse_with_boards, within};
use crate::options::PuzzleOptions;
use crate::output::{Output, note};
use crate::report::words;

/// Write a tree, or the tree of a proof, in another format
#[derive(Args)]
#[command(after_help = "Example:\n  deduce convert tree.csv tree.html --game wordle-2021")]
pub struct Convert {
    /// A tree in any format. Only those in other formats than .json need the game options
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The new file: .json, .csv, .tsv (a row for each turn), .tree (Selby), .js (Olson), .dot or .html
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The turns played before the tree begins, each as GUESS=FEEDBACK
    #[arg(value_name = "ROW")]
    rows: Vec<String>,
    /// Write a cheat sheet instead: a page to print, with only this many guesses of each game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Convert {
    pub fn run(self, output: Output) -> Result<Exit> {
        check_outputs(&[&self.output], &[self.puzzle.game.inputs(), vec![&self.input]].concat())?;
        let source = Source::read_proof(&self.input)?;
        let tree = match Tree::from_bytes(source.bytes(), None) {
            Err(error) if error.setting() == Some(Setting::Game) => {
                let (game, question) = self.puzzle.load(&self.rows, None)?;
                refuse_with_boards(&question, &[("convert", true)])?;
                Tree::from_bytes(source.bytes(), question.pose(game.puzzle)?.only().as_ref())
            }
            outcome => outcome,
        };
        let tree = tree.map_err(|error| within(self.input.display(), &error))?;
        let (audit, stats) = (tree.verify()?, tree.stats());
        if !audit.complete {
            note(format!("the tree has no game for {}", words::list(&audit.missing, 3)));
        }
        match (self.depth, TreeFormat::of(&self.output, tree.puzzle().game())?) {
            (None, _) => tree.save(&self.output)?,
            (Some(depth), TreeFormat::Html) => save(&self.output, tree.to_bytes(TreeFormat::Sheet(depth))?)?,
            _ => {
                return Err(bad_input(
                    "with --depth the new file is a page, so its name should end in .html",
                ));
            }
        }
        output.result(&audit, || {
            let (games, total) =
                (words::counted(stats.games(), "game", "games"), words::guesses(stats.total()));
            format!(
                "Wrote {games} to {}: {total} in all, {} at worst.\n",
                self.output.display(),
                stats.worst()
            )
        })?;
        Ok(Exit::Done)
    }
}
