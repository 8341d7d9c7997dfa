//! What the checker found.

use super::solution::{lower_bound, optimum, summary};
use super::style::{bad, good};
use super::words;
use crate::proof::Verdict;

pub fn render(verdict: &Verdict) -> String {
    let (puzzle, tree) = (&verdict.puzzle, verdict.tree.as_ref());
    let mut text = summary(puzzle, tree);
    if !verdict.missing.is_empty() {
        let count = words::counted(verdict.missing.len() as u64, "answer", "answers");
        let missing = words::names(&puzzle.game, &verdict.missing, 8);
        text += &format!(
            "{} its games are legal, but it has none for {count}: {missing}.\n",
            bad("Incomplete tree:")
        );
    } else if let Some(tree) = tree.filter(|_| !verdict.is_optimal()) {
        let worst = words::turns(puzzle, tree.stats().worst());
        text += &if verdict.is_within_limit() {
            format!("{} it always wins in {worst}.\n", good("Valid tree:"))
        } else {
            format!(
                "{} its games are legal, but some take {worst} (see --max-guesses).\n",
                bad("Over the limit:")
            )
        };
    }
    if let Some((objective, bound)) = verdict.bound {
        text += &match tree.filter(|_| verdict.is_optimal()) {
            Some(tree) => format!("{} {}\n", good("Valid proof of optimality:"), optimum(tree, objective)),
            None => format!("{} {}.\n", good("Valid proof:"), lower_bound(puzzle, objective, bound)),
        };
    }
    text
}
