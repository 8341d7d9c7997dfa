//! How likely each answer is. Weights are whole numbers, so that optima and proofs stay exact.

use super::{Game, Guess};
use crate::error::{Error, Result};
use crate::units::count_text;

/// The most that the answers of a game can weigh together. Times the turns of any game, that fits 63 bits.
pub const MAX_WEIGHT: u64 = 100_000_000_000_000;

impl Game {
    /// The same game, in which the chance of each answer is in proportion to its `weight`. An answer of weight
    /// zero still has to be won within the limit.
    ///
    /// `weight` is asked about every guess, since advice falls back on them all when no answer fits.
    ///
    /// ```
    /// use deduce::{Engine, Game, Objective, Puzzle};
    ///
    /// let game = Game::from_words(["squib", "squid"], ["those"])?;
    /// let game = game.with_weights(|guess| if game.name(guess) == "squid" { 9 } else { 1 })?;
    /// let solution = Engine::new().solve(&Puzzle::new(game.clone()), Objective::Average)?;
    /// assert_eq!(solution.figures.as_ref().map(|figures| figures.first.as_str()), Some("squid"));
    /// assert_eq!(solution.lower_bound, 9 + 2);
    /// # Ok::<(), deduce::Error>(())
    /// ```
    ///
    /// # Errors
    /// The answers weigh more than 10¹⁴ together.
    pub fn with_weights(&self, weight: impl FnMut(Guess) -> u64) -> Result<Self> {
        let weights = Some(self.guesses().map(weight).collect());
        let reweighed = |game: &Self| Self { weights: weights.clone(), ..game.clone() };
        let unexcluded =
            self.unexcluded.as_deref().map(|game| reweighed(game).within_weight()).transpose()?;
        Self { unexcluded: unexcluded.map(Into::into), ..reweighed(self) }.within_weight()
    }

    /// Whether the game has [weights](Game::with_weights).
    pub fn has_weights(&self) -> bool {
        self.weights.is_some()
    }

    /// The weight of `answer`, which is one in a game without weights.
    #[inline]
    pub fn weight(&self, answer: Guess) -> u64 {
        self.weights.as_ref().map_or(1, |weights| weights.get(answer.index()).copied().unwrap_or(0))
    }

    pub(crate) fn weight_of(&self, answers: &[Guess]) -> u64 {
        answers.iter().map(|&answer| self.weight(answer)).fold(0, u64::saturating_add)
    }

    pub(crate) fn without_weights(&self) -> Self {
        Self { weights: None, ..self.clone() }
    }

    /// Whether all the answers are equally likely.
    pub(crate) fn is_even(&self) -> bool {
        !self.has_weights()
            || self.answers.windows(2).all(|pair| self.weight(pair[0]) == self.weight(pair[1]))
    }

    /// Whether `other`, which has the same answers, gives them the same weights.
    pub(crate) fn has_weights_of(&self, other: &Self) -> bool {
        match (&self.weights, &other.weights) {
            (Some(ours), Some(theirs)) => {
                std::sync::Arc::ptr_eq(ours, theirs)
                    || self.answers.iter().all(|&answer| self.weight(answer) == other.weight(answer))
            }
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    }

    pub(super) fn within_weight(self) -> Result<Self> {
        if self.has_weights() && self.weight_of(&self.answers) > MAX_WEIGHT {
            let limit = count_text(MAX_WEIGHT);
            return Err(Error::too_large(format!("the weights of the answers add up to more than {limit}")));
        }
        Ok(self)
    }
}
