//! Charts, as SVG.

use std::io;

use deduce::{By, Evaluation, Objective, Puzzle, RankOptions, Ranked, Ranking, Result, Sort};
use plotters::coord::Shift;
use plotters::prelude::*;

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
const TEXT: (&str, u32) = ("sans-serif", 18);

type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

fn svg(title: &str, draw: impl FnOnce(&mut ChartBuilder<SVGBackend>) -> Drawn) -> Result<String> {
    let mut svg = String::new();
    let area: DrawingArea<_, Shift> = SVGBackend::with_string(&mut svg, (900, 520)).into_drawing_area();
    area.fill(&WHITE).map_err(unwritten)?;
    let mut chart = ChartBuilder::on(&area);
    chart.caption(title, ("sans-serif", 24)).margin(20).x_label_area_size(50).y_label_area_size(70);
    draw(&mut chart).and_then(|()| area.present()).map_err(unwritten)?;
    drop(area);
    Ok(svg)
}

/// The share of games that each strategy wins at each turn.
pub fn distributions(results: &[Evaluation]) -> Result<String> {
    let shares = |result: &Evaluation| {
        result.distribution.iter().map(|&games| 100.0 * games as f64 / result.games as f64).collect()
    };
    let shares: Vec<Vec<f64>> = results.iter().map(shares).collect();
    let turns = shares.iter().map(Vec::len).max().unwrap_or(1);
    let highest = shares.iter().flatten().copied().fold(0.0, f64::max);
    svg("Guesses needed to win", |chart| {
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
        for (at, shares) in shares.iter().enumerate() {
            let colour = COLOURS[at % COLOURS.len()].mix(1.0 / (1 + at / COLOURS.len()) as f64).filled();
            let bar = |(&share, turn): (&f64, u32)| {
                let left = f64::from(turn) - 0.4 + at as f64 * width;
                Rectangle::new([(left, 0.0), (left + width, share)], colour)
            };
            chart
                .draw_series(shares.iter().zip(1..).map(bar))?
                .label(format!("{} (mean {:.3})", results[at].strategy, results[at].mean))
                .legend(move |(x, y)| Rectangle::new([(x, y - 6), (x + 14, y + 6)], colour));
        }
        let corner = SeriesLabelPosition::UpperRight;
        chart
            .configure_series_labels()
            .position(corner)
            .label_font(TEXT)
            .background_style(WHITE.mix(0.85))
            .draw()
    })
}

/// Each guess's one-step score against the figure that it is ranked by, with the best one named.
pub fn score_against_result(puzzle: &Puzzle, options: &RankOptions, ranking: &Ranking) -> Result<String> {
    let games = puzzle.candidates().len() as f64;
    let sort = if matches!(options.by, By::Optimal(Objective::Worst)) { Sort::Worst } else { options.sort };
    let label = match sort {
        Sort::Won => "Games won (%)",
        Sort::Worst => "Guesses at worst",
        _ => "Mean guesses",
    };
    let result = |row: &Ranked| match sort {
        Sort::Won => Some(100.0 * f64::from(row.won?) / games),
        Sort::Worst => row.worst.map(f64::from),
        _ => Some(row.total? as f64 / games),
    };
    let rows = ranking.rows.iter().chain(&ranking.others);
    let points: Vec<(f64, f64)> = rows.filter_map(|row| Some((row.score, result(row)?))).collect();
    let range = |of: fn(&(f64, f64)) -> f64| {
        let (low, high) = points
            .iter()
            .map(of)
            .fold((f64::MAX, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        let margin = ((high - low) * 0.08).max(0.01);
        low.min(high) - margin..high + margin
    };
    svg("One-step score against result", |chart| {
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
