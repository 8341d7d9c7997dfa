//! The reasoning that a proof may use: why one guess cannot beat one lemma.
//!
//! Everything rests on one fact. A strategy for a set also solves each subset, and stays legal when
//! more guesses are allowed. So what holds for a set holds with more answers, fewer legal guesses
//! or fewer turns.

use std::borrow::Cow;

use ahash::AHashMap;

use super::Lemma;
use super::claim::{Claim, Context};
use super::costs::is_too_large;
use super::legal::Guesses;
use super::scores::Column;
use crate::game::{Feedback, Guess, IMPOSSIBLE, Mode, Row, Symmetry};

/// The earlier lemmas that one lemma, or the root, names.
pub struct Premises<'a> {
    pub context: &'a Context<'a>,
    pub cores: Vec<&'a Claim>,
    bounds: AHashMap<&'a [Column], Vec<&'a Claim>>,
    /// Those that are only about some openers.
    pub partial: Vec<&'a Claim>,
    /// The rows that restrict the guesses where these premises are used, and those guesses.
    rows: &'a [Row],
    pub legal: Cow<'a, Guesses>,
}

impl<'a> Premises<'a> {
    pub fn new(context: &'a Context, uses: &[usize], before: usize, rows: &'a [Row]) -> Result<Self, String> {
        let (mut cores, mut bounds, mut partial) = (Vec::new(), AHashMap::<_, Vec<_>>::new(), Vec::new());
        for &number in uses {
            match context.claims.named(number, before)? {
                claim if claim.openers.is_some() => partial.push(claim),
                claim if claim.cost == IMPOSSIBLE => cores.push(claim),
                claim => bounds.entry(claim.set.as_slice()).or_default().push(claim),
            }
        }
        let legal = narrowed(context, &context.legality.all, rows);
        Ok(Self { context, cores, bounds, partial, rows, legal })
    }

    /// Whether `claim` allows at least the turns, and the guesses, that are left after `more` rows.
    pub fn covers(&self, claim: &Claim, more: &[Row], turns: Option<u32>) -> bool {
        let is_implied = || {
            let left = narrowed(self.context, &self.legal, more);
            self.context.legality.demands(&claim.legal).are_met_by_all(&left)
        };
        claim.allows(turns)
            && (claim.legal.iter().all(|row| self.rows.contains(row) || more.contains(row)) || is_implied())
    }

    /// Whether two turns are left for `class`, and no guess that is legal after `row` tells it apart. This
    /// is left to the checker only where guesses must fit the feedback, which leaves few of them.
    fn is_stuck(&self, class: &[Column], row: Row, turns: Option<u32>) -> bool {
        let separating =
            || self.context.scores.separating(class, &narrowed(self.context, &self.legal, &[row]));
        let must_fit = matches!(self.context.puzzle.mode, Mode::Strict | Mode::Candidates);
        must_fit && turns == Some(2) && class.len() > 2 && separating().iter().next().is_none()
    }

    /// The least cost of `class`, reached by `more` rows, by counting or by a bound on that very set.
    fn least(&self, class: &[Column], more: &[Row], turns: Option<u32>, branches: Option<u32>) -> u64 {
        let mut least = self.context.costs.counted(class, turns, branches);
        if class.len() < 2 {
            return least;
        }
        for claim in self.bounds.get(class).into_iter().flatten() {
            if claim.cost > least && self.covers(claim, more, turns) {
                least = claim.cost;
            }
        }
        least
    }

    /// What trying the members of `class` adds to its `least` cost.
    fn more_by_members(&self, class: &[Column], least: u64) -> u64 {
        let Context { costs, scores, .. } = self.context;
        if costs.counts_losses || class.len() <= 2 || least >= 2 * costs.weight_of(class) {
            return 0;
        }
        costs.by_members(scores, class).saturating_sub(least)
    }

    /// The least cost of one branch of the forced guesses. Those of its `candidates` that no lemma mentions may
    /// be left out, and then only count towards its size.
    pub fn least_at_root(&self, rows: &[Row], candidates: &[Guess], turns: Option<u32>) -> u64 {
        let Context { costs, scores, .. } = self.context;
        let class: Vec<Column> = candidates.iter().filter_map(|&answer| scores.column(answer)).collect();
        if self.cores.iter().any(|core| is_subset(&core.set, &class) && self.covers(core, rows, turns))
            || !costs.plays_on() && is_too_large(candidates.len(), turns, None)
        {
            return IMPOSSIBLE;
        }
        let least = self.least(&class, rows, turns, None);
        least + self.more_by_members(&class, least)
    }
}

/// One lemma, ready to be held against guesses.
pub struct Step<'a> {
    /// What has to be shown: its claim, less the lemmas inside it.
    pub claim: Cow<'a, Claim>,
    branches: Option<u32>,
    symmetries: &'a [Symmetry],
    pub premises: Premises<'a>,
    /// Of a bound, the legal guesses that it is about, and that nothing settles at once. `None` for all.
    open: Option<Guesses>,
}

impl<'a> Step<'a> {
    pub fn new(context: &'a Context, number: usize, lemma: &'a Lemma) -> Result<Self, String> {
        let whole = context.claims.named(number, usize::MAX)?;
        let premises = Premises::new(context, &lemma.uses, number, &whole.legal)?;
        let claim = premises.outside(whole, &lemma.inside, number)?;
        if !premises.cores.iter().all(|core| is_subset(&core.set, &claim.set)) {
            return Err("it uses a core that is not inside its set".into());
        }
        if !lemma.symmetries.iter().all(|symmetry| is_symmetric(context, &claim, symmetry)) {
            return Err("it has a symmetry that does not hold".into());
        }
        let mut step =
            Self { claim, branches: lemma.branches, symmetries: &lemma.symmetries, premises, open: None };
        if step.claim.cost != IMPOSSIBLE && !step.premises.cores.is_empty() {
            step.open = whole.turns.filter(|&turns| turns > 0).map(|turns| step.not_ruled_out(turns));
        }
        if !lemma.dominant.is_empty() {
            let open = step.open.as_ref().unwrap_or(&step.premises.legal).clone();
            step.open = Some(step.undominated(&lemma.dominant, open)?);
        }
        if whole.openers.is_some() || !step.premises.partial.is_empty() {
            step.open = Some(step.unproven_openers(step.open.as_ref().unwrap_or(&step.premises.legal)));
        }
        Ok(step)
    }

    /// Whether the symmetries turn `guess` into an earlier one. Then it fares exactly as that one does.
    fn follows_another(&self, guess: Guess) -> bool {
        let codes = self.premises.context.codes.as_ref();
        !self.symmetries.is_empty() && codes.is_some_and(|codes| codes.lead_below(self.symmetries, guess))
    }

    /// The most classes, with a win counted twice, at which a guess is sure to pass [`Step::check`].
    pub fn harmless_classes(&self) -> usize {
        let Claim { set, turns, cost, .. } = &*self.claim;
        let by_cost = self.premises.context.costs.harmless_classes(set, *turns, *cost);
        by_cost.min(self.branches.map_or(set.len(), |branches| set.len().min(branches as usize)))
    }

    /// Checks that no strategy that opens with `guess` beats the claim. `classes` is scratch space.
    pub fn check(&self, guess: Guess, classes: &mut Vec<Vec<Column>>) -> Result<(), String> {
        if self.follows_another(guess) || self.is_refuted(guess, classes)? {
            return Ok(());
        }
        Err(format!("nothing rules out the guess `{}`", self.premises.context.puzzle.game.name(guess)))
    }

    /// Whether `guess` is shown, without the symmetries, not to beat the claim. Too many branches are an error.
    pub fn is_refuted(&self, guess: Guess, classes: &mut Vec<Vec<Column>>) -> Result<bool, String> {
        let (claim, Context { puzzle, scores, .. }) = (&*self.claim, self.premises.context);
        if claim.turns == Some(0) || !self.premises.legal.contains(guess) {
            return Ok(true);
        }
        let turns = claim.turns.map(|turns| turns - 1);
        let numbers = scores.numbers(guess);
        let number = |&answer: &Column| usize::from(numbers[usize::from(answer)]);
        let is_together = |set: &[Column]| set[1..].iter().all(|answer| number(answer) == number(&set[0]));
        let leaves_core = |core: &&Claim| {
            is_together(&core.set) && self.premises.covers(core, &[scores.row(guess, core.set[0])], turns)
        };
        // A guess that splits nothing can be left out of any strategy, which only makes it shorter.
        let is_settled = self.open.as_ref().is_some_and(|open| !open.contains(guess))
            || is_together(&claim.set)
            || self.premises.cores.iter().any(leaves_core);
        let legend = scores.legend(guess);
        // No set has more branches than all the answers have.
        let most = || legend.len() - usize::from(scores.column(guess).is_some());
        if is_settled && self.branches.is_none_or(|branches| most() <= branches as usize) {
            return Ok(true);
        }
        classes.resize(classes.len().max(legend.len()), Vec::new());
        claim.set.iter().for_each(|answer| classes[number(answer)].push(*answer));
        let filled = classes
            .iter()
            .zip(legend)
            .filter(|&(class, &feedback)| !class.is_empty() && feedback != Feedback::WIN);
        let branches = filled.clone().count() as u32;
        let is_refuted = is_settled
            || self.reaches_cost(
                filled.map(|(class, &feedback)| (class.as_slice(), Row { guess, feedback })),
                turns,
            );
        classes[..legend.len()].iter_mut().for_each(Vec::clear);
        let name = puzzle.game.name(guess);
        if self.branches.is_some_and(|most| branches > most) {
            return Err(format!("`{name}` makes {branches} branches, more than it allows"));
        }
        Ok(is_refuted)
    }

    /// Whether the least costs of the `classes` of a guess, each with its row and so many `turns`, reach the claim's.
    fn reaches_cost<'c>(
        &self,
        mut classes: impl Iterator<Item = (&'c [Column], Row)>,
        turns: Option<u32>,
    ) -> bool {
        let (premises, cost) = (&self.premises, self.claim.cost);
        // Only a class that cannot be solved is of use to a core.
        if cost == IMPOSSIBLE {
            return classes.any(|(class, row)| {
                is_too_large(class.len(), turns, self.branches) || premises.is_stuck(class, row, turns)
            });
        }
        let least: Vec<_> = classes
            .map(|(class, row)| (class, premises.least(class, &[row], turns, self.branches)))
            .collect();
        let own = premises.context.costs.of_guess(&self.claim.set);
        let mut total = least.iter().fold(own, |total, &(_, least)| total.saturating_add(least));
        // Members are the slowest to try, so they come last.
        for (class, least) in least {
            if total < cost {
                total = total.saturating_add(premises.more_by_members(class, least));
            }
        }
        total >= cost
    }
}

/// Whether `symmetry` is one of the game's, and keeps the claim's set, its weights and its legal guesses.
fn is_symmetric(
    Context { puzzle, scores, codes, costs, legality, .. }: &Context,
    claim: &Claim,
    symmetry: &Symmetry,
) -> bool {
    let Some(codes) = codes.as_ref().filter(|codes| codes.have(symmetry)) else { return false };
    let stays_inside = |&answer: &Column| {
        let image = scores.column(codes.image(symmetry, scores.answer(answer)));
        image.is_some_and(|image| {
            claim.set.binary_search(&image).is_ok() && costs.weight(image) == costs.weight(answer)
        })
    };
    let is_legal = |guess| puzzle.offers(&claim.legal, guess);
    let stays_legal = |guess| !is_legal(guess) || is_legal(codes.image(symmetry, guess));
    legality.follows_the_mode()
        && claim.set.iter().all(stays_inside)
        && (puzzle.mode == Mode::Normal && puzzle.avoided.is_empty()
            || puzzle.game.guesses().all(stays_legal))
}

/// The `guesses` that `rows` leave legal.
fn narrowed<'a>(context: &Context, guesses: &'a Guesses, rows: &[Row]) -> Cow<'a, Guesses> {
    if rows.is_empty() || context.puzzle.mode == Mode::Normal && context.legality.follows_the_mode() {
        return Cow::Borrowed(guesses);
    }
    Cow::Owned(context.legality.demands(rows).keep(guesses))
}

/// Whether `inner` lies inside `outer`. Both are in rising order.
fn is_subset(inner: &[Column], outer: &[Column]) -> bool {
    inner.iter().all(|answer| outer.binary_search(answer).is_ok())
}
