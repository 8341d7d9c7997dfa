//! Feedback, its marks, and its one canonical spelling.

use serde::{Deserialize, Serialize};

use super::replies::WIN;
use super::tiles::{self, Tile};
use super::{Count, Game, Peaks, Pegs, Rules, attributes, pegs};
use crate::error::{Error, Result};

/// What a guess reveals about the secret. [`Game::feedback_text`] spells it out, and [`Game::marks`] takes
/// it apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feedback(pub(crate) u64);

impl Feedback {
    /// The guess is the secret. No other pair gives this feedback.
    pub const WIN: Self = Self(0);
}

/// What one tile, peg or column says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// A green tile, a black peg, or a value that matches.
    Same,
    /// A yellow tile, a white peg, or a value that matches in part.
    Partly,
    /// A grey tile, no peg, or a value that differs.
    Different,
    /// The secret's value is higher than the guess's, or its letter later.
    Higher,
    /// The secret's value is lower than the guess's, or its letter earlier.
    Lower,
}

impl Mark {
    pub(crate) const ALL: [Self; 5] = [Self::Same, Self::Partly, Self::Different, Self::Higher, Self::Lower];
    /// The marks of the rule `peaks`, by their digits.
    pub(crate) const OF_PEAKS: [Self; 3] = [Self::Same, Self::Higher, Self::Lower];

    /// How rows write it: `G`, `Y`, `B`, `H` or `L`.
    pub fn letter(self) -> char {
        ['G', 'Y', 'B', 'H', 'L'][self as usize]
    }

    fn of_tile(tile: Tile) -> Self {
        Self::ALL[tile as usize]
    }
}

impl Game {
    /// A feedback in its canonical spelling, such as `BYGBB` or `1B2W`.
    pub fn feedback_text(&self, feedback: Feedback) -> String {
        match self.rules() {
            Rules::Tiles(spelling) => tile_text(feedback.0 as u32, spelling.length),
            Rules::Pegs(Pegs { spelling, .. }) => {
                let (black, white) = pegs::decode(spelling.length, feedback.0 as u32);
                format!("{black}B{white}W")
            }
            Rules::Peaks(_) => self.marks(feedback).into_iter().map(Mark::letter).collect(),
            Rules::Count(count, spelling) if *count == Count::Places || feedback != Feedback::WIN => {
                count.nothing(spelling.length).saturating_sub(feedback.0).to_string()
            }
            Rules::Table(table) if feedback != Feedback::WIN => {
                table.marks(feedback).into_iter().map(Mark::letter).collect()
            }
            Rules::Matrix(replies) if feedback != Feedback::WIN => replies.text(feedback).into(),
            Rules::Own(_) if feedback != Feedback::WIN => (feedback.0 - 1).to_string(),
            _ => WIN.into(),
        }
    }

    /// The marks of a feedback: one for each letter, for each of [`Game::columns`], or for each peg with the
    /// black ones first. A count, a reply and the number of a rule of your own have none, and nor has a feedback that this game lacks.
    ///
    /// ```
    /// use deduce::Game;
    /// use deduce::results::Mark;
    ///
    /// let game = Game::from_words(["cat"], ["act"])?;
    /// assert_eq!(game.marks(game.row("act=YYG")?.feedback), [Mark::Partly, Mark::Partly, Mark::Same]);
    /// # Ok::<(), deduce::Error>(())
    /// ```
    pub fn marks(&self, feedback: Feedback) -> Vec<Mark> {
        match self.rules() {
            _ if !self.has_feedback(feedback) => Vec::new(),
            Rules::Tiles(spelling) => {
                tiles::decode(feedback.0 as u32, spelling.length).map(Mark::of_tile).collect()
            }
            Rules::Pegs(Pegs { spelling, .. }) => {
                let (black, white) = pegs::decode(spelling.length, feedback.0 as u32);
                let mut marks = [vec![Mark::Same; black], vec![Mark::Partly; white]].concat();
                marks.resize(spelling.length, Mark::Different);
                marks
            }
            Rules::Peaks(peaks) => tiles::decode(feedback.0 as u32, peaks.spelling.length)
                .map(|digit| Mark::OF_PEAKS[digit as usize])
                .collect(),
            Rules::Table(table) => table.marks(feedback),
            Rules::Count(..) | Rules::Matrix(_) | Rules::Own(_) => Vec::new(),
        }
    }

    /// Whether the number of a feedback is one that this game can spell.
    pub(crate) fn has_feedback(&self, Feedback(number): Feedback) -> bool {
        match self.rules() {
            Rules::Tiles(spelling) | Rules::Peaks(Peaks { spelling, .. }) => {
                number < 3_u64.pow(spelling.length as u32)
            }
            Rules::Count(count, spelling) => number <= count.nothing(spelling.length),
            Rules::Matrix(replies) => number <= replies.texts.len() as u64,
            Rules::Pegs(pegs) => number / 16 <= pegs.spelling.length as u64 && number % 16 <= number / 16,
            Rules::Table(table) => number <= 5_u64.pow(table.columns().count() as u32),
            Rules::Own(_) => number <= 1 << 32,
        }
    }

    /// A feedback in one of our own files, where only what [`Game::feedback_text`] writes will do.
    pub(crate) fn stored_feedback(&self, text: &str) -> Result<Feedback> {
        let feedback = self.decoded(text).filter(|&feedback| self.has_feedback(feedback));
        feedback
            .filter(|&feedback| self.feedback_text(feedback) == text)
            .ok_or_else(|| Error::invalid(format!("`{text}` is not a feedback in its canonical spelling")))
    }

    /// The feedback that `text` is, if it is canonical. Any other text may give any result.
    pub(crate) fn decoded(&self, text: &str) -> Option<Feedback> {
        let marks =
            || text.chars().filter_map(|letter| Mark::ALL.into_iter().find(|mark| mark.letter() == letter));
        match self.rules() {
            Rules::Tiles(spelling) => {
                let tile = |mark| [Tile::Right, Tile::Elsewhere, Tile::Absent][mark as usize % 3];
                Some(Feedback(tiles::encode(marks().take(spelling.length).map(tile)).into()))
            }
            Rules::Pegs(Pegs { spelling, .. }) => {
                let (black, white) = text.strip_suffix('W')?.split_once('B')?;
                let [black, white] = [black.parse::<u8>().ok()?, white.parse().ok()?].map(usize::from);
                (black + white <= spelling.length)
                    .then(|| Feedback(pegs::encode(spelling.length, black, white).into()))
            }
            Rules::Peaks(peaks) => {
                let digit = |mark| match mark {
                    Mark::Higher => Tile::Elsewhere,
                    Mark::Lower => Tile::Absent,
                    _ => Tile::Right,
                };
                Some(Feedback(tiles::encode(marks().take(peaks.spelling.length).map(digit)).into()))
            }
            _ if text == WIN => Some(Feedback::WIN),
            Rules::Count(count, spelling) => {
                let counted =
                    text.parse::<u64>().ok().filter(|&counted| counted <= spelling.length as u64)?;
                Some(Feedback(count.nothing(spelling.length) - counted))
            }
            Rules::Matrix(replies) => replies.exactly(text),
            Rules::Table(table) => Some(attributes::encode(marks().take(table.columns().count()))),
            Rules::Own(_) => Some(Feedback(1 + u64::from(text.parse::<u32>().ok()?))),
        }
    }

    /// How many tiles, pegs or columns it takes to turn one feedback into the other.
    pub(crate) fn feedback_distance(&self, a: Feedback, b: Feedback) -> usize {
        if let Rules::Pegs(codes) = self.rules() {
            let [a, b] = [a, b].map(|feedback| pegs::decode(codes.spelling.length, feedback.0 as u32));
            return a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)).max((a.0 + a.1).abs_diff(b.0 + b.1));
        }
        if let Rules::Count(..) = self.rules() {
            return a.0.abs_diff(b.0) as usize;
        }
        self.marks(a).into_iter().zip(self.marks(b)).filter(|(a, b)| a != b).count().max((a != b).into())
    }
}

/// A row of tiles as the letters `B`, `Y` and `G`.
pub(crate) fn tile_text(row: u32, length: usize) -> String {
    tiles::decode(row, length).map(|tile| Mark::of_tile(tile).letter()).collect()
}
