//! What a feedback is made of, for programs that draw one or let people tap it in.

use serde::{Deserialize, Serialize};

use super::attributes::{Attribute, Compare};
use super::{Feedback, Game, Mark, Rules};

/// The marks of a table, in the order of [`Tile::values`].
const MARKS: [Mark; 5] = [Mark::Different, Mark::Partly, Mark::Same, Mark::Higher, Mark::Lower];

/// The parts of a game's feedback. One value from each tile, joined, is a feedback as rows write it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    /// One for each letter or column, for each colour of peg, or for the one count. A matrix and a rule of your own have none.
    pub tiles: Vec<Tile>,
    /// In a game given as a matrix, every reply but the win.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<String>,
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
                let values = ["B", "Y", "G"].map(String::from).into();
                vec![Tile { ignored: false, label: None, values }; spelling.length]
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
                let tile = |(name, attribute): (&str, &Attribute)| Tile {
                    ignored: attribute.rule == Compare::Ignore,
                    label: Some(name.into()),
                    values: attribute.rule.letters(MARKS).map(String::from).collect(),
                };
                table.columns().map(tile).collect()
            }
            Rules::Count(count, spelling) => {
                let values = (0..=spelling.length).map(|count| count.to_string()).collect();
                vec![Tile { ignored: false, label: Some(count.label().into()), values }]
            }
            Rules::Peaks(peaks) => {
                let values = ["H", "L", "G"].map(String::from).into();
                vec![Tile { ignored: false, label: None, values }; peaks.spelling.length]
            }
            Rules::Matrix(_) | Rules::Own(_) => Vec::new(),
        };
        let replies =
            if let Rules::Matrix(replies) = self.rules() { replies.to_wrong_guesses() } else { Vec::new() };
        Layout { tiles, replies, win: self.feedback_text(Feedback::WIN) }
    }
}
