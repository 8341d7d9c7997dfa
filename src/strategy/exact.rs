//! The exact searches as a strategy.

use std::sync::OnceLock;

use super::{Position, Strategy};
use crate::error::Result;
use crate::game::{Guess, Objective};
use crate::search::{Context, Searches};

/// The tables of the exact searches, which are built only if a strategy asks for them.
#[derive(Default)]
pub struct Exact(OnceLock<Searches>);

impl Exact {
    pub fn get(&self, context: Context) -> &Searches {
        self.0.get_or_init(|| Searches::new(context))
    }
}

/// Plays optimally within the limit. Where that is out of reach, it takes as few more turns as it can.
pub struct Optimal(pub Objective);

impl Strategy for Optimal {
    fn choose(&self, position: &Position) -> Result<Guess> {
        let context = position.arena.context;
        Ok(position.arena.exact.get(context).best_guess(context, position.node(), self.0)?)
    }
}
