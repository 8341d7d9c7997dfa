//! The command line, used as a person or a script would use it.

mod aims;
mod average;
mod boards;
mod claims;
mod eval;
mod explorer;
mod floor;
mod games;
mod harness;
mod honesty;
mod inputs;
mod letters;
mod limits;
mod long_runs;
mod manual;
mod players;
mod refusals;
mod research;
mod rules;
mod safe;
mod solve;
mod stored;
mod streams;
mod today;
mod weights;
