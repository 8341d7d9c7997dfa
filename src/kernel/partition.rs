//! Splits a set of answers by one guess.

use fearless_simd::prelude::*;
use smallvec::{SmallVec, smallvec};

use super::scattered::{each, gather, in_eights};
use super::width::Vectors;
use super::{Answer, Code, Kernel};

/// Up to this many answers, a class is one comparison of a few vectors.
const FEW: usize = 64;

/// The classes that a guess makes of a set, each in rising order. The win is left out,
/// since nothing follows it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Partition {
    /// Whether the guess is in the set.
    pub wins: bool,
    members: SmallVec<[Answer; FEW]>,
    ends: SmallVec<[u16; FEW]>,
}

impl Partition {
    /// Splits `set` by the `code` of each answer, which is zero for the win.
    pub fn by_sorting(set: &[Answer], code: impl Fn(Answer) -> u32) -> Self {
        let mut coded: SmallVec<[_; FEW]> = set.iter().map(|&answer| (code(answer), answer)).collect();
        coded.sort_unstable();
        let wins = coded.first().is_some_and(|&(code, _)| code == 0);
        let mut partition = Self { wins, ..Self::default() };
        for class in coded[usize::from(wins)..].chunk_by(|a, b| a.0 == b.0) {
            partition.members.extend(class.iter().map(|&(_, answer)| answer));
            partition.ends.push(partition.members.len() as u16);
        }
        partition
    }

    /// Splits `set`, whose `cells` are all below `codes`, by a counting sort. Each pass reads for eight answers before it writes, so that
    /// no store's address waits for a counter.
    pub fn by_counting<C: Code>(cells: &[C], codes: usize, set: &[Answer]) -> Self {
        // For each answer, its code in the low half, and in the high one the number of earlier answers with that code.
        let mut keys: SmallVec<[u32; 1024]> = smallvec![0; set.len()];
        let mut slots: SmallVec<[u32; 1024]> = smallvec![0; codes.max(256)];
        // A constant length spares byte codes every bounds check.
        let slots = if size_of::<C>() == 1 { &mut slots[..256] } else { &mut slots[..] };
        in_eights(
            cells,
            &mut keys,
            #[inline(always)]
            |cells, keys| {
                for (key, cell) in keys.iter_mut().zip(cells) {
                    *key = slots[cell.index()] << 16 | cell.index() as u32;
                    slots[cell.index()] += 1;
                }
            },
        );
        let wins = slots[0] > 0;
        let mut ends: SmallVec<[u16; FEW]> = smallvec![0; codes.min(set.len() + 1)];
        let (room, mut classes, mut placed) = (ends.as_mut_slice(), 0, 0);
        for slot in &mut slots[1..codes] {
            let size = std::mem::replace(slot, placed);
            placed += size;
            room[classes] = placed as u16;
            classes += usize::from(size > 0);
        }
        ends.truncate(classes);
        // The win goes last, where it is cut off.
        slots[0] = placed;
        let mut members: SmallVec<_> = smallvec![Answer(0); set.len()];
        let sorted = members.as_mut_slice();
        in_eights(
            set,
            &mut keys,
            #[inline(always)]
            |answers, keys| {
                let mut places = [0; 8];
                places
                    .iter_mut()
                    .zip(keys)
                    .for_each(|(place, key)| *place = slots[C::of(*key & 0xffff).index()] + (*key >> 16));
                places.into_iter().zip(answers).for_each(|(place, &answer)| sorted[place as usize] = answer);
            },
        );
        members.truncate(placed as usize);
        Self { wins, members, ends }
    }

    /// The number of classes, not counting the win.
    #[inline]
    pub fn branches(&self) -> usize {
        self.ends.len()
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
            dispatch_wide!(self, vectors => by_masks(vectors, row, set))
        } else if set.len() == row.len() {
            Partition::by_counting(row, codes, set)
        } else {
            let mut cells: SmallVec<[C; 1024]> = smallvec![C::zeroed(); set.len()];
            gather(row, set, &mut cells);
            Partition::by_counting(&cells, codes, set)
        }
    }

    /// The number of classes that `row` makes of `set`, the win included.
    pub fn classes<C: Code>(self, row: &[C], codes: usize, set: &[Answer]) -> usize {
        let mut cells: SmallVec<[C; 256]> = smallvec![C::zeroed(); set.len()];
        gather(row, set, &mut cells);
        self.distinct(&cells, codes)
    }

    /// The number of different `cells`, which are all below `codes`.
    #[inline]
    pub fn distinct<C: Code>(self, cells: &[C], codes: usize) -> usize {
        let mut seen: SmallVec<[u8; 1024]> = smallvec![0; codes.next_multiple_of(256)];
        let seen = if size_of::<C>() == 1 { &mut seen[..256] } else { &mut seen[..] };
        each(cells, |cell| seen[cell.index()] = 1);
        let count = |block: &[u8; 128]| usize::from(block.iter().sum::<u8>());
        dispatch!(self, _simd => seen.as_chunks().0.iter().map(count).sum())
    }

    /// The number of `cells` that hold `code`.
    #[inline]
    pub fn count<C: Code>(self, cells: &[C], code: C) -> usize {
        dispatch_wide!(self, vectors => {
            let (whole, tail) = cells.as_chunks::<FEW>();
            let mut count = tail.iter().filter(|&&cell| cell == code).count();
            for cells in whole {
                count += matches(vectors, cells, code).count_ones() as usize;
            }
            count
        })
    }

    /// Keeps in `answers`, a bitset over the columns, the ones whose cell of `row` is `code`.
    pub fn filter<C: Code>(self, row: &[C], code: C, answers: &mut [u64]) {
        dispatch_wide!(self, vectors => {
            let (whole, tail) = row.as_chunks::<FEW>();
            for (word, cells) in answers.iter_mut().zip(whole) {
                *word &= matches(vectors, cells, code);
            }
            if let Some(word) = answers.get_mut(whole.len()) {
                *word &= tail.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell == code));
            }
        });
    }
}

/// The places of `cells` that hold `code`, as bits.
#[inline(always)]
fn matches<V: Vectors, C: Code>(vectors: V, cells: &[C; FEW], code: C) -> u64 {
    let mut bits = 0;
    for (at, cells) in cells.chunks_exact(V::Of::<C>::LEN).enumerate() {
        bits |= vectors.load(cells).simd_eq(vectors.splat(code)).to_bitmask() << (at * cells.len());
    }
    bits
}

#[inline(always)]
fn by_masks<V: Vectors, C: Code>(vectors: V, row: &[C], set: &[Answer]) -> Partition {
    let mut cells = [C::zeroed(); FEW];
    gather(row, set, &mut cells[..set.len()]);
    // The padding reads as wins, so it drops out with the real one.
    let mut left = !matches(vectors, &cells, C::zeroed());
    let wins = (left.count_ones() as usize) < set.len();
    let (mut members, mut ends) = ([Answer(0); FEW], [0; FEW]);
    let (mut placed, mut classes) = (0, 0);
    while left != 0 {
        let mut class = matches(vectors, &cells, cells[left.trailing_zeros() as usize]);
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
