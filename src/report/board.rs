//! Rows as a player sees them. Colour is never the only sign of what a tile means.

use anstyle::{AnsiColor, Style};

use super::style::{dim, styled};
use super::table::aligned;
use crate::game::attributes::Mark;
use crate::game::tiles::{self, Tile};
use crate::game::{Feedback, Game, Row, Rules, Spelling, pegs};

fn mark_of(tile: Tile) -> Mark {
    match tile {
        Tile::Right => Mark::Same,
        Tile::Elsewhere => Mark::Partly,
        Tile::Absent => Mark::Different,
    }
}

fn tile(mark: Mark, text: impl std::fmt::Display) -> String {
    let style: Style = match mark {
        Mark::Same => AnsiColor::Black.on(AnsiColor::Green),
        Mark::Partly => AnsiColor::Black.on(AnsiColor::Yellow),
        Mark::Different => AnsiColor::BrightWhite.on(AnsiColor::BrightBlack),
        Mark::Higher | Mark::Lower => AnsiColor::Black.on(AnsiColor::Cyan),
    };
    styled(style, format!(" {text} "))
}

/// A letter in upper case, unless that would make two of it.
fn capital(letter: &str) -> String {
    Some(letter.to_uppercase())
        .filter(|upper| upper.chars().count() == letter.chars().count())
        .unwrap_or_else(|| letter.into())
}

fn marks(spelling: &Spelling, row: Row) -> impl Iterator<Item = (usize, Mark)> {
    let marks = tiles::decode(row.feedback.0 as u32, spelling.length).map(mark_of);
    spelling.word(row.guess).iter().map(|&letter| usize::from(letter)).zip(marks)
}

/// A line for each row; in a table game, under the names of the columns.
pub fn rows(game: &Game, rows: &[Row]) -> String {
    let line = |&row: &Row| {
        let guess = game.letters().map_or_else(
            || game.name(row.guess).to_owned(),
            |spelling| {
                marks(spelling, row)
                    .map(|(letter, mark)| tile(mark, capital(&spelling.alphabet[letter])))
                    .collect()
            },
        );
        format!("  {guess}  {}\n", game.feedback_text(row.feedback))
    };
    let Rules::Table(table) = game.rules() else { return rows.iter().map(line).collect() };
    let cells = |row: &Row| {
        let cell =
            |mark: Mark| tile(mark, format!("{}{}", mark.letter(), ["", "", "", " ↑", " ↓"][mark as usize]));
        let marks = table.marks(row.feedback).into_iter().map(cell);
        [game.name(row.guess).to_owned()]
            .into_iter()
            .chain(marks)
            .chain([if row.feedback == Feedback::WIN { "WIN".into() } else { String::new() }])
            .collect()
    };
    let header: Vec<&str> =
        [""].into_iter().chain(table.columns().map(|(name, _)| name)).chain([""]).collect();
    if rows.is_empty() {
        String::new()
    } else {
        aligned(&header, &rows.iter().map(cells).collect::<Vec<_>>())
    }
}

/// What `rows` have shown about each letter. Games without letters get nothing.
pub fn letters(game: &Game, rows: &[Row]) -> String {
    let Some(spelling) = game.letters() else { return String::new() };
    let mut known = vec![None; spelling.alphabet.len()];
    for (letter, mark) in rows.iter().flat_map(|&row| marks(spelling, row)) {
        known[letter] = Some(known[letter].map_or(mark as usize, |best: usize| best.min(mark as usize)));
    }
    let group = |(label, mark): (&str, Option<Mark>)| {
        let members =
            known.iter().zip(&spelling.alphabet).filter(|&(&own, _)| own == mark.map(|mark| mark as usize));
        let mut letters: Vec<String> = members.map(|(_, letter)| capital(letter)).collect();
        letters.sort();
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

/// The squares of a game, which give nothing away.
pub fn share_grid(game: &Game, rows: &[Row]) -> String {
    let square = |mark: Mark| ["🟩", "🟨", "⬛", "🔼", "🔽"][mark as usize];
    let line = |&row: &Row| {
        let squares = match game.rules() {
            Rules::Tiles(spelling) => marks(spelling, row).map(|(_, mark)| square(mark)).collect(),
            Rules::Table(table) => table.marks(row.feedback).into_iter().map(square).collect(),
            Rules::Pegs(codes) => {
                let (black, white) = pegs::decode(codes.spelling.length, row.feedback.0 as u32);
                "⚫".repeat(black) + &"⚪".repeat(white) + &"➖".repeat(codes.spelling.length - black - white)
            }
            Rules::Own(_) => game.feedback_text(row.feedback),
        };
        squares + "\n"
    };
    rows.iter().map(line).collect()
}
