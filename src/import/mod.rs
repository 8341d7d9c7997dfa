//! People's files: bytes in, values out.
//!
//! | Step | Files |
//! |---|---|
//! | bytes become text | [`reader`], and [`workbook`] for spreadsheet programs |
//! | text becomes a [sheet] of cells | [`delimited`], or [`literal`] and [`records`] for JSON and source code; then [`header`] |
//! | a sheet becomes a value | [`entries`] and [`list`]; [`weights`]; [`log`]; [`compare`], with [`filter`], for a table; [`cells`] and [`numbers`] read their numbers |
//!
//! A [matrix] can be far larger than a sheet, so it is read a line at a time.

mod cells;
mod compare;
mod delimited;
mod entries;
mod filter;
mod header;
mod list;
mod literal;
pub(crate) mod log;
pub(crate) mod matrix;
pub(crate) mod npy;
mod numbers;
mod reader;
mod records;
mod sheet;
#[cfg(test)]
mod tests;
mod weights;
mod workbook;

pub(crate) use delimited::{clean, delimiter, each_record, inert};
pub(crate) use list::ListOptions;
pub(crate) use literal::Literal;
#[cfg(not(target_family = "wasm"))]
pub(crate) use reader::MAX_TEXT_SIZE;
pub(crate) use reader::Reader;
pub use reader::{Note, Source};
