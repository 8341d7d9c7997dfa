//! The class sizes of every guess for a few answers, with no matrix.
//!
//! Lanes run across guesses, and each holds a whole code. An answer's *rank* in a lane is the number of
//! earlier answers that have its code there, so a class of c answers has the ranks 0 to c − 1.

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::width::Vectors;
use super::{Code, Kernel};

/// The most answers whose ranks fit every kind of code.
pub const MOST_RANKED: usize = 255;

/// Columns over the guesses, padded to whole cache lines, whose wrapping sum is one answer's codes.
pub type Addends<'a, C> = SmallVec<[&'a [C]; 8]>;

/// How crowded the classes of a guess may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Crowding {
    /// The answers that share a class with an earlier one.
    pub repeats: usize,
    /// The pairs of answers that share a class.
    pub pairs: usize,
    /// The highest rank, which is one less than the largest class.
    pub rank: usize,
}

impl Kernel {
    /// Calls `visit(lane, ranks)`, in rising order, for each of `lanes` that stays within the `most` crowding,
    /// and perhaps for some others. The visitor returns that limit from then on, or `None` to stop.
    pub fn ranks<C: Code>(
        self,
        answers: &[Addends<C>],
        lanes: &[u64],
        most: Crowding,
        visit: &mut dyn FnMut(usize, &[u8]) -> Option<Crowding>,
    ) {
        assert!(answers.len() <= MOST_RANKED);
        let answers: &SmallVec<[&[&[C]]; 32]> = &answers.iter().map(Addends::as_slice).collect();
        dispatch_wide!(self, vectors => ranks(vectors.doubled(), answers, lanes, most, visit));
    }
}

type Cells<V, C> = <V as Vectors>::Of<C>;

/// A [`Crowding`] for each lane.
#[derive(Clone, Copy)]
struct Counts<V: Vectors, C: Code> {
    repeats: Cells<V, C>,
    pairs: Cells<V, C>,
    rank: Cells<V, C>,
}

impl<V: Vectors, C: Code> Counts<V, C> {
    /// Counts saturate, so a limit that is too large for a lane rules nothing out.
    #[inline(always)]
    fn splat(vectors: V, Crowding { repeats, pairs, rank }: Crowding) -> Self {
        let most = !C::default();
        Self {
            repeats: vectors.splat::<C>(C::try_from(repeats).unwrap_or(most)),
            pairs: vectors.splat::<C>(C::try_from(pairs).unwrap_or(most)),
            rank: vectors.splat::<C>(C::try_from(rank).unwrap_or(most)),
        }
    }

    #[inline(always)]
    fn add(&mut self, rank: Cells<V, C>, one: Cells<V, C>) {
        self.repeats += rank.min(one);
        self.pairs = self.pairs.saturating_add(rank);
        self.rank = self.rank.max(rank);
    }

    /// The lanes that exceed none of the limits in `most`, as bits.
    #[inline(always)]
    fn within(&self, most: &Self, zero: Cells<V, C>) -> u64 {
        let excess = self.repeats.saturating_sub(most.repeats)
            | self.pairs.saturating_sub(most.pairs)
            | self.rank.saturating_sub(most.rank);
        excess.simd_eq(zero).to_bitmask()
    }
}

/// Counts only grow from one answer to the next, so a vector ends as soon as all its lanes have exceeded a limit.
#[inline(always)]
fn ranks<V: Vectors, C: Code>(
    vectors: V,
    answers: &[&[&[C]]],
    lanes: &[u64],
    most: Crowding,
    visit: &mut dyn FnMut(usize, &[u8]) -> Option<Crowding>,
) {
    let width = Cells::<V, C>::LEN;
    let (zero, one) = (vectors.splat::<C>(false.into()), vectors.splat::<C>(true.into()));
    let (mut codes, mut ranks) = (vec![zero; answers.len()], vec![zero; answers.len()]);
    let lane_ranks = &mut [0; MOST_RANKED][..answers.len()];
    let mut most = Counts::<V, C>::splat(vectors, most);
    'vectors: for first in (0..lanes.len() * 64).step_by(width) {
        let mut alive = lanes[first / 64] >> (first % 64) & u64::MAX >> (64 - width);
        let mut counts = Counts::<V, C> { repeats: zero, pairs: zero, rank: zero };
        for (at, addends) in answers.iter().enumerate() {
            if alive == 0 {
                continue 'vectors;
            }
            let (mut code, mut rank) = (zero, zero);
            for addend in *addends {
                code += vectors.load(&addend[first..first + width]);
            }
            for &earlier in &codes[..at] {
                rank = code.simd_eq(earlier).select(rank + one, rank);
            }
            (codes[at], ranks[at]) = (code, rank);
            counts.add(rank, one);
            alive &= counts.within(&most, zero);
        }
        while alive != 0 {
            let lane = alive.trailing_zeros() as usize;
            for (slot, rank) in lane_ranks.iter_mut().zip(&ranks) {
                *slot = rank[lane].index() as u8;
            }
            let Some(limits) = visit(first + lane, lane_ranks) else { return };
            most = Counts::splat(vectors, limits);
            alive &= (alive - 1) & counts.within(&most, zero);
        }
    }
}
