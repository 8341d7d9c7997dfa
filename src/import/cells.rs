//! Numbers and dates as spreadsheets write them.
//!
//! One cell can be ambiguous, as 1,250 and 03/04/2020 are. So a column is read as a whole, in each
//! of the styles, and only the styles that fit all its cells count.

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
        self.digits(cell).and_then(|(digits, unit)| Some((digits.parse().ok()?, unit)))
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
    Style::ALL.iter().any(|style| style.read(cell).is_some())
}

fn number(cell: &str, point: char, separator: char) -> Option<(String, String)> {
    let cell = cell.replace(['−', '–'], "-");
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
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let cell = cell.to_lowercase();
    let words = cell.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let mut named = None;
    for word in words.filter(|word| !["t", "z", "utc", "am", "pm", "st", "nd", "rd", "th"].contains(word)) {
        named = Some(MONTHS.iter().position(|month| word.len() >= 3 && month.starts_with(word))? as u32 + 1);
    }
    let fields: Vec<&str> =
        cell.split(|c: char| !c.is_ascii_digit()).filter(|field| !field.is_empty()).collect();
    let field = |at: usize| fields.get(at)?.parse::<u32>().ok();
    let year_at = (0..3).find(|&at| fields.get(at).is_some_and(|field| field.len() == 4))?;
    let (month, day, time_at) = match (named, year_at) {
        (Some(month), 0) => (month, field(1).unwrap_or(1), 2),
        (Some(month), 1) => (month, field(0)?, 2),
        (None, 0) if fields.len() == 2 && !cell.contains(['.', ',']) => (field(1)?, 1, 2),
        (None, 0) => (field(1)?, field(2)?, 3),
        (None, 2) if day_first => (field(1)?, field(0)?, 3),
        (None, 2) => (field(0)?, field(1)?, 3),
        _ => return None,
    };
    let [mut hour, minute, second] = [0, 1, 2].map(|at| field(time_at + at).unwrap_or(0));
    if cell.ends_with("am") || cell.ends_with("pm") {
        hour = hour % 12 + if cell.ends_with("pm") { 12 } else { 0 };
    }
    if !(1..=12).contains(&month) || !(1..=31).contains(&day) || hour > 24 || minute > 59 || second > 60 {
        return None;
    }
    let time = f64::from(hour * 10_000 + minute * 100 + second) / 1e6;
    Some(f64::from(field(year_at)? * 10_000 + month * 100 + day) + time)
}
