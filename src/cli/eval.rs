//! `deduce eval`

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::Exit;
use super::output::{Output, at_least_one, svg_path};
use super::progress::watched;
use super::puzzle_options::PuzzleOptions;
use super::run_options::RunOptions;
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::input::{check_outputs, write_atomically};
use crate::report::{evaluation, plot, table};
use crate::strategy::{Evaluation, Player, Trials, believed};
use crate::tree::Format;

/// Play strategies against every answer, and compare them
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce eval -s entropy -s minimax\n  deduce eval -s random --trials 100"
)]
pub struct Eval {
    /// A strategy, as NAME[:OPTION=VALUE,...]; repeat it to compare. `deduce list` shows them
    #[arg(short, long, required = true)]
    strategy: Vec<String>,
    /// The strategy does not know which guesses can be answers
    #[arg(long)]
    agnostic: bool,
    /// Play only this many answers, chosen by the seed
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
    /// Write the strategy's tree
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    tree: Option<PathBuf>,
    /// Write a chart of the distributions, as SVG
    #[arg(long, value_name = "FILE", value_parser = svg_path, help_heading = "Output")]
    plot: Option<PathBuf>,
    /// Write the guesses that each strategy takes for each answer
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    run: RunOptions,
}

impl Eval {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let puzzle = self.puzzle.puzzle(&[])?;
        let believed = believed(&puzzle, self.agnostic)?;
        let players = self.strategy.iter().map(|spec| Player::minimizing(spec, &believed, self.minimize));
        let players = players.collect::<Result<Vec<_>>>()?;
        if self.tree.as_deref().map(|path| Format::of(path, &puzzle.game)).transpose()?.is_some()
            && players.len() > 1
        {
            return Err(Error::input("--tree writes the tree of one strategy, but there are several"));
        }
        check_outputs(&[&self.tree, &self.plot, &self.csv], &self.puzzle.game.inputs())?;

        let trials =
            Trials { agnostic: self.agnostic, sample: self.sample, seed: self.seed, count: self.trials };
        let results = watched(self.run.engine()?, |engine| engine.compare(&puzzle, &players, &trials))?;
        let json =
            || json!({"results": results.iter().map(|result| fields(result, &results)).collect::<Value>()});
        let outcomes = [
            Some(output.result(json, || evaluation::render(&puzzle, &results))),
            self.tree.map(|path| results[0].tree.save(path)),
            self.plot.map(|path| {
                write_atomically(&path, |out| out.write_all(plot::distributions(&results)?.as_bytes()))
            }),
            self.csv.map(|path| {
                write_atomically(&path, |out| table::write_csv(out, evaluation::by_answer(&puzzle, &results)))
            }),
        ];
        outcomes.into_iter().flatten().collect::<Result<()>>().map(|()| Exit::Done)
    }
}

fn fields(result: &Evaluation, all: &[Evaluation]) -> Value {
    let (game, stats, won) = (&result.tree.puzzle().game, result.stats(), result.won());
    let mut hardest: Vec<&str> = result.hardest().into_iter().map(|answer| game.name(answer)).collect();
    hardest.sort_unstable();
    json!({
        "strategy": result.name,
        "first": game.name(result.tree.first()),
        "games": stats.games(),
        "total": stats.total(),
        "mean": stats.mean(),
        "stdev": stats.stdev(),
        "worst": stats.worst(),
        "distribution": stats.distribution(),
        "won": won.games(),
        "mean_when_won": won.mean(),
        "hardest": hardest,
        "best_or_tied": result.best_or_tied(all),
        "trials": result.lengths.len(),
        "confidence_interval": result.margin().map(|margin| [stats.mean() - margin, stats.mean() + margin]),
        "seconds": result.time.as_secs_f64(),
    })
}
