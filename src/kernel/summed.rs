//! Builds bit planes by adding up columns, with no rows to read or transpose.

use std::io;

use smallvec::SmallVec;

use super::counter::{Bits, none};
use super::planes::{BLOCK, Line, Window};
use super::width::Vectors;
use super::{Answer, Kernel, Planes};
use crate::parallel;

/// The planes of a byte.
const DEPTH: usize = 8;

/// A value that a term has in some of its lanes, which are a bitset of whole blocks.
pub struct Addend<'a> {
    pub lanes: &'a [u64],
    pub value: u8,
}

/// A recipe for planes in which each answer is the sum, modulo 256, of a few columns of terms.
pub struct Sums {
    kernel: Kernel,
    lanes: usize,
    terms: Planes,
    /// By answer, the numbers of its terms.
    answers: Vec<SmallVec<[u16; 8]>>,
}

impl Sums {
    /// The addends of a term share no lane, and the term is zero in all other lanes.
    pub fn new(
        kernel: Kernel,
        lanes: usize,
        terms: &[Vec<Addend>],
        answers: Vec<SmallVec<[u16; 8]>>,
    ) -> Self {
        let mut planes = Planes::on_heap(lanes, terms.len(), DEPTH);
        parallel::fill_rows(planes.lines_mut(), lanes.div_ceil(BLOCK) * DEPTH, |term, lines| {
            terms[term].iter().for_each(|addend| spread(addend, lines.as_chunks_mut().0));
        });
        Self { kernel, lanes, terms: planes, answers }
    }

    /// The memory that [`Sums::all`] needs.
    pub fn room(&self) -> io::Result<Planes> {
        Planes::zeroed(self.lanes, self.answers.len(), DEPTH)
    }

    /// Fills `planes`, which come from [`Sums::room`], with every answer; on all threads if `wide`.
    pub fn all(&self, mut planes: Planes, wide: bool) -> Planes {
        /// The answers in one task: about one huge page.
        const STRIPE: usize = 128;

        let all: Vec<Answer> = (0..self.answers.len() as u16).map(Answer).collect();
        let stripes: Vec<&[Answer]> = all.chunks(STRIPE).collect();
        let size = STRIPE * self.lanes.div_ceil(BLOCK) * DEPTH;
        if wide {
            parallel::fill(planes.lines_mut(), size, |stripe, lines| self.fill(stripes[stripe], lines));
        } else {
            planes.lines_mut().chunks_mut(size).zip(stripes).for_each(|(lines, set)| self.fill(set, lines));
        }
        planes
    }

    /// Planes for `set` alone, in which its answers are numbered from zero.
    pub fn of(&self, set: &[Answer]) -> Planes {
        let mut planes = Planes::on_heap(self.lanes, set.len(), DEPTH);
        self.fill(set, planes.lines_mut());
        planes
    }

    fn fill(&self, set: &[Answer], lines: &mut [Line]) {
        let column = |&term: &u16| self.terms.column(Answer(term));
        let terms: Vec<Terms> =
            set.iter().map(|answer| self.answers[answer.index()].iter().map(column).collect()).collect();
        dispatch_wide!(self.kernel, vectors => add(vectors, &terms, self.lanes.div_ceil(BLOCK), lines.as_chunks_mut().0));
    }
}

/// The columns that add up to one answer.
type Terms<'a> = SmallVec<[&'a [[Line; DEPTH]]; 8]>;

fn spread(addend: &Addend, column: &mut [[Line; DEPTH]]) {
    for plane in (0..DEPTH).filter(|plane| addend.value >> plane & 1 == 1) {
        for (block, lanes) in column.iter_mut().zip(addend.lanes.as_chunks::<{ BLOCK / 64 }>().0) {
            block[plane].iter_mut().zip(lanes).for_each(|(bits, lanes)| *bits |= lanes);
        }
    }
}

/// Goes a few blocks at a time, so that the terms stay in the cache from one answer to the next.
#[inline(always)]
fn add<V: Vectors>(vectors: V, answers: &[Terms], blocks: usize, sums: &mut [[Line; DEPTH]]) {
    const RUN: usize = 4;
    for first in (0..blocks).step_by(RUN) {
        for (sums, terms) in sums.chunks_exact_mut(blocks).zip(answers) {
            let terms = terms.as_slice();
            for window in Window::within::<V>(first..blocks.min(first + RUN)) {
                let mut sum = window.code(vectors, terms[0]);
                for term in &terms[1..] {
                    let mut carry = none(vectors);
                    for (digit, bit) in sum.iter_mut().zip(window.code(vectors, term)) {
                        let odd: Bits<V> = *digit ^ bit;
                        (*digit, carry) = (odd ^ carry, (*digit & bit) | (odd & carry));
                    }
                }
                window.store::<V, DEPTH>(&sum, sums);
            }
        }
    }
}
