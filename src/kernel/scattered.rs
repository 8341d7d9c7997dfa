//! Loops over scattered addresses.
//!
//! Where the processor may not let a load pass a store whose address is still unknown, as on most
//! virtual machines, such loops run several times faster if they read eight values before they
//! write any.

use super::{Answer, Code};

/// Copies the cells of `row` that `set` names.
#[inline]
pub fn gather<C: Code>(row: &[C], set: &[Answer], cells: &mut [C]) {
    let ((eights, rest), (answers, more)) = (cells.as_chunks_mut::<8>(), set.as_chunks::<8>());
    for (eight, answers) in eights.iter_mut().zip(answers) {
        let mut cells = [C::zeroed(); 8];
        cells.iter_mut().zip(answers).for_each(|(cell, answer)| *cell = row[answer.index()]);
        *eight = cells;
    }
    rest.iter_mut().zip(more).for_each(|(cell, answer)| *cell = row[answer.index()]);
}

/// Calls `visit` with each run of eight `keys` and the `items` beside them, and then with the rest.
#[inline(always)]
pub(super) fn in_eights<K: Copy, T>(keys: &[K], items: &mut [T], mut visit: impl FnMut(&[K], &mut [T])) {
    let ((eights, rest), (items, more)) = (keys.as_chunks::<8>(), items.as_chunks_mut::<8>());
    for (&keys, items) in eights.iter().zip(items) {
        visit(&keys, items);
    }
    visit(rest, more);
}

/// Calls `visit` with each of `keys`.
#[inline(always)]
pub(super) fn each<K: Copy>(keys: &[K], mut visit: impl FnMut(K)) {
    let (eights, rest) = keys.as_chunks::<8>();
    eights.iter().for_each(|&keys| keys.into_iter().for_each(&mut visit));
    rest.iter().copied().for_each(visit);
}
