//! The values of options, as people write them.

use std::path::PathBuf;
use std::time::Duration;

/// An amount of memory.
#[derive(Clone, Copy)]
pub enum Memory {
    Bytes(usize),
    /// Of all that there is.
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
        _ => Err(format!("`{text}` is not a size such as 512M or 2G")),
    }
}

/// Reads a time such as `90s`, `500ms`, `20m` or `1.5h`. A plain number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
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
    time.ok_or_else(|| format!("`{text}` is not a time such as 90s, 20m or 2h"))
}

fn split_unit(text: &str) -> (Option<f64>, String) {
    let text = text.trim();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    (number.parse().ok(), unit.trim().to_lowercase())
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
}
