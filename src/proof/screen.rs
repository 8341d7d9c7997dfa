//! Counts the classes that one guess makes of many sets at once.
//!
//! Most guesses make too few classes to threaten a lemma. Finding that out for a whole batch of
//! lemmas, one bit each, leaves only a few pairs of guess and lemma for a closer look.

use std::collections::BTreeMap;

use super::legal::ones;
use super::scores::{Column, Scores};
use crate::game::Guess;

/// The sets in one batch.
pub const BATCH: usize = 64 * WORDS;
const WORDS: usize = 8;
/// A set has fewer than 2¹⁶ members, so this many bits hold any allowance.
const DIGITS: usize = 16;

/// One bit for each set of a batch.
type Sets = [u64; WORDS];
const NONE: Sets = [0; WORDS];

pub struct Screen {
    /// Each answer, in rising order, with the sets that hold it.
    members: Vec<(Column, Sets)>,
    /// Digit `d` holds bit `d` of each set's allowance.
    allowances: [Sets; DIGITS],
}

impl Screen {
    /// Takes each set with the number of classes that it allows.
    pub fn new<'a>(sets: impl Iterator<Item = (&'a [Column], usize)>) -> Self {
        let (mut members, mut allowances) = (BTreeMap::new(), [NONE; DIGITS]);
        for (at, (set, allowance)) in sets.enumerate() {
            for &answer in set {
                members.entry(answer).or_insert(NONE)[at / 64] |= 1 << (at % 64);
            }
            for (place, digit) in allowances.iter_mut().enumerate() {
                digit[at / 64] |= (allowance as u64 >> place & 1) << (at % 64);
            }
        }
        Self { members: members.into_iter().collect(), allowances }
    }

    /// The sets of which `guess` makes more classes than they allow, with a win counted twice.
    /// `seen` is scratch space.
    pub fn suspects(
        &self,
        scores: &Scores,
        guess: Guess,
        seen: &mut Vec<Sets>,
    ) -> impl Iterator<Item = usize> + use<> {
        let numbers = scores.numbers(guess);
        seen.clear();
        seen.resize(scores.legend(guess).len(), NONE);
        for (answer, sets) in &self.members {
            let seen = &mut seen[usize::from(numbers[usize::from(*answer)])];
            *seen = zip(*seen, *sets, |seen, sets| seen | sets);
        }
        let won = scores
            .column(guess)
            .and_then(|own| self.members.binary_search_by_key(&own, |member| member.0).ok());
        seen.extend(won.map(|at| self.members[at].1));

        let (mut left, mut over) = (self.allowances, NONE);
        for &class in seen.iter() {
            // Subtracts one from the allowance of each set that has this class.
            let mut borrow = zip(class, over, |class, over| class & !over);
            for digit in &mut left {
                if borrow.iter().fold(0, |any, word| any | word) == 0 {
                    break;
                }
                *digit = zip(*digit, borrow, |digit, borrow| digit ^ borrow);
                borrow = zip(*digit, borrow, |digit, borrow| digit & borrow);
            }
            over = zip(over, borrow, |over, borrow| over | borrow);
        }
        let bits = move |word: usize| ones(over[word]).map(move |bit| 64 * word + bit);
        (0..WORDS).filter(move |&word| over[word] != 0).flat_map(bits)
    }
}

fn zip(a: Sets, b: Sets, combine: impl Fn(u64, u64) -> u64) -> Sets {
    std::array::from_fn(|word| combine(a[word], b[word]))
}
