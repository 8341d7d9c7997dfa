//! A game, turn by turn.

use deduce::{Feedback, Puzzle, Review, Row, Turn};

use super::style::{caution, dim, fields};
use super::words::{self, count};
use super::{rows, table};

/// The review of the game that `end` has the rows of.
pub fn render(end: &Puzzle, review: &Review) -> String {
    let (game, turns) = (end.game(), &review.turns);
    let line = |(at, turn): (usize, &Turn)| {
        let widens = turn.remaining > turn.before
            || !turn.widened && turns.get(at + 1).is_some_and(|next| next.widened);
        let is_as_good = turn.loss == 0.0 && turn.exact && !turn.risky && turn.best != turn.guess;
        vec![
            format!("{}={}", turn.guess, turn.feedback),
            count(turn.before),
            count(turn.remaining),
            turn.best.clone(),
            format!("{:.3}", turn.loss),
            format!("{:>6}", signed(turn.luck, 3)),
            words::remarks(&[
                (is_as_good, "yours is as good"),
                (turn.risky, &words::lowered(turn.chance_lost)),
                (widens, "no listed answer is left, so other words count from here"),
                (!turn.exact, "best found"),
            ]),
        ]
    };
    let table = table::aligned(
        &["Turn", "Before", "After", "Best", "Loss", "  Luck", ""],
        &turns.iter().enumerate().map(line).collect::<Vec<_>>(),
    );
    let (loss, luck) =
        turns.iter().fold((0.0, 0.0), |(loss, luck), turn| (loss + turn.loss, luck + turn.luck));
    let is_won = end.rows().last().is_some_and(|row| row.feedback == Feedback::WIN);
    let totals = totals(is_won, turns.len(), review.expected, (loss, luck));
    let start = fields(&words::puzzle(&end.clone().with_rows([])));
    let mut text = format!("{start}\n{}\n{table}{totals}", rows::rows(game, end.rows()));
    let model: Vec<_> = review.optimal_game.iter().flat_map(|name| game.guess(name)).collect();
    if let Some(&secret) = model.last() {
        let rows: Vec<_> =
            model.iter().map(|&guess| Row { guess, feedback: game.feedback(guess, secret) }).collect();
        text += &format!("\nThe optimal player's game for the same answer:\n{}", rows::rows(game, &rows));
    }
    if turns.iter().any(|turn| !turn.exact) {
        text += &format!(
            "\n{} at some turns the time ran out, so a better guess may exist (see --time-limit).\n",
            caution("Best found:")
        );
    }
    text
}

/// What a game of so many `turns` adds up to.
pub fn totals(is_won: bool, turns: usize, expected: f64, (loss, luck): (f64, f64)) -> String {
    let result = if is_won { "won in" } else { "not won after" };
    let choices = match loss {
        0.0 => "were as good as any".into(),
        _ => format!("cost {loss:.2} guesses more than the best ones"),
    };
    let luck = match luck {
        ..-0.005 => format!("was bad: the feedback cost {:.2} guesses", -luck),
        0.005.. => format!("was good: the feedback saved {luck:.2} guesses"),
        _ => "made no difference".into(),
    };
    let totals = fields(&[
        ("Result", format!("{result} {}", words::guesses(turns as u64))),
        ("Par", format!("{expected:.2} guesses, which the best play takes on average")),
        ("Choices", choices),
        ("Luck", luck),
    ]);
    format!(
        "{}\n\n{totals}",
        dim("Loss is what a guess costs on average, beside the best one. Luck is what its feedback saved.")
    )
}

/// Rounding first keeps a tiny negative number from showing as minus zero.
pub fn signed(value: f64, decimals: usize) -> String {
    format!("{:+.decimals$}", if value.abs() < 1e-9 { 0.0 } else { value })
}
