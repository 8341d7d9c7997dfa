//! Finds the best guess at one position, and its rivals: exactly if there is time, else the best found.

use std::cmp::Reverse;

use super::Solver;
use super::solver::{check_limit, unless_stopped};
use super::workspace::Workspaces;
use crate::catalogue::book;
use crate::error::Result;
use crate::game::{Guess, Objective, Puzzle};
use crate::matrix::Answer;
use crate::search::{Checkpoint, Context, Journal, Reason, Searches, Solution, Status, hurried};
use crate::strategy::{Arena, Policy};
use crate::tree::{Outcome, Tree};

/// Whose advice is wanted, and how much of it.
#[derive(Clone, Copy)]
pub struct Adviser<'a> {
    pub objective: Objective,
    /// A strategy to ask instead of the exact search.
    pub player: Option<&'a Policy>,
    /// How many other guesses to assess.
    pub rivals: usize,
    /// Whether many such questions are likely to follow. Positions of middling size then share the whole game's board too,
    /// which may name another of equally good guesses than a hint does.
    pub is_one_of_many: bool,
    /// Whether it matters how many games are lost, and not only that some are.
    pub counts_losses: bool,
}

impl Adviser<'_> {
    /// Only the guess with the least total.
    pub const EXACT: Self = Self {
        objective: Objective::Average,
        player: None,
        rivals: 0,
        is_one_of_many: false,
        counts_losses: true,
    };
}

/// A next guess, and what follows from it.
#[derive(Debug, Clone, Copy)]
pub struct Assessed {
    pub guess: Guess,
    /// The figures of one strategy.
    pub outcome: Outcome,
    /// Its weighted total, or where it cannot win every game in time, the least without the limit.
    pub free_total: u64,
    /// What the candidates weigh. If they all weigh nothing, the figures take them as equally likely.
    pub weight: u64,
    /// Whether the guess is known not to be the answer.
    pub is_probe: bool,
    /// Whether no play after this guess does better.
    pub is_exact: bool,
}

impl Assessed {
    fn of(tree: &Tree, puzzle: &Puzzle, is_exact: bool) -> Self {
        let (guess, outcome) = (tree.first(), Outcome::of(tree, puzzle));
        let weight = tree.weighted().map_or(tree.games().len() as u64, |weighted| weighted.weight);
        let is_probe = !tree.games().any(|game| game.len() == 1);
        Self { guess, outcome, free_total: outcome.cost, weight, is_probe, is_exact }
    }
}

pub struct Findings {
    /// The best first. There is always one.
    pub choices: Vec<Assessed>,
    /// Whether the first is proven to be the best.
    pub is_exact: bool,
    pub trap: Option<Danger>,
}

/// A way to lose the game.
pub struct Danger {
    /// The tempting guess that leads there, or `None` if every guess does.
    pub guess: Option<Guess>,
    pub reason: Reason,
}

impl Solver {
    /// What there is to say about the position of `puzzle`, within the time limit.
    ///
    /// Where the limit on guesses is out of reach, the best guess is the one that is likeliest to win.
    pub(super) fn consult(&self, puzzle: &Puzzle, adviser: Adviser) -> Result<Findings> {
        self.consult_about(puzzle, &puzzle.open_candidates()?, adviser)
    }

    /// The same where the `candidates` are known, and the game is still open.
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
        let is_small = candidates.len()
            < self.engine.tuning.recorded_answers * if adviser.is_one_of_many { 4 } else { 1 };
        // The same position, whose candidates are quick to list again.
        let narrowed =
            &Puzzle { game: puzzle.game.with_answers(candidates.iter().copied())?, ..puzzle.clone() };
        let consult = |arena: &Arena| {
            let set = arena.context.board.answers_of(candidates);
            Consultation { arena, puzzle: narrowed, set, adviser, liking: self.liking(puzzle) }.advice()
        };
        if is_least_total && is_small && !puzzle.rows.is_empty() {
            let findings = unless_stopped(self.run_on_board(puzzle, &watch, Workspaces::shared, consult))?;
            // Which of the guesses that win most games comes first can depend on the board.
            let is_usual = |findings: &Findings| {
                !puzzle.first.is_empty() || findings.choices[0].outcome.won as usize == candidates.len()
            };
            if let Some(findings) = findings.filter(is_usual) {
                return Ok(findings);
            }
        }
        let findings = self.run_on_board(puzzle, &watch, Workspaces::own, consult);
        if adviser.player.is_some() {
            return findings;
        }
        let hurried = || {
            let tree = hurried::tree(&narrowed.then_opening(book::safe_opener(narrowed).as_slice()));
            Ok(Findings { choices: vec![Assessed::of(&tree, narrowed, false)], is_exact: false, trap: None })
        };
        unless_stopped(findings)?.map_or_else(|| self.run(hurried), Ok)
    }
}

fn from_book(puzzle: &Puzzle, rivals: usize) -> Option<Findings> {
    let games = puzzle.game.answers().len();
    let assessed = |book::Entry { guess, total, worst }| Assessed {
        guess,
        outcome: Outcome { total, worst, won: games as u32, cost: total, lost: 0 },
        free_total: total,
        weight: games as u64,
        is_probe: !puzzle.game.is_answer(guess),
        is_exact: true,
    };
    let choices: Vec<Assessed> =
        book::openers(puzzle).into_iter().take(rivals.saturating_add(1)).map(assessed).collect();
    (!choices.is_empty()).then_some(Findings { choices, is_exact: true, trap: None })
}

pub(super) struct Consultation<'a> {
    pub arena: &'a Arena<'a>,
    pub puzzle: &'a Puzzle,
    /// The candidates, as columns of the board.
    pub set: Vec<Answer>,
    pub adviser: Adviser<'a>,
    /// As [`Solver::liking`].
    pub liking: &'a [u8],
}

impl Consultation<'_> {
    pub fn searches(&self) -> &Searches {
        self.arena.searches()
    }

    pub fn is_on_shared_board(&self) -> bool {
        self.arena.context.board.played < self.puzzle.rows.len()
    }

    pub fn opening_with(&self, guess: Guess) -> Puzzle {
        self.puzzle.clone().with_first([guess])
    }

    fn advice(&self) -> Result<Findings> {
        let (best, lost) = self.best()?;
        let mut advice = Findings {
            choices: vec![best],
            is_exact: best.is_exact,
            trap: lost.map(|reason| Danger { guess: None, reason }),
        };
        if self.adviser.rivals == 0 || !self.puzzle.first.is_empty() || self.set.len() == 1 {
            return Ok(advice);
        }
        if advice.trap.is_none() {
            advice.trap = self.trap();
        }
        for guess in self.rivals(best) {
            let context = Context { watch: &self.arena.context.watch.for_share(0.3), ..self.arena.context };
            let rival = unless_stopped(self.assess(context, &self.opening_with(guess), None))?;
            advice.choices.extend(rival.map(|(rival, _)| rival));
        }
        // A strategy's own choice stays first, and so does one that is proven best or known to be safe.
        let is_known_safe =
            best.outcome.won as usize != self.set.len() && book::safe_opener(self.puzzle).is_some();
        let fixed = usize::from(advice.is_exact || self.adviser.player.is_some() || is_known_safe);
        advice.choices[fixed..].sort_by_key(
            |&Assessed { outcome: Outcome { cost, worst, won, lost, .. }, is_probe, .. }| {
                let depth = if self.adviser.objective == Objective::Worst { worst } else { 0 };
                (lost, Reverse(won), depth, cost, worst, is_probe)
            },
        );
        Ok(advice)
    }

    /// Makes sure of the win first, and improves on that in the time that is left.
    fn best(&self) -> Result<(Assessed, Option<Reason>)> {
        let context = self.arena.context;
        if self.adviser.player.is_some() || self.puzzle.limit.is_none() || !context.watch.has_deadline() {
            return self.assess(context, self.puzzle, None);
        }
        let opened = &self.puzzle.then_opening(book::safe_opener(self.puzzle).as_slice());
        match self.searches().any_tree(Context { watch: &context.watch.lenient(), ..context }, opened) {
            Ok(tree) => self.assess(context, self.puzzle, tree),
            // The figures of a safe opener fall short, but it is the one to play.
            Err(_) => self
                .assess(context, opened, None)
                .map(|(best, _)| (Assessed { is_exact: false, ..best }, None)),
        }
    }

    /// How `puzzle` is best played, and why it is lost if it is. `known` is a tree to improve on.
    fn assess(
        &self,
        context: Context,
        puzzle: &Puzzle,
        known: Option<Tree>,
    ) -> Result<(Assessed, Option<Reason>)> {
        if let Some(player) = self.adviser.player {
            let watch = &self.arena.context.watch.lenient();
            let arena = Arena { context: Context { watch, ..context }, ..*self.arena };
            let tree = arena.tree(puzzle, player, context.board.everyone(), 0)?;
            return Ok((Assessed::of(&tree, puzzle, false), None));
        }
        let trees = known.into_iter().map(|tree| tree.for_puzzle(puzzle)).collect();
        let journal =
            Journal::new(Checkpoint { trees, ..Checkpoint::empty(puzzle, self.adviser.objective, None) });
        let solution = self.searches().solve(context, &journal)?;
        let Some(tree) = solution.tree() else {
            return Ok((self.past_the_limit(context, &solution)?, solution.reason));
        };
        let mut best = Assessed::of(tree, puzzle, solution.status == Status::Optimal);
        if best.is_exact && puzzle.first.is_empty() && self.adviser.objective == Objective::Average {
            let recommended = self.searches().recommended(
                context,
                tree,
                self.is_on_shared_board() || self.adviser.is_one_of_many,
                self.liking,
            );
            best.guess = recommended.unwrap_or(best.guess);
            best.is_probe = !context.board.is_among(best.guess, &self.set);
        }
        Ok((best, None))
    }

    /// The play that loses least, where the `failed` search has no tree that wins every game.
    fn past_the_limit(&self, context: Context, failed: &Solution) -> Result<Assessed> {
        /// A review needs the least total without the limit too. A hint takes the time for it up to this many answers,
        /// since it may lose no more and end sooner.
        const FEW: usize = 32;
        let (puzzle, is_lost) = (&failed.puzzle, failed.status == Status::Impossible);
        let half = Context { watch: &context.watch.for_share(0.8), ..context };
        let fewest = (is_lost && puzzle.turns_left() > Some(0) && self.adviser.counts_losses)
            .then(|| self.searches().solution(half, puzzle, Objective::Losses));
        let fewest = fewest.transpose()?;
        if let Some(Solution { tree: Some(tree), status, .. }) = &fewest
            && self.adviser.rivals > 0
            && self.set.len() > FEW
        {
            return Ok(Assessed::of(tree, puzzle, *status == Status::Optimal));
        }
        let mut unlimited = puzzle.clone().with_max_guesses(None);
        unlimited.first.extend(
            fewest.iter().flat_map(Solution::tree).filter(|_| puzzle.first.is_empty()).map(Tree::first),
        );
        let free = self.searches().solution(context, &unlimited, self.adviser.objective)?;

        let is_exact =
            is_lost && fewest.iter().chain([&free]).all(|solution| solution.status == Status::Optimal);
        let free =
            Assessed::of(free.tree().expect("without a limit there is always a tree"), puzzle, is_exact);
        let careful = fewest.iter().flat_map(Solution::tree).map(|tree| Outcome::of(tree, puzzle));
        let outcome = [free.outcome]
            .into_iter()
            .chain(careful)
            .min_by_key(|outcome| (outcome.lost, Reverse(outcome.won)));
        Ok(Assessed { outcome: outcome.unwrap_or(free.outcome), ..free })
    }
}
