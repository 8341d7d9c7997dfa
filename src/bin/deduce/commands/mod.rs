//! A file for each command.

pub mod bench;
pub mod convert;
pub mod eval;
pub mod hint;
pub mod info;
mod interactive;
pub mod licences;
pub mod list;
pub mod matrix;
pub mod merge;
pub mod play;
pub mod rank;
pub mod review;
pub mod score;
pub mod shell;
pub mod solve;
pub mod verify;

use deduce::Status;

const EXIT_CODES: &str =
    "0: done. 1: the answer is no. 2: bad usage or input. 3: stopped early, with the best so far.";

/// How a command ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// The answer is no.
    No = 1,
    BadInput = 2,
    Stopped = 3,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Optimal | Status::Partial => Self::Done,
            Status::Impossible => Self::No,
            _ => Self::Stopped,
        }
    }
}
