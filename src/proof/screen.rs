//! Counts the classes that one guess makes of many sets at once.
//!
//! Most guesses make too few classes to threaten a lemma. Finding that out for a whole batch of
//! lemmas, one bit each, leaves only a few pairs of guess and lemma for a closer look.

use std::collections::BTreeMap;

use fearless_simd::{Level, dispatch};

use super::legal::ones;
use super::scores::{Column, Scores};
use crate::game::Guess;

/// The sets in one batch.
pub const BATCH: usize = 64 * WORDS;
const WORDS: usize = 8;
/// A set has fewer than 2¹⁶ members, so this many bits hold any count, even with a win counted twice.
const DIGITS: usize = 17;

/// One bit for each set of a batch.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Sets([u64; WORDS]);

impl Sets {
    fn insert(&mut self, set: usize) {
        self.0[set / 64] |= 1 << (set % 64);
    }

    #[inline(always)]
    fn with(mut self, a: Self, b: Self, combine: impl Fn(u64, u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = combine(self.0[word], a.0[word], b.0[word]);
        }
        self
    }
}

pub struct Screen {
    /// The answers of all the sets, in rising order.
    members: Vec<Column>,
    /// For each of those, the sets that hold it.
    holders: Vec<Sets>,
    /// Digit `d` holds bit `d` of each set's allowance.
    allowances: [Sets; DIGITS],
}

impl Screen {
    /// Takes each set with the number of classes that it allows.
    pub fn new<'a>(sets: impl Iterator<Item = (&'a [Column], usize)>) -> Self {
        let (mut holders, mut allowances) = (BTreeMap::<Column, Sets>::new(), [Sets::default(); DIGITS]);
        for (at, (set, allowance)) in sets.enumerate() {
            set.iter().for_each(|&answer| holders.entry(answer).or_default().insert(at));
            (0..DIGITS)
                .filter(|place| allowance >> place & 1 == 1)
                .for_each(|place| allowances[place].insert(at));
        }
        let (members, holders) = holders.into_iter().unzip();
        Self { members, holders, allowances }
    }

    /// The sets of which `guess` makes more classes than they allow, with a win counted twice.
    /// `seen` is scratch space.
    pub fn suspects(
        &self,
        scores: &Scores,
        guess: Guess,
        seen: &mut Vec<Sets>,
    ) -> impl Iterator<Item = usize> + use<> {
        let won = scores.column(guess).and_then(|own| self.members.binary_search(&own).ok());
        seen.clear();
        seen.resize(scores.legend(guess).len(), Sets::default());
        seen.extend(won.map(|at| self.holders[at]));
        // The compiler may use the widest vectors that the processor has.
        let Sets(over) = dispatch!(Level::new(), _simd => {
            self.mark(scores.numbers(guess), seen);
            self.over_allowance(seen)
        });
        (0..WORDS).flat_map(move |word| ones(over[word]).map(move |bit| 64 * word + bit))
    }

    /// Adds to `seen`, for each of the `numbers` of a guess, the sets in which some answer has it.
    #[inline(always)]
    fn mark(&self, numbers: &[u16], seen: &mut [Sets]) {
        for (&answer, &holders) in self.members.iter().zip(&self.holders) {
            let seen = &mut seen[usize::from(numbers[usize::from(answer)])];
            *seen = seen.with(holders, holders, |seen, holders, _| seen | holders);
        }
    }

    /// The sets that are in more of `rows` than they allow. Each pass adds up one digit of the counts, from the lowest, and
    /// leaves half as many rows of carries.
    #[inline(always)]
    fn over_allowance(&self, rows: &mut Vec<Sets>) -> Sets {
        let mut over = Sets::default();
        for &allowed in &self.allowances {
            let mut digit = Sets::default();
            if rows.len() % 2 == 1 {
                rows.push(Sets::default());
            }
            for at in 0..rows.len() / 2 {
                let [a, b] = [rows[2 * at], rows[2 * at + 1]];
                rows[at] = digit.with(a, b, |digit, a, b| a & b | digit & (a ^ b));
                digit = digit.with(a, b, |digit, a, b| digit ^ a ^ b);
            }
            rows.truncate(rows.len() / 2);
            over = over
                .with(digit, allowed, |over, digit, allowed| digit & !allowed | over & !(digit ^ allowed));
        }
        over
    }
}
