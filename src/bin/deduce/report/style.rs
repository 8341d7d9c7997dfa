//! The few styles that reports use. The output stream strips them where they are not wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn bold(text: impl Display) -> String {
    styled(Style::new().bold(), text)
}

pub fn dim(text: impl Display) -> String {
    styled(Style::new().dimmed(), text)
}

pub fn good(text: impl Display) -> String {
    styled(AnsiColor::Green.on_default().bold(), text)
}

pub fn caution(text: impl Display) -> String {
    styled(AnsiColor::Yellow.on_default().bold(), text)
}

pub fn bad(text: impl Display) -> String {
    styled(AnsiColor::Red.on_default().bold(), text)
}

pub fn accent(text: impl Display) -> String {
    styled(AnsiColor::Cyan.on_default(), text)
}

/// Labels and their values, one pair a line, with the values lined up.
pub fn fields(fields: &[(&str, String)]) -> String {
    let width = fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    fields.iter().map(|(label, value)| format!("{}  {value}\n", dim(format!("{label:width$}")))).collect()
}
