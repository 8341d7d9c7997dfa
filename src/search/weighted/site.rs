//! What the guesses of one position share while they are tried, where every guess is legal.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use super::{ENDLESS, Goal, Weigher};
use crate::game::Guess;
use crate::matrix::{Answer, Board, Focus};
use crate::parallel;
use crate::search::{Node, Rule};

#[derive(Default)]
pub struct Site {
    pub heirs: Option<Heirs>,
    focus: OnceLock<Focus>,
    /// The guesses that may still need sweeps before a focus is built. Zero stands for never.
    patience: AtomicUsize,
}

impl Site {
    pub fn at(search: &Weigher, node: Node) -> Self {
        let (context, size) = (search.context, node.set.len());
        if !node.pool.is_free() || node.turns <= 2 {
            return Self::default();
        }
        let inherits = search.goal == Goal::Losses && context.has(Rule::Inherit);
        // Where the set has many times as many answers as there are codes, nearly every guess makes many classes of it.
        let may_focus = context.has(Rule::Focus)
            && (search.goal == Goal::Total || node.turns == 3)
            && (context.tuning.focused_answers..=4 * context.board.codes()).contains(&size)
            && Focus::size(context.board, size) <= context.spare_memory / 16 / parallel::threads();
        Self {
            heirs: inherits.then(|| Heirs::new(context.board, node)),
            focus: OnceLock::new(),
            // A position that has needed sweeps for so many guesses mostly needs far more.
            patience: AtomicUsize::new(if may_focus { size / 8 + 1 } else { 0 }),
        }
    }

    /// The focus for one more guess that needs sweeps. One thread builds it, and the others do not wait.
    pub fn focus(&self, board: &Board, node: Node) -> Option<&Focus> {
        if self.patience.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
            == Ok(1)
        {
            return Focus::new(board, node.set).map(|focus| self.focus.get_or_init(|| focus));
        }
        self.focus.get()
    }
}

/// Guesses that inherit the losses of another.
///
/// A strategy for a set is one for each of its subsets, so disjoint subsets lose no more between them than the set
/// does. Let one guess be refuted by some of its classes. Any guess that splits none of those leaves each inside a
/// class of its own, and loses at least as much.
pub struct Heirs {
    /// The lanes that have not inherited anything yet.
    open: Vec<AtomicU64>,
    /// What the others lose at least. It falls before a lane is closed.
    least: AtomicU64,
}

impl Heirs {
    fn new(board: &Board, node: Node) -> Self {
        Self {
            open: board.lanes(node.pool).words().iter().map(|&word| word.into()).collect(),
            least: ENDLESS.into(),
        }
    }

    /// What `guess` is known to lose at least.
    #[inline]
    pub fn share_of(&self, board: &Board, guess: Guess) -> u64 {
        let is_closed = |lane: usize| self.open[lane / 64].load(Ordering::Acquire) >> (lane % 64) & 1 == 0;
        if board.lane_of(guess).is_some_and(is_closed) { self.least.load(Ordering::Relaxed) } else { 0 }
    }

    /// Passes on that these disjoint `classes` of `node` lose at least `lost` between them.
    pub fn bequeath<'a>(
        &self,
        board: &Board,
        node: Node,
        classes: impl Iterator<Item = &'a [Answer]>,
        lost: u64,
    ) {
        let mut heirs = board.lanes(node.pool).clone();
        heirs
            .words_mut()
            .iter_mut()
            .zip(&self.open)
            .for_each(|(word, open)| *word = open.load(Ordering::Relaxed));
        classes.for_each(|class| board.keep_together(class, &mut heirs));
        self.least.fetch_min(lost, Ordering::Relaxed);
        for (&word, open) in heirs.words().iter().zip(&self.open).filter(|&(&word, _)| word != 0) {
            open.fetch_and(!word, Ordering::Release);
        }
    }
}
