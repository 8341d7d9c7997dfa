//! `deduce rank`

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::long_run::LongRun;
use super::output::{Output, at_least_one, svg_path};
use super::progress::watched;
use super::puzzle_options::PuzzleOptions;
use super::run_options::RunOptions;
use super::{Exit, safe};
use crate::error::{Error, Result};
use crate::game::{Game, Guess, Objective, Puzzle};
use crate::input::{check_outputs, write_atomically};
use crate::report::{plot, ranking, table};
use crate::search::Checkpoint;
use crate::strategy::{By, Player, Ranked, Request, Score, Sort};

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
    /// How many to list [default: 10, or all with --only or --by safe]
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
    run: RunOptions,
}

impl Rank {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let puzzle = self.puzzle.puzzle(&self.rows)?;
        let (only, lists) = self.only(&puzzle.game).map_err(|error| error.at("--only"))?;
        let inputs = [self.puzzle.game.inputs(), lists.iter().collect()].concat();
        check_outputs(&[&self.plot, &self.csv, &self.long.checkpoint], &inputs)?;
        if self.by == "safe" {
            return self.by_safety(output, &puzzle, only);
        }
        if self.long != LongRun::default() {
            return Err(Error::input("--time-limit, --checkpoint and --shard go with --by safe"));
        }
        let top = self.top.unwrap_or(only.len().max(10));
        let mut request = Request {
            by: self.by(&puzzle)?,
            words: self.words.into(),
            sort: self.sort.unwrap_or(Sort::Total),
            only,
            top,
            shortlist: self.shortlist,
        };
        if self.csv.is_some() && self.words == 1 && matches!(request.by, By::Score(_)) {
            request.top = usize::MAX;
        }
        let found = watched(self.run.engine()?, |engine| engine.rank(&puzzle, &request))?;
        request.top = top;

        let row = |row: &Ranked| fields(&puzzle, &request, row);
        let json = || json!({"rows": found.rows.iter().take(top).map(row).collect::<Value>(), "exhaustive": found.is_exhaustive});
        let outcomes = [
            Some(output.result(json, || ranking::render(&puzzle, &request, &found))),
            self.plot.map(|path| {
                write_atomically(&path, |out| {
                    out.write_all(plot::score_against_result(&puzzle, &found)?.as_bytes())
                })
            }),
            self.csv.map(|path| {
                write_atomically(&path, |out| table::write_csv(out, ranking::lines(&puzzle, &found)))
            }),
        ];
        outcomes.into_iter().flatten().collect::<Result<()>>()?;
        Ok(if found.rows.is_empty() { Exit::No } else { Exit::Done })
    }

    /// The guesses of `--only`, and the files that it names. A value that is a guess is never a file.
    fn only(&self, game: &Game) -> Result<(Vec<Guess>, Vec<PathBuf>)> {
        let (mut guesses, mut files) = (Vec::new(), Vec::new());
        for value in &self.only {
            let path = PathBuf::from(value);
            match game.parse_guesses(value, ',') {
                Ok(listed) => guesses.extend(listed),
                Err(_) if path.exists() || path.extension().is_some() && !value.contains(',') => {
                    guesses.extend(self.puzzle.game.guesses_in(game, &path)?);
                    files.push(path);
                }
                Err(error) => return Err(error),
            }
        }
        guesses.sort_unstable();
        guesses.dedup();
        Ok((guesses, files))
    }

    fn by_safety(&self, output: Output, puzzle: &Puzzle, only: Vec<Guess>) -> Result<Exit> {
        if self.strategy.is_some() || self.plot.is_some() || self.sort.is_some() || self.words > 1 {
            return Err(Error::input("--by safe takes no --strategy, --plot, --sort or --words"));
        }
        let fresh = Checkpoint::empty(puzzle, Objective::Worst, self.long.shard);
        let journal = self.long.journal(Checkpoint { safe_among: Some(only), ..fresh })?;
        let engine = self.run.engine()?.with_time_limit(self.long.time_limit);
        safe::run(output, engine, &journal, self.top, self.csv.as_deref())
    }

    fn by(&self, puzzle: &Puzzle) -> Result<By> {
        let by = match self.by.as_str() {
            "play" => By::Play(Player::minimizing(
                self.strategy.as_deref().unwrap_or("entropy"),
                puzzle,
                self.minimize,
            )?),
            "optimal" => By::Optimal(self.minimize),
            "letter-frequency" => By::LetterFrequency,
            "letter-match" => By::LetterMatch,
            name => By::Score(Score::named(name).ok_or_else(|| {
                let scores = Score::NAMED.map(|(name, _)| name).join(", ");
                Error::input(format!(
                    "--by takes {scores}, letter-frequency, letter-match, play, optimal or safe, not `{name}`"
                ))
            })?),
        };
        if self.strategy.is_some() && !matches!(by, By::Play(_)) {
            return Err(Error::input("--strategy goes with --by play"));
        }
        if (self.plot.is_some() || self.sort.is_some()) && !matches!(by, By::Play(_) | By::Optimal(_)) {
            return Err(Error::input("--plot and --sort go with --by play or --by optimal"));
        }
        Ok(by)
    }
}

fn fields(puzzle: &Puzzle, request: &Request, row: &Ranked) -> Value {
    let mut fields = json!({
        "guesses": row.guesses.iter().map(|&guess| puzzle.game.name(guess)).collect::<Value>(),
        "score": row.score,
    });
    if matches!(request.by, By::Play(_) | By::Optimal(_)) {
        fields["total"] = json!(row.outcome.map(|outcome| outcome.total));
        fields["worst"] = json!(row.outcome.map(|outcome| outcome.worst));
        fields["won"] = json!(row.outcome.map(|outcome| outcome.won));
    }
    if matches!(request.by, By::Optimal(_)) {
        fields["status"] = json!(if row.outcome.is_some() { "optimal" } else { "impossible" });
    }
    fields
}
