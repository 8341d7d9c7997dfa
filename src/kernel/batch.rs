//! The best guess for hundreds of sets at once.
//!
//! Here lanes run across *sets*. One guess costs an OR for each answer, however many sets hold it,
//! so a batch of large sets takes far less than sweeping each.

use fearless_simd::prelude::*;

use super::counter::{Bits, Counter, none};
use super::planes::{BLOCK, Line};
use super::{Answer, Code, Kernel};

impl Kernel {
    /// For each of up to [`BLOCK`] sets, the most classes that one of `rows` makes of it, with a
    /// win counted twice. Each row comes with the answer that it wins, if any.
    pub fn most_classes<C: Code>(
        self,
        rows: &[(&[C], Option<Answer>)],
        codes: usize,
        sets: &[&[Answer]],
    ) -> Vec<usize> {
        assert!(sets.len() <= BLOCK);
        let mut holders = vec![Line::default(); rows.first().map_or(0, |(row, _)| row.len())];
        for (lane, set) in sets.iter().enumerate() {
            set.iter().for_each(|answer| holders[answer.index()][lane / 64] |= 1 << (lane % 64));
        }
        let mut most = Vec::new();
        if codes <= 256 {
            dispatch!(self, simd => most_classes::<_, _, 9>(simd, rows, 256, &holders, &mut most));
        } else {
            dispatch!(self, simd => most_classes::<_, _, 17>(simd, rows, codes, &holders, &mut most));
        }
        most.truncate(sets.len());
        most
    }
}

#[inline(always)]
fn most_classes<S: Simd, C: Code, const DIGITS: usize>(
    simd: S,
    rows: &[(&[C], Option<Answer>)],
    codes: usize,
    holders: &[Line],
    most: &mut Vec<usize>,
) {
    for word in (0..BLOCK / 64).step_by(Bits::<S>::LEN) {
        let load = |line: &Line| Bits::<S>::from_slice(simd, &line[word..word + Bits::<S>::LEN]);
        let is_held =
            |&column: &usize| holders[column][word..word + Bits::<S>::LEN].iter().any(|&sets| sets != 0);
        let mut columns: Vec<u16> = (0..holders.len()).filter(is_held).map(|column| column as u16).collect();
        // Marking an answer twice does no harm, so the last one pads the list to whole groups.
        columns.resize(columns.len().next_multiple_of(8), columns.last().copied().unwrap_or(0));
        let mut sets = Vec::with_capacity(columns.len());
        for &column in &columns {
            sets.push(load(&holders[usize::from(column)]));
        }

        let mut seen = vec![none(simd); codes.next_multiple_of(8)];
        let seen = &mut seen[..if size_of::<C>() == 1 { 256 } else { codes.next_multiple_of(8) }];
        let mut cells = vec![C::zeroed(); columns.len()];
        let mut best = Counter::<S, DIGITS>::splat(simd, 0);
        for &(row, wins) in rows {
            cells.iter_mut().zip(&columns).for_each(|(cell, &column)| *cell = row[usize::from(column)]);
            for (&cells, sets) in cells.as_chunks::<8>().0.iter().zip(sets.as_chunks::<8>().0) {
                for (cell, &sets) in cells.into_iter().zip(sets) {
                    seen[cell.index()] |= sets;
                }
            }
            let mut classes = Counter::<S, DIGITS>::of(
                simd,
                wins.map_or(none(simd), |answer| load(&holders[answer.index()])),
            );
            for eight in seen.as_chunks_mut::<8>().0 {
                classes.add_eight(eight);
                *eight = [none(simd); 8];
            }
            best.raise_to(simd, &classes);
        }
        most.extend((0..64 * Bits::<S>::LEN).map(|lane| best.get(lane)));
    }
}
