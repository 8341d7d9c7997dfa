//! The best guess for thousands of sets at once.
//!
//! Here lanes run across *sets*. One OR for each answer tells which sets lack a class of a guess, however many hold
//! that answer. A set that lacks enough classes is done with the guess. The small classes are the cheapest to go through
//! and the likeliest to be lacked, so they come first, and the large ones are seldom reached.

use std::borrow::Cow;

use fearless_simd::prelude::*;

use super::counter::{Bits, Counter, none};
use super::planes::{BLOCK, Line};
use super::width::Vectors;
use super::{Answer, Code, Kernel, Partition};
use crate::parallel;

/// The sets in one batch. An answer has a cache line of bits for them, so that all those of a batch stay in the cache.
pub const BATCH: usize = BLOCK;

/// So many rows are split once for all the batches, and a batch comes into the cache once for all of them.
const RUN: usize = 256;

/// The guesses that a batch chooses from.
#[derive(Clone, Copy)]
pub struct Rows<'a, 's, C> {
    /// The codes of each, with the answer that it wins. It helps if good ones come first.
    pub rows: &'a [(&'a [C], Option<Answer>)],
    pub codes: usize,
    /// The classes that a win counts as.
    pub win: usize,
    /// Gives the classes that the row of this number makes of some answers, among which are those of all the sets.
    pub split: &'a (dyn Fn(usize) -> Cow<'s, Partition> + Sync),
}

/// The most classes that a row makes of one set, and the first row that makes as many.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Most {
    pub classes: usize,
    /// `None` unless a row beats the count that was known before.
    pub row: Option<usize>,
}

/// A bit for each set of a batch.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct SetBits(Line);

impl SetBits {
    fn insert(&mut self, set: usize) {
        self.0[set / 64] |= 1 << (set % 64);
    }

    #[inline(always)]
    fn vector<V: Vectors>(&self, vectors: V, vector: usize) -> Bits<V> {
        // The remainder changes nothing, and spares a bounds check.
        vectors.load(&self.0[vector * Bits::<V>::LEN % self.0.len()..])
    }
}

/// Numbers the answers of some sets from one. All other answers have zero, which no set holds.
struct Places {
    of: Vec<u16>,
    count: usize,
}

impl Places {
    fn new(columns: usize, sets: &[&[Answer]]) -> Self {
        let (mut of, mut last) = (vec![0; columns], 0);
        sets.iter().copied().flatten().for_each(|answer| of[answer.index()] = 1);
        for place in of.iter_mut().filter(|place| **place > 0) {
            last += 1;
            *place = last;
        }
        Self { of, count: usize::from(last) + 1 }
    }
}

/// The classes of one row, the smallest first. They are gone through eight abreast, which spares most of the loops' ends.
struct Walk<'a> {
    /// Empty classes bring their number to a multiple of eight.
    classes: Vec<&'a [Answer]>,
    /// Each step has the place of one member of each of eight classes. Only those that some batch has reached are listed.
    steps: Vec<[u16; 8]>,
}

impl<'a> Walk<'a> {
    fn new(split: &'a Partition, won: &'a Option<Answer>, win: usize) -> Self {
        let mut classes = Vec::with_capacity((split.branches() + win).next_multiple_of(8));
        classes.extend(split.classes().chain(std::iter::repeat_n(won.as_slice(), win)));
        classes.resize(classes.len().next_multiple_of(8), &[]);
        classes.sort_unstable_by_key(|class| class.len());
        Self { classes, steps: Vec::new() }
    }

    /// The number of steps of the eight classes from the `first`.
    #[inline(always)]
    fn length(&self, first: usize) -> Option<usize> {
        self.classes.get(first + 7).map(|longest| longest.len())
    }

    /// Lists the steps of the eight classes from the `first`.
    fn extend(&mut self, first: usize, places: &Places) {
        let start = self.steps.len();
        self.steps.resize(start + self.classes[first + 7].len(), [0; 8]);
        for (abreast, class) in self.classes[first..first + 8].iter().enumerate() {
            for (step, member) in self.steps[start..].iter_mut().zip(*class) {
                step[abreast] = places.of[member.index()];
            }
        }
    }
}

struct Batch<'a> {
    sets: &'a [&'a [Answer]],
    places: &'a Places,
    all: SetBits,
    /// For each place, the sets that hold its answer.
    holders: Vec<SetBits>,
    /// Counting the classes of one set takes about as long as this many steps.
    recount: usize,
}

impl<'a> Batch<'a> {
    fn new(places: &'a Places, sets: &'a [&'a [Answer]]) -> Self {
        let (mut holders, mut all) = (vec![SetBits::default(); places.count], SetBits::default());
        for (lane, set) in sets.iter().enumerate() {
            all.insert(lane);
            set.iter().for_each(|answer| holders[usize::from(places.of[answer.index()])].insert(lane));
        }
        let mean_size = sets.iter().map(|set| set.len()).sum::<usize>() / sets.len();
        Self { sets, places, all, holders, recount: (mean_size + 64) / 2 }
    }

    /// Those sets of one `vector` that may have more of the classes of `walk` than their `best`.
    #[inline(always)]
    fn doubtful<V: Vectors, const DIGITS: usize>(
        &self,
        (vectors, vector): (V, usize),
        walk: &mut Walk,
        best: Counter<V, DIGITS>,
    ) -> Bits<V> {
        // A set is done once its best count and the classes that it lacks make up all the classes.
        let (enough, mut count) = (Counter::splat(vectors, walk.classes.len()), best);
        let (mut doubtful, mut start) = (self.all.vector(vectors, vector), 0);
        for first in (0..walk.classes.len()).step_by(8) {
            let end = start + walk.length(first).unwrap_or(0);
            if walk.steps.len() < end {
                walk.extend(first, self.places);
            }
            let mut lacking = [!none(vectors); 8];
            for step in &walk.steps[start..end] {
                for (lacking, &place) in lacking.iter_mut().zip(step) {
                    *lacking &= !self.holders[usize::from(place)].vector(vectors, vector);
                }
            }
            count.add_eight(&lacking);
            start = end;
            if let next @ 4.. = walk.length(first + 8).unwrap_or(usize::MAX) {
                doubtful &= enough.above(vectors, &count);
                if doubtful.as_slice().iter().map(|word| word.count_ones() as usize).sum::<usize>()
                    * self.recount
                    <= next
                {
                    break;
                }
            }
        }
        doubtful
    }
}

impl Kernel {
    /// Raises what is known of the `most` classes for each of `sets`. It helps if sets that are alike lie together. Once
    /// `is_late` says so, rows are left untried.
    pub fn most_classes<C: Code>(
        self,
        rows: Rows<C>,
        sets: &[&[Answer]],
        most: &mut [Most],
        is_late: &(dyn Fn() -> bool + Sync),
    ) {
        let places = &Places::new(rows.rows[0].0.len(), sets);
        let batches = &parallel::map(&Vec::from_iter(sets.chunks(BATCH)), |sets| Batch::new(places, sets));
        // Each share gets some of the first rows, whose high counts leave few sets in doubt later.
        let shares = parallel::threads();
        let of_share = |&share: &usize| {
            let numbers = Vec::from_iter((share..rows.rows.len()).step_by(shares));
            let mut most: Vec<Most> = most.iter().map(|&most| Most { row: None, ..most }).collect();
            let job = Job { kernel: self, rows, batches, is_late };
            dispatch_wide!(self, vectors => match size_of::<C>() {
                1 => job.raise::<_, 10>(vectors.doubled(), &numbers, &mut most),
                _ => job.raise::<_, 18>(vectors.doubled(), &numbers, &mut most),
            });
            most
        };
        for found in parallel::map(&Vec::from_iter(0..shares), of_share) {
            for (most, found) in most.iter_mut().zip(found).filter(|(_, found)| found.row.is_some()) {
                if found.classes > most.classes || found.classes == most.classes && found.row < most.row {
                    *most = found;
                }
            }
        }
    }
}

struct Job<'a, 'r, C> {
    kernel: Kernel,
    rows: Rows<'a, 'r, C>,
    batches: &'a [Batch<'a>],
    is_late: &'a (dyn Fn() -> bool + Sync),
}

impl<C: Code> Job<'_, '_, C> {
    /// Raises `most` by the rows of these `numbers`.
    #[inline(always)]
    fn raise<V: Vectors, const DIGITS: usize>(&self, vectors: V, numbers: &[usize], most: &mut [Most]) {
        let (Rows { rows, win, split, .. }, lanes) = (self.rows, 64 * Bits::<V>::LEN);
        let mut best = vec![Counter::<V, DIGITS>::splat(vectors, 0); most.len().div_ceil(lanes)];
        for (set, most) in most.iter().enumerate() {
            best[set / lanes].raise_lane(set % lanes, most.classes);
        }
        for numbers in numbers.chunks(RUN).take_while(|_| !(self.is_late)()) {
            let splits: Vec<_> = numbers.iter().map(|&at| split(at)).collect();
            let mut walks: Vec<_> =
                numbers.iter().zip(&splits).map(|(&at, split)| Walk::new(split, &rows[at].1, win)).collect();
            for (number, (best, most)) in best.iter_mut().zip(most.chunks_mut(lanes)).enumerate() {
                let (batch, vector) = (&self.batches[number * lanes / BATCH], number % (BATCH / lanes));
                let least = most.iter().map(|most| most.classes).min().unwrap_or(0);
                for ((&at, walk), split) in numbers.iter().zip(&mut walks).zip(&splits) {
                    if split.branches() + win <= least {
                        continue;
                    }
                    let doubtful = batch.doubtful((vectors, vector), walk, *best);
                    for (word, mut bits) in doubtful.as_slice().iter().copied().enumerate() {
                        while bits != 0 {
                            let lane = 64 * word + bits.trailing_zeros() as usize;
                            let classes = self.classes(at, batch.sets[vector * lanes + lane]);
                            if classes > most[lane].classes {
                                best.raise_lane(lane, classes);
                                most[lane] = Most { classes, row: Some(at) };
                            }
                            bits &= bits - 1;
                        }
                    }
                }
            }
        }
    }

    fn classes(&self, row: usize, set: &[Answer]) -> usize {
        let (row, won) = self.rows.rows[row];
        let wins = won.is_some_and(|won| set.binary_search(&won).is_ok());
        self.kernel.classes(row, self.rows.codes, set) + usize::from(wins) * (self.rows.win - 1)
    }
}
