//! Advice for a position on several boards.

use deduce::Method;
use deduce::boards::{Advice, Board, Boards, Choice};
use deduce::{AdviceOptions, Suspect};

use super::{grid, percent};
use crate::report::advice::{self, SHOWN_SUSPECTS};
use crate::report::style::{bad, bold, caution, dim, fields, good};
use crate::report::{table, words};

const OCTORDLE: &str =
    "Octordle scores the sum of the turns on which its boards fall. This advice is for the fewest guesses.\n";

/// The rows so far, and then the advice.
pub fn under_rows(position: &Boards, options: &AdviceOptions, found: &Advice) -> String {
    let gap = if position.rows().is_empty() { "" } else { "\n" };
    grid::rows(position) + gap + &render(position, options, found)
}

pub fn render(position: &Boards, options: &AdviceOptions, found: &Advice) -> String {
    if found.solved {
        return format!("{} in {}.\n", good("Solved"), super::solved_in(position));
    }
    let verdict = match found.choices.first() {
        Some(best) => {
            let probe = if best.probe { " (a probe: it cannot be an answer)" } else { "" };
            let play = fields(&[("Play", bold(&best.guess) + probe)]);
            let score = if found.boards.len() == 8 { OCTORDLE } else { "" };
            format!("{play}\n{}\n{}\n{score}", choices(&found.choices), standing(position, options, found))
        }
        None => format!("{} no different answers fit these rows.\n", bad("Contradiction:")),
    };
    format!("{}\n{verdict}{}", left(found, 7), typos(position, found))
}

/// A line for each board, with up to `most` of its candidates.
pub fn left(found: &Advice, most: usize) -> String {
    let line = |(at, board): (usize, &Board)| {
        let names = words::list(&advice::left(&board.candidates, board.chances.as_deref()), most);
        let state = match board.remaining {
            _ if board.solved => format!("{} {names}", good("solved:")),
            0 => bad("nothing fits"),
            remaining => format!("{}: {names}", words::count(remaining)),
        };
        format!("{}  {state}\n", dim(format!("Board {:<1$}", at + 1, found.boards.len().to_string().len())))
    };
    found.boards.iter().enumerate().map(line).collect()
}

fn choices(choices: &[Choice]) -> String {
    let line = |choice: &Choice| {
        let (mean, remark) = match choice.margin {
            Some(margin) => (format!("{:.2} ± {margin:.2}", choice.mean), "sampled"),
            None => (format!("{:.4}", choice.mean), "by a score"),
        };
        // A sample without a loss does not show that there is none.
        let chance = choice.chance.map(|chance| match choice.margin {
            Some(_) => format!("about {:.0}%", 100.0 * chance),
            None => percent(chance),
        });
        let remarks = words::remarks(&[(choice.probe, "probe"), (!choice.exact, remark)]);
        [choice.guess.clone(), mean].into_iter().chain(chance).chain([remarks]).collect()
    };
    let wins = choices[0].chance.map(|_| "Wins");
    let header: Vec<&str> = ["Guess", "Expected"].into_iter().chain(wins).chain([""]).collect();
    table::aligned(&header, &choices.iter().map(line).collect::<Vec<_>>())
}

/// How far the advice can be trusted.
fn standing(position: &Boards, options: &AdviceOptions, found: &Advice) -> String {
    let best = &found.choices[0].guess;
    let claim = match found.choices[0] {
        _ if !position.first().is_empty() => {
            "these figures are for the best play after the forced guesses".into()
        }
        Choice { exact: false, .. } => {
            format!("{best} is a secret, and playing it now loses nothing. The figures are estimates")
        }
        Choice { always_wins: true, .. } => advice::quickest(best, true),
        Choice { chance: Some(1.0), .. } => {
            format!("any play can lose, but {best} loses only deals of weight zero")
        }
        Choice { chance: Some(0.0) | None, .. } => advice::quickest(best, false),
        _ => format!("{best} gives the best chance to win"),
    };
    match &options.player {
        Some(player) if advice::is_played(options, found.choices[0].method) => {
            format!("The figures are for playing on by {}, and count this guess.", player.name())
        }
        _ if found.choices[0].method == Method::Sample => format!(
            "{} playing on by a score would take too long (see --time-limit), so the figures are for guessing candidates.",
            caution("Best found:")
        ),
        _ if found.exact => format!("{} {claim}.", good("Exact:")),
        _ => format!(
            "{} the position is too large to search through (see --time-limit), so the figures are for playing on by a score.",
            caution("Best found:")
        ),
    }
}

/// The likely typos in the order of their numbers, each after its board.
pub fn fixes(found: &Advice) -> impl Iterator<Item = (usize, &Suspect)> {
    let boards = found.boards.iter().enumerate();
    boards
        .flat_map(|(at, board)| board.suspects.iter().take(SHOWN_SUSPECTS).map(move |suspect| (at, suspect)))
}

fn typos(position: &Boards, found: &Advice) -> String {
    let each = position.each();
    let of_board = |(at, board): (usize, &Board)| {
        let first = 1 + fixes(found).filter(|&(earlier, _)| earlier < at).count();
        let widened = board.widened_to.map_or("No answer fits.\n".into(), advice::widened);
        format!("\nBoard {}. {widened}{}", at + 1, advice::suspects_from(first, &each[at], &board.suspects))
    };
    let is_odd =
        |(_, board): &(usize, &Board)| board.widened || board.remaining == 0 || !board.suspects.is_empty();
    found.boards.iter().enumerate().filter(is_odd).map(of_board).collect()
}
