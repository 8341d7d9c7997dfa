//! The command line, used as a person or a script would use it.

mod harness;
mod refusals;
mod solve;
