//! Scores that a user of the library defines.

use std::fmt;

/// A way to judge a guess by the sizes of the classes into which its feedback splits the candidates.
///
/// [`Player::by_score`](crate::Player::by_score) plays by it, [`By::Score`](crate::By::Score) ranks by it, and
/// [`BenchOptions::scores`](crate::BenchOptions::scores) times it. Ties go to a candidate, and then to list order.
///
/// ```
/// use std::sync::Arc;
/// use deduce::{EvalOptions, Player, Puzzle, Score, Solver};
///
/// struct Cubes;
///
/// impl Score for Cubes {
///     fn name(&self) -> &str {
///         "cubes"
///     }
///
///     fn cost(&self, sizes: &[usize], _can_win: bool) -> f64 {
///         sizes.iter().map(|&size| (size as f64).powi(3)).sum()
///     }
///
///     // Evening out two classes never raises a sum of cubes.
///     fn bound(&self, evenest: &[usize], can_win: bool) -> Option<f64> {
///         Some(self.cost(evenest, can_win))
///     }
/// }
///
/// let puzzle = Puzzle::built_in("mastermind:3x4")?;
/// let players = [Player::by_score(Arc::new(Cubes))];
/// let found = Solver::new(puzzle.game()).evaluate(&puzzle, &players, &EvalOptions::default())?;
/// assert_eq!(found.results[0].worst, 4);
/// # Ok::<(), deduce::Error>(())
/// ```
pub trait Score: Send + Sync {
    /// What results call it. A checkpoint knows it by this too.
    fn name(&self) -> &str;

    /// What a guess costs; less is better, and NaN is worst. `sizes` has one entry for each feedback that the
    /// guess can get, a win included, largest first. `can_win` says whether the guess is a candidate.
    ///
    /// Where the candidates differ in [weight](crate::Game::with_weights), the sizes are the weights of the classes, with
    /// zeros left out.
    fn cost(&self, sizes: &[usize], can_win: bool) -> f64;

    /// At most the cost of any guess whose classes are `evenest`, or come from those by moving answers to
    /// classes that are at least as large. Without a bound every guess is scored, which takes far longer.
    ///
    /// If evening out two classes never raises the cost, the cost of `evenest` is a bound. A bound that is too
    /// high makes the best guess go unnoticed; the benchmark tests for that.
    fn bound(&self, evenest: &[usize], can_win: bool) -> Option<f64> {
        let _ = (evenest, can_win);
        None
    }
}

impl fmt::Debug for dyn Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Score({:?})", self.name())
    }
}
