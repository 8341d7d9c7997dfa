//! The symmetries of one position in a peg game.
//!
//! A symmetry that keeps the candidates, their weights and the legal guesses turns each strategy
//! into another that is just as good. So of the guesses that symmetries turn into each other, only
//! the first in the list needs trying. They are found from the position alone, each is checked on
//! every candidate, and missing one costs only time.

use smallvec::SmallVec;

use super::{Answer, Bitset, SearchMatrix};
use crate::game::tiles::MAX_LENGTH;
use crate::game::{Guess, Pegs, Symbol, Symmetry};

/// Some symmetries of a position; none, unless the game has pegs.
#[derive(Default)]
pub struct Symmetries<'a> {
    pegs: Option<&'a Pegs>,
    /// For each colour, the first one that it can trade places with, which names its *kind*.
    kinds: SmallVec<[Symbol; 16]>,
    /// For each colour, the next one of its kind.
    next: SmallVec<[Symbol; 16]>,
    /// One symmetry for each order of the places that has any, the identity first.
    moves: Vec<Symmetry>,
}

/// How many candidates have one colour at each place.
type Counts = [u16; MAX_LENGTH];

impl<'a> Symmetries<'a> {
    pub fn of(matrix: &'a SearchMatrix, set: &[Answer], lanes: &Bitset) -> Self {
        let Some(pegs) = matrix.game.symmetric_pegs() else { return Self::default() };
        // The pools that follow would depend on which candidates are avoided.
        if !matrix.pools_follow_the_mode() {
            return Self::default();
        }
        let (length, colours) = (pegs.spelling.length, pegs.spelling.alphabet.len());
        let mut counts = vec![Counts::default(); colours];
        for &answer in set {
            for (place, &colour) in pegs.spelling.word(matrix.guess_of(answer)).iter().enumerate() {
                counts[usize::from(colour)][place] += 1;
            }
        }
        let all_legal = matrix.count(lanes) == matrix.game.guesses().len();
        let holds = |symmetry: &Symmetry| {
            let has_twin = |&answer: &Answer| {
                let image = pegs.image(symmetry, matrix.guess_of(answer));
                matrix.is_among(image, set) && matrix.game.weight(image) == matrix.weight(answer)
            };
            let stays_legal = |lane| matrix.has(lanes, pegs.image(symmetry, matrix.guess_at(lane)));
            set.iter().all(has_twin) && (all_legal || lanes.iter().all(stays_legal))
        };

        let identity =
            Symmetry { places: (0..length as u8).collect(), colours: (0..colours as Symbol).collect() };
        let mut kinds: SmallVec<[Symbol; 16]> = identity.colours.as_slice().into();
        let mut next = kinds.clone();
        for colour in 1..colours {
            let trades = |&other: &usize| {
                usize::from(next[other]) == other
                    && counts[other] == counts[colour]
                    && holds(&swapping(&identity, other, colour))
            };
            if let Some(other) = (0..colour).find(trades) {
                (kinds[colour], next[other]) = (kinds[other], colour as Symbol);
            }
        }

        let mut moves = vec![identity];
        for places in orders(&counts, length).into_iter().skip(1) {
            let symmetry = recolouring(&counts, &places).map(|colours| Symmetry { places, colours });
            moves.extend(symmetry.filter(holds));
        }
        let is_trivial = moves.len() == 1 && kinds.as_slice() == moves[0].colours;
        if is_trivial { Self::default() } else { Self { pegs: Some(pegs), kinds, next, moves } }
    }

    pub fn is_empty(&self) -> bool {
        self.pegs.is_none()
    }

    /// Whether `guess` must be tried. If not, a symmetry turns it into an earlier one.
    #[inline]
    pub fn leads(&self, guess: Guess) -> bool {
        let Some(pegs) = self.pegs else { return true };
        self.moves.iter().all(|symmetry| {
            // Within each kind, colours are handed out in order as they first appear.
            let mut unused = self.kinds.clone();
            let mut renamed: SmallVec<[Option<Symbol>; 16]> = smallvec::smallvec![None; unused.len()];
            let rename = |colour: Symbol| {
                *renamed[usize::from(colour)].get_or_insert_with(|| {
                    let slot = &mut unused[usize::from(self.kinds[usize::from(colour)])];
                    std::mem::replace(slot, self.next[usize::from(*slot)])
                })
            };
            pegs.guess(pegs.moved(symmetry, guess).map(rename)) >= guess
        })
    }

    /// Symmetries that, combined, make all that [`Symmetries::leads`] relies on.
    pub fn generators(&self) -> Vec<Symmetry> {
        let Some((identity, moves)) = self.moves.split_first() else { return Vec::new() };
        let trades = self.next.iter().enumerate().filter(|&(colour, &next)| usize::from(next) != colour);
        let swaps = trades.map(|(colour, &next)| swapping(identity, colour, next.into()));
        swaps.chain(moves.iter().cloned()).collect()
    }

    /// `guesses` and all that the symmetries turn them into, in list order.
    pub fn closure(&self, mut guesses: Vec<Guess>) -> Vec<Guess> {
        if let Some(pegs) = self.pegs {
            let (generators, mut seen) = (self.generators(), ahash::AHashSet::new());
            for guess in guesses.drain(..) {
                if !seen.contains(&guess) {
                    seen.extend(pegs.orbit(&generators, guess));
                }
            }
            guesses.extend(seen);
        }
        guesses.sort_unstable();
        guesses
    }
}

fn swapping(identity: &Symmetry, a: usize, b: usize) -> Symmetry {
    let mut symmetry = identity.clone();
    symmetry.colours.swap(a, b);
    symmetry
}

/// The orders of the places that only exchange places with like counts, the identity first.
fn orders(counts: &[Counts], length: usize) -> Vec<Vec<u8>> {
    /// Past this many orders, only single exchanges are added.
    const MOST: usize = 120;
    let digest = |place: usize| {
        counts.iter().map(|count| u64::from(count[place]).pow(2) * 31 + u64::from(count[place]).pow(3)).sum()
    };
    let digests: SmallVec<[u64; 16]> = (0..length).map(digest).collect();
    let mut orders = vec![(0..length as u8).collect::<Vec<u8>>()];
    for later in 1..length {
        let known = if orders.len() * (later + 1) <= MOST { orders.len() } else { 1 };
        for earlier in (0..later).filter(|&earlier| digests[earlier] == digests[later]) {
            for at in 0..known {
                let mut order = orders[at].clone();
                order.swap(earlier, later);
                orders.push(order);
            }
        }
    }
    orders
}

/// A renaming of the colours that restores the counts once the places are in this order.
fn recolouring(counts: &[Counts], places: &[u8]) -> Option<Vec<Symbol>> {
    let mut is_taken = vec![false; counts.len()];
    let partner = |count: &Counts| {
        let matches = |other: &Counts| {
            places.iter().zip(other).all(|(&from, &wanted)| count[usize::from(from)] == wanted)
        };
        let partner = (0..counts.len()).find(|&other| !is_taken[other] && matches(&counts[other]))?;
        is_taken[partner] = true;
        Some(partner as Symbol)
    };
    counts.iter().map(partner).collect()
}
