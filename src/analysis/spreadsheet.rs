//! Results as CSV, in which no cell can run as a formula.

use super::{Benchmark, Comparison, Ranked, Ranking};
use crate::import::inert;

fn csv(lines: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for cells in lines {
        writer.write_record(cells.iter().map(|cell| inert(cell))).expect("a vector takes every write");
    }
    writer.into_inner().expect("a vector takes every write")
}

impl Ranking {
    /// Every entry that was worked out, under a header.
    pub fn to_csv(&self) -> Vec<u8> {
        let figures = if self.rows.iter().any(|row| row.weighted.is_some()) { 5 } else { 3 };
        let line = |row: &Ranked| {
            let by_weight = [row.weighted.map(|weighted| weighted.weighted_total), row.lost_weight];
            let figures = [row.total, row.worst.map(u64::from), row.won.map(u64::from)]
                .into_iter()
                .chain(by_weight)
                .take(figures);
            let figures = figures.map(|figure| figure.map(|figure| figure.to_string()).unwrap_or_default());
            [row.guesses.join(" "), row.score.to_string()].into_iter().chain(figures).collect()
        };
        let header = ["guesses", &self.unit, "total", "worst", "won", "weighted_total", "lost_weight"]
            .map(String::from)[..2 + figures]
            .to_vec();
        csv([header].into_iter().chain(self.rows.iter().chain(&self.others).map(line)))
    }
}

impl Benchmark {
    /// A line for each job and kernel, under a header.
    pub fn to_csv(&self) -> Vec<u8> {
        let header = "workload,answers,kernel,median_seconds,low_seconds,high_seconds,runs,cells_per_second,\
            pruned,limit,limit_per_second";
        let mut lines = vec![header.split(',').map(String::from).collect()];
        for row in &self.rows {
            for (at, kernel) in self.kernels.iter().enumerate() {
                let (Some(timing), Some(rate)) = (row.seconds.get(kernel), row.cells_per_second.get(kernel))
                else {
                    continue;
                };
                let mut cells = vec![row.workload.clone(), row.answers.to_string(), kernel.clone()];
                cells.extend(
                    [timing.median, timing.low, timing.high, timing.runs as f64, rate.round()]
                        .map(|figure| figure.to_string()),
                );
                cells.push(row.pruned.filter(|_| at > 0).map(|share| share.to_string()).unwrap_or_default());
                cells.extend([row.limit.name().into(), row.limit_per_second.round().to_string()]);
                lines.push(cells);
            }
        }
        csv(lines.into_iter())
    }
}

impl Comparison {
    /// A line for each answer, with the guesses that each strategy took; over several trials, their mean.
    /// A comparison that has been deserialised has no games, and gives only the header.
    pub fn to_csv(&self) -> Vec<u8> {
        let strategies = self.results.iter().map(|result| result.strategy.clone());
        let header = ["answer".to_owned()].into_iter().chain(strategies).collect();
        let trees = self.results.first().and_then(|result| result.tree.as_ref()).into_iter();
        let answers =
            trees.flat_map(|tree| tree.games().map(|game| tree.puzzle().game.name(game[game.len() - 1])));
        let line = |(at, answer): (usize, &str)| {
            let lengths = self
                .results
                .iter()
                .map(|result| result.lengths.get(at).map(f64::to_string).unwrap_or_default());
            [answer.to_owned()].into_iter().chain(lengths).collect()
        };
        csv([header].into_iter().chain(answers.enumerate().map(line)))
    }
}
