//! The library's errors and notes, with each setting called by its flag.

use std::fmt::Display;

use deduce::results::Note;
use deduce::{Error, ErrorKind, Question, Setting};

/// An error in what was typed.
pub fn bad_input(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, message)
}

/// Refuses the first of these `flags` that was given, if `question` is about several boards.
pub fn refuse_with_boards(question: &Question, flags: &[(&str, bool)]) -> Result<(), Error> {
    match flags.iter().find(|(_, is_given)| *is_given && question.boards > Some(1)) {
        Some((flag, _)) => Err(bad_input(format!("{flag} does not combine with --boards"))),
        None => Ok(()),
    }
}

/// Says where the fault lies, such as in a file or an option.
pub fn within(place: impl Display, cause: &Error) -> Error {
    Error::new(cause.kind(), format!("{place}: {}", error(cause)))
}

pub fn error(error: &Error) -> String {
    harmless(&format!("{error}{}", see(error.setting())))
}

pub fn note(note: &Note) -> String {
    match (note.setting, &note.value) {
        (Some(setting), Some(value)) => format!("{}: {} {value}", note.text, flag(setting)),
        (setting, _) => format!("{note}{}", see(setting)),
    }
}

/// `text` with control characters spelled out, so that a file cannot steer the terminal.
pub fn harmless(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

fn see(setting: Option<Setting>) -> String {
    setting.map_or(String::new(), |setting| format!(" (see {})", flag(setting)))
}

/// Each flag has the name that its setting serialises as.
fn flag(setting: Setting) -> String {
    format!("--{}", serde_json::json!(setting).as_str().unwrap_or_default().replace('_', "-"))
}
