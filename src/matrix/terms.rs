//! Feedback as a sum over letters.
//!
//! Letters do not affect each other's share of a feedback, so the row of a guess is the sum of one
//! row of *terms* for each of its letters, and likewise the column of an answer. A few hundred of
//! either serve a whole dictionary, in any alphabet, for tiles and for pegs.

use std::ops::Add;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::Answer;
use super::marks::classes_by_level;
use super::parts::{Part, Parts};
use crate::game::{Game, Guess, Spelling};
use crate::kernel::{Addend, Addends, BLOCK, Buffer, Code, Kernel, LEVELS, Sums};
use crate::parallel;

pub struct Terms {
    /// What a letter adds, given its places in the guess and in the answer.
    pub(super) term: fn(u16, u16) -> u32,
    /// Every feedback is below this.
    pub range: usize,
    pub(super) guessed: Parts,
    pub(super) hidden: Parts,
    table: OnceLock<Vec<Vec<u32>>>,
    most_classes: OnceLock<Vec<[u16; LEVELS - 1]>>,
    /// For each part of a guess, the guesses that have it.
    holders: OnceLock<Vec<Vec<u32>>>,
    /// For each part of an answer, what it takes off the feedback of each guess.
    columns: Vec<OnceLock<Buffer>>,
}

impl Terms {
    pub fn new(spelling: &Spelling, game: &Game, answers: &[Guess], term: fn(u16, u16) -> u32) -> Self {
        let (guessed, hidden) = rayon::join(
            || Parts::new(spelling, game.guesses()),
            || Parts::new(spelling, answers.iter().copied()),
        );
        let range = term(u16::MAX >> (16 - spelling.length), 0) as usize + 1;
        let columns = hidden.all().iter().map(|_| OnceLock::new()).collect();
        Self {
            term,
            range,
            guessed,
            hidden,
            table: OnceLock::new(),
            most_classes: OnceLock::new(),
            holders: OnceLock::new(),
            columns,
        }
    }

    /// The row of terms of each part of a guess, over some `columns`.
    pub fn rows<T: Copy + Send>(
        &self,
        columns: impl ExactSizeIterator<Item = usize>,
        narrow: impl Fn(u32) -> T + Sync,
    ) -> Vec<Vec<T>> {
        let (width, mut holders) = (columns.len(), vec![Vec::new(); self.hidden.all().len()]);
        for (at, column) in columns.enumerate() {
            self.hidden.of_word(column).for_each(|part| holders[part].push(at as u16));
        }
        let row = |guessed: &Part| {
            let mut row = vec![narrow((self.term)(guessed.places, 0)); width];
            for (part, places) in self.hidden.of_letter(guessed.letter) {
                let term = narrow((self.term)(guessed.places, places));
                holders[part].iter().for_each(|&column| row[usize::from(column)] = term);
            }
            row
        };
        // The caller of a slab may hold a lock, and its few columns are quick.
        match width == self.hidden.words() {
            true => parallel::map(self.guessed.all(), row),
            false => self.guessed.all().iter().map(row).collect(),
        }
    }

    /// Sets `row` to what `finish` makes of the feedbacks of `guess`.
    pub fn sum<T: Copy + Default + Add<Output = T>>(
        &self,
        kernel: Kernel,
        rows: &[Vec<T>],
        guess: usize,
        finish: impl Fn(T) -> T,
        row: &mut [T],
    ) {
        let terms: SmallVec<[&[T]; 16]> = self.guessed.of_word(guess).map(|part| &*rows[part]).collect();
        kernel.sum_rows(&terms, finish, row);
    }

    /// The number of [`Terms::rows`].
    pub fn guessed_parts(&self) -> usize {
        self.guessed.all().len()
    }

    /// Whether every feedback fits a byte as it is.
    pub fn fit_a_byte(&self) -> bool {
        self.range <= 256
    }

    /// Whether every feedback fits two bytes as it is.
    pub fn fit_two_bytes(&self) -> bool {
        self.range <= 1 << 16
    }

    /// Whether enough answers share their parts for [`Terms::sums`] to beat transposing the rows.
    pub fn are_shared(&self) -> bool {
        2 * self.hidden.all().len() <= self.hidden.words()
    }

    /// The bit planes as sums, with a lane for each of `guesses`, where every feedback fits a byte.
    ///
    /// Their codes count down from the feedback that a guess would get with all its letters absent.
    /// Within a lane, two codes are equal exactly where the feedbacks are, which is all that sweeps need.
    pub fn sums(&self, kernel: Kernel, guesses: &[Guess]) -> Sums {
        let words = guesses.len().next_multiple_of(BLOCK) / 64;
        let mut holders = vec![0; self.guessed.all().len() * words];
        for (lane, guess) in guesses.iter().enumerate() {
            self.guessed
                .of_word(guess.index())
                .for_each(|part| holders[part * words + lane / 64] |= 1 << (lane % 64));
        }
        let column = |hidden: &Part| {
            let addend = |(part, places): (usize, u16)| {
                let saved = (self.term)(places, 0).wrapping_sub((self.term)(places, hidden.places));
                Addend { lanes: &holders[part * words..][..words], value: saved as u8 }
            };
            self.guessed.of_letter(hidden.letter).map(addend).collect()
        };
        let columns: Vec<Vec<Addend>> = self.hidden.all().iter().map(column).collect();
        let terms_of = |column| self.hidden.of_word(column).map(|part| part as u16).collect();
        Sums::new(kernel, guesses.len(), &columns, (0..self.hidden.words()).map(terms_of).collect())
    }

    /// The bytes of a code that holds a whole feedback.
    pub fn code_size(&self) -> usize {
        (self.range.next_power_of_two().ilog2() as usize).div_ceil(8).next_power_of_two()
    }

    /// The most memory that scoring guesses straight from these terms takes; or `None` if the words share so
    /// few parts that a matrix is quicker.
    pub fn scoring_size(&self) -> Option<u64> {
        let (guesses, answers) = (self.guessed.words() as u64, self.hidden.words() as u64);
        let meetings: u64 =
            self.guessed.all().iter().map(|part| self.hidden.of_letter(part.letter).len() as u64).sum();
        let cells = self.guessed.all().len() as u64 * answers + self.hidden.all().len() as u64 * guesses;
        let counters = (self.range * parallel::threads()) as u64;
        (8 * meetings <= guesses * answers)
            .then_some(cells * self.code_size() as u64 + 4 * (meetings + counters))
    }

    /// For each part of a guess, its term against each part of an answer that has its letter.
    pub(super) fn table(&self) -> &[Vec<u32>] {
        self.table.get_or_init(|| {
            let against = |guessed: &Part| {
                self.hidden
                    .of_letter(guessed.letter)
                    .map(|(_, places)| (self.term)(guessed.places, places))
                    .collect()
            };
            self.guessed.all().iter().map(against).collect()
        })
    }

    /// For each guess, the most classes that it has at levels one and up, in any set.
    pub(super) fn most_classes(&self) -> &[[u16; LEVELS - 1]] {
        self.most_classes.get_or_init(|| {
            let others = |(part, terms): (&Part, &Vec<u32>)| {
                let mut marks = [terms.as_slice(), &[(self.term)(part.places, 0)]].concat();
                marks.sort_unstable();
                marks.chunk_by(u32::eq).count() as u32 - 1
            };
            let others: Vec<u32> =
                self.guessed.all().iter().zip(self.table()).map(others).chain([0]).collect();
            let of_guess = |guess| {
                let [_, classes @ ..] = classes_by_level(self.guessed.padded(guess), &others);
                classes.map(|classes| u16::try_from(classes).unwrap_or(u16::MAX))
            };
            (0..self.guessed.words()).map(of_guess).collect()
        })
    }

    /// For each of `set`, columns that add up to its code for every guess. The codes are the feedbacks up to a
    /// constant for each guess, so the parts that all of `set` have are left out.
    pub fn addends<C: Code>(&self, set: &[Answer]) -> Vec<Addends<'_, C>> {
        let parts = |answer: &Answer| self.hidden.of_word(answer.index());
        let common: SmallVec<[usize; 16]> = parts(&set[0])
            .filter(|&part| set.iter().all(|answer| parts(answer).any(|own| own == part)))
            .collect();
        let column = |part: usize| self.columns[part].get_or_init(|| self.column::<C>(part)).as_slice();
        set.iter()
            .map(|answer| parts(answer).filter(|part| !common.contains(part)).map(column).collect())
            .collect()
    }

    /// What one part of an answer takes off the feedback of each guess.
    fn column<C: Code>(&self, part: usize) -> Buffer {
        let (hidden, holders) =
            (self.hidden.all()[part], self.holders.get_or_init(|| self.guessed.holders()));
        let mut buffer = Buffer::on_heap(self.guessed.words().next_multiple_of(64) * size_of::<C>());
        let column = buffer.as_mut_slice::<C>();
        for (guessed, places) in self.guessed.of_letter(hidden.letter) {
            let saved = C::of((self.term)(places, 0) - (self.term)(places, hidden.places));
            holders[guessed].iter().for_each(|&guess| column[guess as usize] = saved);
        }
        buffer
    }
}
