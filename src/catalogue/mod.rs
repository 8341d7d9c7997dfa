//! Where games come from: the built-in ones with their opening book, and recipes for people's own.

pub(crate) mod book;
mod common;
mod games;
mod generated;
mod licences;
mod lists;
mod recipe;

pub(crate) use common::{commonness, with_unlisted_weights};
pub(crate) use games::{GAMES, identified};
pub use licences::LICENCES;
#[cfg(feature = "fetched-lists")]
pub use lists::fetch_lists_with;
pub use recipe::{Description, Loaded, Recipe, Weights};
