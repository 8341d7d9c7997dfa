//! What a strategy gets to see.

use fastrand::Rng;

use super::exact::Exact;
use crate::game::{Game, Guess, NO_LIMIT, Puzzle, Row};
use crate::matrix::{Answer, Bitset, Pool, SearchMatrix};
use crate::search::{Context, Node, Searches, Start};

/// What all the positions of one call share.
#[derive(Clone, Copy)]
pub(crate) struct Arena<'a> {
    pub context: Context<'a>,
    pub exact: &'a Exact,
}

impl<'a> Arena<'a> {
    pub fn searches(&self) -> &'a Searches {
        self.exact.get(self.context)
    }

    /// Runs `visit` on the position at one start of `puzzle`.
    pub fn at<T>(&self, puzzle: &Puzzle, start: &Start, seed: u64, visit: impl FnOnce(&Position) -> T) -> T {
        let rows = &[puzzle.rows.as_slice(), &start.rows].concat();
        visit(&Position {
            arena: self,
            set: &start.set,
            pool: &start.pool,
            rows,
            limit: puzzle.limit,
            avoided: &puzzle.avoided,
            seed,
        })
    }
}

/// A game in progress, as the player sees it.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub(crate) arena: &'a Arena<'a>,
    pub(crate) set: &'a [Answer],
    pub(crate) pool: &'a Pool,
    pub(crate) rows: &'a [Row],
    /// The most guesses that the game may take, `rows` included.
    pub(crate) limit: Option<u32>,
    avoided: &'a [Guess],
    pub(crate) seed: u64,
}

impl<'a> Position<'a> {
    /// The game.
    pub fn game(&self) -> &'a Game {
        &self.matrix().game
    }

    /// The turns played so far.
    pub fn rows(&self) -> &'a [Row] {
        self.rows
    }

    /// The guesses that the limit still allows, this one included. Past the limit, play goes on with none.
    pub fn turns_left(&self) -> Option<u32> {
        self.limit.map(|limit| limit.saturating_sub(self.rows.len() as u32))
    }

    /// The answers that are still possible, in list order.
    pub fn candidates(&self) -> impl ExactSizeIterator<Item = Guess> + use<'a> {
        let matrix = self.matrix();
        self.set.iter().map(|&answer| matrix.guess_of(answer))
    }

    /// The guesses that the mode allows, in list order, without any probes that are to be avoided.
    pub fn legal_guesses(&self) -> impl Iterator<Item = Guess> + use<'a> {
        let (matrix, lanes) = (self.matrix(), self.lanes());
        matrix.game.guesses().filter(move |&guess| matrix.has(lanes, guess))
    }

    /// How many candidates each feedback to `guess` would leave, a win included, in no set order.
    pub fn class_sizes(&self, guess: Guess) -> Vec<usize> {
        let partition = self.matrix().partition(guess, self.set);
        partition.classes().map(<[Answer]>::len).chain(partition.wins.then_some(1)).collect()
    }

    pub(crate) fn is_avoided(&self, guess: Guess) -> bool {
        self.avoided.binary_search(&guess).is_ok()
    }

    pub(crate) fn matrix(&self) -> &'a SearchMatrix {
        self.arena.context.matrix
    }

    pub(crate) fn lanes(&self) -> &'a Bitset {
        self.matrix().lanes(self.pool)
    }

    /// The position for a search. Past the limit, it has no turns.
    pub(crate) fn node(&self) -> Node<'a> {
        Node { set: self.set, pool: self.pool, turns: self.turns_left().unwrap_or(NO_LIMIT) }
    }

    /// Random numbers that depend only on the seed and the rows, so that threads do not change a result.
    pub(crate) fn rng(&self) -> Rng {
        let mix = |mut rng: Rng, value: u64| Rng::with_seed(rng.u64(..) ^ value);
        self.rows
            .iter()
            .flat_map(|row| [row.guess.number().into(), row.feedback.0])
            .fold(Rng::with_seed(self.seed), mix)
    }

    /// Runs `visit` on the position in which `guess` has left `class`.
    pub(crate) fn after<T>(&self, guess: Guess, class: &[Answer], visit: impl FnOnce(&Position) -> T) -> T {
        let pool = &self.matrix().pool_after(self.pool, guess, class[0]);
        let rows = &[self.rows, &[self.matrix().row(guess, class[0])]].concat();
        visit(&Position { set: class, pool, rows, ..*self })
    }
}
