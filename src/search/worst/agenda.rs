//! Which class to examine next, and for how long.
//!
//! A guess fails if any of its classes does, or any part of a cluster inside a class. These are its
//! *threats*, and their costs differ by many orders of magnitude. The best order is by the chance of
//! failing over the cost, and both are learned from the threats met so far, so that they suit the
//! game in hand. No result depends on the order.

use smallvec::SmallVec;

use super::budget::ANY_WORK;
use crate::search::{Context, Shortcut};

/// The features of a threat that its odds are learned by.
#[derive(Clone, Copy)]
pub struct Shape {
    pub turns: u32,
    pub answers: usize,
    /// The most answers that the threat has of one cluster.
    pub clustered: usize,
    pub guesses: usize,
}

impl Shape {
    const TURNS: usize = 8;
    const SIZES: usize = 32;
    const CLUSTERED: usize = 12;

    /// The place of this shape in the [`Odds`], which similar shapes share.
    #[inline(always)]
    fn kind(self) -> usize {
        let half_octaves = |count: usize| (count as u64).pow(2).ilog2() as usize;
        // Sizes count from the turns, one by one at first and then by half octaves.
        let excess = self.answers - self.turns as usize;
        let size = if excess < 8 { excess } else { 2 + half_octaves(excess) };
        let clustered = match self.clustered.saturating_sub(self.turns as usize) {
            _ if self.clustered == self.answers => Self::CLUSTERED - 1,
            excess @ ..6 => excess,
            excess => (1 + half_octaves(excess)).min(Self::CLUSTERED - 2),
        };
        let turns = (self.turns as usize - 2).min(Self::TURNS - 1);
        let guesses = half_octaves(self.guesses).min(Self::SIZES - 1);
        ((turns * Self::CLUSTERED + clustered) * Self::SIZES + size.min(Self::SIZES - 1)) * Self::SIZES
            + guesses
    }

    /// An estimate of the work, which counts for one observation.
    #[inline(always)]
    fn presumed_work(self) -> f32 {
        (self.answers * self.guesses) as f32 * (1 << (2 * self.turns.min(8))) as f32 / 1024.0
    }
}

/// For each kind of threat, how many were refuted and the work that all of them took.
#[derive(Default)]
pub struct Odds(Vec<[f32; 2]>);

impl Odds {
    /// The expected work for one refutation among threats of this shape, counting those that turn out solvable.
    #[inline(always)]
    fn price(&self, shape: Shape) -> f32 {
        let [refuted, work] = self.0.get(shape.kind()).copied().unwrap_or_default();
        (work + shape.presumed_work()) / (refuted + 0.5)
    }

    #[inline(always)]
    pub fn record(&mut self, shape: Shape, is_refuted: bool, work: u64) {
        if self.0.is_empty() {
            self.0 = vec![[0.0; 2]; Shape::TURNS * Shape::CLUSTERED * Shape::SIZES * Shape::SIZES];
        }
        let tally = &mut self.0[shape.kind()];
        *tally = [tally[0] + f32::from(is_refuted), tally[1] + work as f32];
        // Halving keeps the sums precise, and lets the odds follow the search.
        if tally[0] > 1e4 {
            *tally = tally.map(|sum| sum / 2.0);
        }
    }
}

/// A class, or the part of a cluster that lies in it.
#[derive(Clone, Copy)]
pub struct Threat<S> {
    pub set: S,
    /// The number of its class among those of the guess.
    pub class: usize,
    pub is_whole_class: bool,
    pub shape: Shape,
    price: f32,
    /// More work than its last attempt had, so that even a threat that keeps no progress is decided in the end.
    least_allowance: u64,
}

impl<S> Threat<S> {
    #[inline(always)]
    pub fn note_refuted(&self, context: Context) {
        if !self.is_whole_class {
            context.note(Shortcut::Clusters);
        }
    }
}

/// The threats of one guess that are still undecided.
pub struct Agenda<S>(SmallVec<[Threat<S>; 8]>);

impl<S: Copy> Agenda<S> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(SmallVec::new())
    }

    #[inline(always)]
    pub fn add(&mut self, odds: &Odds, set: S, class: usize, is_whole_class: bool, shape: Shape) {
        let price = odds.price(shape);
        self.0.push(Threat { set, class, is_whole_class, shape, price, least_allowance: 0 });
    }

    /// Keeps the threat that was added last behind the one before it.
    pub fn hold_back(&mut self) {
        if let [.., before, last] = self.0.as_mut_slice() {
            last.price = last.price.max(before.price.next_up());
        }
    }

    /// Takes the cheapest threat, with the work after which the next would be the better buy.
    #[inline(always)]
    pub fn next(&mut self, context: Context) -> Option<(Threat<S>, u64)> {
        // Prices are positive, so their bits are in their order.
        let cheapest = (0..self.0.len()).min_by_key(|&at| self.0[at].price.to_bits())?;
        let threat = self.0.swap_remove(cheapest);
        let can_wait =
            context.has(Shortcut::Postpone) && threat.shape.turns + 1 >= context.tuning.postponing_turns;
        let rival = self.0.iter().map(|rival| rival.price.to_bits()).min().filter(|_| can_wait);
        let allowance = rival.map_or(ANY_WORK, |price| (4.0 * f32::from_bits(price)) as u64);
        Some((threat, allowance.max(context.tuning.least_work).max(threat.least_allowance)))
    }

    /// Drops the threats inside a `solved` class: a class that can be solved has no part that cannot.
    #[inline(always)]
    pub fn dismiss(&mut self, solved: Threat<S>) {
        if solved.is_whole_class {
            self.0.retain(|threat| threat.class != solved.class);
        }
    }

    /// Puts back a threat that `work` was not enough for.
    #[inline(always)]
    pub fn postpone(&mut self, context: Context, threat: Threat<S>, work: u64) {
        context.note(Shortcut::Postpone);
        self.0.push(Threat { price: 2.0 * work as f32, least_allowance: 2 * work, ..threat });
    }
}
