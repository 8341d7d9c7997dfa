//! Rows and columns, from CSV, TSV or JSON as people save them.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use super::cells::{Style, is_value};
use super::code::Literals;
use super::numbers::is_unknown;
use crate::error::{Error, Result};
use crate::game::{loose, suggestion};

/// Joins the members of a JSON array in a cell. Text from a file has no control characters.
pub const MEMBER: char = '\u{1f}';
const MAX_COLUMNS: usize = 1000;
const MAX_CELLS: usize = 20_000_000;

/// A table in which every row has a cell for each column.
#[derive(Default)]
pub struct Sheet {
    pub header: Vec<String>,
    pub rows: Vec<Line>,
    /// The lines that are not data: titles, repeats of the header, and totals.
    pub skipped: Vec<String>,
    /// Spreadsheets separate cells by semicolons where the comma is the decimal sign.
    pub has_decimal_commas: bool,
    /// Whether a table was found to start with its first row, so that its columns are numbered.
    pub lacks_header: bool,
}

/// The cells of one row, and where the user will find it: its line, or its place in a JSON file.
pub struct Line {
    pub number: usize,
    pub cells: Vec<String>,
}

impl Line {
    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn text(&self) -> String {
        self.filled().map(String::as_str).collect::<Vec<_>>().join(" ")
    }
}

impl Sheet {
    pub fn parse(text: &str) -> Result<Self> {
        let mut json = text.trim_start();
        while json.starts_with("//") {
            json = json.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
        }
        let in_code = || Literals::of(text).ok()?.table().map(|table| Self::from_json(&table.to_string()));
        let mut sheet = match serde_json::from_str::<String>(json) {
            // JSON that was encoded twice.
            Ok(inner) if inner.trim_start().starts_with(['[', '{']) => Self::from_json(&inner)?,
            _ if json.starts_with(['[', '{']) => match Self::from_json(json) {
                Err(error) if serde_json::from_str::<serde::de::IgnoredAny>(json).is_err() => {
                    in_code().unwrap_or(Err(error))?
                }
                sheet => sheet?,
            },
            _ => in_code().unwrap_or_else(|| Self::from_csv(text))?,
        };
        sheet.drop_totals();
        if sheet.rows.is_empty() { Err(Error::input("the table has no rows")) } else { Ok(sheet) }
    }

    fn from_csv(text: &str) -> Result<Self> {
        let delimiter = delimiter(text).unwrap_or(b',');
        let mut lines = split(text, delimiter)?;
        let is_used = |column: &usize| {
            lines.iter().any(|line| line.cells.get(*column).is_some_and(|cell| !cell.is_empty()))
        };
        let width = lines.iter().take(1000).map(|line| line.cells.len()).max().unwrap_or(0);
        check_size(lines.len(), width)?;
        let used = (0..width).filter(is_used).count();
        let is_title =
            |line: &&Line| line.filled().count() <= (used / 2).max(1) || line.cells[0].starts_with("# ");
        let titles = lines.iter().take_while(is_title).count();
        if titles == lines.len() {
            return Err(Error::input("a table needs a header, a column of names and another column"));
        }
        let mut sheet = Self { has_decimal_commas: delimiter == b';', ..Self::default() };
        sheet.skipped = lines.drain(..titles).map(|line| line.text()).collect();
        sheet.lacks_header = starts_with_data(&lines);
        let header = if sheet.lacks_header { vec![String::new(); width] } else { lines.remove(0).cells };
        let named = header.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let name =
            |(at, name): (usize, &String)| if name.is_empty() { (at + 1).to_string() } else { name.clone() };
        sheet.header = header.iter().enumerate().map(name).collect();
        for mut line in lines {
            let is_rule =
                line.filled().all(|cell| cell.contains("--") && cell.chars().all(|c| "-:+".contains(c)));
            let is_comment = line.cells[0].starts_with("# ")
                && (line.cells.len() != header.len() || line.filled().count() == 1);
            if line.cells == header || is_rule || is_comment {
                sheet.skipped.push(line.text());
                continue;
            }
            let (number, cells) = (line.number, line.cells.len());
            if cells < named {
                return Err(Error::input(format!(
                    "row {number} ends before column `{}`",
                    sheet.header[cells]
                )));
            }
            if let Some(extra) = (header.len()..cells).find(|&at| !line.cells[at].is_empty()) {
                let (cell, column) = (&line.cells[extra], extra + 1);
                return Err(Error::input(format!(
                    "row {number} has `{cell}` in column {column}, past the end of the header"
                )));
            }
            line.cells.resize(header.len(), String::new());
            sheet.rows.push(line);
        }
        Ok(sheet)
    }

    /// Skips a last row that only adds up the others. Its label is a word too, so a sum has to match.
    pub fn drop_totals(&mut self) {
        let Some((last, others @ [_, _, ..])) = self.rows.split_last() else { return };
        let is_label = |cell: &String| {
            ["total", "totals", "grandtotal", "sum", "summe", "gesamt"].contains(&loose(cell).as_str())
        };
        let adds_up = |(column, style): (usize, Style)| {
            let value = |line: &Line| style.read(&line.cells[column]).map(|(value, _)| value);
            value(last).is_some_and(|total| {
                (others.iter().filter_map(value).sum::<f64>() - total).abs() <= 1e-3 * total.abs()
            })
        };
        let mut readings =
            (0..last.cells.len()).flat_map(|column| [(column, Style::Point), (column, Style::Comma)]);
        if last.cells.iter().any(is_label) && readings.any(adds_up) {
            self.skipped.extend(self.rows.pop().map(|line| line.text()));
        }
    }

    /// The column that the user means by `name`.
    pub fn column(&self, name: &str) -> Result<usize> {
        let matching = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.header.len()).filter(|&at| same(&self.header[at])).collect()
        };
        let mut found = matching(&|known| known == name);
        if found.is_empty() {
            found = matching(&|known| loose(known) == loose(name));
        }
        match found[..] {
            [column] => Ok(column),
            [] => {
                let hint = suggestion(&name.to_lowercase(), self.header.iter().map(String::as_str));
                Err(Error::input(format!(
                    "there is no column `{name}` (the columns are {}){hint}",
                    self.header.join(", ")
                )))
            }
            _ => Err(Error::input(format!("{} columns are called `{name}`", found.len()))),
        }
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |line| line.cells[column].as_str())
    }

    /// Makes the names in the column A of `A+B` differ: one that is repeated gets its B in brackets. Returns A.
    pub fn qualify_names(&mut self, columns: &str) -> Result<usize> {
        let (Err(_), Some((name, other))) = (self.column(columns), columns.rsplit_once('+')) else {
            return self.column(columns);
        };
        let (name, other) = (self.qualify_names(name.trim())?, self.column(other.trim())?);
        let mut counts = ahash::AHashMap::<String, usize>::new();
        self.cells(name).for_each(|name| *counts.entry(name.to_lowercase()).or_default() += 1);
        for Line { cells, .. } in &mut self.rows {
            if counts[&cells[name].to_lowercase()] > 1 && !cells[other].is_empty() {
                cells[name] = format!("{} ({})", cells[name], cells[other]);
            }
        }
        Ok(name)
    }

    /// Whether `column` only numbers the rows.
    pub fn counts_rows(&self, column: usize) -> bool {
        counts_up(self.cells(column))
    }

    /// The `columns` that pass each of `tests` in turn. A test that none of them passes is skipped.
    pub fn likeliest(mut columns: Vec<usize>, tests: [&dyn Fn(&usize) -> bool; 4]) -> Vec<usize> {
        for test in tests {
            if columns.len() > 1 && columns.iter().any(test) {
                columns.retain(test);
            }
        }
        columns
    }

    /// The titles of `columns`, between commas.
    pub fn titles(&self, columns: &[usize]) -> String {
        columns.iter().map(|&column| self.header[column].as_str()).collect::<Vec<_>>().join(", ")
    }

    /// The error for several `columns` that could each hold the `content`.
    pub fn ambiguity(&self, columns: &[usize], content: &str) -> Error {
        Error::input(format!("the columns {} could all hold the {content}; choose one", self.titles(columns)))
    }

    /// The most cells in the header or in any row.
    pub fn width(&self) -> usize {
        self.rows.iter().map(|line| line.cells.len()).fold(self.header.len(), usize::max)
    }

    /// Gives every row a cell for each column, and numbers the columns that are past the end of the header.
    pub fn pad(&mut self) -> Result<()> {
        let width = self.width();
        check_size(self.rows.len(), width)?;
        self.header.extend((self.header.len() + 1..=width).map(|number| number.to_string()));
        self.rows.iter_mut().for_each(|line| line.cells.resize(width, String::new()));
        Ok(())
    }

    /// An error about one cell.
    pub fn fault(&self, row: usize, column: usize, fault: impl fmt::Display) -> Error {
        Error::input(format!("row {}, column `{}`: {fault}", self.rows[row].number, self.header[column]))
    }
}

/// Whether the first of `lines` is a row like the others, rather than their header. It is if it has a number above
/// numbers, or a value that recurs below, and no title above numbers. Years can be titles.
pub fn starts_with_data(lines: &[Line]) -> bool {
    let Some((first, below @ [_, ..])) = lines.split_first() else { return false };
    let is_year = |cell: &str| cell.parse().is_ok_and(|year: u32| (1800..2200).contains(&year));
    let (mut is_alike, mut has_title) = (false, false);
    for (column, top) in first.cells.iter().enumerate().filter(|(_, top)| !top.is_empty()) {
        let cells = below
            .iter()
            .take(200)
            .filter(|line| line.cells != first.cells)
            .filter_map(|line| line.cells.get(column))
            .filter(|cell| !cell.is_empty());
        let are_most = |test: &dyn Fn(&str) -> bool| {
            2 * cells.clone().filter(|cell| test(cell)).count() > cells.clone().count()
        };
        let are_values = are_most(&is_value);
        has_title |= loose(top) == "name"
            || are_values && (!is_value(top) && !is_unknown(top) || is_year(top) && !are_most(&is_year));
        is_alike |= if are_values { is_value(top) } else { cells.clone().any(|cell| cell == top) };
    }
    // A program that has no titles for its columns numbers them.
    is_alike
        && !has_title
        && !counts_up(first.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()))
}

/// Whether `cells` are the whole numbers in order, from zero or from one.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0_usize, 1].into_iter().any(|from| cells.clone().zip(from..).all(|(cell, at)| cell == at.to_string()))
}

/// The delimiter that gives the most lines one and the same number of cells, if any splits a line.
pub fn delimiter(text: &str) -> Option<u8> {
    let agreement = |delimiter: u8| {
        let mut counts = std::collections::BTreeMap::<usize, usize>::new();
        let mut lines = reader(text, delimiter);
        let widths = lines.records().take(200).flatten().map(|record| record.len());
        widths.filter(|&width| width > 1).for_each(|width| *counts.entry(width).or_default() += 1);
        // A comma can also be part of a number, so it loses ties.
        Some((counts.into_values().max()?, delimiter != b',', delimiter))
    };
    b",;\t|".iter().copied().filter_map(agreement).max().map(|(.., delimiter)| delimiter)
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

pub fn split(text: &str, delimiter: u8) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    each_record(text, delimiter, |number, record| {
        lines.push(Line { number, cells: record.iter().map(clean).collect() });
        Ok(())
    })?;
    Ok(lines)
}

/// Calls `visit` with the number and the raw cells of each line that has something in a cell.
pub fn each_record(
    text: &str,
    delimiter: u8,
    mut visit: impl FnMut(usize, &csv::StringRecord) -> Result<()>,
) -> Result<()> {
    let (mut reader, mut record) = (reader(text, delimiter), csv::StringRecord::new());
    let (mut number, mut counted) = (1, 0);
    while reader.read_record(&mut record).map_err(|cause| Error::input(cause.to_string()))? {
        // A record's position is the end of the one before, so empty lines may still come first.
        let start = record.position().map_or(counted, |position| position.byte() as usize);
        let start = start + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        number += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        if record
            .iter()
            .map(clean)
            .find(|cell| !cell.is_empty())
            .is_some_and(|first| !first.starts_with("sep="))
        {
            visit(number, &record)?;
        }
    }
    Ok(())
}

/// The lines of `text` that have something in a cell, where `cells_of` splits a line and knows no quotes.
pub fn split_with(text: &str, cells_of: fn(&str) -> Vec<&str>) -> Vec<Line> {
    let cells = |line: &str| cells_of(line.trim()).into_iter().map(|cell| cell.trim().into()).collect();
    let lines = text.lines().zip(1..).map(|(line, number)| Line { number, cells: cells(line) });
    lines.filter(|line| line.filled().next().is_some()).collect()
}

pub fn inert(cell: &str) -> String {
    if is_formula(cell) { format!("'{cell}") } else { cell.to_owned() }
}

/// `cell` as it was before [`inert`].
pub fn without_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}

fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

pub fn check_size(rows: usize, columns: usize) -> Result<()> {
    if columns > MAX_COLUMNS || rows * columns > MAX_CELLS {
        return Err(Error::too_large(format!(
            "the table passes the limit of {MAX_COLUMNS} columns or {MAX_CELLS} cells"
        )));
    }
    Ok(())
}

/// A cell on one line, with single spaces, composed accents, and no quotes around it.
pub fn clean(cell: &str) -> String {
    let cell = cell.trim();
    let unquoted = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    let cell = unquoted.filter(|inner| !inner.contains('"')).unwrap_or(cell);
    if cell.bytes().all(|byte| byte.is_ascii_graphic()) {
        return cell.to_owned();
    }
    let words = cell.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").nfc().collect()
}
