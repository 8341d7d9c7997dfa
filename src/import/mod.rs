//! People's lists, tables, typed rows and share blocks: text in, values out.

mod boards;
mod cells;
mod code;
mod compare;
mod entries;
mod feedback;
mod filter;
mod json;
mod lines;
mod list;
pub(crate) mod matrix;
pub(crate) mod npy;
mod numbers;
mod palette;
mod reader;
mod row;
mod share;
mod sheet;
#[cfg(test)]
mod tests;
mod transcript;
mod weights;

pub(crate) use list::ListOptions;
#[cfg(not(target_family = "wasm"))]
pub(crate) use reader::MAX_TEXT_SIZE;
pub(crate) use reader::Reader;
pub use reader::{Note, Source};
pub use share::Share;
pub(crate) use sheet::{Line, delimiter, inert, split};
pub use transcript::Transcript;
