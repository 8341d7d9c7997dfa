//! Advice for one position, and what is wrong with rows that no answer fits.

use deduce::{Advice, AdviceOptions, Choice, Method, Objective, Puzzle, Suspect, Trap, Widened};

use super::style::{bad, bold, caution, fields, good};
use super::words;
use super::{rows, table};

/// The rows so far, and then the advice.
pub fn under_rows(puzzle: &Puzzle, options: &AdviceOptions, advice: &Advice) -> String {
    let gap = if puzzle.rows().is_empty() { "" } else { "\n" };
    rows::rows(puzzle.game(), puzzle.rows()) + gap + &render(puzzle, options, advice)
}

pub fn render(puzzle: &Puzzle, options: &AdviceOptions, advice: &Advice) -> String {
    let typos = suspects(puzzle, &advice.suspects);
    if advice.solved {
        return format!("{} in {}.\n", good("Solved"), words::guesses(puzzle.rows().len() as u64));
    }
    if advice.remaining == 0 {
        return format!("{} no answer fits these rows. {typos}", bad("Contradiction:"));
    }
    let typos = if advice.suspects.is_empty() { String::new() } else { format!("\n{typos}") };
    advice.widened_to.map_or(String::new(), widened) + &choices(puzzle, options, advice) + &typos
}

fn choices(puzzle: &Puzzle, options: &AdviceOptions, advice: &Advice) -> String {
    let (best, games) = (&advice.choices[0], advice.remaining as u64);
    let probe = if best.probe { " (a probe: it cannot be the answer)" } else { "" };
    let lines = [
        (
            "Left",
            format!(
                "{}: {}",
                words::count(games),
                words::list(&left(&advice.candidates, advice.chances.as_deref()), 7)
            ),
        ),
        ("Play", bold(&best.guess) + probe),
    ];
    if games == 1 {
        return fields(&lines);
    }
    let can_lose =
        advice.choices.iter().any(|choice| u64::from(choice.won) < games) && puzzle.turns_left() > Some(0);
    let line = |choice: &Choice| {
        let found = format!("best found {}", words::method(choice.method));
        let mut cells = vec![
            choice.guess.clone(),
            format!("{:.4}", words::mean(choice.weighted, choice.mean)),
            choice.worst.to_string(),
        ];
        cells.extend(
            can_lose.then(|| words::chance(choice.weighted, choice.lost_weight, choice.won.into(), games)),
        );
        cells.push(words::remarks(&[
            (choice.probe, "probe"),
            (!choice.exact && !is_played(options, choice.method), &found),
        ]));
        cells
    };
    let header: &[&str] = if can_lose {
        &["Guess", "Expected", "Worst", "Wins", ""]
    } else {
        &["Guess", "Expected", "Worst", ""]
    };
    let table = table::aligned(header, &advice.choices.iter().map(line).collect::<Vec<_>>());
    let warning = advice.trap.as_ref().map_or(String::new(), |found| trap(puzzle, found));
    format!("{}\n{table}\n{warning}{}\n", fields(&lines), standing(puzzle, options, advice))
}

/// The candidates. With weights, the likeliest come first, each with its chance.
pub fn left(candidates: &[String], chances: Option<&[f64]>) -> Vec<String> {
    let Some(chances) = chances.filter(|chances| chances.len() > 1) else { return candidates.to_vec() };
    let mut likeliest: Vec<_> = candidates.iter().zip(chances).collect();
    likeliest.sort_by(|a, b| b.1.total_cmp(a.1));
    let text = |(name, chance): (&String, &f64)| match 100.0 * chance {
        percent if percent > 0.0 && percent < 0.1 => format!("{name} <0.1%"),
        percent => format!("{name} {percent:.1}%"),
    };
    likeliest.into_iter().map(text).collect()
}

/// Whether figures that were found by `method` are those of the strategy that was asked for.
pub fn is_played(options: &AdviceOptions, method: Method) -> bool {
    options.player.is_some() && method == Method::Given
}

/// How far the advice can be trusted.
fn standing(puzzle: &Puzzle, options: &AdviceOptions, advice: &Advice) -> String {
    let is_lost =
        advice.trap.as_ref().is_some_and(|trap| trap.guess.is_none()) && puzzle.turns_left() > Some(0);
    let best = &advice.choices[0].guess;
    let claim = match options.minimize {
        _ if !puzzle.first().is_empty() => {
            "these figures are for the best play after the forced guesses".into()
        }
        _ if is_lost => format!("{best} gives the best chance to win"),
        Objective::Average | Objective::Losses => quickest(best, puzzle.turns_left() > Some(0)),
        _ => format!("{best} has the shortest worst case"),
    };
    match &options.player {
        Some(player) if is_played(options, advice.choices[0].method) => {
            format!("The figures are for playing on by {}, and count this guess.", player.name())
        }
        _ if advice.choices[0].method == Method::Book => {
            format!("{} {claim}. That is from the opening book, which `solve` wrote.", good("Exact:"))
        }
        _ if advice.exact => format!("{} {claim}.", good("Exact:")),
        _ => format!(
            "{} the time or the memory ran out, so a better guess may exist (see --time-limit and --memory).",
            caution("Best found:")
        ),
    }
}

/// What it means to be best on average, with or without a limit to keep to.
pub fn quickest(guess: &str, has_limit: bool) -> String {
    match has_limit {
        true => {
            format!("{guess} always wins in time, and of all guesses that do, it is the quickest on average")
        }
        false => format!("{guess} is the quickest on average"),
    }
}

fn trap(puzzle: &Puzzle, trap: &Trap) -> String {
    let after = if trap.rows.is_empty() { String::new() } else { format!("after {}, ", trap.rows.join(" ")) };
    let problem = match trap.turns {
        0 | 1 => format!("{after}several words remain for the last guess"),
        turns => format!("{after}{turns} guesses are too few for {}", words::list(&trap.words, 8)),
    };
    match &trap.guess {
        Some(guess) => {
            format!("{} {guess} could lose the game: {problem}.\n", caution("Trap:"))
        }
        None if puzzle.turns_left() == Some(0) => {
            format!("{} no guess is left, so this is for playing on.\n", bad("Lost:"))
        }
        None if puzzle.rows().is_empty() => {
            format!("{} no strategy wins every game within the limit: {problem}.\n", bad("Trap:"))
        }
        None => format!("{} from here, any play can lose: {problem}.\n", bad("Trap:")),
    }
}

pub fn widened(widened: Widened) -> String {
    let source = match widened {
        Widened::Excluded => "the excluded words are back in",
        _ => "every legal guess now counts as a possible answer",
    };
    format!("{} no answer on the list fits, so {source}.\n", caution("Widened:"))
}

/// The likely typos, numbered.
pub fn suspects(puzzle: &Puzzle, suspects: &[Suspect]) -> String {
    suspects_from(1, puzzle, suspects)
}

/// The most typos that are shown.
pub const SHOWN_SUSPECTS: usize = 5;

/// The same, numbered from `first`.
pub fn suspects_from(first: usize, puzzle: &Puzzle, suspects: &[Suspect]) -> String {
    let game = puzzle.game();
    let line = |(suspect, number): (&Suspect, usize)| {
        let typed = puzzle.rows()[suspect.row - 1];
        format!(
            "  {number}. row {}, {} for {}, leaves {}\n",
            suspect.row,
            bold(format!("{}={}", game.name(typed.guess), suspect.feedback)),
            game.feedback_text(typed.feedback),
            words::list(&suspect.candidates, 3)
        )
    };
    match suspects {
        [] => "No change to just one row would help.\n".into(),
        _ => {
            "If a row is mistyped, it may be:\n".to_owned()
                + &suspects.iter().take(SHOWN_SUSPECTS).zip(first..).map(line).collect::<String>()
        }
    }
}
