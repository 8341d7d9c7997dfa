//! `deduce bench`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use deduce::files::{check_outputs, save};
use deduce::{BenchOptions, Benchmark, Game, Result};

use super::Exit;
use crate::options::GameOptions;
use crate::options::values::svg_path;
use crate::output::Output;
use crate::report::{benchmark, plot};

/// Check that the kernels agree, then time each beside its naive version
#[derive(Args)]
#[command(after_help = "Without a game, it uses wordle-2021, whose lists other programs are timed on.\n\n\
    Examples:\n  deduce bench\n  deduce bench --game english:7 --workload minimax --plot speed.svg")]
pub struct Bench {
    /// Only the workloads whose name has this in it, such as entropy, partition or "in play"; repeat it for more
    #[arg(short, long, value_name = "TEXT")]
    workload: Vec<String>,
    /// Only this SIMD kernel, beside the naive loops [default: all that the CPU has]
    #[arg(long, value_name = "NAME")]
    kernel: Option<String>,
    /// The least time to spend on each measurement
    #[arg(long, value_name = "N", default_value_t = 100)]
    milliseconds: u16,
    /// Write a chart of each kernel's gain over the naive loop, as SVG
    #[arg(long, value_name = "FILE", value_parser = svg_path, help_heading = "Output")]
    plot: Option<PathBuf>,
    /// Write every measurement
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
}

impl Bench {
    pub fn run(self, output: Output) -> Result<Exit> {
        let game: Game = self.game.or_game("wordle-2021").load()?.puzzle.game().clone();
        let outputs: Vec<_> = [&self.plot, &self.csv].into_iter().filter_map(Option::as_deref).collect();
        check_outputs(&outputs, &self.game.inputs())?;

        let mut options = BenchOptions::default();
        options.kernel = self.kernel;
        options.workloads = self.workload;
        options.least_time = Duration::from_millis(self.milliseconds.into());
        let found = Benchmark::run(&game, &options)?;
        let outcomes = [
            Some(output.result(&found, || benchmark::render(&game, &found))),
            self.plot.map(|path| save(path, plot::gains(&game, &found)?)),
            self.csv.map(|path| save(path, found.to_csv())),
        ];
        outcomes.into_iter().flatten().collect::<Result<()>>().map(|()| Exit::Done)
    }
}
