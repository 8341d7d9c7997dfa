//! Provably optimal strategies for Wordle and other guessing games.
//!
//! A [`Game`] has the lists and the feedback rule. A [`Puzzle`] adds a mode, a limit and a position.
//! An [`Engine`] solves it, giving a [`Tree`] and, on request, a [`Proof`] that anyone can check from
//! the plain rules.
//!
//! ```
//! use deduce::{Engine, Game, Objective, Puzzle};
//!
//! let game = Game::from_words(["bills", "dills", "fills", "hills"], ["bandh"])?;
//! let solution = Engine::new().with_proof(true).solve(&Puzzle::new(game.clone()), Objective::Worst)?;
//!
//! let tree = solution.tree().expect("without a limit, every game has a tree");
//! assert_eq!(game.name(tree.first()), "bandh");
//! assert_eq!(tree.stats().worst(), 2);
//! assert!(solution.proof().expect("it was asked for").verify()?.is_optimal());
//! # Ok::<(), deduce::Error>(())
//! ```

// Much of the crate is reached only through the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[doc(hidden)]
#[allow(missing_docs)]
pub mod bench;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod fuzzing;
mod game;
mod input;
mod kernel;
mod matrix;
mod proof;
#[cfg(feature = "cli")]
mod report;
mod search;
mod strategy;
#[cfg(test)]
mod testing;
mod tree;

pub use error::{Error, ErrorKind, Result};
pub use game::{Feedback, Game, Guess, Mode, Objective, Puzzle, Row};
pub use proof::{Proof, Verdict, verify};
pub use search::{Engine, Solution, Status};
pub use strategy::{Position, Strategy, strategy};
pub use tree::{Stats, Tree};
