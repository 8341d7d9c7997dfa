//! The workloads of `deduce bench`, under criterion.
//!
//! Run one group with, for instance, `cargo bench --bench kernels -- entropy`. The variable `GAME` names
//! another built-in game than `wordle-2021`.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use deduce::results::Workload;
use deduce::{BenchOptions, Game};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> deduce::Result<()> {
    let game = Game::built_in(&std::env::var("GAME").unwrap_or("wordle-2021".into()))?;
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = quick.measurement_time(Duration::from_secs(1)).configure_from_args();
    for workload in Workload::all(&game, &BenchOptions::default())? {
        let mut group = criterion.benchmark_group(&workload.name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(workload.cells as u64));
        group.bench_function(BenchmarkId::new(workload.kernel, workload.answers), |bencher| {
            bencher.iter_custom(|runs| workload.time(runs).expect("its thread has run before"));
        });
    }
    criterion.final_summary();
    Ok(())
}
