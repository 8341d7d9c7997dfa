//! The rows in JSON or source code, in the shapes that people give a list or a table.

use super::delimited::trimmed;
use super::entries::is_wordlike;
use super::header::check_width;
use super::literal::{Item, Literal};
use super::sheet::{MEMBER, Sheet, Wanted};
use crate::error::{Error, Result, Setting};

/// What people call the titles of the columns, and the rows under them.
const HEADERS: [&str; 5] = ["headers", "header", "columns", "cols", "fields"];
const ROWS: [&str; 3] = ["rows", "data", "values"];

impl Sheet {
    pub(super) fn of_literal(whole: &Literal, wanted: Wanted) -> Result<Self> {
        let (items, titled) = (whole.items(), titled_tables(whole));
        let named = wanted.column.and_then(|name| whole.get(name)).filter(|named| !named.items().is_empty());
        match (whole.text(), named, titled.as_slice()) {
            (Some(text), ..) if text.trim_start().starts_with(['[', '{']) => Self::of(text, wanted),
            (Some(text), ..) => Self::of_lines(text, wanted),
            (_, Some(named), _) => Self::of_literal(named, Wanted { column: None, ..wanted }),
            (.., &[(header, rows)]) => {
                let header = header
                    .items()
                    .iter()
                    .map(|(_, title)| cell(title.get("name").unwrap_or(title)))
                    .collect();
                Self::of_rows(rows.items(), header, wanted)
            }
            (.., [_, _, ..]) => Err(Error::input(format!("it has {} tables; keep one", titled.len()))),
            _ if are_rows(items, wanted) => Self::of_rows(items, Vec::new(), wanted),
            _ => Self::of_largest(items, wanted),
        }
    }

    /// The sheet of the one among `items` that has most of the data, since the others only describe it.
    fn of_largest(items: &[Item], wanted: Wanted) -> Result<Self> {
        let sizes: Vec<usize> =
            items.iter().map(|(_, item)| item.size(wanted.is_name.unwrap_or(&|_| true))).collect();
        let largest = (0..items.len()).rev().max_by_key(|&at| sizes[at]).unwrap_or(0);
        let key = |at: usize| items[at].0.as_deref().unwrap_or("unnamed");
        let is_rival =
            |&at: &usize| is_list(&items[at].1) && sizes[at] > 1 && 20 * sizes[at] > sizes[largest];
        let rivals: Vec<&str> = (0..items.len()).filter(is_rival).map(key).collect();
        if rivals.len() > 1 {
            return Err(match wanted.is_table {
                true => Error::input(format!("it has several tables ({}); keep one", rivals.join(", "))),
                false => Error::input(format!("it has several lists ({}); choose one", rivals.join(", ")))
                    .see(Setting::Column),
            });
        }
        let mut sheet = Self::of_literal(&items[largest].1, wanted)?;
        (0..items.len()).filter(|&at| at != largest).for_each(|at| sheet.skipped.add(key(at)));
        Ok(sheet)
    }

    /// A row for each of `items`. Their keys make a first column, and the keys of their own items add to the `header`.
    fn of_rows(items: &[Item], mut header: Vec<String>, wanted: Wanted) -> Result<Self> {
        let lines = || {
            items.iter().map(|(key, item)| {
                item.text().filter(|line| key.is_none() && line.split([' ', ',']).count() > 3)
            })
        };
        if wanted.is_name.is_none() && !items.is_empty() && lines().all(|line| line.is_some()) {
            return Self::of_lines(&lines().flatten().collect::<Vec<_>>().join("\n"), wanted);
        }
        let keys = || items.iter().filter_map(|(key, _)| key.as_deref());
        if keys().next().is_some() && !is_list(&items[0].1) {
            let are_names =
                wanted.is_table || 2 * keys().filter(|key| is_wordlike(key)).count() > items.len();
            header.push(if are_names && items[0].1.get("name").is_none() { "name" } else { "key" }.into());
        }
        let mut sheet = Self::default();
        for ((key, item), number) in items.iter().zip(1..) {
            let mut cells: Vec<String> = key.iter().map(|key| trimmed(key).into()).collect();
            cells.extend(item.items().is_empty().then(|| cell(item)));
            for (title, value) in item.items() {
                let column = title.as_deref().map(trimmed).map_or(cells.len(), |title| {
                    header.iter().position(|known| *known == title).unwrap_or_else(|| {
                        header.push(title.into());
                        header.len() - 1
                    })
                });
                check_width(header.len())?;
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = cell(value);
            }
            sheet.push(number, cells);
        }
        (sheet.has_header, sheet.is_code) = (!header.is_empty(), true);
        sheet.header = header;
        Ok(sheet)
    }
}

fn is_list(literal: &Literal) -> bool {
    literal.items().first().is_some_and(|(key, _)| key.is_none())
}

/// Whether `items` are rows, rather than some data and what is said about it.
fn are_rows(items: &[Item], wanted: Wanted) -> bool {
    let Some((key, first)) = items.first() else { return true };
    let is_alike = |(_, item): &&Item| {
        let shares_key = item
            .items()
            .iter()
            .take(50)
            .filter_map(|(key, _)| key.as_deref())
            .any(|key| first.get(key).is_some());
        item.items().is_empty() && first.items().is_empty() || is_list(item) && is_list(first) || shares_key
    };
    let is_long_text = |(_, item): &Item| item.text().is_some() && item.size(&|_| true) > 2 * items.len();
    match (key, items) {
        (_, [_]) if is_list(first) => false,
        _ if items.len() <= 4 && items.iter().any(is_long_text) => false,
        (None, _) => items.len() > 4 || items.iter().all(|item| is_alike(&item)),
        (Some(_), [_]) => first.items().is_empty(),
        (Some(_), _)
            if is_list(first)
                && (!first.items()[0].1.items().is_empty() || items.len() <= 8 && !wanted.is_table) =>
        {
            false
        }
        (Some(_), _) if first.items().is_empty() => {
            items.iter().all(|(_, item)| item.items().len() < 2) || items.len() > 20
        }
        (Some(_), _) => 4 * items.iter().filter(is_alike).count() >= 3 * items.len(),
    }
}

/// Each table that `literal` holds as a list of titles and a list of rows.
fn titled_tables<'a, 'b>(literal: &'a Literal<'b>) -> Vec<(&'a Literal<'b>, &'a Literal<'b>)> {
    let list = |names: &[&str]| names.iter().find_map(|name| literal.get(name).filter(|list| is_list(list)));
    match list(&HEADERS).and_then(|header| Some((header, list(&ROWS)?))) {
        Some((header, rows)) if is_list(&rows.items()[0].1) => vec![(header, rows)],
        _ => literal.items().iter().take(100).flat_map(|(_, item)| titled_tables(item)).collect(),
    }
}

fn cell(literal: &Literal) -> String {
    match literal {
        Literal::Bare("null" | "None" | "nil" | "undefined") => String::new(),
        Literal::Bare(number) if number.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            number.replace('_', "")
        }
        Literal::Bare(name) => (*name).into(),
        Literal::Text(text) => trimmed(text).into(),
        Literal::Group(items) => {
            items.iter().map(|(_, member)| cell(member)).collect::<Vec<_>>().join(&MEMBER.to_string())
        }
    }
}
