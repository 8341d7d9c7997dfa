//! The result of a search.

use deduce::{Losses, Objective, Obstacle, Puzzle, Status, Summary, Tree};

use super::bars;
use super::style::{bad, bold, caution, fields, good};
use super::words::{self, count};

/// The puzzle, the tree's figures and distribution, and what was proven.
pub fn render(puzzle: &Puzzle, solution: &Summary, tree: Option<&Tree>) -> String {
    let mut text = figures(puzzle, tree);
    let claim = lower_bound(puzzle, solution.minimize, solution.lower_bound);
    text += &match (solution.status, tree) {
        (Status::Optimal, _) => {
            format!(
                "{} {}\n",
                good("Proven optimal:"),
                optimum(puzzle, solution.minimize, solution.lower_bound)
            )
        }
        (Status::Impossible, _) => format!("{} {claim}.\n", bad("Proven impossible:")),
        (Status::Partial, _) => format!(
            "{} this is the best tree that it found. `deduce merge` gives the result.\n",
            good("Shard finished:")
        ),
        (_, Some(_)) => {
            let method = solution.method.map_or("", words::method);
            format!(
                "{} this is the best tree found so far, {method}. It is proven that {claim}.\n",
                caution("Stopped early:")
            )
        }
        (_, None) => format!("{} no tree was found. It is proven that {claim}.\n", caution("Stopped early:")),
    };
    text.extend(solution.reason.as_ref().map(reason));
    text
}

/// The puzzle and, if there is a tree, its figures and distribution. Ends with an empty line.
pub fn figures(puzzle: &Puzzle, tree: Option<&Tree>) -> String {
    let mut lines = words::puzzle(puzzle);
    let Some(tree) = tree else { return fields(&lines) + "\n" };
    let stats = tree.stats();
    let games = words::counted(stats.games(), "game", "games");
    lines.extend([
        (
            if puzzle.rows().is_empty() { "Opener" } else { "Next guess" },
            bold(puzzle.game().name(tree.first())),
        ),
        ("Worst case", words::turns(puzzle, stats.worst())),
        ("Average", format!("{:.4} ({} in {games})", stats.mean(), words::guesses(stats.total()))),
    ]);
    lines.extend(words::weighted(tree.weighted()));
    if let Some(Losses { won, lost, lost_weight, .. }) = tree.losses() {
        let chance = words::chance(tree.weighted(), Some(lost_weight), won, stats.games());
        lines.push((
            "Won",
            format!(
                "{} within the limit, and {} lost; the chance to win is {chance}",
                count(won),
                count(lost)
            ),
        ));
    }
    if stats.games() == puzzle.candidates().len() as u64 {
        let (probes, positions) = tree.probes();
        lines.push((
            "Probes",
            format!("{} of its {} cannot be the answer", count(probes), words::guesses(positions as u64)),
        ));
    }
    format!("{}\n{}\n", fields(&lines), bars::distribution(stats.distribution()))
}

/// The sentence for a tree that meets its lower bound.
pub fn optimum(puzzle: &Puzzle, objective: Objective, value: u64) -> String {
    match objective {
        Objective::Worst if value == 1 => "one guess wins.".into(),
        Objective::Worst => {
            format!(
                "this tree always wins in {}, and {}.",
                words::turns(puzzle, value),
                lower_bound(puzzle, objective, value)
            )
        }
        Objective::Losses
            if value == 0 && puzzle.candidates().iter().any(|&answer| puzzle.game().weight(answer) == 0) =>
        {
            "only answers of weight zero can be lost.".into()
        }
        Objective::Losses if value == 0 => "no game is lost.".into(),
        _ => format!("{}.", lower_bound(puzzle, objective, value)),
    }
}

/// A lower bound as a clause.
pub fn lower_bound(puzzle: &Puzzle, objective: Objective, bound: u64) -> String {
    let subject = words::no_strategy(puzzle);
    let (is_weighted, bound_text) = (puzzle.game().has_weights(), count(bound));
    let total = if is_weighted { "weighted total" } else { "total" };
    match (objective, puzzle.turns_left()) {
        (Objective::Losses, Some(turns)) => {
            let loss = if is_weighted {
                format!("a weight below {bound_text}")
            } else {
                format!("fewer than {}", words::counted(bound, "game", "games"))
            };
            format!("{subject} loses {loss} in {}", words::turns(puzzle, turns))
        }
        (Objective::Worst, _) => {
            format!("{subject} always wins in {}", words::turns(puzzle, bound.saturating_sub(1)))
        }
        (_, None) => format!("{subject} has a {total} below {bound_text}"),
        (_, Some(turns)) => {
            format!(
                "{subject} always wins in {} with a {total} below {bound_text}",
                words::turns(puzzle, turns)
            )
        }
    }
}

fn reason(reason: &Obstacle) -> String {
    let rows = reason.rows.join(" ");
    let opening = match reason.rows.len() {
        0 => "The reason:".to_owned(),
        count if count == reason.forced => format!("The reason: after {rows},"),
        _ => format!("Every guess leaves some answers that take too long. For instance, after {rows},"),
    };
    let problem = match reason.turns {
        0 => "no guess is left for".to_owned(),
        1 => "one guess cannot win both of".to_owned(),
        2 => "two guesses are left, and no legal guess tells apart".to_owned(),
        turns => format!("{turns} guesses cannot solve all of"),
    };
    format!("{opening}\n{problem}: {}.\n", words::list(&reason.words, 24))
}
