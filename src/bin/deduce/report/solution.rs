//! The result of a search.

use deduce::boards::Boards;
use deduce::results::{Figures, Trap};
use deduce::{Objective, Solution, Status, Tree};

use super::bars;
use super::style::{bad, bold, caution, fields, good};
use super::words::{self, count};

/// The position, the strategy's figures and distribution, and what was proven.
pub fn render(position: &Boards, solution: &Solution) -> String {
    let Solution { minimize, lower_bound: bound, least_worst, .. } = *solution;
    let proven = Claim { position, minimize, bound, least_worst };
    let (claim, noun) = (proven.lower_bound(), words::strategy(position));
    let found = match (&solution.figures, solution.upper_bound) {
        (Some(_), _) => {
            let method =
                solution.method.map_or(String::new(), |method| format!(", {}", words::method(method)));
            format!("this is the best {noun} found so far{method}")
        }
        (None, Some(upper)) => format!("the best {noun} found reaches {}", count(upper)),
        (None, None) => format!("no {noun} was found"),
    };
    let verdict = match solution.status {
        Status::Optimal => format!("{} {}", good("Proven optimal:"), proven.optimum()),
        Status::Impossible => format!("{} {claim}.", bad("Proven impossible:")),
        Status::Partial => format!(
            "{} this is the best tree that it found. `deduce merge` gives the result.",
            good("Shard finished:")
        ),
        _ => format!("{} {found}. It is proven that {claim}.", caution("Stopped early:")),
    };
    let reason = solution.reason.as_ref().map_or(String::new(), reason);
    let remarks = remarks(position, solution);
    format!("{}{verdict}\n{reason}{remarks}", figures(position, solution.figures.as_ref(), solution.tree()))
}

/// What else there is to say after the verdict.
fn remarks(position: &Boards, solution: &Solution) -> String {
    let mut text = solution.unrestricted.as_ref().map_or(String::new(), words::unrestricted);
    if !solution.fixed.is_empty() {
        text += &format!(
            "These guesses tell all the answers apart: {}. Then each board takes one more.\n",
            solution.fixed.join(", ")
        );
    }
    if (solution.status, solution.minimize, position.count()) == (Status::Optimal, Objective::Worst, 1)
        && solution.answers > 2
    {
        text += "For the least total among such trees, with its proof, use --minimize worst,average.\n";
    }
    text
}

/// The position and, if there is a strategy, its figures and distribution. Ends with an empty line.
pub fn figures(position: &Boards, figures: Option<&Figures>, tree: Option<&Tree>) -> String {
    let mut lines = words::heading(position);
    let Some(figures) = figures else { return fields(&lines) + "\n" };
    lines.push((if position.rows().is_empty() { "Opener" } else { "Next guess" }, bold(&figures.first)));
    lines.push(("Worst case", words::turns(position, figures.worst)));
    lines.extend(averages(position, figures, format!("{:.4}", figures.mean)));
    if figures.lost > 0 || figures.lost_weight.is_some() && figures.weight.is_none() {
        let (won, lost, chance) = (count(figures.won), count(figures.lost), words::percent(figures.chance));
        let within = position.each()[0].within().map_or("the limit".into(), words::guesses);
        lines.push(("Won", format!("{won} within {within}, and {lost} lost; the chance to win is {chance}")));
    }
    if let Some(tree) = tree.filter(|tree| tree.games().len() == tree.puzzle().candidates().len()) {
        let (probes, positions) = tree.probes();
        lines.push((
            "Probes",
            format!("{} of its {} cannot be the answer", count(probes), words::guesses(positions as u64)),
        ));
    }
    format!("{}\n{}\n", fields(&lines), bars::distribution(&figures.distribution))
}

/// The lines for the plain `mean`, and for the one by weight and the turn sum where there are any.
pub fn averages(position: &Boards, figures: &Figures, mean: String) -> Vec<(&'static str, String)> {
    let games = words::games(position, figures.games.into());
    let mut lines = vec![("Average", format!("{mean} ({} in {games})", words::guesses(figures.total)))];
    if let (Some(mean), Some(total), Some(weight)) =
        (figures.weighted_mean, figures.weighted_total, figures.weight)
    {
        lines.push((
            "By weight",
            format!("{mean:.4} (a total of {} on a weight of {})", count(total), count(weight)),
        ));
    }
    if let Some(sum) = figures.mean_turn_sum {
        lines.push(("Turn sum", format!("{sum:.4} on average, of the turns on which the boards fall")));
    }
    lines
}

/// What no strategy at a position goes below.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub position: &'a Boards,
    pub minimize: Objective,
    pub bound: u128,
    /// For two aims, the bound on the first.
    pub least_worst: Option<u32>,
}

impl Claim<'_> {
    /// The sentence for a strategy that meets it.
    pub fn optimum(self) -> String {
        let (position, claim) = (self.position, self.lower_bound());
        let has_weightless = || {
            position
                .each()
                .iter()
                .flat_map(|board| board.candidates())
                .any(|answer| position.game().weight(answer) == 0)
        };
        match (self.minimize, self.bound) {
            (Objective::Worst, 1) => "one guess wins.".into(),
            (Objective::Worst, turns) => {
                format!(
                    "this {} always wins in {}, and {claim}.",
                    words::strategy(position),
                    words::turns(position, turns as u64)
                )
            }
            (Objective::Losses, 0) if has_weightless() => "only answers of weight zero can be lost.".into(),
            (Objective::Losses, 0) => "no game is lost.".into(),
            _ => claim + ".",
        }
    }

    /// The claim as a clause.
    pub fn lower_bound(self) -> String {
        let Self { position, bound, .. } = self;
        let (subject, is_weighted) = (words::no_strategy(position), position.game().has_weights());
        let turns = |count: u32| words::turns(position, count);
        let total = format!("a {}total below {}", if is_weighted { "weighted " } else { "" }, count(bound));
        let loss = if is_weighted {
            format!("a weight below {}", count(bound))
        } else {
            format!("fewer than {}", words::games(position, bound))
        };
        let within =
            position.each()[0].within().map(|within| within.saturating_sub(position.rows().len() as u32));
        match (self.minimize, position.turns_left()) {
            _ if let Some(worst) = self.least_worst => {
                format!(
                    "{subject} always wins in {}, and none does in {worst} with {total}",
                    turns(worst.saturating_sub(1))
                )
            }
            (Objective::Worst, _) => {
                format!("{subject} always wins in {}", words::turns(position, bound.saturating_sub(1) as u64))
            }
            (Objective::Losses, Some(limit)) if let Some(within) = within => {
                format!("{subject} always wins in {} and takes over {within} for {loss}", turns(limit))
            }
            (Objective::Losses, Some(limit)) => format!("{subject} loses {loss} in {}", turns(limit)),
            (_, None) => format!("{subject} has {total}"),
            (_, Some(limit)) => format!("{subject} always wins in {} with {total}", turns(limit)),
        }
    }
}

fn reason(reason: &Trap) -> String {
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
