//! The sets of answers that the benchmark works on. They are the same on every machine.

use fastrand::Rng;

use crate::matrix::{Answer, SearchMatrix};
use crate::score::{Contest, Formula, Scorer};

pub type Sets = Vec<Vec<Answer>>;

/// The sizes of a late position and of an early one.
pub const SIZES: [usize; 2] = [12, 200];
/// The number of sets of each size.
const COUNT: usize = 6;

/// Sets of `size` answers, drawn at random; or all the answers, if there are no more.
pub fn random(matrix: &SearchMatrix, size: usize) -> Sets {
    if size >= matrix.width() {
        return vec![matrix.all()];
    }
    let mut rng = Rng::with_seed(size as u64);
    let draw = |_| {
        // Numbers of a fixed width are drawn alike on every platform.
        let mut set = matrix.all();
        set.sort_by_cached_key(|_| rng.u32(..));
        set.truncate(size);
        set.sort_unstable();
        set
    };
    (0..COUNT).map(draw).collect()
}

/// For each of [`SIZES`], the positions nearest to it that `entropy` meets after its best few openers. Their
/// answers have more in common than random ones, and so are harder to tell apart.
pub fn played(matrix: &SearchMatrix) -> Vec<Sets> {
    const OPENERS: usize = 4;
    let (scorer, pool) = (Scorer::new(Formula::Entropy, matrix.width()), matrix.first_pool());
    let (mut open, mut met) = (vec![(matrix.all(), OPENERS)], Sets::new());
    while let Some((set, count)) = open.pop() {
        let contest = Contest::new(&scorer, matrix, &set, count).among_lanes(matrix, matrix.lanes(&pool));
        for best in contest.winners() {
            let partition = matrix.partition(best.guess, &set);
            for class in partition.larger_than(2) {
                met.push(class.to_vec());
                open.extend((class.len() > SIZES[0]).then(|| (class.to_vec(), 1)));
            }
        }
    }
    met.sort_unstable();
    met.dedup();
    let nearest = |size: usize| {
        met.sort_by_key(|set| set.len().abs_diff(size));
        met.iter().filter(|set| (size / 3..=size * 3).contains(&set.len())).take(COUNT).cloned().collect()
    };
    SIZES.map(nearest).into_iter().filter(|sets: &Sets| !sets.is_empty()).collect()
}
