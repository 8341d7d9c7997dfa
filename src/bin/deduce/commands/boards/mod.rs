//! What the commands do with `--boards`.

pub mod hint;
pub mod play;

use std::path::Path;

use deduce::boards::{Boards, Playbook};
use deduce::{ErrorKind, EvalOptions, Objective, Player, Result, Solver, TreeFormat, save};
use deduce::{Posed, Subject};

use super::Exit;
use super::solve::missing;
use crate::messages::{bad_input, error};
use crate::output::Output;
use crate::progress::watched;
use crate::report::boards::{results, review};
use crate::report::style::bad;

pub fn solve(
    solver: Solver,
    position: &Boards,
    minimize: Objective,
    tree: Option<&Path>,
    output: Output,
) -> Result<Exit> {
    check_format(tree, position)?;
    let solution = watched(solver, |solver| solver.solve_boards(position, minimize))?;
    let printed = output.result(&solution, || results::solution(position, &solution));
    let saved = tree.map(|path| match &solution.playbook {
        Some(playbook) => save(path, playbook.to_bytes()),
        None => missing("strategy", path),
    });
    printed.and(saved.transpose()).map(|_| solution.status.into())
}

pub fn eval(
    solver: Solver,
    position: &Boards,
    (players, options): (&[Player], &EvalOptions),
    tree: Option<&Path>,
    output: Output,
) -> Result<Exit> {
    check_format(tree, position)?;
    watched(solver, |solver| {
        let comparison = solver.evaluate_boards(position, players, options)?;
        output.result(&comparison, || results::comparison(position, &comparison))?;
        if comparison.stopped {
            return Ok(Exit::Stopped);
        }
        tree.map(|path| save(path, solver.playbook(position, &players[0])?.to_bytes())).transpose()?;
        Ok(Exit::Done)
    })
}

fn check_format(tree: Option<&Path>, position: &Boards) -> Result<()> {
    match tree.map(|path| TreeFormat::of(path, position.game())) {
        None | Some(Ok(TreeFormat::Json)) => Ok(()),
        _ => Err(bad_input("with --boards, --tree writes only .json")),
    }
}

pub fn verify(bytes: &[u8], subject: &Subject, output: Output) -> Result<Exit> {
    let read = Playbook::from_bytes(bytes, None);
    let replayed = read.as_ref().map_err(Clone::clone).and_then(|playbook| {
        subject.check(&Posed::Several(playbook.boards().clone()))?;
        Ok((playbook.verify()?, playbook.boards()))
    });
    match replayed {
        Ok((audit, position)) => {
            output.result(&audit, || results::audit(position, &audit))?;
            Ok(if audit.valid { Exit::Done } else { Exit::No })
        }
        Err(fault) if fault.kind() == ErrorKind::Invalid => {
            let game = read.as_ref().ok().and_then(|playbook| playbook.boards().game().title());
            let refusal = serde_json::json!({"valid": false, "game": game, "reason": fault.to_string()});
            output.result(&refusal, || format!("{} {}\n", bad("Invalid strategy:"), error(&fault)))?;
            Ok(Exit::No)
        }
        Err(other) => Err(other),
    }
}

pub fn review(solver: Solver, end: &Boards, output: Output) -> Result<Exit> {
    let found = watched(solver, |solver| solver.review_boards(end))?;
    output.result(&found, || review::render(end, &found))?;
    Ok(Exit::Done)
}
