//! `deduce info`

use clap::Args;
use deduce::Result;

use super::Exit;
use crate::messages;
use crate::options::PuzzleOptions;
use crate::output::Output;
use crate::report::{style, words};

/// Show the game as it was understood
#[derive(Args)]
#[command(after_help = "Example:\n  deduce info --answers words.txt")]
pub struct Info {
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Info {
    pub fn run(self, output: Output) -> Result<Exit> {
        /// The most letters to show.
        const SHOWN: usize = 60;
        let (loaded, question) = self.puzzle.load(&[], None)?;
        let mut description = loaded.describe();
        description.notes = loaded.notes.iter().map(messages::note).collect();
        let position = question.pose(loaded.puzzle)?;
        let (mut lines, puzzle) = (words::heading(&position), position.each().swap_remove(0));
        let (game, letters) = (puzzle.game(), puzzle.letter_marks()?);
        output.result(&description, || {
            lines.push(("Answers", words::names(game, game.answers(), 6)));
            lines.extend(description.compare.clone().map(|compare| ("Compare", compare)));
            for (at, group) in description.twins.iter().flatten().enumerate() {
                lines.push((if at == 0 { "Identical" } else { "" }, group.join(", ")));
            }
            lines.extend(description.length.map(|length| ("Length", length.to_string())));
            if let Some(weight) = description.weight {
                let mut likeliest = game.answers().to_vec();
                likeliest.sort_by_key(|&answer| std::cmp::Reverse(game.weight(answer)));
                let [most, least] = [likeliest[0], likeliest[likeliest.len() - 1]]
                    .map(|answer| format!("{} ({})", words::count(game.weight(answer)), game.name(answer)));
                lines.push(("Weights", format!("{} in all, from {least} to {most}", words::count(weight))));
            }
            if !letters.is_empty() {
                let shown: String = letters.iter().take(SHOWN).map(|&(letter, _)| letter).collect();
                let more = if letters.len() > SHOWN { "…" } else { "" };
                lines.push(("Letters", format!("{} ({shown}{more})", words::count(letters.len()))));
            }
            style::fields(&lines)
        })?;
        Ok(Exit::Done)
    }
}
