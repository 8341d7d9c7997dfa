//! The files of spreadsheet programs, as the text that those would save.

use super::Reader;
use crate::error::{Error, Result};

/// Whether `bytes` are a ZIP file, as `.xlsx` and `.ods` are, or an older Office file.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

fn unreadable(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::input(format!(
        "{name} is an archive or a document that cannot be read as a workbook ({cause}); save it as CSV"
    ))
}

#[cfg(not(feature = "workbooks"))]
impl Reader {
    pub(super) fn first_sheet(&mut self, name: &str, _bytes: &[u8]) -> Result<String> {
        Err(unreadable(name, "this build lacks the feature `workbooks`"))
    }
}

#[cfg(feature = "workbooks")]
impl Reader {
    /// The first sheet that has any cell, as CSV in which each row keeps its number.
    pub(super) fn first_sheet(&mut self, name: &str, bytes: &[u8]) -> Result<String> {
        use calamine::{Data, Reader as _};

        let mut book = calamine::open_workbook_auto_from_rs(std::io::Cursor::new(bytes))
            .map_err(|cause| unreadable(name, cause))?;
        let mut sheets = Vec::new();
        for title in book.sheet_names() {
            let cells = book.worksheet_range(&title).map_err(|cause| unreadable(name, cause))?;
            sheets.extend(cells.start().map(|(first_row, _)| (title, first_row, cells)));
        }
        let Some((title, first_row, cells)) = sheets.first() else { return Ok(String::new()) };
        if sheets.len() > 1 {
            self.note(name, format!("read only its first sheet, `{title}`"));
        }
        let text = |cell: &Data| match cell {
            Data::DateTime(date) if date.is_datetime() => {
                let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                    .replace(" 00:00:00", "")
            }
            // A workbook shows fifteen digits, and the others are the noise of its sums.
            Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
            cell => format!("\"{}\"", cell.to_string().replace('"', "\"\"")),
        };
        let rows = cells.rows().map(|row| row.iter().map(text).collect::<Vec<_>>().join(",") + "\n");
        Ok(format!(
            "{}\n{}{}",
            super::delimited::WORKBOOK,
            "\n".repeat(*first_row as usize),
            rows.collect::<String>()
        ))
    }
}
