//! What the guesses of one position share while they are tried, where every guess is legal.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Goal, Weigher};
use crate::matrix::{Focus, SearchMatrix};
use crate::parallel;
use crate::search::dominance::Dominated;
use crate::search::{Node, Shortcut};

#[derive(Default)]
pub struct Site {
    pub heirs: Option<Dominated>,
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
        let inherits = search.goal == Goal::Losses && context.has(Shortcut::Inherit);
        // At a large position, nearly every guess makes many classes.
        let may_focus = context.has(Shortcut::Focus)
            && (search.goal == Goal::Total || node.turns == 3)
            && size >= context.tuning.focused_answers
            && !context.is_large(node)
            && Focus::size(context.matrix, size) <= context.spare_memory / 16 / parallel::threads();
        Self {
            heirs: inherits.then(|| Dominated::among(context.matrix.lanes(node.pool).clone())),
            focus: OnceLock::new(),
            // A position that has needed sweeps for so many guesses mostly needs far more.
            patience: AtomicUsize::new(if may_focus { size / 8 + 1 } else { 0 }),
        }
    }

    /// The focus for one more guess that needs sweeps. One thread builds it, and the others do not wait.
    pub fn focus(&self, matrix: &SearchMatrix, node: Node) -> Option<&Focus> {
        if self.patience.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
            == Ok(1)
        {
            return Focus::new(matrix, node.set).map(|focus| self.focus.get_or_init(|| focus));
        }
        self.focus.get()
    }
}
