//! What the checker found.

use deduce::Audit;
use deduce::results::Evidence;

use super::solution::{Claim, figures};
use super::style::{bad, good};
use super::words;
use crate::messages::harmless;

/// `assumed` is the game that was taken for a file that names none.
pub fn render(audit: &Audit, assumed: Option<&str>) -> String {
    let Some(position) = &audit.position else { return fault(audit, assumed) };
    let mut text = figures(position, audit.figures.as_ref(), audit.any_tree.as_ref());
    if !audit.complete {
        let count = words::counted(audit.missing.len() as u64, "answer", "answers");
        let missing = words::list(&audit.missing, 8);
        text += &format!(
            "{} its games are legal, but it has none for {count}: {missing}.\n",
            bad("Incomplete tree:")
        );
    } else if let Some(figures) = audit.figures.as_ref().filter(|_| !audit.optimal) {
        let (worst, valid) =
            (words::turns(position, figures.worst), good(format!("Valid {}:", words::strategy(position))));
        text += &if audit.valid && figures.lost > 0 && audit.within.is_none() {
            let won = words::games(position, figures.won.into());
            format!(
                "{} it wins {won} within the limit, and plays on to find every answer in {worst}.\n",
                valid
            )
        } else if audit.valid {
            format!("{} it always wins in {worst}.\n", valid)
        } else {
            format!(
                "{} its games are legal, but some take {worst} (see --max-guesses).\n",
                bad("Over the limit:")
            )
        };
    }
    if let Some((minimize, bound)) = audit.minimize.zip(audit.lower_bound.map(u128::from)) {
        let claim = Claim { position, minimize, bound, least_worst: audit.least_worst };
        text += &if audit.optimal {
            format!("{} {}\n", good("Valid proof of optimality:"), claim.optimum())
        } else {
            let heading = if audit.valid && audit.complete {
                good("Valid proof:")
            } else {
                "Only its lower bound holds:".into()
            };
            format!("{heading} {}.\n", claim.lower_bound())
        };
    }
    text
}

fn fault(audit: &Audit, assumed: Option<&str>) -> String {
    let heading = bad(match audit.kind {
        Evidence::Proof => "Invalid proof:",
        Evidence::Playbook => "Invalid strategy:",
        _ => "Invalid tree:",
    });
    let assumed = assumed.map_or(String::new(), |game| {
        format!("The file names no game, so it was held against {game} (see --game).\n")
    });
    format!("{heading} {}\n{assumed}", harmless(audit.reason.as_deref().unwrap_or_default()))
}
