//! The list of what is built in.

use serde::{Deserialize, Serialize};

use crate::catalogue::GAMES;
use crate::strategy::KINDS;

/// The games and the strategies that come with the crate.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Catalogue {
    /// What [`Game::built_in`](crate::Game::built_in) takes. Capitals in a name stand for a size.
    pub games: Vec<Listing>,
    /// What [`Player::named`](crate::Player::named) takes.
    pub strategies: Vec<Listing>,
}

/// One entry of the [`Catalogue`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// What it is called.
    pub name: String,
    /// What it is, in a few words.
    pub summary: String,
    /// A strategy's options, besides `open`, `endgame` and `minimize`, which they all take.
    pub options: Vec<String>,
}

impl Catalogue {
    /// Lists them.
    pub fn built_in() -> Self {
        let listing = |name: &str, summary: &str, options: &[&str]| Listing {
            name: name.to_owned(),
            summary: summary.to_owned(),
            options: options.iter().map(|&option| option.to_owned()).collect(),
        };
        Self {
            games: GAMES.iter().map(|(name, summary)| listing(name, summary, &[])).collect(),
            strategies: KINDS.iter().map(|kind| listing(kind.name, kind.summary, kind.options)).collect(),
        }
    }
}
