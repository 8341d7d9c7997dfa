//! The speed of each kernel.

use deduce::results::{Change, Limits, Machine, Measurement, Timing};
use deduce::{Benchmark, Game, Puzzle};

use super::style::{bold, fields};
use super::table::aligned;
use super::words::{self, count};

pub fn render(game: &Game, benchmark: &Benchmark, baseline: Option<&Benchmark>) -> String {
    let Limits { read, write, increments, .. } = benchmark.limits;
    let mut lines = words::puzzle(&Puzzle::new(game.clone()));
    lines.truncate(1);
    if benchmark.answers < game.answers().len() {
        lines.push(("Sample", format!("{} of the answers", count(benchmark.answers))));
    }
    let (read, write, increments) = (read / 1e9, write / 1e9, count((increments / 1e6) as u64));
    lines.push(("Limits", format!("a core reads {read:.1} GB a second, writes {write:.1} GB, or makes {increments} million increments")));
    lines.push(("Machine", machine(&benchmark.machine)));
    lines.extend(baseline.map(|baseline| ("Baseline", machine(&baseline.machine))));
    lines.push(("Checked", "All kernels agree with the naive loops".into()));

    let (best, raw): (Vec<_>, Vec<_>) = benchmark.rows.iter().partition(|row| row.pruned.is_some());
    let rate = |row: &Measurement, kernel: &str| count((row.cells_per_second[kernel] / 1e6).round() as u64);
    let limit = |row: &Measurement| [format!("{:.0}%", 100.0 * of_limit(row)), row.limit.name().into()];
    let time = |row: &Measurement, kernel: &str| time(row.seconds[kernel].median);
    let pruning =
        |row: &Measurement| [times(of_limit(row)), format!("{:.1}%", 100.0 * row.pruned.unwrap_or(0.0))];
    let mut text = fields(&lines);
    if !raw.is_empty() {
        text += &format!(
            "\n{} millions of guess × answer cells a second, with none skipped\n",
            bold("Throughput:")
        );
        text += &table(benchmark, &raw, &rate, (["Of limit", "Limit"], &limit));
    }
    if !best.is_empty() {
        text += &format!("\n{} the time for one position, with pruning\n", bold("Best guess:"));
        text += &table(benchmark, &best, &time, (["× increments", "Pruned"], &pruning));
    }
    if baseline.is_some() {
        text += &changes(&benchmark.changes);
    }
    text + "\nEach figure is a median on one core, and ± covers the middle half of its runs. Sets are random, unless in play.\n"
}

fn machine(Machine { cpu, compiler, commit, .. }: &Machine) -> String {
    let commit = commit.as_ref().map(|commit| format!("commit {commit}"));
    let known =
        [cpu.as_ref(), Some(compiler), commit.as_ref()].into_iter().flatten().filter(|text| !text.is_empty());
    known.cloned().reduce(|text, part| format!("{text}, {part}")).unwrap_or("not recorded".into())
}

fn changes(changes: &[Change]) -> String {
    let line = |Change { workload, answers, kernel, ratio, interval: [low, high], slower, .. }: &Change| {
        let remark = words::remarks(&[(*slower, "slower")]);
        vec![
            workload.clone(),
            count(*answers),
            kernel.clone(),
            format!("{ratio:.2}"),
            format!("{low:.2} to {high:.2}"),
            remark,
        ]
    };
    let table = aligned(
        &["Workload", "Answers", "Kernel", "Ratio", "Interval", ""],
        &changes.iter().map(line).collect::<Vec<_>>(),
    );
    let slower = changes.iter().filter(|change| change.slower).count();
    format!(
        "\n{} the time now, over the time then\n{table}{slower} of {} are slower than --slowdown allows.\n",
        bold("Against the baseline:"),
        changes.len()
    )
}

/// The last two columns of a table: their headings, and their cells for a row.
type LastColumns<'a> = ([&'a str; 2], &'a dyn Fn(&Measurement) -> [String; 2]);

fn table(
    benchmark: &Benchmark,
    rows: &[&Measurement],
    figure: &dyn Fn(&Measurement, &str) -> String,
    (headings, last_cells): LastColumns,
) -> String {
    let kernels = || benchmark.kernels.iter().map(String::as_str);
    let header: Vec<&str> =
        ["Workload", "Answers"].into_iter().chain(kernels()).chain(["× naive"]).chain(headings).collect();
    let line = |row: &&Measurement| {
        let mut cells = vec![row.workload.clone(), count(row.answers)];
        cells.extend(
            kernels().map(|kernel| format!("{} {:>4}", figure(row, kernel), spread(row.seconds[kernel]))),
        );
        cells.push(times(fastest(row) / row.cells_per_second["naive"]));
        cells.extend(last_cells(row));
        cells
    };
    aligned(&header, &rows.iter().map(line).collect::<Vec<_>>())
}

/// The cells a second of the fastest kernel.
fn fastest(row: &Measurement) -> f64 {
    let kernels = row.cells_per_second.iter().filter(|(kernel, _)| *kernel != "naive");
    kernels.map(|(_, &rate)| rate).fold(0.0, f64::max)
}

fn of_limit(row: &Measurement) -> f64 {
    fastest(row) / row.limit_per_second
}

fn spread(Timing { median, low, high, runs, .. }: Timing) -> String {
    if runs > 1 { format!("±{:.0}%", 50.0 * (high - low) / median) } else { String::new() }
}

fn times(ratio: f64) -> String {
    if ratio < 100.0 { format!("{ratio:.1}") } else { count(ratio.round() as u64) }
}

fn time(seconds: f64) -> String {
    let (amount, unit) = if seconds < 1e-3 { (seconds * 1e6, "µs") } else { (seconds * 1e3, "ms") };
    format!("{} {unit}", times(amount))
}
