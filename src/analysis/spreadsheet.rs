//! Results as CSV, in which no cell can run as a formula.

use super::benchmark::OWN;
use super::{Benchmark, Comparison, LogReview, Machine, Ranked, Ranking};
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
            pruned,limit,limit_per_second,cpu,threads,compiler,commit";
        let Machine { cpu, threads, compiler, commit, .. } = self.machine.clone();
        let machine = [cpu, Some(threads.to_string()), Some(compiler), commit].map(Option::unwrap_or_default);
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
                cells.push(
                    row.pruned
                        .filter(|_| at > 0 && kernel != OWN)
                        .map(|share| share.to_string())
                        .unwrap_or_default(),
                );
                cells.extend([row.limit.name().into(), row.limit_per_second.round().to_string()]);
                cells.extend(machine.clone());
                lines.push(cells);
            }
        }
        csv(lines.into_iter())
    }
}

impl LogReview {
    /// A line for each move, and one for each game that has none, under a header.
    pub fn to_csv(&self) -> Vec<u8> {
        let header =
            "line,id,ending,move,guess,repeated,best,exact,loss,least_loss,most_loss,chance_lost,fault";
        let mut lines = vec![header.split(',').map(String::from).collect::<Vec<_>>()];
        for game in &self.games {
            let start =
                [game.line.to_string(), game.id.clone().unwrap_or_default(), game.ending.name().into()];
            for (number, own) in (1_usize..).zip(&game.moves) {
                let figures = [own.loss, own.least_loss, own.most_loss, own.chance_lost];
                let mut cells = start.to_vec();
                cells.extend([number.to_string(), own.guess.clone(), own.repeated.to_string()]);
                cells.extend([own.best.clone().unwrap_or_default(), own.exact.to_string()]);
                cells.extend(
                    figures.map(|figure| figure.map(|figure| figure.to_string()).unwrap_or_default()),
                );
                cells.push(own.fault.clone().unwrap_or_default());
                lines.push(cells);
            }
            if game.moves.is_empty() || game.fault.is_some() {
                lines.push(
                    [start.to_vec(), vec![String::new(); 9], vec![game.fault.clone().unwrap_or_default()]]
                        .concat(),
                );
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
