//! What the guesses of one position share while they are tried.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Average;
use crate::backoff::Backoff;
use crate::game::Guess;
use crate::matrix::{Bitset, Focus, Partition};
use crate::parallel;
use crate::search::dominance::Dominated;
use crate::search::worst::Viability;
use crate::search::{Context, Node, Shortcut, Stopped};

/// Each of its shortcuts is begun only once the position has proved to be slow.
pub struct Site<'a> {
    pub search: Average<'a>,
    pub node: Node<'a>,
    /// No legal guess makes more classes than this, the win not counted.
    pub branches: u16,
    /// Which guesses cannot win in time, and when to ask about one more.
    pub viability: OnceLock<Viability<'a>>,
    asking: Option<Backoff>,
    /// The guesses that no other dominates, for all the positions below.
    focus: OnceLock<Focus>,
    /// The work that may yet be done here before a focus is built. Zero if none will be.
    patience: AtomicUsize,
    /// The probes that a refuted guess dominates, and when to look for more.
    heirs: Option<(Dominated, Backoff)>,
}

impl<'a> Average<'a> {
    pub fn site(&self, node: Node<'a>) -> Site<'a> {
        Site::new(*self, node, self.recall(node, self.first_look(node)).branches)
    }
}

fn may_dominate(context: Context) -> bool {
    context.has(Shortcut::Dominance) && context.matrix.first_pool().is_free()
}

impl<'a> Site<'a> {
    pub fn new(search: Average<'a>, node: Node<'a>, branches: u16) -> Self {
        let (context @ Context { matrix, tuning, .. }, size) = (search.context, node.set.len());
        let has_limit = context.has(Shortcut::Viable) && (3..size).contains(&(node.turns as usize));
        // At a large position, hardly any guess is dominated.
        let may_focus = may_dominate(context)
            && context.has(Shortcut::Focus)
            && size >= tuning.focused_answers
            && !context.is_large(node)
            && Focus::size(matrix, size) <= context.spare_memory / 16 / parallel::threads();
        // Building a focus takes longer the more guesses it starts from.
        let guesses = || search.focus.map_or_else(|| matrix.count(matrix.lanes(node.pool)), Focus::guesses);
        Self {
            search,
            node,
            branches,
            viability: OnceLock::new(),
            asking: has_limit.then(|| Backoff::after(tuning.plain_guesses)),
            focus: OnceLock::new(),
            patience: AtomicUsize::new(if may_focus { tuning.focus_patience + guesses() / 16 } else { 0 }),
            heirs: None,
        }
    }

    /// Lets each of the probes among `lanes` inherit the bound of a guess that dominates it. That is for those who need a
    /// reason for every guess, and so cannot leave any out as a focus does.
    pub fn with_heirs(self, mut lanes: Bitset) -> Self {
        let context @ Context { matrix, tuning, .. } = self.search.context;
        lanes -= &matrix.lanes_of(&matrix.guesses_of(self.node.set));
        let heirs =
            may_dominate(context).then(|| (Dominated::among(lanes), Backoff::after(tuning.plain_guesses)));
        Self { heirs, ..self }
    }

    /// The search for this position's guesses and classes.
    pub fn focused(&self) -> Average<'_> {
        Average { focus: self.focus.get().or(self.search.focus), ..self.search }
    }

    /// The same for a step that takes about so many sweeps of `work`, which may earn a focus. One thread builds it,
    /// and the others do not wait.
    pub fn focused_for(&self, work: usize) -> Average<'_> {
        let spend = |left: usize| (left > 0).then(|| left.saturating_sub(work));
        if self
            .patience
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend)
            .is_ok_and(|left| left <= work)
            && let Some(focus) =
                Focus::undominated(self.search.context.matrix, self.node.set, self.search.focus)
        {
            self.search.context.note(Shortcut::Focus);
            self.search.context.note(Shortcut::Dominance);
            self.focus.get_or_init(|| focus);
        }
        self.focused()
    }

    /// What `guess` is known to cost at least from the guesses that have been tried.
    #[inline]
    pub fn known(&self, guess: Guess) -> u32 {
        let (context, matrix) = (self.search.context, self.search.context.matrix);
        if self.is_known_lost(guess) {
            return super::IMPOSSIBLE;
        }
        let share = self.heirs.as_ref().map_or(0, |(heirs, _)| heirs.share_of(matrix, guess));
        if share > 0 {
            context.note(Shortcut::Dominance);
        }
        share as u32
    }

    /// Has the worst-case search ruled out `guess`?
    #[inline]
    pub fn is_known_lost(&self, guess: Guess) -> bool {
        self.viability.get().is_some_and(|viability| viability.has_ruled_out(guess))
    }

    /// Asks the worst-case search whether `guess` cannot win in time, if asking has been paying.
    pub fn seems_lost(&self, guess: Guess) -> Result<bool, Stopped> {
        let Some(asking) = self.asking.as_ref().filter(|asking| asking.is_due()) else { return Ok(false) };
        let is_lost = self.is_lost(guess)?;
        asking.record(is_lost);
        Ok(is_lost)
    }

    /// Has the limit ruled out most guesses? Then no other is worth a recursion before the worst-case search has seen it.
    pub fn is_tight(&self) -> bool {
        self.viability.get().is_some_and(Viability::has_ruled_out_most)
    }

    /// Finds out whether `guess` cannot win in time.
    pub fn is_lost(&self, guess: Guess) -> Result<bool, Stopped> {
        let viability =
            parallel::found_once(&self.viability, || Viability::new(self.search.worst, self.node));
        let is_lost = viability.has_ruled_out(guess) || viability.is_refuted(guess)?;
        if is_lost {
            self.search.context.note(Shortcut::Viable);
        }
        Ok(is_lost)
    }

    /// Passes on that `guess` costs at least `total`, if that has been paying. Says whether any probe inherits that.
    pub fn bequeath(&self, guess: Guess, partition: &Partition, total: u32) -> bool {
        let Some((heirs, bequeathing)) = self.heirs.as_ref().filter(|(_, bequeathing)| bequeathing.is_due())
        else {
            return false;
        };
        let matrix = self.search.context.matrix;
        let has_heirs = heirs.bequeath(matrix, guess, partition.larger_than(1).into_iter(), total.into());
        bequeathing.record(has_heirs);
        has_heirs
    }
}
