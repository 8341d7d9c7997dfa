//! `deduce eval`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use deduce::{EvalOptions, Objective, Player, Posed, Result, TreeFormat, check_outputs, save};

use super::{Exit, boards};
use crate::messages::{bad_input, refuse_with_boards};
use crate::options::values::{at_least_one, parse_duration, svg_path};
use crate::options::{MachineOptions, PuzzleOptions, Sweep};
use crate::output::Output;
use crate::progress::watched;
use crate::report::{evaluation, plot};

/// Play strategies against every answer, and compare them
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce eval -s entropy -s minimax\n  deduce eval -s random --trials 100\n  deduce eval -s blend --sweep worst=0..10 --sweep probe=0,5 --plot blend.svg"
)]
pub struct Eval {
    /// A strategy, as NAME[:OPTION=VALUE,...]; repeat it to compare. `deduce list` shows them
    #[arg(short, long, required = true)]
    strategy: Vec<String>,
    /// Try each strategy with each of these values of an option, as in worst=0,5,10 or worst=0..20:2.5; repeat it
    /// for every combination
    #[arg(long, value_name = "OPTION=VALUES", value_parser = Sweep::parse)]
    sweep: Vec<Sweep>,
    /// The strategy does not know which guesses can be answers
    #[arg(long)]
    agnostic: bool,
    /// Play only this many answers, or deals of several boards, chosen by the seed
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    sample: Option<usize>,
    /// The seed for --sample and for strategies that use chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How often to play a strategy that uses chance
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = at_least_one)]
    trials: usize,
    /// What `optimal` and `endgame` minimise
    #[arg(long, value_enum, default_value = "average")]
    minimize: Objective,
    /// Stop after this long, such as 90s or 20m, with the strategies and trials that are finished
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Write the strategy's tree
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    tree: Option<PathBuf>,
    /// Write a chart of the distributions, or of the means in a sweep, as SVG
    #[arg(long, value_name = "FILE", value_parser = svg_path, help_heading = "Output")]
    plot: Option<PathBuf>,
    /// Write the guesses that each strategy takes for each answer
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Eval {
    pub fn run(self, output: Output) -> Result<Exit> {
        let named: Vec<Player> =
            self.strategy.iter().map(|spec| Player::named(spec).minimizing(self.minimize)).collect();
        // The first sweep changes from each player to the next, and each of these is one line of its chart.
        let lines = self.sweep.iter().skip(1).try_fold(named, |players, sweep| sweep.apply(&players))?;
        let players = self.sweep.first().map_or(Ok(lines.clone()), |sweep| sweep.apply(&lines))?;
        if self.tree.is_some() && players.len() > 1 {
            return Err(bad_input("--tree writes the tree of one strategy, but there are several"));
        }
        let outputs: Vec<_> =
            [&self.tree, &self.plot, &self.csv].into_iter().filter_map(Option::as_deref).collect();
        let inputs: Vec<_> =
            self.puzzle.game.inputs().into_iter().chain(players.iter().filter_map(Player::file)).collect();
        check_outputs(&outputs, &inputs)?;

        let mut options = EvalOptions::default();
        options.agnostic = self.agnostic;
        options.sample = self.sample;
        options.seed = self.seed;
        options.trials = self.trials;
        let puzzle = match self.puzzle.position(&[])? {
            Posed::One(puzzle) => puzzle,
            Posed::Several(position) => {
                refuse_with_boards(&[
                    ("--agnostic", self.agnostic),
                    ("--plot", self.plot.is_some()),
                    ("--csv", self.csv.is_some()),
                ])?;
                let solver = self.machine.solver(position.game())?.with_time_limit(self.time_limit);
                return boards::eval(solver, &position, (&players, &options), self.tree.as_deref(), output);
            }
        };
        self.tree.as_ref().map(|path| TreeFormat::of(path, puzzle.game())).transpose()?;
        let solver = self.machine.solver(puzzle.game())?.with_time_limit(self.time_limit);
        let comparison = watched(solver, |solver| solver.evaluate(&puzzle, &players, &options))?;

        let results = &comparison.results;
        let printed =
            output.result(&comparison, || evaluation::render(&puzzle, &comparison, !self.sweep.is_empty()));
        if results.is_empty() {
            return printed.map(|()| Exit::Stopped);
        }
        let chart = || match self.sweep.first() {
            Some(sweep) => plot::sweep(&puzzle, sweep, &lines, results),
            None => {
                let each =
                    results.iter().map(|own| (own.strategy.as_str(), own.mean, own.distribution.as_slice()));
                plot::distributions(&puzzle, &each.collect::<Vec<_>>())
            }
        };
        let outcomes = [
            Some(printed),
            self.tree.zip(results[0].tree.as_ref()).map(|(path, tree)| tree.save(path)),
            self.plot.map(|path| save(path, chart()?)),
            self.csv.map(|path| save(path, comparison.to_csv())),
        ];
        outcomes.into_iter().flatten().collect::<Result<()>>()?;
        Ok(if comparison.stopped { Exit::Stopped } else { Exit::Done })
    }
}
