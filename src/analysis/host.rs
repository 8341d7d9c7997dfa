//! Hosts a game: keeps the answer, and scores the guesses of a person or a strategy.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Solver;
use super::repair::widen;
use crate::error::{Error, Result};
use crate::game::{Feedback, Game, Guess, Mark, NamedRow, Puzzle, Row};
use crate::strategy::Player;

/// Who knows the answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Host {
    /// It is this one, which need not be on the list of answers.
    Secret(Guess),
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
    position: Puzzle,
    /// `None` against the adversary.
    secret: Option<Guess>,
    is_agnostic: bool,
}

/// A game as it has gone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// The answer. The adversary names the first that is still possible.
    pub answer: String,
    /// Whether it has been guessed.
    pub won: bool,
    /// The rows.
    pub turns: Vec<NamedRow>,
}

impl Solver {
    /// Starts a game from the position of `puzzle`.
    ///
    /// # Errors
    /// The puzzle is illegal, over or of another game; or the secret is, or does not fit its rows.
    pub fn host(&self, puzzle: &Puzzle, host: Host) -> Result<Match> {
        self.check(puzzle)?;
        let candidates = puzzle.open_candidates()?;
        let secret = match host {
            Host::Secret(secret) => {
                puzzle.check_guess(secret)?;
                if !puzzle.rows.iter().all(|row| row.fits(&puzzle.game, secret)) {
                    return Err(Error::input("the secret does not fit the rows"));
                }
                Some(secret)
            }
            Host::Random(seed) => Some(draw(&puzzle.game, &candidates, seed)),
            Host::Adversary => None,
        };
        Ok(Match { solver: self.clone(), position: puzzle.clone(), secret, is_agnostic: false })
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
        Self { position: self.position.for_agnostic(), is_agnostic: true, ..self }
    }

    /// The position, as the player sees it.
    pub fn position(&self) -> &Puzzle {
        &self.position
    }

    /// The guess that has to be played next, if one is forced.
    pub fn forced(&self) -> Option<Guess> {
        self.position.forced()
    }

    /// Whether the game is won, or has reached its limit.
    pub fn is_over(&self) -> bool {
        self.position.is_won() || self.position.turns_left() == Some(0)
    }

    /// Plays one turn.
    ///
    /// # Errors
    /// The game is over, or the guess is illegal, or another is forced. Nothing has changed then.
    pub fn play(&mut self, guess: Guess) -> Result<Row> {
        let game = &self.position.game;
        self.check_open().and_then(|()| self.position.check_guess(guess))?;
        if let Some(forced) = self.forced().filter(|&forced| forced != guess) {
            return Err(Error::input(format!("`{}` is forced here", game.name(forced))));
        }
        let feedback =
            self.secret.map_or_else(|| self.least_helpful(guess), |secret| game.feedback(guess, secret));
        let row = Row { guess, feedback };
        self.position = self.position.after(row)?;
        Ok(row)
    }

    /// Has `player` play one turn, as [`Solver::choose`] would. Once the list of answers has run out, it
    /// goes by a longer one.
    ///
    /// # Errors
    /// The game is over, or the player fails.
    pub fn play_by(&mut self, player: &Player, seed: u64) -> Result<Row> {
        self.check_open()?;
        let believed =
            if self.is_agnostic { self.position.agnostic()? } else { widen(&self.position).position };
        self.play(self.solver.choose(&believed, player, seed)?)
    }

    /// The game so far, which gives the answer away.
    pub fn record(&self) -> GameRecord {
        let (game, position) = (&self.position.game, &self.position);
        GameRecord {
            answer: game.name(self.secret.unwrap_or_else(|| position.candidates()[0])).to_owned(),
            won: position.is_won(),
            turns: position.rows.iter().map(|row| row.named(game)).collect(),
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
