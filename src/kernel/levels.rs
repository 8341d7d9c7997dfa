//! Bounds the classes of a guess from a few bitsets over the answers, with no code read.
//!
//! Each letter of a guess has a mark that it gets most often. An answer's *level* is the number of letters to
//! which it gives another mark. Answers of different levels never share a class, and level zero is one class.

use fearless_simd::prelude::*;

use super::counter::{Bits, none};
use super::width::{Vectors, Wide};
use super::{Buffer, Kernel};

/// The levels that are told apart. The last one stands for all higher ones too.
pub const LEVELS: usize = 5;

/// For each letter at its places, the answers that do not give it its usual mark.
pub struct Unusual {
    /// `stride` words for each set.
    words: Buffer,
    stride: usize,
    sets: usize,
    answers: usize,
}

/// The letters of each lane's guess, as the numbers of their sets in [`Unusual`].
#[derive(Clone, Copy)]
pub struct Spellings<'a> {
    /// `length` sets for each lane. A number past the last set stands for none.
    pub parts: &'a [u32],
    pub length: usize,
    /// The most classes that each lane has at levels one and up.
    pub classes: &'a [[u16; LEVELS - 1]],
}

/// The limits that a lane must stay within to be visited.
#[derive(Debug, Clone, Copy)]
pub struct Screen {
    /// The most answers at level zero.
    pub usual: usize,
    /// The most answers that are bound to share a class with an earlier one.
    pub repeats: usize,
}

impl Unusual {
    /// Room for this number of empty `sets`, each a bitset over the `answers`, and for one more that stays empty.
    pub fn new(sets: usize, answers: usize) -> Self {
        let stride = if answers <= 256 { 4 } else { answers.div_ceil(512) * 8 };
        Self { words: Buffer::on_heap((sets + 1) * stride * 8), stride, sets, answers }
    }

    /// The words of one set, with no padding.
    pub fn words_mut(&mut self, set: usize) -> &mut [u64] {
        &mut self.words.as_mut_slice()[set * self.stride..][..self.answers.div_ceil(64)]
    }
}

impl Kernel {
    /// Calls `visit(lane, answers by level)` for each of `lanes` that passes the `screen`, and perhaps for some
    /// others. The visitor returns the screen from then on.
    pub fn levels(
        self,
        unusual: &Unusual,
        spellings: Spellings,
        lanes: &[u32],
        screen: Screen,
        visit: &mut dyn FnMut(usize, [usize; LEVELS]) -> Screen,
    ) {
        match unusual.stride {
            4 => {
                dispatch!(self, simd => levels(Wide::<_, 256>(simd), unusual, 4, spellings, lanes, screen, visit))
            }
            stride => {
                dispatch_wide!(self, vectors => levels(vectors.doubled(), unusual, stride, spellings, lanes, screen, visit))
            }
        }
    }
}

#[inline(always)]
fn levels<V: Vectors>(
    vectors: V,
    unusual: &Unusual,
    stride: usize,
    Spellings { parts, length, classes }: Spellings,
    lanes: &[u32],
    mut screen: Screen,
    visit: &mut dyn FnMut(usize, [usize; LEVELS]) -> Screen,
) {
    let (words, answers, last) = (unusual.words.as_slice::<u64>(), unusual.answers, unusual.sets as u32);
    for lane in lanes.iter().map(|&lane| lane as usize) {
        let starts = parts[lane * length..][..length].iter().map(|&part| last.min(part) as usize * stride);
        // A high limit on level zero is seldom exceeded, and so not worth a pass of its own.
        if screen.usual < answers / 2 {
            let mut count = none(vectors);
            for at in 0..stride / Bits::<V>::LEN {
                let mut any = none(vectors);
                for start in starts.clone() {
                    any |=
                        vectors.load(&words[start + at * Bits::<V>::LEN..start + (at + 1) * Bits::<V>::LEN]);
                }
                count += any.count_ones();
            }
            if answers - count.reduce_sum() as usize > screen.usual {
                continue;
            }
        }
        // There are fewer than 2¹⁶ answers, so the four counts share a word.
        let mut counts = none(vectors);
        for at in 0..stride / Bits::<V>::LEN {
            let [one, two, three, four] = in_at_least(vectors, &words[at * Bits::<V>::LEN..], starts.clone());
            counts += one.count_ones()
                | two.count_ones() << 16
                | three.count_ones() << 32
                | four.count_ones() << 48;
        }
        let counts = counts.reduce_sum();
        let at_least = |level: usize| usize::from((counts >> (16 * (level - 1))) as u16);
        let (one, two, three, four) = (at_least(1), at_least(2), at_least(3), at_least(4));
        let levels = [answers - one, one - two, two - three, three - four, four];
        let mut repeats = levels[0].saturating_sub(1);
        for (answers, &classes) in levels[1..].iter().zip(&classes[lane]) {
            repeats += answers.saturating_sub(classes.into());
        }
        if repeats <= screen.repeats {
            screen = visit(lane, levels);
        }
    }
}

/// The answers of one vector that are in at least one, two, three and four of the sets at `starts`.
#[inline(always)]
fn in_at_least<V: Vectors>(
    vectors: V,
    words: &[u64],
    starts: impl Iterator<Item = usize>,
) -> [Bits<V>; LEVELS - 1] {
    let [mut one, mut two, mut three, mut four] = [none(vectors); LEVELS - 1];
    for start in starts {
        let set = vectors.load(&words[start..start + Bits::<V>::LEN]);
        four |= three & set;
        three |= two & set;
        two |= one & set;
        one |= set;
    }
    [one, two, three, four]
}
