//! The measures of every guess for one class. A position's scores are put together from those of its classes.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::position::Class;
use super::stage::Stage;
use crate::game::Guess;
use crate::kernel::{Code, MEASURED, Measure};
use crate::matrix::{Answer, Bitset, SearchMatrix, with_rows};
use crate::{parallel, tuning};

/// How many columns of the matrix are transposed together.
const STRIPE: usize = 64;
/// What uneven weights are scaled to add up to, before each is rounded up.
const SCALE: u128 = 1 << 13;
/// One bit, in the units of [`Measure::Tabled`].
pub const BIT: f64 = 1024.0;

/// What the measures of all classes share.
pub struct Measures {
    /// The matrix by columns. It has no stripes where memory is short.
    stripes: Vec<OnceLock<Box<[u16]>>>,
    /// For each weight w, w log₂ w in units of [`BIT`].
    table: OnceLock<Vec<u32>>,
    /// Whether memory allows the classes of a few turns to keep their measures.
    are_kept: bool,
}

impl Measures {
    pub fn new(matrix: &SearchMatrix, memory: usize) -> Self {
        let stripes = if matrix.bytes().len() <= memory / 2 { matrix.width().div_ceil(STRIPE) } else { 0 };
        let of_a_turn = (size_of::<f32>() * matrix.game.guesses().len())
            .saturating_mul(matrix.codes().min(matrix.width()));
        Self {
            stripes: (0..stripes).map(|_| OnceLock::new()).collect(),
            table: OnceLock::new(),
            are_kept: of_a_turn <= memory / (8 * parallel::threads()),
        }
    }

    fn table(&self, matrix: &SearchMatrix) -> &[u32] {
        let entry = |weight: usize| (weight as f64 * (weight.max(1) as f64).log2() * BIT).round() as u32;
        self.table.get_or_init(|| (0..=SCALE as usize + matrix.width()).map(entry).collect())
    }

    fn column<C: Code>(&self, matrix: &SearchMatrix, answer: Answer) -> &[C] {
        let (stripe, length) =
            (answer.index() / STRIPE, matrix.game.guesses().len().next_multiple_of(MEASURED));
        let transposed =
            self.stripes[stripe].get_or_init(|| transposed::<C>(matrix, stripe * STRIPE, length));
        &bytemuck::cast_slice(transposed)[answer.index() % STRIPE * length..][..length]
    }
}

/// The stripe of columns from `first`, each padded to `length`.
fn transposed<C: Code>(matrix: &SearchMatrix, first: usize, length: usize) -> Box<[u16]> {
    let (count, rows) = (STRIPE.min(matrix.width() - first), matrix.rows::<C>());
    let mut stripe = vec![0_u16; count * length * size_of::<C>() / 2];
    let (cells, mut tile) = (bytemuck::cast_slice_mut::<_, C>(&mut stripe), [[C::of(0); STRIPE]; MEASURED]);
    for start in (0..length).step_by(MEASURED) {
        for (row, guess) in tile.iter_mut().zip(start..matrix.game.guesses().len()) {
            row[..count].copy_from_slice(&rows.of(Guess::at(guess))[first..first + count]);
        }
        for (at, column) in cells.chunks_exact_mut(length).enumerate().take(STRIPE) {
            column[start..start + MEASURED].iter_mut().zip(&tile).for_each(|(cell, row)| *cell = row[at]);
        }
    }
    stripe.into()
}

/// The weights of `set` as the measures take them: small, and never zero.
pub fn rounded(matrix: &SearchMatrix, set: &[Answer]) -> Vec<u16> {
    if matrix.even_weight(set).is_some() {
        return vec![1; set.len()];
    }
    let total = u128::from(matrix.load(set).total);
    set.iter()
        .map(|&answer| (u128::from(matrix.weight(answer)) * SCALE).div_ceil(total).max(1) as u16)
        .collect()
}

impl Stage<'_> {
    /// The `measure` of each guess for `class`, in list order.
    pub fn measured<'c>(self, class: &'c Class, measure: Measure) -> Cow<'c, [f32]> {
        let find = || self.measure(&class.answers, measure);
        if !self.kept.measures.are_kept {
            return Cow::Owned(find());
        }
        let kept: &Vec<f32> = parallel::found_once(&class.measured[measure as usize], find);
        Cow::Borrowed(kept)
    }

    fn measure(self, set: &[Answer], measure: Measure) -> Vec<f32> {
        let (matrix, measures) = (self.matrix, &self.kept.measures);
        let (guesses, weights) = (matrix.game.guesses().len(), &rounded(matrix, set));
        let table = if measure == Measure::Tabled { measures.table(matrix) } else { &[] };
        self.charge(set.len() * guesses / 2048);
        let few = tuning::PAIRED_MEASURE_ANSWERS * if measure == Measure::Classes { 2 } else { 1 };
        if set.len() <= few && !measures.stripes.is_empty() {
            let mut values = match matrix.is_narrow() {
                true => self.by_columns::<u8>(set, measure, weights, table),
                false => self.by_columns::<u16>(set, measure, weights, table),
            };
            values.truncate(guesses);
            return values;
        }
        if measure == Measure::Classes {
            let mut classes = vec![1.0; guesses];
            matrix.sweep(set, self.lanes(), 2, |guess, count| {
                classes[guess.index()] = count as f32;
                2
            });
            return classes;
        }
        let by_rows = |guesses: &[Guess]| {
            let sums = &mut vec![0; matrix.codes()];
            let of_guess = |&guess: &Guess| {
                with_rows!(matrix, rows => {
                    let row = rows.of(guess);
                    measure.of_codes(set.iter().map(|answer| row[answer.index()].index()), weights, table, sums)
                })
            };
            guesses.iter().map(of_guess).collect()
        };
        parallel::map_runs(&matrix.game.guesses().collect::<Vec<_>>(), (1 << 22) / set.len(), by_rows)
    }

    fn by_columns<C: Code>(
        self,
        set: &[Answer],
        measure: Measure,
        weights: &[u16],
        table: &[u32],
    ) -> Vec<f32> {
        let columns: Vec<&[C]> =
            set.iter().map(|&answer| self.kept.measures.column(self.matrix, answer)).collect();
        self.matrix.kernel.measure(measure, &columns, weights, table)
    }

    /// Adds to the sum of each guess `factor` for each answer of `class` that it leaves in a class with an earlier one.
    pub fn add_repeats(self, class: &Class, factor: f64, sums: &mut [f64]) {
        let (counts, size) = (self.measure(&class.answers, Measure::Classes), class.answers.len() as f32);
        self.matrix.kernel.compiled(
            #[inline(always)]
            || sums.iter_mut().zip(&counts).for_each(|(sum, count)| *sum += factor * f64::from(size - count)),
        );
    }

    /// The lanes that leave fewer than `repeats` answers of `set` in a class with an earlier one.
    pub fn nearly_separating(self, set: &[Answer], repeats: usize) -> Bitset {
        let (matrix, floor) = (self.matrix, set.len() + 1 - repeats);
        let mut lanes = Bitset::of(matrix.game.guesses().len(), []);
        matrix.sweep(set, self.lanes(), floor, |guess, _| {
            matrix.lane_of(guess).into_iter().for_each(|lane| lanes.insert(lane));
            floor
        });
        lanes
    }

    pub fn separators(self, class: &Class) -> &Bitset {
        parallel::found_once(&class.separators, || self.nearly_separating(&class.answers, 1))
    }
}
