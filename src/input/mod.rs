//! Built-in data, people's files and typed rows, turned into games and positions.

mod built_in;
mod cells;
mod compare;
mod entries;
mod feedback;
mod file;
mod generated;
mod list;
mod reader;
mod record;
mod row;
mod share;
mod sheet;
#[cfg(test)]
mod tests;
mod units;

pub(crate) use built_in::{DEFAULT_GAME, GAMES, built_in_name, default_limit, is_default_game, pokedle};
pub(crate) use file::{check_outputs, read_bytes, write_atomically};
pub(crate) use list::ListOptions;
pub(crate) use reader::Reader;
pub(crate) use record::{PuzzleRecord, check_format, has_format, parse_json};
pub(crate) use share::Share;
pub(crate) use sheet::{Line, delimiter, inert, split};
pub(crate) use units::{count_text, counted, parse_duration, parse_size, size_text};
