//! The floor under advice for several boards: a guess by the score of one board, and figures from the plain rules.
//!
//! It serves where the matrix cannot be built, or no estimate ends in time.

use fastrand::Rng;

use super::Boards;
use super::advice::Standing;
use super::assess::estimated;
use super::dealer::Dealer;
use super::sample::sampling_margin;
use crate::analysis::{Choice, Solver};
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Guess, Puzzle, Rule};
use crate::search::{Method, best_of_sample};
use crate::strategy::Player;
use crate::tree::figures::{Elapsed, Lengths};
use crate::tuning;

/// `outcome`, or what `rough` gives if that failed for lack of time or memory.
pub(super) fn or_rough<T>(outcome: Result<T>, rough: impl FnOnce() -> T) -> Result<T> {
    match outcome {
        Err(cause) if matches!(cause.kind(), ErrorKind::Stopped | ErrorKind::TooLarge) => Ok(rough()),
        outcome => outcome,
    }
}

impl Solver {
    /// A next guess with its figures: the first of those that are `forced`, if there are any.
    pub(super) fn rough_choice(&self, boards: &Boards, standing: &Standing, forced: &[Guess]) -> Choice {
        let Standing { families, game, .. } = standing;
        let opening = if forced.is_empty() { &[self.rough_guess(standing)] } else { forced };
        let dealers: Vec<Dealer> = families.iter().map(|family| Dealer::new(game, family)).collect();
        let (rng, mut lengths, mut feedbacks) = (&mut Rng::with_seed(0), Lengths::default(), 0);
        for dealt in 0..tuning::ESTIMATED_DEALS {
            if dealt >= 2 && feedbacks > tuning::ROUGH_FEEDBACKS {
                break;
            }
            let mut open = Vec::new();
            for (family, dealer) in families.iter().zip(&dealers) {
                open.extend(dealer.draw(rng).into_iter().map(|secret| (secret, family.candidates.clone())));
            }
            lengths.add(play(game, opening, open, &mut feedbacks), 1, 1, Vec::new);
        }
        let figures = lengths.figures(boards.game(), boards.turns(), opening[0]);
        let probe = !families.iter().any(|family| family.candidates.contains(&opening[0]));
        Choice { method: Method::Sample, ..estimated(boards, figures, sampling_margin(&lengths), probe) }
    }

    /// A word that is certain, or else the most informative guess for the board that has most candidates.
    pub(super) fn rough_guess(&self, Standing { families, game, .. }: &Standing) -> Guess {
        if let Some(certain) = families.iter().find(|family| family.candidates.len() == family.boards.len()) {
            return certain.candidates[0];
        }
        let most = families.iter().map(|family| &family.candidates).max_by_key(|candidates| candidates.len());
        let most = most.expect("some board is open");
        // Only tiles and pegs can be scored without a matrix.
        let alone = game
            .with_answers(most.iter().copied())
            .ok()
            .filter(|game| matches!(game.rule(), Some(Rule::Tiles | Rule::Pegs)));
        let scored =
            alone.and_then(|game| self.choose(&Puzzle::new(game), &Player::named("entropy"), 0).ok());
        scored.unwrap_or_else(|| best_of_sample(game, most))
    }
}

/// The guesses that it takes to solve the `open` boards, each a secret with its candidates. After the `opening` it guesses a
/// candidate of the board that has fewest.
fn play(
    game: &Game,
    opening: &[Guess],
    mut open: Vec<(Guess, Vec<Guess>)>,
    feedbacks: &mut usize,
) -> Elapsed {
    let mut elapsed = Elapsed::default();
    while let Some((_, fewest)) = open.iter().min_by_key(|(_, candidates)| candidates.len()) {
        let guess = opening.get(elapsed.turns).copied().unwrap_or_else(|| best_of_sample(game, fewest));
        *feedbacks += fewest.len().min(64).pow(2);
        elapsed = elapsed.after_guess(open.len());
        open.retain(|&(secret, _)| secret != guess);
        for (secret, candidates) in &mut open {
            let feedback = game.feedback(guess, *secret);
            *feedbacks += candidates.len();
            candidates.retain(|&candidate| game.feedback(guess, candidate) == feedback);
        }
    }
    elapsed
}
