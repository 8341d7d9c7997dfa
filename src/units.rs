//! Sizes and counts as messages show them.

/// A number of bytes, to two figures or more.
pub fn size_text(bytes: u64) -> String {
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
    fn counts_group_their_thousands() {
        assert_eq!([7, 999, 7920, 1_234_567].map(count_text), ["7", "999", "7,920", "1,234,567"]);
    }
}
