//! `deduce score`

use clap::Args;
use serde_json::json;

use super::Exit;
use super::game_options::GameOptions;
use super::output::Output;
use crate::error::Result;
use crate::game::Game;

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
        if game.find(&self.guess).is_none() || game.find(&self.secret).is_none() {
            game = Game::from_words([&self.secret], [&self.guess])?;
        }
        let feedback = game.feedback_text(game.feedback(game.guess(&self.guess)?, game.guess(&self.secret)?));
        output.result(|| json!({"feedback": feedback}), || format!("{feedback}\n"))?;
        Ok(Exit::Done)
    }
}
