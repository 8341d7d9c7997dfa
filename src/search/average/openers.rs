//! The search at the root, which keeps a record of every opener. That record is what gives a long
//! run its lower bound, its checkpoint and its shards.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::Mutex;

use super::{Average, IMPOSSIBLE};
use crate::game::Guess;
use crate::parallel;
use crate::search::{Node, Rule, Shard, Stopped, order};

/// The least total after one opener is `lower`, or at least that.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    pub lower: u32,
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

    /// The openers whose total is known, best first.
    pub fn solved(&self) -> Vec<(u32, Guess)> {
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

/// One search over the openers of a position.
pub struct Openers<'a> {
    pub search: Average<'a>,
    pub node: Node<'a>,
    pub facts: &'a Mutex<Facts>,
    /// How many of the best are wanted. All that tie with the last of them are solved too.
    pub count: usize,
    pub shard: Option<Shard>,
    /// Called often, with an opener and its total if that is the best so far.
    pub on_progress: &'a (dyn Fn(Option<(Guess, u32)>) -> Result<(), Stopped> + Sync),
}

impl Openers<'_> {
    /// Records a first bound for each opener that might cost less than `ceiling`, and returns
    /// those, the likeliest first.
    pub fn list(&self, ceiling: u32) -> Vec<Guess> {
        let (search, node) = (&self.search, self.node);
        let branches = search.survey(node, search.first_look(node), IMPOSSIBLE).branches;
        let listed = search.listing(node, branches, 0..ceiling);
        let facts = &mut self.facts.lock();
        listed.iter().for_each(|&(lower, guess)| facts.add(guess, Fact { lower, is_exact: false }));
        listed.into_iter().map(|(_, guess)| guess).collect()
    }

    /// Works on `listed` until each is solved, or known to be worse than enough others or than `ceiling`.
    pub fn settle(&self, mut listed: Vec<Guess>, ceiling: u32) -> Result<(), Stopped> {
        /// The openers that every shard solves, one at a time, so that the ceiling is low from early on.
        const LEADERS: usize = 3;
        /// The rounds of surveys in bulk. A small table could forget them and ask for them forever.
        const ROUNDS: usize = 6;
        let (search, node) = (&self.search, self.node);
        let branches = search.recall(node, search.first_look(node)).branches;
        let ceiling = AtomicU32::new(ceiling);
        let lower_ceiling = || {
            let solved = self.facts.lock().solved();
            solved
                .get(self.count - 1)
                .inspect(|(total, _)| _ = ceiling.fetch_min(total + 1, Ordering::Relaxed));
            solved.first().copied()
        };
        lower_ceiling();
        let ceiling = || ceiling.load(Ordering::Relaxed);
        let is_open = |guess: &Guess| {
            self.facts.lock().0.get(guess).is_none_or(|fact| !fact.is_exact && fact.lower < ceiling())
        };

        search.context.watch.check()?;
        order::sort_by_estimate(search.context.board, node.set, &mut listed);
        let others = listed.split_off(LEADERS.min(listed.len()));
        let mut others: Vec<Guess> =
            others.into_iter().filter(|&guess| self.shard.is_none_or(|shard| shard.holds(guess))).collect();

        let solve = |guess: Guess| {
            if !is_open(&guess) {
                return Ok(());
            }
            let ceiling = ceiling();
            let lower = search.total_after(node, branches, guess, ceiling)?;
            self.facts.lock().add(guess, Fact { lower, is_exact: lower < ceiling });
            let best = (lower < ceiling).then(lower_ceiling).flatten();
            (self.on_progress)((best == Some((lower, guess))).then_some((guess, lower)))
        };
        listed.into_iter().try_for_each(solve)?;

        // The classes of this many openers at a time fit in memory with room to spare.
        let share = (search.context.spare_memory.min(1 << 31) / 8 / size_of_val(node.set)).max(1);
        for openers in others
            .chunks(share)
            .filter(|_| search.context.has(Rule::Bulk) && search.context.has(Rule::Table) && node.turns > 3)
        {
            let (mut openers, mut rounds) = (openers.iter().copied().filter(is_open).collect::<Vec<_>>(), 0);
            while openers.len() >= search.context.tuning.bulk_openers {
                search.context.note(Rule::Bulk);
                let wanted = |&guess: &Guess| {
                    search.context.watch.check()?;
                    let (lower, sets) = search.wanted(node, branches, guess, ceiling());
                    self.facts.lock().add(guess, Fact { lower, is_exact: false });
                    Ok(sets)
                };
                let sets = parallel::try_map::<_, _, Stopped>(&openers, wanted)?;
                (self.on_progress)(None)?;
                rounds += 1;
                if rounds > ROUNDS
                    || !search.survey_in_bulk(node, &sets.into_iter().flatten().collect::<Vec<_>>())?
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
