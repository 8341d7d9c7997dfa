//! What a feedback is made of, for programs that draw one or let people tap it in.

use serde::{Deserialize, Serialize};

use super::attributes::Compare;
use super::{Feedback, Game, Mark, Rules};

/// The parts of a game's feedback. One value from each tile, joined, is a feedback as rows write it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    /// One for each letter or column, or one for each colour of peg. A rule of your own has none.
    pub tiles: Vec<Tile>,
    /// The feedback that wins. Where this is `WIN`, another answer may match on every tile.
    pub win: String,
}

/// One part of a [`Layout`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tile {
    /// The name of its column or of its colour of peg. The tile of a letter has none.
    pub label: Option<String>,
    /// What it can show, starting with no match at all.
    pub values: Vec<String>,
    /// Whether the game knows nothing about it, so that its value makes no difference.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignored: bool,
}

impl Game {
    /// The parts of its feedback.
    pub fn layout(&self) -> Layout {
        let tiles = match self.rules() {
            Rules::Tiles(spelling) => {
                vec![
                    Tile { ignored: false, label: None, values: ["B", "Y", "G"].map(String::from).into() };
                    spelling.length
                ]
            }
            Rules::Pegs(pegs) => {
                let tile = |(label, letter): (&str, char)| Tile {
                    ignored: false,
                    label: Some(label.into()),
                    values: (0..=pegs.spelling.length).map(|count| format!("{count}{letter}")).collect(),
                };
                [("black", 'B'), ("white", 'W')].map(tile).into()
            }
            Rules::Table(table) => {
                let marks = [Mark::Different, Mark::Partly, Mark::Same, Mark::Higher, Mark::Lower];
                let tile = |(name, rule): (&str, Compare)| Tile {
                    ignored: rule == Compare::Ignore,
                    label: Some(name.into()),
                    values: marks
                        .into_iter()
                        .filter(|&mark| rule.gives(mark))
                        .map(|mark| mark.letter().into())
                        .collect(),
                };
                table.columns().map(tile).collect()
            }
            Rules::Own(_) => Vec::new(),
        };
        Layout { tiles, win: self.feedback_text(Feedback::WIN) }
    }
}
