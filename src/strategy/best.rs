//! Finds the guesses with the best one-step score.

use std::collections::BinaryHeap;

use super::score::{Cost, Score, Scorer};
use crate::game::Guess;
use crate::kernel::Histogram;
use crate::matrix::{Answer, Bitset, Board, Matrix, Symmetries};
use crate::parallel;

/// A guess and its cost. The order is the tie-break: a candidate first, then list order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scored {
    pub cost: Cost,
    pub is_probe: bool,
    pub guess: Guess,
}

/// The least `count` of the items offered.
pub struct Leaders<T> {
    heap: BinaryHeap<T>,
    count: usize,
}

impl<T: Ord> Leaders<T> {
    pub fn new(count: usize) -> Self {
        Self { heap: BinaryHeap::new(), count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.heap.iter()
    }

    /// The item to beat, once there are enough.
    pub fn last(&self) -> Option<&T> {
        self.heap.peek().filter(|_| self.heap.len() >= self.count)
    }

    /// Says whether `item` is among the leaders.
    pub fn offer(&mut self, item: T) -> bool {
        let leads = self.last().is_none_or(|last| item < *last);
        if leads {
            self.heap.push(item);
            if self.heap.len() > self.count {
                self.heap.pop();
            }
        }
        leads
    }

    pub fn into_sorted(self) -> Vec<T> {
        self.heap.into_sorted_vec()
    }
}

impl Scorer {
    #[inline]
    fn scored(
        &self,
        matrix: &Matrix,
        histogram: &mut Histogram,
        guess: Guess,
        set: &[Answer],
        is_probe: bool,
    ) -> Scored {
        let tally = matrix.tally(histogram, guess, set, &self.weights);
        Scored { cost: self.cost(tally, set.len(), !is_probe), is_probe, guess }
    }

    /// Scores each of `guesses`, in that order.
    pub fn all(&self, matrix: &Matrix, set: &[Answer], guesses: &[Guess]) -> Vec<Scored> {
        parallel::map_runs(guesses, 1 + 100_000 / set.len(), |guesses| {
            let histogram = &mut matrix.histogram();
            guesses
                .iter()
                .map(|&guess| self.scored(matrix, histogram, guess, set, !matrix.is_among(guess, set)))
                .collect()
        })
    }

    /// The best `count` of `lanes`, which include every candidate, best first.
    pub fn best(&self, board: &Board, set: &[Answer], lanes: &Bitset, count: usize) -> Vec<Scored> {
        /// Above this size, counting classes rules out too few guesses to pay.
        const SWEPT: usize = 400;
        /// Above this size, the floors of the guesses rule out more for less.
        const FLOORED: usize = 56;

        let mut leaders = Leaders::new(count);
        let floors = (set.len() > FLOORED.max(board.codes() / 5)).then(|| self.floors(board, set)).flatten();
        let floor_of = |guess| floors.as_ref().map_or(0, |floors| floors(guess));
        if floors.is_some()
            || set.len() > SWEPT && self.score != Score::MostParts
            || set.len() == board.width()
        {
            // Symmetric guesses score alike, and the tie goes to the first of them.
            let symmetries =
                if count == 1 { Symmetries::of(board, set, lanes) } else { Symmetries::default() };
            let is_wanted = |&guess: &Guess| {
                board.has(lanes, guess) && (symmetries.is_empty() || symmetries.leads(guess))
            };
            let mut field: Vec<_> =
                board.game.guesses().filter(is_wanted).map(|guess| (floor_of(guess), guess)).collect();
            // The lowest floors go first, in ever larger heats, and rule out most of the others.
            let mut heat = if floors.is_some() { 32 } else { usize::MAX };
            while !field.is_empty() {
                if heat < field.len() {
                    field.select_nth_unstable(heat);
                }
                let guesses: Vec<Guess> =
                    field.drain(..heat.min(field.len())).map(|(_, guess)| guess).collect();
                self.all(board, set, &guesses).into_iter().for_each(|scored| _ = leaders.offer(scored));
                field.retain(|&(floor, _)| leaders.last().is_none_or(|last| floor <= last.cost));
                heat = heat.saturating_mul(8);
            }
            return leaders.into_sorted();
        }

        // Candidates win ties, so they go first. What they achieve, a probe has to beat.
        let histogram = &mut board.histogram();
        let least = |classes, is_candidate| self.cost(self.even(set.len(), classes), set.len(), is_candidate);
        let perfect = least(set.len(), true);
        for &answer in set {
            leaders.offer(self.scored(board, histogram, board.guess_of(answer), set, false));
            if leaders.last().is_some_and(|last| last.cost == perfect) {
                return leaders.into_sorted();
            }
        }
        let at_best = |classes, guess| Scored { cost: least(classes, false), is_probe: true, guess };
        let raised = |leaders: &Leaders<Scored>, floor| {
            let could_lead =
                |&classes: &usize| leaders.last().is_none_or(|last| at_best(classes, Guess::at(0)) < *last);
            (floor..=set.len()).find(could_lead).unwrap_or(usize::MAX)
        };
        let mut floor = raised(&leaders, 1);
        board.sweep(set, lanes, floor, |guess, classes| {
            let bound = at_best(classes, guess);
            if leaders.last().is_none_or(|last| bound < *last) && !board.is_among(guess, set) {
                // With at most one pair, the number of classes says all there is to know.
                let is_exact = self.score == Score::MostParts || classes + 1 >= set.len();
                if leaders.offer(if is_exact {
                    bound
                } else {
                    self.scored(board, histogram, guess, set, true)
                }) {
                    floor = raised(&leaders, floor);
                }
            }
            floor
        });
        leaders.into_sorted()
    }
}
