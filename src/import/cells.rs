//! Numbers and dates as spreadsheets write them.
//!
//! One cell can be ambiguous, as 1,250 and 03/04/2020 are. So a column is read as a whole, in each
//! of the styles, and only the styles that fit all its cells count.

use chrono::{Datelike, NaiveDate, NaiveTime, Timelike};

/// One way to write the cells of a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
    /// 31/12/2020, and every date that starts with its year or names its month.
    DayFirst,
    /// 12/31/2020, and every date that starts with its year or names its month.
    MonthFirst,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::Point, Self::Comma, Self::DayFirst, Self::MonthFirst];

    pub fn is_date(self) -> bool {
        matches!(self, Self::DayFirst | Self::MonthFirst)
    }

    /// The value of `cell` and its unit, such as `kg` or `$`. A date is the number YYYYMMDD.hhmmss.
    pub fn read(self, cell: &str) -> Option<(f64, String)> {
        if !self.is_date()
            && let Ok(whole) = cell.parse::<u64>()
        {
            return Some((whole as f64, String::new()));
        }
        self.digits(cell).and_then(|(digits, unit)| Some((digits.parse().ok()?, unit)))
    }

    /// The value of `cell`, if that is a number with no unit but `%`.
    pub fn weight(self, cell: &str) -> Option<f64> {
        self.read(cell).filter(|(_, unit)| ["", "%"].contains(&unit.as_str())).map(|(value, _)| value)
    }

    /// The value of `cell` in plain digits, which lose no precision, and its unit.
    pub fn digits(self, cell: &str) -> Option<(String, String)> {
        match self {
            Self::Point => number(cell, '.', ','),
            Self::Comma => number(cell, ',', '.'),
            Self::DayFirst | Self::MonthFirst => {
                Some((date(cell, self == Self::DayFirst)?.to_string(), String::new()))
            }
        }
    }
}

/// Whether `cell` is a number or a date in any style.
pub fn is_value(cell: &str) -> bool {
    cell.contains(char::is_numeric) && Style::ALL.iter().any(|style| style.read(cell).is_some())
}

/// Whether `cell` is a [weight](Style::weight) with either decimal sign.
pub fn is_number(cell: &str) -> bool {
    Style::Point.weight(cell).or_else(|| Style::Comma.weight(cell)).is_some()
}

fn number(cell: &str, point: char, separator: char) -> Option<(String, String)> {
    let narrow = |c: char| match c {
        '−' | '–' => '-',
        // The wide forms of ASCII, which East Asian keyboards type.
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        c => c,
    };
    let cell: String = cell.chars().map(narrow).collect();
    // Accountants put negative numbers in brackets.
    let bracketed = cell.strip_prefix('(').and_then(|cell| cell.strip_suffix(')'));
    let cell = bracketed.unwrap_or(&cell);
    let (first, last) =
        (cell.find(|c: char| c.is_ascii_digit() || c == point)?, cell.rfind(|c: char| c.is_ascii_digit())?);
    let (before, digits, after) = (&cell[..first], cell.get(first..=last)?, &cell[last + 1..]);
    let unit = format!("{before}{after}").replace(['-', '+', ' ', '\''], "");
    if before.contains(char::is_alphanumeric) || unit.chars().count() > 4 {
        return None;
    }

    let (whole, fraction) = digits.split_once(point).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split([separator, ' ', '\'', '’']).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !is_grouped {
        return None;
    }
    let plain = if fraction.is_empty() { groups.concat() } else { format!("{}.{fraction}", groups.concat()) };
    let value: f64 = plain.parse().ok().filter(|value: &f64| value.is_finite())?;
    let era = unit.replace('.', "").to_lowercase();
    let is_negative = bracketed.is_some()
        || before.contains('-')
        || after.ends_with('-')
        || ["bc", "bce"].contains(&era.as_str());
    let unit = if ["bc", "bce", "ad", "ce"].contains(&era.as_str()) { String::new() } else { unit };
    Some((if is_negative && value != 0.0 { format!("-{plain}") } else { plain }, unit))
}

fn date(cell: &str, day_first: bool) -> Option<f64> {
    let cell = cell.to_lowercase();
    let runs = cell.as_bytes().chunk_by(|a, b| {
        a.is_ascii_digit() == b.is_ascii_digit() && a.is_ascii_alphabetic() == b.is_ascii_alphabetic()
    });
    let words = runs.filter(|run| run[0].is_ascii_alphanumeric()).filter_map(|run| str::from_utf8(run).ok());
    let words: Vec<&str> =
        words.filter(|word| !["t", "z", "utc", "st", "nd", "rd", "th"].contains(word)).collect();
    let (text, formats) = match words.len() {
        2 if !cell.contains(['.', ',']) || cell.starts_with(char::is_alphabetic) => {
            (format!("1 {}", words.join(" ")), ["%d %B %Y", "%d %Y %B", "%d %Y %m"].as_slice())
        }
        3.. if day_first => {
            (words.join(" "), ["%Y %m %d", "%Y %B %d", "%B %d %Y", "%d %B %Y", "%d %m %Y"].as_slice())
        }
        3.. => (words.join(" "), ["%Y %m %d", "%Y %B %d", "%B %d %Y", "%d %B %Y", "%m %d %Y"].as_slice()),
        _ => return None,
    };
    let text = text.replace("sept ", "sep ");
    let has_whole_year = |(date, _): &(NaiveDate, &str)| {
        words.contains(&date.year().to_string().as_str()) && date.year() >= 1000
    };
    let (date, rest) = formats
        .iter()
        .find_map(|format| NaiveDate::parse_and_remainder(&text, format).ok().filter(has_whole_year))?;
    let mut times = [" %I %M %S %p", " %I %M %p", " %H %M %S", " %H %M"]
        .iter()
        .map(|format| NaiveTime::parse_and_remainder(rest, format));
    let time = if rest.is_empty() { NaiveTime::MIN } else { times.find_map(Result::ok)?.0 };
    let digits = |high: u32, middle: u32, low: u32| f64::from(high * 10_000 + middle * 100 + low);
    Some(
        digits(date.year().try_into().ok()?, date.month(), date.day())
            + digits(time.hour(), time.minute(), time.second()) / 1e6,
    )
}
