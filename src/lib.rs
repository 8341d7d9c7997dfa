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
//!
//! A [`Solver`] keeps a game's matrix, tables and threads between calls, and answers every other question.
//!
//! | To | Use |
//! |---|---|
//! | make a game from people's lists or tables | [`Recipe`], [`Source`] |
//! | play under another rule, or any game that can be written down | [`Game::with_rule`], [`Game::from_matrix`], [`Game::from_rule`] |
//! | say which answers are likely, or which words to avoid | [`Game::with_weights`], [`Weights`], [`Puzzle::avoiding`] |
//! | ask anything by plain data, as the command line does | [`ask`] |
//! | read what people type or paste | [`Question`], [`Game::row`], [`Share`], [`Transcript`] |
//! | get a hint, or the value of any guess | [`Solver::advise`], [`Solver::value`], [`Solver::regret`] |
//! | see the classes or scores of all guesses at once | [`Solver::matrix`] |
//! | rank guesses, or compare strategies | [`Solver::rank`], [`Solver::evaluate`], [`Strategy`], [`Score`] |
//! | play on several boards at once | [`boards`] |
//! | time the kernels, or a score | [`Benchmark`] |
//! | review a game, or host one | [`Solver::review`], [`Solver::host`] |
//! | improve on a tree that you have | [`Solver::improve`] |
//! | stop a call, or follow it | [`Stop`], [`Event`], [`Progress`] |
//! | store and check trees and proofs | [`Tree::to_bytes`], [`Proof::from_bytes`], [`Engine::audit`] |
//!
//! Results are plain data, whose parts are in [`results`], and what they serialise as is what the command line prints as JSON. On
//! WebAssembly there is one thread, and the calls that take a path are missing.

// Matrices are built, embedded and transposed as little-endian words, and nothing tests the other order.
#[cfg(target_endian = "big")]
compile_error!("deduce does not support big-endian targets");

mod analysis;
pub mod ask;
mod backoff;
pub mod boards;
mod catalogue;
mod error;
mod game;
mod import;
mod kernel;
mod matrix;
mod notation;
mod parallel;
mod platform;
mod proof;
mod score;
mod search;
mod store;
mod strategy;
#[cfg(test)]
mod testing;
mod tree;
mod tuning;
mod units;

pub use analysis::{
    Advice, AdviceOptions, BenchOptions, Benchmark, By, Choice, Comparison, Engine, EvalOptions, Evaluation,
    RankOptions, Ranking, Regret, Review, Solver, Sort,
};
pub use ask::Question;
pub use boards::host::{Host, Match};
pub use catalogue::{Loaded, Recipe, Weights};
pub use error::{Error, ErrorKind, Result, Setting};
pub use game::{Feedback, Game, Guess, Letters, Mode, Objective, Puzzle, Row, Rule};
pub use import::Source;
pub use notation::{Share, Transcript};
pub use proof::{Audit, Proof, ShardRecord};
pub use score::Score;
pub use search::{Event, Progress, Shard, Solution, Status, Stop, Task};
pub use store::Checkpoint;
pub use strategy::{Level, Player, Position, Strategy, strategy};
pub use tree::{Tree, TreeFormat};

/// The parts of results, which programs read but seldom have to name.
pub mod results {
    pub use crate::analysis::{
        Board, Catalogue, Change, Counts, Ending, Exercise, Exercises, FeedbackMatrix, Limit, Limits,
        Listing, LogReview, LoggedGame, Machine, Measurement, Move, Moves, Ranked, Safety, Suspect, Timing,
        Turn, Widened, Workload,
    };
    pub use crate::boards::host::GameRecord;
    pub use crate::catalogue::Description;
    pub use crate::game::{Layout, Mark, NamedRow, Tile};
    pub use crate::import::Note;
    pub use crate::proof::{Checked, Evidence};
    pub use crate::search::{Method, Trap, Unrestricted};
    pub use crate::tree::{Figures, Stats, Weighted};
}

/// What a program that ships the library needs for its files.
pub mod files {
    pub use crate::catalogue::LICENCES;
    #[cfg(feature = "fetched-lists")]
    pub use crate::catalogue::fetch_lists_with;
    pub use crate::store::Document;
    #[cfg(not(target_family = "wasm"))]
    pub use crate::store::{check_outputs, names_beside, save};
}
