//! The best guess for thousands of sets at once.
//!
//! Here lanes run across *sets*. One OR for each answer tells which sets lack a class of a guess, however many hold
//! that answer. A set that lacks enough classes is done with the guess. The small classes are the cheapest to go through
//! and the likeliest to be lacked, so they come first, and the large ones are seldom reached.

use std::borrow::Cow;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::counter::{Bits, Counter, none};
use super::planes::{BLOCK, Line};
use super::width::Vectors;
use super::{Answer, Code, Kernel, Partition};
use crate::parallel;

/// The sets in one batch: as many as have their bits fit in registers.
pub const BATCH: usize = LINES * BLOCK;
const LINES: usize = 4;

/// So many rows are split once for all the batches, and a batch comes into the cache once for all of them.
const RUN: usize = 128;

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
struct SetBits([Line; LINES]);

impl SetBits {
    fn insert(&mut self, set: usize) {
        self.0.as_flattened_mut()[set / 64] |= 1 << (set % 64);
    }

    #[inline(always)]
    fn vector<V: Vectors>(&self, vectors: V, vector: usize) -> Bits<V> {
        vectors.load(&self.0.as_flattened()[vector * Bits::<V>::LEN..])
    }
}

/// The classes of a row with this `split`, the smallest first. Empty ones bring their number to a multiple of eight.
fn rising<'a>(split: &'a Partition, won: &'a Option<Answer>, win: usize) -> Vec<&'a [Answer]> {
    let mut classes = Vec::with_capacity((split.branches() + win).next_multiple_of(8));
    classes.extend(split.classes().chain(std::iter::repeat_n(won.as_slice(), win)));
    classes.resize(classes.len().next_multiple_of(8), &[]);
    classes.sort_unstable_by_key(|class| class.len());
    classes
}

struct Batch<'a> {
    sets: &'a [&'a [Answer]],
    all: SetBits,
    /// For each answer, its place in `holders`. All that are in no set have the first, which so stays in the cache.
    places: Vec<u16>,
    /// The sets that hold an answer.
    holders: Vec<SetBits>,
    /// Counting the classes of one set takes about as long as this many answers do for the whole batch.
    recount: usize,
}

impl<'a> Batch<'a> {
    fn new(columns: usize, sets: &'a [&'a [Answer]]) -> Self {
        let (mut places, mut holders, mut all) =
            (vec![0; columns], vec![SetBits::default()], SetBits::default());
        for (lane, set) in sets.iter().enumerate() {
            all.insert(lane);
            for answer in *set {
                if places[answer.index()] == 0 {
                    places[answer.index()] = holders.len() as u16;
                    holders.push(SetBits::default());
                }
                holders[usize::from(places[answer.index()])].insert(lane);
            }
        }
        let mean_size = sets.iter().map(|set| set.len()).sum::<usize>() / sets.len();
        Self { sets, all, places, holders, recount: (mean_size + 64) / 2 }
    }

    /// The sets that hold none of `class`.
    #[inline(always)]
    fn lacking<V: Vectors>(&self, vectors: V, class: &[Answer], lacking: &mut SetBits) {
        let mut sets = [u64x8::splat(vectors.simd(), 0); LINES];
        for member in class {
            for (sets, line) in sets.iter_mut().zip(&self.holders[usize::from(self.places[member.index()])].0)
            {
                *sets |= u64x8::from_slice(vectors.simd(), line);
            }
        }
        for (&sets, line) in sets.iter().zip(&mut lacking.0) {
            (!sets).store_slice(line);
        }
    }

    /// The sets that may have more of `classes` than their `counts`, to which this adds the classes that they are seen to lack.
    #[inline(always)]
    fn doubtful<V: Vectors, const DIGITS: usize>(
        &self,
        vectors: V,
        classes: &[&[Answer]],
        counts: &mut [Counter<V, DIGITS>],
    ) -> SetBits {
        let (enough, eights) = (Counter::splat(vectors, classes.len()), classes.as_chunks::<8>().0);
        let (mut lacking, mut doubtful) = ([SetBits::default(); 8], self.all);
        for (at, eight) in eights.iter().enumerate() {
            for (class, lacking) in eight.iter().zip(&mut lacking) {
                self.lacking(vectors, class, lacking);
            }
            for (vector, count) in counts.iter_mut().enumerate() {
                let mut bits = [none(vectors); 8];
                for (bits, lacking) in bits.iter_mut().zip(&lacking) {
                    *bits = lacking.vector(vectors, vector);
                }
                count.add_eight(&bits);
            }
            let next =
                eights.get(at + 1).map_or(usize::MAX, |next| next.iter().map(|class| class.len()).sum());
            if next > 32 {
                let words = doubtful.0.as_flattened_mut();
                for (vector, (count, words)) in
                    counts.iter().zip(words.chunks_exact_mut(Bits::<V>::LEN)).enumerate()
                {
                    (enough.above(vectors, count) & self.all.vector(vectors, vector)).store_slice(words);
                }
                if words.iter().map(|word| word.count_ones() as usize).sum::<usize>() * self.recount <= next {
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
        let columns = rows.rows[0].0.len();
        let batches = &parallel::map(&Vec::from_iter(sets.chunks(BATCH)), |sets| Batch::new(columns, sets));
        // Each share gets some of the first rows, whose high counts leave few sets in doubt later.
        let shares = parallel::threads();
        let of_share = |&share: &usize| {
            let numbers = Vec::from_iter((share..rows.rows.len()).step_by(shares));
            let mut most: Vec<Most> = most.iter().map(|&most| Most { row: None, ..most }).collect();
            let job = Job { kernel: self, rows, batches, is_late };
            match size_of::<C>() {
                1 => dispatch_wide!(self, vectors => job.raise::<_, 10>(vectors, &numbers, &mut most)),
                _ => dispatch_wide!(self, vectors => job.raise::<_, 18>(vectors, &numbers, &mut most)),
            }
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
        let mut counts = Vec::new();

        for numbers in numbers.chunks(RUN).take_while(|_| !(self.is_late)()) {
            let splits: Vec<_> = numbers.iter().map(|&at| split(at)).collect();

            let classes: Vec<_> =
                numbers.iter().zip(&splits).map(|(&at, split)| rising(split, &rows[at].1, win)).collect();
            for ((batch, best), most) in
                self.batches.iter().zip(best.chunks_mut(BATCH / lanes)).zip(most.chunks_mut(BATCH))
            {
                let least = most.iter().map(|most| most.classes).min().unwrap_or(0);
                for ((&at, classes), split) in numbers.iter().zip(&classes).zip(&splits) {
                    if split.branches() + win <= least {
                        continue;
                    }
                    counts.clear();
                    counts.extend_from_slice(best);
                    for (word, mut bits) in batch
                        .doubtful(vectors, classes, &mut counts)
                        .0
                        .as_flattened()
                        .iter()
                        .copied()
                        .enumerate()
                    {
                        while bits != 0 {
                            let set = 64 * word + bits.trailing_zeros() as usize;
                            let classes = self.classes(at, batch.sets[set]);
                            if classes > most[set].classes {
                                best[set / lanes].raise_lane(set % lanes, classes);
                                most[set] = Most { classes, row: Some(at) };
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
