//! Bit-sliced counters: one small number for each bit of a vector.

use fearless_simd::prelude::*;

use super::width::Vectors;

/// A vector used as a row of bits, one for each lane of a sweep.
pub(super) type Bits<V> = <V as Vectors>::Of<u64>;

#[inline(always)]
pub(super) fn none<V: Vectors>(vectors: V) -> Bits<V> {
    vectors.splat(0)
}

#[inline(always)]
pub(super) fn any<V: Vectors>(bits: Bits<V>) -> bool {
    !bits.simd_eq(0).all_true()
}

/// Digit `d` holds bit `d` of every lane's count.
#[derive(Clone, Copy)]
pub(super) struct Counter<V: Vectors, const DIGITS: usize>([Bits<V>; DIGITS]);

impl<V: Vectors, const DIGITS: usize> Counter<V, DIGITS> {
    #[inline(always)]
    pub fn splat(vectors: V, value: usize) -> Self {
        let mut digits = [none(vectors); DIGITS];
        for (place, digit) in digits.iter_mut().enumerate() {
            *digit = vectors.splat(0_u64.wrapping_sub((value >> place & 1) as u64));
        }
        Self(digits)
    }

    pub fn get(&self, lane: usize) -> usize {
        self.0
            .iter()
            .rev()
            .fold(0, |count, digit| count << 1 | (digit[lane / 64] >> (lane % 64) & 1) as usize)
    }

    /// Sets one lane to `count` if that is higher.
    pub fn raise_lane(&mut self, lane: usize, count: usize) {
        let changed = count.max(self.get(lane)) ^ self.get(lane);
        for (place, digit) in self.0.iter_mut().enumerate() {
            digit[lane / 64] ^= ((changed >> place & 1) as u64) << (lane % 64);
        }
    }

    /// The lanes whose count is higher than in `other`.
    #[inline(always)]
    pub fn above(&self, vectors: V, other: &Self) -> Bits<V> {
        let mut higher = none(vectors);
        for (&ours, &theirs) in self.0.iter().zip(&other.0) {
            higher = (ours & !theirs) | (higher & !(theirs ^ ours));
        }
        higher
    }

    /// Each count, or `most` if that is less.
    #[inline(always)]
    pub fn at_most(&self, vectors: V, most: usize) -> Self {
        let mut least = Self::splat(vectors, most);
        let over = self.above(vectors, &least);
        for (digit, &own) in least.0.iter_mut().zip(&self.0) {
            *digit = (*digit & over) | (own & !over);
        }
        least
    }

    /// Takes one from each of `lanes`, and returns the lanes that were at zero.
    #[inline(always)]
    pub fn decrement(&mut self, mut lanes: Bits<V>) -> Bits<V> {
        for digit in &mut self.0 {
            *digit ^= lanes;
            lanes &= *digit;
        }
        lanes
    }

    /// Takes a number from each of `lanes`, and returns the lanes that had less. `digits` has a word for each bit.
    #[inline(always)]
    pub fn subtract(&mut self, vectors: V, lanes: Bits<V>, digits: &[u64; DIGITS]) -> Bits<V> {
        let mut borrow = none(vectors);
        for (digit, &own) in self.0.iter_mut().zip(digits) {
            let taken = lanes & vectors.splat(own);
            let either = taken ^ borrow;
            (*digit, borrow) = (*digit ^ either, (taken & borrow) | (either & !*digit));
        }
        borrow
    }

    /// Adds `factor` times the counts of `other`.
    #[inline(always)]
    pub fn add_times<const FEWER: usize>(&mut self, vectors: V, other: &Counter<V, FEWER>, mut factor: u32) {
        while factor != 0 {
            let (lowest, mut carry) = (factor.trailing_zeros() as usize, none(vectors));
            for place in lowest..DIGITS {
                carry =
                    self.add_two(place, other.0.get(place - lowest).copied().unwrap_or(none(vectors)), carry);
            }
            factor &= factor - 1;
        }
    }

    /// Adds eight rows of bits through carry-save adders.
    #[inline(always)]
    pub fn add_eight(&mut self, rows: &[Bits<V>; 8]) {
        self.add_eight_within(rows, DIGITS);
    }

    /// The same where no sum has more than so many `digits`.
    #[inline(always)]
    pub fn add_eight_within(&mut self, rows: &[Bits<V>; 8], digits: usize) {
        let (a, b) = (self.add_two(0, rows[0], rows[1]), self.add_two(0, rows[2], rows[3]));
        let (c, d) = (self.add_two(0, rows[4], rows[5]), self.add_two(0, rows[6], rows[7]));
        let (low, high) = (self.add_two(1, a, b), self.add_two(1, c, d));
        let mut carry = self.add_two(2, low, high);
        for digit in &mut self.0[3..digits.min(DIGITS)] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    #[inline(always)]
    fn add_two(&mut self, place: usize, a: Bits<V>, b: Bits<V>) -> Bits<V> {
        let digit = self.0[place];
        self.0[place] = digit ^ a ^ b;
        (a & b) | (digit & (a ^ b))
    }

    /// The highest count among `lanes`, and the lanes that have it.
    #[inline(always)]
    pub fn highest(&self, mut lanes: Bits<V>) -> (usize, Bits<V>) {
        let mut count = 0;
        for place in (0..DIGITS).rev() {
            let higher = lanes & self.0[place];
            if any::<V>(higher) {
                count |= 1 << place;
                lanes = higher;
            }
        }
        (count, lanes)
    }
}
