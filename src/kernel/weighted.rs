//! A sweep for answers of different weights.
//!
//! The answers come in falling weight, so the first of each class is its heaviest, its *head*. The others are
//! *repeats*. Weights are rounded to fit the counters, always in a lane's favour, so the sweep is a filter.

use smallvec::SmallVec;

use super::counter::{Counter, any, none};
use super::planes::{Window, differ};
use super::sweep::{CHUNK, Columns, Sink, count_seen, mark_all};
use super::width::Vectors;
use super::{Answer, Kernel, Planes};

/// The binary digits of the weight that a lane's repeats may still add.
const SPARE_DIGITS: usize = 10;
/// The binary digits of one rounded weight in a sum of up to 256 heads.
const HEAD_DIGITS: usize = 12;

type Rounded = SmallVec<[u32; 64]>;

impl Kernel {
    /// Calls `visit(lane)` for each of `lanes` whose repeats weigh at most `most`, and for a few others. The visitor
    /// returns that limit from then on, or `None` to end the sweep. The `weights` of `set` fall, and are not zero.
    pub fn sweep_weighted(
        self,
        planes: &Planes,
        (set, weights): (&[Answer], &[u64]),
        lanes: &[u64],
        most: u64,
        visit: &mut dyn FnMut(usize) -> Option<u64>,
    ) {
        assert!(planes.can_sweep(set.len()));
        let (total, is_paired) = (weights.iter().sum::<u64>(), planes.are_paired(set.len()));
        let unit = 1 + if is_paired {
            most.min(total) >> SPARE_DIGITS
        } else {
            weights[0] / ((1 << HEAD_DIGITS) - 1)
        };
        let rounded = &if is_paired { rounded_down(weights, unit) } else { in_tiers(weights, unit) };
        let rounded_total = rounded.iter().map(|&weight| u64::from(weight)).sum::<u64>();
        // Both kernels count the rounded weight of the heads.
        let floor = |most: u64| match is_paired {
            true => rounded_total.saturating_sub(most.min(total) / unit) as usize,
            false => total.saturating_sub(most).div_ceil(unit) as usize,
        };
        let sink =
            &mut Sink { floor: floor(most), visit: &mut |lane, _| visit(lane).map_or(usize::MAX, floor) };
        if is_paired {
            with_depth!(planes, P => dispatch_wide!(self, vectors => by_pairs::<_, P>(vectors, &planes.columns(set), rounded, lanes, sink)));
        } else {
            with_depth!(planes, P => dispatch_wide!(self, vectors => by_tiers::<_, P>(vectors, &planes.columns(set), rounded, lanes, sink)), 4 8);
        }
    }
}

/// Weights rounded down, so that their sum over a lane's repeats is a lower bound.
fn rounded_down(weights: &[u64], unit: u64) -> Rounded {
    weights.iter().map(|&weight| (weight / unit).min((1 << SPARE_DIGITS) - 1) as u32).collect()
}

/// Weights rounded up, so that their sum over a lane's heads is an upper bound. Neighbours share a weight, and form a
/// *tier*, until the sharing has added an eighth of the heaviest weight.
fn in_tiers(weights: &[u64], unit: u64) -> Rounded {
    let heaviest = weights[0].div_ceil(unit);
    let (mut tier, mut added) = (heaviest, 0);
    let round = |&weight: &u64| {
        added += tier - weight.div_ceil(unit);
        if 8 * added > heaviest {
            (tier, added) = (weight.div_ceil(unit), 0);
        }
        tier as u32
    };
    weights.iter().map(round).collect()
}

/// Compares each answer with those before it, and takes the weight of a repeat from the lane's allowance.
#[inline(always)]
fn by_pairs<V: Vectors, const P: usize>(
    vectors: V,
    columns: &Columns<P>,
    weights: &[u32],
    lanes: &[u64],
    sink: &mut Sink,
) {
    let (columns, total) = (columns.as_slice(), weights.iter().sum::<u32>() as usize);
    let spread = |weight: &u32| std::array::from_fn(|place| 0_u64.wrapping_sub((weight >> place & 1).into()));
    let digits: SmallVec<[[u64; SPARE_DIGITS]; 32]> = weights.iter().map(spread).collect();
    'windows: for window in Window::all::<V>(lanes.len()) {
        let Some(allowance) = total.checked_sub(sink.floor) else { return };
        let mut alive = window.of(vectors, lanes);
        let mut spare = Counter::<V, SPARE_DIGITS>::splat(vectors, allowance);
        for (seen, (column, &weight)) in columns.iter().zip(weights).enumerate().skip(1) {
            if !any::<V>(alive) {
                continue 'windows;
            }
            let code = window.stream(vectors, column);
            let mut fresh = !none(vectors);
            for earlier in &columns[..seen] {
                fresh &= differ(&code, &window.code(vectors, earlier));
            }
            alive &= if weight as usize > allowance {
                fresh
            } else {
                !spare.subtract(vectors, !fresh, &digits[seen])
            };
        }
        sink.report(window, alive, &spare, sink.floor);
    }
}

/// Counts the classes after each tier of equal weights. Each class so far has a head heavier than the next tier.
#[inline(always)]
fn by_tiers<V: Vectors, const P: usize>(
    vectors: V,
    columns: &Columns<P>,
    weights: &[u32],
    lanes: &[u64],
    sink: &mut Sink,
) {
    let mut seen = [[none(vectors); 16]; 16];
    let mut nibbles = [[[none(vectors); 16]; 2]; CHUNK];
    for window in Window::all::<V>(lanes.len()) {
        let alive = window.of(vectors, lanes);
        if !any::<V>(alive) || sink.floor == usize::MAX {
            continue;
        }
        let seen = &mut seen[..1 << (P - 4)];
        seen.fill([none(vectors); 16]);
        let (mut heads, mut done) = (Counter::<V, { HEAD_DIGITS + 8 }>::splat(vectors, 0), 0);
        for tier in weights.chunk_by(|a, b| a == b) {
            mark_all::<V, P>(vectors, window, &columns[done..][..tier.len()], &mut nibbles, seen);
            done += tier.len();
            heads.add_times(vectors, &count_seen(vectors, seen), tier[0] - weights.get(done).unwrap_or(&0));
        }
        sink.report(window, alive, &heads, 0);
    }
}
