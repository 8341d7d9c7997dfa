//! A strategy for several boards.

use super::Boards;
use super::position::Position;
use super::stage::Stage;
use crate::error::{Error, Result};
use crate::game::boards::needs_one_board;
use crate::game::{Guess, NO_LIMIT, Puzzle};
use crate::score::Formula;
use crate::search::Stopped;
use crate::strategy::{Player, Strategy};

/// After its opening, it plays a word that is certain; or else exactly, if few deals are left; or else by its score.
#[derive(Clone)]
pub struct Tactic {
    opening: Vec<Guess>,
    score: Formula,
    /// The most deals to play exactly, and for what.
    endgame: (u64, Aim),
    /// The guesses that it has in all.
    turns: Option<u32>,
    /// The turn on which it gives up, as if it had been stopped.
    patience: usize,
}

#[derive(Clone, Copy)]
pub enum Aim {
    /// The least [`Cost`](super::cost::Cost).
    Cheapest,
    /// The least worst case.
    Shallowest,
    /// Any sure win within the turns.
    Sure,
}

impl Tactic {
    /// Plays by `score` alone after the `opening`.
    pub fn by(score: Formula, opening: &[Guess]) -> Self {
        Self {
            opening: opening.to_vec(),
            score,
            endgame: (0, Aim::Cheapest),
            turns: None,
            patience: usize::MAX,
        }
    }

    /// Plays exactly after the `opening`.
    pub fn exact(aim: Aim, opening: &[Guess], turns: Option<u32>) -> Self {
        Self { endgame: (u64::MAX, aim), turns, ..Self::by(Formula::MostParts, opening) }
    }

    /// How `player` plays from the position of `boards`.
    pub fn of(player: &Player, boards: &Boards) -> Result<Self> {
        let policy = player.policy(&Puzzle::new(boards.game().clone()))?;
        let (objective, few) = policy.endgame();
        let (score, few) = match policy.score.clone() {
            Some(score) if policy.is_one_step && !matches!(score, Formula::Own(_)) => (score, few as u64),
            _ if policy.is_exact => (Formula::MostParts, u64::MAX),
            _ => {
                let error = needs_one_board(format!("the strategy `{}`", player.name()));
                return Err(Error::input(format!(
                    "{error}; `optimal` and the scores do, with `open` and `endgame`"
                )));
            }
        };
        let is_new = |guess: &&Guess| {
            !boards.first().contains(guess) && boards.rows().iter().all(|row| row.guess != **guess)
        };
        Ok(Self {
            opening: boards.first().iter().chain(policy.opening().iter().filter(is_new)).copied().collect(),
            score,
            endgame: (few, if objective.is_by_depth() { Aim::Shallowest } else { Aim::Cheapest }),
            turns: boards.turns_left(),
            patience: usize::MAX,
        })
    }

    pub fn giving_up_after(self, patience: usize) -> Self {
        Self { patience, ..self }
    }

    /// Whether its opening is over by this `turn`, so that it plays certain words at once.
    pub fn is_free_from(&self, turn: usize) -> bool {
        turn >= self.opening.len()
    }

    /// Its guess when it has made `turn` guesses before.
    pub fn guess(&self, stage: Stage, position: &Position, turn: usize) -> Result<Guess> {
        let (matrix, (few, aim)) = (stage.matrix, self.endgame);
        if let Some(guess) = self.opening.get(turn).copied().or_else(|| position.certain(matrix)) {
            return Ok(guess);
        }
        stage.visit(1)?;
        if turn >= self.patience {
            return Err(Stopped.into());
        }
        if position.deals() > few {
            return Ok(stage.best_by(position, &self.score));
        }
        let spare =
            spare(self.turns.map(|turns| turns.saturating_sub(turn as u32)), position).unwrap_or(NO_LIMIT);
        let guess = match aim {
            Aim::Cheapest => {
                check_weight(stage, position)?;
                Some(stage.best_play(position, &[], spare, false)?.1)
            }
            Aim::Shallowest => {
                (1..).find_map(|spare| stage.any_sure_guess(position, spare).transpose()).transpose()?
            }
            Aim::Sure => stage.any_sure_guess(position, spare)?,
        };
        Ok(guess.expect("some play is best, and a sure win stays sure"))
    }
}

/// How many of `turns` may miss. `None` if they are too few even to hit each board.
pub fn spare(turns: Option<u32>, position: &Position) -> Option<u32> {
    turns.map_or(Some(NO_LIMIT), |turns| turns.checked_sub(position.boards() as u32))
}

pub fn check_weight(stage: Stage, position: &Position) -> Result<()> {
    match position.can_be_weighed(stage.matrix) {
        true => Ok(()),
        false => Err(Error::too_large("the deals are too many, or weigh too much, for exact sums")),
    }
}
