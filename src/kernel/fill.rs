//! Fills a row of the matrix by adding up rows of terms.

use std::ops::Add;

use super::Kernel;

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
    const STEP: usize = 128;
    let Some(last) = row.len().checked_sub(STEP) else {
        for (at, cell) in row.iter_mut().enumerate() {
            *cell = finish(terms.iter().fold(T::default(), |sum, term| sum + term[at]));
        }
        return;
    };
    // The last step overlaps the one before it, which saves a loop for the tail.
    for start in (0..row.len()).step_by(STEP).map(|start| start.min(last)) {
        let mut sums = [T::default(); STEP];
        for term in terms {
            for (sum, &cell) in sums.iter_mut().zip(&term[start..start + STEP]) {
                *sum = *sum + cell;
            }
        }
        for (cell, sum) in row[start..start + STEP].iter_mut().zip(sums) {
            *cell = finish(sum);
        }
    }
}
