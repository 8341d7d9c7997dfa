//! How strategies did over a whole dictionary.

use deduce::boards::Boards;
use deduce::{Comparison, Evaluation};

use super::solution::averages;
use super::style::{bold, caution, fields};
use super::words::{self, count, share};
use super::{bars, table};

/// One strategy in full, or several side by side.
pub fn render(position: &Boards, comparison: &Comparison, is_sweep: bool) -> String {
    let mut text = match comparison.results.as_slice() {
        [] => fields(&words::heading(position)),
        [only] => single(position, only),
        results => {
            let below = if is_sweep { best(results) } else { by_turn(results) };
            format!("{}\n{}\n{below}", fields(&words::heading(position)), side_by_side(results))
        }
    };
    if let Some(result) = comparison.results.first().filter(|result| result.sampled && position.count() > 1) {
        let deals = words::games(position, result.games.into());
        text += &format!(
            "\n{} {deals} drawn at random (see --sample). Others may take longer.\n",
            caution("A sample:")
        );
    }
    if comparison.stopped {
        let finished = if comparison.results.is_empty() {
            "no strategy was finished"
        } else {
            "these are the strategies and trials that were finished"
        };
        text += &format!("\n{} {finished}.\n", caution("Stopped early:"));
    }
    text
}

fn single(position: &Boards, result: &Evaluation) -> String {
    let mut lines = words::heading(position);
    lines.extend([("Strategy", result.strategy.clone()), ("Opener", bold(&result.first))]);
    lines.extend(averages(position, result, mean(result)));
    lines.push(("Std. dev.", format!("{:.4}", result.stdev)));
    let worst = format!(
        "{}: {}",
        words::guesses(result.worst),
        words::list(&result.hardest, 6.max(position.count()))
    );
    lines.push((if result.sampled { "Worst seen" } else { "Worst case" }, worst));
    if result.trials > 1 {
        lines.push(("Trials", count(result.trials)));
    }
    if let Some([low, high]) = result.confidence_interval {
        lines.push(("Interval", format!("the true average is {low:.4} to {high:.4}, with 95% confidence")));
    }
    if position.max_guesses().is_some() {
        let when_won =
            result.mean_when_won.map_or(String::new(), |mean| format!(", in {mean:.4} on average"));
        let by_weight = if result.weight.is_some() { " by weight" } else { "" };
        lines.push((
            "Won",
            format!("{} ({}{by_weight}){when_won}", count(result.won), words::percent(result.chance)),
        ));
    }
    lines.push(("Time", time(result.seconds)));
    format!("{}\n{}", fields(&lines), bars::distribution(&result.distribution))
}

fn side_by_side(results: &[Evaluation]) -> String {
    let decimal = |figure: f64| format!("{figure:.4}");
    let columns: [table::Column<Evaluation>; _] = [
        ("Strategy", &|result| Some(result.strategy.clone())),
        ("Opener", &|result| Some(result.first.clone())),
        ("Total", &|result| Some(count(result.total))),
        ("Mean", &|result| Some(mean(result))),
        ("By weight", &|result| result.weight.map(|_| decimal(result.expected()))),
        ("Turn sum", &|result| result.mean_turn_sum.map(decimal)),
        ("SD", &|result| Some(format!("{:.3}", result.stdev))),
        (if is_sampled(results) { "Worst seen" } else { "Worst" }, &|result| Some(result.worst.to_string())),
        ("Won", &|result| Some(words::percent(result.chance))),
        ("If won", &|result| result.mean_when_won.map(decimal)),
        ("Best or tied", &|result| result.best_or_tied.map(|games| share(games, result.games))),
        ("Time", &|result| Some(time(result.seconds))),
    ];
    table::of(results, &columns)
}

fn best(results: &[Evaluation]) -> String {
    let best = results.iter().min_by(|a, b| a.expected().total_cmp(&b.expected()));
    fields(
        best.map(|best| ("Lowest mean", format!("{}, with {:.4}", bold(&best.strategy), best.expected())))
            .as_slice(),
    )
}

fn by_turn(results: &[Evaluation]) -> String {
    let longest = results.iter().map(|result| result.worst).max().unwrap_or(0);
    let turns: Vec<String> = (1..=longest).map(|turn| turn.to_string()).collect();
    let spread = |result: &Evaluation| {
        let games = (0..turns.len())
            .map(|at| result.distribution.get(at).map_or(String::new(), |&games| count(games)));
        [result.strategy.clone()].into_iter().chain(games).chain([words::list(&result.hardest, 3)]).collect()
    };
    let header: Vec<&str> = ["Games won in"]
        .into_iter()
        .chain(turns.iter().map(String::as_str))
        .chain([if is_sampled(results) { "Longest seen" } else { "Hardest" }])
        .collect();
    table::aligned(&header, &results.iter().map(spread).collect::<Vec<_>>())
}

fn is_sampled(results: &[Evaluation]) -> bool {
    results.iter().any(|result| result.sampled)
}

fn mean(result: &Evaluation) -> String {
    let margin =
        result.confidence_interval.map_or(String::new(), |[_, high]| format!(" ± {:.4}", high - result.mean));
    format!("{:.4}{margin}", result.mean)
}

pub fn time(seconds: f64) -> String {
    if seconds < 10.0 { format!("{:.0} ms", seconds * 1e3) } else { format!("{seconds:.0} s") }
}
