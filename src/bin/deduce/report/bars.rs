//! A distribution as bars in the terminal.

use super::style::{accent, dim};
use super::words::count;

const WIDTH: u64 = 40;

/// A line for each number of guesses, from the `games` that take one, two and so on.
pub fn distribution(games: &[u64]) -> String {
    let (most, all) = (games.iter().copied().max().unwrap_or(1), games.iter().sum::<u64>());
    let (turn_width, count_width) = (games.len().to_string().len(), count(most).len());
    let line = |(&games, turn): (&u64, u32)| {
        let share = dim(format!("{:5.1}%", 100.0 * games as f64 / all as f64));
        let bar = accent(bar((games * WIDTH * 8).div_ceil(most) as usize));
        format!("  {turn:>turn_width$}  {:>count_width$} {share}  {bar}\n", count(games))
    };
    games.iter().zip(1..).map(line).collect()
}

fn bar(eighths: usize) -> String {
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
