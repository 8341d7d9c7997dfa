//! The values of options, as people write them.

use std::path::PathBuf;
use std::time::Duration;

/// An amount of memory.
#[derive(Clone, Copy)]
pub enum Memory {
    Bytes(usize),
    /// A fraction of all the memory that there is.
    Share(f64),
}

/// Reads a size, or a share such as `1/8`.
pub fn parse_memory(text: &str) -> Result<Memory, String> {
    let Some((part, whole)) = text.split_once('/') else { return parse_size(text).map(Memory::Bytes) };
    match (part.parse::<u32>(), whole.parse()) {
        (Ok(part), Ok(whole)) if (1..=whole).contains(&part) => {
            Ok(Memory::Share(f64::from(part) / f64::from(whole)))
        }
        _ => Err(format!("`{text}` is not a share such as 1/8")),
    }
}

/// Reads a size such as `512M`, `2GB` or `1.5 GiB`.
fn parse_size(text: &str) -> Result<usize, String> {
    let bytes = parse_size::parse_size(with_whole_part(text))
        .map_err(|_| format!("`{text}` is not a size such as 512M or 2G"))?;
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}

/// Reads a time such as `90s`, `500ms`, `20m` or `1h 30m`. A plain number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let unit = if text.contains(char::is_alphabetic) { "" } else { "s" };
    humantime::parse_duration(&(with_whole_part(text).to_lowercase() + unit))
        .map_err(|_| format!("`{text}` is not a time such as 90s, 20m or 2h"))
}

/// `.5` as `0.5`.
fn with_whole_part(text: &str) -> String {
    text.trim().strip_prefix('.').map_or_else(|| text.trim().into(), |fraction| format!("0.{fraction}"))
}

/// Reads a value that counts something.
pub fn at_least_one(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count >= 1).ok_or("it must be a whole number from 1 up")
}

/// Reads the path of a chart.
pub fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case("svg") => {
            Err("charts are SVG, so the name should end in .svg")
        }
        _ => Ok(path),
    }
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
    fn times_read_with_fractions_and_in_any_case() {
        let times = ["90", "0.25", ".5S", "1.5h", "20M", "2 min", "500ms", "1d", "0"]
            .map(|text| parse_duration(text).unwrap().as_secs_f64());
        assert_eq!(times, [90.0, 0.25, 0.5, 5400.0, 1200.0, 120.0, 0.5, 86_400.0, 0.0]);
        assert!(
            parse_duration("soon").is_err() && parse_duration("-1").is_err() && parse_duration("").is_err()
        );
    }
}
