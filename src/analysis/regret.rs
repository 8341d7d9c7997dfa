//! What a guess gives away, beside the best one.

use serde::{Deserialize, Serialize};

use super::Solver;
use super::consultation::{Adviser, Assessed};
use crate::error::Result;
use crate::game::{Guess, Puzzle};

/// How one guess compares with the best at its position.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Regret {
    /// Its name.
    pub guess: String,
    /// The best guess.
    pub best: String,
    /// The guesses that the best play needs from here, on average.
    pub expected: f64,
    /// How many more are needed after this guess, on average. One that can lose is valued without the limit.
    pub loss: f64,
    /// How much less likely a win within the limit is after this guess, from zero to one. That is no part of `loss`, which can be
    /// zero for a guess that makes a lost game certain.
    pub chance_lost: f64,
    /// Whether it is proven to lower the chance to win within the limit.
    pub risky: bool,
    /// Whether the time was enough to prove the values of both guesses.
    pub exact: bool,
}

impl Solver {
    /// Compares `guess` with the best next one, as a [review](Solver::review) does at each turn. The time limit holds for
    /// each of the two.
    ///
    /// # Errors
    /// As for [`Solver::value`].
    pub fn regret(&self, puzzle: &Puzzle, guess: Guess) -> Result<Regret> {
        self.check(puzzle).and_then(|()| puzzle.check_guess(guess))?;
        let adviser = Adviser { is_one_of_many: true, ..Adviser::EXACT };
        self.regret_among(&puzzle.clone().with_first([]), &puzzle.open_candidates()?, guess, adviser)
    }

    /// [`Solver::regret`] where the `candidates` are known, and no guess is forced.
    pub(super) fn regret_among(
        &self,
        position: &Puzzle,
        candidates: &[Guess],
        guess: Guess,
        adviser: Adviser,
    ) -> Result<Regret> {
        let best = |position: &Puzzle, adviser| {
            self.consult_about(position, candidates, adviser).map(|found| found.choices[0])
        };
        let mut ideal = best(position, adviser)?;
        let is_sure = ideal.outcome.won as usize == candidates.len();
        let played = match ideal.guess == guess {
            true => ideal,
            false => best(&position.clone().with_first([guess]), adviser)?,
        };
        let wins_less =
            played.outcome.lost > ideal.outcome.lost || is_sure && played.outcome.won < ideal.outcome.won;
        // A search that was cut short may have missed the guess that was played.
        if !ideal.is_exact && !wins_less && played.free_total < ideal.free_total {
            ideal = Assessed { is_exact: false, ..played };
        }
        Ok(Regret {
            guess: position.game.name(guess).to_owned(),
            best: position.game.name(ideal.guess).to_owned(),
            expected: ideal.free_total as f64 / ideal.weight as f64,
            loss: played.free_total.saturating_sub(ideal.free_total) as f64 / ideal.weight as f64,
            chance_lost: played.outcome.lost.saturating_sub(ideal.outcome.lost) as f64 / ideal.weight as f64,
            risky: wins_less && played.is_exact,
            exact: ideal.is_exact && played.is_exact,
        })
    }
}
