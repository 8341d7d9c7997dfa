//! The best openers of the built-in games whose search takes too long for a hint.
//!
//! `scripts/rebuild_book.py` has the exact search write the file, and the tests search again.

use super::games::{GAMES, default_limit, is_part_of};
use crate::game::{Guess, Mode, Puzzle};

/// Lines of game, mode, opener, least total and its worst case; best first, at the game's usual limit.
const BOOK: &str = include_str!("../../data/book.csv");

/// An opener, with the least total after it and the worst case of that tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub guess: Guess,
    pub total: u64,
    pub worst: u32,
}

/// The best opener and some rivals, if `puzzle` is the start of a game in the book.
pub fn openers(puzzle: &Puzzle) -> Vec<Entry> {
    let is_usual = is_start(puzzle) && !puzzle.game.has_weights();
    let title = puzzle.game.title().filter(|title| is_usual && default_limit(title) == puzzle.limit);
    title.map_or_else(Vec::new, |title| entries(title, puzzle))
}

/// An opener that is sure to win `puzzle` within its limit, if its answers are among those of a game in
/// the book. A tree for all the answers serves any of them, since no mode in the book goes by the answers.
pub fn safe_opener(puzzle: &Puzzle) -> Option<Guess> {
    let turns = puzzle.turns_left().filter(|_| is_start(puzzle) && puzzle.mode != Mode::Candidates)?;
    let titles = GAMES.into_iter().map(|(title, _)| title).filter(|title| is_part_of(&puzzle.game, title));
    let mut entries = titles.flat_map(|title| entries(title, puzzle));
    entries.find(|entry| entry.worst <= turns).map(|entry| entry.guess)
}

/// Whether no guess has been played, forced or avoided.
fn is_start(puzzle: &Puzzle) -> bool {
    puzzle.rows.is_empty() && puzzle.first.is_empty() && puzzle.avoided.is_empty()
}

fn entries(title: &str, puzzle: &Puzzle) -> Vec<Entry> {
    let key = format!("{title},{},", puzzle.mode);
    let entry = |line: &str| {
        let mut fields = line.strip_prefix(&key)?.split(',');
        let guess = puzzle.game.exactly(fields.next()?)?;
        Some(Entry { guess, total: fields.next()?.parse().ok()?, worst: fields.next()?.parse().ok()? })
    };
    BOOK.lines().filter_map(entry).collect()
}
