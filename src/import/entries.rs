//! A sheet as a list: which of its cells are the entries.

use ahash::AHashSet;
use unicode_normalization::char::is_combining_mark;

use super::Reader;
use super::cells::{is_number, is_value};
use super::header::titles_words;
use super::sheet::{Sheet, Wanted};
use crate::error::{Error, Result, Setting};

const MAX_ENTRY: usize = 10_000;
/// A line of more cells is no row of a table.
const WIDEST_ROW: usize = 16;

/// Whether `entry` is made of letters alone, in any script.
pub fn is_wordlike(entry: &str) -> bool {
    !entry.is_empty() && entry.chars().all(|c| c.is_alphabetic() || is_combining_mark(c) || c == '\u{200c}')
}

impl Reader {
    /// The entries of the list in `sheet`, as they are written.
    pub(super) fn entries<'a>(
        &mut self,
        file: &str,
        sheet: &'a Sheet,
        wanted: Wanted,
    ) -> Result<Vec<&'a str>> {
        // Lines of any length, or only a few long ones, are just words.
        let is_ragged = 2 * sheet.rows.iter().filter(|line| line.width() > 1).count() <= sheet.rows.len();
        let is_plain =
            !sheet.has_header && (sheet.header.len() > WIDEST_ROW || is_ragged || sheet.rows.len() == 1);
        let columns = if is_plain { None } else { Some(self.word_columns(file, sheet, wanted)?) };

        let (mut entries, mut lacking) = (Vec::new(), super::reader::Skipped::default());
        for line in &sheet.rows {
            let (before, cells) = (entries.len(), sheet.row(line).enumerate());
            let is_entry = |(column, cell): &(usize, &str)| {
                !cell.is_empty() && columns.as_ref().is_none_or(|columns| columns.contains(column))
            };
            entries.extend(cells.filter(is_entry).map(|(_, cell)| cell));
            if entries.len() == before {
                lacking.add(&sheet.filled(line).collect::<Vec<_>>().join(" "));
            }
        }
        self.skipped(file, &lacking, "nothing in the column of words", None);
        match entries.iter().any(|entry| entry.len() > MAX_ENTRY) {
            true => Err(Error::too_large(format!("an entry passes the limit of {MAX_ENTRY} bytes"))),
            false => Ok(entries),
        }
    }

    /// The column that holds the words; or every column, if they all do.
    fn word_columns(&mut self, file: &str, sheet: &Sheet, wanted: Wanted) -> Result<Vec<usize>> {
        let used: Vec<usize> = (0..sheet.header.len())
            .filter(|&column| sheet.cells(column).any(|cell| !cell.is_empty()))
            .collect();
        let is_varied = |&column: &usize| {
            2 * sheet.sample(column).collect::<AHashSet<_>>().len() > sheet.sample(column).count()
        };
        let is_full = |&column: &usize| {
            2 * sheet.cells(column).filter(|cell| !cell.is_empty()).count() > sheet.rows.len()
        };
        let has_words = |&column: &usize| sheet.has_mostly(column, wanted.is_name.unwrap_or(&is_wordlike));
        let likely = Sheet::likeliest(
            used.clone(),
            &[
                &|&column| {
                    titles_words(&sheet.header[column]) && (wanted.is_name.is_none() || has_words(&column))
                },
                &has_words,
                &|&column| !sheet.has_mostly(column, is_value),
                &is_varied,
            ],
        );
        let chosen = match (wanted.column, &likely[..]) {
            (Some(name), _) if used.len() > 1 => {
                vec![sheet.column(name).map_err(|error| error.see(Setting::Column))?]
            }
            (_, [] | [_]) => likely,
            _ if !sheet.has_header && likely == used => likely,
            // A phrase spills into the columns after its own.
            _ if let [full] = Vec::from_iter(likely.iter().copied().filter(is_full))[..] => vec![full],
            _ => return Err(sheet.ambiguity(&likely, "words").see(Setting::Column)),
        };
        if chosen.len() < used.len() && wanted.column.is_none() {
            self.note(file, format!("read column `{}`", sheet.header[chosen[0]])).setting =
                Some(Setting::Column);
        }
        let has_counts = |column: &usize| {
            !chosen.contains(column) && sheet.has_mostly(*column, is_number) && !sheet.counts_rows(*column)
        };
        if !self.has_weights && wanted.is_name.is_none() && used.iter().any(has_counts) {
            self.note(file, "its counts were ignored, so all answers are equally likely").setting =
                Some(Setting::Weights);
        }
        Ok(chosen)
    }
}
