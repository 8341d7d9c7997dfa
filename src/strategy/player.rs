//! A strategy as the calls of a solver take it.

use std::fmt;
use std::sync::Arc;

use super::candidates::Simple;
use super::{Policy, Strategy};
use crate::error::Result;
use crate::game::{Objective, Puzzle};

/// A built-in strategy or one of your own, with its name.
#[derive(Clone)]
pub struct Player {
    name: String,
    own: Option<Arc<dyn Strategy + Send>>,
    objective: Objective,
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
        Self { name: spec.into(), own: None, objective: Objective::Average }
    }

    /// A strategy of your own, which results call by `name`.
    pub fn own(name: impl Into<String>, strategy: impl Strategy + Send + 'static) -> Self {
        Self { own: Some(Arc::new(strategy)), ..Self::named(name) }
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

    pub(crate) fn objective(&self) -> Objective {
        self.objective
    }

    /// What it minimises, if it is nothing but the exact search.
    pub(crate) fn exact_objective(&self) -> Option<Objective> {
        (self.own.is_none() && self.name == "optimal").then_some(self.objective)
    }

    /// The player, ready for the game of `puzzle`.
    pub(crate) fn policy(&self, puzzle: &Puzzle) -> Result<Policy> {
        match &self.own {
            Some(strategy) => Policy::own(&self.name, strategy.clone(), puzzle),
            None => Policy::named(&self.name, puzzle, self.objective),
        }
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player({:?})", self.name)
    }
}
