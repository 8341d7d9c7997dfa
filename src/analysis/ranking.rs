//! What a ranking is asked for, and what it gives.

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, Setting};
use crate::game::{Guess, Objective};
use crate::score::{Formula, Score};
use crate::search::Status;
use crate::strategy::Player;
use crate::tree::Weighted;

/// What guesses are ranked by. It is parsed from its name, such as `most-parts`; then `play` has the strategy
/// `entropy`, and `optimal` minimises the average.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub enum By {
    /// The smallest largest class.
    Minimax,
    /// The fewest candidates left on average.
    ExpectedSize,
    /// The most classes.
    MostParts,
    /// The most information.
    #[default]
    Entropy,
    /// A mix of the largest class, the expected size and a chance to win.
    Blend,
    /// The least cost by a score of your own.
    Score(Arc<dyn Score>),
    /// The letters that are commonest among all answers.
    LetterFrequency,
    /// The letters that match the candidates best.
    LetterMatch,
    /// The result if this player goes on from there.
    Play(Player),
    /// The result if the exact search does.
    Optimal(Objective),
    /// Only the guesses that are sure to win within the limit, the most informative first.
    Safe,
}

impl By {
    pub(super) fn score(&self) -> Option<Formula> {
        match self {
            Self::Minimax => Some(Formula::Minimax),
            Self::ExpectedSize => Some(Formula::ExpectedSize),
            Self::MostParts => Some(Formula::MostParts),
            Self::Entropy => Some(Formula::Entropy),
            Self::Blend => Some(Formula::BLEND),
            Self::Score(score) => Some(Formula::Own(score.clone())),
            _ => None,
        }
    }
}

impl FromStr for By {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = [
            ("minimax", Self::Minimax),
            ("expected-size", Self::ExpectedSize),
            ("most-parts", Self::MostParts),
            ("entropy", Self::Entropy),
            ("blend", Self::Blend),
            ("letter-frequency", Self::LetterFrequency),
            ("letter-match", Self::LetterMatch),
            ("play", Self::Play(Player::named("entropy"))),
            ("optimal", Self::Optimal(Objective::Average)),
            ("safe", Self::Safe),
        ];
        let names = known.each_ref().map(|(name, _)| *name).join(", ");
        let by = known.into_iter().find(|(known, _)| *known == name).map(|(_, by)| by);
        by.ok_or_else(|| {
            Error::input(format!("there is no ranking by `{name}` (the rankings are {names})"))
                .see(Setting::By)
        })
    }
}

/// Which figure of a played-out guess comes first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sort {
    /// The fewest guesses on average
    #[default]
    Total,
    /// The best chance to win within the limit
    Won,
    /// The shortest longest game
    Worst,
}

/// What [`Solver::rank`](crate::Solver::rank) is asked for. By default: the ten most informative guesses.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct RankOptions {
    /// What decides.
    pub by: By,
    /// The guesses in each fixed set, from one to three.
    pub words: usize,
    /// Which figure decides, for guesses that are played out.
    pub sort: Sort,
    /// The guesses to consider. If there are none, all the legal ones.
    pub only: Vec<Guess>,
    /// How many to list.
    pub top: usize,
    /// How many pairs or triples to play out, the most informative first. The default is 300.
    pub shortlist: usize,
}

impl Default for RankOptions {
    fn default() -> Self {
        Self { by: By::default(), words: 1, sort: Sort::default(), only: Vec::new(), top: 10, shortlist: 300 }
    }
}

/// Next guesses, or fixed sets of them, the best first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ranking {
    /// The top ones.
    pub rows: Vec<Ranked>,
    /// Whether nothing that was left out could be better.
    pub exhaustive: bool,
    /// Whether the call was cut short, so that these are only the best found.
    pub stopped: bool,
    /// What their scores measure.
    pub unit: String,
    /// The counts of a ranking [by safety](By::Safe).
    #[serde(flatten)]
    pub safety: Option<Safety>,
    /// Those below the top that had to be worked out anyway. Not serialised.
    #[serde(skip)]
    pub others: Vec<Ranked>,
    /// Why the checkpoint could not be saved at the end, if it could not. Not serialised.
    #[serde(skip)]
    pub save_error: Option<Error>,
}

/// One entry of a [`Ranking`]. It has figures if it was played out, unless the limit is impossible after it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ranked {
    /// The names of its guesses, in list order.
    pub guesses: Vec<String>,
    /// Its one-step score.
    pub score: f64,
    /// The guesses of all its games together.
    pub total: Option<u64>,
    /// The guesses of its longest game.
    pub worst: Option<u32>,
    /// The games that it wins within the limit.
    pub won: Option<u32>,
    /// Its figures by weight, if the game has weights.
    #[serde(flatten)]
    pub weighted: Option<Weighted>,
    /// The weight of the games that it does not win within the limit, if the game has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_weight: Option<u64>,
    /// What the exact search has proven about it, if that was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
}

/// How many guesses are sure to win.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Safety {
    /// The number that are known to be.
    pub safe: usize,
    /// The number that were asked about.
    pub considered: usize,
    /// The number that a stopped run left open.
    pub undecided: usize,
    /// How the run ended. It is impossible if no guess is safe.
    pub status: Status,
}
