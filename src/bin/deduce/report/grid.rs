//! The rows of a position, with several boards side by side.

use deduce::boards::Boards;
use deduce::{Puzzle, Result};

use crate::report::{rows, table};

/// The boards of a band take about this many columns of the terminal.
const WIDTH: usize = 96;

/// A line for each row, with several boards in bands of as many as fit.
pub fn rows(position: &Boards) -> String {
    let (game, each) = (position.game(), position.each());
    if let [only] = each.as_slice() {
        return rows::rows(game, only.rows());
    }
    let Some(&sample) = each[0].rows().first() else { return String::new() };
    let has_tiles = game.tiles(sample.guess).is_ok_and(|tiles| !tiles.is_empty());
    let width = 2 + if has_tiles { 4 * game.length().unwrap_or(0) + 1 } else { game.columns().len().max(5) };
    let per_band = (WIDTH / width).max(1);

    let band = |(at, boards): (usize, &[Puzzle])| {
        let titles: Vec<String> =
            (1..=boards.len()).map(|number| format!("Board {}", at * per_band + number)).collect();
        let header: Vec<&str> = [""].into_iter().chain(titles.iter().map(String::as_str)).collect();
        let line = |turn: usize| {
            let name = if has_tiles { "" } else { game.name(position.rows()[turn].guess) };
            let cell =
                |own: &Puzzle| own.rows().get(turn).map_or(String::new(), |&row| rows::cell(game, row));
            [name.to_owned()].into_iter().chain(boards.iter().map(cell)).collect()
        };
        let turns = boards.iter().map(|own| own.rows().len()).max().unwrap_or(0);
        table::aligned(&header, &(0..turns).map(line).collect::<Vec<_>>())
    };
    each.chunks(per_band).enumerate().map(band).collect::<Vec<_>>().join("\n")
}

/// What is known about each letter. Several boards can mark it differently, so they list only those that no guess has had.
pub fn letters(position: &Boards) -> Result<String> {
    let each = position.each();
    let longest = each.iter().max_by_key(|own| own.rows().len()).unwrap_or(&each[0]);
    let mut letters = longest.letter_marks()?;
    letters.retain(|(_, mark)| mark.is_none() || each.len() == 1);
    Ok(rows::letters(&letters))
}
