//! `deduce list`

use clap::Args;
use deduce::Result;
use deduce::results::{Catalogue, Listing};

use super::Exit;
use crate::output::Output;
use crate::report::table::aligned;

/// Show the built-in games and strategies
#[derive(Args)]
#[command(after_help = "Example:\n  deduce list")]
pub struct List;

const OPTIONS: &str = "Every strategy also takes open=A+B (fixed opening guesses), endgame=N (exact play from
N candidates down) and minimize=average|worst. For example: -s entropy:open=salet,endgame=20
";

impl List {
    pub fn run(self, output: Output) -> Result<Exit> {
        let catalogue = Catalogue::built_in();
        let table = |header: &[&str], entries: &[Listing]| {
            let line =
                |entry: &Listing| vec![entry.name.clone(), entry.summary.clone(), entry.options.join(", ")];
            aligned(header, &entries.iter().map(line).collect::<Vec<_>>())
        };
        output.result(&catalogue, || {
            let games = table(&["Game", ""], &catalogue.games);
            format!("{games}\n{}\n{OPTIONS}", table(&["Strategy", "Plays", "Options"], &catalogue.strategies))
        })?;
        Ok(Exit::Done)
    }
}
