//! Sets of answers or of guesses, a bit for each.

use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

use bitvec::prelude::*;

use crate::kernel::{Answer, BLOCK};

/// A set of small numbers, padded to whole blocks so that kernels need no tail.
///
/// Most operations go through whole words, which is tens of times faster than bit by bit.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Bitset(Box<[u64]>);

impl Bitset {
    /// The set of `members`, which are all below `bound`.
    pub fn of(bound: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(vec![0; bound.next_multiple_of(BLOCK) / 64].into());
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    /// Every number below `bound`.
    pub fn full(bound: usize) -> Self {
        let mut set = Self::of(bound, []);
        set.bits_mut()[..bound].fill(true);
        set
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    /// The set as a slice of bits. It goes through machine words, because a `BitSlice` takes no `u64` on 32 bits.
    fn bits_mut(&mut self) -> &mut BitSlice {
        bytemuck::cast_slice_mut::<u64, usize>(&mut self.0).view_bits_mut()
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

    /// Removes every member below `bound`.
    pub fn remove_below(&mut self, bound: usize) {
        self.bits_mut()[..bound].fill(false);
    }

    /// Keeps the members that are `wanted`.
    pub fn retain(&mut self, wanted: impl Fn(usize) -> bool) {
        self.clone().iter().filter(|&member| !wanted(member)).for_each(|member| self.remove(member));
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).all(|(ours, theirs)| ours & !theirs == 0)
    }

    /// The members as columns of the matrix.
    pub fn answers(&self) -> Vec<Answer> {
        self.iter().map(|column| Answer(column as u16)).collect()
    }

    /// The members as a list.
    pub fn numbers(&self) -> Vec<u32> {
        let mut numbers = Vec::new();
        for (first, &word) in (0..).step_by(64).zip(self.words()) {
            if word == u64::MAX {
                numbers.extend(first..first + 64);
                continue;
            }
            let mut rest = word;
            while rest != 0 {
                numbers.push(first + rest.trailing_zeros());
                rest &= rest - 1;
            }
        }
        numbers
    }

    /// The members, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let (mut words, mut rest, mut first) = (self.words().iter().enumerate(), 0_u64, 0);
        std::iter::from_fn(move || {
            if rest == 0 {
                (first, rest) = words.find(|(_, word)| **word != 0).map(|(at, &word)| (64 * at, word))?;
            }
            let member = first + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(member)
        })
    }
}

impl BitAndAssign<&Self> for Bitset {
    #[inline(always)]
    fn bitand_assign(&mut self, other: &Self) {
        self.words_mut().iter_mut().zip(other.words()).for_each(|(ours, theirs)| *ours &= theirs);
    }
}

impl BitOrAssign<&Self> for Bitset {
    #[inline(always)]
    fn bitor_assign(&mut self, other: &Self) {
        self.words_mut().iter_mut().zip(other.words()).for_each(|(ours, theirs)| *ours |= theirs);
    }
}

impl SubAssign<&Self> for Bitset {
    #[inline(always)]
    fn sub_assign(&mut self, other: &Self) {
        self.words_mut().iter_mut().zip(other.words()).for_each(|(ours, theirs)| *ours &= !theirs);
    }
}
