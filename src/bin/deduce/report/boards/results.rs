//! How strategies did on several boards, and what a search or a replay has shown.

use deduce::boards::{Audit, Boards, Comparison, Evaluation, Figures, Solution};
use deduce::{Objective, Status};

use super::{heading, percent};
use crate::report::evaluation::time;
use crate::report::style::{bad, bold, caution, fields, good};
use crate::report::words::{self, count};
use crate::report::{bars, table};

/// The position and, if there are any, the `figures` with some `more` lines and their distribution.
fn figures(
    position: &Boards,
    figures: Option<&Figures>,
    is_sample: bool,
    more: Vec<(&'static str, String)>,
) -> String {
    let mut lines = heading(position);
    let Some(figures) = figures else { return fields(&lines) };
    let deals = words::counted(figures.games, "deal", "deals");
    lines.extend([
        (if position.rows().is_empty() { "Opener" } else { "Next guess" }, bold(&figures.first)),
        (
            if is_sample { "Worst seen" } else { "Worst case" },
            format!("{}, as for {}", words::guesses(figures.worst), words::list(&figures.hardest, 8)),
        ),
        ("Average", format!("{:.4} ({} in {deals})", figures.mean, words::guesses(figures.total))),
    ]);
    lines.extend(figures.weighted_mean.map(|mean| ("By weight", format!("{mean:.4}"))));
    lines.extend(
        figures
            .mean_turn_sum
            .map(|sum| ("Turn sum", format!("{sum:.4} on average, of the turns on which the boards fall"))),
    );
    let lost = count(figures.games - figures.won);
    let share = if is_sample { "the share of wins" } else { "the chance to win" };
    let won = format!("{}, and {lost} lost; {share} is {}", count(figures.won), percent(figures.chance));
    lines.extend(position.max_guesses().map(|_| ("Won", won)).into_iter().chain(more));
    format!("{}\n{}", fields(&lines), bars::distribution(&figures.distribution))
}

pub fn comparison(position: &Boards, comparison: &Comparison) -> String {
    let mut text = match comparison.results.as_slice() {
        [] => fields(&heading(position)),
        [only] => {
            let interval = only.confidence_interval.map(|[low, high]| {
                ("Interval", format!("the true average is {low:.4} to {high:.4}, with 95% confidence"))
            });
            let more = interval
                .into_iter()
                .chain([("Strategy", only.strategy.clone()), ("Time", time(only.seconds))]);
            figures(position, Some(&only.figures), only.sampled, more.collect())
        }
        results => format!("{}\n{}", fields(&heading(position)), side_by_side(results)),
    };
    if let Some(result) = comparison.results.first().filter(|result| result.sampled) {
        let deals = words::counted(result.figures.games, "deal", "deals");
        text += &format!(
            "\n{} {deals} drawn at random (see --sample). Others may take longer.\n",
            caution("A sample:")
        );
    }
    if comparison.stopped {
        text += &format!("\n{} only finished strategies are shown.\n", caution("Stopped early:"));
    }
    text
}

fn side_by_side(results: &[Evaluation]) -> String {
    let line = |Evaluation { strategy, figures, confidence_interval, seconds, .. }: &Evaluation| {
        let margin =
            confidence_interval.map_or(String::new(), |[_, high]| format!(" ± {:.4}", high - figures.mean));
        vec![
            strategy.clone(),
            figures.first.clone(),
            count(figures.total),
            format!("{:.4}{margin}", figures.weighted_mean.unwrap_or(figures.mean)),
            figures.mean_turn_sum.map_or(String::new(), |sum| format!("{sum:.4}")),
            figures.worst.to_string(),
            count(figures.games - figures.won),
            percent(figures.chance),
            time(*seconds),
        ]
    };
    let mean = if results[0].figures.weighted_mean.is_some() { "By weight" } else { "Mean" };
    let header = [
        "Strategy",
        "Opener",
        "Total",
        mean,
        "Turn sum",
        if results[0].sampled { "Worst seen" } else { "Worst" },
        "Lost",
        "Won",
        "Time",
    ];
    table::aligned(&header, &results.iter().map(line).collect::<Vec<_>>())
}

pub fn solution(position: &Boards, solution: &Solution) -> String {
    let (has_weights, lower) = (position.game().has_weights(), solution.lower_bound);
    let what = match solution.minimize {
        Objective::Worst => "number of guesses that always wins",
        Objective::Average if has_weights => "weighted total",
        Objective::Average => "total",
        _ if has_weights => "weight lost",
        _ => "number of deals lost",
    };
    let terms = [
        (!position.rows().is_empty(), " from here"),
        (!position.first().is_empty(), " with the forced guesses"),
        (solution.minimize == Objective::Average && position.max_guesses().is_some(), " within the limit"),
    ];
    let least =
        format!("the least {what}{}", terms.map(|(holds, term)| if holds { term } else { "" }).concat());
    let verdict = match (solution.status, solution.upper_bound) {
        (Status::Optimal, _) => format!("{} {least} is {}.", good("Proven optimal:"), count(lower)),
        (Status::Impossible, _) => {
            let (forced, turns) =
                (if terms[1].0 { terms[1].1 } else { "" }, position.turns_left().unwrap_or(0));
            format!(
                "{} no strategy{forced} always wins in the {} left.",
                bad("Proven impossible:"),
                words::guesses(turns)
            )
        }
        (_, upper) => {
            let best = upper.map_or("no strategy was found".into(), |upper| {
                format!("the best found is {}", count(upper))
            });
            format!("{} {least} is {} or more, and {best}.", caution("Stopped early:"), count(lower))
        }
    };
    format!("{}\n{verdict}\n", figures(position, solution.figures.as_ref(), false, Vec::new()))
}

pub fn audit(position: &Boards, audit: &Audit) -> String {
    let worst = words::guesses(audit.figures.worst);
    let verdict = match audit.valid {
        true => format!("{} it solves every deal in {worst}.", good("Valid strategy:")),
        false => format!("{} its games are legal, but some take {worst}.", bad("Over the limit:")),
    };
    format!("{}\n{verdict}\n", figures(position, Some(&audit.figures), false, Vec::new()))
}
