//! A ranking of guesses.

use super::evaluation::share;
use super::style::{caution, fields, good};
use super::{table, words};
use crate::game::Puzzle;
use crate::input::count_text;
use crate::search::Status;
use crate::strategy::{By, Ranked, Ranking, Request, SafeRanking};

pub fn render(puzzle: &Puzzle, request: &Request, ranking: &Ranking) -> String {
    let is_played = matches!(request.by, By::Play(_) | By::Optimal(_));
    let games = puzzle.candidates().len() as u64;
    let rows = &ranking.rows[..request.top.min(ranking.rows.len())];
    let decimals = if rows.iter().all(|row| row.score.fract() == 0.0) { 0 } else { 4 };
    let line = |(row, place): (&Ranked, usize)| {
        let mut cells = vec![place.to_string(), names(puzzle, row), format!("{:.decimals$}", row.score)];
        match row.outcome {
            Some(outcome) => cells.extend([
                count_text(outcome.total),
                format!("{:.4}", outcome.total as f64 / games as f64),
                outcome.worst.to_string(),
                share(outcome.won.into(), games),
            ]),
            None if is_played => cells.extend(["impossible", "", "", ""].map(String::from)),
            None => {}
        }
        cells
    };
    let unit = ranking.unit[..1].to_uppercase() + &ranking.unit[1..];
    let header =
        ["#", if request.words == 1 { "Guess" } else { "Guesses" }, &unit, "Total", "Mean", "Worst", "Won"];
    let table = table::aligned(
        &header[..if is_played { 7 } else { 3 }],
        &rows.iter().zip(1..).map(line).collect::<Vec<_>>(),
    );
    let among = if request.only.is_empty() { "" } else { " of those given" };
    let noun = ["guess", "pair", "triple"][request.words - 1];
    let measure = match &request.by {
        By::Play(player) => format!(", with `{}` playing on", player.spec),
        By::Optimal(_) => String::new(),
        _ => " by this score".into(),
    };
    let verdict = match (ranking.is_exhaustive, is_played) {
        _ if rows.is_empty() => {
            format!("{} no guess wins every game within the limit.", caution("Impossible:"))
        }

        (true, _) => format!("{} no other {noun}{among} is better{measure}.", good("Exhaustive:")),
        (false, true) => {
            let count = count_text(ranking.rows.len());
            format!(
                "{} only a shortlist of {count} informative {noun}s was played out{measure}.",
                caution("Best found:")
            )
        }
        (false, false) => format!("{} the search did not try every {noun}.", caution("Best found:")),
    };
    format!("{}\n{table}\n{verdict}\n", fields(&words::puzzle(puzzle)))
}

/// The `top` guesses that are sure to win, and how many there are.
pub fn render_safe(puzzle: &Puzzle, found: &SafeRanking, status: Status, top: usize) -> String {
    let rows = &found.ranking.rows;
    let line = |(row, place): (&Ranked, usize)| {
        vec![place.to_string(), names(puzzle, row), format!("{:.4}", row.score)]
    };
    let lines: Vec<_> = rows.iter().take(top).zip(1..).map(line).collect();
    let table =
        if rows.is_empty() { String::new() } else { table::aligned(&["#", "Guess", "Bits"], &lines) + "\n" };
    let share = format!(
        "{} of {} {} sure to win in {}",
        if rows.is_empty() { "none".into() } else { count_text(rows.len()) },
        words::guesses(found.considered as u64),
        if rows.len() > 1 { "are" } else { "is" },
        words::turns(puzzle, puzzle.turns().unwrap_or_default())
    );
    let verdict = match status {
        Status::Stopped => {
            let (safe, undecided) = (count_text(rows.len()), count_text(found.undecided));
            format!("{} {safe} found safe so far, and {undecided} undecided.", caution("Stopped early:"))
        }
        Status::Partial => format!("{} {share}. `deduce merge` gives the result.", good("Shard finished:")),
        Status::Impossible => format!("{} {share}.", caution("Impossible:")),
        Status::Optimal => format!("{} {share}.", good("Exhaustive:")),
    };
    format!("{}\n{table}{verdict}\n", fields(&words::puzzle(puzzle)))
}

pub fn names(puzzle: &Puzzle, row: &Ranked) -> String {
    row.guesses.iter().map(|&guess| puzzle.game.name(guess)).collect::<Vec<_>>().join(" ")
}

/// Every row of the ranking, under a header.
pub fn lines(puzzle: &Puzzle, ranking: &Ranking) -> Vec<Vec<String>> {
    let line = |row: &Ranked| {
        let figures = row.outcome.map(|outcome| {
            [outcome.total, outcome.worst.into(), outcome.won.into()].map(|figure| figure.to_string())
        });
        [names(puzzle, row), row.score.to_string()].into_iter().chain(figures.unwrap_or_default()).collect()
    };
    let header = ["guesses", ranking.unit, "total", "worst", "won"].map(String::from).to_vec();
    [header].into_iter().chain(ranking.rows.iter().map(line)).collect()
}
