//! Built-in data, people's files and typed rows, turned into games and positions.

mod built_in;
mod file;
mod list;
mod record;
mod row;
mod units;

pub(crate) use built_in::{DEFAULT_GAME, GAMES, built_in_name, default_limit, is_default_game};
pub(crate) use file::{check_outputs, decode, read_bytes, read_text, write_atomically};
pub(crate) use list::read_list;
pub(crate) use record::{PuzzleRecord, check_format, has_format, parse_json};
pub(crate) use units::{count_text, parse_duration, parse_size, size_text};
