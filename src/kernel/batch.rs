//! The best guess for thousands of sets at once.
//!
//! Here lanes run across *sets*. One guess costs an OR for each answer, however many sets hold it,
//! so a batch of large sets takes far less than sweeping each.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::chains::{Chains, Classes};
use super::counter::{Bits, Counter, none};
use super::planes::{BLOCK, Line};
use super::width::Vectors;
use super::{Answer, Code, Kernel, prefetch};
use crate::parallel;

/// The sets in one batch: as many as have their bits fit in registers.
pub const BATCH: usize = LINES * BLOCK;
const LINES: usize = 4;
/// The classes that are gathered before they are counted; they fit a first-level cache.
const CHUNK: usize = 48;

/// A bit for each set of a batch.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct SetBits([Line; LINES]);

impl SetBits {
    fn insert(&mut self, set: usize) {
        self.0.as_flattened_mut()[set / 64] |= 1 << (set % 64);
    }

    fn has(&self, set: usize) -> bool {
        self.0.as_flattened()[set / 64] >> (set % 64) & 1 == 1
    }

    #[inline(always)]
    fn vector<V: Vectors>(&self, vectors: V, vector: usize) -> Bits<V> {
        vectors.load(&self.0.as_flattened()[vector * Bits::<V>::LEN..])
    }
}

/// The answers that are in any set of a batch. They are numbered from one, and zero is in no set.
struct Members<'a> {
    sets: &'a [&'a [Answer]],
    all: SetBits,
    answers: Vec<Answer>,
    /// By the number of an answer, the sets that hold it.
    holders: Vec<SetBits>,
    /// By column, the number of an answer.
    numbers: Vec<u16>,
}

impl<'a> Members<'a> {
    fn new(columns: usize, sets: &'a [&'a [Answer]]) -> Self {
        let mut numbers = vec![0; columns];
        sets.iter().copied().flatten().for_each(|answer| numbers[answer.index()] = 1);
        let mut answers: Vec<Answer> = (0..columns as u16).map(Answer).collect();
        answers.retain(|answer| numbers[answer.index()] != 0);
        answers.iter().zip(1..=u16::MAX).for_each(|(answer, number)| numbers[answer.index()] = number);
        let (mut holders, mut all) = (vec![SetBits::default(); answers.len() + 1], SetBits::default());
        for (lane, set) in sets.iter().enumerate() {
            all.insert(lane);
            set.iter().for_each(|answer| holders[usize::from(numbers[answer.index()])].insert(lane));
        }
        Self { sets, all, answers, holders, numbers }
    }
}

/// The most classes that a row makes of one set, and the first row that makes as many.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Most {
    pub classes: usize,
    /// `None` unless a row beats the count that was known before.
    pub row: Option<usize>,
}

impl Kernel {
    /// Raises what is known of the `most` classes for each of up to [`BATCH`] sets. A row that comes with the answer
    /// that it wins counts that answer's class twice. It helps if good rows come first.
    pub fn most_classes<C: Code>(
        self,
        rows: &[(&[C], Option<Answer>)],
        codes: usize,
        sets: &[&[Answer]],
        most: &mut [Most],
    ) {
        assert!(sets.len() <= BATCH);
        let members = &Members::new(rows[0].0.len(), sets);
        // Each share gets some of the first rows, whose high counts leave few sets in doubt later.
        let shares = parallel::threads();
        let of_share = |&share: &usize| {
            let rows = &rows.iter().copied().skip(share).step_by(shares).collect::<Vec<_>>();
            let mut most: Vec<Most> = most.iter().map(|&most| Most { row: None, ..most }).collect();
            match codes {
                ..=256 => {
                    dispatch_wide!(self, vectors => most_classes::<_, _, 9>(vectors, self, rows, 256, members, &mut most))
                }
                _ => {
                    dispatch_wide!(self, vectors => most_classes::<_, _, 17>(vectors, self, rows, codes, members, &mut most))
                }
            }
            most
        };
        for (share, found) in
            parallel::map(&(0..shares).collect::<Vec<_>>(), of_share).into_iter().enumerate()
        {
            for (most, Most { classes, row }) in most.iter_mut().zip(found) {
                let row = row.map(|row| row * shares + share);
                if row.is_some() && (classes > most.classes || classes == most.classes && row < most.row) {
                    *most = Most { classes, row };
                }
            }
        }
    }
}

/// A class that holds a large share of the members is dear to go through, and nearly every set has
/// it anyway. So such classes are first taken for granted, which can only overstate a count, and
/// looked at only for the sets whose best that overstated count would beat.
#[inline(always)]
fn most_classes<V: Vectors, C: Code, const DIGITS: usize>(
    vectors: V,
    kernel: Kernel,
    rows: &[(&[C], Option<Answer>)],
    codes: usize,
    members: &Members,
    most: &mut [Most],
) {
    /// A class is large if it has over one in this many of the members.
    const SHARE: usize = 32;
    /// Up to this many doubtful sets are counted one by one.
    const FEW: usize = 32;

    let lanes = 64 * Bits::<V>::LEN;
    let mut chains = Chains::new(members.answers.len(), codes);
    let mut seen = vec![SetBits::default(); CHUNK];
    let mut best = vec![Counter::<V, DIGITS>::splat(vectors, 0); members.sets.len().div_ceil(lanes)];
    let mut counts = best.clone();
    for (set, most) in most.iter().enumerate() {
        best[set / lanes].raise_lane(set % lanes, most.classes);
    }
    let mut doubtful = Vec::new();
    for (at, &(row, wins)) in rows.iter().enumerate() {
        let [small, large] = chains.link(row, &members.answers, members.answers.len() / SHARE);
        let winners = &members.holders[wins.map_or(0, |answer| members.numbers[answer.index()].into())];
        for (vector, count) in counts.iter_mut().enumerate() {
            *count = Counter::of(vectors, winners.vector(vectors, vector));
        }
        let coming = rows.get(at + 1).map_or(&[][..], |next| next.0);
        add_classes(vectors, members, small, coming, &mut seen, &mut counts);
        doubtful.clear();
        for (vector, (count, best)) in counts.iter().zip(&best).enumerate() {
            let higher = count.plus(vectors, large.ends.len()).above(vectors, best)
                & members.all.vector(vectors, vector);
            list_lanes::<V>(higher, vector * lanes, FEW + 1, &mut doubtful);
        }
        if doubtful.len() > FEW {
            add_classes(vectors, members, large, &[] as &[C], &mut seen, &mut counts);
            doubtful.clear();
            for (vector, (best, count)) in best.iter_mut().zip(&counts).enumerate() {
                let higher = count.above(vectors, best) & members.all.vector(vectors, vector);
                list_lanes::<V>(higher, vector * lanes, BATCH, &mut doubtful);
                best.raise_to(vectors, count);
            }
            for &set in &doubtful {
                most[set] = Most { classes: best[set / lanes].get(set % lanes), row: Some(at) };
            }
        } else {
            for &set in &doubtful {
                let merit = kernel.classes(row, codes, members.sets[set]) + usize::from(winners.has(set));
                if merit > most[set].classes {
                    best[set / lanes].raise_lane(set % lanes, merit);
                    most[set] = Most { classes: merit, row: Some(at) };
                }
            }
        }
    }
}

/// Appends the numbers of `lanes`, counted from `first`, until `sets` is `most` long.
#[inline(always)]
fn list_lanes<V: Vectors>(lanes: Bits<V>, first: usize, most: usize, sets: &mut Vec<usize>) {
    for (word, mut bits) in lanes.as_slice().iter().copied().enumerate() {
        while bits != 0 && sets.len() < most {
            sets.push(first + word * 64 + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

/// Adds one to `counts` for each of `classes` that a set has, and meanwhile prefetches the `coming` row.
#[inline(always)]
fn add_classes<V: Vectors, C: Code, const DIGITS: usize>(
    vectors: V,
    members: &Members,
    classes: Classes,
    coming: &[C],
    seen: &mut [SetBits],
    counts: &mut [Counter<V, DIGITS>],
) {
    let mut coming = coming.iter().step_by(64 / size_of::<C>());
    for ends in classes.ends.chunks(CHUNK) {
        for (seen, &end) in seen.iter_mut().zip(ends) {
            coming.next().into_iter().for_each(prefetch);
            let mut sets = [u64x8::splat(vectors.simd(), 0); LINES];
            for member in classes.members(end) {
                for (sets, line) in sets.iter_mut().zip(&members.holders[member].0) {
                    *sets |= u64x8::from_slice(vectors.simd(), line);
                }
            }
            for (sets, line) in sets.iter().zip(&mut seen.0) {
                sets.store_slice(line);
            }
        }
        let seen = &mut seen[..ends.len().next_multiple_of(8)];
        seen[ends.len()..].fill(SetBits::default());
        for (vector, slot) in counts.iter_mut().enumerate() {
            let mut count = *slot;
            for eight in seen.as_chunks::<8>().0 {
                let mut bits = [none(vectors); 8];
                for (bits, seen) in bits.iter_mut().zip(eight) {
                    *bits = seen.vector(vectors, vector);
                }
                count.add_eight(&bits);
            }
            *slot = count;
        }
    }
}
