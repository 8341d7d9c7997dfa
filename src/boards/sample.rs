//! Plays a tactic against some deals, where there are too many to play all.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::dealer::Dealer;
use super::position::{Class, Group, Position};
use super::split::Split;
use super::stage::Stage;
use super::tactic::Tactic;
use crate::analysis::margin;
use crate::error::Result;
use crate::game::boards::Family;
use crate::game::{Game, Guess};
use crate::parallel;
use crate::tree::figures::{Elapsed, Lengths};

/// Deals that were drawn independently, each as often as it weighs.
pub struct Sample(Vec<Vec<Guess>>);

impl Sample {
    pub fn new(game: &Game, families: &[Family], count: usize, seed: u64) -> Self {
        let dealers: Vec<Dealer> = families.iter().map(|family| Dealer::new(game, family)).collect();
        let rng = &mut Rng::with_seed(seed);
        Self((0..count).map(|_| dealers.iter().flat_map(|dealer| dealer.draw(rng)).collect()).collect())
    }

    /// The first guess of `tactic` at `position`, and the lengths of its games. Each counts as one, whatever it weighs.
    pub fn play(&self, stage: Stage, position: &Position, tactic: &Tactic) -> Result<(Guess, Lengths)> {
        let first = tactic.guess(stage, position, 0)?;
        let deals: Vec<&[Guess]> = self.0.iter().map(Vec::as_slice).collect();
        Ok((first, play(stage, tactic, position, (Elapsed::default(), first), &deals)?))
    }
}

/// Half the width of a 95% interval around the mean of a sample's games, if there are two at least.
pub fn sampling_margin(lengths: &Lengths) -> Option<f64> {
    margin(&[lengths.each()], usize::MAX, false)
}

/// Plays `guess` after the `elapsed` turns against `deals`, which have all led to `position`.
fn play(
    stage: Stage,
    tactic: &Tactic,
    position: &Position,
    (elapsed, guess): (Elapsed, Guess),
    deals: &[&[Guess]],
) -> Result<Lengths> {
    let (matrix, split) = (stage.matrix, Split::new(stage.matrix, position, guess));
    let classes: Vec<&Class> = split.classes().collect();
    let mut outcomes = BTreeMap::<Vec<usize>, Vec<&[Guess]>>::new();
    for &deal in deals {
        // A secret that has been found is in no class.
        let class_of =
            |&secret: &Guess| classes.iter().position(|class| matrix.is_among(secret, &class.answers));
        let mut places: Vec<usize> = deal.iter().filter_map(class_of).collect();
        places.sort_unstable();
        outcomes.entry(places).or_default().push(deal);
    }

    let go_on = |(places, deals): &(Vec<usize>, Vec<&[Guess]>)| {
        let groups =
            places.chunk_by(|a, b| a == b).map(|same| Group { class: classes[same[0]], boards: same.len() });
        let (next, elapsed) = (&Position::new(groups), elapsed.after_guess(position.boards()));
        if !(next.is_won() || next.is_settled() && tactic.is_free_from(elapsed.turns)) {
            return play(stage, tactic, next, (elapsed, tactic.guess(stage, next, elapsed.turns)?), deals);
        }
        let mut lengths = Lengths::default();
        lengths.add(elapsed.after_hits(next.boards()), deals.len() as u64, deals.len() as u128, || {
            deals[0].to_vec()
        });
        Ok(lengths)
    };
    let mut lengths = Lengths::default();
    let played = parallel::try_map_if(deals.len() >= 16, &Vec::from_iter(outcomes), go_on)?;
    played.into_iter().for_each(|own| lengths.merge(own));
    Ok(lengths)
}
