//! The argument of a [lemma](crate::search::lemmas) about a plain total.

use super::Average;
use super::bounds::floor;
use crate::error::Result;
use crate::game::Guess;
use crate::matrix::Answer;
use crate::proof::Lemma;
use crate::search::lemmas::{Case, Gain};

impl Average<'_> {
    /// Every answer has this `weight`, which the case's cost includes.
    pub fn argue(&self, case: &Case, weight: u64) -> Result<Lemma> {
        let (node, total) = (case.node, case.cost.div_ceil(weight) as u32);
        let bound = self.recall(node, self.first_look(node));
        if (3 * node.set.len() as u32).saturating_sub(bound.merit) >= total {
            return Ok(Lemma::default());
        }
        let listed = self.listing(node, bound.branches, 0..total);
        let listed: Vec<Guess> = listed.into_iter().map(|(_, guess)| guess).collect();
        Ok(Lemma {
            // With few enough answers, no class is large enough for the number of branches to matter.
            branches: Some(bound.branches.into()).filter(|&branches| node.set.len() > branches as usize + 2),
            ..case.against(&listed, |guess| self.refute(case, weight, bound.branches, guess))?
        })
    }

    fn refute(&self, case: &Case, weight: u64, branches: u16, guess: Guess) -> Result<Vec<usize>> {
        let (board, node, total) = (self.context.board, case.node, case.cost.div_ceil(weight) as u32);
        let partition = board.partition(guess, node.set);
        let mut trial = self.begin(node, branches, guess, &partition, total);
        self.finish(&mut trial, total)?;

        let weighed = |total: u32| weight.saturating_mul(total.into());
        let granted = |set: &[Answer]| {
            let least = floor(set.len(), node.turns - 1, branches);
            let is_perfect = least == 2 * set.len() as u32 - 1 && set.len() > 2;
            weighed(least + u32::from(is_perfect && board.separating_candidate(set).is_none()))
        };
        let free = partition.classes().map(granted).fold(weighed(node.set.len() as u32), u64::saturating_add);
        let gains = trial.parts.iter().map(|part| Gain {
            set: part.set,
            granted: granted(part.set),
            lower: weighed(part.bound.lower),
        });
        case.demand(guess, free, gains.collect(), |class, cost| {
            self.table.get(class).is_some_and(|bound| weighed(bound.lower) >= cost)
        })
    }
}
