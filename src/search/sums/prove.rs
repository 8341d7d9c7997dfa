//! The argument of a [lemma](crate::search::lemmas) that a position costs at least so much.

use std::sync::Arc;

use ahash::AHashSet;
use parking_lot::Mutex;

use super::inside::Filed;
use super::trial::{Part, Trial};
use super::{Bound, Expansion, Sums};
use crate::error::Result;
use crate::game::{Guess, IMPOSSIBLE};
use crate::matrix::Pool;
use crate::proof::Lemma;
use crate::search::lemmas::{Case, Gain, Kept, Proven, Prover};
use crate::search::{Node, Start};

/// One lemma while its guesses are refuted.
struct Argument<'a> {
    expansion: Expansion<'a>,
    case: &'a Case<'a>,
    /// The guesses that cores rule out.
    unviable: Mutex<Vec<Guess>>,
    /// The numbers of the guesses that dominate others.
    dominant: Mutex<Vec<u32>>,
}

/// What is to be proven about one start.
pub struct Goal<'a> {
    pub start: &'a Start,
    pub cost: u64,
    /// The openers that it is about, in list order, if not all.
    pub only: Option<&'a [Guess]>,
    /// Earlier parts about its openers.
    pub earlier: &'a [Shown],
}

/// A kept lemma: these `openers` cost at least so much.
pub struct Shown {
    pub number: usize,
    pub cost: u64,
    pub openers: Vec<Guess>,
}

impl Sums<'_> {
    /// Lemmas for those of `goals` that counting does not settle.
    pub fn prove(&self, goals: &[Goal], turns: u32, kept: &Kept) -> Result<Proven> {
        let prover = Prover::new(self.context, self.spare, kept);
        let is_counted = |start: &Start| {
            let turns = start.node(turns).turns;
            start.set.len() <= 2 || turns < 2 || self.timely(turns) == 0
        };
        let open = goals.iter().filter(|goal| goal.cost > 0 && !is_counted(goal.start));
        let root = open.map(|goal| prover.claim(goal.start, turns, goal.cost)).collect();
        prover.prove(root, &|case| match goals.iter().find(|goal| goal.start.set == case.node.set) {
            Some(&Goal { only: Some(only), .. }) => Ok(Lemma {
                openers: only.iter().map(|guess| guess.number()).collect(),
                symmetries: self.context.symmetries(case.node).generators(),
                ..self.argue(case, &|guess| only.binary_search(&guess).is_ok())?
            }),
            Some(goal) => self.argue_after(case, goal.earlier),
            None => self.argue_by_inside(case)?.map_or_else(|| self.argue(case, &|_| true), Ok),
        })
    }

    /// Leaves out the openers that `earlier` parts have dealt with.
    fn argue_after(&self, case: &Case, earlier: &[Shown]) -> Result<Lemma> {
        let earlier = earlier.iter().filter(|shown| shown.cost >= case.cost);
        let done: AHashSet<Guess> = earlier.clone().flat_map(|shown| shown.openers.iter().copied()).collect();
        let mut lemma = self.argue(case, &|guess| !done.contains(&guess))?;
        lemma.uses.extend(earlier.map(|shown| case.use_kept(shown.number)));
        Ok(Lemma { symmetries: self.context.symmetries(case.node).generators(), ..lemma })
    }

    /// Whether the checker sees by the number of classes alone that every guess costs enough.
    fn is_surveyed(&self, Case { node, cost, .. }: &Case, bound: Bound) -> bool {
        self.model.by_merit(self, node.set, node.turns, bound.merit as usize) >= *cost
    }

    fn argue_by_inside(&self, case: &Case) -> Result<Option<Lemma>> {
        if case.node.set.len() <= self.context.tuning.filed_answers
            || self.is_surveyed(case, self.recall(case.node, self.first_look(case.node)))
        {
            return Ok(None);
        }
        let Some(inside) = self.inside(case.node, case.cost)? else { return Ok(None) };
        let Some(mut slack) = inside.lower().checked_sub(case.cost) else { return Ok(None) };
        let claim = |class: &Arc<Filed>| {
            let relief = std::mem::take(&mut slack).min(class.lower);
            case.claim(
                Node { set: &class.set, pool: &Pool::Free, turns: class.turns },
                class.lower - relief,
                || class.after.clone(),
            )
        };
        Ok(Some(Lemma { inside: inside.classes.iter().map(claim).collect(), ..Lemma::default() }))
    }

    /// Refutes the guesses that are `wanted`.
    fn argue(&self, case: &Case, wanted: &dyn Fn(Guess) -> bool) -> Result<Lemma> {
        let (matrix, node) = (self.context.matrix, case.node);
        let bound = self.recall(node, self.first_look(node));
        if self.is_surveyed(case, bound) {
            return Ok(Lemma::default());
        }
        let listed = self.listing(node, bound.branches, 0..case.cost).into_iter().map(|(_, guess)| guess);
        let listed: Vec<Guess> = listed.filter(|&guess| wanted(guess)).collect();
        // A proof may name dominant guesses only if no word is avoided, not even a probe.
        let has_every_guess = matrix.count(matrix.lanes(&Pool::Free)) == matrix.game.guesses().len();
        let probes = matrix.lanes_of(if has_every_guess { &listed } else { &[] });
        let expansion = Expansion::new(*self, node, bound.branches).with_dominated_probes(probes);
        let argument = Argument { expansion, case, unviable: Mutex::default(), dominant: Mutex::default() };
        let mut lemma = case.against(&listed, |guess| argument.refute(guess))?;
        if let Some(viability) = argument.expansion.viability.get() {
            lemma.uses.extend(case.use_cores(viability.arguments(&argument.unviable.lock()))?);
        }
        Ok(Lemma {
            // With few enough answers, no class is large enough for the number of branches to matter.
            branches: Some(bound.branches.into()).filter(|&branches| node.set.len() > branches as usize + 2),
            dominant: argument.dominant.into_inner(),
            ..lemma
        })
    }
}

impl Argument<'_> {
    /// The lemmas that `guess` needs, unless another dominates it or a core rules it out.
    fn refute(&self, guess: Guess) -> Result<Vec<usize>> {
        let (expansion @ &Expansion { ref search, node, .. }, cost) = (&self.expansion, self.case.cost);
        if expansion.known(guess) < cost {
            let partition = search.context.matrix.partition(guess, node.set);
            // At a large position, it pays to look up every class and so to have a choice of bounds.
            let enough = if search.context.is_large(node) { IMPOSSIBLE } else { cost };
            let mut trial = Trial::begin(expansion, guess, &partition, enough);
            let is_bounded = trial.is_settled(cost) || expansion.finish(&mut trial, cost)?;
            // A class that loses more than it weighs cannot be solved, which only a core can show.
            let is_overrun =
                search.counts_losses() && trial.parts.iter().any(|part| part.bound.lower > part.weight);
            if is_bounded && !(is_overrun && expansion.is_unviable(guess)?) {
                let uses = self.demand(&trial)?;
                if !uses.is_empty() && expansion.pass_on(guess, || partition.larger_than(1).to_vec(), cost) {
                    self.dominant.lock().push(guess.number());
                }
                return Ok(uses);
            }
        }
        if expansion.is_ruled_out(guess) {
            self.unviable.lock().push(guess);
        }
        Ok(Vec::new())
    }

    /// Claims enough about the classes of `trial` to lift it to the lemma's cost.
    fn demand(&self, trial: &Trial) -> Result<Vec<usize>> {
        let Expansion { ref search, branches, .. } = self.expansion;
        let above_survey = |part: &Part| match part.bound.has_merit(part.set) {
            true => part.bound.lower.saturating_sub(search.model.by_merit(
                search,
                part.set,
                trial.turns(),
                part.bound.merit as usize,
            )),
            false => 0,
        };
        let reliefs = shares(trial.parts.iter().map(above_survey).collect(), trial.slack(self.case.cost));
        let gains = trial.parts.iter().zip(reliefs).map(|(part, relief)| Gain {
            set: part.set,
            granted: search.model.granted(search, part.set, trial.turns(), branches),
            lower: part.bound.lower - relief,
        });
        let gains: Vec<Gain> = gains.collect();
        let granted = gains.iter().map(|gain| gain.granted).fold(trial.counted(), u64::saturating_add);
        self.case.demand(trial.guess, granted, gains, |class, cost| {
            search.known(class).is_some_and(|bound| bound.lower >= cost)
        })
    }
}

/// Shares out `slack` in proportion to `heights`, and gives none more than its height.
///
/// A bound is dearer to prove the higher it lies above a survey's, so each class gives up the same share of that height.
fn shares(heights: Vec<u64>, slack: u64) -> impl Iterator<Item = u64> {
    let all: u128 = heights.iter().copied().map(u128::from).sum();
    heights.into_iter().map(move |height| (u128::from(height) * all.min(slack.into()) / all.max(1)) as u64)
}

#[cfg(test)]
mod tests {
    #[test]
    fn shares_are_in_proportion_and_never_pass_the_slack() {
        let shares = |slack| super::shares(vec![40, 8, 0], slack).collect::<Vec<_>>();
        assert_eq!([shares(0), shares(36), shares(113)], [[0, 0, 0], [30, 6, 0], [40, 8, 0]]);
        assert!((0..=123).all(|slack| shares(slack).iter().sum::<u64>() <= slack));
    }
}
