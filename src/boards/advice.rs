//! Advice for one position, and a strategy's move.

use super::Boards;
use super::assess::Assessor;
use super::dealer::Dealer;
use super::rough::or_rough;
use super::tactic::Tactic;
use crate::analysis::{Advice, AdviceOptions, Board, Choice, Solver, Widened, suspects};
use crate::catalogue::with_unlisted_weights;
use crate::error::Result;
use crate::game::boards::{Family, deals, needs_one_board};
use crate::game::{Game, Guess, Puzzle};
use crate::search::{Event, Method, Task};
use crate::strategy::Player;

/// The open boards of a position, each family with the shortest list of answers that has a deal for it.
pub(super) struct Standing {
    pub families: Vec<Family>,
    pub widened: Vec<Option<Widened>>,
    /// The game: with weights for unlisted words if it needs those, and without any if no deal has any.
    pub game: Game,
}

impl Standing {
    pub fn new(boards: &Boards) -> Self {
        let (game, each, mut families) = (boards.game(), boards.each(), boards.families());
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

    /// The open boards taken as one.
    fn all(&self) -> Board {
        let mut candidates: Vec<Guess> =
            self.families.iter().flat_map(|family| &family.candidates).copied().collect();
        candidates.sort_unstable();
        let widened = self.widened.iter().flatten().copied().next();
        Board {
            chances: None,
            solved: self.families.is_empty(),
            ..Board::new(&self.game, &candidates, widened)
        }
    }

    fn boards(&self, boards: &Boards) -> Vec<Board> {
        let game = if self.game.has_weights() { &self.game } else { boards.game() };
        let board = |(at, own): (usize, &Puzzle)| {
            let open =
                self.families.iter().zip(&self.widened).find(|(family, _)| family.boards.contains(&at));
            let Some((family, &widened)) = open else {
                return Board {
                    solved: true,
                    ..Board::new(game, &[own.rows[own.rows.len() - 1].guess], None)
                };
            };
            Board {
                chances: game.has_weights().then(|| Dealer::new(game, family).chances()),
                suspects: if widened.is_some() || !family.has_a_deal() { suspects(own) } else { Vec::new() },
                ..Board::new(game, &family.candidates, widened)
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
        if let Some(puzzle) = boards.only() {
            return self.advise(&puzzle, options);
        }
        self.check_game(boards.game())?;
        if options.minimize.is_by_depth() {
            return Err(needs_one_board("advice for the worst case"));
        }
        let player = options.player.as_ref().filter(|player| player.exact_objective().is_none());
        let tactic = player.map(|player| Tactic::of(player, boards)).transpose()?;
        let standing = &Standing::new(boards);
        let assess = |assessor: &Assessor| match (&tactic, boards.first()) {
            (Some(tactic), _) => {
                Ok((vec![Choice { method: Method::Given, ..assessor.estimate(tactic)? }], false))
            }
            (None, []) => assessor.best(options.rivals.min(boards.game().guesses().len())),
            (None, forced) => assessor.forced(forced).map(|choice| (vec![choice.clone()], choice.exact)),
        };
        let is_open = !boards.is_won() && standing.families.iter().all(Family::has_a_deal);
        let rough = || (vec![self.rough_choice(boards, standing, boards.first())], false);
        let (choices, exact) = if is_open {
            or_rough(self.assess(boards, standing, assess), rough)?
        } else {
            (Vec::new(), false)
        };
        let games = if is_open || boards.is_won() { deals(&standing.families) } else { Some(0) };
        Ok(Advice::new(standing.all(), standing.boards(boards), games, choices, exact))
    }

    /// The one guess that `player` makes. For `optimal`, that is the best one of [`Solver::advise_boards`].
    ///
    /// # Errors
    /// The game is won, or nothing fits its rows; or [`Solver::advise_boards`] would fail.
    pub fn choose_boards(&self, boards: &Boards, player: &Player) -> Result<Guess> {
        if let Some(puzzle) = boards.only() {
            return self.choose(&puzzle, player, 0);
        }
        let (tactic, standing) = (&Tactic::of(player, boards)?, &Standing::new(boards));
        if player.exact_objective().is_some() && boards.first().is_empty() {
            let best = self.assess(boards, standing, |assessor| {
                boards.game().stored_guess(&assessor.best(0)?.0[0].guess)
            });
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
        boards.start.game = game.clone();
        self.on_stage(game, families, |stage, position| {
            stage.watch.report(Event::Task(Task::Searching));
            job(&Assessor { stage, boards: &boards, families, position })
        })
    }
}
