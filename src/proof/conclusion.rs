//! The last step of a proof: from the lemmas of its root to the bound that it claims.

use std::collections::HashMap;

use super::Proof;
use super::claim::Context;
use super::step::Premises;
use crate::error::{Error, Result};
use crate::game::{Guess, IMPOSSIBLE, Objective, Puzzle, Row};

/// Checks each bound that the proof claims.
pub fn check_conclusion(proof: &Proof, context: &Context) -> Result<()> {
    let check = |objective, bound, turns| check_bound(proof, context, objective, bound, turns);
    match proof.least_worst {
        Some(worst) => check(Objective::Worst, worst.into(), None).and(check(
            Objective::Average,
            proof.lower_bound,
            Some(worst),
        )),
        None => check(proof.objective, proof.lower_bound, proof.puzzle.turns_left()),
    }
}

/// Plays the forced guesses, and adds up what the root's lemmas say of each branch. A cost is that within `turns`.
fn check_bound(
    proof: &Proof,
    context: &Context,
    objective: Objective,
    bound: u64,
    turns: Option<u32>,
) -> Result<()> {
    let (turns, needed, claim) = match objective {
        Objective::Worst => (u32::try_from(bound.saturating_sub(1)).ok(), IMPOSSIBLE, "worst case"),
        Objective::Average | Objective::WorstThenAverage => (turns, bound, "total"),
        Objective::Losses => (turns, bound, "loss"),
    };
    let premises = Premises::new(context, &proof.root, usize::MAX, &[])
        .map_err(|fault| Error::invalid(format!("the root: {fault}")))?;
    let mut branches = HashMap::<_, Vec<Guess>>::new();
    for secret in proof.puzzle.candidates() {
        branches.entry(opening(&proof.puzzle, secret)).or_default().push(secret);
    }
    let cost = |((rows, _), secrets): (&(Vec<Row>, bool), &Vec<Guess>)| {
        let turns = turns.map(|turns| turns.saturating_sub(rows.len() as u32));
        let each = if objective == Objective::Average { proof.puzzle.game.weight_of(secrets) } else { 0 };
        premises.least_at_root(rows, secrets, turns).saturating_add(each.saturating_mul(rows.len() as u64))
    };
    if branches.iter().map(cost).fold(0, u64::saturating_add) < needed {
        return Err(Error::invalid(format!("the lemmas do not rule out a {claim} below {bound}")));
    }
    Ok(())
}

/// The rows that the forced guesses make against `secret`, and whether the next of them is `secret` itself.
fn opening(puzzle: &Puzzle, secret: Guess) -> (Vec<Row>, bool) {
    let mut rows = Vec::new();
    for &guess in &puzzle.first {
        if guess == secret {
            return (rows, true);
        }
        if puzzle.allows(&rows, guess) {
            rows.push(Row::scored(&puzzle.game, guess, secret));
        }
    }
    (rows, false)
}
