//! The search at the root, which keeps a record of every opener. That record is what gives a long
//! run its lower bound, its checkpoint and its shards.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use crate::game::{Guess, IMPOSSIBLE, Row};
use crate::search::sums::Sums;
use crate::search::sums::model::Listed;
use crate::search::{Node, Stopped, order};
use crate::{parallel, tuning};

/// The least cost after one opener is `lower`, or at least that.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    pub lower: u64,
    pub is_exact: bool,
}

/// What is known about the openers of one position.
#[derive(Debug, Clone, Default)]
pub struct Facts(pub BTreeMap<Guess, Fact>);

impl Facts {
    pub fn add(&mut self, guess: Guess, fact: Fact) {
        let known = self.0.entry(guess).or_default();
        *known = fact.max(*known);
    }

    /// The openers that may achieve `cost`, in list order. Any with a lower bound has not been refuted, or costs less.
    pub fn open_to(&self, cost: u64) -> Vec<Guess> {
        let is_open = |fact: &Fact| fact.lower == cost || fact.lower < cost && !fact.is_exact;
        self.0.iter().filter(|(_, fact)| is_open(fact)).map(|(&guess, _)| guess).collect()
    }

    /// The openers whose cost is known, best first.
    pub fn solved(&self) -> Vec<(u64, Guess)> {
        let mut solved: Vec<_> = self
            .0
            .iter()
            .filter(|(_, fact)| fact.is_exact)
            .map(|(&guess, fact)| (fact.lower, guess))
            .collect();
        solved.sort_unstable();
        solved
    }
}

impl Sums<'_> {
    /// The ceiling for openers once `best` has been reached. Few tie for a total, and they are all solved. Thousands
    /// can tie for a loss.
    pub(super) fn ceiling_after(&self, best: u64) -> u64 {
        best.saturating_add(u64::from(!self.counts_losses()))
    }

    /// Whether each opener of `node` is so dear that a record of them is worth keeping.
    pub(super) fn keeps_record(&self, node: Node) -> bool {
        node.set.len() >= self.context.tuning.recorded_answers
            && (self.timely(node.turns) > 2 || !self.counts_losses())
    }
}

/// How far a search over the openers goes, unless it is stopped.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// It stops after the likeliest openers if one of them is solved, so that its time does not run out amid a batch.
    Leading,
    /// It stops if a sample of the openers shows that it will not finish in time.
    Tentative,
    Full,
}

/// One search over the openers of a position.
#[derive(Clone, Copy)]
pub struct Openers<'a> {
    pub search: Sums<'a>,
    pub node: Node<'a>,
    /// The forced guesses that lead there.
    pub rows: &'a [Row],
    pub facts: &'a Mutex<Facts>,
    /// What its [survey](Sums::survey) says that every opener costs at least.
    pub floor: u64,
    /// How many of the best are wanted.
    pub count: usize,
    /// Which openers are for this search to settle.
    pub is_ours: &'a (dyn Fn(Guess) -> bool + Sync),
    /// Whether it begins with the likeliest of all the openers, even those that are not its own.
    pub shares_leaders: bool,
    pub effort: Effort,
    /// Called often, with an opener and its cost if that is the best so far.
    pub on_progress: &'a (dyn Fn(Option<(Guess, u64)>) -> Result<(), Stopped> + Sync),
}

impl Openers<'_> {
    /// Records a first bound for each opener that might cost less than `ceiling`, and returns those. Of symmetric
    /// ones, it takes only one.
    pub fn list(&self, ceiling: u64) -> Vec<Guess> {
        let (mut listed, symmetries) =
            (self.search.choices(self.node).below(ceiling), self.search.context.symmetries(self.node));
        listed.retain(|&(_, guess)| symmetries.leads(guess));
        let facts = &mut self.facts.lock();
        listed.iter().for_each(|&(lower, guess)| facts.add(guess, Fact { lower, is_exact: false }));
        listed.into_iter().map(|(_, guess)| guess).collect()
    }

    /// Works on `listed` until each is solved, or known to be worse than enough others or than `ceiling`.
    pub fn settle(&self, mut listed: Vec<Guess>, ceiling: u64) -> Result<(), Stopped> {
        let (search, context, node) = (self.search, self.search.context, self.node);
        let mut choices = search.choices(node);
        choices.rows = Some(self.rows);
        let ceiling = AtomicU64::new(ceiling);
        let lower_ceiling = || {
            let solved = self.facts.lock().solved();
            solved
                .get(self.count - 1)
                .inspect(|(cost, _)| _ = ceiling.fetch_min(search.ceiling_after(*cost), Ordering::Relaxed));
            solved.first().copied()
        };
        lower_ceiling();
        let ceiling = || ceiling.load(Ordering::Relaxed);
        let is_open = |guess: &Guess| {
            self.facts
                .lock()
                .0
                .get(guess)
                .is_none_or(|fact| !fact.is_exact && fact.lower.max(self.floor) < ceiling())
        };

        context.watch.check()?;
        listed.retain(|&guess| self.shares_leaders || (self.is_ours)(guess));
        order::sort_by_weighted_estimate(search.context.matrix, node.set, &mut listed);
        let solve = |guess: Guess| {
            if !is_open(&guess) {
                return Ok(());
            }
            let ceiling = ceiling();
            let lower = choices.cost_after(guess, ceiling)?;
            self.facts.lock().add(guess, Fact { lower, is_exact: lower < ceiling });
            let best = (lower < ceiling).then(lower_ceiling).flatten();
            (self.on_progress)((best == Some((lower, guess))).then_some((guess, lower)))
        };

        let leaders = if self.shares_leaders { tuning::LEADING_GUESSES } else { 0 };
        let (mut listed, mut led) = (listed.into_iter(), 0);
        while led < leaders
            && let Some(guess) = listed.next()
        {
            solve(guess)?;
            // Among look-alikes, the most promising openers often cannot win in time, and then lower no ceiling.
            led += usize::from(self.facts.lock().0.get(&guess).is_none_or(|fact| fact.lower != IMPOSSIBLE));
        }

        let mut listed: Vec<Guess> = listed.filter(|&guess| (self.is_ours)(guess)).filter(is_open).collect();
        match self.effort {
            Effort::Leading if !listed.is_empty() && lower_ceiling().is_some() => return Err(Stopped),
            Effort::Tentative => {
                self.settle_sample(&listed, ceiling())?;
                lower_ceiling();
                listed.retain(is_open);
            }
            Effort::Leading | Effort::Full => {}
        }
        let mut others: Vec<Listed> = listed.into_iter().map(|guess| (0, guess)).collect();
        choices.bound_in_batches(&mut others, ceiling(), &|bounds| {
            bounds
                .iter()
                .for_each(|&(lower, guess)| self.facts.lock().add(guess, Fact { lower, is_exact: false }));
            (self.on_progress)(None)
        })?;
        parallel::try_map(&others, |&(_, guess)| if (self.is_ours)(guess) { solve(guess) } else { Ok(()) })
            .map(drop)
    }

    /// Settles an even sample of `listed`, unless that takes far more than its share of the time.
    fn settle_sample(&self, listed: &[Guess], ceiling: u64) -> Result<(), Stopped> {
        let sample =
            listed.iter().copied().skip(tuning::SAMPLED_OPENERS / 2).step_by(tuning::SAMPLED_OPENERS);
        let watch = &self.search.context.watch.for_share(tuning::SAMPLE_SHARE);
        let search = self.search.with_watch(watch);
        Openers { search, shares_leaders: false, effort: Effort::Full, ..*self }
            .settle(sample.collect(), ceiling)
    }
}
