//! Loops that are shared among the threads of the present call.
//!
//! Threads take the items in order, so the largest or likeliest should come first. Jobs go behind a
//! pointer: rayon's iterators, compiled anew for each loop, would make up a quarter of the crate's code.

use std::convert::Infallible;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

pub fn threads() -> usize {
    rayon::current_num_threads()
}

/// Runs `work` on up to `count` threads at once. A thread that is busy elsewhere comes late, or not at all.
fn on_threads(count: usize, work: &(dyn Fn() + Sync)) {
    if count > 1 {
        rayon::join(|| on_threads(count / 2, work), || on_threads(count - count / 2, work));
    } else {
        work();
    }
}

/// Calls `job` with each number below `count`, until it returns false. Every lower number gets its call.
fn until_false(count: usize, job: &(dyn Fn(usize) -> bool + Sync)) {
    let next = AtomicUsize::new(0);
    on_threads(threads().min(count), &|| {
        while let Some(at) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < count) {
            if !job(at) {
                next.fetch_max(count, Ordering::Relaxed);
            }
        }
    });
}

/// What `job` makes of each number below `count`, or the failure of the lowest. Unless the loop is `wide`,
/// it stays on this thread.
pub fn try_numbers<R: Send, E: Send>(
    wide: bool,
    count: usize,
    job: &(dyn Fn(usize) -> Result<R, E> + Sync),
) -> Result<Vec<R>, E> {
    let mut results = Vec::with_capacity(count);
    if !wide || count < 2 {
        for at in 0..count {
            results.push(job(at)?);
        }
        return Ok(results);
    }
    let mut slots = Vec::new();
    slots.resize_with(count, || Mutex::new(None));
    until_false(count, &|at| slots[at].lock().insert(job(at)).is_ok());
    for slot in slots {
        results.push(slot.into_inner().expect("every job before the first failure has run")?);
    }
    Ok(results)
}

/// What `job` makes of each of `items`, or its first failure; on all threads if `wide`.
pub fn try_map_if<'a, T: Sync, R: Send, E: Send>(
    wide: bool,
    items: &'a [T],
    job: impl Fn(&'a T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    try_numbers(wide, items.len(), &|at| job(&items[at]))
}

pub fn try_map<'a, T: Sync, R: Send, E: Send>(
    items: &'a [T],
    job: impl Fn(&'a T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    try_map_if(true, items, job)
}

pub fn map_if<'a, T: Sync, R: Send>(wide: bool, items: &'a [T], job: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    let Ok(results) = try_numbers::<R, Infallible>(wide, items.len(), &|at| Ok(job(&items[at])));
    results
}

pub fn map<'a, T: Sync, R: Send>(items: &'a [T], job: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    map_if(true, items, job)
}

/// Runs `job` on each of `items` and stores no results; on all threads if `wide`. Any one failure may come back.
pub fn try_for_each_if<'a, T: Sync, E: Send>(
    wide: bool,
    items: &'a [T],
    job: impl Fn(&'a T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    if !wide {
        return items.iter().try_for_each(job);
    }
    let failure = Mutex::new(None);
    until_false(items.len(), &|at| job(&items[at]).map_err(|error| *failure.lock() = Some(error)).is_ok());
    failure.into_inner().map_or(Ok(()), Err)
}

/// Runs `work` once for each thread if `wide`, else once. The calls share out the job themselves.
pub fn share_out<E: Send>(wide: bool, work: impl Fn() -> Result<(), E> + Sync) -> Result<(), E> {
    if wide { try_numbers(true, threads(), &|_| work()).map(drop) } else { work() }
}

/// What `job` finds for the lowest number below `count` for which it finds anything.
pub fn find_first<R: Send>(count: usize, job: impl Fn(usize) -> Option<R> + Sync) -> Option<R> {
    try_numbers(true, count, &|at| job(at).map_or(Ok(()), Err)).err()
}

/// How many of `count` small jobs make one task: few enough that the threads finish together.
pub fn share(count: usize) -> usize {
    (count / (8 * threads())).max(1)
}

/// Maps `items` where each is little work: `job` gets runs of at least `least` items, and gives a result for each item.
pub fn map_runs<'a, T: Sync, R: Send + Clone>(
    items: &'a [T],
    least: usize,
    job: impl Fn(&'a [T]) -> Vec<R> + Sync,
) -> Vec<R> {
    if items.len() < 2 * least {
        return job(items);
    }
    map(&items.chunks(share(items.len()).max(least)).collect::<Vec<_>>(), |run| job(run)).concat()
}

/// Has `job` fill each run of `size` cells, which it gets with its number.
pub fn fill<T: Send, R: Send>(
    cells: &mut [T],
    size: usize,
    job: impl Fn(usize, &mut [T]) -> R + Sync,
) -> Vec<R> {
    let runs: Vec<_> = cells.chunks_mut(size).map(Mutex::new).collect();
    let Ok(results) = try_numbers::<R, Infallible>(true, runs.len(), &|at| Ok(job(at, &mut runs[at].lock())));
    results
}

/// Has `job` fill each short row of `width` cells. A thread gets many rows that lie together, and so pages of its own.
pub fn fill_rows<T: Send>(cells: &mut [T], width: usize, job: impl Fn(usize, &mut [T]) + Sync) {
    let share = share(cells.len() / width);
    fill(cells, share * width, |run, cells| {
        cells.chunks_mut(width).enumerate().for_each(|(at, row)| job(run * share + at, row));
    });
}

/// Like [`OnceLock::get_or_init`] for what is found in parallel, where waiting for another thread to do
/// it could deadlock.
pub fn found_once<T>(cell: &OnceLock<T>, find: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let found = find();
        cell.get_or_init(|| found)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_the_first_failure_wins() {
        let numbers: Vec<u32> = (0..1000).collect();
        assert_eq!(map(&numbers, |&number| number), numbers);
        assert_eq!(map_runs(&numbers, 7, <[u32]>::to_vec), numbers);
        assert_eq!(
            try_map(&numbers, |&number| if number % 90 == 89 { Err(number) } else { Ok(()) }),
            Err(89)
        );
        let mut cells = [0; 1000];
        fill_rows(&mut cells, 3, |number, row| row.fill(number));
        assert!(cells.into_iter().enumerate().all(|(at, number)| number == at / 3));
    }
}
