//! The cost of one guess. The bounds of its classes rise in stages, from the cheapest to the dearest, until their sum is exact
//! or reaches the ceiling.

use smallvec::SmallVec;

use super::expansion::Expansion;
use super::{Bound, Stage, Sums};
use crate::game::{Guess, IMPOSSIBLE};
use crate::matrix::{Answer, Partition, Pool};
use crate::search::{Node, Shortcut, Stopped};
use crate::tuning;

/// A class whose cost counting does not settle.
pub struct Part<'a> {
    pub set: &'a [Answer],
    pub bound: Bound,
    pub weight: u64,
    /// The guesses that are legal there. Most parts never need them, so they are worked out late.
    pool: Option<Pool>,
}

/// A guess at a position, with what is known so far about its classes.
pub struct Trial<'a> {
    pub node: Node<'a>,
    pub guess: Guess,
    /// The heaviest first.
    pub parts: SmallVec<[Part<'a>; 24]>,
    /// The guess itself and the bounds of all its classes. Any number of those may be [`IMPOSSIBLE`].
    sum: u128,
}

impl<'a> Trial<'a> {
    /// Bounds `guess` by everything that needs no sweep, stopping at `ceiling`.
    pub fn begin<'e: 'a>(
        expansion: &Expansion<'e>,
        guess: Guess,
        partition: &'a Partition,
        ceiling: u64,
    ) -> Self {
        let mut trial = Self::count(expansion, expansion.node, guess, partition, ceiling);
        for at in 0..trial.parts.len() {
            if trial.lower() >= ceiling {
                break;
            }
            trial.recall(&expansion.search, at);
        }
        trial
    }

    /// Step 1: the sizes or the weights of the classes.
    pub fn count(
        &Expansion { ref search, branches, .. }: &Expansion,
        node: Node<'a>,
        guess: Guess,
        partition: &'a Partition,
        ceiling: u64,
    ) -> Self {
        let mut trial =
            Self { node, guess, parts: SmallVec::new(), sum: search.model.of_guess(search, node.set).into() };
        search.model.count_classes(search, partition, branches, &mut trial);
        if trial.lower() < ceiling {
            trial.parts.sort_by_key(|part| std::cmp::Reverse(part.weight));
        }
        trial
    }

    /// Step 2: the table for a larger class, and the candidates of a smaller one.
    #[inline]
    pub fn recall(&mut self, search: &Sums, at: usize) {
        let Part { set, mut bound, .. } = self.parts[at];
        let class = Node { set, pool: &Pool::Free, turns: self.turns() };
        if self.node.pool.is_free() && set.len() > tuning::UNTABLED_ANSWERS {
            bound = search.recall(class, bound);
        } else if set.len() >= tuning::RELAXED_ANSWERS && search.context.has(Shortcut::Relax) {
            search.context.note(Shortcut::Relax);
            // Fewer legal guesses never help, so a bound with all of them holds here too.
            bound = Bound { stage: Stage::Counted, ..search.recall(class, bound) };
        }
        if set.len() <= search.model.few_answers() && bound.stage < Stage::Surveyed {
            bound = search.by_candidates(class, bound);
        }
        self.raise(at, bound);
    }

    /// Adds a class with its first `bound`.
    #[inline(always)]
    pub fn add(&mut self, set: &'a [Answer], bound: Bound, weight: impl FnOnce() -> u64) {
        self.sum += u128::from(bound.lower);
        if !bound.is_exact() {
            self.parts.push(Part { set, bound, weight: weight(), pool: None });
        }
    }

    /// Step 3: sweeps each class, stopping at `ceiling`.
    pub fn survey(&mut self, search: &Sums, ceiling: u64) -> Result<(), Stopped> {
        // A class that has been swept with more guesses, or without weights, gains little, and costs more the larger it is.
        let is_fresh = |&at: &usize| {
            let Part { set, bound, .. } = self.parts[at];
            bound.stage < Stage::Batched && (self.node.pool.is_free() || !bound.has_merit(set))
        };
        let (fresh, swept): (SmallVec<[_; 24]>, SmallVec<[_; 24]>) =
            (0..self.parts.len()).partition(is_fresh);
        for at in fresh.into_iter().chain(swept.into_iter().rev()) {
            if self.lower() >= ceiling {
                break;
            }
            if self.parts[at].bound.stage < Stage::Surveyed {
                let enough = self.wanted(at, ceiling, (1, 1));
                self.improve(search, at, |node, bound| search.surveyed(node, bound, enough))?;
            }
        }
        Ok(())
    }

    /// Step 4: the recursion.
    ///
    /// Raising a total gets dearer with every step, so each class first gives what is cheap. Then it is asked for only its
    /// share of what is missing, and one that turns out exact passes the rest on to the heavier ones, which have more to give.
    /// Each step of a loss takes a pass over all guesses, so one class is asked for all, the heaviest first.
    pub fn deepen(&mut self, search: &Sums, ceiling: u64) -> Result<(), Stopped> {
        if search.counts_losses() {
            return (0..self.parts.len())
                .try_for_each(|at| self.ask(search, at, ceiling, (1, 1), IMPOSSIBLE));
        }
        for at in (0..self.parts.len()).rev().filter(|_| ceiling != IMPOSSIBLE) {
            self.ask(search, at, ceiling, (1, 1), self.cheaply_reached(search, at))?;
        }
        let claim = |part: &Part| match part.bound.is_exact() {
            true => 0,
            false => u128::from(part.weight.max(1)) * (16 * part.set.len()).isqrt().isqrt() as u128,
        };
        while self.lower() < ceiling
            && let mut claims @ 1.. = self.parts.iter().map(claim).sum()
        {
            for at in (0..self.parts.len()).rev() {
                let own = claim(&self.parts[at]);
                self.ask(search, at, ceiling, (own, claims), IMPOSSIBLE)?;
                claims -= own;
            }
        }
        Ok(())
    }

    /// A bound on a part that only a few dozen of its guesses stand in the way of. The first bounds of the guesses spread with
    /// the root of its size.
    fn cheaply_reached(&self, search: &Sums, at: usize) -> u64 {
        let Part { set, bound, weight, .. } = self.parts[at];
        let least =
            search.model.least_listed(search, Node { set, pool: &Pool::Free, turns: self.turns() }, bound);
        least.saturating_add((set.len() * 2 / 3).isqrt() as u64 * weight / set.len() as u64)
    }

    /// Searches one part until it is exact, or has closed its `share` of the gap to `ceiling`, or costs `most`.
    fn ask(
        &mut self,
        search: &Sums,
        at: usize,
        ceiling: u64,
        share: (u128, u128),
        most: u64,
    ) -> Result<(), Stopped> {
        if self.lower() >= ceiling || self.parts[at].bound.is_settled(most) {
            return Ok(());
        }
        let wanted = self.wanted(at, ceiling, share).min(most);
        self.improve(search, at, |node, bound| search.improve(node, bound, wanted))
    }

    /// The turns that its classes have.
    pub fn turns(&self) -> u32 {
        self.node.turns - 1
    }

    /// A lower bound on the cost, which is exact once all the parts are.
    pub fn lower(&self) -> u64 {
        self.sum.try_into().unwrap_or(IMPOSSIBLE)
    }

    /// What the guess itself and the classes that are not among the parts cost.
    pub fn counted(&self) -> u64 {
        let parts: u128 = self.parts.iter().map(|part| u128::from(part.bound.lower)).sum();
        (self.sum - parts).try_into().unwrap_or(IMPOSSIBLE)
    }

    /// Whether the cost is exact, or known to reach `ceiling`.
    pub fn is_settled(&self, ceiling: u64) -> bool {
        self.lower() >= ceiling || self.parts.iter().all(|part| part.bound.is_exact())
    }

    /// How far the sum of the bounds lies above `ceiling`.
    pub fn slack(&self, ceiling: u64) -> u64 {
        self.sum.saturating_sub(ceiling.into()).try_into().unwrap_or(u64::MAX)
    }

    /// What one part would have to cost, to close `own` in `all` of the gap to `ceiling`.
    fn wanted(&self, at: usize, ceiling: u64, (own, all): (u128, u128)) -> u64 {
        let share = || (u128::from(ceiling - self.lower()) * own).div_ceil(all) as u64;
        if ceiling == IMPOSSIBLE { IMPOSSIBLE } else { self.parts[at].bound.lower + share() }
    }

    #[inline]
    fn improve(
        &mut self,
        search: &Sums,
        at: usize,
        improve: impl FnOnce(Node, Bound) -> Result<Bound, Stopped>,
    ) -> Result<(), Stopped> {
        let (turns, Part { set, bound, pool, .. }) = (self.turns(), &mut self.parts[at]);
        let pool =
            pool.get_or_insert_with(|| search.context.matrix.pool_after(self.node.pool, self.guess, set[0]));
        improve(Node { set, pool, turns }, *bound).map(|better| self.raise(at, better))
    }

    #[inline]
    fn raise(&mut self, at: usize, bound: Bound) {
        self.sum += u128::from(bound.lower - self.parts[at].bound.lower);
        self.parts[at].bound = bound;
    }
}
