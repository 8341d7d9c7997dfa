//! A sheet from JSON, in the shapes that people give a table.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::sheet::{Line, MEMBER, Sheet, check_size, clean, starts_with_data};
use crate::error::{Error, Result};

/// What people call the titles of the columns, and the rows under them.
const HEADERS: [&str; 5] = ["headers", "header", "columns", "cols", "fields"];
const ROWS: [&str; 3] = ["rows", "data", "values"];

/// The rows of a table, each with its name if it stood under one as a key.
type Rows = Vec<(Option<String>, Value)>;

impl Sheet {
    pub fn from_json(text: &str) -> Result<Self> {
        let damaged = |cause| Error::input(format!("it is not valid JSON: {cause}"));
        let values = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Value>, _>>();
        let rows = match <[Value; 1]>::try_from(values.map_err(damaged)?) {
            Ok([whole]) if let Some(table) = at_most_one(tables_with_headers(&whole))? => unnamed(table),
            Ok([Value::Array(rows)]) | Err(rows) => unnamed(under_own_header(rows)),
            Ok(_) => named_rows(serde_json::from_str(text).map_err(damaged)?),
        };

        let mut sheet = Self::default();
        let (count, width) = (rows.len(), rows.first().and_then(|(_, row)| row.as_array()).map(Vec::len));
        for ((name, row), number) in rows.into_iter().zip(1..) {
            let mut cells: Vec<(String, Value)> = match row {
                Value::Object(cells) => cells.into_iter().collect(),
                Value::Array(cells)
                    if let Some(width) = width
                        && width != cells.len() =>
                {
                    let column = width.min(cells.len()) + 1;
                    return Err(Error::input(format!(
                        "row {number} differs from row 1 in having column {column}"
                    )));
                }
                Value::Array(cells) => (1..).map(|at: usize| at.to_string()).zip(cells).collect(),
                cell => vec![("1".into(), cell)],
            };
            if let Some(name) = name {
                let is_taken = cells.iter().any(|(column, _)| column == "name");
                cells.insert(0, (if is_taken { "key" } else { "name" }.into(), name.into()));
            }
            let mut line = Line { number, cells: Vec::new() };
            for (column, value) in cells {
                let column = clean(&column);
                let at = sheet.header.iter().position(|known| *known == column).unwrap_or_else(|| {
                    sheet.header.push(column);
                    sheet.header.len() - 1
                });
                check_size(count, sheet.header.len())?;
                line.cells.resize(line.cells.len().max(at + 1), String::new());
                line.cells[at] = json_cell(&value);
            }
            sheet.rows.push(line);
        }
        sheet.pad()?;
        sheet.rows.retain(|line| line.filled().next().is_some());
        Ok(sheet)
    }
}

fn unnamed(rows: Vec<Value>) -> Rows {
    rows.into_iter().map(|row| (None, row)).collect()
}

fn named_rows(Pairs(mut pairs): Pairs) -> Rows {
    // An object with one array of rows only wraps it, and so does one that has nothing but another map of rows.
    let mut tables = pairs
        .iter()
        .filter_map(|(_, value)| value.as_array().filter(|rows| rows.first().is_some_and(Value::is_object)));
    if let (Some(rows), None) = (tables.next(), tables.next()) {
        return unnamed(rows.clone());
    }
    match pairs.as_mut_slice() {
        [(_, Value::Object(inner))]
            if inner.values().any(|value| value.is_object() || value[0].is_object()) =>
        {
            named_rows(Pairs(std::mem::take(inner).into_iter().collect()))
        }
        _ => pairs.into_iter().map(|(name, row)| (Some(name), row)).collect(),
    }
}

/// Whether `json` holds a table as titles and arrays of cells.
pub fn has_header(json: &Value) -> bool {
    !tables_with_headers(json).is_empty()
}

/// Each table that `json` holds as titles and arrays of cells, with its rows as objects.
fn tables_with_headers(json: &Value) -> Vec<Vec<Value>> {
    let array = |names: &[&str]| names.iter().find_map(|name| json.get(name)?.as_array());
    match (array(&HEADERS), array(&ROWS), json) {
        (Some(header), Some(rows), _) if rows.first().is_some_and(Value::is_array) => {
            vec![titled(header, rows)]
        }
        (.., Value::Array(inner)) => inner.iter().flat_map(tables_with_headers).collect(),
        (.., Value::Object(inner)) => inner.values().flat_map(tables_with_headers).collect(),
        _ => Vec::new(),
    }
}

fn at_most_one(mut tables: Vec<Vec<Value>>) -> Result<Option<Vec<Value>>> {
    match tables.len() {
        0 | 1 => Ok(tables.pop()),
        count => Err(Error::input(format!("it has {count} tables; keep one"))),
    }
}

fn titled(header: &[Value], rows: &[Value]) -> Vec<Value> {
    let title = |at: usize| match header.get(at) {
        Some(title) => json_cell(title.get("name").unwrap_or(title)),
        None => (at + 1).to_string(),
    };
    let row = |row: &Value| {
        row.as_array().into_iter().flatten().enumerate().map(|(at, cell)| (title(at), cell.clone())).collect()
    };
    rows.iter().map(row).collect()
}

/// `rows` by the titles in the first of them, if they are arrays and that one is a header.
fn under_own_header(rows: Vec<Value>) -> Vec<Value> {
    let line = |row: &Value| Some(Line { number: 0, cells: row.as_array()?.iter().map(json_cell).collect() });
    let lines: Option<Vec<Line>> = rows.iter().take(200).map(line).collect();
    match (lines, rows.split_first()) {
        (Some(lines), Some((Value::Array(header), below @ [next, ..])))
            if header.iter().all(Value::is_string) && !starts_with_data(&lines) =>
        {
            let has_numbers = next.as_array().is_some_and(|cells| !cells.iter().all(Value::is_string));
            let has_name = lines[0].cells.iter().any(|cell| cell.eq_ignore_ascii_case("name"));
            if has_numbers || has_name { titled(header, below) } else { rows }
        }
        _ => rows,
    }
}

fn json_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => clean(text),
        Value::Array(members) => members.iter().map(json_cell).collect::<Vec<_>>().join(&MEMBER.to_string()),
        other => clean(&other.to_string()),
    }
}

/// A JSON object with its repeated keys, which a map would drop in silence.
struct Pairs(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for Pairs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Pairs {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}
