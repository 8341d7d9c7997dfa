//! With three turns left, the losses of all the classes of many openers come from [one batch](crate::search::bulk).

use super::{Bound, Goal, Weigher};
use crate::game::Guess;
use crate::matrix::{Answer, Pool};
use crate::search::{Node, Stopped, bulk};

impl Weigher<'_> {
    /// A batch only counts classes, which settles a loss if every answer weighs the same.
    pub fn has_bulk(&self, node: Node) -> bool {
        self.goal == Goal::Losses && node.turns == 3 && self.context.matrix.even_weight(node.set).is_some()
    }

    /// Surveys `sets`, which are classes of `node`, and says whether there were enough to be worth it.
    pub fn survey_in_bulk(&self, node: Node, sets: &[Vec<Answer>]) -> Result<bool, Stopped> {
        let weight = self.context.matrix.weight(node.set[0]);
        bulk::survey(self.context, node, sets, false, &|class, classes| {
            self.remember(class, Bound::exactly(weight * (class.set.len() - classes) as u64));
        })
    }

    /// A bound on the loss after `guess` that takes no sweep, and the classes that are likely to lift it to `ceiling`.
    pub fn wanted(&self, node: Node, guess: Guess, ceiling: u64) -> (u64, Vec<Vec<Answer>>) {
        let (matrix, weight) = (self.context.matrix, self.context.matrix.weight(node.set[0]));
        let partition = matrix.partition(guess, node.set);
        // Fewer legal guesses never help, so a bound with all of them holds in any pool.
        let trial = self.begin(Node { pool: &Pool::Free, ..node }, guess, &partition, ceiling);
        let gains = trial.parts.iter().filter(|part| !part.bound.is_exact).map(|part| {
            let likely = part.set.len().saturating_sub(bulk::likely_classes(part.set));
            (part.set, (weight * likely as u64).saturating_sub(part.bound.lower))
        });
        (trial.lower, bulk::enough_of(node, gains, ceiling.saturating_sub(trial.lower)))
    }
}
