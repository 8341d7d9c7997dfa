//! `deduce list`

use clap::Args;
use serde_json::{Value, json};

use super::Exit;
use super::output::Output;
use crate::error::Result;
use crate::input::GAMES;
use crate::report::table::aligned;
use crate::strategy::KINDS;

/// Show the built-in games and strategies
#[derive(Args)]
#[command(after_help = "Example:\n  deduce list")]
pub struct List;

const OPTIONS: &str = "Every strategy also takes open=A+B (fixed opening guesses), endgame=N (exact play from
N candidates down) and minimize=average|worst. For example: -s entropy:open=salet,endgame=20
";

impl List {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let json = || {
            let games = GAMES.iter().map(|(name, summary)| json!({"name": name, "summary": summary}));
            let kinds = KINDS
                .iter()
                .map(|kind| json!({"name": kind.name, "summary": kind.summary, "options": kind.options}));
            json!({"games": games.collect::<Value>(), "strategies": kinds.collect::<Value>()})
        };
        let text = || {
            let games = GAMES.map(|(name, summary)| vec![name.into(), summary.into()]);
            let kinds =
                KINDS.map(|kind| vec![kind.name.into(), kind.summary.into(), kind.options.join(", ")]);
            format!(
                "{}\n{}\n{OPTIONS}",
                aligned(&["Game", ""], &games),
                aligned(&["Strategy", "Plays", "Options"], &kinds)
            )
        };
        output.result(json, text)?;
        Ok(Exit::Done)
    }
}
