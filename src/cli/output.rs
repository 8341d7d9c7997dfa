//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::error::{Error, Result};

/// Where a command's result goes, and in which form.
#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints whichever form was asked for.
    pub fn result(self, json: impl FnOnce() -> Value, text: impl FnOnce() -> String) -> Result<()> {
        print(&if self.json { format!("{}\n", json()) } else { text() })
    }
}

/// Writes to standard output. A reader that has gone away is no error.
pub fn print(text: &str) -> Result<()> {
    try_print(text).map(drop)
}

/// The same, and says whether the reader is still there.
pub fn try_print(text: &str) -> Result<bool> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(cause) => Err(Error::io("write", Path::new("the output"), cause)),
    }
}

/// Writes a line to standard error, if that is still open.
pub fn note(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// `text` with control characters spelled out, so that a file cannot steer the terminal.
pub fn harmless(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// Reads an option's value that counts something.
pub fn at_least_one(text: &str) -> Result<usize> {
    text.parse()
        .ok()
        .filter(|&count| count >= 1)
        .ok_or_else(|| Error::input("it must be a whole number from 1 up"))
}

/// Reads the path of a chart.
pub fn svg_path(text: &str) -> Result<PathBuf> {
    let path = PathBuf::from(text);
    match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case("svg") => {
            Err(Error::input("charts are SVG, so the name should end in .svg"))
        }
        _ => Ok(path),
    }
}
