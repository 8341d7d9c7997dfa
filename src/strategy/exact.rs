//! The exact searches as a strategy.

use std::sync::OnceLock;

use super::{Position, Strategy};
use crate::error::Result;
use crate::game::{Guess, Objective};
use crate::search::{Context, Searches};

/// The tables of the exact searches, which are built when they are first asked for.
#[derive(Default)]
pub struct Exact(OnceLock<Searches>);

impl Exact {
    pub fn get(&self, context: Context) -> &Searches {
        self.0.get_or_init(|| Searches::new(context))
    }

    pub fn bytes(&self) -> usize {
        self.0.get().map_or(0, Searches::bytes)
    }
}

/// Plays optimally within the limit. Where that is out of reach, it takes as few more turns as it can.
pub struct Optimal(pub Objective);

impl Strategy for Optimal {
    fn choose(&self, position: &Position) -> Result<Guess> {
        Ok(position.arena.searches().best_guess(position.arena.context, position.node(), self.0)?)
    }
}
