//! `deduce info`

use clap::Args;
use serde_json::json;

use super::Exit;
use super::game_options::PuzzleOptions;
use super::output::Output;
use crate::error::Result;
use crate::input::count_text;
use crate::report::{style, words};

/// Show the game as it was understood
#[derive(Args)]
#[command(after_help = "Example:\n  deduce info --answers words.txt")]
pub struct Info {
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Info {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let puzzle = self.puzzle.puzzle(&[])?;
        let game = &puzzle.game;
        let length = game.letters().map(|spelling| spelling.length);
        let json =
            || json!({"answers": game.answers().len(), "guesses": game.guesses().len(), "length": length});
        let text = || {
            let mut lines = words::puzzle(&puzzle);
            lines.push(("Answers", words::names(game, game.answers(), 6)));
            if let Some(spelling) = game.letters() {
                let mut alphabet = spelling.alphabet.clone();
                alphabet.sort();
                let shown = alphabet[..alphabet.len().min(60)].concat()
                    + if alphabet.len() > 60 { "…" } else { "" };
                lines.push(("Length", spelling.length.to_string()));
                lines.push(("Letters", format!("{} ({shown})", count_text(alphabet.len()))));
            }
            style::fields(&lines)
        };
        output.result(json, text)?;
        Ok(Exit::Done)
    }
}
