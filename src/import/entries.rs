//! Finds the entries of a word list, whatever its shape: lines, columns, JSON, source code or Hunspell.

use ahash::AHashSet;
use serde_json::Value;
use unicode_normalization::char::is_combining_mark;

use super::cells::{Style, is_value};
use super::code::{Literals, has_strings_of_code};
use super::lines::{check_size, columns, is_comment, is_title, uncommented};
use super::sheet::Sheet;
use super::{Reader, json};
use crate::error::{Error, Result, Setting};

const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// Whether `entry` is made of letters alone, in any script.
pub fn is_wordlike(entry: &str) -> bool {
    !entry.is_empty() && entry.chars().all(|c| c.is_alphabetic() || is_combining_mark(c) || c == '\u{200c}')
}

impl Reader {
    /// The entries of the list `text`, as they are written. `column` chooses among its columns or lists.
    pub(super) fn entries(&mut self, file: &str, text: &str, column: Option<&str>) -> Result<Vec<String>> {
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
            return self.json_entries(file, json, column);
        }
        if first.starts_with("{\"")
            && first.ends_with('}')
            && let Ok(sheet) = Sheet::parse(text)
        {
            return self.column_of(file, sheet, column);
        }
        if let Some(entries) = self.code_entries(file, text, column)? {
            return Ok(entries);
        }
        let is_number = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit());
        if is_number(first) && lines().skip(1).any(|line| !is_number(line)) {
            let stem = |line: &str| line.split(['/', '\t']).next().unwrap_or(line).trim().to_owned();
            return Ok(lines().skip(1).map(stem).collect());
        }

        let sheet = columns(&uncommented(text), file.to_lowercase().ends_with("sv"), column)?;
        self.column_of(file, sheet, column)
    }

    /// The entries of `text`, if it is source code.
    fn code_entries(&mut self, file: &str, text: &str, column: Option<&str>) -> Result<Option<Vec<String>>> {
        let whole = &Literals::of(text)?;
        if let Some(table) = whole.table() {
            return self.json_entries(file, table, column).map(Some);
        }
        if let Some(list) = column.and_then(|name| whole.named(name)) {
            return Ok(Some(words_of(list.strings())));
        }
        let listed = whole.listed();
        let is_most = |words: &Vec<String>| {
            2 * words.iter().map(|word| word.len() + 1).sum::<usize>() + 200 > text.len()
        };
        let is_assigned = text.contains(['=', '(']) || whole.strings().len() == 1;
        let starts_data = |inside: &str| inside.trim_start().starts_with(['"', '\'', '`', '/', '#']);
        let is_code =
            has_strings_of_code(text, listed.len()) && text.split(['[', '(', '{']).skip(1).any(starts_data);
        let together = run_together(&whole.strings()).filter(|words| is_assigned && is_most(words));
        Ok(together.or_else(|| is_code.then(|| words_of(listed))))
    }

    fn json_entries(&mut self, file: &str, json: Value, column: Option<&str>) -> Result<Vec<String>> {
        fn strings(value: &Value) -> Option<Vec<&str>> {
            value.as_array()?.iter().map(|word| word.as_str().map(str::trim)).collect()
        }
        let mut as_sheet = |json: &Value| self.column_of(file, Sheet::from_json(&json.to_string())?, column);
        let Value::Object(map) = &json else {
            return strings(&json).map_or_else(|| as_sheet(&json), |strings| Ok(words_of(strings)));
        };
        let lists: Vec<(&String, &Value)> = map.iter().filter(|(_, value)| value.is_array()).collect();
        let texts: Vec<&str> = map.values().filter_map(Value::as_str).collect();
        let are_keys_words = 2 * map.keys().filter(|key| is_wordlike(key)).count() > map.len();
        let has_field = |name: &str| map.values().next().is_some_and(|row| row.get(name).is_some());
        let is_row = |value: &Value| value.is_object() || value.as_str().is_some_and(is_wordlike);
        let is_count = |value: &Value| {
            value.is_number() || value.as_str().is_some_and(|text| text.parse::<f64>().is_ok())
        };
        match (column.and_then(|name| map.get(name)), &lists[..]) {
            (Some(list), _) if list.is_array() => self.json_entries(file, list.clone(), None),
            _ if json::has_header(&json) => as_sheet(&json),
            (None, &[(_, list)]) => self.json_entries(file, list.clone(), column),
            (None, [_, _, ..])
                if lists.len() <= 8 && lists.iter().all(|(_, list)| strings(list).is_some()) =>
            {
                let names: Vec<&str> = lists.iter().map(|(name, _)| name.as_str()).collect();
                Err(Error::input(format!("it has several lists ({}); choose one", names.join(", ")))
                    .see(Setting::Column))
            }
            _ if map.len() <= 4
                && let Some(words) = run_together(&texts).filter(|words| {
                    words.iter().all(|word| word.chars().count() == words[0].chars().count())
                }) =>
            {
                Ok(words)
            }
            _ if map.len() == 1
                && let Some(inner @ Value::Object(_)) = map.values().next()
                && !column.is_some_and(has_field) =>
            {
                self.json_entries(file, inner.clone(), column)
            }
            // Keys such as dates or numbers only label the words.
            _ if column.is_some_and(has_field) || !are_keys_words && map.values().all(is_row) => {
                self.json_entries(file, map.values().cloned().collect(), column)
            }
            _ => {
                self.note_counts(file, map.values().all(is_count));
                Ok(map.keys().cloned().collect())
            }
        }
    }

    fn note_counts(&mut self, file: &str, has_counts: bool) {
        if has_counts && !self.has_weights {
            self.note(file, "its counts were ignored, so all answers are equally likely").setting =
                Some(Setting::Weights);
        }
    }

    /// The column that holds the words; or every cell, if they all do.
    fn column_of(&mut self, file: &str, sheet: Sheet, column: Option<&str>) -> Result<Vec<String>> {
        self.skipped(file, &sheet.skipped, "a title, header or total", None);
        let filled = |column| sheet.cells(column).filter(|cell| !cell.is_empty());
        let share = |column, test: &dyn Fn(&str) -> bool| {
            100 * filled(column).filter(|cell| test(cell)).count() / filled(column).count().max(1)
        };
        let is_varied =
            |&column: &usize| 2 * filled(column).collect::<AHashSet<_>>().len() > filled(column).count();

        let used: Vec<usize> =
            (0..sheet.header.len()).filter(|&column| filled(column).next().is_some()).collect();
        let tests: [&dyn Fn(&usize) -> bool; 4] = [
            &|&column| is_title(&sheet.header[column]),
            &|&column| share(column, &is_wordlike) > 50,
            &|&column| share(column, &is_value) < 50,
            &is_varied,
        ];
        let likely = Sheet::likeliest(used.clone(), tests);
        let is_unnamed =
            sheet.header.iter().zip(1..).all(|(title, number): (_, usize)| *title == number.to_string());
        let chosen = match (column, &likely[..]) {
            (Some(name), _) if used.len() > 1 => {
                vec![sheet.column(name).map_err(|error| error.see(Setting::Column))?]
            }
            (_, [] | [_]) => likely,
            _ if is_unnamed && likely == used => likely,
            _ => return Err(sheet.ambiguity(&likely, "words").see(Setting::Column)),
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

/// The words of `strings`, if most of their text is in long ones that hold many.
fn run_together(strings: &[&str]) -> Option<Vec<String>> {
    let is_gap = |c: char| c.is_whitespace() || ",;|".contains(c);
    let words = |string: &str| -> Vec<String> {
        string.split(is_gap).filter(|word| !word.is_empty()).map(String::from).collect()
    };
    // A string without words is what the code splits the others at.
    let lists: Vec<Vec<String>> =
        strings.iter().map(|string| words(string)).filter(|words| !words.is_empty()).collect();
    let (count, least) = (lists.len(), if lists.len() == 1 { 2 } else { 4 });
    let long: Vec<String> = lists.into_iter().filter(|words| words.len() >= least).flatten().collect();
    (long.len() > 2 * count || count == 1 && !long.is_empty()).then_some(long)
}

fn words_of(strings: Vec<&str>) -> Vec<String> {
    run_together(&strings).unwrap_or_else(|| strings.into_iter().map(String::from).collect())
}
