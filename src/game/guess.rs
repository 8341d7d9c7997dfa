//! A guess as a small number that remembers its game.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// The low bits of a guess, which hold its place in the list. The others hold a [`Stamp`].
const PLACE_BITS: u32 = 20;
const _: () = assert!(super::MAX_GUESSES <= 1 << PLACE_BITS);

/// One entry of a game's list of guesses. Every answer is a guess too.
///
/// Guesses compare in list order. They mean nothing to a game with another list: [`Game::name`] and
/// [`Game::feedback`] may panic on one, and the calls that can fail refuse it. Those calls go by a checksum of
/// the list, which two lists in 4,000 share.
///
/// [`Game::name`]: crate::Game::name
/// [`Game::feedback`]: crate::Game::feedback
#[derive(Clone, Copy)]
pub struct Guess(u32);

impl Guess {
    /// The place in the list, from zero.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.number() as usize
    }

    /// The place in the list, as files hold it.
    #[inline(always)]
    pub(crate) fn number(self) -> u32 {
        self.0 & ((1 << PLACE_BITS) - 1)
    }

    /// The guess at a place that is known to be in the list. It has no stamp, so every game takes it.
    #[inline(always)]
    pub(crate) fn at(place: usize) -> Self {
        Self(place as u32)
    }
}

/// A checksum of a list of names, which is never zero.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp(u32);

impl Stamp {
    pub fn of(names: &[String]) -> Self {
        let hash =
            names.iter().fold(0, |seed, name| xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), seed));
        Self(1 + (hash % u64::from(u32::MAX >> PLACE_BITS)) as u32)
    }

    #[inline(always)]
    pub fn put_on(self, guess: Guess) -> Guess {
        Guess(self.0 << PLACE_BITS | guess.number())
    }

    /// Whether `guess` has this stamp, or none.
    pub fn matches(self, guess: Guess) -> bool {
        [0, self.0].contains(&(guess.0 >> PLACE_BITS))
    }
}

impl PartialEq for Guess {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.number() == other.number()
    }
}

impl Eq for Guess {}

impl Ord for Guess {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.number().cmp(&other.number())
    }
}

impl PartialOrd for Guess {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Guess {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number().hash(state);
    }
}

impl fmt::Debug for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Guess").field(&self.number()).finish()
    }
}
