//! Checks a proof: reads its lemmas, holds each against its legal guesses, then draws the conclusion.
//!
//! A lemma relies only on what earlier lemmas *claim*, so all of them can be checked at once.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::claim::{Claim, Context};
use super::conclusion::check_conclusion;
use super::costs::Costs;
use super::legal::Legality;
use super::scores::Scores;
use super::screen::{BATCH, Screen};
use super::step::Step;
use super::symmetry::Codes;
use super::{Evasion, Lemma, Proof, RowRecord};
use crate::error::{Error, Result};
use crate::game::{Guess, IMPOSSIBLE, Objective, Puzzle, Row};
use crate::parallel;

/// Hears of each step of a check, with the number of lemmas that are left. An error ends the check.
pub type Pulse<'a> = &'a (dyn Fn(usize) -> Result<()> + Sync);

/// Checks the lower bound of `proof`. Its tree is checked elsewhere.
pub fn check_lower_bound(proof: &Proof, memory: usize, pulse: Pulse) -> Result<()> {
    let left = AtomicUsize::new(proof.lemmas.len());
    let checked = &|lemmas: usize| pulse(left.fetch_sub(lemmas, Ordering::Relaxed) - lemmas);
    let puzzle = &proof.puzzle;
    let scores =
        Scores::new(&puzzle.game, mentioned(proof, puzzle.open_candidates()?), memory, &|| checked(0))?;
    scores.check_wins(&puzzle.game)?;
    let costs = Costs::new(puzzle, &scores, proof.objective);
    let read = |number: usize| {
        checked(0)?;
        read(puzzle, &scores, &costs, &proof.lemmas[number]).map_err(|fault| blame(number, &fault))
    };
    let claims = parallel::try_numbers(true, proof.lemmas.len(), &read)?;
    let legality = Legality::new(puzzle);
    if let Some(&answer) = scores.answers.iter().find(|&&answer| !legality.all.contains(answer)) {
        let name = puzzle.game.name(answer);
        return Err(Error::invalid(format!("the candidate `{name}` is not a legal guess")));
    }
    let context = Context { puzzle, scores, costs, claims, legality, codes: Codes::of(&puzzle.game) };

    // Most cores are checked by the guesses that their premises rule out, and the rest by counting classes.
    let sieved_turns =
        |lemma: &Lemma| lemma.turns.filter(|_| lemma.set.is_some() && lemma.branches.is_none());
    parallel::try_numbers(true, proof.lemmas.len(), &|number| {
        let lemma = &proof.lemmas[number];
        let Some(turns) = sieved_turns(lemma) else { return Ok(()) };
        if lemma.evasive {
            return check_evasion(&context, number, turns, &|| checked(0)).and_then(|()| checked(1));
        }
        let step = Step::new(&context, number, lemma).and_then(|step| step.check_core(turns, lemma.peeled));
        step.map_err(|fault| blame(number, &fault)).and_then(|()| checked(1))
    })?;

    let legal: Vec<Guess> = context.legality.all.iter().collect();
    // A batch costs as much as it has answers in all, and sets that start and end alike overlap.
    let mut order: Vec<usize> =
        (0..proof.lemmas.len()).filter(|&number| sieved_turns(&proof.lemmas[number]).is_none()).collect();
    order.sort_by_key(|&number| (context.claims[number].set.first(), context.claims[number].set.last()));
    order.chunks_mut(BATCH).for_each(<[usize]>::sort_unstable);
    parallel::try_map(&order.chunks(BATCH).collect::<Vec<_>>(), |numbers| {
        check_batch(&context, &proof.lemmas, numbers, &legal, &|| checked(0))
            .and_then(|()| checked(numbers.len()))
    })?;
    check_conclusion(proof, &context)
}

/// Checks that two answers of the core of this `number` evade all its `turns` but the last.
fn check_evasion(context: &Context, number: usize, turns: u32, pulse: &dyn Fn() -> Result<()>) -> Result<()> {
    let set: Vec<_> =
        context.claims[number].set.iter().map(|&column| context.scores.answer(column)).collect();
    let evasion = Evasion::of(&context.puzzle.game, &set)
        .ok_or_else(|| blame(number, "it is `evasive`, but not every column only matches or differs"))?;
    match evasion.succeeds(turns.saturating_sub(1) as usize, &mut || pulse())? {
        true => Ok(()),
        false => Err(blame(number, "some values leave fewer than two of its answers")),
    }
}

/// The candidates that the lemmas can speak of.
fn mentioned(proof: &Proof, mut candidates: Vec<Guess>) -> Vec<Guess> {
    if proof.lemmas.iter().all(|lemma| lemma.set.is_some()) && proof.objective == Objective::Worst {
        let listed: ahash::AHashSet<u32> =
            proof.lemmas.iter().flat_map(|lemma| lemma.set.iter().flatten().copied()).collect();
        candidates.retain(|candidate| listed.contains(&candidate.number()));
    }
    candidates
}

fn read(puzzle: &Puzzle, scores: &Scores, costs: &Costs, lemma: &Lemma) -> Result<Claim, String> {
    let row = |RowRecord(guess, feedback): &RowRecord| {
        let guess = puzzle.game.numbered(*guess).ok_or_else(|| format!("there is no guess {guess}"))?;
        Ok(Row { guess, feedback: puzzle.game.stored_feedback(feedback).map_err(|error| error.to_string())? })
    };
    let rows = |records: &[RowRecord]| records.iter().map(row).collect::<Result<Vec<Row>, String>>();
    let (set, cost) = match (&lemma.set, &lemma.after, lemma.cost) {
        (Some(set), None, None) => {
            let column = |&number| {
                let column = puzzle.game.numbered(number).and_then(|guess| scores.column(guess));
                column.ok_or_else(|| format!("guess {number} is not a candidate"))
            };
            (set.iter().map(column).collect::<Result<Vec<_>, _>>()?, IMPOSSIBLE)
        }
        (None, Some(after), Some(cost)) => (scores.fitting(&rows(after)?), cost),
        _ => return Err("it needs either `set`, or `after` and `cost`".into()),
    };
    if set.len() < 2 || !set.is_sorted_by(|a, b| a < b) {
        return Err("its set needs two or more answers, in list order".into());
    }
    if costs.plays_on() && cost > costs.weight_of(&set) {
        return Err("in a proof about losses, it needs a `cost` that is no more than its set weighs".into());
    }
    Ok(Claim { set, legal: rows(&lemma.legal)?, turns: lemma.turns, cost })
}

/// Checks the `lemmas` that have these `numbers`, against each of `guesses`.
fn check_batch<'a>(
    context: &'a Context,
    lemmas: &'a [Lemma],
    numbers: &[usize],
    guesses: &[Guess],
    pulse: &(dyn Fn() -> Result<()> + Sync),
) -> Result<()> {
    let step = |&number| {
        pulse()?;
        Step::new(context, number, &lemmas[number]).map_err(|fault| blame(number, &fault))
    };
    let steps = numbers.iter().map(step).collect::<Result<Vec<_>>>()?;
    let screen = Screen::new(steps.iter().map(|step| (step.claim.set.as_slice(), step.harmless_classes())));
    let runs: Vec<&[Guess]> = guesses.chunks(256).collect();
    let fault = parallel::find_first(runs.len(), |run| {
        let (mut seen, mut classes) = Default::default();
        runs[run].iter().find_map(|&guess| {
            if let Err(stopped) = pulse() {
                return Some(stopped);
            }
            let mut suspects = screen.suspects(&context.scores, guess, &mut seen);
            suspects.find_map(|at| Some(blame(numbers[at], &steps[at].check(guess, &mut classes).err()?)))
        })
    });
    fault.map_or(Ok(()), Err)
}

fn blame(lemma: usize, fault: &str) -> Error {
    Error::invalid(format!("lemma {lemma}: {fault}"))
}
