//! `deduce bench`

use std::time::Duration;

use clap::Args;
use deduce::{Benchmark, Result};

use super::Exit;
use crate::output::Output;
use crate::report;

/// Check that the kernels agree, then time each beside its naive version
#[derive(Args)]
#[command(after_help = "Example:\n  deduce bench")]
pub struct Bench {
    /// The least time to spend on each measurement
    #[arg(long, value_name = "N", default_value_t = 100)]
    milliseconds: u16,
}

impl Bench {
    pub fn run(self, output: Output) -> Result<Exit> {
        let benchmark = Benchmark::run(Duration::from_millis(self.milliseconds.into()))?;
        output.result(&benchmark, || report::benchmark::render(&benchmark))?;
        Ok(Exit::Done)
    }
}
