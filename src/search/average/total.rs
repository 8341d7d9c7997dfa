//! The recursion: the least total of a position, or of one guess there.
//!
//! Every call has a `ceiling`. A result below it is exact; any other is only a lower bound.

use std::sync::atomic::AtomicU32;

use smallvec::SmallVec;

use super::bounds::Bound;
use super::{Average, IMPOSSIBLE, Site};
use crate::game::Guess;
use crate::matrix::{Answer, Partition, Pool};
use crate::search::{Node, Shortcut, Stopped};
use crate::tuning;

/// One class of three or more answers that a guess leaves.
pub struct Part<'a> {
    pub set: &'a [Answer],
    pub bound: Bound,
    pool: Option<Pool>,
}

impl Part<'_> {
    /// How far its bound lies above the one that a survey gives.
    fn depth(&self) -> u32 {
        self.bound.lower.saturating_sub((3 * self.set.len() as u32).saturating_sub(self.bound.merit))
    }
}

/// A guess at a position, with what is known so far about its classes.
pub struct Move<'a> {
    node: Node<'a>,
    pub guess: Guess,
    /// Largest first.
    pub parts: SmallVec<[Part<'a>; 24]>,
    /// The guess itself and the bounds of all its classes.
    sum: u64,
}

impl<'a> Move<'a> {
    /// A lower bound on the total, which is exact once all the parts are.
    pub fn lower(&self) -> u32 {
        self.sum.try_into().unwrap_or(IMPOSSIBLE)
    }

    /// Is the total exact, or known to reach `ceiling`?
    pub fn is_settled(&self, ceiling: u32) -> bool {
        self.lower() >= ceiling || self.parts.iter().all(|part| part.bound.is_exact)
    }

    /// The bounds of the parts, lowered until they only just lift the total to `ceiling`. A bound is dearer to
    /// prove the further it lies above a survey's, so each part gives up the same share of that distance.
    pub fn eased(&self, ceiling: u32) -> impl Iterator<Item = u32> {
        let depth: u64 = self.parts.iter().map(|part| u64::from(part.depth())).sum();
        let slack = self.sum.saturating_sub(ceiling.into()).min(depth);
        self.parts.iter().map(move |part| {
            let relief = u128::from(part.depth()) * u128::from(slack) / u128::from(depth.max(1));
            part.bound.lower - relief as u32
        })
    }

    /// Has `improve` work on one part. Its pool is worked out only now, since most never need it.
    #[inline]
    fn improve<E>(
        &mut self,
        search: &Average,
        at: usize,
        improve: impl FnOnce(Node, Bound) -> Result<Bound, E>,
    ) -> Result<(), E> {
        let Part { set, bound, pool } = &mut self.parts[at];
        let pool =
            pool.get_or_insert_with(|| search.context.matrix.pool_after(self.node.pool, self.guess, set[0]));
        let better = improve(Node { set, pool, turns: self.node.turns - 1 }, *bound)?;
        self.set(at, better);
        Ok(())
    }

    #[inline]
    fn set(&mut self, at: usize, bound: Bound) {
        self.sum += u64::from(bound.lower - self.parts[at].bound.lower);
        self.parts[at].bound = bound;
    }

    /// What one part would have to cost, for the whole to reach `ceiling`.
    fn enough(&self, at: usize, ceiling: u32) -> u32 {
        if ceiling == IMPOSSIBLE { IMPOSSIBLE } else { self.parts[at].bound.lower + (ceiling - self.lower()) }
    }
}

impl Average<'_> {
    /// The least total of a position about which nothing is known yet.
    pub fn solve(&self, node: Node, ceiling: u32) -> Result<Bound, Stopped> {
        self.total(node, self.first_look(node), ceiling)
    }

    pub fn first_look(&self, node: Node) -> Bound {
        let bound = self.count(node.set.len(), node.turns, (self.context.matrix.codes() - 1) as u16);
        if node.set.len() <= 16 { self.bound_by_candidates(node.set, node.turns, bound) } else { bound }
    }

    /// Improves `bound` until it is exact or reaches `ceiling`.
    pub fn total(&self, node: Node, mut bound: Bound, ceiling: u32) -> Result<Bound, Stopped> {
        let is_settled = |bound: Bound| bound.is_exact || bound.lower >= ceiling;
        if !is_settled(bound) {
            bound = self.recall(node, bound);
        }
        if !is_settled(bound) && !bound.is_surveyed {
            self.context.watch.node()?;
            bound = self.survey(node, bound, ceiling);
        }
        if is_settled(bound) {
            return Ok(bound);
        }
        self.context.watch.node()?;

        let (best, site) = (AtomicU32::new(ceiling), &Site::new(*self, node, bound.branches));
        site.try_all(bound, &best)?;
        // Each guess was refuted against a total that another guess here achieves, or the ceiling.
        let best = best.into_inner();
        bound =
            if best < ceiling || best == IMPOSSIBLE { bound.exactly(best) } else { bound.at_least(ceiling) };
        self.remember(node, bound);
        Ok(bound)
    }

    /// Bounds a guess by everything that needs no sweep, stopping at `ceiling`.
    pub fn begin<'a>(
        &self,
        node: Node<'a>,
        branches: u16,
        guess: Guess,
        partition: &'a Partition,
        ceiling: u32,
    ) -> Move<'a> {
        /// Below this size the bound by candidates is quicker than the table, and above the next it seldom helps.
        const TINY: usize = 5;
        const SMALL: usize = 12;
        let turns = node.turns - 1;
        let mut trial = Move { node, guess, parts: SmallVec::new(), sum: node.set.len() as u64 };

        // 1. The sizes of the classes.
        for set in partition.classes() {
            let bound = self.count(set.len(), turns, branches);
            trial.sum += u64::from(bound.lower);
            if set.len() > 2 {
                trial.parts.push(Part { set, bound, pool: None });
            }
        }
        trial.parts.sort_by_key(|part| std::cmp::Reverse(part.set.len()));

        // 2. The table for the larger classes, and the candidates of the smaller ones.
        for at in 0..trial.parts.len() {
            if trial.lower() >= ceiling {
                break;
            }
            let set = trial.parts[at].set;
            if set.len() >= tuning::BATCHED_ANSWERS
                && !node.pool.is_free()
                && self.context.has(Shortcut::Relax)
            {
                self.context.note(Shortcut::Relax);
                // Fewer legal guesses never help, so a bound with all of them holds here too.
                let relaxed = self.recall(Node { set, pool: &Pool::Free, turns }, trial.parts[at].bound);
                trial.set(at, Bound { is_exact: false, is_surveyed: false, ..relaxed });
                continue;
            }
            if set.len() > TINY && node.pool.is_free() {
                trial.set(at, self.recall(Node { set, turns, ..node }, trial.parts[at].bound));
            }
            if set.len() <= SMALL && !trial.parts[at].bound.is_surveyed {
                trial.set(at, self.bound_by_candidates(set, turns, trial.parts[at].bound));
            }
        }
        trial
    }

    /// Sweeps each class, stopping at `ceiling`.
    pub fn survey_parts(&self, trial: &mut Move, ceiling: u32) -> Result<(), Stopped> {
        // A class that has been swept with more guesses gains little from its own, and costs more the larger it is.
        let is_fresh = |&at: &usize| {
            trial.node.pool.is_free() || trial.parts[at].bound.merit as usize > trial.parts[at].set.len()
        };
        let (fresh, swept): (SmallVec<[_; 24]>, SmallVec<[_; 24]>) =
            (0..trial.parts.len()).partition(is_fresh);
        for at in fresh.into_iter().chain(swept.into_iter().rev()) {
            if trial.lower() >= ceiling {
                return Ok(());
            }
            let (bound, enough) = (trial.parts[at].bound, trial.enough(at, ceiling));
            if !bound.is_exact && !bound.is_surveyed {
                trial.improve(self, at, |node, bound| match self.recall(node, bound) {
                    bound if bound.is_exact || bound.is_surveyed || bound.lower >= enough => Ok(bound),
                    bound => self.context.watch.node().map(|()| self.survey(node, bound, enough)),
                })?;
            }
        }
        Ok(())
    }

    /// The recursion. Raising a bound gets dearer with every step, so each class is asked for
    /// only its share of what is missing. One that turns out exact passes the rest on.
    pub fn deepen(&self, trial: &mut Move, ceiling: u32) -> Result<(), Stopped> {
        let weight = |part: &Part| if part.bound.is_exact { 0 } else { part.set.len() as u64 };
        loop {
            let mut weights: u64 = trial.parts.iter().map(weight).sum();
            if weights == 0 {
                return Ok(());
            }
            for at in 0..trial.parts.len() {
                if trial.lower() >= ceiling {
                    return Ok(());
                }
                let (own, lower) = (weight(&trial.parts[at]), trial.parts[at].bound.lower);
                if own > 0 {
                    let share = (u64::from(ceiling - trial.lower()) * own).div_ceil(weights) as u32;
                    let wanted = if ceiling == IMPOSSIBLE { IMPOSSIBLE } else { lower + share };
                    trial.improve(self, at, |node, bound| self.total(node, bound, wanted))?;
                    weights -= own;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    #[test]
    fn eased_bounds_give_up_equal_shares_and_still_reach_the_ceiling() {
        let set = &[Answer(0); 10];
        // A survey bounds each part by 3 × 10 − 5 = 25, so the search has added 40, 8 and nothing.
        let part = |lower| {
            let bound = Bound { lower, merit: 5, branches: 5, is_exact: false, is_surveyed: true };
            Part { set, bound, pool: None }
        };
        let trial = Move {
            node: Node { set, pool: &Pool::Free, turns: 6 },
            guess: Game::built_in("mastermind:2x3").unwrap().guesses().next().unwrap(),
            parts: [65, 33, 25].into_iter().map(part).collect(),
            sum: 123,
        };
        let eased = |ceiling| trial.eased(ceiling).collect::<Vec<_>>();
        assert_eq!([eased(123), eased(87), eased(10)], [[65, 33, 25], [35, 27, 25], [25, 25, 25]]);
        assert!((0..=123).all(|ceiling| eased(ceiling).iter().sum::<u32>() >= ceiling));
    }
}
