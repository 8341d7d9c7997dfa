//! What differs between a computer and a web page: threads, the clock and the memory.

use std::time::Duration;

use crate::error::{Error, Result};

/// The time since some fixed moment.
pub type Clock = fn() -> Duration;

/// Runs jobs on threads of the library's own, never on rayon's global pool.
///
/// Jobs that run at once each get a pool to themselves, so a long one cannot hold up a short one.
#[derive(Debug)]
pub struct Threads {
    /// The threads in a pool, or zero for one on each core.
    count: usize,
    idle: parking_lot::Mutex<Vec<rayon::ThreadPool>>,
}

impl Threads {
    pub fn new(count: usize) -> Self {
        Self { count, idle: Default::default() }
    }

    pub fn run<T: Send>(&self, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let mut outcome = None;
        // Behind a pointer, rayon's machinery is compiled once for all jobs.
        self.run_boxed(Box::new(|| outcome = Some(job())))?;
        outcome.expect("the job has run")
    }

    fn run_boxed(&self, job: Box<dyn FnOnce() + Send + '_>) -> Result<()> {
        /// Searches recurse once a turn, and some games take hundreds of turns.
        const STACK: usize = if usize::BITS < 64 { 16 << 20 } else { 64 << 20 };
        let builder = rayon::ThreadPoolBuilder::new();
        let refused = |cause| Error::too_large(format!("cannot start the threads: {cause}"));
        if cfg!(target_family = "wasm") {
            // There is only the caller's thread. Once it has become a pool of one, it stays that.
            if rayon::current_thread_index().is_none() {
                std::mem::forget(builder.num_threads(1).use_current_thread().build().map_err(refused)?);
            }
            job();
            return Ok(());
        }
        let idle = self.idle.lock().pop();
        let pool = idle
            .map_or_else(|| builder.num_threads(self.count).stack_size(STACK).build(), Ok)
            .map_err(refused)?;
        pool.install(job);
        self.idle.lock().push(pool);
        Ok(())
    }
}

/// The system's clock. WebAssembly has none.
pub fn clock() -> Option<Clock> {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    (!cfg!(target_family = "wasm")).then_some(|| START.elapsed())
}

/// The memory of this machine, container or job; but no more than half of what pointers can address.
pub fn total_memory() -> usize {
    /// The bytes to assume where the system does not say.
    const ASSUMED: u64 = 8_000_000_000;
    static TOTAL: std::sync::LazyLock<Option<u64>> = std::sync::LazyLock::new(reported_memory);
    TOTAL.unwrap_or(ASSUMED).min(isize::MAX as u64) as usize
}

#[cfg(not(target_family = "wasm"))]
fn reported_memory() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[pid]),
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let cgroup =
        system.process(pid).and_then(sysinfo::Process::cgroup_limits).map(|limits| limits.total_memory);
    cgroup.into_iter().chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

#[cfg(target_family = "wasm")]
fn reported_memory() -> Option<u64> {
    None
}

/// The make and model of the processor.
#[cfg(not(target_family = "wasm"))]
pub fn cpu() -> Option<String> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    system.cpus().first().map(|cpu| cpu.brand().trim().to_owned())
}

#[cfg(target_family = "wasm")]
pub fn cpu() -> Option<String> {
    None
}
