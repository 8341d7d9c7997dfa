//! The few guesses with the least totals at a position. Equal totals go by list order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use parking_lot::Mutex;

use super::openers::{Facts, Openers};
use super::{Average, IMPOSSIBLE};
use crate::game::Guess;
use crate::search::{Event, Node, Stopped, Task};

/// Which guesses to rank.
#[derive(Clone, Copy, PartialEq)]
pub enum Among {
    /// The legal ones that tell some candidates apart.
    All,
    Candidates,
}

/// What is known about the openers of a large position. It outlasts a search that is stopped.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub facts: &'a Mutex<Facts>,
    /// Called often.
    pub on_progress: &'a (dyn Fn() + Sync),
}

impl Average<'_> {
    /// The best `count` openers of `node` that can win within its turns. The search starts with a ceiling
    /// just above `about`, and raises it until there are enough.
    pub fn best_openers(
        &self,
        node: Node,
        count: usize,
        about: u32,
        among: Among,
        record: Record,
    ) -> Result<Vec<Guess>, Stopped> {
        self.context.watch.report(Event::Task(Task::Searching));
        let size = node.set.len() as u32;
        let most = size.saturating_mul(node.turns.min(size)).min(IMPOSSIBLE - 1);
        let mut margin = 1;
        loop {
            let ceiling = about.saturating_add(margin);
            let best = if node.set.len() < self.context.tuning.recorded_answers {
                self.best_in_turn(node, count, ceiling, among)?
            } else {
                self.best_on_record(node, count, ceiling, among, record)?
            };
            if best.len() >= count || ceiling > most {
                return Ok(best);
            }
            margin = margin.saturating_add(margin / 2 + 1 + about / 200);
        }
    }

    /// Up to `count` openers below `ceiling`, for a large position, where each opener is dear.
    fn best_on_record(
        &self,
        node: Node,
        count: usize,
        ceiling: u32,
        among: Among,
        Record { facts, on_progress }: Record,
    ) -> Result<Vec<Guess>, Stopped> {
        let on_progress = &|_| {
            on_progress();
            Ok(())
        };
        let openers = Openers { search: *self, node, facts, count, shard: None, on_progress };
        self.context.watch.check()?;
        let mut listed = openers.list(ceiling);
        listed.retain(|&guess| among == Among::All || self.context.board.is_among(guess, node.set));
        openers.settle(listed, ceiling)?;
        let (mut solved, symmetries) = (facts.lock().solved(), self.context.symmetries(node));
        // Above the ceiling, better openers than those of an earlier run may have been left out.
        solved.retain(|&(total, _)| total < ceiling);
        let tied = |run: &[(u32, Guess)]| symmetries.closure(run.iter().map(|&(_, guess)| guess).collect());
        Ok(solved.chunk_by(|a, b| a.0 == b.0).flat_map(tied).take(count).collect())
    }

    /// The same for a small position, where thousands of openers can tie. They are tried in the order of
    /// their bounds and then of the list, so the first that cannot displace any of the best ends the search.
    fn best_in_turn(
        &self,
        node: Node,
        count: usize,
        ceiling: u32,
        among: Among,
    ) -> Result<Vec<Guess>, Stopped> {
        let branches = self.recall(node, self.first_look(node)).branches;
        let listed = match among {
            Among::All => self.bounded_in(node, branches, 0..ceiling),
            Among::Candidates => {
                node.set.iter().map(|&answer| (0, self.context.board.guess_of(answer))).collect()
            }
        };
        let mut waiting: BinaryHeap<_> = listed.into_iter().map(Reverse).collect();
        let mut best: Vec<(u32, Guess)> = Vec::new();
        while let Some(Reverse((least, guess))) = waiting.pop() {
            let ceiling =
                best.get(count - 1).map_or(ceiling, |&(total, last)| total + u32::from(guess < last));
            if least >= ceiling {
                break;
            }
            self.context.watch.check()?;
            let total = self.total_after(node, branches, guess, ceiling)?;
            if total < ceiling {
                best.insert(best.partition_point(|&other| other < (total, guess)), (total, guess));
                best.truncate(count);
            }
        }
        Ok(best.into_iter().map(|(_, guess)| guess).collect())
    }
}
