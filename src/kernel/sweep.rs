//! Counts the classes that every guess makes of one set of answers.

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::counter::{Bits, Counter, any, none};
use super::planes::{Line, Window, differ};
use super::width::Vectors;
use super::{Answer, Kernel, Planes};

/// Up to this many answers, comparing all pairs beats decoding.
const FEW: usize = 64;
/// Comparing pairs also beats decoding in a larger set, if the floor allows fewer repeats than this.
const FEW_REPEATS: usize = 24;
/// The most answers whose repeats fit the counter of the pair kernel.
const MOST_PAIRED: usize = 256;
/// Answers decoded at a time; with the seen planes they fill a first-level cache.
pub(super) const CHUNK: usize = 8;

pub(super) type Columns<'a, const P: usize> = SmallVec<[&'a [[Line; P]]; FEW]>;

impl Planes {
    /// Whether [`Kernel::sweep`] can take a set of this size. Codes of more than a byte are too many to decode.
    pub fn can_sweep(&self, answers: usize) -> bool {
        answers <= MOST_PAIRED || self.depth() <= 8
    }

    /// Whether a set of this size is swept by comparing all its pairs.
    pub(super) fn are_paired(&self, answers: usize) -> bool {
        answers <= FEW || self.depth() > 8
    }

    #[inline(always)]
    pub(super) fn columns<const P: usize>(&self, set: &[Answer]) -> Columns<'_, P> {
        set.iter().map(|&answer| self.column(answer)).collect()
    }
}

impl Kernel {
    /// Calls `visit(lane, classes)` for each of `lanes` that makes at least `floor` classes of `set`.
    /// The visitor may raise the floor by returning a higher one. Lanes with equal counts
    /// arrive in rising order.
    pub fn sweep(
        self,
        planes: &Planes,
        set: &[Answer],
        lanes: &[u64],
        floor: usize,
        visit: &mut dyn FnMut(usize, usize) -> usize,
    ) {
        assert!(planes.can_sweep(set.len()));
        let sink = &mut Sink { floor: floor.max(1), visit };
        // The pair kernel leaves a window once its lanes have no repeats to spare, which with few is soon.
        let is_tight = set.len() <= MOST_PAIRED && set.len() < floor.saturating_add(FEW_REPEATS);
        if planes.are_paired(set.len()) || is_tight {
            with_depth!(planes, P => dispatch_wide!(self, vectors => by_pairs::<_, P>(vectors, &planes.columns(set), lanes, sink)));
        } else {
            with_depth!(planes, P => dispatch_wide!(self, vectors => by_decoding::<_, P>(vectors, &planes.columns(set), lanes, sink)), 4 8);
        }
    }
}

/// Hands a sweep's results to its visitor, and keeps the floor that the visitor returns.
pub(super) struct Sink<'a> {
    pub floor: usize,
    pub visit: &'a mut dyn FnMut(usize, usize) -> usize,
}

impl Sink<'_> {
    /// Reports `lanes`, best first. Each makes `base` classes more than its count.
    #[inline(always)]
    pub fn report<V: Vectors, const D: usize>(
        &mut self,
        at: Window,
        mut lanes: Bits<V>,
        counts: &Counter<V, D>,
        base: usize,
    ) {
        while any::<V>(lanes) {
            let (count, best) = counts.highest(lanes);
            lanes ^= best;
            for (word, mut bits) in best.as_slice().iter().copied().enumerate() {
                while bits != 0 {
                    if base + count < self.floor {
                        return;
                    }
                    let lane = (at.start() + word) * 64 + bits.trailing_zeros() as usize;
                    self.floor = self.floor.max((self.visit)(lane, base + count));
                    bits &= bits - 1;
                }
            }
        }
    }
}

/// Compares each answer with those before it. A lane may repeat a code only so often and still
/// reach the floor, and a window ends as soon as all its lanes have used that up.
#[inline(always)]
fn by_pairs<V: Vectors, const P: usize>(vectors: V, columns: &Columns<P>, lanes: &[u64], sink: &mut Sink) {
    let columns = columns.as_slice();
    'windows: for window in Window::all::<V>(lanes.len()) {
        let Some(repeats) = columns.len().checked_sub(sink.floor) else { return };
        let mut alive = window.of(vectors, lanes);
        let mut spare = Counter::<V, 8>::splat(vectors, repeats);
        for (seen, column) in columns.iter().enumerate().skip(1) {
            if !any::<V>(alive) {
                continue 'windows;
            }
            let code = window.stream(vectors, column);
            let mut fresh = !none(vectors);
            for earlier in &columns[..seen] {
                fresh &= differ(&code, &window.code(vectors, earlier));
            }
            alive &= !spare.decrement(!fresh);
        }
        sink.report(window, alive, &spare, sink.floor);
    }
}

/// Keeps a "seen" plane for each code. A code is split into two nibbles, each decoded to sixteen
/// planes, so that marking it is one AND and one OR for each of the 256 codes.
#[inline(always)]
fn by_decoding<V: Vectors, const P: usize>(vectors: V, columns: &Columns<P>, lanes: &[u64], sink: &mut Sink) {
    let mut seen = [[none(vectors); 16]; 16];
    let mut nibbles = [[[none(vectors); 16]; 2]; CHUNK];
    for window in Window::all::<V>(lanes.len()) {
        let alive = window.of(vectors, lanes);
        if !any::<V>(alive) || sink.floor > columns.len() {
            continue;
        }
        let seen = &mut seen[..1 << (P - 4)];
        seen.fill([none(vectors); 16]);
        mark_all::<V, P>(vectors, window, columns, &mut nibbles, seen);
        sink.report(window, alive, &count_seen(vectors, seen), 0);
    }
}

/// Marks the codes of `columns` as seen. `nibbles` is scratch space.
#[inline(always)]
pub(super) fn mark_all<V: Vectors, const P: usize>(
    vectors: V,
    window: Window,
    columns: &[&[[Line; P]]],
    nibbles: &mut [[[Bits<V>; 16]; 2]; CHUNK],
    seen: &mut [[Bits<V>; 16]],
) {
    for chunk in columns.chunks(CHUNK) {
        for (nibbles, column) in nibbles.iter_mut().zip(chunk) {
            let code = window.stream(vectors, column);
            for (decoded, nibble) in nibbles.iter_mut().zip(code.as_chunks().0) {
                decode::<V>(nibble, !none(vectors), decoded);
            }
        }
        mark::<V>(&nibbles[..chunk.len()], seen);
    }
}

#[inline(always)]
pub(super) fn count_seen<V: Vectors>(vectors: V, seen: &[[Bits<V>; 16]]) -> Counter<V, 9> {
    let mut classes = Counter::splat(vectors, 0);
    for eight in seen.as_flattened().as_chunks().0 {
        classes.add_eight(eight);
    }
    classes
}

/// Sets plane `n` of `decoded` in those of `lanes` whose nibble is `n`.
#[inline(always)]
pub(super) fn decode<V: Vectors>(&[a, b, c, d]: &[Bits<V>; 4], lanes: Bits<V>, decoded: &mut [Bits<V>; 16]) {
    let low = [!a & !b, a & !b, !a & b, a & b];
    let high = [lanes & !c & !d, lanes & c & !d, lanes & !c & d, lanes & c & d];
    for (value, plane) in decoded.iter_mut().enumerate() {
        *plane = low[value % 4] & high[value / 4];
    }
}

/// Marks decoded codes as seen, a tile of planes at a time so that the tile stays in registers.
#[inline(always)]
fn mark<V: Vectors>(nibbles: &[[[Bits<V>; 16]; 2]], seen: &mut [[Bits<V>; 16]]) {
    if let [only] = seen {
        for [low, _] in nibbles {
            for (seen, &low) in only.iter_mut().zip(low) {
                *seen |= low;
            }
        }
        return;
    }
    for (pair, rows) in seen.as_chunks_mut::<2>().0.iter_mut().enumerate().take(8) {
        for start in (0..16).step_by(4) {
            let mut tile = [rows[0][start]; 8];
            for (at, seen) in tile.iter_mut().enumerate() {
                *seen = rows[at / 4][start + at % 4];
            }
            for [low, high] in nibbles {
                for (at, seen) in tile.iter_mut().enumerate() {
                    *seen |= high[2 * pair + at / 4] & low[start + at % 4];
                }
            }
            for (at, &seen) in tile.iter().enumerate() {
                rows[at / 4][start + at % 4] = seen;
            }
        }
    }
}
