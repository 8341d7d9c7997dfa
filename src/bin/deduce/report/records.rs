//! What the records of checked shards report.

use std::path::Path;

use deduce::Objective;
use deduce::results::Checked;

use super::words::{count, counted, list};
use crate::messages::harmless;

fn bound(checked: &Checked) -> String {
    let cost = if checked.minimize == Objective::Losses { "loss" } else { "total" };
    checked.least_bound.map_or(String::new(), |bound| format!(", none with a {cost} below {}", count(bound)))
}

/// One line on the record at `path`.
pub fn openers(checked: &Checked, path: &Path) -> String {
    format!(
        "{} records {}{}.\n",
        path.display(),
        counted(checked.checked as u64, "opener", "openers"),
        bound(checked)
    )
}

pub fn render(checked: &Checked) -> String {
    let mut text = format!("Game       {}\n", harmless(checked.game.as_deref().unwrap_or("own lists")));
    let all = count(checked.checked + checked.missing.len());
    text += &format!("Checked    {} of {all} openers{}\n", count(checked.checked), bound(checked));
    if let Some((cost, first)) = checked.upper_bound.zip(checked.first.as_ref()) {
        text += &format!("Best tree  {} ({})\n", count(cost), harmless(first));
    }
    if !checked.missing.is_empty() {
        text += &format!("Missing    {}\n", list(&checked.missing, 8));
    }
    let verdict = match (checked.settled, checked.missing.is_empty()) {
        (true, _) => "The records report that no opener beats the best tree.",
        (false, true) => "The records cover every opener, but their bound does not meet a checked tree.",
        (false, false) => "The records say nothing about the missing openers.",
    };
    text + "\n"
        + verdict
        + "\nA record is a report of a check, not a proof: to check a shard again, run it again.\n"
}
