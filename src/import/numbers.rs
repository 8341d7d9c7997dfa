//! A column of a table as exact numbers: amounts, dates or ordered categories.

use bigdecimal::{BigDecimal, RoundingMode};

use super::cells::Style;
use super::sheet::{MEMBER, Sheet};
use crate::error::{Result, Setting};
use crate::game::attributes::{Compare, decimal};

/// Each cell's number, or nothing for an empty one.
type Numbers = Vec<Option<BigDecimal>>;

/// Whether `cell` only says that there is no value.
pub fn is_unknown(cell: &str) -> bool {
    let unknown =
        ["", "n/a", "#n/a", "na", "n.a.", "none", "null", "nan", "unknown", "tbd", "?", "-", "–", "—"];
    unknown.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// The value of `cell` and its unit, with any word for thousands, millions and so on multiplied in.
pub fn amount(style: Style, cell: &str) -> Option<(BigDecimal, String)> {
    let number = cell.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    // A small m or t is metres or tonnes, unless the amount is money.
    let is_money = cell.contains(['$', '€', '£', '¥', '₹', '₩']);
    let power = match &cell[number.len()..] {
        "m" | "t" if !is_money => 0,
        word => match word.to_lowercase().as_str() {
            "k" | "thousand" => 3,
            "m" | "mn" | "mil" | "million" => 6,
            "b" | "bn" | "billion" => 9,
            "t" | "tn" | "trillion" => 12,
            _ => 0,
        },
    };
    let (value, unit) = exact(style, if power > 0 && !style.is_date() { number.trim_end() } else { cell })?;
    Some((value * BigDecimal::new(1.into(), -power), unit))
}

fn exact(style: Style, cell: &str) -> Option<(BigDecimal, String)> {
    style.digits(cell).and_then(|(digits, unit)| Some((decimal(&digits)?, unit)))
}

/// The length or the mass in `cell`, such as `90cm`, `1m74` or `5'11"`, in metres or kilograms.
pub fn measure(style: Style, cell: &str) -> Option<(BigDecimal, String)> {
    /// Each unit's names, its size, what that is in, and the unit of a bare number after it.
    const UNITS: [(&str, &str, &str, &str); 10] = [
        ("km", "1000", "m", ""),
        ("m", "1", "m", "cm"),
        ("cm", "0.01", "m", ""),
        ("mm", "0.001", "m", ""),
        ("ft ' ′ ’", "0.3048", "m", "in"),
        ("in \" '' ″ ”", "0.0254", "m", ""),
        ("t", "1000", "kg", ""),
        ("kg", "1", "kg", ""),
        ("g", "0.001", "kg", ""),
        ("lb lbs", "0.45359237", "kg", ""),
    ];
    let is_digit = |c: char| c.is_ascii_digit() || ".,".contains(c);
    let (mut rest, mut sum, mut kind, mut implied) = (cell, BigDecimal::default(), None, "");
    while !rest.is_empty() {
        let (digits, after) = rest.split_at(rest.find(|c| !is_digit(c)).unwrap_or(rest.len()));
        let (name, later) = after.split_at(after.find(is_digit).unwrap_or(after.len()));
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(implied);
        let &(_, size, base, next) =
            UNITS.iter().find(|(names, ..)| names.split(' ').any(|own| own == name))?;
        // `1m5` can mean five centimetres or fifty.
        if *kind.get_or_insert(base) != base
            || after.is_empty() && name == "cm" && digits.len() != 2
            || style.is_date()
        {
            return None;
        }
        sum += exact(style, digits)?.0 * decimal(size)?;
        (rest, implied) = (later, next);
    }
    Some((sum, kind?.into()))
}

/// The number before a label, as in `01. Harbour`.
fn ordinal(cell: &str) -> Option<BigDecimal> {
    let label = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_labelled = label
        .trim_start()
        .strip_prefix(['.', ')', ':', '-', '–'])
        .is_some_and(|label| label.trim_start().starts_with(char::is_alphabetic) || label.starts_with(' '));
    decimal(&cell[..cell.len() - label.len()]).filter(|_| is_labelled)
}

impl Sheet {
    /// The numbers of `column`, for a `rule`. With a `scale`, each cell's number is its place on the scale.
    pub(super) fn numbers(&self, column: usize, rule: Compare, scale: &[String]) -> Result<Numbers> {
        let cell = |row: usize| self.cell(&self.rows[row], column).replace(MEMBER, ", ");
        if !scale.is_empty() {
            let place = |cell: &str| {
                Some(BigDecimal::from(
                    scale.iter().position(|step| step.to_lowercase() == cell.to_lowercase())? as u64 + 1,
                ))
            };
            let fault = |row| {
                self.fault(row, column, format!("`{}` is not one of {}", cell(row), scale.join(", ")))
                    .see(Setting::Compare)
            };
            return self.each_number(column, rule, place).map_err(fault);
        }
        let in_style = |style: Style, read: fn(Style, &str) -> Option<(BigDecimal, String)>| {
            let (mut unit, takes_years) =
                (None, style.is_date() && matches!(rule, Compare::Year | Compare::Close));
            self.each_number(column, rule, |cell| {
                let (value, _) =
                    read(style, cell).filter(|(_, own)| unit.get_or_insert_with(|| own.clone()) == own)?;
                Some(if takes_years {
                    (value * BigDecimal::new(1.into(), 4)).with_scale_round(0, RoundingMode::Floor)
                } else {
                    value
                })
            })
        };
        // Where all cells have one unit, its size matters only to a distance.
        let read = |style| match in_style(style, exact) {
            Ok(numbers) if rule != Compare::Close => Ok(numbers),
            plain => in_style(style, amount)
                .or_else(|row| plain.map_err(|other| row.max(other)))
                .or_else(|row| in_style(style, measure).map_err(|other| row.max(other))),
        };
        let mut readings = Style::ALL.map(read);
        if self.has_decimal_commas {
            readings.swap(0, 1);
        }
        if let [Err(_), Err(_), Ok(day_first), Ok(month_first)] = &readings
            && let Some(row) = (0..self.rows.len()).find(|&row| day_first[row] != month_first[row])
        {
            let fault = format!(
                "`{}` can be read day first or month first; write dates as 2020-12-31, or use the rule `year`",
                cell(row)
            );
            return Err(self.fault(row, column, fault));
        }
        let row = readings.iter().filter_map(|reading| reading.as_ref().err()).max().copied().unwrap_or(0);
        let labelled = || self.each_number(column, rule, ordinal).ok().filter(|_| rule.is_numeric());
        readings.into_iter().flatten().next().or_else(labelled).ok_or_else(|| {
            let fault = format!(
                "`{}` is not a number or a date like the others, in their unit, as `{}` needs; empty the cell if it is unknown, \
                list the categories as in order:low<high, or change the rule",
                cell(row),
                rule.name()
            );
            self.fault(row, column, fault).see(Setting::Compare)
        })
    }

    /// What `read` makes of each cell, or else the first row that it does not fit.
    fn each_number(
        &self,
        column: usize,
        rule: Compare,
        mut read: impl FnMut(&str) -> Option<BigDecimal>,
    ) -> Result<Numbers, usize> {
        let number = |(row, cell): (usize, &str)| match read(cell) {
            None if cell.is_empty() || rule.is_numeric() && is_unknown(cell) => Ok(None),
            number => number.map(Some).ok_or(row),
        };
        self.cells(column).enumerate().map(number).collect()
    }
}

/// `number` as files hold it.
pub fn stored(number: &BigDecimal) -> String {
    number.normalized().to_plain_string()
}
