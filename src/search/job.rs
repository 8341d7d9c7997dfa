//! What a run that can be resumed is asked to do.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::game::{Guess, Objective, Puzzle};

/// One of several runs that share out the openers. It is parsed from `I/N`, as in `2/8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From one.
    pub(crate) number: u32,
    pub(crate) of: u32,
}

impl Shard {
    pub(crate) fn holds(self, opener: Guess) -> bool {
        opener.number() % self.of + 1 == self.number
    }

    /// Whether it holds every opener that `other` does, as 7/400 does for 7/800 and 407/800.
    pub(crate) fn covers(self, other: Self) -> bool {
        other.of.is_multiple_of(self.of) && (other.number - 1) % self.of + 1 == self.number
    }

    pub(crate) fn is_valid(&self) -> bool {
        (1..=self.of).contains(&self.number)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let shard = text
            .split_once('/')
            .and_then(|(number, of)| Some(Self { number: number.parse().ok()?, of: of.parse().ok()? }));
        shard.filter(Self::is_valid).ok_or_else(|| Error::input("write I/N with I from 1 to N, as in 2/8"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// What a run is to come back with.
#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Tree,
    /// The openers that are sure to win, of these or else of all.
    SafeOpeners(Vec<Guess>),
    /// The best fixed sets of so many guesses that are, likewise.
    SafeSets(usize, Vec<Guess>),
    /// A ranking whose entries the player of this name plays out.
    Ranking(String),
}

#[derive(Debug, Clone)]
pub struct Job {
    pub puzzle: Puzzle,
    pub objective: Objective,
    pub kind: Kind,
    pub shard: Option<Shard>,
}

impl Job {
    /// A whole search for the best tree.
    pub fn solving(puzzle: &Puzzle, objective: Objective) -> Self {
        Self { puzzle: puzzle.clone(), objective, kind: Kind::Tree, shard: None }
    }

    /// In what `other` differs from it, if in anything but the shard.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let (ours, theirs) = (&self.puzzle, &other.puzzle);
        let kind = match (&self.kind, &other.kind) {
            (Kind::Tree, _) | (_, Kind::Tree) => "command",
            (Kind::SafeOpeners(_), Kind::SafeOpeners(_)) | (Kind::SafeSets(..), Kind::SafeSets(..)) => {
                "choice of guesses"
            }
            _ => "kind of ranking",
        };
        let differences = [
            (ours.game.without_weights() != theirs.game.without_weights(), "game"),
            (ours.game != theirs.game, "set of weights"),
            (ours.avoided != theirs.avoided, "list of guesses to avoid"),
            (self.kind != other.kind, kind),
            (self.objective != other.objective, "objective"),
            (ours.mode != theirs.mode, "mode"),
            ((ours.limit, ours.spare) != (theirs.limit, theirs.spare), "limit on guesses"),
            (ours != theirs, "position or other forced guesses"),
        ];
        differences.into_iter().find(|&(differs, _)| differs).map(|(_, what)| what)
    }
}
