//! The two extremes: guesses that split nothing, and guesses that tell every answer apart.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use smallvec::SmallVec;

use super::counter::{Bits, any};
use super::planes::{BLOCK, Line, Window, differ};
use super::sweep::Columns;
use super::width::Vectors;
use super::{Answer, Kernel, Planes, prefetch};

/// Whether one guess can tell all the answers of a set apart.
#[derive(Debug, PartialEq, Eq)]
pub enum Separation {
    /// The first lane that tells them all apart.
    By(usize),
    /// The places in the set, in rising order, of a few answers that no lane can tell apart.
    Blocked(Vec<usize>),
}

impl Kernel {
    /// Keeps those of `lanes` that leave all of `set` in one class.
    pub fn keep_together(self, planes: &Planes, set: &[Answer], lanes: &mut [u64]) {
        with_depth!(planes, P => dispatch_wide!(self, vectors => keep_together::<_, P>(vectors, &planes.columns(set), lanes)));
    }

    /// Looks among `lanes` for one that tells apart all of `set`, which has at least two answers.
    pub fn separate(self, planes: &Planes, set: &[Answer], lanes: &[u64]) -> Separation {
        let mut chosen = Chosen::new();
        let found = with_depth!(planes, P => dispatch!(self, simd => separate::<_, P>(simd, &planes.columns(set), lanes, &mut chosen)));
        chosen.sort_unstable();
        found.map_or_else(|| Separation::Blocked(chosen.into_vec()), Separation::By)
    }
}

#[inline(always)]
fn keep_together<V: Vectors, const P: usize>(vectors: V, columns: &Columns<P>, lanes: &mut [u64]) {
    for window in Window::all::<V>(lanes.len()) {
        let mut together = window.of(vectors, lanes);
        if !any::<V>(together) {
            continue;
        }
        let first = window.stream(vectors, columns[0]);
        for column in &columns[1..] {
            together &= !differ(&first, &window.stream(vectors, column));
            if !any::<V>(together) {
                break;
            }
        }
        together.store_slice(&mut lanes[window.start()..][..Bits::<V>::LEN]);
    }
}

type Chosen = SmallVec<[usize; 16]>;

/// Grows `chosen` until no lane tells it apart, each time by the answer that defeats the most
/// lanes of the block in hand. The best guesses come first, so later blocks seldom need more.
///
/// This works on whole blocks at every vector width, so that all kernels choose the same subset.
#[inline(always)]
fn separate<S: Simd, const P: usize>(
    simd: S,
    columns: &Columns<P>,
    lanes: &[u64],
    chosen: &mut Chosen,
) -> Option<usize> {
    // Each answer not chosen, with the lanes that tell it from all the chosen ones.
    let mut others = SmallVec::<[(usize, u64x8<S>); 32]>::new();
    for (block, line) in lanes.as_chunks::<{ BLOCK / 64 }>().0.iter().enumerate() {
        let pairs = Pairs { simd, columns: columns.as_slice(), block };
        let mut alive = u64x8::from_slice(simd, line);
        if chosen.is_empty() && !is_empty(alive) {
            chosen.extend(pairs.closest(alive));
        }
        for &answer in chosen.iter() {
            columns[answer].get(block + 1).into_iter().flatten().for_each(prefetch);
        }
        for (at, &answer) in chosen.iter().enumerate().skip(1) {
            alive &= pairs.apart(answer, &chosen[..at]);
            if is_empty(alive) {
                break;
            }
        }
        if is_empty(alive) {
            continue;
        }
        others.clear();
        for answer in (0..columns.len()).filter(|answer| !chosen.contains(answer)) {
            others.push((answer, pairs.apart(answer, chosen)));
        }
        while !is_empty(alive) {
            let mut best = None;
            for (at, &(_, apart)) in others.iter().enumerate() {
                let survivors = (count(alive & apart), at);
                best = Some(best.map_or(survivors, |best| survivors.min(best)));
            }
            let Some((_, at)) = best else {
                let word = alive.iter().position(|&word| word != 0).unwrap_or_default();
                return Some(block * BLOCK + word * 64 + alive[word].trailing_zeros() as usize);
            };
            let (answer, apart) = others.swap_remove(at);
            alive &= apart;
            chosen.push(answer);
            for (other, apart) in &mut others {
                *apart &= pairs.apart(*other, &[answer]);
            }
        }
    }
    if chosen.is_empty() {
        chosen.extend([0, 1]);
    }
    None
}

/// Comparisons within one block.
struct Pairs<'a, S, const P: usize> {
    simd: S,
    columns: &'a [&'a [[Line; P]]],
    block: usize,
}

impl<S: Simd, const P: usize> Pairs<'_, S, P> {
    #[inline(always)]
    fn code(&self, answer: usize) -> [u64x8<S>; P] {
        let mut code = [u64x8::splat(self.simd, 0); P];
        for (bit, line) in code.iter_mut().zip(&self.columns[answer][self.block]) {
            *bit = u64x8::from_slice(self.simd, line);
        }
        code
    }

    /// The lanes that tell `answer` from each of `others`.
    #[inline(always)]
    fn apart(&self, answer: usize, others: &[usize]) -> u64x8<S> {
        let code = self.code(answer);
        let mut lanes = u64x8::splat(self.simd, !0);
        for &other in others {
            lanes &= differ(&code, &self.code(other));
        }
        lanes
    }

    /// Two answers that few of `lanes` tell apart. Only neighbours in the list are compared,
    /// which keeps the cost linear.
    #[inline(always)]
    fn closest(&self, lanes: u64x8<S>) -> [usize; 2] {
        const REACH: usize = 24;
        let mut best = (u64::MAX, [0, 1]);
        for later in 1..self.columns.len() {
            let code = self.code(later);
            for earlier in later.saturating_sub(REACH)..later {
                let apart = count(lanes & differ(&code, &self.code(earlier)));
                if apart < best.0 {
                    best = (apart, [earlier, later]);
                }
            }
        }
        best.1
    }
}

#[inline(always)]
fn is_empty<S: Simd>(lanes: u64x8<S>) -> bool {
    lanes.simd_eq(0).all_true()
}

#[inline(always)]
fn count<S: Simd>(lanes: u64x8<S>) -> u64 {
    lanes.count_ones().reduce_sum()
}
