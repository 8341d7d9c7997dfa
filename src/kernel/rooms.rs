//! Weighs the sizes of the classes that every guess makes of one set.
//!
//! Each code has a counter, so the work grows with the codes. Where those are few, their number says little about a guess,
//! and the sizes nearly all.

use super::counter::{Bits, Counter, any, none};
use super::planes::Window;
use super::sweep::{CHUNK, Columns, Sink, decode};
use super::width::Vectors;
use super::{Answer, Kernel, Planes};

/// A size has sixteen bits.
type Sizes<V> = Counter<V, 16>;

/// How a sweep weighs a class: it fills each room as far as it can, and counts the places that it takes.
#[derive(Debug, Clone, Copy)]
pub struct Rooms<'a> {
    /// The places in each room, of which there are at most sixteen.
    pub places: &'a [usize],
    /// A guess that leaves a larger class is not reported.
    pub largest: usize,
    /// Every code is below this, which is at most 256.
    pub codes: usize,
}

impl Kernel {
    /// As [`Kernel::sweep`], with the places that the classes take instead of their number.
    pub fn sweep_rooms(
        self,
        planes: &Planes,
        (set, rooms): (&[Answer], Rooms),
        lanes: &[u64],
        floor: usize,
        visit: &mut dyn FnMut(usize, usize) -> usize,
    ) {
        let sink = &mut Sink { floor, visit };
        with_depth!(planes, P => dispatch_wide!(self, vectors => fill::<_, P>(vectors, &planes.columns(set), rooms, lanes, sink)), 4 8);
    }
}

#[inline(always)]
fn fill<V: Vectors, const P: usize>(
    vectors: V,
    columns: &Columns<P>,
    rooms: Rooms,
    lanes: &[u64],
    sink: &mut Sink,
) {
    for window in Window::all::<V>(lanes.len()) {
        let mut alive = window.of(vectors, lanes);
        let mut taken = Counter::<V, 20>::splat(vectors, 0);
        for high in 0..rooms.codes.div_ceil(16) {
            if !any::<V>(alive) {
                break;
            }
            let sizes = &mut [Sizes::splat(vectors, 0); 16][..(rooms.codes - 16 * high).min(16)];
            count(vectors, window, columns, high, sizes);
            for size in &*sizes {
                alive &= !size.above(vectors, &Sizes::splat(vectors, rooms.largest));
                for &places in rooms.places {
                    taken.add_times(vectors, &size.at_most(vectors, places), 1);
                }
            }
        }
        sink.report(window, alive, &taken, 0);
    }
}

/// Adds to `sizes` the codes that have this `high` nibble, by their low one.
#[inline(always)]
fn count<V: Vectors, const P: usize>(
    vectors: V,
    window: Window,
    columns: &Columns<P>,
    high: usize,
    sizes: &mut [Sizes<V>],
) {
    let mut decoded = [[none(vectors); 16]; CHUNK];
    for (at, chunk) in columns.chunks(CHUNK).enumerate() {
        for (decoded, column) in decoded.iter_mut().zip(chunk) {
            let (code, mut matching) = (window.code(vectors, column), !none(vectors));
            for (place, &bit) in code[4..].iter().enumerate() {
                matching &= bit ^ vectors.splat(((high >> place & 1) as u64).wrapping_sub(1));
            }
            decode::<V>(&[code[0], code[1], code[2], code[3]], matching, decoded);
        }
        decoded[chunk.len()..].fill([none(vectors); 16]);
        let digits = (CHUNK * (at + 1)).ilog2() as usize + 1;
        for (low, size) in sizes.iter_mut().enumerate() {
            let mut rows: [Bits<V>; CHUNK] = [none(vectors); CHUNK];
            for (row, decoded) in rows.iter_mut().zip(&decoded) {
                *row = decoded[low % 16];
            }
            size.add_eight_within(&rows, digits);
        }
    }
}
