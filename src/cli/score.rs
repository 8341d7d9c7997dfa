//! `deduce score`

use clap::Args;
use serde_json::json;

use super::Exit;
use super::game_options::GameOptions;
use super::output::Output;
use crate::error::Result;
use crate::game::{Game, Row};
use crate::report::board;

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
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let mut game = self.game.game()?;
        if let Some(spelling) = game.letters() {
            let [guess, secret] =
                [&self.guess, &self.secret].map(|word| vec![spelling.lower_case(word.trim())]);
            game = Game::spelled(secret, guess, spelling.letters)?;
        }
        let row = Row::scored(&game, game.guess(&self.guess)?, game.guess(&self.secret)?);
        let feedback = game.feedback_text(row.feedback);
        let text = || {
            if game.length().is_some() {
                format!("{feedback}\n")
            } else {
                format!("{}{feedback}\n", board::rows(&game, &[row]))
            }
        };
        output.result(|| json!({"feedback": feedback}), text)?;
        Ok(Exit::Done)
    }
}
