//! A game on several boards, turn by turn.

use deduce::boards::{Boards, Review, Turn};

use super::{grid, heading};
use crate::report::review::{signed, totals};
use crate::report::style::{caution, fields};
use crate::report::{table, words};

/// The review of the game that `end` has the rows of.
pub fn render(end: &Boards, review: &Review) -> String {
    let line = |turn: &Turn| {
        let left = |&count: &usize| if count == 0 { "-".into() } else { count.to_string() };
        let is_as_good = turn.loss == 0.0 && turn.exact && !turn.risky && turn.best != turn.guess;
        vec![
            turn.guess.clone(),
            turn.remaining.iter().map(left).collect::<Vec<_>>().join("/"),
            turn.best.clone(),
            format!("{:.3}", turn.loss),
            format!("{:>6}", signed(turn.luck, 3)),
            words::remarks(&[
                (is_as_good, "yours is as good"),
                (turn.risky, &words::lowered(turn.chance_lost)),
                (turn.widened, "words off the list count here"),
                (!turn.exact, "estimated"),
            ]),
        ]
    };
    let turns = &review.turns;
    let table = table::aligned(
        &["Guess", "Left", "Best", "Loss", "  Luck", ""],
        &turns.iter().map(line).collect::<Vec<_>>(),
    );
    let sums = (turns.iter().map(|turn| turn.loss).sum(), turns.iter().map(|turn| turn.luck).sum());
    let totals = totals(end.is_won(), turns.len(), review.expected, sums);
    let mut text = format!("{}\n{}\n{table}{totals}", fields(&heading(end)[..1]), grid::rows(end));
    text.extend(
        review.turn_sum.map(|sum| format!("\nThe turns on which the boards fell add up to {sum}.\n")),
    );
    if turns.iter().any(|turn| !turn.exact) {
        text += &format!(
            "\n{} positions too large to search through were valued by playing a sample.\n",
            caution("Estimated:")
        );
    }
    text
}
