//! The codes that thousands of guesses give one set.
//!
//! A set's cells lie scattered over rows that no cache holds. Where codes are sums of terms, it is quicker to add up those
//! of the set again.

use bytemuck::Zeroable;
use smallvec::{SmallVec, smallvec};

use super::terms::Terms;
use super::{Answer, Matrix, Partition, with_rows};
use crate::game::Guess;
use crate::kernel::{Histogram, SUMMED_CELLS, Tally, gather};

pub struct Slab<'a> {
    matrix: &'a Matrix,
    set: &'a [Answer],
    source: Source<'a>,
}

/// Either the matrix, or a row over the set for each term.
enum Source<'a> {
    Stored,
    Narrow(&'a Terms, Vec<Vec<u8>>),
    Wide(&'a Terms, Vec<Vec<u16>>),
}

/// Runs `$body` with the `$cells` of one guess, which are all below `$codes`.
macro_rules! with_cells {
    ($slab:ident, $guess:ident, ($cells:ident, $codes:pat) => $body:expr) => {
        match &$slab.source {
            Source::Stored => with_rows!($slab.matrix, rows => {
                let mut cells: SmallVec<[_; 1024]> = smallvec![Zeroable::zeroed(); $slab.set.len()];
                gather(rows.of($guess), $slab.set, &mut cells);
                let ($cells, $codes) = (&cells[..], $slab.matrix.codes());
                $body
            }),
            Source::Narrow(terms, rows) => with_cells!(@ $slab, $guess, terms, rows, ($cells, $codes) => $body),
            Source::Wide(terms, rows) => with_cells!(@ $slab, $guess, terms, rows, ($cells, $codes) => $body),
        }
    };
    (@ $slab:ident, $guess:ident, $terms:ident, $rows:ident, ($cells:ident, $codes:pat) => $body:expr) => {{
        let mut cells: SmallVec<[_; 1024]> = smallvec![0; $rows[0].len()];
        $terms.sum($slab.matrix.kernel, $rows, $guess.index(), |sum| sum, &mut cells);
        let ($cells, $codes) = (&cells[..$slab.set.len()], $terms.range);
        $body
    }};
}

impl Matrix {
    /// The slab of `set`, for about so many `guesses`.
    pub fn slab<'a>(&'a self, set: &'a [Answer], guesses: usize) -> Slab<'a> {
        // Counters for all feedbacks must not be many more than those for a row's codes.
        let pays = |terms: &&Terms| {
            guesses >= 2 * terms.guessed_parts()
                && set.len().next_multiple_of(SUMMED_CELLS) < self.width()
                && terms.range <= (4 * self.codes()).min(1 << 16)
        };
        let columns =
            (0..set.len().next_multiple_of(SUMMED_CELLS)).map(|at| set[at.min(set.len() - 1)].index());
        let source = match self.cells.terms.as_ref().filter(pays) {
            None => Source::Stored,
            Some(terms) if terms.fit_a_byte() => {
                Source::Narrow(terms, terms.rows(columns, |term| term as u8))
            }
            Some(terms) => Source::Wide(terms, terms.rows(columns, |term| term as u16)),
        };
        Slab { matrix: self, set, source }
    }
}

impl Slab<'_> {
    /// As [`Matrix::classes`].
    pub fn classes(&self, guess: Guess) -> usize {
        with_cells!(self, guess, (cells, codes) => self.matrix.kernel.distinct(cells, codes))
    }

    /// As [`Matrix::partition`], but the classes may come in another order.
    pub fn partition(&self, guess: Guess) -> Partition {
        with_cells!(self, guess, (cells, codes) => Partition::by_counting(cells, codes, self.set))
    }

    /// Scratch space for [`Slab::tally`].
    pub fn histogram(&self) -> Histogram {
        self.matrix.kernel.histogram(match self.source {
            Source::Stored => self.matrix.codes(),
            Source::Narrow(terms, _) | Source::Wide(terms, _) => terms.range,
        })
    }

    /// As [`Matrix::tally`].
    pub fn tally(&self, histogram: &mut Histogram, guess: Guess, weights: &[u64]) -> Tally {
        with_cells!(self, guess, (cells, _) => histogram.tally(cells, weights))
    }
}
