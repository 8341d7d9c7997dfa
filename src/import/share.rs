//! The block of squares that a game offers for sharing, with whatever chat is around it.

use super::feedback::plain_squares;
use crate::error::{Error, Result};
use crate::game::{Feedback, Game, Rules};

/// What a share block says.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// The feedback of each turn.
    pub feedbacks: Vec<Feedback>,
    /// Whether its header, such as `Wordle 1,010 4/6*`, has the star of hard mode.
    pub is_hard: bool,
}

impl Game {
    /// A feedback as a line of a share block, which gives nothing away.
    pub fn squares(&self, feedback: Feedback) -> String {
        let squares = match self.rules() {
            Rules::Tiles(_) | Rules::Table(_) => ["🟩", "🟨", "⬛", "🔼", "🔽"].as_slice(),
            Rules::Pegs(_) => &["⚫", "⚪", "➖"],
            Rules::Own(_) => return self.feedback_text(feedback),
        };
        self.marks(feedback).into_iter().map(|mark| squares[mark as usize]).collect()
    }
}

fn is_square(c: char) -> bool {
    "⬛⬜🟨🟩🟦🟧🟪🟥🔼🔽⚫⚪➖".contains(c)
}

impl Share {
    /// Is this argument some or all of a block, rather than a guess or a row?
    pub(super) fn is_part(argument: &str) -> bool {
        let text = plain_squares(argument.trim());
        text.contains('\n')
            || text.starts_with(is_square)
            || text.split_whitespace().any(|word| score(word).is_some()) && text.contains(' ')
    }

    /// Finds the block in `text`, whatever chat is around it.
    ///
    /// # Errors
    /// There are no squares, they are not this game's, or the header counts other turns.
    pub fn parse(game: &Game, text: &str) -> Result<Self> {
        let text = plain_squares(text);
        // One square on its own is somebody's emoji.
        let runs = text.split(|c| !is_square(c)).filter(|run| run.chars().count() > 1);
        let feedbacks = runs.map(|run| game.parse_feedback(run)).collect::<Result<Vec<_>>>()?;
        let header = text.split_whitespace().find_map(score);
        if feedbacks.is_empty() {
            return Err(Error::input("the share block has no rows of squares"));
        }
        if let Some((turns, _)) = header.filter(|&(turns, _)| turns != feedbacks.len()) {
            return Err(Error::input(format!(
                "the share block says {turns} turns, but has squares for {}",
                feedbacks.len()
            )));
        }
        Ok(Self { feedbacks, is_hard: header.is_some_and(|(_, is_hard)| is_hard) })
    }
}

/// The turns that `4/6` or `X/6*` stands for, and whether it has the star.
fn score(word: &str) -> Option<(usize, bool)> {
    let (turns, limit) = word.trim_end_matches('*').split_once('/')?;
    let limit: usize =
        limit.parse().ok().filter(|&limit| limit == 6 || word.ends_with('*') || turns == "X")?;
    let turns = if turns == "X" { limit } else { turns.parse().ok().filter(|&turns| turns <= limit)? };
    Some((turns, word.ends_with('*')))
}
