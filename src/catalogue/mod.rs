//! Where games come from: the built-in ones with their opening book, and recipes for people's own.

pub(crate) mod book;
mod games;
mod generated;
mod recipe;
#[cfg(test)]
mod tests;

pub(crate) use games::{GAMES, identified};
pub use recipe::{Description, Loaded, Recipe};
