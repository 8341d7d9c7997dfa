//! What the checker found.

use deduce::{Audit, Evidence, Puzzle};

use super::solution::{figures, lower_bound, optimum};
use super::style::{bad, good};
use super::words;
use crate::messages::harmless;

/// `assumed` is the puzzle that the options gave, for a file that names none.
pub fn render(audit: &Audit, assumed: Option<&Puzzle>) -> String {
    let Some(puzzle) = &audit.puzzle else { return fault(audit, assumed) };
    let mut text = figures(puzzle, audit.tree.as_ref());
    if !audit.complete {
        let count = words::counted(audit.missing.len() as u64, "answer", "answers");
        let missing = words::list(&audit.missing, 8);
        text += &format!(
            "{} its games are legal, but it has none for {count}: {missing}.\n",
            bad("Incomplete tree:")
        );
    } else if let Some(worst) = audit.worst.filter(|_| !audit.optimal) {
        let worst = words::turns(puzzle, worst);
        text += &if let Some(losses) = audit.losses.filter(|losses| losses.lost > 0) {
            let won = words::counted(losses.won, "game", "games");
            format!(
                "{} it wins {won} within the limit, and plays on to find every answer in {worst}.\n",
                good("Valid tree:")
            )
        } else if audit.valid {
            format!("{} it always wins in {worst}.\n", good("Valid tree:"))
        } else {
            format!(
                "{} its games are legal, but some take {worst} (see --max-guesses).\n",
                bad("Over the limit:")
            )
        };
    }
    if let Some((objective, bound)) = audit.minimize.zip(audit.lower_bound) {
        text += &if audit.optimal {
            format!("{} {}\n", good("Valid proof of optimality:"), optimum(puzzle, objective, bound))
        } else {
            let heading = if audit.valid && audit.complete {
                good("Valid proof:")
            } else {
                "Only its lower bound holds:".into()
            };
            format!("{heading} {}.\n", lower_bound(puzzle, objective, bound))
        };
    }
    text
}

fn fault(audit: &Audit, assumed: Option<&Puzzle>) -> String {
    let heading = bad(if audit.kind == Evidence::Proof { "Invalid proof:" } else { "Invalid tree:" });
    let assumed = assumed.and_then(|puzzle| puzzle.game().title()).map_or(String::new(), |game| {
        format!("The file names no game, so it was held against {game} (see --game).\n")
    });
    format!("{heading} {}\n{assumed}", harmless(audit.reason.as_deref().unwrap_or_default()))
}
