//! `deduce rank`

use std::path::PathBuf;

use clap::Args;
use deduce::ask::{self, Response};
use deduce::files::{check_outputs, save};
use deduce::{By, Game, Objective, Player, Ranking, Result, Sort};

use super::Exit;
use crate::messages::{bad_input, within};
use crate::options::values::{at_least_one, svg_path};
use crate::options::{LongRun, MachineOptions, PuzzleOptions};
use crate::output::Output;
use crate::progress::ask;
use crate::report::{plot, ranking};

/// List the best next guesses, or the best fixed pairs or triples
#[derive(Args)]
#[command(
    after_help = "Examples:\n  deduce rank --by entropy --words 2\n  deduce rank salet=BBYBB --by optimal\n  deduce rank --mode hard --by safe --top 20"
)]
pub struct Rank {
    /// The turns played so far, each as GUESS=FEEDBACK
    #[arg(value_name = "ROW")]
    rows: Vec<String>,
    /// minimax, expected-size, most-parts, entropy, blend, letter-frequency or letter-match;
    /// `play`, to play a strategy out from each; `optimal`; or `safe`, for all that are sure to win
    #[arg(long, value_name = "SCORE", default_value = "entropy")]
    by: String,
    /// The strategy for --by play [default: entropy]
    #[arg(short, long)]
    strategy: Option<String>,
    /// The guesses in each fixed set
    #[arg(long, value_name = "1|2|3", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=3))]
    words: u8,
    /// Which figure decides, for guesses that are played out [default: total]
    #[arg(long, value_enum)]
    sort: Option<Sort>,
    /// Consider only these guesses, or those that a file lists
    #[arg(long, value_name = "A,B|FILE")]
    only: Vec<String>,
    /// How many to list [default: 10, or all with --only, or all single guesses that are safe]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    top: Option<usize>,
    /// How many pairs or triples --by play tries, the most informative first
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = at_least_one)]
    shortlist: usize,
    /// What "optimal" means
    #[arg(long, value_enum, default_value = "average")]
    minimize: Objective,
    /// Write a chart of one-step score against result, as SVG
    #[arg(long, value_name = "FILE", value_parser = svg_path, help_heading = "Output")]
    plot: Option<PathBuf>,
    /// Write every entry that was worked out, not only the top
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    long: LongRun,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Rank {
    pub fn run(self, output: Output) -> Result<Exit> {
        let (game, question) = self.puzzle.load(&self.rows, self.long.time_limit)?;
        let (only, lists) = self.only(game.puzzle.game()).map_err(|error| within("--only", &error))?;
        let outputs: Vec<_> =
            [&self.plot, &self.csv, &self.long.checkpoint].into_iter().filter_map(Option::as_deref).collect();
        let player = self.strategy.as_ref().map(Player::named);
        let mut inputs = self.puzzle.game.inputs();
        inputs.extend(lists.iter().map(PathBuf::as_path).chain(player.as_ref().and_then(Player::file)));
        check_outputs(&outputs, &inputs)?;

        let mut request = ask::Rank {
            by: Some(self.by.clone()),
            strategy: player,
            minimize: Some(self.minimize),
            words: Some(self.words.into()),
            sort: self.sort,
            only,
            top: self.top,
            shortlist: Some(self.shortlist),
        };
        let options = request.options(game.puzzle.game())?;
        self.check_flags(&options.by)?;
        if self.csv.is_some() && self.words == 1 && !matches!(options.by, By::Play(_) | By::Optimal(_)) {
            request.top = Some(usize::MAX);
        }
        let solver = self.long.apply(self.machine.solver(game.puzzle.game())?);
        let Response { result: mut found, position, .. } = ask(solver, &game, &question, &request)?;
        found.others.splice(0..0, found.rows.drain(options.top.min(found.rows.len())..));
        let puzzle = position.each().swap_remove(0);
        let outcomes = [
            Some(output.result(&found, || ranking::render(&puzzle, &options, &found))),
            self.plot.map(|path| save(path, plot::score_against_result(&puzzle, &options, &found)?)),
            self.csv.map(|path| save(path, found.to_csv())),
        ];
        outcomes.into_iter().flatten().collect::<Result<()>>().and_then(|()| exit(&found))
    }

    /// The guesses of `--only`, and the files that it names. A value that is a guess is never a file.
    fn only(&self, game: &Game) -> Result<(Vec<String>, Vec<PathBuf>)> {
        let (mut guesses, mut files) = (Vec::new(), Vec::new());
        for value in &self.only {
            let path = PathBuf::from(value);
            match game.parse_guesses(&[value]) {
                Ok(listed) => guesses.extend(listed),
                Err(_) if path.exists() || path.extension().is_some() && !value.contains(',') => {
                    guesses.extend(self.puzzle.game.guesses_in(game, &path)?);
                    files.push(path);
                }
                Err(error) => return Err(error),
            }
        }
        Ok((guesses.into_iter().map(|guess| game.name(guess).to_owned()).collect(), files))
    }

    /// Refuses the flags that do not go with a ranking `by` this.
    fn check_flags(&self, by: &By) -> Result<()> {
        let needs_play = self.plot.is_some() || self.sort.is_some();
        let fault = match by {
            By::Safe if needs_play => "--by safe takes no --plot or --sort",
            By::Safe => return Ok(()),
            _ if self.long.shard.is_some() => "--shard goes with --by safe",
            By::Play(_) | By::Optimal(_) => return Ok(()),
            _ if self.long.checkpoint.is_some() => {
                "--checkpoint goes with --by play, --by optimal or --by safe"
            }
            _ if needs_play => "--plot and --sort go with --by play or --by optimal",
            _ => return Ok(()),
        };
        Err(bad_input(fault))
    }
}

pub fn exit(found: &Ranking) -> Result<Exit> {
    match (&found.save_error, &found.safety) {
        (Some(error), _) => Err(error.clone()),
        (_, Some(safety)) => Ok(safety.status.into()),
        _ if found.stopped => Ok(Exit::Stopped),
        _ => Ok(if found.rows.is_empty() { Exit::No } else { Exit::Done }),
    }
}
