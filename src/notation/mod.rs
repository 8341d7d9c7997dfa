//! Rows, feedback and share blocks as people type or paste them.

mod boards;
mod colours;
mod feedback;
mod palette;
mod row;
mod share;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use colours::Colours;
pub use share::Share;
pub use transcript::Transcript;
