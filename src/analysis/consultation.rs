//! Finds the best guess at one position, and its rivals: exactly if there is time, else the best found.

use super::Solver;
use super::incumbents::Incumbents;
use super::solver::{check_limit, unless_stopped};
use super::workspace::Workspaces;
use crate::catalogue::book;
use crate::error::Result;
use crate::game::{Guess, Objective, Puzzle};
use crate::matrix::Answer;
use crate::search::{Context, Incumbent, Method, Searches, Start, Status, Trap};
use crate::strategy::{Arena, Policy};
use crate::tree::{Outcome, Tree};
use crate::tuning;

/// Whose advice is wanted, and how much of it.
#[derive(Clone, Copy)]
pub struct Adviser<'a> {
    pub objective: Objective,
    /// A strategy to ask instead of the exact search.
    pub player: Option<&'a Policy>,
    /// How many other guesses to assess.
    pub rivals: usize,
    /// Whether many such questions are likely to follow. Positions of middling size then share the whole game's matrix too,
    /// which may name another of equally good guesses than a hint does.
    pub is_one_of_many: bool,
}

impl Adviser<'_> {
    /// Only the guess with the least total.
    pub const EXACT: Self =
        Self { objective: Objective::Average, player: None, rivals: 0, is_one_of_many: false };
}

/// A next guess, and what follows from it.
#[derive(Debug, Clone, Copy)]
pub struct Assessed {
    pub guess: Guess,
    /// The figures of one strategy.
    pub outcome: Outcome,
    /// Its weighted total, or where it cannot win every game in time, the least without the limit.
    pub free_total: u64,
    /// The least and the most that `free_total` could be if the search had finished.
    pub bounds: [u64; 2],
    /// What the candidates weigh. If they all weigh nothing, the figures take them as equally likely.
    pub weight: u64,
    /// Whether the guess is known not to be the answer.
    pub is_probe: bool,
    /// Whether no play after this guess does better.
    pub is_exact: bool,
    pub method: Method,
}

impl Assessed {
    fn of((tree, method): (&Tree, Method), puzzle: &Puzzle, is_exact: bool) -> Self {
        let (guess, outcome) = (tree.first(), Outcome::of(tree, puzzle));
        let weight = tree.weight();
        let is_probe = !tree.games().any(|game| game.len() == 1);
        // No game takes less than one guess, or more than the forced ones and one for each candidate.
        let longest = (tree.games().len() + puzzle.first.len() + 1) as u64;
        let bounds = if is_exact { [outcome.cost; 2] } else { [weight, weight.saturating_mul(longest)] };
        Self { guess, outcome, free_total: outcome.cost, bounds, weight, is_probe, is_exact, method }
    }

    fn best_of(incumbent: &Incumbent) -> Self {
        Self::of((&incumbent.tree(), incumbent.method()), incumbent.puzzle(), false)
    }
}

pub struct Findings {
    /// The best first. There is always one.
    pub choices: Vec<Assessed>,
    /// Whether the first is proven to be the best.
    pub is_exact: bool,
    pub trap: Option<Trap>,
}

impl Solver {
    /// What there is to say about the position of `puzzle`, within the time limit.
    ///
    /// Where the limit on guesses is out of reach, the best guess is the one that is likeliest to win.
    pub(super) fn consult(&self, puzzle: &Puzzle, adviser: Adviser) -> Result<Findings> {
        self.consult_about(puzzle, &puzzle.open_candidates()?, adviser)
    }

    /// [`Solver::consult`] where the `candidates` are known, and the game is still open.
    pub(super) fn consult_about(
        &self,
        puzzle: &Puzzle,
        candidates: &[Guess],
        adviser: Adviser,
    ) -> Result<Findings> {
        check_limit(puzzle.limit, adviser.objective)?;
        // The advice for the least total is for the fewest losses too, wherever there are any.
        let objective =
            if adviser.objective == Objective::Losses { Objective::Average } else { adviser.objective };
        let (adviser, is_weightless) =
            (Adviser { objective, ..adviser }, puzzle.game.weight_of(candidates) == 0);
        let puzzle = if is_weightless {
            &Puzzle { game: puzzle.game.without_weights(), ..puzzle.clone() }
        } else {
            puzzle
        };
        let is_least_total = adviser.player.is_none() && adviser.objective == Objective::Average;
        if let Some(findings) = is_least_total.then(|| from_book(puzzle, adviser.rivals)).flatten() {
            return Ok(findings);
        }
        let watch = self.watch()?;
        let is_small = candidates.len() < self.engine.tuning.recorded_answers;
        // The same position, whose candidates are quick to list again.
        let narrowed =
            &Puzzle { game: puzzle.game.with_answers(candidates.iter().copied())?, ..puzzle.clone() };
        let incumbent = self.incumbents().take(narrowed, adviser.objective);
        let consult = |arena: &Arena| {
            let (set, commonness) = (arena.context.matrix.answers_of(candidates), self.commonness(puzzle));
            Consultation { arena, puzzle: narrowed, set, adviser, commonness, incumbents: self.incumbents() }
                .advice(&incumbent)
        };
        let mut findings = None;
        if is_least_total && is_small && !puzzle.rows.is_empty() {
            // Which of the guesses that win most games comes first can depend on the matrix.
            let is_usual = |findings: &Findings| {
                !puzzle.first.is_empty() || findings.choices[0].outcome.won as usize == candidates.len()
            };
            findings = unless_stopped(self.run_on_matrix(puzzle, &watch, Workspaces::shared, consult))?
                .filter(is_usual);
        }
        let findings = match (findings, adviser.player) {
            (Some(findings), _) => Some(findings),
            (None, Some(player)) => {
                let is_light = player.is_light
                    && (adviser.rivals == 0
                        || candidates.len() > tuning::RIVAL_ANSWERS && player.score.is_some());
                let on_stored = (!is_light)
                    .then(|| unless_stopped(self.run_on_matrix(puzzle, &watch, Workspaces::own, consult)));
                match on_stored.transpose()?.flatten() {
                    None if player.is_light => {
                        unless_stopped(self.run_on_matrix(puzzle, &watch, Workspaces::light, consult))?
                    }
                    findings => findings,
                }
            }
            (None, None) => self.search_or_play_scores(puzzle, (&watch, &incumbent), consult)?.ok(),
        };
        let findings = findings.map_or_else(|| self.run(|| Ok(Findings::of(&incumbent))), Ok)?;
        if !findings.is_exact && adviser.player.is_none() {
            self.incumbents().keep(incumbent);
        }
        Ok(findings)
    }
}

impl Findings {
    /// All that there is to say where no search could begin.
    fn of(incumbent: &Incumbent) -> Self {
        Self { choices: vec![Assessed::best_of(incumbent)], is_exact: false, trap: None }
    }
}

fn from_book(puzzle: &Puzzle, rivals: usize) -> Option<Findings> {
    let games = puzzle.game.answers().len();
    let assessed = |book::Entry { guess, total, worst }| Assessed {
        guess,
        outcome: Outcome { total, worst, won: games as u32, cost: total, lost: 0 },
        free_total: total,
        bounds: [total; 2],
        weight: games as u64,
        is_probe: !puzzle.game.is_answer(guess),
        is_exact: true,
        method: Method::Book,
    };
    let choices: Vec<Assessed> =
        book::openers(puzzle).into_iter().take(rivals.saturating_add(1)).map(assessed).collect();
    (!choices.is_empty()).then_some(Findings { choices, is_exact: true, trap: None })
}

pub(super) struct Consultation<'a> {
    pub arena: &'a Arena<'a>,
    pub puzzle: &'a Puzzle,
    /// The candidates, as columns of the matrix.
    pub set: Vec<Answer>,
    pub adviser: Adviser<'a>,
    /// As [`Solver::commonness`].
    pub commonness: &'a [u8],
    pub incumbents: &'a Incumbents,
}

impl Consultation<'_> {
    pub fn searches(&self) -> &Searches {
        self.arena.searches()
    }

    pub fn is_on_shared_matrix(&self) -> bool {
        self.arena.context.matrix.played < self.puzzle.rows.len()
    }

    pub fn opening_with(&self, guess: Guess) -> Puzzle {
        self.puzzle.clone().with_first([guess])
    }

    fn advice(&self, incumbent: &Incumbent) -> Result<Findings> {
        let (best, lost) = self.best(incumbent)?;
        let mut advice = Findings { choices: vec![best], is_exact: best.is_exact, trap: lost };
        if self.adviser.rivals == 0 || !self.puzzle.first.is_empty() || self.set.len() == 1 {
            return Ok(advice);
        }
        if advice.trap.is_none() {
            advice.trap = self.trap();
        }
        let rivals = self.rivals(best);
        for (at, &guess) in rivals.iter().enumerate() {
            let watch = &self.arena.context.watch.for_share(1.0 / (rivals.len() - at) as f64);
            advice.choices.extend(self.rival(Context { watch, ..self.arena.context }, guess)?);
        }
        // A strategy's own choice stays first, and so does one that is proven best.
        let fixed = usize::from(advice.is_exact || self.adviser.player.is_some());
        advice.choices[fixed..].sort_by_key(
            |&Assessed { outcome: Outcome { cost, worst, won, lost, .. }, is_probe, .. }| {
                let depth = if self.adviser.objective.is_by_depth() { worst } else { 0 };
                (lost, (won as usize) < self.set.len(), depth, cost, worst, is_probe)
            },
        );
        Ok(advice)
    }

    fn best(&self, incumbent: &Incumbent) -> Result<(Assessed, Option<Trap>)> {
        let (context, size) = (self.arena.context, self.set.len());
        if let Some(player) = self.adviser.player {
            return Ok((self.played_by(player, self.puzzle)?, None));
        }
        if let Some(opener) = book::safe_opener(self.puzzle).filter(|_| context.watch.has_deadline()) {
            incumbent.play_scores(context.matrix, context.watch, &Start::all(context.matrix, self.puzzle));
            let lenient = Context { watch: &context.watch.lenient(), ..context };
            if !incumbent.fits()
                && let Ok(Some(tree)) = self.searches().any_tree(lenient, &self.opening_with(opener))
            {
                incumbent.offer_tree(&tree, Method::Search);
            }
        }
        // So large a position has no time for rivals, which leaves some of the grace for making sure of the win.
        if size > tuning::RIVAL_ANSWERS
            && context.watch.has_deadline()
            && self.adviser.objective == Objective::Average
        {
            self.searches().secure(Context { watch: &context.watch.mostly_lenient(), ..context }, incumbent);
        }
        // A search that is unlikely to finish leaves some of the time to the rivals.
        let is_shared = self.adviser.rivals > 0
            && self.puzzle.first.is_empty()
            && (tuning::INEXACT_HINT_ANSWERS..=tuning::RIVAL_ANSWERS).contains(&size);
        self.assess(
            Context { watch: &context.watch.for_share(if is_shared { 0.8 } else { 1.0 }), ..context },
            incumbent,
        )
    }

    /// What follows from `guess`, unless the time is too short even for the scores.
    fn rival(&self, context: Context, guess: Guess) -> Result<Option<Assessed>> {
        let opened = &self.opening_with(guess);
        if let Some(player) = self.adviser.player {
            return unless_stopped(self.played_by(player, opened));
        }
        let incumbent = self.incumbents.take(opened, self.adviser.objective);
        if context.watch.lenient().is_late() && !incumbent.has_played_scores() {
            return Ok(None);
        }
        let (rival, _) = self.assess(context, &incumbent)?;
        let is_worth_showing = rival.is_exact || incumbent.has_played_scores();
        if !rival.is_exact {
            self.incumbents.keep(incumbent);
        }
        Ok(is_worth_showing.then_some(rival))
    }

    fn played_by(&self, player: &Policy, puzzle: &Puzzle) -> Result<Assessed> {
        let context = Context { watch: &self.arena.context.watch.lenient(), ..self.arena.context };
        let tree = Arena { context, ..*self.arena }.tree(puzzle, player, context.matrix.everyone(), 0)?;
        Ok(Assessed::of((&tree, Method::Given), puzzle, false))
    }

    /// How the puzzle of `incumbent` is best played, and why it is lost if it is.
    fn assess(&self, context: Context, incumbent: &Incumbent) -> Result<(Assessed, Option<Trap>)> {
        let (puzzle, solution) =
            (incumbent.puzzle(), self.searches().improve(context, incumbent, self.adviser.objective)?);
        let tree = match (solution.status, solution.tree().zip(solution.method)) {
            (Status::Impossible, _) => {
                return Ok((self.past_the_limit(context, incumbent)?, solution.reason));
            }
            (Status::Optimal, Some(tree)) => tree,
            _ => {
                let mut best = Assessed::best_of(incumbent);
                if incumbent.fits() && solution.minimize == Objective::Average {
                    best.bounds = [best.weight.max(solution.lower_bound as u64), best.free_total];
                }
                return Ok((best, None));
            }
        };
        let mut best = Assessed::of(tree, puzzle, true);
        if puzzle.first.is_empty() && self.adviser.objective == Objective::Average {
            let is_shared = self.is_on_shared_matrix() || self.adviser.is_one_of_many;
            best.guess = self
                .searches()
                .recommended(context, tree.0, is_shared, self.commonness)
                .unwrap_or(best.guess);
            best.is_probe = !context.matrix.is_among(best.guess, &self.set);
        }
        Ok((best, None))
    }

    /// The play that loses least, where no tree for the puzzle of `incumbent` wins every game.
    fn past_the_limit(&self, context: Context, incumbent: &Incumbent) -> Result<Assessed> {
        let puzzle = incumbent.puzzle();
        let is_enough = self.adviser.rivals > 0 && self.set.len() > tuning::UNLIMITED_HINT_ANSWERS;
        let share = Context { watch: &context.watch.for_share(if is_enough { 1.0 } else { 0.8 }), ..context };
        let careful =
            (puzzle.turns_left() > Some(0)).then(|| self.fewest_losses(share, incumbent)).transpose()?;
        if let Some(careful) = careful.filter(|_| is_enough) {
            return Ok(careful);
        }
        let mut unlimited = puzzle.clone().with_max_guesses(None);
        unlimited.first.extend(careful.filter(|_| puzzle.first.is_empty()).map(|careful| careful.guess));
        let objective = self.adviser.objective;
        let free = self.searches().improve(context, &Incumbent::new(&unlimited, objective), objective)?;
        let is_exact = free.status == Status::Optimal && careful.is_none_or(|careful| careful.is_exact);
        let tree = free.tree().zip(free.method).expect("without a limit there is always a tree");
        let free = Assessed::of(tree, puzzle, is_exact);
        let merit = |own: &Assessed| {
            (own.outcome.lost, (own.outcome.won as usize) < self.set.len(), own.outcome.cost)
        };
        let Assessed { outcome, method, .. } =
            careful.filter(|careful| merit(careful) < merit(&free)).unwrap_or(free);
        Ok(Assessed { outcome, method, ..free })
    }

    fn fewest_losses(&self, context: Context, incumbent: &Incumbent) -> Result<Assessed> {
        // The search does not count guesses, so a score that loses no more may end sooner.
        incumbent.play_scores(context.matrix, context.watch, &Start::all(context.matrix, incumbent.puzzle()));
        let (earlier, method) = (incumbent.tree(), incumbent.method());
        let solution = self.searches().improve(context, incumbent, Objective::Losses)?;
        incumbent.offer_tree(&earlier, method);
        Ok(Assessed { is_exact: solution.status == Status::Optimal, ..Assessed::best_of(incumbent) })
    }
}
