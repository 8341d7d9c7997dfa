//! A distribution as bars in the terminal.

use super::style::{accent, dim};
use crate::input::count_text;
use crate::tree::Stats;

const WIDTH: u64 = 40;

/// A line for each number of guesses.
pub fn distribution(stats: &Stats) -> String {
    let most = stats.distribution().iter().copied().max().unwrap_or(1);
    let (turn_width, count_width) = (stats.worst().to_string().len(), count_text(most).len());
    let line = |(&games, turn): (&u64, u32)| {
        let share = dim(format!("{:5.1}%", 100.0 * games as f64 / stats.games() as f64));
        let bar = accent(bar((games * WIDTH * 8).div_ceil(most) as usize));
        format!("  {turn:>turn_width$}  {:>count_width$} {share}  {bar}\n", count_text(games))
    };
    stats.distribution().iter().zip(1..).map(line).collect()
}

fn bar(eighths: usize) -> String {
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
