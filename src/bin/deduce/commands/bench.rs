//! `deduce bench`

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use deduce::files::{check_outputs, save};
use deduce::results::Exercises;
use deduce::{BenchOptions, Benchmark, Error, ErrorKind, Game, Result, Source};

use super::Exit;
use crate::options::GameOptions;
use crate::options::values::svg_path;
use crate::output::{Output, unwritten};
use crate::report::{benchmark, plot};

/// Check that the kernels agree, then time each beside its naive version
#[derive(Args)]
#[command(after_help = "Without a game, it uses wordle-2021, whose lists other programs are timed on.\n\n\
    Examples:\n  deduce bench\n  deduce bench --game english:7 --workload minimax --plot speed.svg\n  \
    deduce bench --json > before.json; deduce bench --baseline before.json")]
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
    /// Compare with the --json of an earlier run, and exit with 1 if a job has become slower
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// How much more time a job may take than in the baseline
    #[arg(long, value_name = "PERCENT", default_value = "10%", value_parser = parse_percent, requires = "baseline")]
    slowdown: f64,
    /// Write the positions that scores are timed on, with their best guesses, as JSON
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    positions: Option<PathBuf>,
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
        let outputs: Vec<_> =
            [&self.plot, &self.csv, &self.positions].into_iter().filter_map(Option::as_deref).collect();
        let mut inputs = self.game.inputs();
        inputs.extend(self.baseline.as_deref());
        check_outputs(&outputs, &inputs)?;
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?;

        let mut options = BenchOptions::default();
        options.kernel = self.kernel;
        options.workloads = self.workload;
        options.least_time = Duration::from_millis(self.milliseconds.into());
        let found = Benchmark::run(&game, &options)?;
        let found =
            baseline.iter().try_fold(found, |found, baseline| found.against(baseline, self.slowdown))?;
        let positions = || serde_json::to_vec(&Exercises::of(&game, &options)?).map_err(unwritten);
        let outcomes = [
            Some(output.result(&found, || benchmark::render(&game, &found, baseline.as_ref()))),
            self.plot.map(|path| save(path, plot::gains(&game, &found)?)),
            self.csv.map(|path| save(path, found.to_csv())),
            self.positions.map(|path| save(path, positions()?)),
        ];
        let exit = if found.changes.iter().any(|change| change.slower) { Exit::No } else { Exit::Done };
        outcomes.into_iter().flatten().collect::<Result<()>>().map(|()| exit)
    }
}

fn read_baseline(path: &Path) -> Result<Benchmark> {
    serde_json::from_str(&Source::read(path)?.text()?).map_err(|cause| {
        Error::new(
            ErrorKind::Input,
            format!("{} is not what `deduce bench --json` prints: {cause}", path.display()),
        )
    })
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim().trim_end_matches('%').parse().ok().filter(|percent: &f64| *percent >= 0.0);
    percent.map(|percent| percent / 100.0).ok_or("it must be a percentage such as 10%")
}
