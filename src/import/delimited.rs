//! Lines of plain text as cells: what parts them, and what a quote or a comment is.

use std::borrow::Cow;
use std::cmp::Reverse;

use unicode_normalization::UnicodeNormalization;

use super::sheet::{Sheet, Wanted, by_sample};
use crate::error::{Error, Result};

/// The first line of a workbook's text. It is how spreadsheet programs name a delimiter, and it has no number.
pub const WORKBOOK: &str = "sep=,";
const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// How a line is split.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Whole,
    By(u8),
    Spaces,
    /// Names can hold spaces.
    LastSpace,
    /// Hunspell has a count of the words, and then flags after each.
    Stem,
}

/// Of ways that do equally well, the first is taken. A comma comes late, since it can be part of a number or a set.
const WAYS: [Way; 9] = [
    Way::Whole,
    Way::By(b'\t'),
    Way::By(b';'),
    Way::By(b'|'),
    Way::By(b':'),
    Way::By(b','),
    Way::By(b'='),
    Way::Spaces,
    Way::LastSpace,
];

impl Sheet {
    pub(super) fn of_lines(text: &str, wanted: Wanted) -> Result<Self> {
        let text = &if wanted.is_table { text.into() } else { uncommented(text) };
        let way = Way::of(text, wanted);
        let mut sheet = Self::default();
        sheet.has_decimal_commas = way == Way::By(b';');
        way.each_row(text, &mut |number, cells| {
            sheet.push(number, cells.iter().map(|cell| if wanted.is_table { cell } else { bare(cell) }));
        })?;
        Ok(sheet)
    }
}

impl Way {
    fn of(text: &str, wanted: Wanted) -> Self {
        let is_number = |line: &str| line.trim().bytes().all(|byte| byte.is_ascii_digit());
        let mut lines = text.lines().filter(|line| !line.trim().is_empty());
        match (named_delimiter(text), lines.next()) {
            (Some((delimiter, _)), _) => Self::By(delimiter),
            (_, Some(first)) if !wanted.is_table && is_number(first) && !lines.take(200).all(is_number) => {
                Self::Stem
            }
            _ => wanted
                .is_name
                .and_then(|is_name| Self::naming_most(text, is_name))
                .unwrap_or_else(|| Self::evenest(text)),
        }
    }

    /// The way that gives the most cells which name a guess.
    fn naming_most(text: &str, is_name: &dyn Fn(&str) -> bool) -> Option<Self> {
        by_sample(text.len() / 16, |step| {
            let sample = &text.lines().step_by(step).collect::<Vec<_>>().join("\n");
            let names = |way: &Self| {
                let mut count = 0;
                _ = way.each_row(sample, &mut |_, cells| {
                    count += cells.iter().filter(|cell| is_name(bare(cell))).count()
                });
                count
            };
            let ways = WAYS
                .into_iter()
                .filter(|&way| !matches!(way, Self::By(mark) if !sample.contains(char::from(mark))));
            ways.map(|way| (names(&way), way))
                .filter(|&(count, _)| count > 0)
                .min_by_key(|&(count, _)| Reverse(count))
                .map(|(_, way)| way)
        })
    }

    /// The way that gives the most lines one and the same number of cells. Spaces and colons are also ordinary text, so
    /// they have to split most of the lines.
    fn evenest(text: &str) -> Self {
        let sample =
            &text.lines().filter(|line| !line.trim().is_empty()).take(200).collect::<Vec<_>>().join("\n");
        let is_time = |around: &[u8]| {
            around[1] == b':'
                && (around[0].is_ascii_digit() && around[2].is_ascii_digit() || around[2] == b'/')
        };
        let has_times = sample.as_bytes().windows(3).any(is_time);
        let merit = |way: Self| {
            let mut widths = Vec::new();
            way.each_row(sample, &mut |_, cells| widths.push(cells.len())).ok()?;
            let split = || widths.iter().filter(|&&width| width > 1);
            let agreeing = split().map(|width| split().filter(|&other| other == width).count()).max()?;
            let is_most = 2 * split().count() > widths.len();
            let is_sound = match way {
                Self::By(b'=') | Self::LastSpace => false,
                Self::By(b':') => {
                    is_most
                        && (!has_times || agreeing == widths.len() && !sample.contains([',', ';', '\t', ' ']))
                }
                _ => is_most || way != Self::Spaces,
            };
            is_sound.then_some((Reverse((is_most, way != Self::Spaces, agreeing)), way))
        };
        WAYS.into_iter().filter_map(merit).min_by_key(|&(merit, _)| merit).map_or(Self::Whole, |(_, way)| way)
    }

    /// Calls `visit` with the number and the [trimmed] cells of each line that has something in a cell.
    fn each_row(self, text: &str, visit: &mut dyn FnMut(usize, &[Cow<str>])) -> Result<()> {
        if let Self::By(delimiter) = self {
            return each_record(text, delimiter, |number, record| {
                visit(number, &record.iter().map(trimmed).collect::<smallvec::SmallVec<[_; 8]>>());
                Ok(())
            });
        }
        let lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
        let mut cells = Vec::new();
        for (line, number) in lines.skip(usize::from(self == Self::Stem)) {
            match (self, line.rsplit_once(' ')) {
                (Self::Spaces, _) => cells.extend(line.split_whitespace().map(trimmed)),
                (Self::LastSpace, Some((name, last))) => cells.extend([name, last].map(trimmed)),
                (Self::Stem, _) => cells.extend(line.split(['/', '\t']).next().map(trimmed)),
                _ => cells.push(trimmed(line)),
            }
            visit(number, &cells);
            cells.clear();
        }
        Ok(())
    }
}

/// The delimiter of `text`, if it has one.
pub fn delimiter(text: &str) -> Option<u8> {
    if let Way::By(delimiter) = Way::of(text, Wanted::TABLE) { Some(delimiter) } else { None }
}

/// The delimiter that the first line of `text` names, and the other lines.
fn named_delimiter(text: &str) -> Option<(u8, &str)> {
    let (line, rest) = text.split_once('\n')?;
    if let [delimiter] = line.strip_prefix("sep=")?.as_bytes() { Some((*delimiter, rest)) } else { None }
}

/// Whether the quotes of `text` enclose cells. They do not if one is never closed, or if the lines that have a lone one are
/// whole rows as they stand.
fn has_quoted_cells(text: &str, delimiter: u8) -> bool {
    let count = |line: &str, mark: u8| line.bytes().filter(|&byte| byte == mark).count();
    let lines = || text.lines().filter(|line| !line.is_empty());
    let opens_a_cell = |line: &&str| line.split(char::from(delimiter)).any(|cell| cell.starts_with('"'));
    let lone: Vec<&str> = lines().filter(|line| line.contains('"') && count(line, b'"') % 2 == 1).collect();
    let is_whole = |line: &&str| {
        lines().take(200).filter(|other| count(other, delimiter) == count(line, delimiter)).count() * 2
            >= lines().take(200).count()
    };
    !lone.iter().any(opens_a_cell) || lone.len() > 1 && !lone.iter().take(200).all(is_whole)
}

/// Calls `visit` with the number and the raw cells of each line that has something in a cell.
pub fn each_record(
    text: &str,
    delimiter: u8,
    mut visit: impl FnMut(usize, &csv::StringRecord) -> Result<()>,
) -> Result<()> {
    let text = named_delimiter(text).map_or(text, |(_, rest)| rest);
    let quoting = text.contains('"') && has_quoted_cells(text, delimiter);
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .quoting(quoting)
        .from_reader(text.as_bytes());
    let (mut record, mut number, mut counted) = (csv::StringRecord::new(), 1, 0);
    while reader.read_record(&mut record).map_err(|cause| Error::input(cause.to_string()))? {
        // A record's position is the end of the one before, so empty lines may still come first.
        let start = record.position().map_or(counted, |position| position.byte() as usize);
        let start = start + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        number += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            visit(number, &record)?;
        }
    }
    Ok(())
}

/// `text` without its comments. Lines keep their numbers.
fn uncommented(text: &str) -> Cow<'_, str> {
    const MARKS: [&str; 3] = ["#", "//", "-- "];
    fn code(line: &str) -> &str {
        // `#198` is a number.
        let hash = line
            .match_indices(" #")
            .find(|&(at, _)| !line[at + 2..].starts_with(|c: char| c.is_ascii_digit()));
        let code = line[..hash.map_or(line.len(), |(at, _)| at)].split(" //").next().unwrap_or(line);
        if MARKS.iter().any(|mark| line.trim_start().starts_with(mark)) { "" } else { code }
    }
    match MARKS.iter().any(|mark| text.contains(mark)) {
        true => text
            .lines()
            .flat_map(|line| [if line.contains(['#', '/', '-']) { code(line) } else { line }, "\n"])
            .collect(),
        false => text.into(),
    }
}

/// An entry without its quotes, its bullet or its number.
fn bare(entry: &str) -> &str {
    let unnumbered = entry.trim_start_matches(|c: char| c.is_ascii_digit());
    let listed = match unnumbered.len() < entry.len() {
        true => unnumbered.strip_prefix(['.', ')', ':']),
        false => entry.strip_prefix(['-', '*', '•']).filter(|rest| rest.starts_with(' ')),
    };
    let entry =
        listed.map(str::trim_start).filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(entry);
    entry.strip_prefix(QUOTES).and_then(|entry| entry.strip_suffix(QUOTES)).unwrap_or(entry)
}

/// A cell on one line, with single spaces and no quotes around it.
pub fn trimmed(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim();
    let unquoted = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    let cell = unquoted.filter(|inner| !inner.contains('"')).unwrap_or(cell);
    let is_gap = |c: char| c.is_whitespace() || c.is_control();
    if cell.bytes().all(|byte| byte.is_ascii_graphic()) || !cell.contains(is_gap) {
        return cell.into();
    }
    cell.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").into()
}

/// The same with its accents composed.
pub fn clean(cell: &str) -> Cow<'_, str> {
    if cell.is_ascii() { trimmed(cell) } else { trimmed(cell).nfc().collect() }
}

/// `cell` behind a quote, if a spreadsheet would run it.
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
