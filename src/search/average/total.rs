//! The recursion: the least total of a position, or of one guess there.
//!
//! Every call has a `ceiling`. A result below it is exact; any other is only a lower bound.

use std::sync::atomic::{AtomicU32, Ordering};

use smallvec::SmallVec;

use super::bounds::{Bound, simple_bound};
use super::{Average, IMPOSSIBLE};
use crate::game::Guess;
use crate::matrix::{Answer, Partition, Pool};
use crate::parallel;
use crate::search::bulk::LARGE;
use crate::search::{Node, Rule, Stopped, order};

/// One class of three or more answers that a guess leaves.
pub struct Part<'a> {
    pub set: &'a [Answer],
    pub bound: Bound,
    pool: Option<Pool>,
}

/// A guess at a position, with what is known so far about its classes.
pub struct Move<'a> {
    node: Node<'a>,
    guess: Guess,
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
            pool.get_or_insert_with(|| search.context.board.pool_after(self.node.pool, self.guess, set[0]));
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
        let bound = self.count(node.set.len(), node.turns, (self.context.board.codes() - 1) as u16);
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

        // The likeliest guesses go first. What they achieve keeps the list of the others short.
        let best = AtomicU32::new(ceiling);
        // A large set costs as much to sweep for a long list as for a short one.
        let band = simple_bound(node, bound).saturating_add(if node.set.len() > 64 { 24 } else { 4 });
        self.try_guesses(node, bound, 0..band, &best)?;
        self.try_guesses(node, bound, band..IMPOSSIBLE, &best)?;
        // Each guess was refuted against a total that another guess here achieves, or the ceiling.
        let best = best.into_inner();
        bound =
            if best < ceiling || best == IMPOSSIBLE { bound.exactly(best) } else { bound.at_least(ceiling) };
        self.remember(node, bound);
        Ok(bound)
    }

    /// Lowers `best` to the total of any better guess whose simple bound lies in `range`.
    fn try_guesses(
        &self,
        node: Node,
        bound: Bound,
        range: std::ops::Range<u32>,
        best: &AtomicU32,
    ) -> Result<(), Stopped> {
        let ceiling = || best.load(Ordering::Relaxed);
        if ceiling() <= range.start.max(bound.lower) {
            return Ok(());
        }
        let mut listed = self.listing(node, bound.branches, range.start..range.end.min(ceiling()));
        let likeliest = listed.partition_point(|&(least, _)| least < listed[0].0.saturating_add(4));
        if range.start == 0 && likeliest <= 64 {
            listed[..likeliest]
                .sort_by_cached_key(|&(_, guess)| order::estimate_after(self.context.board, guess, node.set));
        }
        parallel::try_for_each_if(node.set.len() >= 24 && listed.len() > 2, &listed, |&(least, guess)| {
            let ceiling = ceiling();
            if least.max(bound.lower) < ceiling {
                best.fetch_min(self.total_after(node, bound.branches, guess, ceiling)?, Ordering::Relaxed);
            }
            Ok(())
        })
    }

    /// The least total if the next guess is `guess`.
    pub fn total_after(&self, node: Node, branches: u16, guess: Guess, ceiling: u32) -> Result<u32, Stopped> {
        let partition = self.context.board.partition(guess, node.set);
        let mut trial = self.begin(node, branches, guess, &partition, ceiling);
        self.finish(&mut trial, ceiling)?;
        Ok(trial.lower())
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
            if set.len() >= LARGE && !node.pool.is_free() && self.context.has(Rule::Relax) {
                self.context.note(Rule::Relax);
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

    /// Works on the parts until they are all exact, or their sum reaches `ceiling`.
    pub fn finish(&self, trial: &mut Move, ceiling: u32) -> Result<(), Stopped> {
        // 3. A sweep of each class.
        for at in 0..trial.parts.len() {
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

        // 4. Recursion. Raising a bound gets dearer with every step, so each class is asked for
        // only its share of what is missing. One that turns out exact passes the rest on.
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
