//! Phrases that several reports share.

use deduce::{Game, Guess, Method, Mode, Puzzle, Row, Weighted};
use indicatif::HumanCount;

/// A number with commas between the thousands.
pub fn count(number: impl TryInto<u64> + ToString + Copy) -> String {
    number.try_into().map_or_else(|_| number.to_string(), |number| HumanCount(number).to_string())
}

/// `1 game`, `2,315 games`.
pub fn counted(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", count(number), if number == 1 { one } else { many })
}

/// A share that reads 100% only when it is all.
pub fn share(part: u64, whole: u64) -> String {
    if part == whole {
        "100%".into()
    } else {
        format!("{:.2}%", (100.0 * part as f64 / whole as f64).min(99.99))
    }
}

/// The mean of some games: by weight if they have any, and else the `plain` one.
pub fn mean(weighted: Option<Weighted>, plain: f64) -> f64 {
    weighted.and_then(|weighted| weighted.weighted_mean).unwrap_or(plain)
}

/// The chance to win: by weight if the games have any, and else the share of them that is `won`.
pub fn chance(weighted: Option<Weighted>, lost_weight: Option<u64>, won: u64, games: u64) -> String {
    match weighted.filter(|weighted| weighted.weight > 0).zip(lost_weight) {
        Some((Weighted { weight, .. }, lost)) => share(weight - lost, weight),
        None => share(won, games),
    }
}

/// The line for the mean by weight, if there is one.
pub fn weighted(weighted: Option<Weighted>) -> Option<(&'static str, String)> {
    let Weighted { weight, weighted_total, weighted_mean, .. } = weighted?;
    Some((
        "By weight",
        format!(
            "{:.4} (a total of {} on a weight of {})",
            weighted_mean?,
            count(weighted_total),
            count(weight)
        ),
    ))
}

/// The remark on a guess that has given away this `chance`.
pub fn lowered(chance: f64) -> String {
    let points = if chance < 0.001 { "under 0.1".into() } else { format!("{:.1}", 100.0 * chance) };
    format!("lowered the chance to win by {points} points")
}

/// Those of the remarks that hold.
pub fn remarks(remarks: &[(bool, &str)]) -> String {
    remarks.iter().filter(|(holds, _)| *holds).map(|&(_, remark)| remark).collect::<Vec<_>>().join(", ")
}

/// How a strategy was found, to follow "found".
pub fn method(method: Method) -> &'static str {
    match method {
        Method::Sample => "on a sample",
        Method::Score => "by a score",
        Method::Given => "earlier",
        Method::Repair => "by repair",
        _ => "by search",
    }
}

/// `1 guess`, `5 guesses`.
pub fn guesses(count: impl Into<u64>) -> String {
    counted(count.into(), "guess", "guesses")
}

/// Up to `most` names, and how many more there are.
pub fn list(names: &[impl AsRef<str>], most: usize) -> String {
    let shown: Vec<&str> = names.iter().take(most).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {} more", shown.join(", "), count(more)),
    }
}

/// The same for guesses.
pub fn names(game: &Game, guesses: &[Guess], most: usize) -> String {
    list(&guesses.iter().map(|&guess| game.name(guess)).collect::<Vec<_>>(), most)
}

fn rows(game: &Game, rows: &[Row]) -> String {
    rows.iter()
        .map(|row| format!("{}={}", game.name(row.guess), game.feedback_text(row.feedback)))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The lists of a game, by name if they are built in.
pub fn game(game: &Game) -> String {
    let answers = counted(game.answers().len() as u64, "answer", "answers");
    let name = game.title().unwrap_or(if game.length().is_some() { "own lists" } else { "own table" });
    format!("{name} ({answers}, {})", guesses(game.guesses().len() as u64))
}

/// The lines that say which puzzle a report is about.
pub fn puzzle(puzzle: &Puzzle) -> Vec<(&'static str, String)> {
    let mut lines = vec![("Game", format!("{}, {} mode", game(puzzle.game()), puzzle.mode()))];
    if let Some(limit) = puzzle.max_guesses() {
        lines[0].1 += &format!(", limit {limit}");
    }
    if puzzle.game().has_weights() {
        lines[0].1 += ", with weights";
    }
    if !puzzle.avoided().is_empty() {
        lines[0].1 += &format!(", avoiding {}", counted(puzzle.avoided().len() as u64, "probe", "probes"));
    }
    if !puzzle.rows().is_empty() {
        let left = counted(puzzle.candidates().len() as u64, "answer", "answers");
        lines.push(("After", format!("{} ({left} left)", rows(puzzle.game(), puzzle.rows()))));
    }
    if !puzzle.first().is_empty() {
        lines.push(("Forced", names(puzzle.game(), puzzle.first(), usize::MAX)));
    }
    lines
}

/// The strategies that a claim about `puzzle` covers, as the subject of a sentence.
pub fn no_strategy(puzzle: &Puzzle) -> String {
    let mode =
        if puzzle.mode() == Mode::Normal { String::new() } else { format!(" in {} mode", puzzle.mode()) };
    let mode = mode + if puzzle.avoided().is_empty() { "" } else { " without the avoided probes" };
    match puzzle.first() {
        [] => format!("no strategy{mode}"),
        first => format!("no strategy{mode} that opens with {}", names(puzzle.game(), first, usize::MAX)),
    }
}

/// A number of guesses from the puzzle's position: `5 guesses`, or after rows `3 more guesses`.
pub fn turns(puzzle: &Puzzle, count: impl Into<u64>) -> String {
    if puzzle.rows().is_empty() {
        guesses(count)
    } else {
        counted(count.into(), "more guess", "more guesses")
    }
}
