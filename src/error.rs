//! The one error type of the crate.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A `Result` whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, as one line that names the cause.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    setting: Option<Setting>,
}

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A word, list, option or file that cannot be understood.
    Input,
    /// A file could not be read or written.
    Io,
    /// A job beyond a stated limit.
    TooLarge,
    /// Rows that no answer fits.
    Contradiction,
    /// A tree or proof that does not establish what it claims.
    Invalid,
    /// The time ran out on a job that has no partial result.
    Stopped,
    /// A [`Strategy`](crate::Strategy) of your own has failed, for a reason of its own.
    Strategy,
}

/// Something that the caller chooses. An [`Error`] or a [`Note`](crate::results::Note) can point to one, which
/// each program then calls by its own name for it, such as a flag or a keyword.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setting {
    /// The game, or the puzzle that a file is read for.
    Game,
    /// [`Recipe::guesses`](crate::Recipe::guesses).
    Guesses,
    /// [`Recipe::name`](crate::Recipe::name).
    Name,
    /// [`Recipe::compare`](crate::Recipe::compare).
    Compare,
    /// [`Recipe::length`](crate::Recipe::length).
    Length,
    /// [`Recipe::column`](crate::Recipe::column).
    Column,
    /// [`Recipe::weights`](crate::Recipe::weights).
    Weights,
    /// [`Recipe::weight_column`](crate::Recipe::weight_column).
    WeightColumn,
    /// [`Recipe::digraphs`](crate::Recipe::digraphs).
    Digraphs,
    /// [`Recipe::same`](crate::Recipe::same).
    Same,
    /// [`Recipe::encoding`](crate::Recipe::encoding).
    Encoding,
    /// [`Puzzle::with_max_guesses`](crate::Puzzle::with_max_guesses).
    MaxGuesses,
    /// [`Puzzle::with_first`](crate::Puzzle::with_first).
    First,
    /// [`RankOptions::by`](crate::RankOptions::by).
    By,
    /// [`RankOptions::words`](crate::RankOptions::words).
    Words,
    /// [`RankOptions::only`](crate::RankOptions::only).
    Only,
    /// [`Engine::with_memory`](crate::Engine::with_memory).
    Memory,
    /// The count of [`Boards::new`](crate::boards::Boards::new).
    Boards,
    /// The secret of [`Question::played`](crate::Question::played).
    Secret,
    /// [`Recipe::filters`](crate::Recipe::filters).
    Where,
    /// [`Recipe::pattern`](crate::Recipe::pattern).
    Pattern,
    /// [`Recipe::has`](crate::Recipe::has).
    Has,
    /// What "optimal" means.
    Minimize,
    /// The tree to start from.
    Start,
    /// The feedback rule of a list.
    Rule,
    /// The file that has a game as a matrix.
    Matrix,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// An error of your own, such as a [`Strategy`](crate::Strategy) may return.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), setting: None }
    }

    /// The setting that can put this right, if there is one.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }

    pub(crate) fn see(self, setting: Setting) -> Self {
        Self { setting: Some(setting), ..self }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn io(action: &str, path: &std::path::Path, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {action} {}: {cause}", path.display()))
    }

    /// Says where the fault lies, such as a file or a line.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Blames the tree or proof that held the fault, rather than the user's command.
    pub(crate) fn into_invalid(self) -> Self {
        Self { kind: ErrorKind::Invalid, ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
