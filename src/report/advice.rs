//! Advice for one position, and what is wrong with rows that no answer fits.

use super::evaluation::share;
use super::style::{bad, bold, caution, fields, good};
use super::{table, words};
use crate::game::{Objective, Puzzle, Row};
use crate::input::count_text;
use crate::strategy::{Advice, Adviser, Choice, Suspect, Trap, Widened};

pub fn render(puzzle: &Puzzle, adviser: Adviser, advice: &Advice) -> String {
    let (game, candidates, best) = (&puzzle.game, puzzle.candidates(), advice.choices[0]);
    let probe = if best.is_probe { " (a probe: it cannot be the answer)" } else { "" };
    let lines = [
        ("Left", format!("{}: {}", count_text(candidates.len()), words::names(game, &candidates, 7))),
        ("Play", bold(game.name(best.guess)) + probe),
    ];
    if candidates.len() == 1 {
        return fields(&lines);
    }
    let games = candidates.len() as u64;
    let can_lose =
        advice.choices.iter().any(|choice| u64::from(choice.outcome.won) < games) && puzzle.turns() > Some(0);
    let line = |choice: &Choice| {
        let mut cells = vec![
            game.name(choice.guess).to_owned(),
            format!("{:.4}", choice.outcome.total as f64 / games as f64),
            choice.outcome.worst.to_string(),
        ];
        cells.extend(can_lose.then(|| share(choice.outcome.won.into(), games)));
        let notes =
            [(choice.is_probe, "probe"), (!choice.is_exact && adviser.player.is_none(), "best found")];
        cells.push(
            notes.iter().filter(|(holds, _)| *holds).map(|&(_, note)| note).collect::<Vec<_>>().join(", "),
        );
        cells
    };
    let header: &[&str] = if can_lose {
        &["Guess", "Expected", "Worst", "Wins", ""]
    } else {
        &["Guess", "Expected", "Worst", ""]
    };
    let table = table::aligned(header, &advice.choices.iter().map(line).collect::<Vec<_>>());
    let warning = advice.trap.as_ref().map_or(String::new(), |found| trap(puzzle, found));
    format!("{}\n{table}\n{warning}{}\n", fields(&lines), standing(puzzle, adviser, advice))
}

/// How far the advice can be trusted.
fn standing(puzzle: &Puzzle, adviser: Adviser, advice: &Advice) -> String {
    let is_lost = advice.trap.as_ref().is_some_and(|trap| trap.guess.is_none()) && puzzle.turns() > Some(0);
    let claim = match adviser.objective {
        _ if !puzzle.first.is_empty() => "no play after the forced guesses does better",
        _ if is_lost => "no guess wins more often",
        Objective::Average if puzzle.turns() > Some(0) => {
            "no guess that is sure to win needs fewer on average"
        }
        Objective::Average => "no guess needs fewer on average",
        Objective::Worst => "no guess has a better worst case",
    };
    match adviser.player {
        Some(player) => format!("The figures are for playing on by {}, and count this guess.", player.spec),
        None if advice.is_exact => format!("{} {claim}.", good("Exact:")),
        None => format!("{} the time ran out before a proof (see --time-limit).", caution("Best found:")),
    }
}

fn trap(puzzle: &Puzzle, Trap { guess, reason }: &Trap) -> String {
    let game = &puzzle.game;
    let after = if reason.rows.is_empty() {
        String::new()
    } else {
        format!("after {}, ", words::rows(game, &reason.rows))
    };
    let problem = match reason.turns {
        0 | 1 => format!("{after}several words remain for the last guess"),
        turns => format!("{after}{turns} guesses are too few for {}", words::names(game, &reason.words, 8)),
    };
    match guess {
        Some(guess) => {
            format!("{} {} could lose the game: {problem}.\n", caution("Trap:"), game.name(*guess))
        }
        None if puzzle.turns() == Some(0) => {
            format!("{} no guess is left, so this is for playing on.\n", bad("Lost:"))
        }
        None => format!("{} no play is sure to win any more: {problem}.\n", bad("Trap:")),
    }
}

pub fn widened(widened: Widened) -> String {
    let source = match widened {
        Widened::Excluded => "the excluded words are back in",
        Widened::Guesses => "every legal guess now counts as a possible answer",
    };
    format!("{} no answer on the list fits, so {source}.\n", caution("Widened:"))
}

/// The likely typos, numbered.
pub fn suspects(puzzle: &Puzzle, suspects: &[Suspect]) -> String {
    let game = &puzzle.game;
    let line = |(suspect, number): (&Suspect, usize)| {
        let typed = puzzle.rows[suspect.row];
        let meant = Row { feedback: suspect.feedback, ..typed };
        format!(
            "  {number}. row {}, {} for {}, leaves {}\n",
            suspect.row + 1,
            bold(meant.text(game)),
            game.feedback_text(typed.feedback),
            words::names(game, &suspect.candidates, 3)
        )
    };
    match suspects {
        [] => "No change to just one row would help.\n".into(),
        _ => {
            "If a row is mistyped, it may be:\n".to_owned()
                + &suspects.iter().take(5).zip(1..).map(line).collect::<String>()
        }
    }
}
