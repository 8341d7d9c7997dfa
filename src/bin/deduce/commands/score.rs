//! `deduce score`

use clap::Args;
use deduce::Result;

use super::Exit;
use crate::options::GameOptions;
use crate::output::Output;
use crate::report::rows;

/// Show the feedback for one guess and one secret
#[derive(Args)]
#[command(after_help = "Example:\n  deduce score error elder")]
pub struct Score {
    /// In word games, any word will do
    guess: String,
    /// Any word of the same length
    secret: String,
    #[command(flatten)]
    game: GameOptions,
}

impl Score {
    pub fn run(self, output: Output) -> Result<Exit> {
        let start = self.game.load()?.puzzle;
        let game = start.game();
        let scored = game.score(&self.guess, &self.secret)?;
        let columns = if game.columns().is_empty() {
            String::new()
        } else {
            rows::rows(game, &[game.row(&scored.to_string())?])
        };
        output.result(&scored, || format!("{columns}{}\n", scored.feedback))?;
        Ok(Exit::Done)
    }
}
