//! Plays a tactic against every deal at once, by going through its positions.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::Boards;
use super::position::Position;
use super::split::{Listing, Outcome, Split};
use super::stage::Stage;
use super::tactic::{Tactic, check_weight};
use crate::error::Result;
use crate::game::Guess;
use crate::tree::figures::{Elapsed, Lengths};
use crate::tree::playbook::{Playbook, Situation};
use crate::tuning;

/// The most deals to walk on more than two boards, where there are nearly as many positions as deals.
pub const MAX_DEALS: u64 = 10_000_000;

/// All the games of a tactic.
pub struct Walked {
    pub first: Guess,
    pub lengths: Lengths,
    /// Empty unless they were asked for.
    moves: Vec<(Situation, Guess)>,
}

struct Walk<'a> {
    stage: Stage<'a>,
    tactic: &'a Tactic,
    /// The turn from which moves are recorded.
    recorded: usize,
}

/// How a position was reached.
struct Path {
    elapsed: Elapsed,
    /// The orders of the boards that lead here.
    ways: u64,
    /// The secrets that were hit on the way.
    found: SmallVec<[Guess; 4]>,
}

impl Position<'_> {
    pub fn can_be_walked(&self) -> bool {
        self.boards() <= 2 || self.deals() <= MAX_DEALS
    }
}

impl Stage<'_> {
    /// Plays `tactic` from `position`, which can be walked.
    pub fn walk(self, position: &Position, tactic: &Tactic) -> Result<Walked> {
        Walk { stage: self, tactic, recorded: usize::MAX }.all(position)
    }

    /// Plays `tactic` from the position of `boards`, and keeps what a playbook needs.
    pub fn record(self, boards: &Boards, position: &Position, tactic: &Tactic) -> Result<Walked> {
        Walk { stage: self, tactic, recorded: boards.first().len() }.all(position)
    }
}

impl Walked {
    pub fn playbook(self, boards: &Boards, plays_on: bool) -> Playbook {
        Playbook { boards: boards.clone(), moves: BTreeMap::from_iter(self.moves), plays_on }
    }
}

impl Walk<'_> {
    fn all(&self, position: &Position) -> Result<Walked> {
        check_weight(self.stage, position)?;
        let first = self.tactic.guess(self.stage, position, 0)?;
        let mut walked = Walked { first, lengths: Lengths::default(), moves: Vec::new() };
        self.play(
            position,
            first,
            &Path { elapsed: Elapsed::default(), ways: 1, found: Default::default() },
            &mut walked,
        )?;
        Ok(walked)
    }

    fn play(&self, position: &Position, guess: Guess, path: &Path, walked: &mut Walked) -> Result<()> {
        let matrix = self.stage.matrix;
        if path.elapsed.turns >= self.recorded && guess != position.obvious(matrix) {
            let boards =
                position.groups.iter().flat_map(|group| vec![matrix.guesses_of(group.set()); group.boards]);
            walked.moves.push((Situation { turn: path.elapsed.turns, candidates: boards.collect() }, guess));
        }
        let split = Split::new(matrix, position, guess);
        let go_on = |outcome: &Outcome, walked: &mut Walked| {
            let found = path.found.iter().copied().chain(outcome.is_hit.then_some(guess)).collect();
            self.reach(
                &outcome.position,
                &Path {
                    elapsed: path.elapsed.after_guess(position.boards()),
                    ways: path.ways * outcome.ways as u64,
                    found,
                },
                walked,
            )
        };
        if position.deals() < tuning::SHARED_DEALS {
            return split.each(Listing::All, |outcome| go_on(&outcome, walked));
        }
        let apart = |outcome: &Outcome| {
            let mut own = Walked { first: guess, lengths: Lengths::default(), moves: Vec::new() };
            go_on(outcome, &mut own).map(|()| own)
        };
        split.map((Listing::All, true), apart, |own| {
            walked.lengths.merge(own.lengths);
            walked.moves.extend(own.moves);
        })
    }

    fn reach(&self, position: &Position, path: &Path, walked: &mut Walked) -> Result<()> {
        let matrix = self.stage.matrix;
        if !(position.is_won() || position.is_settled() && self.tactic.is_free_from(path.elapsed.turns)) {
            return self.play(
                position,
                self.tactic.guess(self.stage, position, path.elapsed.turns)?,
                path,
                walked,
            );
        }
        // All its deals have the same secrets, in different orders.
        let left =
            position.groups.iter().flat_map(|group| group.set()).map(|&answer| matrix.guess_of(answer));
        let (secrets, games) = (path.found.iter().copied().chain(left), path.ways * position.deals());
        let weight = secrets
            .clone()
            .fold(games.into(), |weight: u128, secret| weight * u128::from(matrix.game.weight(secret)));
        walked.lengths.add(path.elapsed.after_hits(position.boards()), games, weight, || secrets.collect());
        Ok(())
    }
}
