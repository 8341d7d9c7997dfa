//! A list as lines of plain text: its comments, its header and its columns.

use super::cells::is_value;
use super::entries::{bare, is_wordlike};
use super::sheet::{self, Line, Sheet};
use crate::error::{Error, Result};

/// What people call a column of words.
const TITLES: [&str; 20] = [
    "word",
    "words",
    "wordle",
    "wordlist",
    "answer",
    "answers",
    "solution",
    "solutions",
    "guess",
    "guesses",
    "name",
    "names",
    "term",
    "entry",
    "lemma",
    "wort",
    "mot",
    "palabra",
    "parola",
    "palavra",
];

pub fn is_comment(line: &str) -> bool {
    ["#", "//", "-- "].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// `text` without its comments. Lines keep their numbers.
pub fn uncommented(text: &str) -> String {
    fn code(line: &str) -> &str {
        // `#198` is a number.
        let hash = line
            .match_indices(" #")
            .find(|&(at, _)| !line[at + 2..].starts_with(|c: char| c.is_ascii_digit()));
        line[..hash.map_or(line.len(), |(at, _)| at)].split(" //").next().unwrap_or(line)
    }
    text.lines().map(|line| if is_comment(line) { "" } else { code(line) }).collect::<Vec<_>>().join("\n")
}

/// Refuses at once what would otherwise take seconds and gigabytes to find wanting.
pub fn check_size(text: &str) -> Result<()> {
    const MAX_ENTRY: usize = 10_000;
    const MAX_ENTRIES: usize = 5_000_000;
    let mut count = 0;
    for entry in text.as_bytes().split(|byte| b"\n\t ,;".contains(byte)).filter(|entry| !entry.is_empty()) {
        count += 1;
        if entry.len() > MAX_ENTRY || count > MAX_ENTRIES {
            return Err(Error::too_large(format!(
                "the list passes the limit of {MAX_ENTRIES} entries, or of {MAX_ENTRY} bytes in one"
            )));
        }
    }
    Ok(())
}

pub fn is_title(cell: &str) -> bool {
    TITLES.contains(&cell.trim_end_matches(':').to_lowercase().as_str())
}

/// Splits plain text into columns, which are numbered unless there is a header.
pub fn columns(text: &str, is_spreadsheet: bool, wanted: Option<&str>) -> Result<Sheet> {
    fn parts<'a>(line: &'a str, marks: &[char]) -> Vec<&'a str> {
        line.split(marks).filter(|cell| !cell.is_empty()).collect()
    }
    let count = text.lines().filter(|line| !line.trim().is_empty()).count();
    let in_most_lines =
        |mark: char| 2 * text.lines().filter(|line| line.trim().contains(mark)).count() > count;
    let mut lines: Vec<Line> = match sheet::delimiter(text) {
        Some(delimiter) if in_most_lines(delimiter.into()) || is_spreadsheet => {
            sheet::split(text, delimiter)?
        }
        _ if in_most_lines(' ') => sheet::split_with(text, |line| parts(line, &[' ', '\t'])),
        _ => sheet::split_with(text, |line| parts(line, &[',', ';', '\t'])),
    };
    lines.iter_mut().flat_map(|line| &mut line.cells).for_each(|cell| *cell = bare(cell).to_owned());
    lines.retain(|line| line.filled().next().is_some());

    let mut sheet = Sheet::default();
    let header =
        (0..lines.len().min(6)).find(|&at| is_header(&lines[at], &lines[at + 1..], is_spreadsheet, wanted));
    if let Some(at) = header {
        sheet.header = lines[at].cells.clone();
        sheet.skipped = lines.drain(..=at).map(|line| line.text()).collect();
    }
    // Lines of any length, or only a few long ones, are just words.
    let width = lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
    let is_narrow = 2 * lines.iter().filter(|line| line.cells.len() > 1).count() <= lines.len();
    if header.is_none() && (width > 16 || is_narrow || lines.len() == 1) || width > 1000 {
        let alone = |line: Line| {
            line.cells.into_iter().map(move |cell| Line { number: line.number, cells: vec![cell] })
        };
        lines = lines.into_iter().flat_map(alone).collect();
    }
    sheet.rows = lines;
    sheet.pad()?;
    sheet.drop_totals();
    Ok(sheet)
}

/// Whether `line` is the header of the lines `below`. Titles such as `words` and `guess` are words too, so
/// something else has to set them apart.
fn is_header(line: &Line, below: &[Line], is_spreadsheet: bool, wanted: Option<&str>) -> bool {
    let Some(next) = below.first() else { return false };
    let is_number = |cell: &String| is_value(cell);
    let heads_numbers = |(at, cell): (usize, &String)| {
        !cell.is_empty()
            && !is_number(cell)
            && below.iter().take(5).all(|line| line.cells.get(at).is_some_and(is_number))
    };
    let case = |cell: &str| (cell.starts_with(char::is_uppercase), cell.ends_with(char::is_uppercase));
    let stands_out = |(cell, under): (&String, &String)| {
        let is_first = line.number == 1
            && (is_spreadsheet || line.filled().count() > 1 && !is_wordlike(&next.cells.concat()));
        is_title(cell)
            && (is_first
                || case(cell) != case(under)
                || line.filled().count() > 1 && cell.len() != under.len())
    };
    let is_wanted = |name: &str| {
        name.parse::<usize>().is_err() && line.cells.iter().any(|cell| cell.eq_ignore_ascii_case(name))
    };
    wanted.is_some_and(is_wanted)
        || line.cells.len() == next.cells.len()
            && (line.filled().count() > 1
                && !line.cells.iter().any(is_number)
                && line.cells.iter().enumerate().any(heads_numbers)
                || line.cells.iter().zip(&next.cells).any(stands_out))
}
