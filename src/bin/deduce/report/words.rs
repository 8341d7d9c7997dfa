//! Phrases that several reports share.

use deduce::boards::Boards;
use deduce::results::{Method, Unrestricted, Weighted};
use deduce::{Game, Guess, Mode, Puzzle, Rule};
use indicatif::HumanCount;

/// A number with commas between the thousands.
pub fn count(number: impl TryInto<u64> + ToString + Copy) -> String {
    number.try_into().map_or_else(|_| number.to_string(), |number| HumanCount(number).to_string())
}

/// `1 game`, `2,315 games`.
pub fn counted(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", count(number), if number == 1 { one } else { many })
}

/// A chance that reads 100% only when it is certain.
pub fn percent(chance: f64) -> String {
    if chance == 1.0 { "100%".into() } else { format!("{:.2}%", (100.0 * chance).min(99.99)) }
}

/// A share that reads 100% only when it is all.
pub fn share(part: u64, whole: u64) -> String {
    percent(if part == whole { 1.0 } else { (part as f64 / whole as f64).min(0.9999) })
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

/// The line on what keeping to familiar words costs.
pub fn unrestricted(Unrestricted { guess, worst, cost, exact, .. }: &Unrestricted) -> String {
    let (about, worst) = (if *exact { "" } else { "about " }, guesses(*worst));
    format!(
        "Familiar words cost {about}{cost:.4} guesses on average. The best play with every word starts with {guess}, and takes {worst} at most.\n"
    )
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

/// Up to `most` guesses by name, and how many more there are.
pub fn names(game: &Game, guesses: &[Guess], most: usize) -> String {
    list(&guesses.iter().map(|&guess| game.name(guess)).collect::<Vec<_>>(), most)
}

/// The lists of a game, by name if they are built in.
pub fn game(game: &Game) -> String {
    let answers = counted(game.answers().len() as u64, "answer", "answers");
    let name = game.title().map_or_else(
        || match game.rule() {
            Some(Rule::Tiles) => "own lists".into(),
            Some(rule) => format!("own lists under the rule {rule}"),
            None if game.columns().is_empty() => "own matrix".into(),
            None => "own table".into(),
        },
        String::from,
    );
    format!("{name} ({answers}, {})", guesses(game.guesses().len() as u64))
}

/// `1 game`, or on several boards `12 deals`.
pub fn games(position: &Boards, number: u128) -> String {
    let noun = if position.count() == 1 { "game" } else { "deal" };
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// The lines that say which position a report is about.
pub fn heading(position: &Boards) -> Vec<(&'static str, String)> {
    let (puzzle, boards) = (&position.each()[0], position.count());
    let rules = [
        Some(game(position.game())),
        Some(if boards == 1 { format!("{} mode", puzzle.mode()) } else { format!("{boards} boards") }),
        position.max_guesses().map(|limit| format!("limit {limit}")),
        puzzle.within().map(|within| format!("lost past {within}")),
        position.game().has_weights().then(|| "with weights".into()),
        (!puzzle.avoided().is_empty())
            .then(|| format!("avoiding {}", counted(puzzle.avoided().len() as u64, "probe", "probes"))),
    ];
    let mut lines = vec![("Game", rules.into_iter().flatten().collect::<Vec<_>>().join(", "))];
    if !position.rows().is_empty() {
        let mut rows: Vec<String> =
            position.rows().iter().map(|row| position.named(row).to_string()).collect();
        rows.extend(
            (boards == 1).then(|| {
                format!("({} left)", counted(puzzle.candidates().len() as u64, "answer", "answers"))
            }),
        );
        lines.push(("After", rows.join(" ")));
    }
    if !position.first().is_empty() {
        lines.push(("Forced", names(position.game(), position.first(), usize::MAX)));
    }
    lines
}

/// The [`heading`] of one board.
pub fn puzzle(puzzle: &Puzzle) -> Vec<(&'static str, String)> {
    heading(&puzzle.clone().into())
}

/// The strategies that a claim about `position` covers, as the subject of a sentence.
pub fn no_strategy(position: &Boards) -> String {
    let puzzle = &position.each()[0];
    let mode =
        if puzzle.mode() == Mode::Normal { String::new() } else { format!(" in {} mode", puzzle.mode()) };
    let mode = mode + if puzzle.avoided().is_empty() { "" } else { " without the avoided probes" };
    // A forced guess that the mode forbids is skipped.
    let first: Vec<Guess> =
        puzzle.first().iter().copied().filter(|&guess| puzzle.check_guess(guess).is_ok()).collect();
    match first.as_slice() {
        [] => format!("no strategy{mode}"),
        first => format!("no strategy{mode} that opens with {}", names(puzzle.game(), first, usize::MAX)),
    }
}

/// A number of guesses from `position`: `5 guesses`, or after rows `3 more guesses`.
pub fn turns(position: &Boards, count: impl Into<u64>) -> String {
    if position.rows().is_empty() {
        guesses(count)
    } else {
        counted(count.into(), "more guess", "more guesses")
    }
}

/// What a game has taken.
pub fn solved_in(end: &Boards) -> String {
    let sum = end.turn_sum().map_or(String::new(), |sum| format!(", with a turn sum of {sum}"));
    guesses(end.rows().len() as u64) + &sum
}

/// What a strategy for `position` is written down as.
pub fn strategy(position: &Boards) -> &'static str {
    if position.count() == 1 { "tree" } else { "strategy" }
}
