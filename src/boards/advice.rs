//! Advice for one position, and a strategy's move.

use serde::{Deserialize, Serialize};

use super::Boards;
use super::assess::Assessor;
use super::dealer::Dealer;
use super::rough::or_rough;
use super::rules::{Family, deals, needs_one_board};
use super::tactic::Tactic;
use crate::analysis::{AdviceOptions, Solver, Suspect, Widened, suspects};
use crate::catalogue::with_unlisted_weights;
use crate::error::Result;
use crate::game::{Game, Guess, Objective, Puzzle};
use crate::search::{Event, Method, Task};
use crate::strategy::Player;

/// All that there is to say about one position.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advice {
    /// Each board.
    pub boards: Vec<Board>,
    /// The number of deals that fit, unless it passes 64 bits. It is zero if the rows contradict each other.
    pub games: Option<u64>,
    /// The guess to play, unless the game is won or nothing fits.
    pub best: Option<String>,
    /// Its [total](Choice::total).
    pub total: Option<u64>,
    /// Whether it is proven to be the best.
    pub exact: bool,
    /// Whether every board is solved.
    pub solved: bool,
    /// The best guess, and then its rivals.
    pub choices: Vec<Choice>,
}

/// What is known about one board.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Board {
    /// The number of candidates, which is one once it is solved.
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

/// A next guess, and what follows from it. The figures count the guess itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// Its name.
    pub guess: String,
    /// The guesses of all deals together, if that is exact, fits 64 bits and the game has no weights.
    pub total: Option<u64>,
    /// The guesses to expect, by weight if the game has weights.
    pub mean: f64,
    /// How far the true mean may be from that, with 95% confidence, if it comes from a sample.
    pub margin: Option<f64>,
    /// The chance to solve all boards within the limit, if there is one.
    pub chance: Option<f64>,
    /// Whether there is a limit, and every deal is known to be won within it, even one that weighs nothing.
    #[serde(default)]
    pub always_wins: bool,
    /// Whether it is known to be no secret.
    pub probe: bool,
    /// Whether the figures are those of the best play after it. Otherwise they are for playing on by a score.
    pub exact: bool,
    /// How the strategy that has these figures was found.
    pub method: Method,
}

/// The open boards of a position, each family with the shortest list of answers that has a deal for it.
pub(super) struct Standing {
    pub families: Vec<Family>,
    pub widened: Vec<Option<Widened>>,
    /// The game: with weights for unlisted words if it needs those, and without any if no deal has any.
    pub game: Game,
}

impl Standing {
    pub fn new(boards: &Boards) -> Self {
        let (game, each, mut families) = (&boards.game, boards.each(), boards.families());
        let widen = |family: &mut Family| {
            let longer = [Widened::Excluded, Widened::Guesses].into_iter().filter(|_| !family.has_a_deal());
            let with = |list| {
                let game = if list == Widened::Excluded {
                    game.unexcluded().clone()
                } else {
                    game.with_all_answers().ok()?
                };
                let candidates = Puzzle { game, ..each[family.boards[0]].clone() }.candidates();
                Some((list, Family { boards: family.boards.clone(), candidates }))
                    .filter(|(_, wider)| wider.has_a_deal())
            };
            let (list, wider) = longer.filter_map(with).next()?;
            *family = wider;
            Some(list)
        };
        let widened: Vec<_> = families.iter_mut().map(widen).collect();
        let game = &if widened.contains(&Some(Widened::Guesses)) {
            with_unlisted_weights(game)
        } else {
            game.clone()
        };
        let is_weightless = families.iter().any(|family| family.is_weightless(game));
        Self { families, widened, game: if is_weightless { game.without_weights() } else { game.clone() } }
    }

    fn boards(&self, boards: &Boards) -> Vec<Board> {
        let game = if self.game.has_weights() { &self.game } else { &boards.game };
        let board = |(at, own): (usize, &Puzzle)| {
            let open =
                self.families.iter().zip(&self.widened).find(|(family, _)| family.boards.contains(&at));
            let (candidates, chances) = match open {
                Some((family, _)) => (
                    family.candidates.clone(),
                    game.has_weights().then(|| Dealer::new(game, family).chances()),
                ),
                None => (
                    own.rows.last().iter().map(|row| row.guess).collect(),
                    game.has_weights().then(|| vec![1.0]),
                ),
            };
            let is_suspect = open.is_some_and(|(family, widened)| widened.is_some() || !family.has_a_deal());
            let widened_to = open.and_then(|(_, &widened)| widened);
            Board {
                remaining: candidates.len(),
                candidates: game.names(&candidates),
                chances,
                solved: open.is_none(),
                widened: widened_to.is_some(),
                widened_to,
                suspects: if is_suspect { suspects(own) } else { Vec::new() },
            }
        };
        boards.each().iter().enumerate().map(board).collect()
    }
}

impl Solver {
    /// The best next guess and its rivals. The best is the likeliest to finish within the limit, and of those the
    /// quickest on average.
    ///
    /// The exact search gets most of the time limit, or without one a fixed amount of work that takes a moment. If that
    /// is too little, a few promising guesses are played against a sample of deals. Where the time or the
    /// memory is too short even for that, a guess has [rough figures](Method::Sample).
    ///
    /// Rows that no answer fits are no error. The advice then widens that board's list, and suggests typos.
    ///
    /// # Errors
    /// The position is of another game, or the options ask for the worst case or for a player of one board.
    pub fn advise_boards(&self, boards: &Boards, options: &AdviceOptions) -> Result<Advice> {
        self.check_game(&boards.game)?;
        if options.minimize == Objective::Worst {
            return Err(needs_one_board("advice for the worst case"));
        }
        let player = options.player.as_ref().filter(|player| player.exact_objective().is_none());
        let tactic = player.map(|player| Tactic::of(player, boards)).transpose()?;
        let standing = &Standing::new(boards);
        let assess = |assessor: &Assessor| match (&tactic, boards.first()) {
            (Some(tactic), _) => {
                Ok((vec![Choice { method: Method::Given, ..assessor.estimate(tactic)? }], false))
            }
            (None, []) => assessor.best(options.rivals.min(boards.game.guesses().len())),
            (None, forced) => assessor.forced(forced).map(|choice| (vec![choice.clone()], choice.exact)),
        };
        let is_open = !boards.is_won() && standing.families.iter().all(Family::has_a_deal);
        let rough = || (vec![self.rough_choice(boards, standing, boards.first())], false);
        let (choices, exact) = if is_open {
            or_rough(self.assess(boards, standing, assess), rough)?
        } else {
            (Vec::new(), false)
        };
        Ok(Advice {
            boards: standing.boards(boards),
            games: if is_open || boards.is_won() { deals(&standing.families) } else { Some(0) },
            best: choices.first().map(|best| best.guess.clone()),
            total: choices.first().and_then(|best| best.total),
            exact,
            solved: boards.is_won(),
            choices,
        })
    }

    /// The one guess that `player` makes. For `optimal`, that is the best one of [`Solver::advise_boards`].
    ///
    /// # Errors
    /// The game is won, or nothing fits its rows; or [`Solver::advise_boards`] would fail.
    pub fn choose_boards(&self, boards: &Boards, player: &Player) -> Result<Guess> {
        let (tactic, standing) = (&Tactic::of(player, boards)?, &Standing::new(boards));
        if player.exact_objective().is_some() && boards.first.is_empty() {
            let best = self
                .assess(boards, standing, |assessor| boards.game.stored_guess(&assessor.best(0)?.0[0].guess));
            return or_rough(best, || self.rough_guess(standing));
        }
        let watch = &self.clone().with_time_limit(None).watch()?;
        self.assess(boards, standing, |assessor| {
            tactic.guess(assessor.stage.under(watch), assessor.position, 0)
        })
    }

    pub(super) fn assess<T: Send>(
        &self,
        boards: &Boards,
        Standing { families, game, .. }: &Standing,
        job: impl FnOnce(&Assessor) -> Result<T> + Send,
    ) -> Result<T> {
        boards.unfinished().and_then(|_| families.iter().try_for_each(Family::check))?;
        let mut boards = boards.clone();
        boards.game = game.clone();
        self.on_stage(game, families, |stage, position| {
            stage.watch.report(Event::Task(Task::Searching));
            job(&Assessor { stage, boards: &boards, families, position })
        })
    }
}
