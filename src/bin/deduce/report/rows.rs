//! Rows as a player sees them. Colour is never the only sign of what a tile means.

use anstyle::{AnsiColor, Style};
use deduce::results::Mark;
use deduce::{Feedback, Game, Row};

use super::style::{dim, styled};
use super::table::aligned;

fn tile(mark: Mark, text: impl std::fmt::Display) -> String {
    let style: Style = match mark {
        Mark::Same => AnsiColor::Black.on(AnsiColor::Green),
        Mark::Partly => AnsiColor::Black.on(AnsiColor::Yellow),
        Mark::Different => AnsiColor::BrightWhite.on(AnsiColor::BrightBlack),
        _ => AnsiColor::Black.on(AnsiColor::Cyan),
    };
    styled(style, format!(" {text} "))
}

/// A letter in upper case, unless that would make two of it.
fn capital(letter: &str) -> String {
    Some(letter.to_uppercase())
        .filter(|upper| upper.chars().count() == letter.chars().count())
        .unwrap_or_else(|| letter.into())
}

/// A line for each row; in a table game, under the names of the columns.
pub fn rows(game: &Game, rows: &[Row]) -> String {
    if game.columns().is_empty() || rows.is_empty() {
        return rows.iter().map(|&row| line(game, row)).collect();
    }
    let header = [vec![""], game.columns(), vec![""]].concat();
    aligned(&header, &rows.iter().map(|&row| cells(game, row)).collect::<Vec<_>>())
}

/// One row in a cell: its tiles where it has any, and its feedback as text.
pub fn cell(game: &Game, row: Row) -> String {
    format!("{} {}", tiles(game, row), game.feedback_text(row.feedback)).trim_start().to_owned()
}

fn tiles(game: &Game, row: Row) -> String {
    let letters = game.tiles(row.guess).unwrap_or_default().into_iter();
    letters.zip(game.marks(row.feedback)).map(|(letter, mark)| tile(mark, capital(letter))).collect()
}

fn line(game: &Game, row: Row) -> String {
    let tiles = tiles(game, row);
    let guess = if tiles.is_empty() { game.name(row.guess) } else { &tiles };
    format!("  {guess}  {}\n", game.feedback_text(row.feedback))
}

fn cells(game: &Game, row: Row) -> Vec<String> {
    let cell = |(mark, column): (Mark, deduce::results::Tile)| match mark {
        _ if column.ignored => dim("ignored"),
        Mark::Higher => tile(mark, "H ↑"),
        Mark::Lower => tile(mark, "L ↓"),
        _ => tile(mark, mark.letter()),
    };
    let mut cells = vec![game.name(row.guess).to_owned()];
    cells.extend(game.marks(row.feedback).into_iter().zip(game.layout().tiles).map(cell));
    cells.push(if row.feedback == Feedback::WIN { "WIN".into() } else { String::new() });
    cells
}

/// What is `known` about each letter. Games without letters get nothing.
pub fn letters(known: &[(&str, Option<Mark>)]) -> String {
    if known.is_empty() {
        return String::new();
    }
    let group = |(label, mark): (&str, Option<Mark>)| {
        let letters: Vec<String> =
            known.iter().filter(|(_, own)| *own == mark).map(|(letter, _)| capital(letter)).collect();
        let text = Some(letters.concat()).filter(|_| (1..=80).contains(&letters.len()))?;
        Some(format!("{} {}", dim(label), mark.map_or(text.clone(), |mark| tile(mark, text))))
    };
    let groups = [
        ("placed", Some(Mark::Same)),
        ("present", Some(Mark::Partly)),
        ("absent", Some(Mark::Different)),
        ("untried", None),
    ];
    format!("  {}\n", groups.into_iter().filter_map(group).collect::<Vec<_>>().join("  "))
}
