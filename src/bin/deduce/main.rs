//! The `deduce` command. It is a client of the library: each command parses, calls and renders.

mod commands;
mod dialogue;
mod messages;
mod options;
mod output;
mod progress;
mod report;
mod signals;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{
    Exit, bench, convert, eval, hint, info, licences, list, matrix, merge, play, rank, review, score, shell,
    solve, verify,
};
use deduce::ErrorKind;
use output::Output;
use report::style;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Provably optimal strategies for Wordle and other guessing games
#[derive(Parser)]
#[command(name = "deduce", version, long_version = env!("DEDUCE_BUILD"), max_term_width = 100)]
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
    Matrix(matrix::Matrix),
    Score(score::Score),
    Info(info::Info),
    List(list::List),
    Bench(bench::Bench),
    #[command(alias = "licenses")]
    Licences(licences::Licences),
    Completions(shell::Completions),
    Man(shell::Man),
}

fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let output = Output { json, is_aside: false };
    signals::survive_file_size_limit();
    let outcome = match command {
        Command::Solve(command) => command.run(output),
        Command::Verify(command) => command.run(output),
        Command::Eval(command) => command.run(output),
        Command::Rank(command) => command.run(output),
        Command::List(command) => command.run(output),
        Command::Bench(command) => command.run(output),
        Command::Licences(command) => command.run(output),
        Command::Merge(command) => command.run(output),
        Command::Matrix(command) => command.run(output),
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
        output::note(format!("{} {}", style::bad("error:"), messages::error(&error)));
        match error.kind() {
            ErrorKind::Contradiction | ErrorKind::Invalid => Exit::No,
            ErrorKind::Stopped => Exit::Stopped,
            _ => Exit::BadInput,
        }
    });
    ExitCode::from(exit as u8)
}
