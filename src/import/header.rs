//! Which rows of a sheet are not data: titles, the header and a total.

use super::cells::{Style, is_value};
use super::numbers::is_unknown;
use super::sheet::{Line, Sheet, Wanted, counts_up};
use crate::error::{Error, Result};
use crate::game::loose;

const MAX_COLUMNS: usize = 1000;

/// What people call a column of words.
const WORD_TITLES: &str = "word words wordle wordlist answer answers solution solutions guess guesses name names term entry lemma wort mot palabra parola palavra";
/// What they call a column of weights.
const WEIGHT_TITLES: &str = "weight weights count counts frequency freq probability prob prior occurrences";

pub fn titles_words(cell: &str) -> bool {
    WORD_TITLES.split(' ').any(|title| title == loose(cell))
}

pub fn titles_weights(cell: &str) -> bool {
    WEIGHT_TITLES.split(' ').any(|title| title == loose(cell))
}

pub fn check_width(columns: usize) -> Result<()> {
    match columns > MAX_COLUMNS {
        true => Err(Error::too_large(format!("the table passes the limit of {MAX_COLUMNS} columns"))),
        false => Ok(()),
    }
}

impl Sheet {
    /// Takes the header out of the rows, skips what else is not data, and gives every column a title.
    pub(super) fn find_header(&mut self, wanted: Wanted) -> Result<()> {
        let has_keys = self.has_header;
        if !has_keys {
            self.take_header(wanted)?;
        }
        let width = self.rows.iter().map(Line::width).fold(self.header.len(), usize::max);
        check_width(if self.has_header || wanted.is_table { width } else { 0 })?;
        if wanted.is_table && !has_keys {
            self.check_rows()?;
        }
        self.header.resize(
            if wanted.is_table && self.has_header { self.header.len() } else { width.min(MAX_COLUMNS) },
            String::new(),
        );
        self.header
            .iter_mut()
            .zip(1..)
            .filter(|(title, _)| title.is_empty())
            .for_each(|(title, number): (_, usize)| *title = number.to_string());
        self.drop_total();
        Ok(())
    }

    fn take_header(&mut self, wanted: Wanted) -> Result<()> {
        let mut widths: Vec<usize> =
            self.rows.iter().take(200).map(|line| self.filled(line).count()).collect();
        widths.sort_unstable();
        let usual =
            if wanted.is_table { widths.last() } else { widths.get(widths.len() / 2) }.copied().unwrap_or(0);
        let is_title = |line: &Line| {
            let filled = self.filled(line).count();
            filled <= (usual / 2).max(1) && (usual > 1 || wanted.is_table)
                || self.cell(line, 0).starts_with("# ")
        };
        let titles = self
            .rows
            .iter()
            .take(if wanted.is_table { usize::MAX } else { 6 })
            .take_while(|line| is_title(line))
            .count();
        if wanted.is_table && titles == self.rows.len() {
            return Err(Error::input("a table needs a header, a column of names and another column"));
        }
        // Above a list, a title can have as many cells as a row.
        let mut tried = titles..self.rows.len().min(titles + if wanted.is_table { 1 } else { 6 });
        let header = tried.rfind(|&at| self.is_header(at, at == titles, wanted));
        self.has_header = header.is_some();
        self.header = header.map_or_else(Vec::new, |at| self.row(&self.rows[at]).map(String::from).collect());
        let above = header.map_or(if wanted.is_table { titles } else { 0 }, |at| at + 1);
        for (at, line) in self.rows.drain(..above).collect::<Vec<_>>().iter().enumerate() {
            if !wanted.is_table || Some(at) != header {
                self.skip(line);
            }
        }
        Ok(())
    }

    /// Whether the row at this place is the header of those below. Words such as `guess` are titles and data too, so something
    /// has to set them apart.
    fn is_header(&self, at: usize, is_first: bool, wanted: Wanted) -> bool {
        let (line, below) = (&self.rows[at], &self.rows[at + 1..self.rows.len().min(at + 200)]);
        let Some(next) = below.first() else { return wanted.is_table };
        let (cells, case) = (
            || self.filled(line),
            |cell: &str| (cell.starts_with(char::is_uppercase), cell.ends_with(char::is_uppercase)),
        );
        let stands_out = |(cell, under): (&str, &str)| {
            let differs = case(cell) != case(under) || cells().count() > 1 && cell.len() != under.len();
            (titles_words(cell) || line.width() > 1 && titles_weights(cell) && is_value(under))
                && (is_first && wanted.is_spreadsheet || differs)
        };
        let is_named = |cell: &str| {
            wanted.is_table && loose(cell) == "name"
                || wanted.column.is_some_and(|name| !is_value(name) && cell.eq_ignore_ascii_case(name))
        };
        let has_values = cells().any(is_value);
        if cells().any(is_named)
            || !has_values
                && line.width() == next.width()
                && self.row(line).zip(self.row(next)).any(stands_out)
        {
            return true;
        }
        if !wanted.is_table
            && (!is_first
                || has_values
                || line.width() != next.width()
                || wanted.is_name.is_some_and(|is_name| cells().any(is_name)))
        {
            return false;
        }

        let is_year = |cell: &str, first: u32| cell.parse().is_ok_and(|year| (first..2200).contains(&year));
        let (mut heads_values, mut is_alike) = (false, false);
        for (column, top) in self.row(line).enumerate().filter(|(_, top)| !is_unknown(top)) {
            let others = below.iter().filter(|other| !self.row(other).eq(self.row(line)));
            let under: Vec<&str> =
                others.map(|other| self.cell(other, column)).filter(|cell| !cell.is_empty()).collect();
            let are_most = |test: &dyn Fn(&str) -> bool| {
                2 * under.iter().filter(|cell| test(cell)).count() > under.len()
            };
            let are_values = are_most(&is_value);
            heads_values |= are_values && !is_value(top);
            // Years can be titles.
            is_alike |= if are_values {
                is_value(top) && (!is_year(top, 1800) || are_most(&|cell| is_year(cell, 1000)))
            } else {
                under.contains(&top)
            };
        }
        // A program that has no titles for its columns numbers them.
        heads_values && line.width() > 1 || wanted.is_table && (!is_alike || counts_up(cells()))
    }

    /// Skips the rules, the comments and the repeats of the header in a table. Each other row has to fit the header.
    fn check_rows(&mut self) -> Result<()> {
        let named = self.header.iter().rposition(|title| !title.is_empty()).map_or(0, |last| last + 1);
        for line in std::mem::take(&mut self.rows) {
            let is_rule =
                self.filled(&line).all(|cell| cell.contains("--") && cell.chars().all(|c| "-:+".contains(c)));
            let is_comment = self.cell(&line, 0).starts_with("# ")
                && (line.width() != self.header.len() || self.filled(&line).count() == 1);
            let extra = self
                .row(&line)
                .zip(1..)
                .skip(self.header.len())
                .find(|(cell, _)| self.has_header && !cell.is_empty());
            let fault = match extra {
                _ if is_rule || is_comment || self.row(&line).eq(&self.header) => None,
                Some((cell, column)) => {
                    Some(format!("has `{cell}` in column {column}, past the end of the header"))
                }
                None if line.width() < named => {
                    Some(format!("ends before column `{}`", self.header[line.width()]))
                }
                None => {
                    self.rows.push(line);
                    continue;
                }
            };
            fault.map_or(Ok(()), |fault| Err(Error::input(format!("row {} {fault}", line.number))))?;
            self.skip(&line);
        }
        Ok(())
    }

    /// Skips a last row that only adds up the others. Its label is a word too, so a sum has to match.
    fn drop_total(&mut self) {
        let Some((last, others @ [_, _, ..])) = self.rows.split_last() else { return };
        let is_label = |cell: &str| {
            ["total", "totals", "grandtotal", "sum", "summe", "gesamt"].contains(&loose(cell).as_str())
        };
        let adds_up = |(column, style): (usize, Style)| {
            let value = |line: &Line| style.read(self.cell(line, column)).map(|(value, _)| value);
            value(last).is_some_and(|total| {
                (others.iter().filter_map(value).sum::<f64>() - total).abs() <= 1e-3 * total.abs()
            })
        };
        let mut readings =
            (0..self.header.len()).flat_map(|column| [(column, Style::Point), (column, Style::Comma)]);
        if self.row(last).any(is_label)
            && readings.any(adds_up)
            && let Some(total) = self.rows.pop()
        {
            self.skip(&total);
        }
    }

    fn skip(&mut self, line: &Line) {
        let text = self.filled(line).collect::<Vec<_>>().join(" ");
        self.skipped.add(&text);
    }
}
