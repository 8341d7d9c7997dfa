//! Tries the guesses of one position, and keeps what they can learn from each other.
//!
//! Each shortcut here is begun only once the position has proved to be slow.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use super::dominance::Dominated;
use super::model::Listed;
use super::trial::Trial;
use super::{Bound, Sums};
use crate::backoff::Backoff;
use crate::game::{Guess, IMPOSSIBLE, Row};
use crate::matrix::{Answer, Bitset, Focus, Pool, Splits};
use crate::search::worst::Viability;
use crate::search::{Context, Node, Shortcut, Stopped, order};
use crate::{parallel, tuning};

/// A position whose guesses are being tried, by any number of threads.
pub struct Expansion<'a> {
    pub search: Sums<'a>,
    pub node: Node<'a>,
    /// No legal guess makes more classes than this, the win not counted.
    pub branches: u16,
    /// The guesses that the worst-case search has found cannot win in time.
    pub viability: OnceLock<Viability<'a>>,
    /// When to ask it about one more guess. `None` where the limit does not matter.
    asking: Option<Backoff>,
    /// Planes for the guesses that no other dominates, which serve all the positions below.
    focus: OnceLock<Focus>,
    /// The sweeps that are left before the focus is built. Zero if it will not be.
    patience: AtomicUsize,
    dominated: Option<Dominated>,
    splits: OnceLock<Splits<'a>>,
    /// At the root of a run, the forced guesses that lead there.
    pub rows: Option<&'a [Row]>,
}

fn may_dominate(context: Context) -> bool {
    context.has(Shortcut::Dominance) && context.matrix.first_pool().is_free()
}

impl<'a> Sums<'a> {
    pub(super) fn expand(&self, node: Node<'a>) -> Expansion<'a> {
        Expansion::new(*self, node, self.recall(node, self.first_look(node)).branches)
    }

    /// The expansion for a caller that needs a cost for every guess, and so cannot leave any out as a focus does.
    pub(super) fn choices(&self, node: Node<'a>) -> Expansion<'a> {
        let (expansion, legal) = (self.expand(node), self.context.matrix.lanes(node.pool));
        if self.counts_losses() { expansion } else { expansion.with_dominated_probes(legal.clone()) }
    }
}

impl<'a> Expansion<'a> {
    pub fn new(search: Sums<'a>, node: Node<'a>, branches: u16) -> Self {
        let (context @ Context { matrix, tuning, .. }, size) = (search.context, node.set.len());
        let is_tight = !search.plays_on() && (3..size).contains(&(node.turns as usize));
        // At a large position, hardly any guess is dominated.
        let may_focus = may_dominate(context)
            && context.has(Shortcut::Focus)
            && size >= tuning.focused_answers
            && !context.is_large(node)
            && Focus::size(matrix, size) <= context.spare_memory / 16 / parallel::threads();
        let patience = may_focus.then(|| search.model.focus_patience(&search, node)).flatten();
        // A loss comes from a few classes, which thousands of other guesses keep together too.
        let has_few_reasons =
            search.counts_losses() && search.timely(node.turns) > 2 && may_dominate(context);
        Self {
            search,
            node,
            branches,
            viability: OnceLock::new(),
            asking: (is_tight && context.has(Shortcut::Viable)).then(|| Backoff::after(tuning.plain_guesses)),
            focus: OnceLock::new(),
            splits: OnceLock::new(),
            rows: None,
            patience: AtomicUsize::new(patience.unwrap_or(0)),
            dominated: has_few_reasons.then(|| Dominated::among(matrix.lanes(node.pool).clone(), 0)),
        }
    }

    /// Lets each of the probes among `lanes` have the bound of a guess that dominates it.
    pub fn with_dominated_probes(self, mut lanes: Bitset) -> Self {
        let context @ Context { matrix, tuning, .. } = self.search.context;
        lanes -= &matrix.lanes_of(&matrix.guesses_of(self.node.set));
        Self {
            dominated: may_dominate(context).then(|| Dominated::among(lanes, tuning.plain_guesses)),
            ..self
        }
    }

    /// The guesses that split the set and might cost less than `ceiling`.
    pub fn below(&self, ceiling: u64) -> Vec<Listed> {
        self.search.model.list(&self.search, self.node, self.branches, 0..ceiling)
    }

    /// The least cost of any guess, or else `ceiling`. The position's survey gave `bound`.
    pub fn least_cost(&self, bound: Bound, ceiling: u64) -> Result<u64, Stopped> {
        let best = AtomicU64::new(ceiling);
        // The likeliest guesses go first, and what they achieve keeps the list of the others short.
        // A large set costs as much to sweep for a long list as for a short one.
        let width = self.mean_weight() * if self.node.set.len() > 64 { 24 } else { 4 };
        let band = self.search.model.least_listed(&self.search, self.node, bound).saturating_add(width);
        self.try_guesses(bound, 0..band, &best)?;
        self.try_guesses(bound, band..IMPOSSIBLE, &best)?;
        Ok(best.into_inner())
    }

    fn mean_weight(&self) -> u64 {
        self.search.model.weigh(&self.search, self.node.set).div_ceil(self.node.set.len() as u64)
    }

    pub fn splits(&self) -> &Splits<'a> {
        self.splits.get_or_init(|| self.search.context.splits(self.node.set))
    }

    /// Lowers `best` to the cost of any better guess whose first bound lies in `range`.
    fn try_guesses(&self, bound: Bound, range: Range<u64>, best: &AtomicU64) -> Result<(), Stopped> {
        let (search, node, ceiling) = (&self.focused(0), self.node, || best.load(Ordering::Relaxed));
        if ceiling() <= range.start.max(bound.lower) {
            return Ok(());
        }
        let mut listed = search.listing(node, self.branches, range.start..range.end.min(ceiling()));
        // Batches begin with the same work, so the guesses are not sifted if the likeliest show that there will be some.
        let sample = 2 * search.context.tuning.batched_guesses;
        let mut others = listed.split_off(listed.len().min(sample));
        let sift =
            |listed: &mut Vec<Listed>| search.model.sift(search, node, self.branches, listed, ceiling());
        sift(&mut listed);
        // A batch takes every guess for legal, which says little where few are.
        let legal = |pool| search.context.matrix.count(search.context.matrix.lanes(pool));
        let has_batches =
            |guesses: usize| self.has_batches(guesses) && 4 * legal(node.pool) >= legal(&Pool::Free);
        if !has_batches(others.len() * listed.len() / sample) {
            sift(&mut others);
        }
        listed.append(&mut others);
        listed.sort_by_key(|&(least, _)| least);
        if range.start == 0 {
            let near = 4 * self.mean_weight();
            let likeliest = listed.partition_point(|&(least, _)| least < listed[0].0.saturating_add(near));
            let count =
                if likeliest > 4 * tuning::ESTIMATED_TIES { tuning::ESTIMATED_TIES } else { likeliest };
            listed[..count].sort_by_cached_key(|&(_, guess)| {
                order::weighted_estimate_after(search.context.matrix, guess, node.set)
            });
        }
        let is_shared = node.set.len() >= tuning::SHARED_EXPANSION_ANSWERS && listed.len() > 2;
        let try_all = |listed: &[Listed]| {
            parallel::try_for_each_if(is_shared, listed, |&(least, guess)| {
                let ceiling = ceiling();
                if least.max(bound.lower) < ceiling {
                    best.fetch_min(self.cost_after(guess, ceiling)?, Ordering::Relaxed);
                }
                Ok(())
            })
        };
        if !has_batches(listed.len()) {
            return try_all(&listed);
        }
        let mut others =
            listed.split_off(if range.start == 0 { tuning::LEADING_GUESSES.min(listed.len()) } else { 0 });
        try_all(&listed)?;
        others.retain(|&(least, _)| least.max(bound.lower) < ceiling());
        self.bound_in_batches(&mut others, ceiling(), &|_| Ok(()))?;
        try_all(&others)
    }

    /// The least cost if the next guess is `guess`.
    pub fn cost_after(&self, guess: Guess, ceiling: u64) -> Result<u64, Stopped> {
        let known = self.known(guess);
        if known >= ceiling {
            return Ok(known);
        }
        let partition = match self.splits.get() {
            Some(splits) => splits.of(guess),
            None => Cow::Owned(self.search.context.matrix.partition(guess, self.node.set)),
        };
        let mut trial = Trial::begin(self, guess, &partition, ceiling);
        let was_quick = trial.is_settled(ceiling);
        if !was_quick && !self.finish(&mut trial, ceiling)? {
            return Ok(IMPOSSIBLE);
        }
        if trial.lower() >= ceiling && self.search.counts_losses() {
            let lossy = trial.parts.iter().filter(|part| part.bound.lower > 0).map(|part| part.set);
            self.pass_on(guess, || lossy.collect(), trial.lower());
        } else if trial.lower() >= ceiling && !was_quick {
            self.pass_on(guess, || partition.larger_than(1).to_vec(), trial.lower());
        }
        Ok(trial.lower())
    }

    /// Works on `trial` until it is exact or reaches `ceiling`. Gives up, and says so with `false`, if the worst-case search
    /// rules out its guess.
    pub fn finish(&self, trial: &mut Trial, ceiling: u64) -> Result<bool, Stopped> {
        // With every guess legal a sweep is dear, and one core rules out thousands. But at a large position,
        // a core is dearer still.
        let may_yield =
            || self.search.context.is_large(self.node) && trial.may_yield_to_surveys(&self.search, ceiling);
        let asks_first = self.asking.is_some() && self.node.pool.is_free() && !may_yield();
        if asks_first && self.seems_unviable(trial.guess)? {
            return Ok(false);
        }
        trial.survey(&self.focused(1), ceiling)?;
        if trial.is_settled(ceiling) {
            return Ok(true);
        }
        // Once the limit has ruled out most guesses, no other is worth a recursion before the worst-case search has seen it.
        let is_doubtful = self.viability.get().is_some_and(Viability::has_ruled_out_most);
        if !is_doubtful && self.yields_soon(trial, ceiling) {
            return Ok(true);
        }
        let is_unviable = match is_doubtful {
            true => self.is_unviable(trial.guess)?,
            false => !asks_first && self.seems_unviable(trial.guess)?,
        };
        if is_unviable {
            return Ok(false);
        }
        trial.deepen(&self.focused(trial.parts[0].set.len() / 4), ceiling)?;
        self.rows.inspect(|rows| self.search.file_classes(rows, trial));
        Ok(true)
    }

    /// Whether a short recursion settles an opener. Where the legal guesses shrink, a core rules out few other openers, and
    /// takes longer to find than most of them take to refute.
    fn yields_soon(&self, trial: &mut Trial, ceiling: u64) -> bool {
        let watch = || self.search.context.watch.for_nodes(self.node.set.len() as u64 / 2);
        self.rows.is_some()
            && !self.node.pool.is_free()
            && trial.deepen(&self.search.with_watch(&watch()), ceiling).is_ok()
    }

    /// The search for a step that takes about so many `sweeps`, which may earn a focus. One thread builds that, and the others
    /// do not wait.
    fn focused(&self, sweeps: usize) -> Sums<'_> {
        let (context, spend) =
            (self.search.context, |left: usize| (left > 0).then(|| left.saturating_sub(sweeps)));
        if self
            .patience
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend)
            .is_ok_and(|left| left <= sweeps)
            && let Some(focus) = Focus::new(context.matrix, self.node.set, self.search.focus)
            && let Some(focus) = match self.search.model.thins(&focus, self.node) {
                true => focus.undominated(context.matrix, self.node.set),
                false => Some(focus),
            }
        {
            context.note(Shortcut::Focus);
            context.note(Shortcut::Dominance);
            self.focus.get_or_init(|| focus);
        }
        Sums { focus: self.focus.get().or(self.search.focus), ..self.search }
    }

    /// What `guess` is known to cost at least, from the guesses that have been tried.
    #[inline]
    pub fn known(&self, guess: Guess) -> u64 {
        if self.is_ruled_out(guess) {
            return IMPOSSIBLE;
        }
        let inherited = self
            .dominated
            .as_ref()
            .map_or(0, |dominated| dominated.bound_of(self.search.context.matrix, guess));
        if inherited > 0 {
            self.search.context.note(Shortcut::Dominance);
        }
        inherited
    }

    /// Gives `cost` to the guesses that split none of these `classes` of `guess`. Says whether there are any.
    pub fn pass_on<'s>(&self, guess: Guess, classes: impl FnOnce() -> Vec<&'s [Answer]>, cost: u64) -> bool {
        let due = self.dominated.as_ref().filter(|dominated| dominated.is_due());
        due.is_some_and(|dominated| dominated.add(self.search.context.matrix, guess, &classes(), cost))
    }

    /// Whether the worst-case search has found that `guess` cannot win in time.
    #[inline]
    pub fn is_ruled_out(&self, guess: Guess) -> bool {
        self.viability.get().is_some_and(|viability| viability.has_ruled_out(guess))
    }

    /// Asks the worst-case search whether `guess` cannot win in time, if asking has been paying.
    pub fn seems_unviable(&self, guess: Guess) -> Result<bool, Stopped> {
        let Some(asking) = self.asking.as_ref().filter(|asking| asking.is_due()) else { return Ok(false) };
        self.is_unviable(guess).inspect(|&is_unviable| asking.record(is_unviable))
    }

    /// Asks it in any case.
    pub fn is_unviable(&self, guess: Guess) -> Result<bool, Stopped> {
        let viability =
            parallel::found_once(&self.viability, || Viability::new(self.search.worst, self.node));
        let is_unviable = !viability.admits(guess)?;
        if is_unviable && self.asking.is_some() {
            self.search.context.note(Shortcut::Viable);
        }
        Ok(is_unviable)
    }
}
