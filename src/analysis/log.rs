//! The review of many games at once, in which a bad move or line is reported and stops nothing.

use serde::{Deserialize, Serialize};

use super::{Regret, Solver};
use crate::error::{Error, Result};
use crate::game::{Feedback, Game, Guess, Puzzle, Row};
use crate::import::log::Logged;
use crate::import::{Reader, Source};

/// What each move of many games gave away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LogReview {
    /// One for each game, in the order of the log.
    pub games: Vec<LoggedGame>,
}

/// One game of a [`LogReview`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoggedGame {
    /// The line on which it begins.
    pub line: usize,
    /// What the log calls it.
    pub id: Option<String>,
    /// How it ended.
    pub ending: Ending,
    /// Why it is unreadable, if it is.
    pub fault: Option<String>,
    /// Each move, legal or not.
    pub moves: Vec<Move>,
}

/// How a game of a log ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// Within the limit.
    Won,
    /// Its turns ran out.
    Lost,
    /// It stops with turns left.
    CutShort,
    /// Its line, its secret or a feedback cannot be read.
    Unreadable,
}

impl Ending {
    /// Its name in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::CutShort => "cut_short",
            Self::Unreadable => "unreadable",
        }
    }
}

/// What each of a batch of moves gave away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Moves {
    /// In the order in which they were given.
    pub moves: Vec<Move>,
}

/// A guess, and what is known of its [`Regret`]. A figure that is not exact is left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move {
    /// As it was given.
    pub guess: String,
    /// Why it has no figures. A guess that is not legal takes no turn.
    pub fault: Option<String>,
    /// Whether it had been played before.
    pub repeated: bool,
    /// The best guess, or the best found.
    pub best: Option<String>,
    /// Whether the time was enough for exact figures.
    pub exact: bool,
    /// As [`Regret::loss`].
    pub loss: Option<f64>,
    /// The least that the loss can be.
    pub least_loss: Option<f64>,
    /// The most that the loss can be.
    pub most_loss: Option<f64>,
    /// As [`Regret::chance_lost`].
    pub chance_lost: Option<f64>,
}

impl Move {
    fn new(guess: &str, repeated: bool, regret: Result<Regret>) -> Self {
        let bare = Self { guess: guess.to_owned(), repeated, ..Self::default() };
        match regret {
            Err(fault) => Self { fault: Some(fault.to_string()), ..bare },
            Ok(Regret { best, loss, bounds, chance_lost, exact, .. }) => Self {
                best: Some(best),
                exact,
                loss: exact.then_some(loss),
                least_loss: bounds.map(|[least, _]| least),
                most_loss: bounds.map(|[_, most]| most),
                chance_lost: exact.then_some(chance_lost),
                ..bare
            },
        }
    }
}

/// A guess as it was given, and the rows before it with the guess, if those can be read.
pub(crate) type Given = (String, Result<(Vec<Row>, Guess)>);

impl Solver {
    /// Reviews each game of `log`, from `start`. The time limit holds for each position and each move.
    ///
    /// # Errors
    /// The log has no game; or as for [`Solver::regrets`].
    pub fn review_log(&self, start: &Puzzle, log: &Source) -> Result<LogReview> {
        let logged = Reader::default().log(log)?;
        let mut given = Vec::new();
        let replay = |game: &Logged| {
            let before = given.len();
            (replay(start, game, &mut given), given.len() - before)
        };
        let endings: Vec<_> = logged.iter().map(replay).collect();
        let moves = &mut self.moves(start, &given)?.into_iter();
        let game = |(logged, (ending, count)): (Logged, (Result<Ending>, usize))| LoggedGame {
            line: logged.line,
            id: logged.id,
            fault: ending.as_ref().err().map(Error::to_string),
            ending: ending.unwrap_or(Ending::Unreadable),
            moves: moves.take(count).collect(),
        };
        Ok(LogReview { games: logged.into_iter().zip(endings).map(game).collect() })
    }

    pub(crate) fn moves(&self, start: &Puzzle, given: &[Given]) -> Result<Vec<Move>> {
        let readable: Vec<_> = given.iter().filter_map(|(_, played)| played.clone().ok()).collect();
        let mut regrets = self.regrets(start, &readable)?.into_iter();
        let assessed = |(text, played): &Given| match played {
            Ok((rows, guess)) => {
                let repeated = start.rows.iter().chain(rows).any(|row| row.guess == *guess);
                Move::new(text, repeated, regrets.next().expect("each readable move has one"))
            }
            Err(fault) => Move::new(text, false, Err(fault.clone())),
        };
        Ok(given.iter().map(assessed).collect())
    }
}

/// Plays `logged` from `start`, and adds each of its moves to `given`.
fn replay(start: &Puzzle, logged: &Logged, given: &mut Vec<Given>) -> Result<Ending> {
    logged.fault.iter().try_for_each(|fault| Err(Error::input(fault)))?;
    let game = &start.game;
    let secret = logged
        .secret
        .as_deref()
        .map(|name| game.guess(name).map_err(|error| error.at("the secret")))
        .transpose()?;
    let guesses = split(&logged.guesses, |text| game.length().is_none() && !text.contains(';'));
    let feedbacks = split(&logged.feedbacks, |text| game.parse_feedback(text).is_ok());
    if !feedbacks.is_empty() && feedbacks.len() != guesses.len() && secret.is_none() {
        return Err(Error::input(format!(
            "it has {} guesses, but {} feedbacks",
            guesses.len(),
            feedbacks.len()
        )));
    }
    let mut position = start.clone();
    for (at, &text) in guesses.iter().enumerate() {
        let typed_row = game.guess(text).is_err().then(|| game.row(text).ok()).flatten();
        let guess = match typed_row.map_or_else(|| game.guess(text), |row| Ok(row.guess)) {
            _ if position.is_won() => Err(Error::input("the game was already won")),
            guess => guess.and_then(|guess| position.check_guess(guess).map(|()| guess)),
        };
        given.push((
            text.to_owned(),
            guess.clone().map(|guess| (position.rows[start.rows.len()..].to_vec(), guess)),
        ));
        let Ok(guess) = guess else { continue };
        let told = feedbacks
            .get(at)
            .filter(|_| feedbacks.len() == guesses.len())
            .map(|text| game.parse_feedback(text));
        let feedback = feedback(game, guess, secret, typed_row.map(|row| Ok(row.feedback)).or(told))?;
        position = position.after(Row { guess, feedback })?;
    }
    Ok(match position.turns_left() {
        _ if position.is_won()
            && position.limit.is_none_or(|limit| position.rows.len() <= limit as usize) =>
        {
            Ending::Won
        }
        Some(0) => Ending::Lost,
        _ => Ending::CutShort,
    })
}

/// The feedback by the `secret`, or else as it was `told`.
fn feedback(
    game: &Game,
    guess: Guess,
    secret: Option<Guess>,
    told: Option<Result<Feedback>>,
) -> Result<Feedback> {
    match (secret.map(|secret| game.feedback(guess, secret)), told) {
        (Some(scored), Some(Ok(told))) if scored != told => {
            Err(Error::input(format!("the feedback of `{}` does not fit the secret", game.name(guess))))
        }
        (Some(scored), _) => Ok(scored),
        (None, told) => told.unwrap_or_else(|| Err(Error::input("it has neither a secret nor feedback"))),
    }
}

/// The items of a list. Where it is a single text, that is split unless it `is_whole`.
fn split(texts: &[String], is_whole: impl Fn(&str) -> bool) -> Vec<&str> {
    match texts {
        [only] if !is_whole(only) => {
            let signs: &[char] = if only.contains(';') { &[';'] } else { &[',', ' ', '|'] };
            let items = only.split(signs).map(|item| item.trim_matches([' ', '[', ']', '\'', '"']));
            items.filter(|item| !item.is_empty()).collect()
        }
        _ => texts.iter().map(|text| text.trim()).collect(),
    }
}
