//! Which guess to try next at a position, and for how long.
//!
//! The order is the promising guesses, once they are known, and then the other lanes. Deep in a
//! search a guess that is hard to decide may come just before one that is easy, so a guess that takes
//! far longer than the others is postponed. The n-th of those gets 1/n² of the work that the first gets.

use super::budget::ANY_WORK;
use crate::game::Guess;
use crate::matrix::{Bitset, SearchMatrix};
use crate::search::{Context, Node, Shortcut};

/// A guess to try, and for how long.
#[derive(Clone, Copy)]
pub struct Trial {
    pub guess: Guess,
    pub lane: usize,
    pub allowance: u64,
}

pub struct Queue {
    /// The promising guesses, best first, once they have been asked for.
    promising: Option<Vec<Guess>>,
    /// The lanes that have had no trial.
    fresh: Bitset,
    /// Trials that ran out of work, each with its next allowance.
    postponed: Vec<Trial>,
    least_allowance: u64,
    /// The trials that decided their guess, and their work.
    decided: u64,
    decided_work: u64,
    /// The work of all trials.
    pub work: u64,
}

impl Queue {
    pub fn new(context: Context, node: Node, lanes: &Bitset) -> Self {
        let postpones = context.has(Shortcut::Postpone) && node.turns >= context.tuning.postponing_turns;
        let least_work = context.tuning.least_work;
        Self {
            promising: None,
            fresh: lanes.clone(),
            postponed: Vec::new(),
            least_allowance: if postpones {
                least_work * node.set.len().div_ceil(8) as u64
            } else {
                ANY_WORK
            },
            decided: 0,
            decided_work: 0,
            work: 0,
        }
    }

    pub fn has_order(&self) -> bool {
        self.promising.is_some()
    }

    pub fn set_order(&mut self, promising: Vec<Guess>) {
        self.promising = Some(promising);
    }

    /// Where `guess` comes in the order.
    pub fn place(&self, matrix: &SearchMatrix, guess: Guess) -> usize {
        let promising = self.promising.as_deref().unwrap_or_default();
        let lane = matrix.lane_of(guess).expect("only legal guesses are tried");
        promising.iter().position(|&other| other == guess).unwrap_or(promising.len() + lane)
    }

    /// The next trial among the `open` lanes that come `before` some guess.
    pub fn next(&mut self, matrix: &SearchMatrix, open: &Bitset, before: Option<Guess>) -> Option<Trial> {
        self.fresh &= open;
        let mut postponed = std::mem::take(&mut self.postponed);
        postponed.retain(|trial| open.contains(trial.lane));
        postponed.sort_by_cached_key(|trial| self.place(matrix, trial.guess));

        let promising = self.promising.iter().flatten().filter_map(|&guess| matrix.lane_of(guess));
        let lane = promising.chain(self.fresh.iter()).find(|&lane| self.fresh.contains(lane));
        let allowance = self.least_allowance.max(8 * self.decided_work / self.decided.max(1));
        let fresh = lane.map(|lane| Trial { guess: matrix.guess_at(lane), lane, allowance });

        let last = before.map(|guess| self.place(matrix, guess));
        let is_wanted = |trial: &&Trial| last.is_none_or(|last| self.place(matrix, trial.guess) < last);
        let weight =
            |&(ahead, trial): &(usize, &Trial)| trial.allowance.saturating_mul((ahead as u64 + 1).pow(2));
        let wanted = postponed.iter().chain(&fresh).filter(is_wanted);
        let next = wanted.enumerate().min_by_key(weight).map(|(_, &trial)| trial);
        postponed.retain(|trial| next.is_none_or(|next| next.lane != trial.lane));
        self.postponed = postponed;
        next.inspect(|trial| self.fresh.remove(trial.lane))
    }

    /// Notes the `work` of a trial, and gives it more next time if it has not decided its guess.
    pub fn record(&mut self, trial: Trial, is_decided: bool, work: u64) {
        self.work += work;
        if is_decided {
            (self.decided, self.decided_work) = (self.decided + 1, self.decided_work + work);
        } else {
            self.put_back(Trial { allowance: trial.allowance.max(work).saturating_mul(4), ..trial });
        }
    }

    pub fn put_back(&mut self, trial: Trial) {
        self.postponed.push(trial);
    }
}
