//! `most-parts` for thousands of positions at once, as a ranking of openers meets them.
//!
//! One batch finds the guess with the most classes for all its sets, in less time than a tenth of the large ones
//! would take alone.

use std::cmp::Reverse;

use ahash::AHashMap;

use super::{Position, Strategy};
use crate::error::Result;
use crate::game::Guess;
use crate::kernel::{BATCH, Most};
use crate::matrix::{Answer, Splits};
use crate::search::Context;
use crate::{parallel, tuning};

/// A player, with some of its guesses worked out in advance.
pub struct Rehearsed<'a> {
    player: &'a dyn Strategy,
    guesses: AHashMap<Vec<Answer>, Guess>,
}

impl<'a> Rehearsed<'a> {
    /// Works out `sets` and the positions that follow them, as far as there are enough for a batch to pay. Unless
    /// there are no sets, `player` must be plain `most-parts`, and every guess must be legal at every turn.
    pub fn new(
        player: &'a dyn Strategy,
        context @ Context { matrix, watch, .. }: Context,
        mut sets: Vec<Vec<Answer>>,
    ) -> Self {
        let (mut guesses, all) = (AHashMap::new(), matrix.all());
        let splits = &context.splits(&all);
        loop {
            sets.retain(|set| set.len() >= tuning::REHEARSED_ANSWERS && !guesses.contains_key(set));
            sets.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
            sets.dedup();
            if sets.len() < BATCH / 2 {
                return Self { player, guesses };
            }
            let round = std::mem::take(&mut sets);
            for share in round.chunks(context.batched_sets()) {
                let best = most_parts(context, splits, share);
                if watch.is_late() {
                    return Self { player, guesses };
                }
                for (set, guess) in share.iter().zip(best) {
                    for class in matrix.partition(guess, set).larger_than(tuning::REHEARSED_ANSWERS - 1) {
                        sets.push(class.to_vec());
                    }
                    guesses.insert(set.clone(), guess);
                }
            }
        }
    }
}

impl Strategy for Rehearsed<'_> {
    fn choose(&self, position: &Position) -> Result<Guess> {
        self.guesses.get(position.set).map_or_else(|| self.player.choose(position), |&guess| Ok(guess))
    }
}

/// The guess for each of `sets`. Ties go to the first candidate, so a probe has to beat that.
fn most_parts(Context { matrix, watch, .. }: Context, splits: &Splits, sets: &[Vec<Answer>]) -> Vec<Guess> {
    let best_candidate = |set: &Vec<Answer>| {
        let candidates = set.iter().map(|&answer| matrix.guess_of(answer));
        candidates.map(|guess| (Reverse(matrix.classes(guess, set)), guess)).min().expect("the set is large")
    };
    let candidates = parallel::map(sets, best_candidate);
    let mut most: Vec<Most> =
        candidates.iter().map(|&(Reverse(classes), _)| Most { classes, row: None }).collect();
    let sets: Vec<&[Answer]> = sets.iter().map(Vec::as_slice).collect();
    splits.most_classes((&Vec::from_iter(matrix.game.guesses()), 1), &sets, &mut most, &|| watch.is_late());
    most.into_iter()
        .zip(candidates)
        .map(|(most, (_, candidate))| most.row.map_or(candidate, Guess::at))
        .collect()
}
