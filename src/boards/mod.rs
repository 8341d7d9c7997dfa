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
//! `evaluate_boards`, `playbook` and `solve_boards`. To host a game, use [`Boards::deal`] and [`Boards::scored`].

// The rules, and what trusts nothing else.
mod figures;
mod playbook;
mod replay;
mod rules;
mod typed;

// Positions, and the ways to choose a guess in one.
mod cheapest;
mod contenders;
mod cost;
mod dealer;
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
mod review;
mod rough;
mod sample;
mod solve;
#[cfg(test)]
mod tests;
mod walk;

pub use advice::{Advice, Board, Choice};
pub use evaluate::{Comparison, Evaluation};
pub use figures::Figures;
pub use playbook::Playbook;
pub use replay::Audit;
pub use review::{Review, Turn};
pub use rules::{Boards, GameRecord, Row};
pub use solve::Solution;
