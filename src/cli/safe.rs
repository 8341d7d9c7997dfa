//! `deduce rank --by safe`, and the `merge` of its shards.

use std::path::Path;

use serde_json::{Value, json};

use super::Exit;
use super::output::Output;
use super::progress::watched;
use crate::error::Result;
use crate::input::write_atomically;
use crate::report::{ranking, table};
use crate::search::{Engine, Journal, Status};

/// Decides the journal's guesses, prints the `top` safe ones, and writes all of them to `csv`.
pub(super) fn run(
    output: Output,
    engine: Engine,
    journal: &Journal,
    top: Option<usize>,
    csv: Option<&Path>,
) -> Result<Exit> {
    let (puzzle, top) = (&journal.earlier().puzzle, top.unwrap_or(usize::MAX));
    let found = watched(engine, |engine| engine.rank_safe(journal))?;
    let rows = &found.ranking.rows;
    let (status, exit) = match journal.shard {
        _ if found.undecided > 0 => (Status::Stopped, Exit::Stopped),
        Some(_) => (Status::Partial, Exit::Done),
        None if rows.is_empty() => (Status::Impossible, Exit::No),
        None => (Status::Optimal, Exit::Done),
    };
    let json = || {
        let rows = rows.iter().take(top);
        let rows = rows.map(|row| json!({"guesses": [puzzle.game.name(row.guesses[0])], "score": row.score}));
        json!({
            "rows": rows.collect::<Value>(),
            "exhaustive": found.ranking.is_exhaustive,
            "safe": found.ranking.rows.len(),
            "considered": found.considered,
            "undecided": found.undecided,
        })
    };
    let printed = output.result(json, || ranking::render_safe(puzzle, &found, status, top));
    let write =
        |path| write_atomically(path, |out| table::write_csv(out, ranking::lines(puzzle, &found.ranking)));
    printed.and(csv.map_or(Ok(()), write)).and(journal.outcome()).map(|()| exit)
}
