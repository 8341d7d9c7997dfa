//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, Write};

use deduce::{Error, ErrorKind, Result};
use serde::Serialize;

/// Where a command's result goes, and in which form.
#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
    /// Whether standard output is taken, so that it goes to standard error.
    pub is_aside: bool,
}

impl Output {
    /// Prints whichever form was asked for.
    pub fn result(self, result: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        let text = if self.json { serde_json::to_string(result).map_err(unwritten)? + "\n" } else { text() };
        if self.is_aside {
            note(text.trim_end());
            return Ok(());
        }
        print(&text)
    }
}

/// Writes to standard output. A reader that has gone away is no error.
pub fn print(text: &str) -> Result<()> {
    try_print(text).map(drop)
}

/// Writes to standard output, and says whether the reader is still there.
pub fn try_print(text: &str) -> Result<bool> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(cause) => Err(unwritten(cause)),
    }
}

pub fn unwritten(cause: impl Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write the output: {cause}"))
}

/// Writes a line to standard error, if that is still open.
pub fn note(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}
