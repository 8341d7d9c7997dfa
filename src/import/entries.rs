//! Finds the entries of a word list, whatever its shape: lines, columns, JSON, source code or Hunspell.

use std::fmt::Display;

use ahash::AHashSet;
use serde_json::Value;
use unicode_normalization::char::is_combining_mark;

use super::Reader;
use super::cells::Style;
use super::sheet::{self, Line, Sheet};
use crate::error::{Error, Result, Setting};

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
const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// Is `entry` made of letters alone, in any script?
pub fn is_wordlike(entry: &str) -> bool {
    !entry.is_empty() && entry.chars().all(|c| c.is_alphabetic() || is_combining_mark(c) || c == '\u{200c}')
}

impl Reader {
    /// The entries of the list `text`, as they are written. `column` chooses among several.
    pub(super) fn entries(
        &mut self,
        file: &dyn Display,
        text: &str,
        column: Option<&str>,
    ) -> Result<Vec<String>> {
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
        let first = lines().next().unwrap_or("");
        check_size(text)?;
        if text.chars().all(|c| c.is_alphabetic() || c == '\n')
            && !lines().take(6).any(is_title)
            && column.is_none()
        {
            return Ok(lines().map(String::from).collect());
        }
        if let Ok(json @ (Value::Array(_) | Value::Object(_))) = serde_json::from_str(text) {
            return self.json_entries(file, text, json, column);
        }
        if first.starts_with("{\"")
            && first.ends_with('}')
            && let Ok(sheet) = Sheet::parse(text)
        {
            return self.column_of(file, sheet, column);
        }
        if let Some(strings) = strings_in_code(text)? {
            return Ok(strings);
        }
        let is_number = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit());
        if is_number(first) && lines().skip(1).any(|line| !is_number(line)) {
            let stem = |line: &str| line.split(['/', '\t']).next().unwrap_or(line).trim().to_owned();
            return Ok(lines().skip(1).map(stem).collect());
        }

        let sheet = columns(&uncommented(text), file.to_string().to_lowercase().ends_with("sv"), column)?;
        self.column_of(file, sheet, column)
    }

    fn json_entries(
        &mut self,
        file: &dyn Display,
        text: &str,
        json: Value,
        column: Option<&str>,
    ) -> Result<Vec<String>> {
        let strings = |value: &Value| {
            value
                .as_array()?
                .iter()
                .map(|word| word.as_str().map(|word| word.trim().to_owned()))
                .collect::<Option<Vec<_>>>()
        };
        let Value::Object(map) = &json else {
            return strings(&json).map_or_else(|| self.column_of(file, Sheet::parse(text)?, column), Ok);
        };
        let lists: Vec<(&String, &Value)> = map.iter().filter(|(_, value)| value.is_array()).collect();
        match (column.and_then(|name| map.get(name)), &lists[..]) {
            (Some(list), _) | (None, &[(_, list)]) if list.is_array() => {
                self.json_entries(file, &list.to_string(), list.clone(), None)
            }
            (None, [_, _, ..])
                if lists.len() <= 8 && lists.iter().all(|(_, list)| strings(list).is_some()) =>
            {
                let names: Vec<&str> = lists.iter().map(|(name, _)| name.as_str()).collect();
                Err(Error::input(format!("it has several lists ({}); choose one", names.join(", ")))
                    .see(Setting::Column))
            }
            _ => {
                self.note_counts(file, map.values().all(Value::is_number));
                Ok(map.keys().cloned().collect())
            }
        }
    }

    fn note_counts(&mut self, file: &dyn Display, has_counts: bool) {
        if has_counts && !self.has_weights {
            self.note(file, "its counts were ignored, so all answers are equally likely").setting =
                Some(Setting::Weights);
        }
    }

    /// The column that holds the words; or every cell, if they all do.
    fn column_of(&mut self, file: &dyn Display, sheet: Sheet, column: Option<&str>) -> Result<Vec<String>> {
        self.skipped(file, &sheet.skipped, "a title, header or total", None);
        let filled = |column| sheet.cells(column).filter(|cell| !cell.is_empty());
        let share = |column, test: &dyn Fn(&str) -> bool| {
            100 * filled(column).filter(|cell| test(cell)).count() / filled(column).count().max(1)
        };
        let is_value = |cell: &str| Style::ALL.iter().any(|style| style.read(cell).is_some());
        let is_varied =
            |&column: &usize| 2 * filled(column).collect::<AHashSet<_>>().len() > filled(column).count();

        let used: Vec<usize> =
            (0..sheet.header.len()).filter(|&column| filled(column).next().is_some()).collect();
        let mut likely = used.clone();
        let tests: [&dyn Fn(&usize) -> bool; 4] = [
            &|&column| is_title(&sheet.header[column]),
            &|&column| share(column, &is_wordlike) > 50,
            &|&column| share(column, &is_value) < 50,
            &is_varied,
        ];
        for test in tests {
            if likely.iter().any(test) {
                likely.retain(test);
            }
        }
        let is_unnamed =
            sheet.header.iter().zip(1..).all(|(title, number): (_, usize)| *title == number.to_string());
        let chosen = match (column, &likely[..]) {
            (Some(name), _) if used.len() > 1 => {
                vec![sheet.column(name).map_err(|error| error.see(Setting::Column))?]
            }
            (_, [] | [_]) => likely,
            _ if is_unnamed && likely == used => likely,
            _ => {
                let names: Vec<&str> = likely.iter().map(|&column| sheet.header[column].as_str()).collect();
                return Err(Error::input(format!(
                    "the columns {} could all hold the words; choose one",
                    names.join(", ")
                ))
                .see(Setting::Column));
            }
        };
        if chosen.len() < used.len() && column.is_none() {
            self.note(file, format!("read column `{}`", sheet.header[chosen[0]])).setting =
                Some(Setting::Column);
        }
        let has_counts = |column: &usize| {
            !chosen.contains(column)
                && share(*column, &|cell| Style::Point.read(cell).or(Style::Comma.read(cell)).is_some()) > 50
                && !sheet.counts_rows(*column)
        };
        self.note_counts(file, used.iter().any(has_counts));
        let cells = sheet.rows.iter().flat_map(|line| chosen.iter().map(|&column| &line.cells[column]));
        Ok(cells.filter(|cell| !cell.is_empty()).cloned().collect())
    }
}

fn is_comment(line: &str) -> bool {
    ["#", "//", "-- "].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// `text` without its comments. Lines keep their numbers.
pub(super) fn uncommented(text: &str) -> String {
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
pub(super) fn check_size(text: &str) -> Result<()> {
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

pub(super) fn is_title(cell: &str) -> bool {
    TITLES.contains(&cell.trim_end_matches(':').to_lowercase().as_str())
}

/// Splits plain text into columns, which are numbered unless there is a header.
fn columns(text: &str, is_spreadsheet: bool, wanted: Option<&str>) -> Result<Sheet> {
    let count = text.lines().filter(|line| !line.trim().is_empty()).count();
    let in_most_lines =
        |mark: char| 2 * text.lines().filter(|line| line.trim().contains(mark)).count() > count;
    let by_hand = |(number, line): (usize, &str), marks: &[char]| Line {
        number,
        cells: line
            .trim()
            .split(marks)
            .filter(|cell| !cell.is_empty())
            .map(|cell| cell.trim().to_owned())
            .collect(),
    };
    let mut lines: Vec<Line> = match sheet::delimiter(text) {
        Some(delimiter) if in_most_lines(delimiter.into()) || is_spreadsheet => {
            sheet::split(text, delimiter)?
        }
        _ if in_most_lines(' ') => (1..).zip(text.lines()).map(|line| by_hand(line, &[' ', '\t'])).collect(),
        _ => (1..).zip(text.lines()).map(|line| by_hand(line, &[',', ';', '\t'])).collect(),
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
    let width = lines.iter().map(|line| line.cells.len()).max().unwrap_or(0).max(sheet.header.len());
    sheet.header.extend((sheet.header.len() + 1..=width).map(|number| number.to_string()));
    lines.iter_mut().for_each(|line| line.cells.resize(width, String::new()));
    sheet.rows = lines;
    sheet.drop_totals();
    Ok(sheet)
}

/// Is `line` the header of the lines `below`? Titles such as `words` and `guess` are words too, so
/// something else has to set them apart.
fn is_header(line: &Line, below: &[Line], is_spreadsheet: bool, wanted: Option<&str>) -> bool {
    let Some(next) = below.first() else { return false };
    let is_number = |cell: &String| Style::ALL.iter().any(|style| style.read(cell).is_some());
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

/// An entry without its quotes, its bullet or its number.
pub(super) fn bare(entry: &str) -> &str {
    let unnumbered = entry.trim_start_matches(|c: char| c.is_ascii_digit());
    let listed = if unnumbered.len() < entry.len() {
        unnumbered.strip_prefix(['.', ')', ':'])
    } else {
        entry.strip_prefix(['-', '*', '•']).filter(|rest| rest.starts_with(' '))
    };
    let entry =
        listed.map(str::trim_start).filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(entry);
    entry.strip_prefix(QUOTES).and_then(|entry| entry.strip_suffix(QUOTES)).unwrap_or(entry)
}

/// The quoted strings inside brackets, if `text` is source code that has any.
fn strings_in_code(text: &str) -> Result<Option<Vec<String>>> {
    let (mut strings, mut depth, mut rest) = (Vec::new(), 0_usize, text);
    while let Some(at) = rest.find(['[', '(', '{', ']', ')', '}', '"', '\'', '`', '#', '/']) {
        let (mark, after) = (&rest[at..=at], &rest[at + 1..]);
        let past = |end: &str| after.split_once(end).map_or("", |(_, rest)| rest);
        rest = match mark {
            "[" | "(" | "{" => {
                depth += 1;
                after
            }
            "]" | ")" | "}" => {
                depth = depth.saturating_sub(1);
                after
            }
            "#" => past("\n"),
            "/" if after.starts_with('/') => past("\n"),
            "/" if after.starts_with('*') => past("*/"),
            "/" => after,
            quote => match after
                .find([quote.as_bytes()[0].into(), '\n'])
                .filter(|&end| after[end..].starts_with(quote))
            {
                Some(end) => {
                    let string = &after[..end];
                    let unescaped = || serde_json::from_str(&format!("\"{string}\"")).ok();
                    strings.extend((depth > 0).then(|| {
                        string.contains('\\').then(unescaped).flatten().unwrap_or_else(|| string.to_owned())
                    }));
                    &after[end + 1..]
                }
                None => after,
            },
        };
    }
    // A list of words may have the odd bracket or quote. Code has a string for most of its lines.
    let is_code = !strings.is_empty() && 8 * strings.len() >= text.lines().count().saturating_sub(40);
    let opens_a_list = text
        .split(['[', '(', '{'])
        .skip(1)
        .any(|inside| inside.trim_start().starts_with(['"', '\'', '`', '/', '#']));
    if is_code && opens_a_list && depth > 0 {
        return Err(Error::input("a bracket is never closed, so the list seems to be cut short"));
    }
    Ok((is_code && opens_a_list).then_some(strings))
}
