//! Which classes of an opener are worth a [survey in bulk](crate::search::bulk), and what that shows.

use super::bounds::Bound;
use super::total::Move;
use super::{Average, IMPOSSIBLE, Site};
use crate::game::Guess;
use crate::matrix::{Answer, Pool};
use crate::search::{Node, Stopped, bulk};

impl Average<'_> {
    /// Surveys `sets`, which are classes of `node`, and says whether there were enough to be worth it.
    pub fn survey_in_bulk(&self, node: Node, sets: &[Vec<Answer>]) -> Result<bool, Stopped> {
        bulk::survey(self.context, node, sets, true, &|class, merit| {
            let counted = self.count(class.set.len(), class.turns, (self.context.matrix.codes() - 1) as u16);
            self.remember(class, Bound { is_surveyed: true, ..self.with_merit(class, counted, merit) });
        })
    }
}

impl Site<'_> {
    /// A bound on the total after `guess` that takes no sweep, and the largest of its classes that
    /// have not been surveyed: about as many as will lift that bound to `ceiling`.
    pub fn wanted(&self, guess: Guess, ceiling: u32) -> Result<(u32, Vec<Vec<Answer>>), Stopped> {
        let (&Self { search, node, branches, .. }, known) = (self, self.known(guess));
        if known >= ceiling {
            return Ok((known, Vec::new()));
        }
        let partition = search.context.matrix.partition(guess, node.set);
        // Fewer legal guesses never help, so a bound with all of them holds in any pool.
        let trial = search.begin(Node { pool: &Pool::Free, ..node }, branches, guess, &partition, ceiling);
        if !trial.may_yield_to_surveys(ceiling) && self.seems_lost(guess)? {
            return Ok((IMPOSSIBLE, Vec::new()));
        }
        let missing = ceiling.saturating_sub(trial.lower());
        Ok((trial.lower(), bulk::enough_of(node, trial.likely_gains(), missing.into())))
    }
}

impl Move<'_> {
    /// Each class that has not been surveyed, with what that is likely to add to its bound.
    fn likely_gains(&self) -> impl Iterator<Item = (&[Answer], u64)> {
        self.parts.iter().filter(|part| !part.bound.is_surveyed).map(|part| {
            let likely = 3 * part.set.len() - bulk::likely_classes(part.set);
            (part.set, (likely as u64).saturating_sub(part.bound.lower.into()))
        })
    }

    /// Are surveys alone likely to lift its bound to `ceiling`?
    pub fn may_yield_to_surveys(&self, ceiling: u32) -> bool {
        self.likely_gains().map(|(_, gain)| gain).sum::<u64>() >= ceiling.saturating_sub(self.lower()).into()
    }
}
