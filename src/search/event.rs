//! How a long call reports on its progress.

use std::fmt;

use serde::{Deserialize, Serialize};

/// News from a call that is under way. See [`Solver::with_progress`](crate::Solver::with_progress).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// It has turned to another task.
    Task(Task),
    /// It has a better tree.
    Best {
        /// The name of the tree's first guess.
        guess: String,
        /// The tree's worst case, total or loss, whichever is minimised.
        value: u64,
    },
    /// It has shown that no strategy goes below this.
    LowerBound(u64),
    /// This many guesses remain to be tried in the present task. Of several positions, it tells of the one with the most.
    Left(usize),
    /// It has visited this many positions.
    Nodes(u64),
}

/// What a call is working on. It displays as a few words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Task {
    /// Deciding whether this many guesses always suffice.
    Trying(u32),
    /// Searching for the least total or loss.
    Searching,
    /// Improving the best tree, in a search that may run out of time.
    Improving,
    /// Raising the lower bound, in the same.
    RaisingBound,
    /// Writing the proof.
    Proving,
    /// Checking one. What is [left](Event::Left) is its lemmas.
    Checking,
    /// Scoring fixed sets of guesses.
    ScoringSets,
    /// Playing the strategy of this name.
    Playing(String),
    /// Reviewing this turn, from one.
    Reviewing(usize),
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Trying(turns) => write!(f, "trying {turns} guesses"),
            Self::Searching => f.write_str("searching"),
            Self::Improving => f.write_str("improving the tree"),
            Self::RaisingBound => f.write_str("raising the lower bound"),
            Self::Proving => f.write_str("writing the proof"),
            Self::Checking => f.write_str("checking the proof"),
            Self::ScoringSets => f.write_str("scoring sets"),
            Self::Playing(name) => write!(f, "playing {name}"),
            Self::Reviewing(turn) => write!(f, "reviewing turn {turn}"),
        }
    }
}
