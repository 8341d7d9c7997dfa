//! A filter for guesses where answers differ in weight, with no matrix.
//!
//! Lanes run across guesses, as for [ranks](super::ranks). Each pair of answers has a *toll*, which a lane owes if it
//! leaves them in one class.

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::width::Vectors;
use super::{Addends, Code, Kernel};

/// How the tolls of a lane add up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Levy {
    /// Every toll counts.
    EachPair,
    /// Each answer pays the highest of its tolls.
    EachAnswer,
    /// Each answer adds up its tolls, and the highest of those sums counts.
    DearestAnswer,
}

/// The tolls of each answer in turn: with each earlier answer, and then with itself.
#[derive(Clone, Copy)]
pub struct Tolls<'a> {
    pub amounts: &'a [u8],
    pub levy: Levy,
}

impl Kernel {
    /// Calls `visit(lane, codes)`, in rising order, for each of `lanes` that owes at most `most`. The visitor returns
    /// that limit from then on, or `None` to stop.
    pub fn tolls<C: Code>(
        self,
        answers: &[Addends<C>],
        lanes: &[u64],
        (tolls, most): (Tolls, u8),
        visit: &mut dyn FnMut(usize, &[C]) -> Option<u8>,
    ) {
        assert!(most < u8::MAX, "sums of bytes saturate");
        let answers: &SmallVec<[&[&[C]]; 32]> = &answers.iter().map(Addends::as_slice).collect();
        dispatch_wide!(self, vectors => within_tolls(vectors.doubled(), answers, lanes, (tolls, most), visit));
    }
}

/// Debts only grow from one answer to the next, so a vector ends as soon as all its lanes have passed the limit.
#[inline(always)]
fn within_tolls<V: Vectors, C: Code>(
    vectors: V,
    answers: &[&[&[C]]],
    lanes: &[u64],
    (Tolls { amounts, levy }, most): (Tolls, u8),
    visit: &mut dyn FnMut(usize, &[C]) -> Option<u8>,
) {
    let (width, zero) = (V::Of::<C>::LEN, vectors.splat::<C>(false.into()));
    let (mut codes, mut lane_codes) = (vec![zero; answers.len()], vec![C::zeroed(); answers.len()]);
    let mut most = vectors.splat(C::of(most.into()));
    'vectors: for first in (0..lanes.len() * 64).step_by(width) {
        let mut alive = lanes[first / 64] >> (first % 64) & u64::MAX >> (64 - width);
        let (mut debt, mut unread) = (zero, amounts);
        for (at, addends) in answers.iter().enumerate() {
            if alive == 0 {
                continue 'vectors;
            }
            let mut code = zero;
            for addend in *addends {
                code += vectors.load(&addend[first..first + width]);
            }
            let (own, mut owed);
            (own, unread) = unread.split_at(at + 1);
            owed = vectors.splat(C::of(own[at].into()));
            for (&earlier, &toll) in codes[..at].iter().zip(own) {
                let toll = code.simd_eq(earlier).select(vectors.splat(C::of(toll.into())), zero);
                owed = if levy == Levy::EachAnswer { owed.max(toll) } else { owed.saturating_add(toll) };
            }
            codes[at] = code;
            debt = if levy == Levy::DearestAnswer { debt.max(owed) } else { debt.saturating_add(owed) };
            alive &= debt.saturating_sub(most).simd_eq(zero).to_bitmask();
        }
        while alive != 0 {
            let lane = alive.trailing_zeros() as usize;
            for (slot, code) in lane_codes.iter_mut().zip(&codes) {
                *slot = code[lane];
            }
            let Some(limit) = visit(first + lane, &lane_codes) else { return };
            most = vectors.splat(C::of(limit.into()));
            alive &= (alive - 1) & debt.saturating_sub(most).simd_eq(zero).to_bitmask();
        }
    }
}
