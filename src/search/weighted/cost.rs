//! The recursion: the least cost of a position, or of one guess there.
//!
//! Every call has a `ceiling`. A result below it is exact; any other is only a lower bound.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use smallvec::SmallVec;

use super::{Bound, ENDLESS, Goal, Site, Weigher};
use crate::game::Guess;
use crate::matrix::{Answer, Partition, Pool};
use crate::parallel;
use crate::search::{Node, Shortcut, Stopped};
use crate::tuning;

/// One class that a guess leaves, and whose cost counting does not settle.
pub struct Part<'a> {
    pub set: &'a [Answer],
    pub bound: Bound,
    pool: Option<Pool>,
}

/// A guess at a position, with what is known so far about its classes.
pub struct Move<'a> {
    node: Node<'a>,
    guess: Guess,
    /// Heaviest first.
    pub parts: SmallVec<[Part<'a>; 24]>,
    /// The guess itself and the bounds of all its classes, which is exact once all the parts are.
    pub lower: u64,
}

impl Move<'_> {
    /// Has `improve` work on one part. Its pool is worked out only now, since most never need it.
    #[inline]
    fn improve(
        &mut self,
        search: &Weigher,
        at: usize,
        improve: impl FnOnce(Node, Bound) -> Result<Bound, Stopped>,
    ) -> Result<(), Stopped> {
        let (matrix, Part { set, bound, pool }) = (search.context.matrix, &mut self.parts[at]);
        let pool = pool.get_or_insert_with(|| matrix.pool_after(self.node.pool, self.guess, set[0]));
        improve(Node { set, pool, turns: self.node.turns - 1 }, *bound).map(|better| self.raise(at, better))
    }

    #[inline]
    fn raise(&mut self, at: usize, bound: Bound) {
        self.lower = self.lower.saturating_add(bound.lower - self.parts[at].bound.lower);
        self.parts[at].bound = bound;
    }

    /// What one part would have to cost, to close `own` in `all` of the gap to `ceiling`.
    fn wanted(&self, at: usize, ceiling: u64, (own, all): (u64, u64)) -> u64 {
        let share = || (u128::from(ceiling - self.lower) * u128::from(own)).div_ceil(all.into()) as u64;
        if ceiling == ENDLESS { ENDLESS } else { self.parts[at].bound.lower + share() }
    }
}

impl Weigher<'_> {
    /// The least cost of a position about which nothing is known yet.
    pub fn solve(&self, node: Node, ceiling: u64) -> Result<Bound, Stopped> {
        let counted = self.count(node.set, node.turns);
        self.cost(
            node,
            if node.set.len() <= 16 {
                self.bound_by_candidates(node.set, node.turns, counted)
            } else {
                counted
            },
            ceiling,
        )
    }

    /// Improves `bound` by the table, and then by a survey if that could bring it to `enough`.
    pub fn surveyed(&self, node: Node, bound: Bound, enough: u64) -> Result<Bound, Stopped> {
        let is_done = |bound: Bound| bound.is_surveyed || bound.is_settled(enough);
        let bound = if bound.is_settled(enough) { bound } else { self.recall(node, bound) };
        if is_done(bound) { Ok(bound) } else { self.survey(node, bound, enough) }
    }

    /// Improves `bound` until it is exact or reaches `ceiling`.
    fn cost(&self, node: Node, bound: Bound, ceiling: u64) -> Result<Bound, Stopped> {
        let bound = self.surveyed(node, bound, ceiling)?;
        if bound.is_settled(ceiling) {
            return Ok(bound);
        }
        self.context.watch.node()?;
        let (best, site) = (AtomicU64::new(ceiling), &Site::at(self, node));
        match self.goal {
            Goal::Losses => self.try_guesses(node, bound, site, 0..ENDLESS, &best)?,
            Goal::Total if self.is_hopeless(node)? => best.store(ENDLESS, Ordering::Relaxed),
            Goal::Total => {
                // The likeliest guesses go first. What they achieve keeps the list of the others short.
                let usual = self.context.matrix.load(node.set).total.div_ceil(node.set.len() as u64);
                let band = bound.lower + usual * if node.set.len() > 64 { 24 } else { 4 };
                self.try_guesses(node, bound, site, 0..band, &best)?;
                self.try_guesses(node, bound, site, band..ENDLESS, &best)?;
            }
        }
        // Each guess was refuted against a cost that another guess here achieves, or the ceiling.
        let best = best.into_inner();
        let bound = bound.and(if best < ceiling || best == ENDLESS {
            Bound::exactly(best)
        } else {
            Bound::at_least(ceiling)
        });
        self.remember(node, bound);
        Ok(bound)
    }

    /// A cluster of light answers is lost at next to no cost by any bound. The worst-case search sees it at once.
    fn is_hopeless(&self, node: Node) -> Result<bool, Stopped> {
        let is_worth_asking = node.turns == 3 && self.context.has(Shortcut::Solvable);
        Ok(is_worth_asking
            && !self.worst.is_solvable(node).inspect(|_| self.context.note(Shortcut::Solvable))?)
    }

    /// Lowers `best` to the cost of any better guess whose bound by its repeats lies in `range`.
    fn try_guesses(
        &self,
        node: Node,
        bound: Bound,
        site: &Site,
        range: Range<u64>,
        best: &AtomicU64,
    ) -> Result<(), Stopped> {
        /// So many of the guesses with the lowest bounds are put in order of their estimates.
        const LIKELIEST: usize = 16;
        let ceiling = || best.load(Ordering::Relaxed);
        if ceiling() <= range.start.max(bound.lower) {
            return Ok(());
        }
        let mut listed = self.listing(node, range.start..range.end.min(ceiling()));
        if range.start == 0 {
            let likeliest = listed.len().min(LIKELIEST);
            listed[..likeliest].sort_by_cached_key(|&(_, guess)| self.estimate_after(guess, node.set));
        }

        parallel::try_for_each_if(node.set.len() >= 24 && listed.len() > 2, &listed, |&(least, guess)| {
            let ceiling = ceiling();
            if least.max(bound.lower) < ceiling {
                best.fetch_min(self.after(node, guess, ceiling, site)?, Ordering::Relaxed);
            }
            Ok(())
        })
    }

    /// The least cost if the next guess is `guess`.
    pub fn after(&self, node: Node, guess: Guess, ceiling: u64, site: &Site) -> Result<u64, Stopped> {
        let (matrix, heirs) = (self.context.matrix, site.heirs.as_ref());
        if let Some(share) =
            heirs.map(|heirs| heirs.share_of(matrix, guess)).filter(|&share| share >= ceiling)
        {
            self.context.note(Shortcut::Inherit);
            return Ok(share);
        }
        let partition = matrix.partition(guess, node.set);
        let mut trial = self.begin(node, guess, &partition, ceiling);
        if trial.lower < ceiling {
            Weigher { focus: site.focus(matrix, node).or(self.focus), ..*self }
                .finish(&mut trial, ceiling)?;
        }
        if let Some(heirs) = heirs.filter(|_| trial.lower >= ceiling) {
            heirs.bequeath(
                matrix,
                guess,
                trial.parts.iter().filter(|part| part.bound.lower > 0).map(|part| part.set),
                trial.lower,
            );
        }
        Ok(trial.lower)
    }

    /// Bounds a guess by everything that needs no sweep, stopping at `ceiling`.
    pub fn begin<'a>(
        &self,
        node: Node<'a>,
        guess: Guess,
        partition: &'a Partition,
        ceiling: u64,
    ) -> Move<'a> {
        /// Below this size the bound by candidates is quicker than the table, and above the next it seldom helps.
        const TINY: usize = 5;
        const SMALL: usize = 64;
        let (matrix, turns) = (self.context.matrix, node.turns - 1);
        let mut trial = Move { node, guess, parts: SmallVec::new(), lower: self.of_guess(node.set) };

        // 1. The weights of the classes.
        for set in partition.classes() {
            let bound = self.count(set, turns);
            trial.lower = trial.lower.saturating_add(bound.lower);
            if !bound.is_exact {
                trial.parts.push(Part { set, bound, pool: None });
            }
        }
        trial.parts.sort_by_cached_key(|part| std::cmp::Reverse(matrix.load(part.set).total));

        // 2. The table for the larger classes, and the candidates of the smaller ones.
        for at in 0..trial.parts.len() {
            if trial.lower >= ceiling {
                break;
            }
            let Part { set, bound, .. } = trial.parts[at];
            if set.len() > TINY && node.pool.is_free() {
                trial.raise(at, self.recall(Node { set, turns, ..node }, bound));
            } else if set.len() >= tuning::BATCHED_ANSWERS && self.context.has(Shortcut::Relax) {
                self.context.note(Shortcut::Relax);
                // Fewer legal guesses never help, so a bound with all of them holds here too.
                trial.raise(
                    at,
                    Bound::at_least(self.recall(Node { set, pool: &Pool::Free, turns }, bound).lower),
                );
            }
            if set.len() <= SMALL && !trial.parts[at].bound.is_surveyed {
                trial.raise(at, self.bound_by_candidates(set, turns, trial.parts[at].bound));
            }
        }
        trial
    }

    /// What it costs to play one guess at `set`.
    pub fn of_guess(&self, set: &[Answer]) -> u64 {
        if self.goal == Goal::Total { self.context.matrix.load(set).total } else { 0 }
    }

    /// Works on the parts until they are all exact, or their sum reaches `ceiling`.
    pub fn finish(&self, trial: &mut Move, ceiling: u64) -> Result<(), Stopped> {
        // 3. A survey of each class.
        for at in 0..trial.parts.len() {
            let bound = trial.parts[at].bound;
            if trial.lower < ceiling && !bound.is_exact && !bound.is_surveyed {
                let enough = trial.wanted(at, ceiling, (1, 1));
                trial.improve(self, at, |node, bound| self.surveyed(node, bound, enough))?;
            }
        }

        // 4. Recursion. Raising a total gets dearer with every step, so each class is asked for only its share of
        // what is missing. Each step of a loss takes a pass over all guesses, so one class is asked for all.
        let claim =
            |part: &Part| if part.bound.is_exact { 0 } else { self.context.matrix.load(part.set).total + 1 };
        while let mut claims @ 1.. = trial.parts.iter().map(claim).sum() {
            for at in 0..trial.parts.len() {
                if trial.lower >= ceiling {
                    return Ok(());
                }
                if let own @ 1.. = claim(&trial.parts[at]) {
                    let wanted = trial.wanted(
                        at,
                        ceiling,
                        if self.goal == Goal::Total { (own, claims) } else { (1, 1) },
                    );
                    trial.improve(self, at, |node, bound| self.cost(node, bound, wanted))?;
                    claims -= own;
                }
            }
        }
        Ok(())
    }
}
