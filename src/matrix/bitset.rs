//! Sets of answers or of guesses, a bit for each.

use std::hash::{Hash, Hasher};
use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

use bitvec::prelude::*;

use crate::kernel::{Answer, BLOCK};

/// A set of small numbers, padded to whole blocks so that kernels need no tail.
///
/// Operations go through the raw words, which is tens of times faster than bit by bit.
#[derive(Debug, Clone)]
pub struct Bitset(BitVec<u64, Lsb0>);

impl Bitset {
    /// The set of `members`, which are all below `bound`.
    pub fn of(bound: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(BitVec::repeat(false, bound.next_multiple_of(BLOCK)));
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        self.0.as_raw_slice()
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        self.0.as_raw_mut_slice()
    }

    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.words()[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.words_mut()[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.words_mut()[member / 64] &= !(1 << (member % 64));
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).all(|(ours, theirs)| ours & !theirs == 0)
    }

    /// The members as columns of the matrix.
    pub fn answers(&self) -> Vec<Answer> {
        self.iter().map(|column| Answer(column as u16)).collect()
    }

    /// The members, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.words().iter().enumerate().flat_map(|(at, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| at * 64 + rest.trailing_zeros() as usize)
        })
    }
}

impl BitAndAssign<&Self> for Bitset {
    fn bitand_assign(&mut self, other: &Self) {
        self.words_mut().iter_mut().zip(other.words()).for_each(|(ours, theirs)| *ours &= theirs);
    }
}

impl BitOrAssign<&Self> for Bitset {
    fn bitor_assign(&mut self, other: &Self) {
        self.words_mut().iter_mut().zip(other.words()).for_each(|(ours, theirs)| *ours |= theirs);
    }
}

impl SubAssign<&Self> for Bitset {
    fn sub_assign(&mut self, other: &Self) {
        self.words_mut().iter_mut().zip(other.words()).for_each(|(ours, theirs)| *ours &= !theirs);
    }
}

impl PartialEq for Bitset {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

impl Eq for Bitset {}

impl Hash for Bitset {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().hash(state);
    }
}
