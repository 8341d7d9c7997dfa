//! How each letter of a guess, taken alone, splits one set of answers.
//!
//! A letter's *mark* is its term, which stands for the tiles at its places. A feedback is the marks of all the
//! letters of the guess, so their few classes say much about its many.

use std::sync::OnceLock;

use smallvec::{SmallVec, smallvec};

use super::terms::Terms;
use super::{Answer, Members};
use crate::game::{Guess, Symbol};
use crate::kernel::{Buffer, Code, Kernel, LEVELS, Screen, Spellings, Unusual};

pub struct Marks<'a> {
    terms: &'a Terms,
    kernel: Kernel,
    size: usize,
    /// By letter, the parts that the answers of the set have.
    held: Vec<Vec<Holders>>,
    /// For each part of a guess, its term against each answer of the set.
    rows: Vec<OnceLock<Buffer>>,
}

/// The answers of the set that have one part.
#[derive(Clone, Default)]
struct Holders {
    /// The place of the part among those of its letter.
    at: usize,
    count: usize,
    /// The words of their bitset that are not zero, as (index, bits).
    words: SmallVec<[(usize, u64); 4]>,
}

/// What each part of a guess does to the set by itself. The lists end in a zero that belongs to no part.
pub struct Outline<'a> {
    marks: &'a Marks<'a>,
    unusual: Unusual,
    /// For each part of a guess, the number of its marks besides the usual one.
    others: Vec<u32>,
    /// For each part of a guess, the weight that it takes off the set by splitting it.
    gains: Vec<u64>,
}

impl<'a> Marks<'a> {
    pub fn new(terms: &'a Terms, kernel: Kernel, set: &[Answer]) -> Self {
        let mut by_part = vec![Holders::default(); terms.hidden.all().len()];
        for (at, answer) in set.iter().enumerate() {
            for part in terms.hidden.of_word(answer.index()) {
                let held = &mut by_part[part];
                held.count += 1;
                match held.words.last_mut() {
                    Some((word, bits)) if *word == at / 64 => *bits |= 1 << (at % 64),
                    _ => held.words.push((at / 64, 1 << (at % 64))),
                }
            }
        }
        let of_letter = |letter: usize| {
            let parts = terms.hidden.of_letter(letter as Symbol).enumerate();
            let held = parts.map(|(at, (part, _))| Holders { at, ..std::mem::take(&mut by_part[part]) });
            held.filter(|held| held.count > 0).collect()
        };
        let held = (0..terms.hidden.letters()).map(of_letter).collect();
        let rows = terms.guessed.all().iter().map(|_| OnceLock::new()).collect();
        Self { terms, kernel, size: set.len(), held, rows }
    }

    /// Sets `cells` to the feedback that each answer of the set gives `guess`.
    pub fn feedbacks<C: Code>(&self, guess: Guess, cells: &mut [C]) {
        let row = |part: usize| self.rows[part].get_or_init(|| self.row::<C>(part)).as_slice();
        let rows: SmallVec<[&[C]; 16]> = self.terms.guessed.of_word(guess.index()).map(row).collect();
        self.kernel.sum_rows(&rows, |sum| sum, cells);
    }

    fn row<C: Code>(&self, part: usize) -> Buffer {
        let (absent, present) = self.of_part(part);
        let mut buffer = Buffer::on_heap(self.size * size_of::<C>());
        let row = buffer.as_mut_slice::<C>();
        row.fill(C::of(absent));
        for (mark, held) in present {
            for &(word, mut bits) in &held.words {
                while bits != 0 {
                    row[word * 64 + bits.trailing_zeros() as usize] = C::of(mark);
                    bits &= bits - 1;
                }
            }
        }
        buffer
    }

    /// The mark that a part of a guess gets where its letter is absent, and the marks of the other answers.
    fn of_part(&self, part: usize) -> (u32, impl Iterator<Item = (u32, &Holders)> + Clone) {
        let (guessed, marks) = (self.terms.guessed.all()[part], &self.terms.table()[part]);
        let present = self.held[usize::from(guessed.letter)].iter().map(|held| (marks[held.at], held));
        ((self.terms.term)(guessed.places, 0), present)
    }

    /// For any guess, the sum of the bits that each of its letters tells alone, when the answers have these `weights`.
    pub fn information(&self, weights: &[u64]) -> impl Fn(usize) -> f64 + use<'a> {
        /// One bit, in the whole units that are added up. Each letter's share is rounded up.
        const BIT: f64 = (1_u64 << 40) as f64;
        let weight_of = |held: &Holders| -> u64 {
            let places =
                held.words.iter().flat_map(|&(word, bits)| Members(bits).map(move |bit| 64 * word + bit));
            places.map(|at| weights[at]).sum()
        };
        let held: Vec<Vec<u64>> =
            self.held.iter().map(|parts| parts.iter().map(weight_of).collect()).collect();
        let (guessed, whole) = (&self.terms.guessed, weights.iter().sum::<u64>());
        let of_part = |part: usize| {
            let (absent, present) = self.of_part(part);
            let weights = held[usize::from(guessed.all()[part].letter)].iter().copied();
            let classes = classes((absent, whole), present.map(|(mark, _)| mark).zip(weights));
            let shares = classes
                .iter()
                .filter(|&&(_, weight)| weight > 0)
                .map(|&(_, weight)| weight as f64 / whole as f64);
            (shares.map(|share| -share * share.log2()).sum::<f64>() * BIT).ceil() as u64
        };
        let bits: Vec<u64> = (0..self.rows.len()).map(of_part).chain([0]).collect();
        move |guess| guessed.sum(guess, &bits) as f64 / BIT
    }

    /// Counts the marks of every part. A class of each size has a `weight`, which is zero for an empty one.
    pub fn outline(&self, weight: impl Fn(usize) -> u64) -> Outline<'_> {
        let parts = self.rows.len();
        let (mut others, mut gains) = (vec![0; parts + 1], vec![0; parts + 1]);
        let mut unusual = Unusual::new(parts, self.size);
        for part in 0..parts {
            let (absent, present) = self.of_part(part);
            let counts = present.clone().map(|(mark, held)| (mark, held.count as u64));
            let classes = classes((absent, self.size as u64), counts);
            others[part] = classes.iter().filter(|&&(_, size)| size > 0).count() as u32 - 1;
            gains[part] =
                weight(self.size) - classes.iter().map(|&(_, size)| weight(size as usize)).sum::<u64>();

            // The set starts as if the letter were absent from every answer.
            let usual = classes.iter().max_by_key(|&&(_, size)| size).map_or(absent, |&(mark, _)| mark);
            let words = unusual.words_mut(part);
            if absent != usual {
                words.fill(u64::MAX);
                words[words.len() - 1] >>= 64 * words.len() - self.size;
            }
            for (_, held) in present.filter(|&(mark, _)| (mark == usual) != (absent == usual)) {
                held.words.iter().for_each(|&(word, bits)| words[word] ^= bits);
            }
        }
        Outline { marks: self, unusual, others, gains }
    }
}

/// Each mark with the size of its class. `all` is a mark and the whole size, from which each of `present` is moved out.
#[inline]
fn classes(all: (u32, u64), present: impl Iterator<Item = (u32, u64)>) -> SmallVec<[(u32, u64); 16]> {
    let mut classes: SmallVec<[(u32, u64); 16]> = smallvec![all];
    for (mark, own) in present {
        classes[0].1 -= own;
        match classes.iter_mut().find(|(known, _)| *known == mark) {
            Some((_, size)) => *size += own,
            None => classes.push((mark, own)),
        }
    }
    classes
}

impl Outline<'_> {
    /// The sum, over the letters of `guess`, of the weight that each takes off the set by splitting it.
    #[inline]
    pub fn gain(&self, guess: usize) -> u64 {
        self.marks.terms.guessed.sum(guess, &self.gains)
    }

    /// Calls `visit(guess, answers by level)` for each of `guesses` that passes the `screen`. See [`Kernel::levels`].
    pub fn levels(
        &self,
        guesses: &[u32],
        screen: Screen,
        visit: &mut dyn FnMut(usize, [usize; LEVELS]) -> Screen,
    ) {
        let Marks { terms, kernel, .. } = self.marks;
        let (parts, length) = terms.guessed.flat();
        let spellings = Spellings { parts, length, classes: terms.most_classes() };
        kernel.levels(&self.unusual, spellings, guesses, screen, visit);
    }

    /// The most classes that `guess` can have at each level.
    #[inline]
    pub fn classes(&self, guess: usize) -> [usize; LEVELS] {
        classes_by_level(self.marks.terms.guessed.padded(guess), &self.others)
    }
}

/// For each level, the ways to give that many of `parts` one of their `others` marks.
#[inline]
pub(super) fn classes_by_level(parts: &[u32], others: &[u32]) -> [usize; LEVELS] {
    let [mut one, mut two, mut three, mut more] = [0; LEVELS - 1];
    for &part in parts {
        let others = others[(part as usize).min(others.len() - 1)] as usize;
        more += (more + three) * others;
        three += two * others;
        two += one * others;
        one += others;
    }
    [1, one, two, three, more]
}
