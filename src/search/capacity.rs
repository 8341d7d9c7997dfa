//! Bounds from counting alone.
//!
//! A position wins at most one game and leads to at most `branches` others. A guess makes no more
//! branches of a subset than of the whole set, and pools only shrink, so a number that holds at one
//! position holds at all that follow it.

use smallvec::{SmallVec, smallvec};

use super::Node;
use crate::matrix::{Answer, Pool, SearchMatrix};

/// The most answers that `turns` guesses can solve.
pub fn capacity(branches: usize, turns: u32) -> usize {
    (0..turns).fold(0_usize, |below, _| below.saturating_mul(branches).saturating_add(1))
}

/// The most classes, the win not counted, that a legal guess makes; or `None` if that passes `enough`.
pub fn most_branches(matrix: &SearchMatrix, node: Node, enough: usize) -> Option<usize> {
    let lanes = matrix.lanes(node.pool);
    // One of the first guesses usually settles it, for the price of a row each.
    let mut most = 1;
    for lane in lanes.iter().take(32) {
        most = most.max(matrix.classes(matrix.guess_at(lane), node.set) - 1);
        if most > enough {
            return None;
        }
    }
    matrix.sweep(node.set, lanes, most + 1, |guess, classes| {
        most = most.max(classes - usize::from(matrix.is_among(guess, node.set)));
        if most > enough { usize::MAX } else { most + 1 }
    });
    (most <= enough).then_some(most)
}

/// Counts what the best guesses can peel off a set.
///
/// A guess *peels off* the answers outside its largest class, its own win among them. Suppose that
/// each guess gets the feedback of that class. A guess that is played again then peels off nothing
/// new, so if the best guesses before the last leave two answers, one of those is lost.
pub struct Peels {
    /// The largest so far, one for each turn but the last, in falling order.
    best: SmallVec<[u16; 8]>,
    total: usize,
    answers: usize,
}

impl Peels {
    #[inline(always)]
    pub fn new(answers: usize, turns: u32) -> Self {
        Self { best: smallvec![0; turns as usize - 1], total: 0, answers }
    }

    /// Adds a guess that peels off `peeled` answers. Fails once the guesses could leave a single answer.
    #[inline(always)]
    pub fn add(&mut self, peeled: usize) -> Option<()> {
        let least = self.best.last().map_or(usize::MAX, |&least| least.into());
        if peeled > least {
            let at = self.best.partition_point(|&best| usize::from(best) >= peeled);
            self.best[at..].rotate_right(1);
            self.best[at] = peeled as u16;
            self.total += peeled - least;
        }
        (self.total + 2 <= self.answers).then_some(())
    }

    pub fn total(&self) -> usize {
        self.total
    }
}

/// The most answers that the guesses before the last can peel off `node`, if that is too few.
pub fn most_peeled(matrix: &SearchMatrix, node: Node) -> Option<usize> {
    let (mut counters, weights) = (matrix.counters(), &vec![0; node.set.len() + 1]);
    let mut peeled = |guess| node.set.len() - matrix.tally(&mut counters, guess, node.set, weights).largest;
    // The set's own answers usually settle it, for the price of a row each.
    let mut own = Peels::new(node.set.len(), node.turns);
    node.set.iter().take(32).try_for_each(|&answer| own.add(peeled(matrix.guess_of(answer))))?;

    let (mut splitters, mut useless) = (matrix.lanes(node.pool).clone(), matrix.lanes(node.pool).clone());
    matrix.keep_together(node.set, &mut useless);
    splitters -= &useless;
    let mut peels = Peels::new(node.set.len(), node.turns);
    splitters.iter().try_for_each(|lane| peels.add(peeled(matrix.guess_at(lane))))?;
    Some(peels.total())
}

/// The most of `cores` that so many `guesses` of `pool` can peel off, if that leaves one.
///
/// Suppose that each guess gets the feedback of the class that holds the most cores whole. It peels off
/// the other cores. One that is left after all the guesses is still among the candidates.
pub fn cores_peeled(
    matrix: &SearchMatrix,
    pool: &Pool,
    cores: &[Vec<Answer>],
    guesses: u32,
) -> Option<usize> {
    // Leaving one core is as hard as leaving two of one more answers.
    let mut peels = Peels::new(cores.len() + 1, guesses + 1);
    for guess in matrix.lanes(pool).iter().map(|lane| matrix.guess_at(lane)) {
        let code = |answer: &Answer| matrix.code(guess, *answer);
        let whole = cores.iter().filter(|core| core.iter().all(|answer| code(answer) == code(&core[0])));
        let mut codes: Vec<usize> = whole.map(|core| code(&core[0])).collect();
        codes.sort_unstable();
        peels.add(cores.len() - codes.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0))?;
    }
    Some(peels.total())
}
