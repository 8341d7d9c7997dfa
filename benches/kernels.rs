//! Every kernel beside its naive version, across set sizes, on one thread.
//!
//! Run one group with, for instance, `cargo bench -- entropy`.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use deduce::bench::Workbench;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = quick.measurement_time(Duration::from_secs(1)).configure_from_args();
    let workbench = Workbench::new()?;
    for workload in workbench.workloads() {
        assert!(workload.variants_agree(), "the kernels disagree on {}", workload.name);
        let mut group = criterion.benchmark_group(workload.name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(workload.cells as u64));
        for variant in &workload.variants {
            group.bench_function(BenchmarkId::new(variant.name, workload.size), |bencher| {
                bencher.iter(|| variant.run())
            });
        }
    }
    criterion.final_summary();
    Ok(())
}
