//! The classes that one guess makes of a set, read from its row.

use super::{Answer, Bitset, Matrix, Partition, with_rows};
use crate::game::Guess;
use crate::kernel::{Code, Histogram, Tally, prefetch};
use crate::parallel;

/// Room to count the classes of one guess.
pub struct Counters {
    pub histogram: Histogram,
    /// Room in which [`Rows::cells`] lines up a set's codes.
    pub cells: Vec<u16>,
}

impl Matrix {
    /// Whether `guess` tells all of `set` apart.
    #[inline]
    pub fn separates(&self, guess: Guess, set: &[Answer]) -> bool {
        with_rows!(self, rows => repeats(rows.of(guess), set, 1) == 0)
    }

    pub fn partition(&self, guess: Guess, set: &[Answer]) -> Partition {
        if !self.is_stored() {
            return Partition::by_sorting(set, |answer| self.any_code(guess, answer));
        }
        with_rows!(self, rows => self.kernel.partition(rows.of(guess), self.codes(), set))
    }

    /// The classes that `guess` makes of `set`, in a form that is equal wherever they are: for each answer, the
    /// number of its class by first appearance, or zero for the win.
    pub fn pattern(&self, guess: Guess, set: &[Answer]) -> Vec<u16> {
        let mut codes = vec![0];
        let number = |&answer: &Answer| {
            let code = self.code(guess, answer);
            codes.iter().position(|&known| known == code).unwrap_or_else(|| {
                codes.push(code);
                codes.len() - 1
            }) as u16
        };
        set.iter().map(number).collect()
    }

    /// Calls `visit` with each class of over `size` answers that `guess` makes of `set`. `size` is at least one.
    /// Quicker than a partition where few classes are that large.
    #[inline]
    pub fn large_classes(&self, guess: Guess, set: &[Answer], size: usize, mut visit: impl FnMut(&[Answer])) {
        const FEW: usize = 32;
        if set.len() > FEW {
            return self.partition(guess, set).classes().filter(|class| class.len() > size).for_each(visit);
        }
        let (mut codes, mut class) = ([0; FEW], [Answer(0); FEW]);
        with_rows!(self, rows => {
            let row = rows.of(guess);
            codes.iter_mut().zip(set).for_each(|(code, answer)| *code = row[answer.index()].index() as u16);
        });
        let codes: &[u16] = &codes[..set.len()];
        let mut left = u32::MAX >> (FEW - set.len());
        while left.count_ones() as usize > size {
            let (code, mut count) = (codes[left.trailing_zeros() as usize], 0);
            for (at, (&other, &answer)) in codes.iter().zip(set).enumerate() {
                class[count % FEW] = answer;
                count += usize::from(other == code);
                left &= !(u32::from(other == code) << at);
            }
            if count > size {
                visit(&class[..count]);
            }
        }
    }

    /// The number of classes that `guess` makes of `set`, the win included.
    pub fn classes(&self, guess: Guess, set: &[Answer]) -> usize {
        with_rows!(self, rows => self.kernel.classes(rows.of(guess), self.codes(), set))
    }

    /// The number of classes that each of `guesses` makes of `sample`.
    pub(super) fn classes_of_each(&self, guesses: &[Guess], sample: &[Answer]) -> Vec<usize> {
        let slab = self.slab(sample, guesses.len());
        parallel::map_runs(guesses, 1, |guesses| guesses.iter().map(|&guess| slab.classes(guess)).collect())
    }

    /// Scratch space for [`Matrix::tally`].
    pub fn counters(&self) -> Counters {
        Counters { histogram: self.kernel.histogram(self.codes()), cells: Vec::new() }
    }

    /// Weighs the classes that `guess` makes of `set` by their sizes.
    #[inline]
    pub fn tally(&self, counters: &mut Counters, guess: Guess, set: &[Answer], weights: &[u64]) -> Tally {
        with_rows!(self, rows => counters.histogram.tally(rows.cells(guess, set, &mut counters.cells), weights))
    }

    /// Keeps the `candidates` that `guess` does not tell from `witness`.
    pub fn filter(&self, guess: Guess, witness: Answer, candidates: &mut Bitset) {
        with_rows!(self, rows => {
            let row = rows.of(guess);
            self.kernel.filter(row, row[witness.index()], candidates.words_mut());
        });
    }

    /// The first answer of `set` that, guessed, tells all the others apart.
    pub fn separating_candidate(&self, set: &[Answer]) -> Option<Guess> {
        if set.len() > self.codes() {
            return None;
        }
        set.iter().map(|&answer| self.guess_of(answer)).find(|&guess| self.separates(guess, set))
    }

    /// The fewest answers of `set` that repeat an earlier one's code, when one of them is guessed.
    /// Two stands for two or more.
    pub fn fewest_repeats(&self, set: &[Answer]) -> usize {
        set.iter().for_each(|&answer| self.prefetch(self.guess_of(answer), set));
        let mut fewest = 2;
        for &answer in set {
            fewest = with_rows!(self, rows => repeats(rows.of(self.guess_of(answer)), set, fewest));
            if fewest == 0 {
                break;
            }
        }
        fewest
    }

    /// Prefetches the first few cells of `set` in a row, so that the cache misses of many rows overlap.
    #[inline]
    pub(super) fn prefetch(&self, guess: Guess, set: &[Answer]) {
        with_rows!(self, rows => set.iter().take(6).for_each(|answer| prefetch(&rows.of(guess)[answer.index()])));
    }
}

/// How many answers of `set` repeat an earlier one's code, counting no further than `most`.
#[inline]
fn repeats<C: Code>(row: &[C], set: &[Answer], most: usize) -> usize {
    // A filter on the low byte, which is exact for narrow codes.
    let mut seen = [0_u64; 4];
    let is_repeat = |&(at, answer): &(usize, &Answer)| {
        let code = row[answer.index()];
        let (word, bit) = (code.index() / 64 % 4, 1 << (code.index() % 64));
        let is_fresh = seen[word] & bit == 0;
        seen[word] |= bit;
        !is_fresh && (size_of::<C>() == 1 || set[..at].iter().any(|earlier| row[earlier.index()] == code))
    };
    set.iter().enumerate().filter(is_repeat).take(most).count()
}
