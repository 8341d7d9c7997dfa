//! The speed of each kernel.

use deduce::{Benchmark, Measurement};

use super::table::aligned;

pub fn render(benchmark: &Benchmark) -> String {
    let kernels = benchmark.kernels.iter().map(String::as_str);
    let header: Vec<&str> =
        ["Workload", "Answers"].into_iter().chain(kernels).chain(["Best / naive"]).collect();
    let line = |row: &Measurement| {
        let rates: Vec<f64> = benchmark.kernels.iter().map(|kernel| row.cells_per_second[kernel]).collect();
        let gain = rates[1..].iter().map(|rate| rate / rates[0]).fold(0.0, f64::max);
        let mut cells = vec![row.workload.clone(), row.answers.to_string()];
        cells.extend(rates.iter().map(|rate| format!("{:.0}", rate / 1e6)));
        cells.push(format!("{gain:.1}"));
        cells
    };
    let table = aligned(&header, &benchmark.rows.iter().map(line).collect::<Vec<_>>());
    format!("All kernels agree. Millions of guess × answer cells a second, on one core:\n\n{table}")
}
