//! The command line: a file for each command, which parses, validates, calls and renders.
//!
//! This module is public only so that the binary can reach it. It is not part of the library's API.

mod bench;
mod convert;
mod dialogue;
mod eval;
mod game_options;
mod hint;
mod info;
mod interactive;
mod list;
mod long_run;
mod merge;
mod output;
mod play;
mod progress;
mod puzzle_options;
mod rank;
mod review;
mod run_options;
mod safe;
mod score;
mod shell;
mod solve;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::ErrorKind;
use crate::report::style;
use output::Output;

/// Provably optimal strategies for Wordle and other guessing games
#[derive(Parser)]
#[command(name = "deduce", version, max_term_width = 100)]
#[command(after_help = "Example:\n  deduce solve --game wordle-2021")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object instead of text
    #[arg(long, global = true, help_heading = "Output")]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Verify(verify::Verify),
    Merge(merge::Merge),
    Eval(eval::Eval),
    Rank(rank::Rank),
    Hint(hint::Hint),
    Review(review::Review),
    Play(play::Play),
    Convert(convert::Convert),
    Score(score::Score),
    Info(info::Info),
    List(list::List),
    Bench(bench::Bench),
    Completions(shell::Completions),
    Man(shell::Man),
}

const EXIT_CODES: &str =
    "0: done. 1: the answer is no. 2: bad usage or input. 3: stopped early, with the best so far.";

/// How a command ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Exit {
    Done = 0,
    /// The answer is no.
    No = 1,
    BadInput = 2,
    Stopped = 3,
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let output = Output { json };
    let outcome = match command {
        Command::Solve(command) => command.run(output),
        Command::Verify(command) => command.run(output),
        Command::Eval(command) => command.run(output),
        Command::Rank(command) => command.run(output),
        Command::List(command) => command.run(output),
        Command::Bench(command) => command.run(output),
        Command::Merge(command) => command.run(output),
        Command::Score(command) => command.run(output),
        Command::Info(command) => command.run(output),
        Command::Hint(command) => command.run(output),
        Command::Review(command) => command.run(output),
        Command::Play(command) => command.run(output),
        Command::Convert(command) => command.run(output),
        Command::Completions(command) => command.run(Cli::command()),
        Command::Man(command) => command.run(Cli::command()),
    };
    let exit = outcome.unwrap_or_else(|error| {
        output::note(format!("{} {}", style::bad("error:"), output::harmless(&error.to_string())));
        match error.kind() {
            ErrorKind::Contradiction | ErrorKind::Invalid => Exit::No,
            ErrorKind::Stopped => Exit::Stopped,
            ErrorKind::Input | ErrorKind::Io | ErrorKind::TooLarge => Exit::BadInput,
        }
    });
    ExitCode::from(exit as u8)
}
