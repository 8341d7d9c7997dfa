//! A game, turn by turn.

use super::style::{caution, fields};
use super::{board, table, words};
use crate::game::{Feedback, Puzzle};
use crate::input::count_text;
use crate::strategy::{Review, Turn};

pub fn render(puzzle: &Puzzle, review: &Review) -> String {
    let (game, turns) = (&puzzle.game, &review.turns);
    let line = |turn: &Turn| {
        let notes = [
            (
                turn.loss == 0.0 && turn.is_exact && !turn.is_risky && turn.best != turn.row.guess,
                "yours is as good",
            ),
            (turn.is_risky, "lowered the chance to win"),
            (turn.is_widened, "off the list"),
            (!turn.is_exact, "best found"),
        ];
        vec![
            turn.row.text(game),
            count_text(turn.before),
            count_text(turn.after),
            game.name(turn.best).to_owned(),
            format!("{:.3}", turn.loss),
            format!("{:>6}", signed(turn.luck, 3)),
            notes.iter().filter(|(holds, _)| *holds).map(|&(_, note)| note).collect::<Vec<_>>().join(", "),
        ]
    };
    let table = table::aligned(
        &["Turn", "Before", "After", "Best", "Loss", "  Luck", ""],
        &turns.iter().map(line).collect::<Vec<_>>(),
    );
    let (loss, luck) =
        turns.iter().fold((0.0, 0.0), |(loss, luck), turn| (loss + turn.loss, luck + turn.luck));
    let is_won = turns.last().is_some_and(|turn| turn.row.feedback == Feedback::WIN);
    let totals = fields(&[
        (
            "Result",
            format!(
                "{} {}",
                if is_won { "won in" } else { "not won after" },
                words::guesses(turns.len() as u64)
            ),
        ),
        ("Par", format!("{:.2} guesses, on average, with the best play", turns[0].expected)),
        ("Skill", format!("{loss:.2} expected guesses given away")),
        (
            "Luck",
            format!(
                "{} guesses {}",
                signed(luck, 2),
                if luck < 0.0 { "against you" } else { "in your favour" }
            ),
        ),
    ]);
    let played: Vec<_> = turns.iter().map(|turn| turn.row).collect();
    let mut text =
        format!("{}\n{}\n{table}\n{totals}", fields(&words::puzzle(puzzle)), board::rows(game, &played));
    if !review.model.is_empty() {
        text += &format!(
            "\nThe optimal player's game for the same answer:\n{}",
            board::rows(game, &review.model)
        );
    }
    if turns.iter().any(|turn| !turn.is_exact) {
        text += &format!(
            "\n{} the time ran out before some proofs (see --time-limit).\n",
            caution("Best found:")
        );
    }
    text
}

/// Rounding first keeps a tiny negative number from showing as minus zero.
fn signed(value: f64, decimals: usize) -> String {
    format!("{:+.decimals$}", if value.abs() < 1e-9 { 0.0 } else { value })
}
