//! The groups of options that commands share.

mod game;
mod long_run;
mod machine;
mod puzzle;
mod sweep;
pub mod values;

pub use game::{GameOptions, MatrixFiles};
pub use long_run::LongRun;
pub use machine::MachineOptions;
pub use puzzle::PuzzleOptions;
pub use sweep::Sweep;
