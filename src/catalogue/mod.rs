//! Where games come from: the built-in ones with their opening book, and recipes for people's own.

pub(crate) mod book;
mod common;
mod games;
mod generated;
mod licences;
mod recipe;
#[cfg(test)]
mod tests;

pub(crate) use common::commonness;
pub(crate) use games::{GAMES, identified};
pub use licences::LICENCES;
pub use recipe::{Description, Loaded, Recipe, Weights};
