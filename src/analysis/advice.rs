//! Advice for one position, the value of any guess there, and a strategy's move.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::consultation::{Adviser, Assessed};
use super::repair::{suspects, widen};
use super::workspace::Workspaces;
use super::{Solver, Suspect, Widened};
use crate::error::Result;
use crate::game::{Game, Guess, Objective, Puzzle};
use crate::search::{Method, Start, Trap, Unrestricted};
use crate::strategy::{Player, Strategy, play};
use crate::tree::Weighted;
use crate::tree::figures::chance;

/// What [`Solver::advise`] is asked for.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AdviceOptions {
    /// What "best" means. The default is the average.
    pub minimize: Objective,
    /// A strategy to ask instead of the exact search.
    pub player: Option<Player>,
    /// How many other guesses to list after the best. The default is four.
    pub rivals: usize,
}

impl Default for AdviceOptions {
    fn default() -> Self {
        Self { minimize: Objective::Average, player: None, rivals: 4 }
    }
}

/// All that there is to say about one position, on any number of boards. It derefs to what is known about them `all`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advice {
    /// The only board. Of several, it has the candidates of any that is open, and is solved once they all are.
    #[serde(flatten)]
    pub all: Board,
    /// Each board. It is serialised only if there are several.
    #[serde(default, skip_serializing_if = "is_one")]
    pub boards: Vec<Board>,
    /// The number of answers or deals that fit, unless it passes 64 bits. It is zero if the rows contradict each other.
    pub games: Option<u64>,
    /// The guess to play, unless the game is won or nothing fits.
    pub best: Option<String>,
    /// Its [total](Choice::total).
    pub total: Option<u64>,
    /// Whether it is proven to be the best.
    pub exact: bool,
    /// The best guess, and then its rivals.
    pub choices: Vec<Choice>,
    /// On one board, a way to lose the game, if one was found.
    pub trap: Option<Trap>,
    /// With [familiar words](crate::Recipe::familiar) only, the best guess of all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unrestricted: Option<Unrestricted>,
}

fn is_one(boards: &[Board]) -> bool {
    boards.len() <= 1
}

impl Deref for Advice {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.all
    }
}

/// What is known about the secret of one board.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Board {
    /// The number of candidates. It is one once the board is solved, and zero if not even a legal guess fits its rows.
    pub remaining: usize,
    /// Their names.
    pub candidates: Vec<String>,
    /// The chance of each, if the game has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chances: Option<Vec<f64>>,
    /// Whether its secret has been guessed.
    pub solved: bool,
    /// Whether the list of answers has run out, so that the candidates come from a longer one.
    pub widened: bool,
    /// Which list that is.
    pub widened_to: Option<Widened>,
    /// If the list of answers has run out: the likely typos.
    pub suspects: Vec<Suspect>,
}

/// A next guess, and what follows from it. The figures are those of one strategy, and count the guess itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// Its name.
    pub guess: String,
    /// The guesses of all the games together. Several boards have it only if it is exact, fits 64 bits and has no weights.
    pub total: Option<u64>,
    /// The guesses of the average game. On several boards, that goes by weight if the game has weights.
    pub mean: f64,
    /// How far the true mean may be from that, with 95% confidence, if it comes from a sample of deals.
    pub margin: Option<f64>,
    /// On one board, the guesses of the longest game.
    pub worst: Option<u32>,
    /// On one board, the games that are won within the limit.
    pub won: Option<u32>,
    /// The chance to win within the limit, if there is one.
    pub chance: Option<f64>,
    /// Whether there is a limit, and every game is known to be won within it, even one that weighs nothing.
    pub always_wins: bool,
    /// On one board, its figures by weight, if the game has weights.
    #[serde(flatten)]
    pub weighted: Option<Weighted>,
    /// The weight of the games that are not won within the limit, wherever it has figures by weight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_weight: Option<u64>,
    /// Whether it is known to be no secret.
    pub probe: bool,
    /// Whether no play after it does better: loses less, or if it wins them all, is shorter.
    pub exact: bool,
    /// How the strategy that has these figures was found.
    pub method: Method,
}

impl Advice {
    pub(crate) fn new(
        all: Board,
        boards: Vec<Board>,
        games: Option<u64>,
        choices: Vec<Choice>,
        exact: bool,
    ) -> Self {
        let (best, total) =
            (choices.first().map(|best| best.guess.clone()), choices.first().and_then(|best| best.total));
        Self { all, boards, games, best, total, exact, choices, trap: None, unrestricted: None }
    }
}

impl Board {
    /// An open board with these `candidates`, which come from the `widened` list if that is given.
    pub(crate) fn new(game: &Game, candidates: &[Guess], widened: Option<Widened>) -> Self {
        Self {
            remaining: candidates.len(),
            candidates: game.names(candidates),
            chances: game.has_weights().then(|| chances(game, candidates)),
            solved: false,
            widened: widened.is_some(),
            widened_to: widened,
            suspects: Vec::new(),
        }
    }
}

impl Choice {
    /// The guesses to expect: by weight, if the game has weights.
    pub fn expected(&self) -> f64 {
        self.weighted.and_then(|weighted| weighted.weighted_mean).unwrap_or(self.mean)
    }

    fn new(puzzle: &Puzzle, assessed: Assessed, games: usize) -> Self {
        let Assessed { guess, outcome, is_probe, is_exact, weight, method, .. } = assessed;
        let (weighted, lost_weight) = outcome.by_weight(&puzzle.game, weight);
        Self {
            guess: puzzle.game.name(guess).to_owned(),
            total: Some(outcome.total),
            mean: outcome.total as f64 / games as f64,
            margin: None,
            worst: Some(outcome.worst),
            won: Some(outcome.won),
            chance: puzzle.limit.map(|_| chance(outcome.lost.into(), weight.into())),
            always_wins: puzzle.limit.is_some() && outcome.won as usize == games,
            weighted,
            lost_weight,
            probe: is_probe,
            exact: is_exact,
            method,
        }
    }
}

/// Candidates that all weigh nothing count as equally likely.
fn chances(game: &Game, candidates: &[Guess]) -> Vec<f64> {
    let weight = game.weight_of(candidates);
    let chance = |&answer: &Guess| match weight {
        0 => 1.0 / candidates.len() as f64,
        _ => game.weight(answer) as f64 / weight as f64,
    };
    candidates.iter().map(chance).collect()
}

impl Solver {
    /// The best next guess and its rivals: exactly, or the best found if the call is cut short. Where no play
    /// is sure to win within the limit, the best guess is the one that is likeliest to. Without weights, equally good
    /// guesses go to the more common English word.
    ///
    /// Rows that no answer fits are no error. The advice then widens the list, and suggests typos.
    ///
    /// # Errors
    /// The puzzle is illegal or of another game, the game does not fit the memory, or the player fails or
    /// is cut short.
    pub fn advise(&self, puzzle: &Puzzle, options: &AdviceOptions) -> Result<Advice> {
        self.check(puzzle)?;
        let player = options.player.as_ref().filter(|player| player.exact_objective().is_none());
        let policy = player.map(|player| player.policy(puzzle)).transpose()?;
        let found = widen(puzzle);
        let (game, remaining) = (&found.position.game, found.candidates.len());
        let solved = puzzle.is_won() && remaining > 0;
        let is_suspect = remaining == 0 || found.widened.is_some() && !solved;

        let adviser = Adviser {
            objective: options.minimize,
            player: policy.as_ref(),
            rivals: options.rivals,
            ..Adviser::EXACT
        };
        let findings = (remaining > 0 && !solved)
            .then(|| self.consult_about(&found.position, &found.candidates, adviser))
            .transpose()?;
        let assessed = findings.iter().flat_map(|findings| &findings.choices);
        let choices = assessed.map(|&assessed| Choice::new(&found.position, assessed, remaining)).collect();
        let suspects = if is_suspect { suspects(puzzle) } else { Vec::new() };
        let board = Board { solved, suspects, ..Board::new(game, &found.candidates, found.widened) };
        let exact = findings.as_ref().is_some_and(|findings| findings.is_exact);
        let trap = findings.and_then(|findings| findings.trap);
        Ok(Advice { trap, ..Advice::new(board.clone(), vec![board], Some(remaining as u64), choices, exact) })
    }

    /// What `guess` is worth as the next one, in place of any that are forced, if the play after it has the
    /// least total. Check [`Choice::exact`] if the call can be cut short.
    ///
    /// # Errors
    /// The guess is illegal or from another game; or [`Solver::solve`] would fail.
    pub fn value(&self, puzzle: &Puzzle, guess: Guess) -> Result<Choice> {
        self.check(puzzle).and_then(|()| puzzle.check_guess(guess))?;
        let findings = self.consult(&puzzle.clone().with_first([guess]), Adviser::EXACT)?;
        Ok(Choice::new(puzzle, findings.choices[0], puzzle.candidates().len()))
    }

    /// The one guess that `player` makes at the position of `puzzle`. The `seed` fixes any chance.
    ///
    /// The time limit holds for `optimal` alone, which then plays the best guess found.
    ///
    /// # Errors
    /// The player fails or breaks the mode; or [`Solver::solve`] would fail.
    pub fn choose(&self, puzzle: &Puzzle, player: &Player, seed: u64) -> Result<Guess> {
        self.check(puzzle)?;
        if let Some(objective) = player.exact_objective() {
            return Ok(self.consult(puzzle, Adviser { objective, ..Adviser::EXACT })?.choices[0].guess);
        }
        let policy = player.policy(puzzle)?;
        if let Some(forced) = puzzle.then_opening(policy.opening()).forced() {
            return puzzle.open_candidates().map(|_| forced);
        }
        let puzzle = &puzzle.clone().with_first([]);
        let watch = &self.clone().with_time_limit(None).watch()?;
        self.run_on_matrix(
            puzzle,
            watch,
            if policy.is_light { Workspaces::light } else { Workspaces::own },
            |arena| {
                let start = &Start::all(arena.context.matrix, puzzle)[0];
                arena.at(puzzle, start, seed, |position| play::next_guess(&policy, position))
            },
        )
    }
}
