//! The guesses that are still legal at a position.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ahash::RandomState;
use hashbrown::HashTable;
use parking_lot::Mutex;

use super::hints::Hints;
use super::lanes::Lanes;
use super::{Answer, Bitset, Matrix};
use crate::game::{Guess, Mode, Puzzle, Row};

/// A set of legal guesses.
#[derive(Debug, Clone)]
pub enum Pool {
    /// Every guess that was legal at the start, now and at every later turn. In a restricted mode
    /// this is a relaxation, which gives lower bounds.
    Free,
    /// Every guess that was legal at the start, until the mode narrows them.
    Whole,
    Narrowed(Arc<Narrowed>),
}

#[derive(Debug)]
pub struct Narrowed {
    id: u64,
    lanes: Bitset,
    rows: Vec<Row>,
    hints: u64,
}

impl Pool {
    /// Pools with one id are the same. Ids are never used again for other guesses.
    #[inline]
    pub fn id(&self) -> u64 {
        match self {
            Self::Free => 0,
            Self::Whole => 1,
            Self::Narrowed(narrowed) => narrowed.id,
        }
    }

    #[inline]
    pub fn is_free(&self) -> bool {
        matches!(self, Self::Free)
    }

    /// The lanes of the pool's guesses.
    #[inline]
    pub(super) fn among<'a>(&'a self, lanes: &'a Lanes) -> &'a Bitset {
        if let Self::Narrowed(narrowed) = self { &narrowed.lanes } else { &lanes.every }
    }

    /// Rows that leave exactly these guesses legal.
    pub fn rows(&self) -> &[Row] {
        if let Self::Narrowed(narrowed) = self { &narrowed.rows } else { &[] }
    }

    /// In hard mode, a bit for each hint that must be reused, with many hints to a bit. A pool that
    /// covers another hardly ever has a bit that the other lacks.
    #[inline]
    pub fn hints(&self) -> u64 {
        if let Self::Narrowed(narrowed) = self { narrowed.hints } else { 0 }
    }

    /// Whether every strategy that is legal with `other` is legal with this pool too.
    #[inline]
    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Narrowed(ours), Self::Narrowed(theirs)) => {
                ours.id == theirs.id || theirs.lanes.is_subset(&ours.lanes)
            }
            (Self::Free, _) | (Self::Whole, Self::Whole | Self::Narrowed(_)) => true,
            _ => false,
        }
    }
}

/// Applies a mode's rule to pools, and gives equal pools one id.
pub(super) struct Pools {
    rule: Rule,
    /// The lanes that stay only while they fit the feedback, whatever the rule.
    pub avoided: Vec<usize>,
    /// Present in a game of letters whose mode narrows the guesses.
    pub hints: Option<Hints>,
    /// The pools met so far, by the hash of their lanes.
    known: Vec<Mutex<HashTable<Arc<Narrowed>>>>,
    /// How many pools a bucket of `known` may hold. Forgetting one only costs table hits.
    capacity: usize,
    hasher: RandomState,
    next_id: AtomicU64,
}

enum Rule {
    Any,
    ReuseHints,
    FitFeedback,
}

impl Pools {
    const BUCKETS: usize = 16;

    pub fn new(puzzle: &Puzzle, lanes: &Lanes, memory: usize) -> Self {
        let avoided = puzzle.avoided_candidates().into_iter().filter_map(|guess| lanes.of(guess)).collect();
        let lanes = &lanes.guesses;
        let rule = match (puzzle.mode, puzzle.game.letters()) {
            (Mode::Normal, _) | (Mode::Hard, None) => Rule::Any,
            (Mode::Hard, Some(_)) => Rule::ReuseHints,
            (Mode::Strict | Mode::Candidates, _) => Rule::FitFeedback,
        };
        let spelling = puzzle.game.letters().filter(|_| !matches!(rule, Rule::Any));
        Self {
            rule,
            avoided,
            hints: spelling.map(|spelling| Hints::new(spelling, lanes)),
            known: (0..Self::BUCKETS).map(|_| Mutex::default()).collect(),
            capacity: memory.min(1 << 27) / Self::BUCKETS / (lanes.len() / 8 + 256),
            hasher: RandomState::new(),
            next_id: AtomicU64::new(2),
        }
    }

    #[inline(always)]
    pub fn are_disjoint(&self) -> bool {
        matches!(self.rule, Rule::FitFeedback)
    }

    pub fn are_hints(&self) -> bool {
        matches!(self.rule, Rule::ReuseHints) && self.avoided.is_empty()
    }

    pub fn start(&self) -> Pool {
        if matches!(self.rule, Rule::Any) && self.avoided.is_empty() { Pool::Free } else { Pool::Whole }
    }

    /// The lanes of `before` that stay legal once `guess` has been scored against `witness`.
    fn lanes_after(
        &self,
        matrix: &Matrix,
        lanes: &Lanes,
        before: &Bitset,
        guess: Guess,
        witness: Answer,
    ) -> Bitset {
        let mut left = before.clone();
        for &lane in self.avoided.iter().filter(|&&lane| before.contains(lane)) {
            if !matrix.fits(guess, witness, lanes.guesses[lane]) {
                left.remove(lane);
            }
        }
        if matches!(self.rule, Rule::Any) {
            return left;
        }
        let Some(hints) = &self.hints else {
            let unfit = before.iter().filter(|&lane| !matrix.fits(guess, witness, lanes.guesses[lane]));
            unfit.for_each(|lane| left.remove(lane));
            return left;
        };
        matrix.kernel.compiled(
            #[inline(always)]
            || {
                for (hint, is_shared) in hints.compare(guess, matrix.guess_of(witness)) {
                    if is_shared {
                        left &= hints.holders(hint);
                    } else if self.are_disjoint() {
                        left -= hints.holders(hint);
                    }
                }
            },
        );
        left
    }

    pub fn narrow(&self, matrix: &Matrix, all: &Lanes, pool: &Pool, guess: Guess, witness: Answer) -> Pool {
        let before = pool.among(all);
        let lanes = self.lanes_after(matrix, all, before, guess, witness);
        if lanes == *before {
            return pool.clone();
        }

        // A table goes by the lowest and the highest bits of a hash, so the middle ones pick the bucket.
        let hash = self.hasher.hash_one(&lanes);
        let mut known = self.known[(hash >> 32) as usize % Self::BUCKETS].lock();
        if let Some(narrowed) = known.find(hash, |known| known.lanes == lanes) {
            return Pool::Narrowed(narrowed.clone());
        }
        if known.len() >= self.capacity {
            known.clear();
        }
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let compared = self.hints.iter().flat_map(|hints| hints.compare(guess, matrix.guess_of(witness)));
        let hints =
            compared.fold(pool.hints(), |bits, (hint, shared)| bits | u64::from(shared) << (hint % 64));
        let rows = [pool.rows(), &[matrix.row(guess, witness)]].concat();
        let narrowed = Arc::new(Narrowed { id, lanes, rows, hints });
        known.insert_unique(hash, narrowed.clone(), |known| self.hasher.hash_one(&known.lanes));
        Pool::Narrowed(narrowed)
    }
}
