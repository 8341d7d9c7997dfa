//! The argument of a [lemma](crate::search::lemmas) about a weighted total or a loss.

use super::{Goal, Weigher};
use crate::error::Result;
use crate::game::Guess;
use crate::matrix::Answer;
use crate::proof::Lemma;
use crate::search::lemmas::{Case, Gain};

impl Weigher<'_> {
    pub fn argue(&self, case: &Case) -> Result<Lemma> {
        let listed = self.listing(case.node, 0..case.cost);
        let listed: Vec<Guess> = listed.into_iter().map(|(_, guess)| guess).collect();
        // With few enough answers, no class is large enough for the number of branches to matter.
        let has_branches = !listed.is_empty() && case.node.set.len() > usize::from(self.branches) + 2;
        Ok(Lemma {
            branches: has_branches.then_some(self.branches.into()),
            ..case.against(&listed, |guess| self.refute(case, guess))?
        })
    }

    fn refute(&self, case: &Case, guess: Guess) -> Result<Vec<usize>> {
        let (node, partition) = (case.node, self.context.matrix.partition(guess, case.node.set));
        let mut trial = self.begin(node, guess, &partition, case.cost);
        self.finish(&mut trial, case.cost)?;

        let counted = |set: &[Answer]| self.count(set, node.turns - 1).lower;
        let gain = |set, lower| Gain { set, granted: self.by_candidates(set).max(counted(set)), lower };
        let gains: Vec<Gain> = trial.parts.iter().map(|part| gain(part.set, part.bound.lower)).collect();
        let granted =
            partition.classes().map(counted).chain(gains.iter().map(|gain| gain.granted - counted(gain.set)));
        let granted = granted.fold(self.of_guess(node.set), u64::saturating_add);
        case.demand(guess, granted, gains, |class, cost| {
            self.table().get(class).is_some_and(|bound| bound.lower >= cost)
        })
    }

    /// What the checker sees from trying the candidates of `set` itself.
    fn by_candidates(&self, set: &[Answer]) -> u64 {
        if self.goal == Goal::Losses {
            return 0;
        }
        let set = &self.context.matrix.falling(set);
        2 * set.total - self.best_candidate(set, 0).map_or(0, |(_, saved)| saved)
    }
}
