//! The search at the root, which keeps a record of every opener. That record is what gives a long
//! run its lower bound, its checkpoint and its shards.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use crate::game::{Guess, IMPOSSIBLE};
use crate::search::sums::Sums;
use crate::search::{Node, Shard, Shortcut, Stopped, order};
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

/// One search over the openers of a position.
pub struct Openers<'a> {
    pub search: Sums<'a>,
    pub node: Node<'a>,
    pub facts: &'a Mutex<Facts>,
    /// What its [survey](Sums::survey) says that every opener costs at least.
    pub floor: u64,
    /// How many of the best are wanted.
    pub count: usize,
    pub shard: Option<Shard>,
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
        let choices = search.choices(node);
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
        let (mut listed, mut led) = (listed.into_iter(), 0);
        while led < tuning::LEADING_OPENERS
            && let Some(guess) = listed.next()
        {
            solve(guess)?;
            // Among look-alikes, the most promising openers often cannot win in time, and then lower no ceiling.
            led += usize::from(self.facts.lock().0.get(&guess).is_none_or(|fact| fact.lower != IMPOSSIBLE));
        }
        let mut others: Vec<Guess> =
            listed.filter(|&guess| self.shard.is_none_or(|shard| shard.holds(guess))).collect();

        // The classes of this many openers at a time fit in memory with room to spare.
        let share = (context.spare_memory.min(1 << 31) / 8 / size_of_val(node.set)).max(1);
        for openers in others.chunks(share).filter(|_| {
            context.has(Shortcut::Batch)
                && context.has(Shortcut::Table)
                && search.model.has_batches(&search, node)
        }) {
            let (mut openers, mut rounds) = (openers.iter().copied().filter(is_open).collect::<Vec<_>>(), 0);
            while openers.len() >= context.tuning.batched_openers {
                context.note(Shortcut::Batch);
                let wanted = |&guess: &Guess| {
                    context.watch.check()?;
                    let (lower, sets) = choices.wanted(guess, ceiling())?;
                    self.facts.lock().add(guess, Fact { lower, is_exact: false });
                    Ok(sets)
                };
                let sets = parallel::try_map::<_, _, Stopped>(&openers, wanted)?;
                (self.on_progress)(None)?;
                rounds += 1;
                if rounds > tuning::BATCH_ROUNDS
                    || !choices.survey_in_batches(&sets.into_iter().flatten().collect::<Vec<_>>())?
                {
                    break;
                }
                openers.retain(is_open);
            }
        }
        others.retain(is_open);
        parallel::try_map(&others, |&guess| solve(guess)).map(drop)
    }
}
