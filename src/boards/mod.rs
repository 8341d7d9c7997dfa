//! Several boards at once, as in Dordle and Quordle: each has a secret of its own, and every guess is scored on all.
//!
//! The secrets differ. One secret for each board, in order, is a *deal*, and figures count deals. A game takes as many
//! guesses as it needs to solve its last board.
//!
//! ```
//! use deduce::boards::Boards;
//! use deduce::{AdviceOptions, Puzzle, Solver};
//!
//! let start = Boards::new(&Puzzle::built_in("wordle-2021")?, 2)?;
//! let position = start.after(start.row("salet=GBBBG/BGBGG")?)?;
//!
//! let advice = Solver::new(start.game()).advise_boards(&position, &AdviceOptions::default())?;
//! assert!(advice.boards[1].candidates.contains(&"cadet".to_owned()));
//! assert_eq!(advice.choices[0].chance, Some(1.0));
//! # Ok::<(), deduce::Error>(())
//! ```
//!
//! [`Solver`](crate::Solver) has a call for each question: `advise_boards`, `choose_boards`, `review_boards`,
//! `evaluate_boards`, `solve_boards` and `host_boards`. They take one board too, and have the same results as the calls for that.

// Positions, and the ways to choose a guess in one.
mod cheapest;
mod contenders;
mod cost;
mod dealer;
mod fixed;
mod measures;
mod position;
mod risks;
mod scores;
mod split;
mod stage;
mod sure;
mod tactic;

// The questions.
mod advice;
mod assess;
mod evaluate;
pub(crate) mod host;
mod review;
mod rough;
mod sample;
mod solve;
#[cfg(test)]
mod tests;
mod walk;

pub use crate::game::boards::{Boards, Row};
pub use crate::tree::Playbook;
