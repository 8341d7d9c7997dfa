//! Sizes, times and counts as people write them.

use std::time::Duration;

use crate::error::{Error, Result};

/// Reads a size such as `512M`, `2GB` or `1.5 GiB`.
pub fn parse_size(text: &str) -> Result<usize> {
    let (number, unit) = split_unit(text);
    let scale = match unit.trim_end_matches('b') {
        "" => Some(1.0),
        "k" => Some(1e3),
        "m" => Some(1e6),
        "g" => Some(1e9),
        "t" => Some(1e12),
        "ki" => Some(1024.0),
        "mi" => Some(1024_f64.powi(2)),
        "gi" => Some(1024_f64.powi(3)),
        "ti" => Some(1024_f64.powi(4)),
        _ => None,
    };
    match (number, scale) {
        (Some(number), Some(scale)) => Ok((number * scale) as usize),
        _ => Err(Error::input(format!("`{text}` is not a size such as 512M or 2G"))),
    }
}

/// Reads a time such as `90s`, `500ms`, `20m` or `1.5h`. A plain number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration> {
    let (number, unit) = split_unit(text);
    let scale = match unit.as_str() {
        "ms" => Some(1e-3),
        "" | "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        "d" => Some(86_400.0),
        _ => None,
    };
    let time = number.zip(scale).and_then(|(number, scale)| Duration::try_from_secs_f64(number * scale).ok());
    time.ok_or_else(|| Error::input(format!("`{text}` is not a time such as 90s, 20m or 2h")))
}

fn split_unit(text: &str) -> (Option<f64>, String) {
    let text = text.trim();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    (number.parse().ok(), unit.trim().to_lowercase())
}

/// A number of bytes, to two figures or more.
pub fn size_text(bytes: usize) -> String {
    let units = [(1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    match units.into_iter().find(|&(scale, _)| bytes as f64 >= scale) {
        Some((scale, unit)) if bytes as f64 >= 10.0 * scale => format!("{:.0} {unit}", bytes as f64 / scale),
        Some((scale, unit)) => format!("{:.1} {unit}", bytes as f64 / scale),
        None => format!("{bytes} bytes"),
    }
}

/// A count with commas between the thousands.
pub fn count_text(count: impl ToString) -> String {
    let mut text = count.to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// `1 game`, `2,315 games`.
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", count_text(count), if count == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_in_decimal_and_binary_units() {
        let sizes = ["512M", "2GB", "1.5 GiB", "900"].map(|text| parse_size(text).unwrap());
        assert_eq!(sizes, [512_000_000, 2_000_000_000, 3 << 29, 900]);
        assert!(parse_size("lots").is_err() && parse_size("-1G").is_err());
    }

    #[test]
    fn counts_group_their_thousands() {
        assert_eq!([7, 999, 7920, 1_234_567].map(count_text), ["7", "999", "7,920", "1,234,567"]);
    }
}
