//! The [`Solver`] and the questions that it answers about one board, one to a file, each with its types.

mod advice;
mod benchmark;
mod consultation;
mod engine;
mod evaluate;
mod feedback_matrix;
mod incumbents;
mod interval;
mod listing;
mod log;
mod playoff;
mod rank;
mod ranking;
mod regret;
mod repair;
mod review;
mod rivals;
mod safe;
mod sets;
mod solver;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod workspace;

pub use advice::{Advice, AdviceOptions, Board, Choice};
pub use benchmark::{
    BenchOptions, Benchmark, Change, Exercise, Exercises, Limit, Limits, Machine, Measurement, Timing,
    Workload,
};
pub use engine::Engine;
pub use evaluate::{Comparison, EvalOptions, Evaluation};
pub use feedback_matrix::FeedbackMatrix;
pub use listing::{Catalogue, Listing};
pub use log::{Ending, LogReview, LoggedGame, Move, Moves};
pub use ranking::{By, RankOptions, Ranked, Ranking, Safety, Sort};
pub use regret::Regret;
pub use repair::{Suspect, Widened};
pub use review::{Counts, Review, Turn};
pub use solver::Solver;

pub(crate) use interval::margin;
pub(crate) use repair::{suspects, widen};
pub(crate) use solver::{check_limit, unless_stopped};
