//! Charts, as SVG.

use std::io;

use deduce::results::Ranked;
use deduce::{
    Benchmark, By, Evaluation, Game, Objective, Player, Puzzle, RankOptions, Ranking, Result, Sort,
};
use plotters::coord::Shift;
use plotters::prelude::*;

use super::words;
use crate::options::Sweep;
use crate::output::unwritten;

/// Okabe and Ito's colours, which stay distinct for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(204, 121, 167),
    RGBColor(90, 90, 90),
];
const HEIGHT: u32 = 520;
const TEXT: (&str, u32) = ("sans-serif", 18);

type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

fn svg(
    (title, about): (&str, &str),
    height: u32,
    draw: impl FnOnce(&mut ChartBuilder<SVGBackend>) -> Drawn,
) -> Result<String> {
    let mut svg = String::new();
    let area: DrawingArea<_, Shift> = SVGBackend::with_string(&mut svg, (900, height)).into_drawing_area();
    area.fill(&WHITE).map_err(unwritten)?;
    let below = area.margin(12, 0, 0, 0).titled(title, ("sans-serif", 24)).map_err(unwritten)?;
    let mut chart = ChartBuilder::on(&below);
    chart.caption(about, TEXT).margin(20).margin_top(4).x_label_area_size(50).y_label_area_size(70);
    draw(&mut chart).and_then(|()| area.present()).map_err(unwritten)?;
    drop((below, area));
    Ok(svg)
}

/// The colour of a series. Once all have been used, they come again paler.
fn colour(series: usize) -> RGBAColor {
    COLOURS[series % COLOURS.len()].mix(1.0 / (1 + series / COLOURS.len()) as f64)
}

fn legend<'a, 'b: 'a, C: CoordTranslate>(chart: &mut ChartContext<'a, SVGBackend<'b>, C>) -> Drawn {
    let mut labels = chart.configure_series_labels();
    labels.position(SeriesLabelPosition::UpperRight).label_font(TEXT).background_style(WHITE.mix(0.85)).draw()
}

/// The label of an axis at `place`, which has one of `names` at each whole number.
fn name_at(names: &[String], place: f64) -> String {
    names.get(place as usize).filter(|_| place >= 0.0 && place.fract() == 0.0).cloned().unwrap_or_default()
}

/// The lowest of `values`, and the highest or zero.
fn extremes(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, 0.0), |(low, high), value| (low.min(value), high.max(value)))
}

/// Which puzzle a chart is about.
fn about(puzzle: &Puzzle) -> String {
    let lines = words::puzzle(puzzle).into_iter().enumerate();
    let phrases = lines
        .map(|(at, (label, text))| if at == 0 { text } else { format!("{} {text}", label.to_lowercase()) });
    phrases.collect::<Vec<_>>().join(", ")
}

/// The share of games that each strategy wins at each turn. Each comes as its name, its mean and its distribution.
pub fn distributions(puzzle: &Puzzle, results: &[(&str, f64, &[u64])]) -> Result<String> {
    let shares = |(.., counts): &(&str, f64, &[u64])| {
        let all: u64 = counts.iter().sum();
        counts.iter().map(|&games| 100.0 * games as f64 / all as f64).collect()
    };
    let shares: Vec<Vec<f64>> = results.iter().map(shares).collect();
    let turns = shares.iter().map(Vec::len).max().unwrap_or(1);
    let highest = shares.iter().flatten().copied().fold(0.0, f64::max);
    svg(("Guesses needed to win", &about(puzzle)), HEIGHT, |chart| {
        let mut chart = chart.build_cartesian_2d(0.5..turns as f64 + 0.5, 0.0..highest * 1.1)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .x_labels(turns.min(20))
            .x_label_formatter(&|turn| if turn.fract() == 0.0 { format!("{turn:.0}") } else { String::new() })
            .y_label_formatter(&|share| format!("{share:.0}%"))
            .x_desc("Guesses")
            .y_desc("Share of games")
            .label_style(TEXT)
            .draw()?;
        let width = 0.8 / results.len() as f64;
        for (at, (shares, (name, mean, _))) in shares.iter().zip(results).enumerate() {
            let colour = colour(at).filled();
            let bar = |(&share, turn): (&f64, u32)| {
                let left = f64::from(turn) - 0.4 + at as f64 * width;
                Rectangle::new([(left, 0.0), (left + width, share)], colour)
            };
            chart
                .draw_series(shares.iter().zip(1..).map(bar))?
                .label(format!("{name} (mean {mean:.3})"))
                .legend(move |(x, y)| Rectangle::new([(x, y - 6), (x + 14, y + 6)], colour));
        }
        legend(&mut chart)
    })
}

/// Each guess's one-step score against the figure that it is ranked by, with the best one named.
pub fn score_against_result(puzzle: &Puzzle, options: &RankOptions, ranking: &Ranking) -> Result<String> {
    let games = puzzle.candidates().len() as f64;
    let sort = match (&options.by, options.sort) {
        (By::Optimal(Objective::Worst | Objective::WorstThenAverage), _) => Sort::Worst,
        (By::Optimal(Objective::Losses), Sort::Total) => Sort::Won,
        (_, sort) => sort,
    };
    let label = match sort {
        Sort::Won => "Games won (%)",
        Sort::Worst => "Guesses at worst",
        _ => "Mean guesses",
    };
    let result = |row: &Ranked| match sort {
        Sort::Won => Some(match row.weighted.filter(|weighted| weighted.weight > 0) {
            Some(weighted) => 100.0 - 100.0 * row.lost_weight? as f64 / weighted.weight as f64,
            None => 100.0 * f64::from(row.won?) / games,
        }),
        Sort::Worst => row.worst.map(f64::from),
        _ => Some(words::mean(row.weighted, row.total? as f64 / games)),
    };
    let rows = ranking.rows.iter().chain(&ranking.others);
    let points: Vec<(f64, f64)> = rows.filter_map(|row| Some((row.score, result(row)?))).collect();
    let range = |of: fn(&(f64, f64)) -> f64| {
        let (low, high) = extremes(points.iter().map(of));
        let margin = ((high - low) * 0.08).max(0.01);
        low.min(high) - margin..high + margin
    };
    svg(("One-step score against result", &about(puzzle)), HEIGHT, |chart| {
        let mut chart = chart.build_cartesian_2d(range(|point| point.0), range(|point| point.1))?;
        let score = format!("One-step score ({})", ranking.unit);
        chart.configure_mesh().max_light_lines(0).x_desc(score).y_desc(label).label_style(TEXT).draw()?;
        let opacity = if points.len() > 500 { 0.25 } else { 0.8 };
        chart.draw_series(
            points.iter().map(|&point| Circle::new(point, 2, COLOURS[0].mix(opacity).filled())),
        )?;
        let best = points.first().zip(ranking.rows.first()).map(|(&point, row)| {
            EmptyElement::at(point)
                + Circle::new((0, 0), 4, COLOURS[3].filled())
                + Text::new(row.guesses.join(" "), (-20, 8), TEXT)
        });
        chart.draw_series(best).map(drop)
    })
}

/// The mean of each of `lines` at each value of `sweep`. `results` go through the values for one line after another.
pub fn sweep(puzzle: &Puzzle, sweep: &Sweep, lines: &[Player], results: &[Evaluation]) -> Result<String> {
    let means: Vec<f64> = results.iter().map(|result| result.expected()).collect();
    let (low, high) = extremes(means.iter().copied());
    let margin = ((high - low) * 0.08).max(0.001);
    svg((&format!("Mean guesses by {}", sweep.option), &about(puzzle)), HEIGHT, |chart| {
        let headroom = margin * (1 + lines.len().min(8)) as f64;
        let mut chart = chart
            .y_label_area_size(90)
            .build_cartesian_2d(-0.5..sweep.values.len() as f64 - 0.5, low - margin..high + headroom)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .x_labels(sweep.values.len().min(12) + 1)
            .x_label_formatter(&|&place| name_at(&sweep.values, place))
            .x_desc(&sweep.option)
            .y_desc("Mean guesses")
            .label_style(TEXT)
            .draw()?;
        for (at, (line, means)) in lines.iter().zip(means.chunks(sweep.values.len())).enumerate() {
            let points: Vec<(f64, f64)> = (0..).map(f64::from).zip(means.iter().copied()).collect();
            chart.draw_series([PathElement::new(points.clone(), colour(at).stroke_width(2))])?;
            chart
                .draw_series(points.into_iter().map(|point| Circle::new(point, 4, colour(at).filled())))?
                .label(line.name())
                .legend(move |(x, y)| Circle::new((x + 7, y), 4, colour(at).filled()));
        }
        legend(&mut chart)
    })
}

/// How many times as fast as the naive loop each kernel is at each job.
pub fn gains(game: &Game, benchmark: &Benchmark) -> Result<String> {
    let (rows, kernels) = (&benchmark.rows, &benchmark.kernels[1..]);
    let names: Vec<String> =
        rows.iter().rev().map(|row| format!("{} ({})", row.workload, row.answers)).collect();
    let gains = |kernel: &String| {
        rows.iter().rev().map(|row| row.cells_per_second[kernel] / row.cells_per_second["naive"]).collect()
    };
    let gains: Vec<Vec<f64>> = kernels.iter().map(gains).collect();
    let (low, high) =
        gains.iter().flatten().fold((1.0, 1.0), |(low, high), &gain| (gain.min(low), gain.max(high)));
    svg(("Speed over the naive loop", &words::game(game)), 200 + 26 * rows.len() as u32, |chart| {
        let speeds = (low / 1.25..high * 8.0).log_scale();
        let mut chart =
            chart.y_label_area_size(310).build_cartesian_2d(speeds, -0.5..rows.len() as f64 - 0.5)?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .max_light_lines(0)
            .y_labels(rows.len() + 1)
            .y_label_formatter(&|&place| name_at(&names, place))
            .x_label_formatter(&|gain| format!("{gain}×"))
            .x_desc("Times as fast, by workload (answers)")
            .label_style(TEXT)
            .draw()?;
        let height = 0.8 / kernels.len() as f64;
        for (at, (kernel, gains)) in kernels.iter().zip(&gains).enumerate() {
            let bar = |(row, &gain): (usize, &f64)| {
                let top = row as f64 + 0.4 - at as f64 * height;
                Rectangle::new([(1.0, top), (gain, top - height)], colour(at).filled())
            };
            chart
                .draw_series(gains.iter().enumerate().map(bar))?
                .label(kernel)
                .legend(move |(x, y)| Rectangle::new([(x, y - 6), (x + 14, y + 6)], colour(at).filled()));
        }
        legend(&mut chart)
    })
}
