//! The best guess at one position, and its rivals: exactly if there is time, else the best found.

use std::cmp::Reverse;

use super::play::{self, Outcome};
use super::position::Arena;
use super::{Player, Strategy, book};
use crate::error::Result;
use crate::game::{Guess, Objective, Puzzle};
use crate::search::{Context, Engine, Reason, Searches, Start, Status, most_wins, order};

/// The share of the time that finding rivals or a trap may take. The advice stands without them.
const ASIDE: f64 = 0.05;

/// Whose advice is wanted, and how much of it.
#[derive(Clone, Copy)]
pub struct Adviser<'a> {
    pub objective: Objective,
    /// A strategy to ask instead of the exact search.
    pub player: Option<&'a Player>,
    /// How many other guesses to assess.
    pub rivals: usize,
}

impl Adviser<'_> {
    /// Only the guess with the least total.
    pub const EXACT: Self = Self { objective: Objective::Average, player: None, rivals: 0 };
}

/// A next guess, and what follows from it.
#[derive(Debug, Clone, Copy)]
pub struct Choice {
    pub guess: Guess,
    pub outcome: Outcome,
    /// Whether the guess is known not to be the answer.
    pub is_probe: bool,
    /// Whether no play after this guess does better.
    pub is_exact: bool,
}

pub struct Advice {
    /// The best first. There is always one.
    pub choices: Vec<Choice>,
    /// Whether the first is proven to be the best.
    pub is_exact: bool,
    pub trap: Option<Trap>,
}

/// A way to lose the game.
pub struct Trap {
    /// The tempting guess that leads there, or `None` if every guess does.
    pub guess: Option<Guess>,
    pub reason: Reason,
}

impl Engine {
    /// Advice for the position of `puzzle`, within the engine's time limit.
    ///
    /// Where the limit on guesses is out of reach, the best guess is the one that wins most games.
    pub(crate) fn advise(&self, puzzle: &Puzzle, adviser: Adviser) -> Result<Advice> {
        if adviser.player.is_none() && adviser.objective == Objective::Average {
            let choices: Vec<Choice> = book::openers(puzzle).into_iter().take(1 + adviser.rivals).collect();
            if !choices.is_empty() {
                return Ok(Advice { choices, is_exact: true, trap: None });
            }
        }
        self.on_board(puzzle, |context| {
            Consultation { arena: &Arena::new(context), puzzle, adviser }.advice()
        })
    }

    /// What `strategy` plays at the position of `puzzle`.
    pub(crate) fn ask(&self, puzzle: &Puzzle, strategy: &dyn Strategy, seed: u64) -> Result<Guess> {
        if let Some(&guess) =
            puzzle.then_opening(strategy.opening()).first.iter().find(|&&guess| puzzle.allows(&[], guess))
        {
            return Ok(guess);
        }
        let puzzle = &puzzle.clone().with_first([]);
        self.on_board(puzzle, |context| {
            let start = &Start::all(context.board, puzzle)[0];
            Arena::new(context).at(puzzle, start, seed, |position| play::next_guess(strategy, position))
        })
    }
}

struct Consultation<'a> {
    arena: &'a Arena<'a>,
    puzzle: &'a Puzzle,
    adviser: Adviser<'a>,
}

impl Consultation<'_> {
    fn searches(&self) -> &Searches {
        self.arena.exact.get(self.arena.context)
    }

    fn opening_with(&self, guess: Guess) -> Puzzle {
        self.puzzle.clone().with_first([guess])
    }

    fn advice(&self) -> Result<Advice> {
        let (best, lost) = self.assess(self.puzzle, 1.0)?;
        let mut advice = Advice {
            choices: vec![best],
            is_exact: best.is_exact,
            trap: lost.map(|reason| Trap { guess: None, reason }),
        };
        if self.adviser.rivals == 0 || !self.puzzle.first.is_empty() || self.arena.context.board.width() == 1
        {
            return Ok(advice);
        }
        if advice.trap.is_none() {
            advice.trap = self.trap();
        }
        for guess in self.rivals(best) {
            advice.choices.push(self.assess(&self.opening_with(guess), 0.3)?.0);
        }
        // A strategy's own choice stays first, and so does one that is proven best.
        let fixed = usize::from(advice.is_exact || self.adviser.player.is_some());
        advice.choices[fixed..].sort_by_key(
            |&Choice { outcome: Outcome { total, worst, won }, is_probe, .. }| {
                (
                    Reverse(won),
                    if self.adviser.objective == Objective::Worst { worst } else { 0 },
                    total,
                    worst,
                    is_probe,
                )
            },
        );
        Ok(advice)
    }

    /// How `puzzle` is best played, as far as `share` of the time left shows, and why it is lost if it is.
    fn assess(&self, puzzle: &Puzzle, share: f64) -> Result<(Choice, Option<Reason>)> {
        let whole = self.arena.context;
        let context = Context { watch: &whole.watch.for_share(share), ..whole };
        let (board, objective) = (context.board, self.adviser.objective);
        let choice = |tree: &crate::tree::Tree, is_exact| Choice {
            guess: tree.first(),
            outcome: Outcome::of(tree, puzzle),
            is_probe: board.answer_of(tree.first()).is_none(),
            is_exact,
        };
        if let Some(player) = self.adviser.player {
            // The clock is for the exact search. A strategy always plays to the end.
            let watch = &whole.watch.without_deadline();
            let arena = Arena::new(Context { watch, ..whole });
            return Ok((choice(&arena.tree(puzzle, player, board.everyone(), 0)?, false), None));
        }
        let solution = self.searches().solution(context, puzzle, objective)?;
        if let Some(tree) = solution.tree() {
            return Ok((choice(tree, solution.status == Status::Optimal), None));
        }

        let wins =
            puzzle.turns().filter(|&turns| turns > 0 && solution.status == Status::Impossible).map(|turns| {
                most_wins(
                    Context { watch: &context.watch.for_share(0.5), ..context },
                    &Start::all(board, puzzle),
                    turns,
                )
            });
        let mut unlimited = puzzle.clone().with_max_guesses(None);
        unlimited.first.extend(wins.filter(|_| puzzle.first.is_empty()).map(|wins| wins.guess));
        let free = self.searches().solution(context, &unlimited, objective)?;
        let is_exact = solution.status == Status::Impossible
            && free.status == Status::Optimal
            && wins.is_none_or(|wins| wins.is_exact);
        let mut choice = choice(free.tree().expect("without a limit there is always a tree"), is_exact);
        choice.outcome.won = choice.outcome.won.max(wins.map_or(0, |wins| wins.games));
        Ok((choice, solution.reason))
    }

    /// The candidates, the most promising first.
    fn candidates(&self) -> Vec<Guess> {
        let board = self.arena.context.board;
        let mut candidates = board.guesses_of(&board.all());
        order::sort_by_estimate(board, &board.all(), &mut candidates);
        candidates
    }

    /// The next best guesses, with the best candidate among them if `best` is a probe. Where it takes
    /// too long to be sure of those, the most promising ones.
    fn rivals(&self, best: Choice) -> Vec<Guess> {
        /// With more answers than this, even a quick tree for a rival is not worth a late answer.
        const MANY: usize = 4000;
        let (context, count) = (self.arena.context, self.adviser.rivals);
        let (board, all) = (context.board, context.board.all());
        if all.len() > MANY && context.watch.check().is_err() {
            return Vec::new();
        }
        // On the last turn only a candidate can win, and after it the limit no longer matters.
        if self.puzzle.turns() == Some(1) {
            return self.candidates().into_iter().filter(|&guess| guess != best.guess).take(count).collect();
        }
        let puzzle = &self
            .puzzle
            .clone()
            .with_max_guesses(self.puzzle.limit.filter(|_| self.puzzle.turns() != Some(0)));
        let is_rankable = best.is_exact && self.adviser.objective == Objective::Average;
        let exactly = |count, wanted: &dyn Fn(Guess) -> bool| {
            let context = Context { watch: &context.watch.for_share(ASIDE), ..context };
            let found =
                is_rankable.then(|| self.searches().best_openers(context, puzzle, count, wanted).ok());
            found.flatten().unwrap_or_default()
        };
        let is_candidate = |guess| board.answer_of(guess).is_some();
        let mut rivals = if best.is_probe { exactly(1, &is_candidate) } else { Vec::new() };
        if best.is_probe && rivals.is_empty() {
            rivals.push(self.candidates()[0]);
        }
        // Where a candidate tells all the others apart, hundreds of probes tie for the next places.
        let is_perfect = best.outcome.total < 2 * all.len() as u64;
        rivals.extend(exactly(count + 1, &|guess| !is_perfect || is_candidate(guess)));
        let promising = order::ranked(board, &all, board.lanes(&board.first_pool()));
        let mut seen = ahash::AHashSet::from([best.guess]);
        rivals
            .into_iter()
            .chain(promising.take(if is_perfect { 0 } else { count + 1 }))
            .filter(|&guess| seen.insert(guess))
            .take(count)
            .collect()
    }

    /// A candidate after which the game can be lost, though it need not be.
    fn trap(&self) -> Option<Trap> {
        /// How many of the candidates a player is likely to think of.
        const TEMPTING: usize = 16;
        let context = Context { watch: &self.arena.context.watch.for_share(ASIDE), ..self.arena.context };
        let (turns, size) = (self.puzzle.turns()?, context.board.width());
        let trap = |guess| {
            let reason = self.searches().obstacle(context, &self.opening_with(guess)).ok()??;
            Some(Trap { guess: Some(guess), reason })
        };
        let tempting = if size > 64 { 1 } else { TEMPTING };
        self.candidates().into_iter().take(if size > turns as usize { tempting } else { 0 }).find_map(trap)
    }
}
