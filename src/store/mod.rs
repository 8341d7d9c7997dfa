//! What is kept between runs: trees, proofs and checkpoints as bytes, and those bytes as files.

mod checkpoint;
mod documents;
#[cfg(not(target_family = "wasm"))]
mod file;
#[cfg(not(target_family = "wasm"))]
mod journal;
#[cfg(not(target_family = "wasm"))]
mod matrix;
#[cfg(not(target_family = "wasm"))]
mod outlet;
#[cfg(not(target_family = "wasm"))]
mod paths;

pub use checkpoint::Checkpoint;
pub use documents::Document;
#[cfg(not(target_family = "wasm"))]
pub use file::{check_outputs, save};
#[cfg(not(target_family = "wasm"))]
pub use matrix::names_beside;
#[cfg(not(target_family = "wasm"))]
pub(crate) use outlet::ProofFile;
