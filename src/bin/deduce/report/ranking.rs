//! A ranking of guesses.

use deduce::results::{Ranked, Safety};
use deduce::{By, Objective, Puzzle, RankOptions, Ranking, Sort, Status};

use super::style::{caution, fields, good};
use super::table;
use super::words::{self, count};

pub fn render(puzzle: &Puzzle, options: &RankOptions, ranking: &Ranking) -> String {
    let words = ranking.rows.first().map_or(options.words, |row| row.guesses.len());
    let verdict = match &ranking.safety {
        Some(safety) if words > 1 => how_many_sets_are_safe(puzzle, ranking, safety, words),
        Some(safety) => how_many_are_safe(puzzle, safety),
        None => standing(options, ranking),
    };
    let table = if ranking.rows.is_empty() { String::new() } else { rows(puzzle, options, ranking) + "\n" };
    format!("{}\n{table}{verdict}\n", fields(&words::puzzle(puzzle)))
}

fn is_played(options: &RankOptions) -> bool {
    matches!(options.by, By::Play(_) | By::Optimal(_))
}

fn rows(puzzle: &Puzzle, options: &RankOptions, ranking: &Ranking) -> String {
    let games = puzzle.candidates().len() as u64;
    let decimals = if ranking.rows.iter().all(|row| row.score.fract() == 0.0) { 0 } else { 4 };
    let line = |(row, place): (&Ranked, usize)| {
        let mut cells = vec![place.to_string(), row.guesses.join(" "), format!("{:.decimals$}", row.score)];
        cells.extend(match (row.total, row.worst, row.won) {
            (Some(total), Some(worst), Some(won)) => [
                count(row.weighted.map_or(total, |weighted| weighted.weighted_total)),
                format!("{:.4}", words::mean(row.weighted, total as f64 / games as f64)),
                worst.to_string(),
                words::chance(row.weighted, row.lost_weight, won.into(), games),
            ],
            _ => ["impossible", "", "", ""].map(String::from),
        });
        cells
    };
    let unit = ranking.unit[..1].to_uppercase() + &ranking.unit[1..];
    let (total, mean) =
        if puzzle.game().has_weights() { ("Weighted total", "Weighted mean") } else { ("Total", "Mean") };
    let header = [
        "#",
        if ranking.rows[0].guesses.len() == 1 { "Guess" } else { "Guesses" },
        &unit,
        total,
        mean,
        "Worst",
        "Won",
    ];
    let lines: Vec<_> = ranking.rows.iter().zip(1..).map(line).collect();
    let columns = match puzzle.max_guesses() {
        _ if !is_played(options) => 3,
        None => 6,
        Some(_) => 7,
    };
    table::aligned(&header[..columns], &lines)
}

/// How far the ranking can be trusted.
fn standing(options: &RankOptions, ranking: &Ranking) -> String {
    let among = if options.only.is_empty() { "" } else { " of those given" };
    let noun = ["guess", "pair", "triple"][options.words - 1];
    let measure = match &options.by {
        By::Play(player) => format!(", with `{}` playing on", player.name()),
        By::Optimal(Objective::Worst | Objective::WorstThenAverage) => " in the worst case".into(),
        By::Optimal(Objective::Losses) if options.sort != Sort::Worst => {
            " at winning within the limit".into()
        }
        By::Optimal(_) if options.sort == Sort::Worst => ", when each plays for the least total".into(),
        By::Optimal(_) => String::new(),
        _ => " by this score".into(),
    };
    if ranking.stopped {
        let finished = if ranking.rows.is_empty() {
            format!("no {noun} was finished")
        } else {
            format!("these are the best found so far{measure}")
        };
        format!("{} {finished}.", caution("Stopped early:"))
    } else if ranking.rows.is_empty() {
        format!("{} no guess wins every game within the limit.", caution("Impossible:"))
    } else if ranking.exhaustive {
        format!("{} no other {noun}{among} is better{measure}.", good("Exhaustive:"))
    } else if is_played(options) {
        let played = count(ranking.rows.len() + ranking.others.len());
        format!(
            "{} only a shortlist of {played} informative {noun}s was played out{measure}.",
            caution("Best found:")
        )
    } else {
        format!("{} the search did not try every {noun}.", caution("Best found:"))
    }
}

fn how_many_are_safe(puzzle: &Puzzle, safety: &Safety) -> String {
    let share = format!(
        "{} of {} {} sure to win in {}",
        if safety.safe == 0 { "none".into() } else { count(safety.safe) },
        words::guesses(safety.considered as u64),
        if safety.safe > 1 { "are" } else { "is" },
        words::turns(&puzzle.clone().into(), puzzle.turns_left().unwrap_or_default())
    );
    match safety.status {
        Status::Partial => format!("{} {share}. `deduce merge` gives the result.", good("Shard finished:")),
        Status::Impossible => format!("{} {share}.", caution("Impossible:")),
        Status::Optimal => format!("{} {share}.", good("Exhaustive:")),
        _ => {
            let (safe, undecided) = (count(safety.safe), count(safety.undecided));
            format!("{} {safe} found safe so far, and {undecided} undecided.", caution("Stopped early:"))
        }
    }
}

fn how_many_sets_are_safe(puzzle: &Puzzle, ranking: &Ranking, safety: &Safety, words: usize) -> String {
    let noun = if words == 2 { "pair" } else { "triple" };
    let turns = words::turns(&puzzle.clone().into(), puzzle.turns_left().unwrap_or_default());
    let share = format!(
        "of the {} most informative {noun}s, {} {} sure to win in {turns}",
        count(safety.considered),
        count(safety.safe),
        if safety.safe == 1 { "is" } else { "are" }
    );
    match safety.status {
        Status::Partial => format!("{} {share}. `deduce merge` gives the result.", good("Shard finished:")),
        Status::Impossible if ranking.exhaustive => {
            format!("{} no {noun} is sure to win in {turns}.", caution("Impossible:"))
        }
        Status::Stopped => format!("{} {share}.", caution("Stopped early:")),
        _ if ranking.exhaustive => format!("{} {share}.", good("Exhaustive:")),
        _ => format!("{} the search did not list every {noun}; {share}.", caution("Best found:")),
    }
}
