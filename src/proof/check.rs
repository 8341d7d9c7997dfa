//! Checks a proof: reads its lemmas, holds each against its legal guesses, then draws the conclusion.
//!
//! A lemma relies only on what earlier lemmas *claim*, so all of them can be checked at once.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use ahash::AHashSet;

use super::claim::{Claim, Claims, Context};
use super::conclusion::check_conclusion;
use super::costs::Costs;
use super::legal::Legality;
use super::scores::Scores;
use super::screen::{BATCH, Screen};
use super::step::Step;
use super::symmetry::Codes;
use super::{Evasion, Lemma, Part, Proof, RowRecord, ShardRecord};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Guess, IMPOSSIBLE, Objective, Puzzle, Row};
use crate::parallel;

/// Hears of each step of a check, with the number of lemmas that are left. An error ends the check.
pub type Pulse<'a> = &'a (dyn Fn(usize) -> Result<()> + Sync);

/// Checks the parts of one proof in turn, and then its end. Its tree is checked elsewhere.
pub struct Checker<'a> {
    context: Context<'a>,
    /// The lemmas that the parts have kept, without their reasons. Their sets are listed again where they are used.
    kept: Vec<Lemma>,
    parts: usize,
    /// What the parts have shown about the puzzle's openers.
    pub record: ShardRecord,
    pulse: Pulse<'a>,
}

impl<'a> Checker<'a> {
    /// It can be quicker if it is told that these are `all` the lemmas.
    pub fn new(
        (puzzle, objective): (&'a Puzzle, Objective),
        all: Option<&[Lemma]>,
        memory: usize,
        pulse: Pulse<'a>,
    ) -> Result<Self> {
        let mut candidates = puzzle.open_candidates().map_err(Error::into_invalid)?;
        let left = all.map_or(0, <[_]>::len);
        if let Some(cores) =
            all.filter(|all| objective == Objective::Worst && all.iter().all(|lemma| lemma.set.is_some()))
        {
            let listed: AHashSet<u32> =
                cores.iter().flat_map(|core| core.set.iter().flatten().copied()).collect();
            candidates.retain(|candidate| listed.contains(&candidate.number()));
        }
        let scores = Scores::new(&puzzle.game, candidates, memory, &|| pulse(left))?;
        scores.check_wins(&puzzle.game)?;
        let (costs, legality) = (Costs::new(puzzle, &scores, objective), Legality::new(puzzle));
        if let Some(&answer) = scores.answers.iter().find(|&&answer| !legality.all.contains(answer)) {
            let name = puzzle.game.name(answer);
            return Err(Error::invalid(format!("the candidate `{name}` is not a legal guess")));
        }
        let context = Context {
            puzzle,
            scores,
            costs,
            claims: Claims::default(),
            legality,
            codes: Codes::of(&puzzle.game),
        };
        Ok(Self { context, kept: Vec::new(), parts: 0, record: ShardRecord::new(puzzle, objective), pulse })
    }

    pub fn part(&mut self, Part { lemmas, keep }: &Part) -> Result<()> {
        let (place, first) = (format!("part {}", self.parts), self.kept.len());
        let placed = |error: Error| if error.kind() == ErrorKind::Invalid { error.at(&place) } else { error };
        self.check(lemmas, &[]).map_err(placed)?;
        for &number in keep {
            let at = number.checked_sub(first).filter(|&at| at < lemmas.len());
            let at = at.ok_or_else(|| placed(blame(number, "it is kept, but is not of this part")))?;
            self.record.add(&self.context, &lemmas[at], &self.context.claims.own[at]);
            self.kept.push(Lemma { uses: Vec::new(), dominant: Vec::new(), ..lemmas[at].clone() });
        }
        self.context.claims = Claims::default();
        self.parts += 1;
        Ok(())
    }

    pub fn end(&mut self, proof: &Proof) -> Result<()> {
        self.check(&proof.lemmas, &proof.root).and_then(|()| check_conclusion(proof, &self.context))
    }

    /// Reads the claims of `lemmas`, and of the kept ones that they or the `root` name.
    fn claims(&self, lemmas: &[Lemma], root: &[usize]) -> Result<Claims> {
        let first = self.kept.len();
        let read = |number: usize| {
            (self.pulse)(lemmas.len())?;
            let lemma = self.kept.get(number).unwrap_or_else(|| &lemmas[number - first]);
            read(&self.context, lemma).map_err(|fault| blame(number, &fault))
        };
        let named = lemmas.iter().flat_map(|lemma| lemma.uses.iter().chain(&lemma.inside)).chain(root);
        let named = Vec::from_iter(named.copied().filter(|&number| number < first).collect::<BTreeSet<_>>());
        let kept = parallel::try_map(&named, |&number| read(number).map(|claim| (number, claim)))?;
        let own = parallel::try_numbers(true, lemmas.len(), &|at| read(first + at))?;
        Ok(Claims { first, own, kept: kept.into_iter().collect() })
    }

    fn check(&mut self, lemmas: &[Lemma], root: &[usize]) -> Result<()> {
        self.context.claims = self.claims(lemmas, root)?;
        let (context, pulse, left) = (&self.context, self.pulse, AtomicUsize::new(lemmas.len()));
        let checked = &|lemmas: usize| pulse(left.fetch_sub(lemmas, Ordering::Relaxed) - lemmas);

        // Most cores are checked by the guesses that their premises rule out, and the rest by counting classes.
        let sieved_turns =
            |lemma: &Lemma| lemma.turns.filter(|_| lemma.set.is_some() && lemma.branches.is_none());
        parallel::try_numbers(true, lemmas.len(), &|at| {
            let (lemma, number) = (&lemmas[at], context.claims.first + at);
            let Some(turns) = sieved_turns(lemma) else { return Ok(()) };
            if lemma.evasive {
                return check_evasion(context, number, turns, &|| checked(0)).and_then(|()| checked(1));
            }
            let step =
                Step::new(context, number, lemma).and_then(|step| step.check_core(turns, lemma.peeled));
            step.map_err(|fault| blame(number, &fault)).and_then(|()| checked(1))
        })?;

        let legal: Vec<Guess> = context.legality.all.iter().collect();
        // A batch costs as much as it has answers in all. Sets overlap if they follow the same first row, or start and end alike.
        let mut order: Vec<usize> =
            (0..lemmas.len()).filter(|&at| sieved_turns(&lemmas[at]).is_none()).collect();
        order.sort_by_key(|&at| {
            let (after, set) = (lemmas[at].after.as_deref().unwrap_or(&[]), &context.claims.own[at].set);
            (after.first().filter(|_| after.len() > 1), set.first(), set.last())
        });
        order.chunks_mut(BATCH).for_each(<[usize]>::sort_unstable);
        let check = |places: &&[usize]| {
            let batch: Vec<_> = places.iter().map(|&at| (context.claims.first + at, &lemmas[at])).collect();
            check_batch(context, &batch, &legal, &|| checked(0)).and_then(|()| checked(batch.len()))
        };
        parallel::try_map(&order.chunks(BATCH).collect::<Vec<_>>(), check).map(drop)
    }
}

/// Checks that two answers of the core of this `number` evade all its `turns` but the last.
fn check_evasion(context: &Context, number: usize, turns: u32, pulse: &dyn Fn() -> Result<()>) -> Result<()> {
    let set: Vec<_> = context.claims.own[number - context.claims.first]
        .set
        .iter()
        .map(|&column| context.scores.answer(column))
        .collect();
    let evasion = Evasion::of(&context.puzzle.game, &set)
        .ok_or_else(|| blame(number, "it is `evasive`, but not every column only matches or differs"))?;
    match evasion.succeeds(turns.saturating_sub(1) as usize, &mut || pulse())? {
        true => Ok(()),
        false => Err(blame(number, "some values leave fewer than two of its answers")),
    }
}

fn read(Context { puzzle, scores, costs, codes, .. }: &Context, lemma: &Lemma) -> Result<Claim, String> {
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
    if usize::from(lemma.set.is_some())
        + usize::from(!lemma.openers.is_empty())
        + usize::from(!lemma.inside.is_empty())
        > 1
    {
        return Err("it may have only one of `set`, `openers` and `inside`".into());
    }
    let opener =
        |&number: &u32| puzzle.game.numbered(number).ok_or_else(|| format!("there is no guess {number}"));
    let mut openers = lemma.openers.iter().map(opener).collect::<Result<BTreeSet<_>, _>>()?;
    // An opener that a symmetry lets pass is not shown to cost anything.
    if let Some(codes) =
        codes.as_ref().filter(|codes| lemma.symmetries.iter().all(|symmetry| codes.have(symmetry)))
    {
        openers.retain(|&guess| !codes.lead_below(&lemma.symmetries, guess));
    }
    let openers = (!lemma.openers.is_empty()).then(|| openers.into_iter().collect());
    Ok(Claim { set, legal: rows(&lemma.legal)?, turns: lemma.turns, cost, openers })
}

/// Checks `lemmas`, each of which is after its number, against each of `guesses`.
fn check_batch<'a>(
    context: &'a Context,
    lemmas: &[(usize, &'a Lemma)],
    guesses: &[Guess],
    pulse: &(dyn Fn() -> Result<()> + Sync),
) -> Result<()> {
    let step = |&(number, lemma)| {
        pulse()?;
        Step::new(context, number, lemma).map_err(|fault| blame(number, &fault))
    };
    let steps = lemmas.iter().map(step).collect::<Result<Vec<_>>>()?;
    let screen = Screen::new(steps.iter().map(|step| (step.claim.set.as_slice(), step.harmless_classes())));
    let runs: Vec<&[Guess]> = guesses.chunks(256).collect();
    let fault = parallel::find_first(runs.len(), |run| {
        let (mut seen, mut classes) = Default::default();
        runs[run].iter().find_map(|&guess| {
            if let Err(stopped) = pulse() {
                return Some(stopped);
            }
            let mut suspects = screen.suspects(&context.scores, guess, &mut seen);
            suspects.find_map(|at| Some(blame(lemmas[at].0, &steps[at].check(guess, &mut classes).err()?)))
        })
    });
    fault.map_or(Ok(()), Err)
}

fn blame(lemma: usize, fault: &str) -> Error {
    Error::invalid(format!("lemma {lemma}: {fault}"))
}
