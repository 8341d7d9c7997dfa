//! The library as a stranger meets it: through its public API alone.

mod book;
mod fuzz_targets;
mod layers;
mod playing;
mod solver;
mod values;
