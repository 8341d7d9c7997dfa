//! How strategies did over a whole dictionary.

use deduce::{Comparison, Evaluation, Puzzle};

use super::style::{bold, caution, fields};
use super::words::{self, count, share};
use super::{bars, table};

/// One strategy in full, or several side by side.
pub fn render(puzzle: &Puzzle, comparison: &Comparison, is_sweep: bool) -> String {
    let mut text = match comparison.results.as_slice() {
        [] => fields(&words::puzzle(puzzle)),
        [only] => single(puzzle, only),
        results => {
            let below = if is_sweep { best(results) } else { by_turn(results) };
            format!("{}\n{}\n{below}", fields(&words::puzzle(puzzle)), side_by_side(results))
        }
    };
    if comparison.stopped {
        let finished = if comparison.results.is_empty() {
            "no strategy was finished"
        } else {
            "these are the strategies and trials that were finished"
        };
        text += &format!("\n{} {finished}.\n", caution("Stopped early:"));
    }
    text
}

fn single(puzzle: &Puzzle, result: &Evaluation) -> String {
    let games = words::counted(result.games, "game", "games");
    let mut lines = words::puzzle(puzzle);
    lines.extend([
        ("Strategy", result.strategy.clone()),
        ("Opener", bold(&result.first)),
        ("Average", format!("{} ({} in {games})", mean(result), words::guesses(result.total))),
        ("Std. dev.", format!("{:.4}", result.stdev)),
        (
            if result.sampled { "Worst seen" } else { "Worst case" },
            format!("{}: {}", words::guesses(result.worst), words::list(&result.hardest, 6)),
        ),
    ]);
    lines.splice(lines.len() - 2..lines.len() - 2, words::weighted(result.weighted));
    if result.trials > 1 {
        lines.push(("Trials", count(result.trials)));
    }
    if let Some([low, high]) = result.confidence_interval {
        lines.push(("Interval", format!("the true average is {low:.4} to {high:.4}, with 95% confidence")));
    }
    if puzzle.max_guesses().is_some() {
        let when_won =
            result.mean_when_won.map_or(String::new(), |mean| format!(", in {mean:.4} on average"));
        let by_weight = if result.weighted.is_some() { " by weight" } else { "" };
        lines.push(("Won", format!("{} ({}{by_weight}){when_won}", count(result.won), chance(result))));
    }
    lines.push(("Time", time(result.seconds)));
    format!("{}\n{}", fields(&lines), bars::distribution(&result.distribution))
}

fn side_by_side(results: &[Evaluation]) -> String {
    let figures = |result: &Evaluation| {
        vec![
            result.strategy.clone(),
            result.first.clone(),
            count(result.total),
            mean(result),
            format!("{:.4}", expected(result)),
            format!("{:.3}", result.stdev),
            result.worst.to_string(),
            chance(result),
            result.mean_when_won.map_or(String::new(), |mean| format!("{mean:.4}")),
            share(result.best_or_tied, result.games),
            time(result.seconds),
        ]
    };
    let header = [
        "Strategy",
        "Opener",
        "Total",
        "Mean",
        "By weight",
        "SD",
        if is_sampled(results) { "Worst seen" } else { "Worst" },
        "Won",
        "If won",
        "Best or tied",
        "Time",
    ];
    let (mut header, mut lines) = (header.to_vec(), results.iter().map(figures).collect::<Vec<_>>());
    if let Some(at) = header.iter().position(|&title| title == "By weight" && results[0].weighted.is_none()) {
        header.remove(at);
        lines.iter_mut().for_each(|cells| drop(cells.remove(at)));
    }
    table::aligned(&header, &lines)
}

fn best(results: &[Evaluation]) -> String {
    let best = results.iter().min_by(|a, b| expected(a).total_cmp(&expected(b)));
    fields(
        best.map(|best| ("Lowest mean", format!("{}, with {:.4}", bold(&best.strategy), expected(best))))
            .as_slice(),
    )
}

fn by_turn(results: &[Evaluation]) -> String {
    let longest = results.iter().map(|result| result.worst).max().unwrap_or(0);
    let turns: Vec<String> = (1..=longest).map(|turn| turn.to_string()).collect();
    let spread = |result: &Evaluation| {
        let games = (0..turns.len())
            .map(|at| result.distribution.get(at).map_or(String::new(), |&games| count(games)));
        [result.strategy.clone()].into_iter().chain(games).chain([words::list(&result.hardest, 3)]).collect()
    };
    let header: Vec<&str> = ["Games won in"]
        .into_iter()
        .chain(turns.iter().map(String::as_str))
        .chain([if is_sampled(results) { "Longest seen" } else { "Hardest" }])
        .collect();
    table::aligned(&header, &results.iter().map(spread).collect::<Vec<_>>())
}

fn is_sampled(results: &[Evaluation]) -> bool {
    results.iter().any(|result| result.sampled)
}

fn expected(result: &Evaluation) -> f64 {
    words::mean(result.weighted, result.mean)
}

fn chance(result: &Evaluation) -> String {
    words::chance(result.weighted, result.lost_weight, result.won, result.games)
}

fn mean(result: &Evaluation) -> String {
    let margin =
        result.confidence_interval.map_or(String::new(), |[_, high]| format!(" ± {:.4}", high - result.mean));
    format!("{:.4}{margin}", result.mean)
}

pub fn time(seconds: f64) -> String {
    if seconds < 10.0 { format!("{:.0} ms", seconds * 1e3) } else { format!("{seconds:.0} s") }
}
