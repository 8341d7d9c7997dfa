//! `deduce matrix`

use clap::Args;
use deduce::Result;
use deduce::files::check_outputs;

use super::Exit;
use crate::options::{GameOptions, MatrixFiles};
use crate::output::Output;
use crate::report::words;

/// Write the feedback of every guess against every answer
#[derive(Args)]
#[command(after_help = "Example:\n  deduce matrix pegs.csv --game mastermind:3x4")]
pub struct Matrix {
    /// The new file: .csv, or .npy, which gets a .names.json beside it. --matrix reads either
    #[arg(value_name = "OUT")]
    output: MatrixFiles,
    #[command(flatten)]
    game: GameOptions,
}

impl Matrix {
    pub fn run(self, output: Output) -> Result<Exit> {
        let files = self.output.paths();
        check_outputs(&files, &self.game.inputs())?;
        let loaded = self.game.load()?;
        let game = loaded.puzzle.game();
        game.save_matrix(&self.output.cells)?;
        output.result(&loaded.describe(), || {
            let files: Vec<String> = files.iter().map(|path| path.display().to_string()).collect();
            format!("Wrote {} to {}.\n", words::game(game), files.join(" and "))
        })?;
        Ok(Exit::Done)
    }
}
