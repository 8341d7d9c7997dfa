//! The few guesses with the least costs at a position.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ahash::AHashSet;
use parking_lot::Mutex;

use super::openers::{Effort, Facts, Openers};
use crate::game::Guess;
use crate::search::sums::Sums;
use crate::search::{Event, Node, Stopped, Task, order};

/// Which guesses to rank. Equal totals go by list order, and equal losses to the more promising guess.
#[derive(Clone, Copy)]
pub enum Among<'a> {
    /// The legal ones that tell some candidates apart.
    All,
    /// Only one of those that make the same classes or are symmetric. Equal totals go to the guess with the higher
    /// number in `commonness`, if it has any.
    Distinct { commonness: &'a [u8], only_candidates: bool },
}

impl Among<'_> {
    fn place(&self, guess: Guess) -> Place {
        let commonness =
            if let Self::Distinct { commonness, .. } = self { commonness.get(guess.index()) } else { None };
        (u32::from(u8::MAX - commonness.unwrap_or(&0)), guess)
    }
}

/// Where a guess stands among those of equal cost.
type Place = (u32, Guess);

/// What is known about the openers of a large position. It outlasts a search that is stopped.
#[derive(Clone, Copy)]
pub struct OpenerLog<'a> {
    pub facts: &'a Mutex<Facts>,
    /// Called often.
    pub on_progress: &'a (dyn Fn() + Sync),
}

impl Sums<'_> {
    /// The best `count` openers of `node`. For a total, they are those that can win within its turns. The search
    /// starts with a ceiling just above `about`, and raises it until there are enough.
    pub fn best_openers(
        &self,
        node: Node,
        count: usize,
        about: u64,
        among: Among,
        record: OpenerLog,
    ) -> Result<Vec<Guess>, Stopped> {
        self.context.watch.report(Event::Task(Task::Searching));
        let load = self.context.matrix.load(node.set);
        let most =
            load.total * if self.counts_losses() { 1 } else { node.turns.min(node.set.len() as u32).into() };
        let mut margin = load.total.div_ceil(node.set.len() as u64).max(1);
        loop {
            let ceiling = about.saturating_add(margin);
            let best = if self.keeps_record(node) {
                self.best_on_record(node, count, ceiling, among, record)?
            } else {
                self.best_in_turn(node, count, ceiling, among)?
            };
            if best.len() >= count || ceiling > most {
                return Ok(best);
            }
            margin = margin.saturating_add(margin / 2 + 1 + about / 200);
        }
    }

    /// Passes each guess that `among` has, unless it has passed one of the same kind.
    fn admission<'s>(&'s self, node: Node<'s>, among: Among<'s>) -> impl FnMut(Guess) -> bool + 's {
        let (matrix, mut seen) = (self.context.matrix, AHashSet::new());
        let symmetries = matches!(among, Among::Distinct { .. }).then(|| self.context.symmetries(node));
        move |guess| match (among, &symmetries) {
            (Among::Distinct { only_candidates, .. }, Some(symmetries)) => {
                (!only_candidates || matrix.is_among(guess, node.set))
                    && symmetries.leads(guess)
                    && seen.insert(matrix.pattern(guess, node.set))
            }
            _ => true,
        }
    }

    /// Up to `count` openers below `ceiling`, for a large position, where each opener is dear.
    fn best_on_record(
        &self,
        node: Node,
        count: usize,
        ceiling: u64,
        among: Among,
        OpenerLog { facts, on_progress }: OpenerLog,
    ) -> Result<Vec<Guess>, Stopped> {
        let on_progress = &|_| {
            on_progress();
            Ok(())
        };
        self.context.watch.check()?;
        let openers = Openers {
            search: *self,
            node,
            rows: &[],
            facts,
            floor: self.survey(node)?,
            count,
            is_ours: &|_| true,
            shares_leaders: true,
            effort: Effort::Full,
            on_progress,
        };
        let mut listed = openers.list(ceiling);
        if let Among::Distinct { only_candidates: true, .. } = among {
            listed.retain(|&guess| self.context.matrix.is_among(guess, node.set));
        }
        openers.settle(listed, ceiling)?;

        let (mut costs, symmetries) = (facts.lock().solved(), self.context.symmetries(node));
        // Above the ceiling, better openers than those of an earlier run may have been left out.
        costs.retain(|&(cost, _)| cost < ceiling);
        let (choices, mut admits, mut best) = (self.choices(node), self.admission(node, among), Vec::new());
        for solved in costs.chunk_by(|a, b| a.0 == b.0) {
            let cost = solved[0].0;
            let mut tied = symmetries.closure(solved.iter().map(|&(_, guess)| guess).collect());
            tied.sort_by_key(|&guess| among.place(guess));
            // Not all that tie for a loss have been solved.
            if self.counts_losses() {
                tied = symmetries.closure(facts.lock().open_to(cost));
                order::sort_by_weighted_estimate(self.context.matrix, node.set, &mut tied);
            }
            for guess in tied {
                if best.len() == count {
                    return Ok(best);
                }
                if (!self.counts_losses() || choices.cost_after(guess, cost + 1)? == cost) && admits(guess) {
                    best.push(guess);
                }
            }
        }
        Ok(best)
    }

    /// Up to `count` openers below `ceiling`, for a small position, where thousands of openers can tie. They are tried in the order of
    /// their bounds and then of their places, so the first that cannot displace any of the best ends the search.
    fn best_in_turn(
        &self,
        node: Node,
        count: usize,
        ceiling: u64,
        among: Among,
    ) -> Result<Vec<Guess>, Stopped> {
        let (matrix, choices) = (self.context.matrix, self.choices(node));
        let listed = match among {
            Among::Distinct { only_candidates: true, .. } => {
                node.set.iter().map(|&answer| (0, matrix.guess_of(answer))).collect()
            }
            _ => choices.below(ceiling),
        };
        let place = |guess| match self.counts_losses() {
            true => (order::estimate_after(matrix, guess, node.set), guess),
            false => among.place(guess),
        };
        let mut waiting: BinaryHeap<_> =
            listed.into_iter().map(|(least, guess)| Reverse((least, place(guess)))).collect();
        let (mut admits, mut best) = (self.admission(node, among), Vec::<(u64, Place)>::new());
        while let Some(Reverse((least, place @ (_, guess)))) = waiting.pop() {
            let ceiling = best.get(count - 1).map_or(ceiling, |&(cost, last)| cost + u64::from(place < last));
            if least >= ceiling {
                break;
            }
            self.context.watch.check()?;
            if admits(guess)
                && let cost = choices.cost_after(guess, ceiling)?
                && cost < ceiling
            {
                best.insert(best.partition_point(|&other| other < (cost, place)), (cost, place));
                best.truncate(count);
            }
        }
        Ok(best.into_iter().map(|(_, (_, guess))| guess).collect())
    }

    /// Of the guesses that achieve `cost` as `best` does, the one that has the highest number in `commonness`. A probe
    /// never takes the place of a candidate.
    pub fn most_common(
        &self,
        node: Node,
        cost: u64,
        best: Guess,
        commonness: &[u8],
    ) -> Result<Guess, Stopped> {
        let (matrix, choices) = (self.context.matrix, self.choices(node));
        let mut rivals = match matrix.is_among(best, node.set) {
            true => matrix.guesses_of(node.set),
            false => choices.below(cost + 1).into_iter().map(|(_, guess)| guess).collect(),
        };
        rivals.retain(|guess| commonness[guess.index()] > commonness[best.index()]);
        rivals.sort_unstable_by_key(|&guess| (Reverse(commonness[guess.index()]), guess));
        for guess in rivals {
            if choices.cost_after(guess, cost + 1)? == cost {
                return Ok(guess);
            }
        }
        Ok(best)
    }
}
