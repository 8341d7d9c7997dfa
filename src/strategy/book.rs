//! The best openers of the built-in games whose search takes too long for a hint.
//!
//! `scripts/rebuild_book.py` has the exact search write the file, and the tests search again.

use super::advice::Choice;
use super::play::Outcome;
use crate::game::Puzzle;
use crate::input::{built_in_name, default_limit};

/// Lines of game, mode, opener, least total and its worst case; best first, at the game's usual limit.
pub const BOOK: &str = include_str!("../../data/book.csv");

/// The best opener and some rivals, if `puzzle` is the start of a game in the book.
pub fn openers(puzzle: &Puzzle) -> Vec<Choice> {
    let is_start = puzzle.rows.is_empty() && puzzle.first.is_empty();
    let name = is_start.then(|| built_in_name(&puzzle.game)).flatten();
    let Some(name) = name.filter(|name| default_limit(name) == puzzle.limit) else { return Vec::new() };
    let choice = |line: &str| {
        let mut fields = line.strip_prefix(&format!("{name},{},", puzzle.mode))?.split(',');
        let guess = puzzle.game.exactly(fields.next()?)?;
        let (total, worst) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        let outcome = Outcome { total, worst, won: puzzle.game.answers().len() as u32 };
        Some(Choice { guess, outcome, is_probe: !puzzle.game.is_answer(guess), is_exact: true })
    };
    BOOK.lines().filter_map(choice).collect()
}
