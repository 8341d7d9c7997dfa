//! The guesses of one pool, numbered afresh so that a set of them takes a few vectors.

use super::hints::Hint;
use super::{Answer, SearchMatrix};
use crate::game::Guess;
use crate::kernel::Strip;

pub struct Roster<'a> {
    pub(super) matrix: &'a SearchMatrix,
    pub(super) guesses: Vec<Guess>,
    pub(super) strips: usize,
    /// For each hint, the lanes that have it. Empty in a game without letters.
    holders: Vec<Strip>,
}

impl<'a> Roster<'a> {
    pub fn new(matrix: &'a SearchMatrix, guesses: Vec<Guess>) -> Self {
        let strips = guesses.len().div_ceil(Strip::LANES);
        let holders =
            matrix.hints().map(|hints| hints.holders_among(matrix.kernel, &guesses)).unwrap_or_default();
        Self { matrix, guesses, strips, holders }
    }

    #[inline(always)]
    pub fn guess_at(&self, lane: usize) -> Guess {
        self.guesses[lane]
    }

    pub fn every_lane(&self) -> Vec<Strip> {
        let mut lanes = vec![Strip::splat(true); self.strips];
        lanes[self.strips - 1] = Strip::below(self.guesses.len() - (self.strips - 1) * Strip::LANES);
        lanes
    }

    #[inline(always)]
    pub(super) fn holders(&self, hint: Hint) -> &[Strip] {
        &self.holders[hint as usize * self.strips..][..self.strips]
    }

    /// Keeps those of `lanes` that the mode allows once a guess has shown whether the secret has `hint`.
    #[inline(always)]
    pub(super) fn follow(&self, hint: Hint, is_shared: bool, lanes: &mut [Strip]) {
        if is_shared || self.matrix.pools_are_disjoint() {
            for (lanes, &holders) in lanes.iter_mut().zip(self.holders(hint)) {
                *lanes &= holders ^ Strip::splat(!is_shared);
            }
        }
    }

    /// Keeps those of `lanes` that, as the secret, would give `guess` the feedback that `witness` gives it.
    pub(super) fn keep_fitting(&self, guess: Guess, witness: Answer, lanes: &mut [Strip]) {
        for (lanes, guesses) in lanes.iter_mut().zip(self.guesses.chunks(Strip::LANES)) {
            let unfit = lanes.lanes().filter(|&other| !self.matrix.fits(guess, witness, guesses[other]));
            unfit.for_each(|other| lanes.remove(other));
        }
    }

    /// For each of `witnesses`, which `guess` tells apart, the number of guesses that stay legal.
    pub fn counts_after(&self, guess: Guess, witnesses: impl Iterator<Item = Answer>) -> Vec<usize> {
        let matrix = self.matrix;
        let Some(hints) = matrix.hints() else {
            // Guesses that are no answers are left out, since this is only ever an estimate.
            let mut counts = vec![0; matrix.codes()];
            let answers = self.guesses.iter().filter_map(|&other| matrix.answer_of(other));
            answers.for_each(|other| counts[matrix.code(guess, other)] += 1);
            return witnesses.map(|witness| counts[matrix.code(guess, witness)]).collect();
        };
        let (every_lane, mut counts) = (self.every_lane(), Vec::with_capacity(64));
        let mut lanes = every_lane.clone();
        matrix.kernel.compiled(
            #[inline(always)]
            || {
                for witness in witnesses {
                    lanes.copy_from_slice(&every_lane);
                    for (hint, is_shared) in hints.compare(guess, matrix.guess_of(witness)) {
                        self.follow(hint, is_shared, &mut lanes);
                    }
                    counts.push(Strip::count_all(&lanes));
                }
            },
        );
        counts
    }
}
