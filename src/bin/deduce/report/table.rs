//! Aligned columns for the terminal.

use unicode_width::UnicodeWidthStr;

use super::style::dim;

/// `header` and `rows` in columns. Columns of numbers are aligned to the right, and cells beyond the
/// header are left out.
pub fn aligned(header: &[&str], rows: &[Vec<String>]) -> String {
    let is_number =
        |cell: &str| cell.is_empty() || cell.starts_with(|c: char| c.is_ascii_digit()) && !cell.contains('=');
    let width_and_side = |at: usize| {
        let mut cells = rows.iter().map(|row| row[at].as_str());
        let width = cells.clone().map(visible_width).fold(visible_width(header[at]), usize::max);
        (width, cells.all(is_number))
    };
    let columns: Vec<(usize, bool)> = (0..header.len()).map(width_and_side).collect();
    let line = |cells: &mut dyn Iterator<Item = &str>| {
        let pad = |(cell, &(width, right)): (&str, &(usize, bool))| {
            let padding = " ".repeat(width - visible_width(cell));
            if right { padding + cell } else { format!("{cell}{padding}") }
        };
        cells.zip(&columns).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    let body: String = rows.iter().map(|row| line(&mut row.iter().map(String::as_str)) + "\n").collect();
    format!("{}\n{body}", dim(line(&mut header.iter().copied())))
}

/// The columns that `text` takes in a terminal, where its styles take none.
fn visible_width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(str::width).sum()
}

/// The title of a column, and what it shows of each item.
pub type Column<'a, T> = (&'a str, &'a dyn Fn(&T) -> Option<String>);

/// A line for each of `items`, in those of the `columns` that have something to show.
pub fn of<T>(items: &[T], columns: &[Column<T>]) -> String {
    let shown: Vec<_> =
        columns.iter().filter(|(_, cell)| items.iter().any(|item| cell(item).is_some())).collect();
    let line = |item| shown.iter().map(|(_, cell)| cell(item).unwrap_or_default()).collect();
    aligned(
        &shown.iter().map(|(title, _)| *title).collect::<Vec<_>>(),
        &items.iter().map(line).collect::<Vec<_>>(),
    )
}
