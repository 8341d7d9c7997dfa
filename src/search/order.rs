//! The order in which guesses are worth trying. It depends on the position alone, which is what
//! makes trees the same on every kernel and thread count.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::game::Guess;
use crate::matrix::{Answer, Bitset, Load, SearchMatrix};
use crate::{parallel, tuning};

/// Roughly the total that a class of `size` takes, in 64ths of a guess: 2n − 1, and more by the
/// logarithm. Integers keep it the same on every platform.
pub fn estimate(size: usize) -> u32 {
    64 * (2 * size as u32 - 1) + size as u32 * eighths(size)
}

/// Roughly the weighted total of a class. It is about as hard as one of equal weights, each that of its heaviest answer.
fn weighted_estimate(Load { total, heaviest }: Load) -> u64 {
    let size = total.div_ceil(heaviest.max(1)).max(1);
    64 * (2 * total - heaviest) + total * u64::from(eighths(size as usize))
}

/// The logarithm of half of `size` in eighths, by its three bits after the leading one.
fn eighths(size: usize) -> u32 {
    let whole = size.ilog2();
    (8 * whole + ((size << 3 >> whole) & 7) as u32).saturating_sub(8)
}

/// Roughly the total that follows `guess`.
pub fn estimate_after(matrix: &SearchMatrix, guess: Guess, set: &[Answer]) -> u32 {
    matrix.partition(guess, set).classes().map(|class| estimate(class.len())).sum()
}

/// Roughly the weighted total that follows `guess`, in units that are the same for every guess.
pub fn weighted_estimate_after(matrix: &SearchMatrix, guess: Guess, set: &[Answer]) -> u64 {
    if matrix.even_weight(set).is_some() {
        return estimate_after(matrix, guess, set).into();
    }
    matrix.partition(guess, set).classes().map(|class| weighted_estimate(matrix.load(class))).sum()
}

/// Puts `guesses` in order of their weighted estimates, and equal ones in list order.
pub fn sort_by_weighted_estimate(matrix: &SearchMatrix, set: &[Answer], guesses: &mut [Guess]) {
    if matrix.even_weight(set).is_some() {
        return sort_by_estimate(matrix, set, guesses);
    }
    let mut keyed = parallel::map_runs(guesses, 1 + 50_000 / set.len(), |guesses| {
        guesses.iter().map(|&guess| (weighted_estimate_after(matrix, guess, set), guess)).collect()
    });
    keyed.sort_unstable();
    guesses.iter_mut().zip(keyed).for_each(|(slot, (_, guess))| *slot = guess);
}

/// Puts `guesses` in order of their plain estimates, and equal ones in list order.
pub fn sort_by_estimate(matrix: &SearchMatrix, set: &[Answer], guesses: &mut [Guess]) {
    let weights: Vec<u64> =
        (0..=set.len()).map(|size| if size == 0 { 0 } else { estimate(size).into() }).collect();
    let estimate = |counters: &mut _, &guess: &Guess| {
        let win = if matrix.is_among(guess, set) { weights[1] } else { 0 };
        (matrix.tally(counters, guess, set, &weights).sum - win, guess)
    };
    let mut keyed = parallel::map_runs(guesses, 1 + 100_000 / set.len(), |guesses| {
        let counters = &mut matrix.counters();
        guesses.iter().map(|guess| estimate(counters, guess)).collect()
    });
    keyed.sort_unstable();
    guesses.iter_mut().zip(keyed).for_each(|(slot, (_, guess))| *slot = guess);
}

/// The `count` guesses of `lanes` that make the most classes of `set`, and at least two, in falling
/// order and with that number.
pub fn most_classes(
    matrix: &SearchMatrix,
    set: &[Answer],
    lanes: &Bitset,
    count: usize,
) -> Vec<(usize, Guess)> {
    most_classes_by(matrix, set, lanes, count, Ties::ByLane)
}

/// Which of the guesses that make equally many classes come first.
#[derive(Clone, Copy, PartialEq)]
pub enum Ties {
    /// The guesses in the first lanes come first, which is quickest.
    ByLane,
    /// The guesses come in list order, which on a small position's own matrix is that of the lanes.
    ByList,
}

fn most_classes_by(
    matrix: &SearchMatrix,
    set: &[Answer],
    lanes: &Bitset,
    count: usize,
    ties: Ties,
) -> Vec<(usize, Guess)> {
    let (mut best, by_lane) = (BinaryHeap::new(), ties == Ties::ByLane);
    matrix.sweep(set, lanes, 2, |guess, classes| {
        let entry = (Reverse(classes), matrix.lane_of(guess).filter(|_| by_lane), guess);
        if best.len() < count {
            best.push(entry);
        } else if let Some(mut last) = best.peek_mut().filter(|last| entry < **last) {
            *last = entry;
        }
        best.peek()
            .filter(|_| best.len() == count)
            .map_or(2, |&(Reverse(least), ..)| least + usize::from(by_lane))
    });
    best.into_sorted_vec().into_iter().map(|(Reverse(classes), _, guess)| (classes, guess)).collect()
}

/// Every guess of `lanes` that splits `set`, roughly best first.
///
/// Counting classes is cheap and picks a shortlist; the estimate then orders that. Most callers
/// never get past the first shortlist.
pub fn ranked<'a>(
    matrix: &'a SearchMatrix,
    set: &'a [Answer],
    lanes: &Bitset,
) -> impl Iterator<Item = Guess> + use<'a> {
    ranked_by(matrix, set, lanes, Ties::ByLane, |_| Some(0))
}

/// Like [`ranked`], with a `penalty` added to each guess's estimate. A guess that has none is left out.
pub fn ranked_by<'a, P: Fn(Guess) -> Option<u32>>(
    matrix: &'a SearchMatrix,
    set: &'a [Answer],
    lanes: &Bitset,
    ties: Ties,
    penalty: P,
) -> impl Iterator<Item = Guess> + use<'a, P> {
    let mut untried = lanes.clone();
    let mut count = set.len().clamp(8, 256);
    let shortlists = std::iter::from_fn(move || {
        let mut shortlist = most_classes_by(matrix, set, &untried, count, ties);
        let &(least, _) = shortlist.last()?;
        let mut take = |guess| {
            matrix.has(&untried, guess)
                && matrix.lane_of(guess).inspect(|&lane| untried.remove(lane)).is_some()
        };
        shortlist.retain(|&(_, guess)| take(guess));
        if set.len() <= tuning::HOPEFUL_ANSWERS {
            let candidates = set
                .iter()
                .map(|&answer| matrix.guess_of(answer))
                .map(|guess| (matrix.classes(guess, set), guess));
            shortlist.extend(candidates.filter(|&(classes, guess)| classes + 1 >= least && take(guess)));
        }
        let cost =
            |guess| penalty(guess).map(|penalty| estimate_after(matrix, guess, set).saturating_add(penalty));
        let mut shortlist: Vec<(u32, Guess)> =
            shortlist.into_iter().filter_map(|(_, guess)| Some((cost(guess)?, guess))).collect();
        shortlist.sort_by_key(|&(cost, _)| cost);
        count *= 8;
        Some(shortlist)
    });
    shortlists.flatten().map(|(_, guess)| guess)
}
