//! Fills a row of the matrix by adding up rows of terms.

use std::ops::Add;

use super::Kernel;

/// The cells that are added up at a time. A shorter row is slow.
pub const SUMMED_CELLS: usize = 128;

impl Kernel {
    /// Sets each cell of `row` to what `finish` makes of the sum of that cell of every one of `terms`.
    pub fn sum_rows<T: Copy + Default + Add<Output = T>>(
        self,
        terms: &[&[T]],
        finish: impl Fn(T) -> T,
        row: &mut [T],
    ) {
        dispatch!(self, simd => sum_rows(terms, &finish, row));
    }
}

/// Plain enough for the compiler to vectorise at each kernel's width.
#[inline(always)]
fn sum_rows<T: Copy + Default + Add<Output = T>>(terms: &[&[T]], finish: impl Fn(T) -> T, row: &mut [T]) {
    let Some(last) = row.len().checked_sub(SUMMED_CELLS) else {
        for (at, cell) in row.iter_mut().enumerate() {
            *cell = finish(terms.iter().fold(T::default(), |sum, term| sum + term[at]));
        }
        return;
    };
    // The last step overlaps the one before it, which saves a loop for the tail.
    for start in (0..row.len()).step_by(SUMMED_CELLS).map(|start| start.min(last)) {
        let mut sums = [T::default(); SUMMED_CELLS];
        for term in terms {
            for (sum, &cell) in sums.iter_mut().zip(&term[start..start + SUMMED_CELLS]) {
                *sum = *sum + cell;
            }
        }
        for (cell, sum) in row[start..start + SUMMED_CELLS].iter_mut().zip(sums) {
            *cell = finish(sum);
        }
    }
}
