//! The classes that one row makes of a list of answers, as linked lists. Linking takes one pass,
//! where sorting would take two.

use super::scattered::{gather, pairs};
use super::{Answer, Code};

/// The members are numbered from one, and each chain ends in zero.
pub(super) struct Chains<C> {
    cells: Vec<C>,
    /// By code, the size of its class in the high half and the last member in the low. All zero
    /// between rows.
    classes: Vec<u32>,
    /// By member, the entry of its class in `classes` before it joined.
    earlier: Vec<u32>,
    /// Room for every class, small ones and large ones.
    small: Vec<u32>,
    large: Vec<u32>,
}

impl<C: Code> Chains<C> {
    pub fn new(members: usize, codes: usize) -> Self {
        let (cells, earlier) = (vec![C::zeroed(); members], vec![0; members + 1]);
        Self { cells, classes: vec![0; codes], earlier, small: vec![0; codes], large: vec![0; codes] }
    }

    /// Links `members` by their codes in `row`. Returns the classes of up to `size` members, then the larger ones.
    #[inline(never)]
    pub fn link(&mut self, row: &[C], members: &[Answer], size: usize) -> [Classes<'_>; 2] {
        gather(row, members, &mut self.cells);
        let classes = if size_of::<C>() == 1 { &mut self.classes[..256] } else { &mut self.classes[..] };
        let mut member = 0;
        pairs(&self.cells, &mut self.earlier[1..], |cell, earlier| {
            member += 1;
            *earlier = classes[cell.index()];
            // One more in the high half, and this member in the low.
            classes[cell.index()] = (*earlier | 0xffff) + 1 + member;
        });

        // Both loops store always and advance only sometimes, since branches here are unpredictable.
        // The first gathers the classes that have members, and the second moves the large ones out.
        let (mut small, mut large) = (0, 0);
        for &class in &*classes {
            self.small[small] = class;
            small += usize::from(class != 0);
        }
        classes.fill(0);
        for at in 0..std::mem::take(&mut small) {
            let class = self.small[at];
            (self.small[small], self.large[large]) = (class, class);
            small += usize::from(class as usize >> 16 <= size);
            large = at + 1 - small;
        }
        [&self.small[..small], &self.large[..large]].map(|ends| Classes { ends, earlier: &self.earlier })
    }
}

/// Some of the classes of a row.
#[derive(Clone, Copy)]
pub(super) struct Classes<'a> {
    pub ends: &'a [u32],
    earlier: &'a [u32],
}

impl Classes<'_> {
    /// The members of the class whose entry in `ends` is `end`.
    #[inline(always)]
    pub fn members(&self, mut end: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let member = usize::from(end as u16);
            end = self.earlier[member];
            (member != 0).then_some(member)
        })
    }
}
