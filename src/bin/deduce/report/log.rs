//! What the games of a log add up to.

use deduce::results::{Ending, LogReview, LoggedGame, Move};

use super::style::{dim, fields};
use super::words::count;

/// The most faults that are listed.
const FAULTS: usize = 20;

pub fn render(LogReview { games, .. }: &LogReview) -> String {
    let moves = || games.iter().flat_map(|game| &game.moves);
    let ended = |ending| count(games.iter().filter(|game| game.ending == ending).count());
    let [won, lost, short, unreadable] =
        [Ending::Won, Ending::Lost, Ending::CutShort, Ending::Unreadable].map(ended);
    let number = |test: fn(&Move) -> bool| count(moves().filter(|own| test(own)).count());
    let (exact, bounded) = (number(|own| own.exact), number(|own| !own.exact && own.fault.is_none()));
    let (faulty, repeated) = (number(|own| own.fault.is_some()), number(|own| own.repeated));
    let mut lines = vec![
        (
            "Games",
            format!(
                "{}: {won} won, {lost} lost, {short} cut short, {unreadable} unreadable",
                count(games.len())
            ),
        ),
        (
            "Moves",
            format!("{exact} exact, {bounded} with bounds only, {faulty} with a fault; {repeated} repeated"),
        ),
    ];
    let losses: Vec<(f64, f64)> = moves().filter_map(|own| own.least_loss.zip(own.most_loss)).collect();
    if !losses.is_empty() {
        let (least, most) = losses.iter().fold((0.0, 0.0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
        let [least, most] = [least, most].map(|sum| sum / losses.len() as f64);
        let mean =
            if least == most { format!("{least:.4}") } else { format!("from {least:.4} to {most:.4}") };
        lines.push(("Loss", format!("{mean} guesses a move, on average")));
    }
    let cut_short = games.iter().filter(|game| game.ending == Ending::CutShort);
    let faults: Vec<String> = games
        .iter()
        .flat_map(faults)
        .chain(cut_short.map(|game| format!("line {}: the game is cut short", game.line)))
        .collect();
    let listed: String = faults.iter().take(FAULTS).map(|fault| format!("{fault}\n")).collect();
    let more = if faults.len() > FAULTS {
        format!("and {} more\n", count(faults.len() - FAULTS))
    } else {
        String::new()
    };
    format!("{}\n{listed}{more}{}\n", fields(&lines), dim("--csv and --json have every move."))
}

fn faults(game: &LoggedGame) -> impl Iterator<Item = String> {
    let of_move =
        |own: &Move| own.fault.clone().or(own.repeated.then(|| format!("`{}` is repeated", own.guess)));
    let all = game.moves.iter().filter_map(of_move).chain(game.fault.clone());
    all.map(|fault| format!("line {}: {}", game.line, fault.replace(char::is_control, " ")))
}
