//! Every kernel beside its naive version, across set sizes, on one thread.
//!
//! Run one group with, for instance, `cargo bench -- entropy`.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use deduce::Workload;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> deduce::Result<()> {
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = quick.measurement_time(Duration::from_secs(1)).configure_from_args();
    for workload in Workload::all()? {
        let mut group = criterion.benchmark_group(workload.name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(workload.cells as u64));
        group.bench_function(BenchmarkId::new(workload.kernel, workload.answers), |bencher| {
            bencher.iter_custom(|runs| workload.time(runs).expect("its thread has run before"));
        });
    }
    criterion.final_summary();
    Ok(())
}
