//! Bounds the guesses of a plain total by the sizes of their classes.
//!
//! Sizes say more than the number of classes only if some class has more answers than there are branches. Each turn after
//! the guess has *room* to win so many answers of a class, and every other answer costs one more guess.

use super::Sums;
use super::model::Listed;
use super::plain::floor;
use crate::game::{Guess, IMPOSSIBLE};
use crate::kernel::Rooms;
use crate::search::{Node, Shortcut};

/// A position at which no guess makes more than so many `branches`.
#[derive(Clone, Copy)]
pub struct Sizes<'a> {
    search: &'a Sums<'a>,
    node: Node<'a>,
    branches: u16,
}

impl<'a> Sizes<'a> {
    /// `None` unless sizes are likely to matter.
    pub fn at(search: &'a Sums, node: Node<'a>, branches: u16) -> Option<Self> {
        let context = search.context;
        let is_large = node.set.len() > context.tuning.tallied_answers.max(2 * usize::from(branches));
        (is_large && context.has(Shortcut::Tally)).then_some(Self { search, node, branches })
    }

    /// The same, if one sweep bounds all the guesses.
    pub fn swept(search: &'a Sums, node: Node<'a>, branches: u16) -> Option<Self> {
        let matrix = search.context.matrix;
        Self::at(search, node, branches)
            .filter(|_| branches > 1 && matrix.can_sweep_rooms(matrix.lanes(node.pool)))
    }

    /// Calls `visit` with each guess that splits the set and has a bound below the `ceiling`, which the visitor returns.
    pub fn sweep(self, mut ceiling: u64, mut visit: impl FnMut(u64, Guess) -> u64) {
        let Self { search, node, branches } = self;
        let (matrix, size) = (search.context.matrix, node.set.len());
        search.context.note(Shortcut::Tally);
        let next = |&room: &usize| Some(room.saturating_mul(branches.into()).saturating_add(1));
        let mut places: Vec<usize> = std::iter::successors(Some(1), next)
            .take(node.turns as usize - 1)
            .take_while(|&room| room < size)
            .collect();
        // No class may be too large for the last turn.
        let largest =
            if places.len() == node.turns as usize - 1 { places.pop().unwrap_or(0) } else { size - 1 };
        let most = (2 + places.len()) * size;
        let fewest = |ceiling: u64| (most as u64).saturating_sub(ceiling.div_ceil(search.unit)) as usize;
        search.sweep_rooms(
            node,
            Rooms { places: &places, largest, codes: matrix.codes() },
            fewest(ceiling),
            |guess, taken| {
                let lower =
                    (most - taken - usize::from(matrix.is_among(guess, node.set))) as u64 * search.unit;
                if lower < ceiling {
                    ceiling = visit(lower, guess);
                }
                fewest(ceiling)
            },
        );
    }

    /// The lowest bound of any guess, unless that of a `good` one shows that it is no more than `known`.
    pub fn least_above(self, known: u64, good: Guess) -> Option<u64> {
        let mut own = vec![(0, good)];
        self.sift(&mut own, IMPOSSIBLE);
        let mut least = own.first().map_or(IMPOSSIBLE, |&(lower, _)| lower);
        if least <= known {
            return None;
        }
        self.sweep(least, |lower, _| {
            least = lower;
            lower
        });
        Some(least)
    }

    /// Gives each of `listed` its bound, and drops those that reach `ceiling`.
    pub fn sift(self, listed: &mut Vec<Listed>, ceiling: u64) {
        /// Stands for an impossible class, and can be added up without overflow.
        const HUGE: u64 = 1 << 40;
        let Self { search, node, branches } = self;
        let (matrix, size) = (search.context.matrix, node.set.len());
        search.context.note(Shortcut::Tally);
        let floors: Vec<u64> =
            (0..=size).map(|size| floor(size, node.turns - 1, branches).min(HUGE)).collect();
        let slab = matrix.slab(node.set, listed.len());
        let histogram = &mut slab.histogram();
        listed.retain_mut(|(lower, guess)| {
            let win = if matrix.is_among(*guess, node.set) { floors[1] } else { 0 };
            let total = size as u64 + slab.tally(histogram, *guess, &floors).sum - win;
            *lower = if total < HUGE { total * search.unit } else { IMPOSSIBLE };
            *lower < ceiling
        });
    }
}
