//! Goes through the guesses of one position.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use super::bounds::{Bound, simple_bound};
use super::total::Move;
use super::{IMPOSSIBLE, Site};
use crate::game::Guess;
use crate::parallel;
use crate::search::{Context, Shortcut, Stopped, order};

impl Site<'_> {
    /// Lowers `best` to the total of any better guess. `bound` is that of the position, which has been surveyed.
    pub fn try_all(&self, bound: Bound, best: &AtomicU32) -> Result<(), Stopped> {
        let node = self.node;
        // The likeliest guesses go first. What they achieve keeps the list of the others short.
        // A large set costs as much to sweep for a long list as for a short one.
        let band = simple_bound(node, bound).saturating_add(if node.set.len() > 64 { 24 } else { 4 });
        self.try_guesses(bound, 0..band, best)?;
        self.try_guesses(bound, band..IMPOSSIBLE, best)
    }

    /// The same for the guesses whose simple bound lies in `range`.
    fn try_guesses(&self, bound: Bound, range: Range<u32>, best: &AtomicU32) -> Result<(), Stopped> {
        let (node, context @ Context { matrix, .. }) = (self.node, self.search.context);
        let ceiling = || best.load(Ordering::Relaxed);
        if ceiling() <= range.start.max(bound.lower) {
            return Ok(());
        }
        let mut listed = self.focused().listing(node, bound.branches, range.start..range.end.min(ceiling()));
        // Sizes say more than the number of classes only if some have more answers than there are branches.
        let fewest = context.tuning.tallied_answers.max(2 * usize::from(bound.branches));
        if node.set.len() > fewest && context.has(Shortcut::Tally) {
            self.bound_by_sizes(&mut listed, ceiling());
        }
        let likeliest = listed.partition_point(|&(least, _)| least < listed[0].0.saturating_add(4));
        if range.start == 0 && likeliest <= 64 {
            listed[..likeliest]
                .sort_by_cached_key(|&(_, guess)| order::estimate_after(matrix, guess, node.set));
        }
        parallel::try_for_each_if(node.set.len() >= 24 && listed.len() > 2, &listed, |&(least, guess)| {
            let ceiling = ceiling();
            if least.max(bound.lower) < ceiling {
                best.fetch_min(self.total_after(guess, ceiling)?, Ordering::Relaxed);
            }
            Ok(())
        })
    }

    /// Bounds each of `listed` by the sizes of its classes, and keeps those below `ceiling`, the lowest first.
    fn bound_by_sizes(&self, listed: &mut Vec<(u32, Guess)>, ceiling: u32) {
        let (&Self { search, node, branches, .. }, matrix) = (self, self.search.context.matrix);
        let least = |size| u64::from(search.count(size, node.turns - 1, branches).lower);
        let (weights, mut counters): (Vec<u64>, _) =
            ((0..=node.set.len()).map(least).collect(), matrix.counters());
        listed.retain_mut(|(lower, guess)| {
            let win = if matrix.is_among(*guess, node.set) { weights[1] } else { 0 };
            let total =
                node.set.len() as u64 + matrix.tally(&mut counters, *guess, node.set, &weights).sum - win;
            *lower = total.try_into().unwrap_or(IMPOSSIBLE);
            *lower < ceiling
        });
        listed.sort_by_key(|&(least, _)| least);
        search.context.note(Shortcut::Tally);
    }

    /// The least total if the next guess is `guess`.
    pub fn total_after(&self, guess: Guess, ceiling: u32) -> Result<u32, Stopped> {
        let known = self.known(guess);
        if known >= ceiling {
            return Ok(known);
        }
        let partition = self.search.context.matrix.partition(guess, self.node.set);
        let mut trial = self.search.begin(self.node, self.branches, guess, &partition, ceiling);
        if trial.is_settled(ceiling) {
            return Ok(trial.lower());
        }
        if !self.finish(&mut trial, ceiling)? {
            return Ok(IMPOSSIBLE);
        }
        if trial.lower() >= ceiling {
            self.bequeath(guess, &partition, trial.lower());
        }
        Ok(trial.lower())
    }

    /// Works on the parts until they are all exact, or their sum reaches `ceiling`. Gives up, and says so with `false`,
    /// if the worst-case search rules out the guess.
    pub fn finish(&self, trial: &mut Move, ceiling: u32) -> Result<bool, Stopped> {
        // With every guess legal a sweep is dear, and one core rules out thousands. But at a large position,
        // a core is dearer still.
        let is_large = self.search.context.is_large(self.node);
        let asks_first = self.node.pool.is_free() && !(is_large && trial.may_yield_to_surveys(ceiling));
        if asks_first && self.seems_lost(trial.guess)? {
            return Ok(false);
        }
        self.focused_for(1).survey_parts(trial, ceiling)?;
        if trial.is_settled(ceiling) {
            return Ok(true);
        }
        let is_lost = if self.is_tight() {
            self.is_lost(trial.guess)?
        } else {
            !asks_first && self.seems_lost(trial.guess)?
        };
        if is_lost {
            return Ok(false);
        }
        self.focused_for(trial.parts[0].set.len() / 4).deepen(trial, ceiling).map(|()| true)
    }
}
