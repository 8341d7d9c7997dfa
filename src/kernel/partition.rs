//! Splits a set of answers by one guess.

use fearless_simd::prelude::*;
use smallvec::{SmallVec, smallvec};

use super::{Answer, Code, Kernel};

/// Up to this many answers, a class is one comparison of a few vectors.
const FEW: usize = 64;

/// The classes that a guess makes of a set, in the order of their first members. The win is left
/// out, since nothing follows it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Partition {
    /// Whether the guess is in the set.
    pub wins: bool,
    members: SmallVec<[Answer; FEW]>,
    ends: SmallVec<[u16; FEW]>,
}

impl Partition {
    /// The number of classes, not counting the win.
    #[inline]
    pub fn branches(&self) -> usize {
        self.ends.len()
    }

    /// Whether the guess wins or tells some answers apart. Any other guess only wastes a turn.
    #[inline]
    pub fn makes_progress(&self) -> bool {
        self.wins || self.ends.len() > 1
    }

    #[inline]
    pub fn classes(&self) -> impl Iterator<Item = &[Answer]> {
        let (members, mut start) = (self.members.as_slice(), 0);
        self.ends.iter().map(move |&end| &members[std::mem::replace(&mut start, end.into())..end.into()])
    }

    /// The classes of more than `size` answers, largest first.
    pub fn larger_than(&self, size: usize) -> SmallVec<[&[Answer]; 16]> {
        let mut classes: SmallVec<[&[Answer]; 16]> =
            self.classes().filter(|class| class.len() > size).collect();
        classes.sort_by_key(|class| std::cmp::Reverse(class.len()));
        classes
    }
}

impl Kernel {
    /// Splits `set` by the codes in `row`, which are all below `codes`.
    pub fn partition<C: Code>(self, row: &[C], codes: usize, set: &[Answer]) -> Partition {
        if set.len() <= FEW {
            dispatch!(self, simd => by_masks(simd, row, set))
        } else {
            by_counting(row, codes, set)
        }
    }

    /// The number of classes that `row` makes of `set`, the win included.
    pub fn classes<C: Code>(self, row: &[C], codes: usize, set: impl IntoIterator<Item = Answer>) -> usize {
        let mut seen: SmallVec<[u8; 256]> = smallvec![0; codes.next_multiple_of(256)];
        let seen = seen.as_mut_slice();
        set.into_iter().for_each(|answer| seen[row[answer.index()].index()] = 1);
        let count = |block: &[u8; 128]| usize::from(block.iter().sum::<u8>());
        dispatch!(self, simd => seen.as_chunks().0.iter().map(count).sum())
    }

    /// Keeps those of `answers`, a bitset over the columns, whose cell of `row` is `code`.
    pub fn filter<C: Code>(self, row: &[C], code: C, answers: &mut [u64]) {
        dispatch!(self, simd => {
            let (whole, tail) = row.as_chunks::<FEW>();
            for (word, cells) in answers.iter_mut().zip(whole) {
                *word &= matches(simd, cells, code);
            }
            if let Some(word) = answers.get_mut(whole.len()) {
                *word &= tail.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell == code));
            }
        });
    }
}

/// The places of `cells` that hold `code`, as bits.
#[inline(always)]
fn matches<S: Simd, C: Code>(simd: S, cells: &[C; FEW], code: C) -> u64 {
    let mut bits = 0;
    if size_of::<C>() == 1 {
        for (at, cells) in bytemuck::cast_slice::<C, u8>(cells).chunks_exact(S::u8s::LEN).enumerate() {
            bits |=
                S::u8s::from_slice(simd, cells).simd_eq(code.into() as u8).to_bitmask() << (at * S::u8s::LEN);
        }
    } else {
        for (at, cells) in bytemuck::cast_slice::<C, u16>(cells).chunks_exact(S::u16s::LEN).enumerate() {
            bits |= S::u16s::from_slice(simd, cells).simd_eq(code.into()).to_bitmask() << (at * S::u16s::LEN);
        }
    }
    bits
}

#[inline(always)]
fn by_masks<S: Simd, C: Code>(simd: S, row: &[C], set: &[Answer]) -> Partition {
    let mut cells = [C::zeroed(); FEW];
    for (cell, answer) in cells.iter_mut().zip(set) {
        *cell = row[answer.index()];
    }
    // The padding reads as wins, so it drops out with the real one.
    let mut left = !matches(simd, &cells, C::zeroed());
    let wins = (left.count_ones() as usize) < set.len();
    let (mut members, mut ends) = ([Answer(0); FEW], [0; FEW]);
    let (mut placed, mut classes) = (0, 0);
    while left != 0 {
        let mut class = matches(simd, &cells, cells[left.trailing_zeros() as usize]);
        left ^= class;
        while class != 0 {
            members[placed % FEW] = set[class.trailing_zeros() as usize];
            placed += 1;
            class &= class - 1;
        }
        ends[classes % FEW] = placed as u16;
        classes += 1;
    }
    Partition {
        wins,
        members: SmallVec::from_buf_and_len(members, placed),
        ends: SmallVec::from_buf_and_len(ends, classes),
    }
}

/// A counting sort, free of branches that depend on the codes.
fn by_counting<C: Code>(row: &[C], codes: usize, set: &[Answer]) -> Partition {
    let mut slots: SmallVec<[u16; 256]> = smallvec![0; codes];
    let mut order: SmallVec<[u16; 256]> = smallvec![0; codes];
    let (slots, order) = (slots.as_mut_slice(), order.as_mut_slice());
    // Starting the win's count at one keeps it out of the order.
    slots[0] = 1;
    let mut classes = 0;
    for answer in set {
        let code = row[answer.index()];
        order[classes] = code.into();
        classes += usize::from(slots[code.index()] == 0);
        slots[code.index()] += 1;
    }
    let wins = slots[0] > 1;
    let mut placed = 0;
    let mut place = |&code: &u16| {
        placed += std::mem::replace(&mut slots[usize::from(code)], placed);
        placed
    };
    let ends = order[..classes].iter().map(&mut place).collect();
    slots[0] = placed;
    let mut members: SmallVec<_> = smallvec![Answer(0); set.len()];
    let sorted = members.as_mut_slice();
    for &answer in set {
        let slot = &mut slots[row[answer.index()].index()];
        sorted[usize::from(*slot)] = answer;
        *slot += 1;
    }
    members.truncate(placed.into());
    Partition { wins, members, ends }
}
