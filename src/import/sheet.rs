//! The grid of cells that lists, weights and tables are all read from.

use std::fmt;
use std::ops::Range;

use super::delimited::WORKBOOK;
use super::reader::Skipped;
use super::{Literal, Reader, Source};
use crate::error::{Error, Result};
use crate::game::{loose, suggestion};

/// Joins the members of a JSON array in a cell. No other cell has a control character.
pub const MEMBER: char = '\u{1f}';
/// About how many rows decide how a long file is read.
const SAMPLE: usize = 4000;

/// What is known about a file before it is read.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    /// Whether all of its columns count. It then has a header unless its first row is like the others.
    pub is_table: bool,
    /// Whether a spreadsheet program has saved it.
    pub is_spreadsheet: bool,
    /// The column or the list that the user has named.
    pub column: Option<&'a str>,
    /// Whether a cell names a guess, in a file about a game that is known.
    pub is_name: Option<&'a dyn Fn(&str) -> bool>,
}

impl Wanted<'_> {
    pub const TABLE: Self = Self { is_table: true, is_spreadsheet: true, column: None, is_name: None };
}

#[derive(Default)]
pub struct Sheet {
    /// A title for each column. Where the file has none, it is the column's number.
    pub header: Vec<String>,
    pub has_header: bool,
    /// Whether it is from JSON or source code.
    pub is_code: bool,
    pub rows: Vec<Line>,
    /// What is not data: titles, totals and the like.
    pub(super) skipped: Skipped,
    /// Spreadsheets separate cells by semicolons where the comma is the decimal sign.
    pub has_decimal_commas: bool,
    /// All the cells, end to end, and where each is.
    text: String,
    spans: Vec<Range<u32>>,
}

/// One row. Past its last cell, all are empty.
#[derive(Clone)]
pub struct Line {
    /// Where the user will find it: its line, or its place in a JSON file.
    pub number: usize,
    spans: Range<u32>,
}

impl Line {
    pub fn width(&self) -> usize {
        self.spans.len()
    }
}

impl Reader {
    pub(super) fn sheet_of(&mut self, source: &Source, wanted: Wanted) -> Result<Sheet> {
        let text = self.text(source)?;
        self.sheet(&source.name, &text, wanted).map_err(|error| error.at(&source.name))
    }

    /// The sheet in the `text` of a `file`.
    pub(super) fn sheet(&mut self, file: &str, text: &str, wanted: Wanted) -> Result<Sheet> {
        let is_spreadsheet =
            wanted.is_spreadsheet || file.to_lowercase().ends_with("sv") || text.starts_with(WORKBOOK);
        let wanted = Wanted { is_spreadsheet, ..wanted };
        let mut sheet = Sheet::of(text, wanted)?;
        sheet.find_header(wanted)?;
        self.skipped(file, &sheet.skipped, "a title, header, total or other part", None);
        Ok(sheet)
    }
}

impl Sheet {
    /// Every row of `text`, with no header yet unless its records have keys.
    pub(super) fn of(text: &str, wanted: Wanted) -> Result<Self> {
        Literal::of(text)?
            .map_or_else(|| Self::of_lines(text, wanted), |code| Self::of_literal(&code, wanted))
    }

    /// Adds a row, unless all its `cells` are empty.
    pub fn push(&mut self, number: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let (first, length) = (self.spans.len() as u32, self.text.len());
        for cell in cells {
            let span = self.store(cell.as_ref());
            self.spans.push(span);
        }
        if self.text.len() > length {
            self.rows.push(Line { number, spans: first..self.spans.len() as u32 });
        }
    }

    fn store(&mut self, cell: &str) -> Range<u32> {
        self.text.push_str(cell);
        (self.text.len() - cell.len()) as u32..self.text.len() as u32
    }

    /// Replaces a cell that is not empty.
    pub fn set(&mut self, row: usize, column: usize, cell: &str) {
        let span = self.store(cell);
        self.spans[self.rows[row].spans.start as usize + column] = span;
    }

    pub fn cell(&self, line: &Line, column: usize) -> &str {
        self.row(line).nth(column).unwrap_or_default()
    }

    pub fn row(&self, line: &Line) -> impl Iterator<Item = &str> + Clone + use<'_> {
        let spans = &self.spans[line.spans.start as usize..line.spans.end as usize];
        spans.iter().map(|span| &self.text[span.start as usize..span.end as usize])
    }

    /// The cells of `line` that are not empty.
    pub fn filled(&self, line: &Line) -> impl Iterator<Item = &str> + Clone + use<'_> {
        self.row(line).filter(|cell| !cell.is_empty())
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |line| self.cell(line, column))
    }

    /// The cells of `column` that are not empty, from rows that are spread over the sheet.
    pub fn sample(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let lines = self.rows.iter().step_by(self.rows.len() / SAMPLE + 1);
        lines.map(move |line| self.cell(line, column)).filter(|cell| !cell.is_empty())
    }

    /// Whether over half of the [sample](Self::sample) of `column` passes `test`.
    pub fn has_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        2 * self.sample(column).filter(|cell| test(cell)).count() > self.sample(column).count()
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

    /// Makes the names in the column A of `A+B` differ: one that is repeated gets its B in brackets. Returns A.
    pub fn qualify_names(&mut self, columns: &str) -> Result<usize> {
        let (Err(_), Some((name, other))) = (self.column(columns), columns.rsplit_once('+')) else {
            return self.column(columns);
        };
        let (name, other) = (self.qualify_names(name.trim())?, self.column(other.trim())?);
        let mut counts = ahash::AHashMap::<String, usize>::new();
        self.cells(name).for_each(|name| *counts.entry(name.to_lowercase()).or_default() += 1);
        for row in 0..self.rows.len() {
            let [own, qualifier] = [name, other].map(|column| self.cell(&self.rows[row], column));
            if counts[&own.to_lowercase()] > 1 && !own.is_empty() && !qualifier.is_empty() {
                self.set(row, name, &format!("{own} ({qualifier})"));
            }
        }
        Ok(name)
    }

    /// Whether `column` only numbers the rows.
    pub fn counts_rows(&self, column: usize) -> bool {
        counts_up(self.cells(column))
    }

    /// The `columns` that pass each of `tests` in turn. A test that none of them passes is skipped.
    pub fn likeliest(mut columns: Vec<usize>, tests: &[&dyn Fn(&usize) -> bool]) -> Vec<usize> {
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

    /// An error about one cell.
    pub fn fault(&self, row: usize, column: usize, fault: impl fmt::Display) -> Error {
        Error::input(format!("row {}, column `{}`: {fault}", self.rows[row].number, self.header[column]))
    }
}

/// Whether `cells` are the whole numbers in order, from zero or from one.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0_usize, 1].into_iter().any(|from| {
        cells.clone().zip(from..).all(|(cell, at)| cell.trim_end_matches(['.', ')']).parse() == Ok(at))
    })
}

/// What `decide` makes of a sample of so many `rows`, or else of them all. It gets the step between sampled rows.
pub fn by_sample<T>(rows: usize, decide: impl Fn(usize) -> Option<T>) -> Option<T> {
    decide(rows / SAMPLE + 1).or_else(|| (rows >= SAMPLE).then(|| decide(1)).flatten())
}
