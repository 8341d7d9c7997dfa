//! Hosts a game: keeps the answer, and scores the guesses of a person or a strategy.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::{Solver, widen};
use crate::error::{Error, Result};
use crate::game::boards::needs_one_board;
use crate::game::{Boards, Feedback, Game, Guess, Mark, NamedRow, Puzzle, Row};
use crate::strategy::Player;

/// Who knows the answer.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Host {
    /// It is this one, which need not be on the list of answers.
    Secret(Guess),
    /// They are these, one for each board.
    Secrets(Vec<Guess>),
    /// It is the candidate that this seed picks, each as often as it weighs.
    Random(u64),
    /// It is settled only when there is no other way out, as in Absurdle. Of equally large classes of words, it keeps that with the
    /// fewest greens, then the fewest yellows, then the lowest tiles from the left.
    Adversary,
}

/// A game in progress. A clone is a second game for the same answer, as in a race.
///
/// ```
/// use deduce::{Host, Player, Puzzle, Solver};
///
/// let start = Puzzle::built_in("mastermind:3x4")?;
/// let mut hosted = Solver::new(start.game()).host(&start, Host::Random(7))?;
/// while !hosted.is_over() {
///     hosted.play_by(&Player::named("entropy"), 0)?;
/// }
/// assert!(hosted.record().won);
/// # Ok::<(), deduce::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Match {
    solver: Solver,
    boards: Boards,
    /// The first of the boards, on its own.
    position: Puzzle,
    /// One for each board, or `None` against the adversary.
    secrets: Option<Vec<Guess>>,
    is_agnostic: bool,
}

/// A game as it has gone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// The answer of the first board. The adversary names the first that is still possible.
    pub answer: String,
    /// The answer of each board.
    pub answers: Vec<String>,
    /// Whether all have been guessed.
    pub won: bool,
    /// On several boards, the [sum of the turns](Boards::turn_sum) on which they were.
    pub turn_sum: Option<usize>,
    /// The rows.
    pub turns: Vec<NamedRow>,
}

impl Solver {
    /// Starts a game from the position of `puzzle`.
    ///
    /// # Errors
    /// The puzzle is illegal, over or of another game; or the secret is, or does not fit its rows.
    pub fn host(&self, puzzle: &Puzzle, host: Host) -> Result<Match> {
        self.host_boards(&puzzle.clone().into(), host)
    }

    /// Starts a game on any number of `boards`.
    ///
    /// # Errors
    /// As for [`Solver::host`]; or the secrets are not one for each board, all different; or several boards face the adversary.
    pub fn host_boards(&self, boards: &Boards, host: Host) -> Result<Match> {
        let (each, only) = (boards.each(), boards.only());
        self.check(&each[0])?;
        let candidates = only.as_ref().map(Puzzle::open_candidates).transpose()?;
        let secrets = match (host, candidates) {
            (Host::Secret(secret), _) => Some(vec![secret]),
            (Host::Secrets(secrets), _) => Some(secrets),
            (Host::Random(seed), Some(candidates)) => Some(vec![draw(boards.game(), &candidates, seed)]),
            (Host::Random(seed), None) => Some(boards.deal(seed)?),
            (Host::Adversary, Some(_)) => None,
            (Host::Adversary, None) => return Err(needs_one_board("an adversary")),
        };
        secrets.iter().try_for_each(|secrets| boards.check_secrets(secrets))?;
        for (board, &secret) in each.iter().zip(secrets.iter().flatten()) {
            board.check_guess(secret)?;
            if !board.rows.iter().all(|row| row.fits(&board.game, secret)) {
                return Err(Error::input("the secret does not fit the rows"));
            }
        }
        Ok(Match {
            solver: self.clone(),
            boards: boards.clone(),
            position: each[0].clone(),
            secrets,
            is_agnostic: false,
        })
    }
}

fn draw(game: &Game, candidates: &[Guess], seed: u64) -> Guess {
    let (mut rng, weight) = (fastrand::Rng::with_seed(seed), game.weight_of(candidates));
    if game.is_even() || weight == 0 {
        return candidates[rng.u32(..candidates.len() as u32) as usize];
    }
    let mut left = rng.u64(..weight);
    let is_drawn =
        |&&answer: &&Guess| left.checked_sub(game.weight(answer)).map(|rest| left = rest).is_none();
    *candidates.iter().find(is_drawn).expect("the number drawn is below the sum")
}

impl Match {
    /// The same game, in which [a strategy](Match::play_by) takes every legal guess for a possible answer.
    #[must_use]
    pub fn agnostic(self) -> Self {
        let mut boards = self.boards;
        boards.start = boards.start.for_agnostic();
        Self { boards, position: self.position.for_agnostic(), is_agnostic: true, ..self }
    }

    /// All the boards, as the player sees them.
    pub fn boards(&self) -> &Boards {
        &self.boards
    }

    /// The position of the first board, as the player sees it.
    pub fn position(&self) -> &Puzzle {
        &self.position
    }

    /// The guess that has to be played next, if one is forced.
    pub fn forced(&self) -> Option<Guess> {
        self.position.forced()
    }

    /// Whether the game is won, or has reached its limit.
    pub fn is_over(&self) -> bool {
        self.boards.is_won() || self.boards.turns_left() == Some(0)
    }

    /// Plays one turn, and gives its row on the first board that was open.
    ///
    /// # Errors
    /// The game is over, or the guess is illegal, or another is forced. Nothing has changed then.
    pub fn play(&mut self, guess: Guess) -> Result<Row> {
        let game = &self.position.game;
        self.check_open().and_then(|()| self.position.check_guess(guess))?;
        if let Some(forced) = self.forced().filter(|&forced| forced != guess) {
            return Err(Error::input(format!("`{}` is forced here", game.name(forced))));
        }
        let row = match &self.secrets {
            Some(secrets) => self.boards.scored(guess, secrets)?,
            None => super::Row { guess, feedbacks: vec![Some(self.least_helpful(guess))] },
        };
        let feedback = row.feedbacks.iter().flatten().copied().next().expect("some board is open");
        self.boards = self.boards.after(row)?;
        self.position = self.boards.each().swap_remove(0);
        Ok(Row { guess, feedback })
    }

    /// Has `player` play one turn, as [`Solver::choose`] would. Once the list of answers has run out, it
    /// goes by a longer one.
    ///
    /// # Errors
    /// The game is over, or the player fails.
    pub fn play_by(&mut self, player: &Player, seed: u64) -> Result<Row> {
        self.check_open()?;
        match self.boards.count() {
            1 => {}
            _ if self.is_agnostic => return Err(needs_one_board("agnostic play")),
            _ => return self.play(self.solver.choose_boards(&self.boards, player)?),
        }
        let believed =
            if self.is_agnostic { self.position.agnostic()? } else { widen(&self.position).position };
        self.play(self.solver.choose(&believed, player, seed)?)
    }

    /// The game so far, which gives the answer away.
    pub fn record(&self) -> GameRecord {
        let secrets = self.secrets.clone().unwrap_or_else(|| vec![self.position.candidates()[0]]);
        let answers = self.boards.game().names(&secrets);
        GameRecord {
            answer: answers[0].clone(),
            answers,
            won: self.boards.is_won(),
            turn_sum: self.boards.turn_sum(),
            turns: self.boards.rows().iter().map(|row| self.boards.named(row)).collect(),
        }
    }

    fn check_open(&self) -> Result<()> {
        if self.is_over() { Err(Error::input("the game is over")) } else { Ok(()) }
    }

    /// The feedback that keeps the most answers possible.
    fn least_helpful(&self, guess: Guess) -> Feedback {
        let game = &self.position.game;
        let mut sizes = BTreeMap::<Feedback, usize>::new();
        for secret in self.position.candidates() {
            *sizes.entry(game.feedback(guess, secret)).or_default() += 1;
        }
        // Of equal classes, the one that looks least like a win. The win itself comes last of all.
        let likeness = |feedback| {
            let marks = if game.letters().is_some() { game.marks(feedback) } else { Vec::new() };
            let yellows = marks.iter().filter(|&&mark| mark == Mark::Partly).count();
            let tiles: Vec<_> = marks.into_iter().map(|mark| Reverse(mark as usize)).collect();
            (Reverse(game.feedback_distance(feedback, Feedback::WIN)), yellows, tiles)
        };
        let largest = sizes.into_iter().min_by_key(|&(feedback, size)| (Reverse(size), likeness(feedback)));
        largest.expect("the adversary always keeps a candidate").0
    }
}
