//! Players: the [`Strategy`] trait, the built-in strategies, and playing one against many answers at once.

pub(crate) mod candidates;
mod exact;
mod partition;
pub(crate) mod play;
mod player;
mod position;
mod rehearsed;
mod spec;
mod stored;
#[cfg(test)]
mod tests;

pub(crate) use exact::Exact;
pub use player::{Level, Player};
pub(crate) use position::Arena;
pub use position::Position;
pub(crate) use rehearsed::Rehearsed;
pub(crate) use spec::{KINDS, Policy};

use crate::error::Result;
use crate::game::{Game, Guess, Puzzle};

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
    /// Any error ends the call that asked, which returns it as it is. [`Error::new`](crate::Error::new)
    /// makes one.
    fn choose(&self, position: &Position) -> Result<Guess>;

    /// Guesses to play first, whatever their feedback, after those that the puzzle forces.
    fn opening(&self) -> &[Guess] {
        &[]
    }
}

/// One of the strategies that come with the crate, written `NAME[:OPTION=VALUE,...]`, for use
/// with `game`. The [`Catalogue`](crate::results::Catalogue) lists them all.
///
/// # Errors
/// The name or an option is unknown, or the strategy does not suit the game.
pub fn strategy(spec: &str, game: &Game) -> Result<impl Strategy + use<>> {
    Player::named(spec).policy(&Puzzle::new(game.clone()))
}
