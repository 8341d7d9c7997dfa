//! The lanes of a pack in order of how well they split a set.

use smallvec::SmallVec;

use super::{Lanes, PackedNode};
use crate::kernel::Strip;
use crate::matrix::{Members, Pack};

/// The most clusters whose repeats count besides those of the set. With no more, a count fits `DIGITS` bits.
const CLUSTERS: usize = 3;
const DIGITS: usize = 8;

/// Hands out lanes by their *repeats*, fewest first: the answers that share a class with an earlier
/// one. Repeats within a large cluster count again.
pub struct Splitters {
    /// For each strip, each bit of every lane's count.
    repeats: SmallVec<[[Strip; DIGITS]; 1]>,
    /// The lanes with the fewest repeats, and the strip that they are being taken from.
    best: Lanes,
    strip: usize,
}

impl Splitters {
    #[inline(always)]
    pub fn new(
        pack: &Pack,
        PackedNode { set, turns, .. }: PackedNode,
        clusters: &[Members],
        open: &[Strip],
    ) -> Self {
        let parts = clusters.iter().map(|cluster| cluster.and(set));
        let parts = parts.filter(|&part| part.len() >= turns as usize && part != set).take(CLUSTERS);
        let mut repeats = SmallVec::<[[Strip; DIGITS]; 1]>::from_elem([Strip::NONE; DIGITS], open.len());
        for set in std::iter::once(set).chain(parts) {
            for (strip, count) in repeats.iter_mut().enumerate().filter(|&(strip, _)| open[strip].any()) {
                for member in set.without(set.first()) {
                    let mut carry = !pack.apart_from_earlier(strip, member, set);
                    for digit in count.iter_mut() {
                        (*digit, carry) = (*digit ^ carry, *digit & carry);
                    }
                }
            }
        }
        Self { repeats, best: Lanes::new(), strip: 0 }
    }

    /// Takes the best lane out of `open`.
    #[inline(always)]
    pub fn take(&mut self, open: &mut [Strip]) -> Option<usize> {
        loop {
            while let Some(&best) = self.best.get(self.strip) {
                if let Some(lane) = (best & open[self.strip]).first() {
                    open[self.strip].remove(lane);
                    return Some(self.strip * Strip::LANES + lane);
                }
                self.strip += 1;
            }
            if !open.iter().any(|lanes| lanes.any()) {
                return None;
            }
            // From the highest bit down, the lanes that lack it win if there are any.
            (self.best, self.strip) = (Lanes::from_slice(open), 0);
            for digit in (0..DIGITS).rev() {
                let mut lower = Strip::NONE;
                for (&best, count) in self.best.iter().zip(&self.repeats) {
                    lower |= best & !count[digit];
                }
                let unless_none = Strip::splat(lower.any());
                for (best, count) in self.best.iter_mut().zip(&self.repeats) {
                    *best &= !(count[digit] & unless_none);
                }
            }
        }
    }
}
