//! `deduce licences`

use clap::Args;
use deduce::Result;
use deduce::files::LICENCES;

use super::Exit;
use crate::output::Output;

/// Print the licences of the program, its word lists and its dependencies
#[derive(Args)]
#[command(after_help = "Example:\n  deduce licences")]
pub struct Licences;

impl Licences {
    pub fn run(self, output: Output) -> Result<Exit> {
        output.result(&serde_json::json!({"text": LICENCES}), || LICENCES.into())?;
        Ok(Exit::Done)
    }
}
