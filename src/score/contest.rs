//! The best guesses so far for one set, and the *bar*: what another must achieve to join them.
//!
//! A *heat* is a contest among some of the guesses, whose leaders are then merged into the whole.

use std::ops::RangeInclusive;

use parking_lot::Mutex;

use super::{Cost, Formula, Group, Scorer};
use crate::game::Guess;
use crate::kernel::{Crowding, Tally};
use crate::matrix::{Answer, Matrix};
use crate::parallel;

/// A guess and its cost. The order is the tie-break: a candidate first, then list order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scored {
    pub cost: Cost,
    pub is_probe: bool,
    pub guess: Guess,
}

/// Guesses that have yet to enter: candidates or probes, and none earlier in the list than `from`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Waiting {
    pub is_probe: bool,
    pub from: usize,
}

pub struct Contest<'a> {
    pub(super) scorer: &'a Scorer,
    pub(super) matrix: &'a Matrix,
    pub(super) set: &'a [Answer],
    /// How many winners there are to be.
    pub(super) count: usize,
    /// Whether to give up.
    is_late: &'a (dyn Fn() -> bool + Sync),
    /// The best guesses so far, in no order, and up to twice as many as will win.
    leaders: Vec<Scored>,
    /// No winner is worse than this.
    pub(super) bar: Option<Scored>,
    /// The number of guesses whose cost has been worked out.
    pub scored: usize,
}

impl<'a> Contest<'a> {
    /// A contest for the `count` guesses that best split `set`.
    pub fn new(scorer: &'a Scorer, matrix: &'a Matrix, set: &'a [Answer], count: usize) -> Self {
        Self { scorer, matrix, set, count, is_late: &|| false, leaders: Vec::new(), bar: None, scored: 0 }
    }

    /// Makes the contest leave guesses untried once `is_late` says so.
    pub fn until(self, is_late: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { is_late, ..self }
    }

    /// The best guesses, best first.
    pub fn winners(mut self) -> Vec<Scored> {
        self.leaders.sort_unstable();
        self.leaders.truncate(self.count);
        self.leaders
    }

    /// The best guess, without putting the others in order.
    pub fn winner(&self) -> Option<Scored> {
        self.leaders.iter().copied().min()
    }

    /// A contest with the same bar, and no entries.
    pub(super) fn heat(&self) -> Self {
        Self { leaders: Vec::new(), scored: 0, ..*self }
    }

    /// Takes the bar from a `heat` whose guesses will enter again.
    pub(super) fn set_bar_by(&mut self, heat: Self) {
        self.scored += heat.scored;
        self.bar = heat.winners().get(self.count - 1).copied().or(self.bar);
    }

    /// Enters a guess, which must not have entered before. Says whether that raised the bar.
    #[inline]
    pub(super) fn offer(&mut self, entry: Scored) -> bool {
        self.scored += 1;
        self.admits(entry) && self.keep(entry)
    }

    fn keep(&mut self, entry: Scored) -> bool {
        self.leaders.push(entry);
        if self.leaders.len() != self.count && self.leaders.len() / 2 < self.count {
            return false;
        }
        self.bar = Some(*self.leaders.select_nth_unstable(self.count - 1).1);
        self.leaders.truncate(self.count);
        true
    }

    /// Whether a guess that is no better than `entry` could win.
    #[inline(always)]
    pub(super) fn admits(&self, entry: Scored) -> bool {
        self.bar.is_none_or(|bar| entry <= bar)
    }

    /// Whether a `waiting` guess could win, if its answers fall into these `groups`.
    #[inline(always)]
    pub(super) fn could_win(&self, Waiting { is_probe, from }: Waiting, groups: &[Group]) -> bool {
        let Some(bar) = self.bar else { return true };
        Scored { cost: self.scorer.floor(groups, !is_probe), is_probe, guess: Guess::at(from) } <= bar
    }

    /// Whether a `waiting` guess would win if it told all the answers apart.
    pub(super) fn is_open_to(&self, waiting: Waiting) -> bool {
        self.could_win(waiting, &[Group { answers: self.set.len(), classes: self.set.len() }])
    }

    /// The largest class with which a `waiting` guess could win, if it makes at most this number of `classes`;
    /// zero if none can. A larger class makes the evenest split less even.
    pub(super) fn largest_class(&self, waiting: Waiting, classes: usize) -> usize {
        let size = self.set.len();
        let could_win = |largest| {
            let rest = Group { answers: size - largest, classes: classes - 1 };
            self.could_win(waiting, &[Group { answers: largest, classes: 1 }, rest])
        };
        last_passing(size.div_ceil(classes)..=size, could_win).unwrap_or(0)
    }

    /// The most answers that can repeat an earlier one's class, if a `waiting` guess is to win.
    pub(super) fn most_repeats(&self, waiting: Waiting) -> Option<usize> {
        let answers = self.set.len();
        last_passing(0..=answers - 1, |repeats| {
            self.could_win(waiting, &[Group { answers, classes: answers - repeats }])
        })
    }

    /// The most crowding with which a `waiting` guess could win, if any can.
    pub(super) fn crowding(&self, waiting: Waiting) -> Option<Crowding> {
        let size = self.set.len();
        let with_pairs = |pairs: usize| {
            // Each answer is in a pair with at most all the others of the largest class.
            let tally = Tally { sum: 2 * pairs as u64, largest: 1 + (2 * pairs).div_ceil(size) };
            let cost = self.scorer.of_tally(tally, size, !waiting.is_probe);
            self.admits(Scored { cost, is_probe: waiting.is_probe, guess: Guess::at(waiting.from) })
        };
        let counts_pairs = matches!(self.scorer.formula, Formula::ExpectedSize | Formula::Blend { .. });
        Some(Crowding {
            repeats: self.most_repeats(waiting)?,
            pairs: if counts_pairs {
                last_passing(0..=size * (size - 1) / 2, with_pairs)?
            } else {
                usize::MAX
            },
            rank: self.largest_class(waiting, size).checked_sub(1)?,
        })
    }

    /// Has `enter` deal with all `items`, each of which stands for this number of `guesses`. Long jobs are shared among
    /// the threads, in heats that each start from the bar of the heats that have finished.
    pub(super) fn share_out<T: Sync>(
        &mut self,
        items: &[T],
        guesses: usize,
        enter: &(dyn Fn(&mut Self, &[T]) + Sync),
    ) {
        /// The guess × answer cells that are worth a heat of their own.
        const HEAT: usize = 1 << 21;
        let heats: Vec<&[T]> = items.chunks(HEAT.div_ceil(guesses * self.set.len())).collect();
        if let [only] = heats[..] {
            return enter(self, only);
        }
        let (is_late, whole) = (self.is_late, Mutex::new(self));
        parallel::map(&heats, |items| {
            if !is_late() {
                let mut heat = whole.lock().heat();
                enter(&mut heat, items);
                whole.lock().merge(heat);
            }
        });
    }

    fn merge(&mut self, heat: Self) {
        self.scored += heat.scored;
        for entry in heat.leaders {
            if self.admits(entry) {
                self.keep(entry);
            }
        }
    }
}

/// A number of `range` that passes `test`, after which the range ends or the next number fails. `None` if the
/// first one fails.
fn last_passing(range: RangeInclusive<usize>, test: impl Fn(usize) -> bool) -> Option<usize> {
    let (mut passing, mut failing) = (Some(*range.start()).filter(|&first| test(first))?, range.end() + 1);
    while passing + 1 < failing {
        let middle = passing.midpoint(failing);
        if test(middle) {
            passing = middle;
        } else {
            failing = middle;
        }
    }
    Some(passing)
}
