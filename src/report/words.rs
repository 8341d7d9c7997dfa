//! Phrases that several reports share.

use crate::game::{Game, Guess, Mode, Puzzle, Row};
pub(crate) use crate::input::counted;
use crate::input::{built_in_name, count_text};

/// `1 guess`, `5 guesses`.
pub fn guesses(count: impl Into<u64>) -> String {
    counted(count.into(), "guess", "guesses")
}

/// Up to `most` names, and how many more there are.
pub fn names(game: &Game, guesses: &[Guess], most: usize) -> String {
    let shown: Vec<&str> = guesses.iter().take(most).map(|&guess| game.name(guess)).collect();
    match guesses.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {} more", shown.join(", "), count_text(more)),
    }
}

pub fn rows(game: &Game, rows: &[Row]) -> String {
    rows.iter().map(|row| row.text(game)).collect::<Vec<_>>().join(" ")
}

/// The lists of a game, by name if they are built in.
pub fn game(game: &Game) -> String {
    let answers = counted(game.answers().len() as u64, "answer", "answers");
    let name = built_in_name(game)
        .unwrap_or_else(|| if game.length().is_some() { "own lists" } else { "own table" }.into());
    format!("{name} ({answers}, {})", guesses(game.guesses().len() as u64))
}

/// The lines that say which puzzle a report is about.
pub fn puzzle(puzzle: &Puzzle) -> Vec<(&'static str, String)> {
    let mut lines = vec![("Game", format!("{}, {} mode", game(&puzzle.game), puzzle.mode))];
    if let Some(limit) = puzzle.limit {
        lines[0].1 += &format!(", limit {limit}");
    }
    if !puzzle.rows.is_empty() {
        let left = counted(puzzle.candidates().len() as u64, "answer", "answers");
        lines.push(("After", format!("{} ({left} left)", rows(&puzzle.game, &puzzle.rows))));
    }
    if !puzzle.first.is_empty() {
        lines.push(("Forced", names(&puzzle.game, &puzzle.first, usize::MAX)));
    }
    lines
}

/// The strategies that a claim about `puzzle` covers, as the subject of a sentence.
pub fn no_strategy(puzzle: &Puzzle) -> String {
    let mode = if puzzle.mode == Mode::Normal { String::new() } else { format!(" in {} mode", puzzle.mode) };
    match puzzle.first.as_slice() {
        [] => format!("no strategy{mode}"),
        first => format!("no strategy{mode} that opens with {}", names(&puzzle.game, first, usize::MAX)),
    }
}

/// A number of guesses from the puzzle's position: `5 guesses`, or after rows `3 more guesses`.
pub fn turns(puzzle: &Puzzle, count: u32) -> String {
    if puzzle.rows.is_empty() { guesses(count) } else { counted(count.into(), "more guess", "more guesses") }
}
