//! The groups of options that commands share.

mod game;
mod long_run;
mod machine;
mod puzzle;
pub mod values;

pub use game::GameOptions;
pub use long_run::LongRun;
pub use machine::MachineOptions;
pub use puzzle::PuzzleOptions;
