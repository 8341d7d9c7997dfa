//! What the search has to know about an aim.

use std::ops::Range;

use super::trial::Trial;
use super::{Bound, Sums};
use crate::game::{Guess, Objective};
use crate::matrix::{Answer, Focus, Partition};
use crate::search::order::Ties;
use crate::search::{Node, Plan, Stopped};

/// A guess, after a lower bound on the cost of playing it.
pub type Listed = (u64, Guess);

/// A cost that is a sum over the classes of a guess, and that a subset never has more of.
///
/// Its bounds stand from the cheapest to the dearest. None of them needs recursion.
pub trait CostModel: Sync {
    fn objective(&self) -> Objective;

    /// For losses: so many of the last turns are too late, and no game may go on after them. `None` if games play on.
    fn spare(&self) -> Option<u32> {
        None
    }

    /// What `set` weighs.
    #[inline]
    fn weigh(&self, search: &Sums, set: &[Answer]) -> u64 {
        search.context.matrix.load(set).total
    }

    /// What it costs to play one guess at `set`.
    fn of_guess(&self, search: &Sums, set: &[Answer]) -> u64 {
        self.weigh(search, set)
    }

    /// Bounds `set` without looking at any guess; see [`crate::search::capacity`].
    fn count(&self, search: &Sums, set: &[Answer], turns: u32, branches: u16) -> Bound;

    /// Adds each class of `partition` to `trial` with its [count](Self::count). This loop is compiled for each model.
    fn count_classes<'a>(
        &self,
        search: &Sums,
        partition: &'a Partition,
        branches: u16,
        trial: &mut Trial<'a>,
    ) {
        for set in partition.classes() {
            trial.add(set, self.count(search, set, trial.turns(), branches), || self.weigh(search, set));
        }
    }

    /// Up to this many answers, a class is worth a bound by its candidates.
    fn few_answers(&self) -> usize {
        0
    }

    /// Improves `bound` by trying only the candidates of `node`.
    fn by_candidates(&self, _search: &Sums, _node: Node, bound: Bound) -> Bound {
        bound
    }

    /// What the checker of proofs sees that `set` costs at least, without any lemma.
    fn granted(&self, search: &Sums, set: &[Answer], turns: u32, branches: u16) -> u64 {
        self.count(search, set, turns, branches).lower
    }

    /// The least cost of `set` if no guess has more than this [`merit`](Bound::merit).
    fn by_merit(&self, search: &Sums, set: &[Answer], turns: u32, merit: usize) -> u64;

    /// Whether the classes of the guesses at `node` gain from a [batch](super::batch).
    fn has_batches(&self, _search: &Sums, node: Node) -> bool {
        node.turns > 3
    }

    /// The most merit at which `set` still costs `enough`. A batch is quicker if it need not look for less.
    fn harmless_merit(&self, _search: &Sums, _set: &[Answer], _enough: u64) -> usize {
        0
    }

    /// Improves `bound` by the most `merit` of any guess, which a batch has found.
    fn batched(&self, search: &Sums, node: Node, bound: Bound, merit: usize) -> Bound;

    /// Improves `bound` by one look at all the guesses. That is quicker when it only has to reach `enough`.
    fn survey(&self, search: &Sums, node: Node, bound: Bound, enough: u64) -> Result<Bound, Stopped>;

    /// Whether `node` cannot be solved at all, where that is worth asking before its guesses are listed.
    fn is_hopeless(&self, _search: &Sums, _node: Node) -> Result<bool, Stopped> {
        Ok(false)
    }

    /// The legal guesses that split the set and whose first bound lies in `range`, the most promising first.
    fn list(&self, search: &Sums, node: Node, branches: u16, range: Range<u64>) -> Vec<Listed>;

    /// The lowest first bound that any guess can have at `node`, whose survey gave `bound`.
    fn least_listed(&self, _search: &Sums, _node: Node, bound: Bound) -> u64 {
        bound.lower
    }

    /// Raises the bounds of `listed` where that is cheaper than building their classes, and drops those that reach `ceiling`.
    fn sift(&self, _search: &Sums, _node: Node, _branches: u16, _listed: &mut Vec<Listed>, _ceiling: u64) {}

    /// The sweeps after which `node` is worth a focus, if it ever is. Building one takes longer the more guesses it starts from.
    fn focus_patience(&self, search: &Sums, node: Node) -> Option<usize> {
        let matrix = search.context.matrix;
        let guesses =
            search.focus.map_or_else(|| matrix.count(matrix.lanes(node.pool)), |focus| focus.guesses().len());
        Some(search.context.tuning.focus_patience + guesses / 16)
    }

    /// Whether it pays to look for the dominated probes of a new `focus` on `node`.
    fn thins(&self, _focus: &Focus, _node: Node) -> bool {
        true
    }

    /// The plan of the first guess, in an order that depends on `node` alone, to achieve its least `cost`.
    fn plan(&self, search: &Sums, node: Node, cost: u64, ties: Ties) -> Result<Option<Plan>, Stopped>;
}
