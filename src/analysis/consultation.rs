//! Finds the best guess at one position, and its rivals: exactly if there is time, else the best found.

use std::cmp::Reverse;

use super::Solver;
use super::workspace::Workspaces;
use crate::catalogue::book;
use crate::error::Result;
use crate::game::{Guess, Objective, Puzzle};
use crate::matrix::Answer;
use crate::search::order::Ties;
use crate::search::{Among, Context, Reason, Searches, Start, Status, most_wins, order};
use crate::strategy::play::Outcome;
use crate::strategy::{Arena, Policy};
use crate::tree::Tree;

/// The share of the time that finding rivals or a trap may take. The advice stands without them.
const ASIDE: f64 = 0.05;

/// Whose advice is wanted, and how much of it.
#[derive(Clone, Copy)]
pub struct Adviser<'a> {
    pub objective: Objective,
    /// A strategy to ask instead of the exact search.
    pub player: Option<&'a Policy>,
    /// How many other guesses to assess.
    pub rivals: usize,
}

impl Adviser<'_> {
    /// Only the guess with the least total.
    pub const EXACT: Self = Self { objective: Objective::Average, player: None, rivals: 0 };
}

/// A next guess, and what follows from it.
#[derive(Debug, Clone, Copy)]
pub struct Assessed {
    pub guess: Guess,
    pub outcome: Outcome,
    /// Whether the guess is known not to be the answer.
    pub is_probe: bool,
    /// Whether no play after this guess does better.
    pub is_exact: bool,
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
    /// Where the limit on guesses is out of reach, the best guess is the one that wins most games.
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
        let is_least_total = adviser.player.is_none() && adviser.objective == Objective::Average;
        if let Some(findings) = is_least_total.then(|| from_book(puzzle, adviser.rivals)).flatten() {
            return Ok(findings);
        }
        let watch = self.watch()?;
        let is_small = candidates.len() < self.engine.tuning.recorded_answers;
        // The same position, whose candidates are quick to list again.
        let narrowed =
            &Puzzle { game: puzzle.game.with_answers(candidates.iter().copied())?, ..puzzle.clone() };
        let consult = |arena: &Arena| {
            let set = arena.context.board.answers_of(candidates);
            Consultation { arena, puzzle: narrowed, set, adviser }.advice()
        };
        if is_least_total && is_small && !puzzle.rows.is_empty() {
            let findings = self.run_on_board(puzzle, &watch, Workspaces::shared, consult)?;
            // Which of the guesses that win most games comes first can depend on the board.
            if !puzzle.first.is_empty() || findings.choices[0].outcome.won as usize == candidates.len() {
                return Ok(findings);
            }
        }
        self.run_on_board(puzzle, &watch, Workspaces::own, consult)
    }
}

fn from_book(puzzle: &Puzzle, rivals: usize) -> Option<Findings> {
    let assessed = |book::Entry { guess, total, worst }| Assessed {
        guess,
        outcome: Outcome { total, worst, won: puzzle.game.answers().len() as u32 },
        is_probe: !puzzle.game.is_answer(guess),
        is_exact: true,
    };
    let choices: Vec<Assessed> =
        book::openers(puzzle).into_iter().take(rivals.saturating_add(1)).map(assessed).collect();
    (!choices.is_empty()).then_some(Findings { choices, is_exact: true, trap: None })
}

struct Consultation<'a> {
    arena: &'a Arena<'a>,
    puzzle: &'a Puzzle,
    /// The candidates, as columns of the board.
    set: Vec<Answer>,
    adviser: Adviser<'a>,
}

impl Consultation<'_> {
    fn searches(&self) -> &Searches {
        self.arena.searches()
    }

    fn is_on_shared_board(&self) -> bool {
        self.arena.context.board.played < self.puzzle.rows.len()
    }

    fn opening_with(&self, guess: Guess) -> Puzzle {
        self.puzzle.clone().with_first([guess])
    }

    fn advice(&self) -> Result<Findings> {
        let (best, lost) = self.assess(self.puzzle, 1.0)?;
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
            advice.choices.push(self.assess(&self.opening_with(guess), 0.3)?.0);
        }
        // A strategy's own choice stays first, and so does one that is proven best.
        let fixed = usize::from(advice.is_exact || self.adviser.player.is_some());
        advice.choices[fixed..].sort_by_key(
            |&Assessed { outcome: Outcome { total, worst, won }, is_probe, .. }| {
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
    fn assess(&self, puzzle: &Puzzle, share: f64) -> Result<(Assessed, Option<Reason>)> {
        let whole = self.arena.context;
        let context = Context { watch: &whole.watch.for_share(share), ..whole };
        let (board, objective) = (context.board, self.adviser.objective);
        let choice = |tree: &Tree, is_exact| Assessed {
            guess: tree.first(),
            outcome: Outcome::of(tree, puzzle),
            is_probe: !board.is_among(tree.first(), &self.set),
            is_exact,
        };
        if let Some(player) = self.adviser.player {
            // The clock is for the exact search. A strategy always plays to the end.
            let watch = &whole.watch.without_deadline();
            let arena = Arena { context: Context { watch, ..whole }, ..*self.arena };
            return Ok((choice(&arena.tree(puzzle, player, board.everyone(), 0)?, false), None));
        }
        let solution = self.searches().solution(context, puzzle, objective)?;
        if let Some(tree) = solution.tree() {
            let mut best = choice(tree, solution.status == Status::Optimal);
            if best.is_exact && puzzle.first.is_empty() && self.is_on_shared_board() {
                best.guess = self.searches().usual_opener(context, tree).unwrap_or(best.guess);
                best.is_probe = !board.is_among(best.guess, &self.set);
            }
            return Ok((best, None));
        }

        let wins = puzzle
            .turns_left()
            .filter(|&turns| turns > 0 && solution.status == Status::Impossible)
            .map(|turns| {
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
        let mut candidates = board.guesses_of(&self.set);
        order::sort_by_estimate(board, &self.set, &mut candidates);
        candidates
    }

    /// The next best guesses, with the best candidate among them if `best` is a probe. Where it takes
    /// too long to be sure of those, the most promising ones.
    fn rivals(&self, best: Assessed) -> Vec<Guess> {
        /// With more answers than this, even a quick tree for a rival is not worth a late answer.
        const MANY: usize = 4000;
        let (context, count) =
            (self.arena.context, self.adviser.rivals.min(self.puzzle.game.guesses().len()));
        let (board, all) = (context.board, &self.set);
        if all.len() > MANY && context.watch.check().is_err() {
            return Vec::new();
        }
        // On the last turn only a candidate can win, and after it the limit no longer matters.
        if self.puzzle.turns_left() == Some(1) {
            return self.candidates().into_iter().filter(|&guess| guess != best.guess).take(count).collect();
        }
        let puzzle = &self
            .puzzle
            .clone()
            .with_max_guesses(self.puzzle.limit.filter(|_| self.puzzle.turns_left() != Some(0)));
        let is_rankable = best.is_exact && self.adviser.objective == Objective::Average;
        let exactly = |count, among| {
            let context = Context { watch: &context.watch.for_share(ASIDE), ..context };
            let found = is_rankable.then(|| self.searches().best_openers(context, puzzle, count, among).ok());
            found.flatten().unwrap_or_default()
        };

        let mut rivals = if best.is_probe { exactly(1, Among::Candidates) } else { Vec::new() };
        if best.is_probe && rivals.is_empty() {
            rivals.push(self.candidates()[0]);
        }
        // Where a candidate tells all the others apart, hundreds of probes tie for the next places.
        let is_perfect = best.outcome.total < 2 * all.len() as u64;
        rivals.extend(exactly(count + 1, if is_perfect { Among::Candidates } else { Among::All }));
        let pool = Start::all(board, puzzle).remove(0).pool;
        let ties = if self.is_on_shared_board() { Ties::ByList } else { Ties::ByLane };
        let promising = order::ranked_by(board, all, board.lanes(&pool), ties, |_| 0);
        let mut seen = ahash::AHashSet::from([best.guess]);
        rivals
            .into_iter()
            .chain(promising.take(if is_perfect { 0 } else { count + 1 }))
            .filter(|&guess| seen.insert(guess))
            .take(count)
            .collect()
    }

    /// A candidate after which the game can be lost, though it need not be.
    fn trap(&self) -> Option<Danger> {
        /// How many of the candidates a player is likely to think of.
        const TEMPTING: usize = 16;
        let context = Context { watch: &self.arena.context.watch.for_share(ASIDE), ..self.arena.context };
        let (turns, size) = (self.puzzle.turns_left()?, self.set.len());
        let trap = |guess| {
            let reason = self.searches().obstacle(context, &self.opening_with(guess)).ok()??;
            Some(Danger { guess: Some(guess), reason })
        };
        let tempting = if size > 64 { 1 } else { TEMPTING };
        self.candidates().into_iter().take(if size > turns as usize { tempting } else { 0 }).find_map(trap)
    }
}
