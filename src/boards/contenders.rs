//! The guesses that may be the cheapest at a position, each with a floor on its cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::{SmallVec, smallvec};

use super::cost::Cost;
use super::position::Position;
use super::risks::Risks;
use super::stage::Stage;
use crate::game::Guess;
use crate::kernel::Measure;
use crate::matrix::with_rows;
use crate::tuning;
use crate::tuning::Shortcut;

/// A guess that has yet to be tried. The order is that of trying, and depends on the position alone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Contender {
    pub floor: Cost,
    rank: u32,
    pub guess: Guess,
}

/// The guesses that tell something and cannot hit. They are handed out in order, a few at a time, since the first ones
/// often lower the ceiling below the floors of all others.
pub struct Probes<'a, 'p> {
    stage: Stage<'a>,
    position: &'a Position<'p>,
    spare: u32,
    risks: &'a Risks,
    /// The bits of each one's risk, its rank, and itself.
    waiting: BinaryHeap<Reverse<(u64, u32, Guess)>>,
    /// The [pairs that they leave together](Stage::pairs_together), for the earliest ones.
    dominators: Vec<u64>,
}

impl<'a, 'p> Probes<'a, 'p> {
    /// The probes whose floor is below `ceiling`.
    pub fn new(
        stage: Stage<'a>,
        position: &'a Position<'p>,
        spare: u32,
        risks: &'a Risks,
        ceiling: Cost,
    ) -> Self {
        let mut probes =
            Self { stage, position, spare, risks, waiting: BinaryHeap::new(), dominators: Vec::new() };
        if probes.floor(0.0) < ceiling {
            probes.waiting = probes.below(ceiling).into();
        }
        probes
    }

    fn below(&self, ceiling: Cost) -> Vec<Reverse<(u64, u32, Guess)>> {
        let (stage, position, matrix) = (self.stage, self.position, self.stage.matrix);
        // No probe does better than one that makes every secret known.
        if let Some(guess) = stage.separator(&position.classes()) {
            return vec![Reverse((0, 0, guess))];
        }
        let halve = |(low, high): (f64, f64), _| {
            let middle = low.midpoint(high);
            if self.floor(middle) < ceiling { (middle, high) } else { (low, middle) }
        };
        let (_, limit) = (0..12).fold((0.0, 2.0), halve);
        let counts: Vec<_> =
            position.groups.iter().map(|group| stage.measured(group.class, Measure::Classes)).collect();
        let mut below = Vec::new();
        for (guess, risk) in matrix.game.guesses().zip(self.risks.of_all(stage, &counts)) {
            let classes = counts.iter().map(|counts| counts[guess.index()] as usize);
            if risk < limit && classes.clone().any(|count| count > 1) {
                below.push(Reverse((risk.to_bits(), rank(classes), guess)));
            }
        }
        stage.charge(matrix.game.guesses().len() / 64 + below.len() / 16);
        below
    }

    /// The next `count` whose floor is below `ceiling`, or all that are left.
    pub fn take(&mut self, count: usize, ceiling: Cost) -> Vec<Contender> {
        let mut batch = Vec::new();
        while batch.len() < count
            && let Some(Reverse((risk, rank, guess))) = self.waiting.pop()
        {
            let floor = self.floor(f64::from_bits(risk));
            if floor >= ceiling {
                self.waiting.clear();
            } else if !self.position.has(self.stage.matrix, guess) && self.is_needed(guess) {
                batch.push(Contender { floor, rank, guess });
            }
        }
        batch
    }

    fn floor(&self, risk: f64) -> Cost {
        Cost::missing(self.risks.all, self.risks.weight(risk), self.spare)
    }

    /// A probe is not needed if it tells nothing that an earlier one does not. Both miss, and whatever is played after
    /// the later can be played after the earlier, so that costs no more.
    fn is_needed(&mut self, guess: Guess) -> bool {
        let sizes = self.position.groups.iter().map(|group| group.set().len());
        let pairs: usize = sizes.map(|size| size * (size - 1) / 2).sum();
        if pairs > tuning::DOMINANCE_PAIRS || !self.stage.takes(Shortcut::Dominance) {
            return true;
        }
        self.stage.charge(1 + pairs / 128);
        let own = self.stage.pairs_together(self.position, guess, pairs.div_ceil(64));
        let dominates = |earlier: &[u64]| earlier.iter().zip(&own).all(|(earlier, own)| earlier & !own == 0);
        let is_needed = !self.dominators.chunks_exact(own.len()).any(dominates);
        if is_needed && self.dominators.len() < tuning::DOMINATORS * own.len() {
            self.dominators.extend_from_slice(&own);
        }
        is_needed
    }
}

/// Lower for more classes.
fn rank(classes: impl Iterator<Item = usize>) -> u32 {
    !classes.map(|count| count as f32).product::<f32>().to_bits()
}

impl Stage<'_> {
    /// The candidates, in order.
    pub fn candidates(self, position: &Position, spare: u32, risks: &Risks) -> Vec<Contender> {
        let matrix = self.matrix;
        let contender = |guess: Guess| {
            self.charge(position.groups.len());
            let classes: SmallVec<[usize; 8]> =
                position.groups.iter().map(|group| matrix.classes(guess, group.set())).collect();
            let risk = risks.of(matrix, guess, &classes);
            Contender {
                floor: Cost::missing(position.missed_by(matrix, guess), risks.weight(risk), spare),
                rank: rank(classes.into_iter()),
                guess,
            }
        };
        let mut candidates: Vec<Contender> = position.candidates(matrix).into_iter().map(contender).collect();
        candidates.sort_unstable();
        candidates
    }

    /// A bit for each pair of answers within a group, which is set if `guess` leaves them in one class.
    fn pairs_together(self, position: &Position, guess: Guess, words: usize) -> SmallVec<[u64; 4]> {
        let (mut bits, mut pair) = (smallvec![0; words], 0);
        let words: &mut [u64] = &mut bits;
        with_rows!(self.matrix, rows => {
            let row = rows.of(guess);
            for set in position.groups.iter().map(|group| group.set()) {
                for (at, own) in set.iter().enumerate() {
                    for earlier in &set[..at] {
                        words[pair / 64] |= u64::from(row[own.index()] == row[earlier.index()]) << (pair % 64);
                        pair += 1;
                    }
                }
            }
        });
        bits
    }
}
