//! `deduce eval`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use deduce::ask::{Evaluate, Response};
use deduce::files::{check_outputs, save};
use deduce::{Objective, Player, Result};

use super::Exit;
use super::solve::check_tree_format;
use crate::messages::{bad_input, refuse_with_boards};
use crate::options::values::{at_least_one, parse_duration, svg_path};
use crate::options::{MachineOptions, PuzzleOptions, Sweep};
use crate::output::Output;
use crate::progress::{ask, watched};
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
        let named: Vec<Player> = self.strategy.iter().map(Player::named).collect();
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

        let (game, question) = self.puzzle.load(&[], self.time_limit)?;
        refuse_with_boards(&question, &[("--plot", self.plot.is_some()), ("--csv", self.csv.is_some())])?;
        check_tree_format(self.tree.as_deref(), game.puzzle.game(), question.boards)?;

        let mut request =
            Evaluate { strategies: players, minimize: Some(self.minimize), ..Evaluate::default() };
        request.options.agnostic = self.agnostic;
        request.options.sample = self.sample;
        request.options.seed = self.seed;
        request.options.trials = self.trials;
        let solver = self.machine.solver(game.puzzle.game())?;
        let Response { result: comparison, position, .. } = ask(solver.clone(), &game, &question, &request)?;
        let (results, puzzle) = (&comparison.results, position.each().swap_remove(0));
        let printed =
            output.result(&comparison, || evaluation::render(&position, &comparison, !self.sweep.is_empty()));
        if results.is_empty() {
            return printed.map(|()| Exit::Stopped);
        }
        let save_strategy = |path: PathBuf| match &results[0].tree {
            Some(tree) => tree.save(path),
            None => {
                let player = &request.strategies[0].clone().minimizing(self.minimize);
                let playbook = watched(solver.with_time_limit(self.time_limit), |solver| {
                    solver.playbook(&position, player)
                })?;
                save(path, playbook.to_bytes())
            }
        };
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
            self.tree.map(save_strategy),
            self.plot.map(|path| save(path, chart()?)),
            self.csv.map(|path| save(path, comparison.to_csv())),
        ];
        outcomes.into_iter().flatten().collect::<Result<()>>()?;
        Ok(if comparison.stopped { Exit::Stopped } else { Exit::Done })
    }
}
