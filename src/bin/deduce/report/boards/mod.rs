//! The reports for several boards.

pub mod advice;
pub mod grid;
pub mod results;
pub mod review;

use deduce::boards::Boards;

use super::words;

/// The lines that say which position a report is about.
pub fn heading(position: &Boards) -> Vec<(&'static str, String)> {
    let game = position.game();
    let limit = position.max_guesses().map_or(String::new(), |limit| format!(", limit {limit}"));
    let weights = if game.has_weights() { ", with weights" } else { "" };
    let mut lines =
        vec![("Game", format!("{}, {} boards{limit}{weights}", words::game(game), position.each().len()))];
    if !position.rows().is_empty() {
        let rows: Vec<String> = position.rows().iter().map(|row| position.named(row).to_string()).collect();
        lines.push(("After", rows.join(" ")));
    }
    if !position.first().is_empty() {
        lines.push(("Forced", words::names(game, position.first(), usize::MAX)));
    }
    lines
}

/// What a game that is won has taken.
pub fn solved_in(end: &Boards) -> String {
    let sum = end.turn_sum().unwrap_or_default();
    format!("{}, with a turn sum of {sum}", words::guesses(end.rows().len() as u64))
}

/// A chance that reads 100% only when it is certain.
fn percent(chance: f64) -> String {
    if chance == 1.0 { "100%".into() } else { format!("{:.2}%", (100.0 * chance).min(99.99)) }
}
