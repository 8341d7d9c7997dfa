//! A game, turn by turn.

use deduce::boards::Boards;
use deduce::results::{Counts, Turn};
use deduce::{Review, Row};

use super::style::{caution, dim, fields};
use super::words::{self, count};
use super::{grid, rows, table};

/// The review of the game that `end` has the rows of.
pub fn render(end: &Boards, review: &Review) -> String {
    let (game, turns, is_one) = (end.game(), &review.turns, end.count() == 1);
    let line = |(at, turn): (usize, &Turn)| {
        let widens = is_one && turn.remaining > turn.before
            || !turn.widened && turns.get(at + 1).is_some_and(|next| next.widened);
        let is_as_good = turn.loss == 0.0 && turn.exact && !turn.risky && turn.best != turn.guess;
        vec![
            if is_one { format!("{}={}", turn.guess, turn.feedback) } else { turn.guess.clone() },
            counts(&turn.before),
            counts(&turn.remaining),
            turn.best.clone(),
            format!("{:.3}", turn.loss),
            format!("{:>6}", signed(turn.luck, 3)),
            words::remarks(&[
                (is_as_good, "yours is as good"),
                (turn.risky, &words::lowered(turn.chance_lost)),
                (widens, "no listed answer is left, so other words count from here"),
                (!turn.exact, if is_one { "best found" } else { "estimated" }),
            ]),
        ]
    };
    let table = table::aligned(
        &["Turn", "Before", "After", "Best", "Loss", "  Luck", ""],
        &turns.iter().enumerate().map(line).collect::<Vec<_>>(),
    );
    let mut text =
        format!("{}\n{}\n{table}{}", fields(&words::heading(end)[..1]), grid::rows(end), totals(end, review));
    let model: Vec<_> = review.optimal_game.iter().flat_map(|name| game.guess(name)).collect();
    if let Some(&secret) = model.last() {
        let rows: Vec<_> =
            model.iter().map(|&guess| Row { guess, feedback: game.feedback(guess, secret) }).collect();
        text += &format!("\nThe optimal player's game for the same answer:\n{}", rows::rows(game, &rows));
    }
    if turns.iter().any(|turn| !turn.exact) {
        let (heading, cause) = match is_one {
            true => (
                "Best found:",
                "at some turns the time ran out, so a better guess may exist (see --time-limit)",
            ),
            false => ("Estimated:", "positions too large to search through were valued by playing a sample"),
        };
        text += &format!("\n{} {cause}.\n", caution(heading));
    }
    text
}

fn counts(counts: &Counts) -> String {
    match counts {
        Counts::One(only) => count(*only),
        Counts::Several(each) => each
            .iter()
            .map(|&own| if own == 0 { "-".into() } else { own.to_string() })
            .collect::<Vec<_>>()
            .join("/"),
    }
}

/// What the turns add up to.
fn totals(end: &Boards, review: &Review) -> String {
    let sum = |figure: fn(&Turn) -> f64| review.turns.iter().map(figure).sum::<f64>();
    let (loss, luck, expected) = (sum(|turn| turn.loss), sum(|turn| turn.luck), review.expected);
    let result = if end.is_won() { "won in" } else { "not won after" };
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
        ("Result", format!("{result} {}", words::solved_in(end))),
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
fn signed(value: f64, decimals: usize) -> String {
    format!("{:+.decimals$}", if value.abs() < 1e-9 { 0.0 } else { value })
}
