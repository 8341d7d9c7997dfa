//! Heuristic players, their evaluation over whole dictionaries, and rankings of guesses.

mod advice;
mod best;
mod book;
mod candidates;
mod evaluate;
mod exact;
mod opponent;
mod partition;
mod pegs;
mod play;
mod position;
mod rank;
mod repair;
mod review;
mod safe;
mod score;
mod sets;
mod spec;
mod stored;
#[cfg(test)]
mod tests;

pub(crate) use advice::{Advice, Adviser, Choice, Trap};
pub(crate) use evaluate::{Evaluation, Trials, believed};
pub(crate) use opponent::{Computer, Host, Level};
pub use position::Position;
pub(crate) use rank::{By, Ranked, Ranking, Request, Sort};
pub(crate) use repair::{Suspect, Widened, suspects, widen};
pub(crate) use review::{Review, Turn};
pub(crate) use safe::SafeRanking;
pub(crate) use score::{Score, Scorer};
pub(crate) use spec::{KINDS, Player};

use crate::error::Result;
use crate::game::{Game, Guess};

/// A way to choose guesses. [`Engine::evaluate`](crate::Engine::evaluate) plays it against every
/// answer, asking once for each position that arises.
///
/// ```
/// use deduce::{Engine, Game, Guess, Position, Puzzle, Result, Strategy};
///
/// /// Always guesses the last word that is still possible.
/// struct Last;
///
/// impl Strategy for Last {
///     fn choose(&self, position: &Position) -> Result<Guess> {
///         Ok(position.candidates().last().expect("there are always two or more"))
///     }
/// }
///
/// let game = Game::from_words(["bills", "dills", "fills"], ["bandh"])?;
/// assert_eq!(Engine::new().evaluate(&Puzzle::new(game), &Last)?.stats().total(), 6);
/// # Ok::<(), deduce::Error>(())
/// ```
pub trait Strategy: Sync {
    /// The guess to play. There are at least two candidates, since a lone one is always guessed.
    ///
    /// # Errors
    /// Any error ends the evaluation.
    fn choose(&self, position: &Position) -> Result<Guess>;

    /// Guesses to play first, whatever their feedback, after those that the puzzle forces.
    fn opening(&self) -> &[Guess] {
        &[]
    }
}

/// One of the strategies that come with the crate, written `NAME[:OPTION=VALUE,...]`, for use
/// with `game`. `deduce list` shows them all.
///
/// # Errors
/// The name or an option is unknown, or the strategy does not suit the game.
pub fn strategy(spec: &str, game: &Game) -> Result<impl Strategy + use<>> {
    Player::new(spec, &crate::game::Puzzle::new(game.clone()))
}
