//! A strategy as the calls of a solver take it.

use std::fmt;
use std::sync::Arc;

use super::candidates::Simple;
use super::{Policy, Strategy};
use crate::error::Result;
use crate::game::{Objective, Puzzle};
use crate::score::Score;

/// A built-in strategy or one of your own, with its name.
#[derive(Clone, serde::Deserialize)]
#[serde(from = "String")]
pub struct Player {
    name: String,
    base: Base,
    objective: Objective,
}

#[derive(Clone)]
enum Base {
    BuiltIn,
    Score(Arc<dyn Score>),
    Own(Arc<dyn Strategy + Send>),
}

/// How well a computer opponent plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Level {
    /// Any guess that fits the rows, whether or not it can be an answer
    Easy,
    /// Any answer that fits the rows
    Medium,
    /// The most informative guess
    Hard,
    /// The exact search
    Perfect,
}

impl Player {
    /// A built-in strategy, written `NAME[:OPTION=VALUE,...]`. The call that takes it reports any mistake.
    pub fn named(spec: impl Into<String>) -> Self {
        Self { name: spec.into(), base: Base::BuiltIn, objective: Objective::Average }
    }

    /// A strategy of your own, which results call by `name`.
    pub fn own(name: impl Into<String>, strategy: impl Strategy + Send + 'static) -> Self {
        Self { base: Base::Own(Arc::new(strategy)), ..Self::named(name) }
    }

    /// Plays the best guess by a score of your own. It takes the options of the built-in scores.
    pub fn by_score(score: Arc<dyn Score>) -> Self {
        Self { base: Base::Score(score.clone()), ..Self::named(score.name()) }
    }

    /// Adds an option, such as `lookahead`, to a built-in strategy or a score. It becomes part of the name, and
    /// the call that takes the player reports any mistake. A [`Strategy`] of your own only gets the longer name.
    #[must_use]
    pub fn with_option(self, option: &str, value: impl fmt::Display) -> Self {
        let has_options = match &self.base {
            Base::Score(score) => self.name != score.name(),
            _ => self.name.contains(':'),
        };
        let name = format!("{}{}{option}={value}", self.name, if has_options { ',' } else { ':' });
        Self { name, ..self }
    }

    /// An opponent to race against.
    pub fn at_level(level: Level) -> Self {
        match level {
            Level::Easy => Self::own("easy", Simple::Fitting),
            Level::Medium => Self::named("random"),
            Level::Hard => Self::named("entropy"),
            Level::Perfect => Self::named("optimal"),
        }
    }

    /// Sets what `optimal` and `endgame` minimise where the options do not say. It starts as the average.
    #[must_use]
    pub fn minimizing(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// What results call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that it plays from, if it follows a stored tree.
    pub fn file(&self) -> Option<&std::path::Path> {
        super::spec::file_of(&self.name).filter(|_| matches!(self.base, Base::BuiltIn)).map(AsRef::as_ref)
    }

    pub(crate) fn objective(&self) -> Objective {
        self.objective
    }

    /// What it minimises, if it is nothing but the exact search.
    pub(crate) fn exact_objective(&self) -> Option<Objective> {
        (matches!(self.base, Base::BuiltIn) && self.name == "optimal").then_some(self.objective)
    }

    /// The player, ready for the game of `puzzle`.
    pub(crate) fn policy(&self, puzzle: &Puzzle) -> Result<Policy> {
        match &self.base {
            Base::Own(strategy) => Policy::own(&self.name, strategy.clone(), puzzle),
            Base::Score(score) => Policy::by_score(score.clone(), &self.name, puzzle, self.objective),
            Base::BuiltIn => Policy::named(&self.name, puzzle, self.objective),
        }
    }
}

impl From<String> for Player {
    fn from(spec: String) -> Self {
        Self::named(spec)
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player({:?})", self.name)
    }
}
