//! `deduce verify`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::Exit;
use super::output::{Output, harmless, note};
use super::puzzle_options::PuzzleOptions;
use super::run_options::RunOptions;
use crate::error::{ErrorKind, Result};
use crate::proof::verify_with;
use crate::report::{self, style};
use crate::tree::Tree;

/// Check a tree or a proof from the plain rules, without searching
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce verify wordle.proof\n  deduce verify tree.csv --game wordle-2021"
)]
pub struct Verify {
    /// A proof or a tree. Only trees in other formats than .json need the game options
    file: PathBuf,
    /// The turns played before the tree begins, each as GUESS=FEEDBACK
    #[arg(value_name = "ROW")]
    rows: Vec<String>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    run: RunOptions,
}

impl Verify {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let mut used_options = false;
        let (is_proof, outcome) = self.run.engine()?.run(|| {
            Ok(verify_with(&self.file, None, || {
                used_options = true;
                self.puzzle.puzzle(&self.rows)
            }))
        })?;
        let kind = if is_proof { "proof" } else { "tree" };
        let verdict = match outcome {
            Ok(verdict) => verdict,
            Err(error) if error.kind() == ErrorKind::Invalid => {
                let json =
                    || json!({"valid": false, "kind": kind, "complete": false, "reason": error.to_string()});
                output.result(json, || {
                    let game = self.puzzle.game.name().filter(|_| used_options);
                    let assumed = game.map_or(String::new(), |game| {
                        format!("The file names no game, so it was held against {game} (see --game).\n")
                    });
                    format!(
                        "{} {}\n{assumed}",
                        style::bad(format!("Invalid {kind}:")),
                        harmless(&error.to_string())
                    )
                })?;
                return Ok(Exit::No);
            }
            Err(error) => return Err(error),
        };
        if !used_options && (self.puzzle != PuzzleOptions::default() || !self.rows.is_empty()) {
            note("the file names its own game and rules, so those on the command line were not used");
        }

        let stats = verdict.tree.as_ref().map(Tree::stats);
        let json = || {
            json!({
                "valid": verdict.is_within_limit(),
                "kind": kind,
                "complete": verdict.missing.is_empty(),
                "games": stats.as_ref().map(|stats| stats.games()),
                "worst": stats.as_ref().map(|stats| stats.worst()),
                "total": stats.as_ref().map(|stats| stats.total()),
                "lower_bound": verdict.bound.map(|(_, bound)| bound),
                "minimize": verdict.bound.map(|(objective, _)| objective),
                "optimal": verdict.is_optimal(),
            })
        };
        output.result(json, || report::verdict::render(&verdict))?;
        Ok(if verdict.missing.is_empty() && verdict.is_within_limit() { Exit::Done } else { Exit::No })
    }
}
