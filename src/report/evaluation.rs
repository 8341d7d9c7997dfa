//! How strategies did over a whole dictionary.

use std::time::Duration;

use super::style::{bold, fields};
use super::{bars, table, words};
use crate::game::Puzzle;
use crate::input::count_text;
use crate::strategy::Evaluation;

/// One strategy in full, or several side by side.
pub fn render(puzzle: &Puzzle, results: &[Evaluation]) -> String {
    match results {
        [only] => single(puzzle, only),
        _ => format!("{}\n{}", fields(&words::puzzle(puzzle)), side_by_side(puzzle, results)),
    }
}

fn single(puzzle: &Puzzle, result: &Evaluation) -> String {
    let (stats, won) = (result.stats(), result.won());
    let games = words::counted(stats.games(), "game", "games");
    let mut lines = words::puzzle(puzzle);
    lines.extend([
        ("Strategy", result.name.clone()),
        ("Opener", bold(puzzle.game.name(result.tree.first()))),
        ("Average", format!("{} ({} in {games})", mean(result), words::guesses(stats.total()))),
        ("Std. dev.", format!("{:.4}", stats.stdev())),
        (
            "Worst case",
            format!(
                "{}: {}",
                words::guesses(stats.worst()),
                words::names(&puzzle.game, &result.hardest(), 6)
            ),
        ),
    ]);
    if let Some(margin) = result.margin() {
        let (low, high) = (stats.mean() - margin, stats.mean() + margin);
        lines.push((
            "Trials",
            format!(
                "{}; the true average is {low:.4} to {high:.4}, with 95% confidence",
                result.lengths.len()
            ),
        ));
    }
    if puzzle.limit.is_some() {
        let when_won =
            if won.games() > 0 { format!(", in {:.4} on average", won.mean()) } else { String::new() };
        lines.push((
            "Won",
            format!("{} ({}){when_won}", count_text(won.games()), share(won.games(), stats.games())),
        ));
    }
    lines.push(("Time", time(result.time)));
    format!("{}\n{}", fields(&lines), bars::distribution(&stats))
}

fn side_by_side(puzzle: &Puzzle, results: &[Evaluation]) -> String {
    let figures = |result: &Evaluation| {
        let (stats, won) = (result.stats(), result.won());
        vec![
            result.name.clone(),
            puzzle.game.name(result.tree.first()).to_owned(),
            count_text(stats.total()),
            mean(result),
            format!("{:.3}", stats.stdev()),
            stats.worst().to_string(),
            share(won.games(), stats.games()),
            if won.games() > 0 { format!("{:.4}", won.mean()) } else { String::new() },
            share(result.best_or_tied(results) as u64, stats.games()),
            time(result.time),
        ]
    };
    let header =
        ["Strategy", "Opener", "Total", "Mean", "SD", "Worst", "Won", "If won", "Best or tied", "Time"];

    let turns: Vec<String> = (1..=results.iter().map(|result| result.stats().worst()).max().unwrap_or(0))
        .map(|turn| turn.to_string())
        .collect();
    let spread = |result: &Evaluation| {
        let stats = result.stats();
        let games = (0..turns.len()).map(|at| stats.distribution().get(at).map_or(String::new(), count_text));
        [result.name.clone()]
            .into_iter()
            .chain(games)
            .chain([words::names(&puzzle.game, &result.hardest(), 3)])
            .collect()
    };
    let by_turn: Vec<&str> =
        ["Games won in"].into_iter().chain(turns.iter().map(String::as_str)).chain(["Hardest"]).collect();
    let (figures, spread): (Vec<_>, Vec<_>) =
        results.iter().map(|result| (figures(result), spread(result))).unzip();
    format!("{}\n{}", table::aligned(&header, &figures), table::aligned(&by_turn, &spread))
}

/// A line for each answer, with the guesses that each strategy took; over trials, their mean.
pub fn by_answer(puzzle: &Puzzle, results: &[Evaluation]) -> Vec<Vec<String>> {
    let header =
        ["answer".to_owned()].into_iter().chain(results.iter().map(|result| result.name.clone())).collect();
    let line = |(at, answer)| {
        let mean = |result: &Evaluation| {
            result.lengths.iter().map(|trial| f64::from(trial[at])).sum::<f64>() / result.lengths.len() as f64
        };
        [puzzle.game.name(answer).to_owned()]
            .into_iter()
            .chain(results.iter().map(|result| mean(result).to_string()))
            .collect()
    };
    [header].into_iter().chain(results[0].answers().enumerate().map(line)).collect()
}

fn mean(result: &Evaluation) -> String {
    format!(
        "{:.4}{}",
        result.stats().mean(),
        result.margin().map_or(String::new(), |margin| format!(" ± {margin:.4}"))
    )
}

/// A share that reads 100% only when it is all.
pub fn share(part: u64, whole: u64) -> String {
    if part == whole {
        "100%".into()
    } else {
        format!("{:.2}%", (100.0 * part as f64 / whole as f64).min(99.99))
    }
}

fn time(time: Duration) -> String {
    if time.as_secs() < 10 { format!("{} ms", time.as_millis()) } else { format!("{} s", time.as_secs()) }
}
