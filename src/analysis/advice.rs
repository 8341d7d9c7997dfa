//! Advice for one position, the value of any guess there, and a strategy's move.

use serde::{Deserialize, Serialize};

use super::consultation::{Adviser, Assessed, Danger};
use super::repair::{suspects, widen};
use super::workspace::Workspaces;
use super::{Solver, Suspect, Widened};
use crate::error::Result;
use crate::game::{Game, Guess, Objective, Puzzle};
use crate::search::{Method, Start};
use crate::strategy::{Player, Strategy, play};
use crate::tree::Weighted;

/// What [`Solver::advise`] is asked for.
#[derive(Debug, Clone)]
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

/// All that there is to say about one position.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advice {
    /// The number of candidates. It is zero if not even a legal guess fits the rows.
    pub remaining: usize,
    /// Their names.
    pub candidates: Vec<String>,
    /// The chance of each, if the game has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chances: Option<Vec<f64>>,
    /// The guess to play, unless the game is won or nothing fits.
    pub best: Option<String>,
    /// Its [total](Choice::total).
    pub total: Option<u64>,
    /// Whether it is proven to be the best.
    pub exact: bool,
    /// Whether the list of answers has run out, so that the candidates come from a longer one.
    pub widened: bool,
    /// Which list that is.
    pub widened_to: Option<Widened>,
    /// Whether the last row has won the game.
    pub solved: bool,
    /// The best guess, and then its rivals.
    pub choices: Vec<Choice>,
    /// A way to lose the game, if one was found.
    pub trap: Option<Trap>,
    /// If the list of answers has run out: the likely typos.
    pub suspects: Vec<Suspect>,
}

/// A next guess, and what follows from it against every candidate. The figures are those of one
/// strategy, and count the guess itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// Its name.
    pub guess: String,
    /// The guesses of all the games together.
    pub total: u64,
    /// The guesses of the average game.
    pub mean: f64,
    /// The guesses of the longest game.
    pub worst: u32,
    /// The games that can be won within the limit.
    pub won: u32,
    /// Its figures by weight, if the game has weights.
    #[serde(flatten)]
    pub weighted: Option<Weighted>,
    /// The weight of the games that cannot be won within the limit, likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_weight: Option<u64>,
    /// Whether it is known not to be the answer.
    pub probe: bool,
    /// Whether no play after it does better: loses less, or if it wins them all, is shorter.
    pub exact: bool,
    /// How the strategy that has these figures was found.
    pub method: Method,
}

/// A way to lose: after `rows`, `words` cannot all be solved in `turns`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trap {
    /// The tempting guess that leads there, or `None` if every guess leads to some such place.
    pub guess: Option<String>,
    /// The answers.
    pub words: Vec<String>,
    /// The turns that lead there, each as `guess=FEEDBACK`.
    pub rows: Vec<String>,
    /// The guesses that are left then.
    pub turns: u32,
}

impl Choice {
    fn new(
        game: &Game,
        Assessed { guess, outcome, is_probe, is_exact, weight, method, .. }: Assessed,
        games: usize,
    ) -> Self {
        let (weighted, lost_weight) = outcome.by_weight(game, weight);
        Self {
            guess: game.name(guess).to_owned(),
            total: outcome.total,
            mean: outcome.total as f64 / games as f64,
            worst: outcome.worst,
            won: outcome.won,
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

impl Trap {
    fn new(game: &Game, Danger { guess, reason }: Danger) -> Self {
        Self {
            guess: guess.map(|guess| game.name(guess).to_owned()),
            words: game.names(&reason.words),
            rows: reason.rows.iter().map(|row| row.text(game)).collect(),
            turns: reason.turns,
        }
    }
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
        let choices: Vec<Choice> = assessed.map(|&assessed| Choice::new(game, assessed, remaining)).collect();
        Ok(Advice {
            remaining,
            candidates: game.names(&found.candidates),
            chances: game.has_weights().then(|| chances(game, &found.candidates)),
            best: choices.first().map(|best| best.guess.clone()),
            total: choices.first().map(|best| best.total),
            exact: findings.as_ref().is_some_and(|findings| findings.is_exact),
            widened: found.widened.is_some(),
            widened_to: found.widened,
            solved,
            choices,
            trap: findings.and_then(|findings| findings.trap).map(|danger| Trap::new(game, danger)),
            suspects: if is_suspect { suspects(puzzle) } else { Vec::new() },
        })
    }

    /// What `guess` is worth as the next one, in place of any that are forced, if the play after it has the
    /// least total. Check [`Choice::exact`] if the call can be cut short.
    ///
    /// # Errors
    /// The guess is illegal or from another game; or [`Solver::solve`] would fail.
    pub fn value(&self, puzzle: &Puzzle, guess: Guess) -> Result<Choice> {
        self.check(puzzle).and_then(|()| puzzle.check_guess(guess))?;
        let findings = self.consult(&puzzle.clone().with_first([guess]), Adviser::EXACT)?;
        Ok(Choice::new(&puzzle.game, findings.choices[0], puzzle.candidates().len()))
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
