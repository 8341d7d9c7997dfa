//! The best openers of the built-in games whose search takes too long for a hint.
//!
//! `scripts/rebuild_book.py` has the exact search write the file, and the tests search again.

use super::games::default_limit;
use crate::game::{Guess, Puzzle};

/// Lines of game, mode, opener, least total and its worst case; best first, at the game's usual limit.
pub const BOOK: &str = include_str!("../../data/book.csv");

/// An opener, with the least total after it and the worst case of that tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub guess: Guess,
    pub total: u64,
    pub worst: u32,
}

/// The best opener and some rivals, if `puzzle` is the start of a game in the book.
pub fn openers(puzzle: &Puzzle) -> Vec<Entry> {
    let is_start = puzzle.rows.is_empty() && puzzle.first.is_empty();
    let title = puzzle.game.title().filter(|title| is_start && default_limit(title) == puzzle.limit);
    let Some(key) = title.map(|title| format!("{title},{},", puzzle.mode)) else { return Vec::new() };
    let entry = |line: &str| {
        let mut fields = line.strip_prefix(&key)?.split(',');
        let guess = puzzle.game.exactly(fields.next()?)?;
        Some(Entry { guess, total: fields.next()?.parse().ok()?, worst: fields.next()?.parse().ok()? })
    };
    BOOK.lines().filter_map(entry).collect()
}
