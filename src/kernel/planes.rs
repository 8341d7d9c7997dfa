//! The bit-plane layout, and the transposition that builds it from rows of codes.

use std::io;
use std::ops::{BitAnd, BitOr, BitXor, BitXorAssign, Range, Shl, Shr};

use fearless_simd::prelude::*;

use super::counter::{Bits, none};
use super::width::Vectors;
use super::{Answer, Buffer, Code, Kernel, prefetch};
use crate::parallel;

/// The lanes in one block: a cache line of bits.
pub const BLOCK: usize = 512;

/// One bit of the code for each lane of a block.
pub(super) type Line = [u64; BLOCK / 64];

/// Codes by answer, then block of lanes, then bit of the code. A lane is a guess.
pub struct Planes {
    lines: Buffer,
    blocks: usize,
    depth: usize,
}

impl Planes {
    /// The number of planes that this many different `codes` need.
    fn depth_for(codes: usize) -> usize {
        (codes.next_power_of_two().ilog2() as usize).next_multiple_of(4).max(4)
    }

    /// The bytes that [`Planes::new`] will allocate.
    pub fn size(lanes: usize, answers: usize, codes: usize) -> usize {
        answers.saturating_mul(lanes.div_ceil(BLOCK) * Self::depth_for(codes) * size_of::<Line>())
    }

    /// Transposes `rows`, one for each lane, whose cells are all below `codes`. Once `is_late` says so, the
    /// rest stays zero.
    pub fn new<C: Code>(
        kernel: Kernel,
        rows: &[&[C]],
        codes: usize,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> io::Result<Self> {
        /// The answers in one task: enough that each row is read in long runs.
        const STRIPE: usize = 256;
        let (blocks, depth) = (rows.len().div_ceil(BLOCK), Self::depth_for(codes));
        let mut planes = Self::zeroed(rows.len(), rows[0].len(), depth)?;
        parallel::fill(planes.lines_mut(), STRIPE * blocks * depth, |stripe, lines| {
            if !is_late() {
                dispatch_wide!(kernel, vectors => transpose(vectors, rows, stripe * STRIPE, depth, lines));
            }
        });
        Ok(planes)
    }

    pub(super) fn zeroed(lanes: usize, answers: usize, depth: usize) -> io::Result<Self> {
        let lines = Buffer::zeroed(Self::size(lanes, answers, 1 << depth))?;
        Ok(Self { lines, blocks: lanes.div_ceil(BLOCK), depth })
    }

    pub(super) fn on_heap(lanes: usize, answers: usize, depth: usize) -> Self {
        let lines = Buffer::on_heap(Self::size(lanes, answers, 1 << depth));
        Self { lines, blocks: lanes.div_ceil(BLOCK), depth }
    }

    pub(super) fn lines_mut(&mut self) -> &mut [Line] {
        self.lines.as_mut_slice()
    }

    pub fn bytes(&self) -> usize {
        self.lines.as_slice::<u8>().len()
    }

    /// The number of planes: 4, 8, 12 or 16.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The blocks of one answer.
    #[inline(always)]
    pub(super) fn column<const P: usize>(&self, answer: Answer) -> &[[Line; P]] {
        &self.lines.as_slice::<Line>().as_chunks().0[answer.index() * self.blocks..][..self.blocks]
    }
}

/// One vector's worth of the lanes of a block.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub block: usize,
    word: usize,
}

impl Window {
    /// The windows over a set of lanes that is `words` words long, in order.
    #[inline(always)]
    pub fn all<V: Vectors>(words: usize) -> impl Iterator<Item = Self> {
        Self::within::<V>(0..words / (BLOCK / 64))
    }

    /// The windows over some blocks, in order.
    #[inline(always)]
    pub fn within<V: Vectors>(blocks: Range<usize>) -> impl Iterator<Item = Self> {
        let per_block = BLOCK / 64 / Bits::<V>::LEN;
        (blocks.start * per_block..blocks.end * per_block)
            .map(move |at| Self { block: at / per_block, word: at % per_block * Bits::<V>::LEN })
    }

    /// Where the window starts in a set of lanes, in words.
    #[inline(always)]
    pub fn start(self) -> usize {
        self.block * (BLOCK / 64) + self.word
    }

    #[inline(always)]
    pub fn of<V: Vectors>(self, vectors: V, lanes: &[u64]) -> Bits<V> {
        vectors.load(&lanes[self.start()..])
    }

    /// One answer's code in every lane of the window.
    #[inline(always)]
    pub fn code<V: Vectors, const P: usize>(self, vectors: V, column: &[[Line; P]]) -> [Bits<V>; P] {
        let mut code = [none(vectors); P];
        for (bit, line) in code.iter_mut().zip(&column[self.block]) {
            *bit = vectors.load(&line[self.word..]);
        }
        code
    }

    /// One answer's [code](Window::code), with a prefetch of this window's share of the column's next block.
    /// Many sweeps end in the first block, so nothing is prefetched there.
    #[inline(always)]
    pub fn stream<V: Vectors, const P: usize>(self, vectors: V, column: &[[Line; P]]) -> [Bits<V>; P] {
        if let Some(next) = column.get(self.block + 1).filter(|_| self.block > 0) {
            let share = (P * Bits::<V>::LEN).div_ceil(BLOCK / 64);
            next[self.word * P / (BLOCK / 64)..][..share].iter().for_each(prefetch);
        }
        self.code(vectors, column)
    }

    /// Writes one answer's code in every lane of the window.
    #[inline(always)]
    pub fn store<V: Vectors, const P: usize>(self, code: &[Bits<V>; P], column: &mut [[Line; P]]) {
        for (bit, line) in code.iter().zip(&mut column[self.block]) {
            bit.store_slice(&mut line[self.word..][..Bits::<V>::LEN]);
        }
    }
}

/// The lanes in which two codes differ.
#[inline(always)]
pub(super) fn differ<V: Copy + BitOr<Output = V> + BitXor<Output = V>, const P: usize>(
    a: &[V; P],
    b: &[V; P],
) -> V {
    let mut lanes = a[0] ^ b[0];
    for plane in 1..P {
        lanes = lanes | (a[plane] ^ b[plane]);
    }
    lanes
}

/// Writes the planes of the answers from `first` on. Sixty-four rows go into as many vectors, and
/// each word of those is transposed as a 64 × 64 matrix of bits, which leaves every word holding
/// one bit of one answer's code for all 64 rows.
#[inline(always)]
fn transpose<V: Vectors, C: Code>(vectors: V, rows: &[&[C]], first: usize, depth: usize, lines: &mut [Line]) {
    let blocks = rows.len().div_ceil(BLOCK);
    let answers = lines.len() / (blocks * depth);
    let (bits, per_word) = (8 * size_of::<C>(), 8 / size_of::<C>());
    let per_vector = per_word * Bits::<V>::LEN;
    let mut tiles = vec![[none(vectors); 64]; BLOCK / 64];
    let width = answers.next_multiple_of(per_vector);
    let mut words = vec![0_u64; BLOCK * width / per_word];
    for (block, rows) in rows.chunks(BLOCK).enumerate() {
        let cells = bytemuck::cast_slice_mut::<_, C>(&mut words);
        // The rows lie far apart. Fetching each in one go lets its cache misses overlap.
        for (cells, row) in cells.chunks_exact_mut(width).zip(rows) {
            cells[..answers].copy_from_slice(&row[first..first + answers]);
        }
        cells[rows.len() * width..].fill(C::zeroed());
        for start in (0..answers).step_by(per_vector) {
            let count = per_vector.min(answers - start);
            for (group, tile) in tiles.iter_mut().enumerate() {
                for (at, vector) in tile.iter_mut().enumerate() {
                    *vector = vectors.load(&words[((group * 64 + at) * width + start) / per_word..]);
                }
                transpose_words(tile);
            }
            for answer in 0..count {
                let (word, low_bit) = (answer / per_word, answer % per_word * bits);
                let lines = &mut lines[((start + answer) * blocks + block) * depth..][..depth];
                for (plane, line) in lines.iter_mut().enumerate() {
                    for (lanes, tile) in line.iter_mut().zip(&tiles) {
                        *lanes = tile[(low_bit + plane) % 64].as_slice()[word];
                    }
                }
            }
        }
    }
}

/// Swaps bit `b` of vector `v` with bit `v` of vector `b`, within each word.
#[inline(always)]
pub(super) fn transpose_words<V>(tile: &mut [V; 64])
where
    V: Copy
        + Shl<u32, Output = V>
        + Shr<u32, Output = V>
        + BitXor<Output = V>
        + BitAnd<u64, Output = V>
        + BitXorAssign,
{
    // Two rounds of three stages, each on eight vectors that stay in registers.
    for stride in [8, 1] {
        for group in 0..8 {
            let base = if stride == 8 { group } else { group * 8 };
            let mut eight = [tile[base]; 8];
            for (at, vector) in eight.iter_mut().enumerate() {
                *vector = tile[base + at * stride];
            }
            for step in [4, 2, 1] {
                let shift = (step * stride) as u32;
                let low_bits = u64::MAX / ((1 << shift) + 1);
                for at in (0..8).filter(|at| at & step == 0) {
                    let swapped = ((eight[at] >> shift) ^ eight[at + step]) & low_bits;
                    eight[at] ^= swapped << shift;
                    eight[at + step] ^= swapped;
                }
            }
            for (at, &vector) in eight.iter().enumerate() {
                tile[base + at * stride] = vector;
            }
        }
    }
}
