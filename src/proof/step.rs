//! The reasoning that a proof may use: why one guess cannot beat one lemma.
//!
//! Everything rests on one fact. A strategy for a set also solves each subset, and stays legal when
//! more guesses are allowed. So what holds for a set holds with more answers, fewer legal guesses
//! or fewer turns.

use std::borrow::Cow;

use ahash::AHashMap;

use super::Lemma;
use super::claim::{Claim, Context, IMPOSSIBLE};
use super::legal::Guesses;
use super::scores::Column;
use crate::game::{Feedback, Guess, Mode, Row, Symmetry};

/// The least total for `size` answers by counting alone: each position wins at most one game, and
/// leads to at most `branches` positions on the next turn.
fn floor(size: usize, turns: Option<u32>, branches: Option<u32>) -> u64 {
    let (mut left, mut positions, mut turn, mut total) = (size as u64, 1_u64, 0, 0);
    while left > 0 {
        if turns == Some(turn) || positions == 0 {
            return IMPOSSIBLE;
        }
        total += left;
        left -= positions.min(left);
        positions = positions.saturating_mul(branches.unwrap_or(u32::MAX).into());
        turn += 1;
    }
    total
}

/// The earlier lemmas that one lemma, or the root, names.
pub struct Premises<'a> {
    pub context: &'a Context<'a>,
    pub cores: Vec<&'a Claim>,
    bounds: AHashMap<&'a [Column], Vec<&'a Claim>>,
    /// The rows that restrict the guesses where these premises are used, and those guesses.
    rows: &'a [Row],
    pub legal: Cow<'a, Guesses>,
}

impl<'a> Premises<'a> {
    /// Only lemmas numbered below `before` may be named, which rules out circles.
    pub fn new(context: &'a Context, uses: &[usize], before: usize, rows: &'a [Row]) -> Result<Self, String> {
        let (mut cores, mut bounds) = (Vec::new(), AHashMap::<_, Vec<_>>::new());
        for &number in uses {
            match context.claims[..before].get(number) {
                Some(claim) if claim.cost == IMPOSSIBLE => cores.push(claim),
                Some(claim) => bounds.entry(claim.set.as_slice()).or_default().push(claim),
                None => return Err(format!("it uses lemma {number}, which does not come before it")),
            }
        }
        let legal = narrowed(context, &context.legality.all, rows);
        Ok(Self { context, cores, bounds, rows, legal })
    }

    /// Does `claim` allow at least the turns, and the guesses, that are left after `more` rows?
    pub fn covers(&self, claim: &Claim, more: &[Row], turns: Option<u32>) -> bool {
        let is_implied = || {
            let left = narrowed(self.context, &self.legal, more);
            self.context.legality.demands(&claim.legal).are_met_by_all(&left)
        };
        claim.allows(turns)
            && (claim.legal.iter().all(|row| self.rows.contains(row) || more.contains(row)) || is_implied())
    }

    /// Are two turns left for `class`, and does no guess that is legal after `row` tell it apart? This
    /// is left to the checker only where guesses must fit the feedback, which leaves few of them.
    fn is_stuck(&self, class: &[Column], row: Row, turns: Option<u32>) -> bool {
        let separating =
            || self.context.scores.separating(class, &narrowed(self.context, &self.legal, &[row]));
        let must_fit = matches!(self.context.puzzle.mode, Mode::Strict | Mode::Candidates);
        must_fit && turns == Some(2) && class.len() > 2 && separating().iter().next().is_none()
    }

    /// The least total of `class`, reached by `more` rows, by counting or by a bound on that very set.
    fn least(&self, class: &[Column], more: &[Row], turns: Option<u32>, branches: Option<u32>) -> u64 {
        let mut least = floor(class.len(), turns, branches);
        if class.len() < 2 {
            return least;
        }
        for claim in self.bounds.get(class).into_iter().flatten() {
            if claim.cost > least && self.covers(claim, more, turns) {
                least = claim.cost;
            }
        }
        // A total of 2n − 1 takes a first guess that can win and that tells all the others apart.
        let perfect = 2 * class.len() as u64 - 1;
        if least == perfect && !self.context.scores.has_separating_member(class) {
            perfect + 1
        } else {
            least
        }
    }

    /// The least total of one branch of the forced guesses.
    pub fn least_at_root(&self, rows: &[Row], candidates: &[Guess], turns: Option<u32>) -> u64 {
        let class: Vec<Column> =
            candidates.iter().filter_map(|&answer| self.context.scores.column(answer)).collect();
        if self.cores.iter().any(|core| is_subset(&core.set, &class) && self.covers(core, rows, turns)) {
            return IMPOSSIBLE;
        }
        floor(candidates.len(), turns, None).max(self.least(&class, rows, turns, None))
    }
}

/// One lemma, ready to be held against guesses.
pub struct Step<'a> {
    pub claim: &'a Claim,
    branches: Option<u32>,
    symmetries: &'a [Symmetry],
    pub premises: Premises<'a>,
}

impl<'a> Step<'a> {
    pub fn new(context: &'a Context, number: usize, lemma: &'a Lemma) -> Result<Self, String> {
        let claim = &context.claims[number];
        let premises = Premises::new(context, &lemma.uses, number, &claim.legal)?;
        if !premises.cores.iter().all(|core| is_subset(&core.set, &claim.set)) {
            return Err("it uses a core that is not inside its set".into());
        }
        if !lemma.symmetries.iter().all(|symmetry| is_symmetric(context, claim, symmetry)) {
            return Err("it has a symmetry that does not hold".into());
        }
        Ok(Self { claim, branches: lemma.branches, symmetries: &lemma.symmetries, premises })
    }

    /// Do the symmetries turn `guess` into an earlier one? Then it fares exactly as that one does.
    fn follows_another(&self, guess: Guess) -> bool {
        let codes = self.premises.context.codes.as_ref();
        codes.is_some_and(|codes| codes.lead_below(self.symmetries, guess))
    }

    /// A guess that makes at most this many classes, with a win counted twice, passes
    /// [`Step::check`] for sure.
    pub fn harmless_classes(&self) -> usize {
        let size = self.claim.set.len();
        // A class of c costs at least 2c − 1, so k classes cost at least 3n − k.
        let by_cost = (3 * size as u64).saturating_sub(self.claim.cost) as usize;
        // With two turns, a class of two or more is lost.
        let by_turns = if self.claim.turns.is_some_and(|turns| turns <= 2) { size - 1 } else { 0 };
        by_cost.max(by_turns).min(self.branches.map_or(size, |branches| size.min(branches as usize)))
    }

    /// Checks that no strategy that opens with `guess` beats the claim. `classes` is scratch space.
    pub fn check(&self, guess: Guess, classes: &mut Vec<Vec<Column>>) -> Result<(), String> {
        let (claim, Context { puzzle, scores, .. }) = (self.claim, self.premises.context);
        if claim.turns == Some(0) || !self.premises.legal.contains(guess) {
            return Ok(());
        }
        let turns = claim.turns.map(|turns| turns - 1);
        let numbers = scores.numbers(guess);
        let number = |&answer: &Column| usize::from(numbers[usize::from(answer)]);
        let is_together = |set: &[Column]| set[1..].iter().all(|answer| number(answer) == number(&set[0]));
        let is_lost = |core: &&Claim| {
            is_together(&core.set) && self.premises.covers(core, &[scores.row(guess, core.set[0])], turns)
        };
        // A guess that splits nothing can be left out of any strategy, which only makes it shorter.
        let is_settled = is_together(&claim.set) || self.premises.cores.iter().any(is_lost);
        if is_settled && self.branches.is_none() {
            return Ok(());
        }

        let legend = scores.legend(guess);
        classes.resize(classes.len().max(legend.len()), Vec::new());
        claim.set.iter().for_each(|answer| classes[number(answer)].push(*answer));
        let (mut total, mut branches) = (claim.set.len() as u64, 0);
        for (class, &feedback) in classes.iter_mut().zip(legend).filter(|(class, _)| !class.is_empty()) {
            if feedback != Feedback::WIN {
                let row = Row { guess, feedback };
                total = total.saturating_add(match claim.cost {
                    // Only a class that cannot be solved is of use to a core.
                    IMPOSSIBLE if total < IMPOSSIBLE && self.premises.is_stuck(class, row, turns) => {
                        IMPOSSIBLE
                    }
                    IMPOSSIBLE => floor(class.len(), turns, self.branches),
                    _ => self.premises.least(class, &[row], turns, self.branches),
                });
                branches += 1;
            }
            class.clear();
        }
        let name = puzzle.game.name(guess);
        if self.branches.is_some_and(|most| branches > most) {
            return Err(format!("`{name}` makes {branches} branches, more than it allows"));
        }
        if !is_settled && total < claim.cost && !self.follows_another(guess) {
            return Err(format!("nothing rules out the guess `{name}`"));
        }
        Ok(())
    }
}

/// Is `symmetry` one of the game's, and does it map the claim's set and legal guesses into themselves?
fn is_symmetric(Context { puzzle, scores, codes, .. }: &Context, claim: &Claim, symmetry: &Symmetry) -> bool {
    let Some(codes) = codes.as_ref().filter(|codes| codes.have(symmetry)) else { return false };
    let stays_inside = |&answer: &Column| {
        let image = scores.column(codes.image(symmetry, scores.answers[usize::from(answer)]));
        image.is_some_and(|image| claim.set.binary_search(&image).is_ok())
    };
    let is_legal = |guess| puzzle.allows(&claim.legal, guess);
    let stays_legal = |guess| !is_legal(guess) || is_legal(codes.image(symmetry, guess));
    claim.set.iter().all(stays_inside)
        && (puzzle.mode == Mode::Normal || puzzle.game.guesses().all(stays_legal))
}

/// Those of `guesses` that `rows` leave legal.
fn narrowed<'a>(context: &Context, guesses: &'a Guesses, rows: &[Row]) -> Cow<'a, Guesses> {
    if rows.is_empty() || context.puzzle.mode == Mode::Normal {
        return Cow::Borrowed(guesses);
    }
    Cow::Owned(context.legality.demands(rows).keep(guesses))
}

/// Both sets are in rising order.
fn is_subset(inner: &[Column], outer: &[Column]) -> bool {
    inner.iter().all(|answer| outer.binary_search(answer).is_ok())
}
