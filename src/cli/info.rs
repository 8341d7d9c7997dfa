//! `deduce info`

use clap::Args;
use serde_json::json;

use super::Exit;
use super::output::Output;
use super::puzzle_options::PuzzleOptions;
use crate::error::Result;
use crate::game::Rules;
use crate::game::attributes::Attribute;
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
        let loaded = self.puzzle.game.load()?;
        let puzzle = self.puzzle.puzzle_in(loaded.game, &[])?;
        let game = &puzzle.game;
        let compare = match game.rules() {
            Rules::Table(table) => Some(table.list.iter().map(Attribute::text).collect::<Vec<_>>().join(",")),
            _ => None,
        };
        let json = || json!({"answers": game.answers().len(), "guesses": game.guesses().len(), "length": game.length(), "compare": compare, "notes": loaded.notes});
        let text = || {
            let mut lines = words::puzzle(&puzzle);
            lines.push(("Answers", words::names(game, game.answers(), 6)));
            lines.extend(compare.clone().map(|compare| ("Compare", compare)));
            lines.extend(game.length().map(|length| ("Length", length.to_string())));
            if let Some(spelling) = game.letters() {
                let mut alphabet = spelling.alphabet.clone();
                alphabet.sort();
                let shown = alphabet[..alphabet.len().min(60)].concat()
                    + if alphabet.len() > 60 { "…" } else { "" };

                lines.push(("Letters", format!("{} ({shown})", count_text(alphabet.len()))));
            }
            style::fields(&lines)
        };
        output.result(json, text)?;
        Ok(Exit::Done)
    }
}
