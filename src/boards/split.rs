//! The positions that a guess can lead to.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::position::{Class, Group, Position};
use crate::game::Guess;
use crate::matrix::SearchMatrix;
use crate::parallel;

/// The classes that a guess makes of each group of a position.
pub struct Split {
    parts: SmallVec<[Part; 4]>,
}

struct Part {
    boards: usize,
    /// The classes of one group, the largest first, without the win.
    classes: Vec<Class>,
    has_win: bool,
}

/// What the boards show after a guess.
#[derive(Clone)]
pub struct Outcome<'a> {
    pub position: Position<'a>,
    /// The orders of the boards that give this position, or `u128::MAX` if there are more.
    pub ways: u128,
    /// Whether the guess has solved a board.
    pub is_hit: bool,
}

/// Which outcomes to list.
#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    All,
    /// What any outcome can be without its certain groups, and perhaps more.
    Uncertain,
}

type Visitor<'v, 'a> = &'v mut dyn FnMut(Outcome<'a>) -> bool;

impl Split {
    pub fn new(matrix: &SearchMatrix, position: &Position, guess: Guess) -> Self {
        let part = |group: &Group| {
            let partition = matrix.partition(guess, group.set());
            let classes = partition.larger_than(0).into_iter().map(Class::new).collect();
            Part { boards: group.boards, classes, has_win: partition.wins }
        };
        Self { parts: position.groups.iter().map(part).collect() }
    }

    /// The classes after one more guess. The result does not track wins, so it can only list what is uncertain.
    pub fn refined(mut self, matrix: &SearchMatrix, guess: Guess) -> Self {
        for part in &mut self.parts {
            let mut classes = Vec::new();
            for class in &part.classes {
                classes.extend(
                    matrix.partition(guess, &class.answers).larger_than(1).into_iter().map(Class::new),
                );
            }
            classes.sort_by_key(|class| Reverse(class.answers.len()));
            part.classes = classes;
        }
        self
    }

    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.parts.iter().flat_map(|part| &part.classes)
    }

    /// Calls `visit` with each outcome until it fails. Those with the largest classes come first.
    pub fn each<'a, E>(
        &'a self,
        listing: Listing,
        mut visit: impl FnMut(Outcome<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut failure = None;
        let visit = &mut |outcome| visit(outcome).map_err(|error| failure = Some(error)).is_ok();
        Placing { listing, groups: SmallVec::new(), is_hit: false, visit }.parts(&self.parts, 1);
        failure.map_or(Ok(()), Err)
    }

    /// Runs `job` on each outcome until it fails, on all threads if `wide`, and passes the results to `take` in order.
    pub fn map<'a, R: Send, E: Send>(
        &'a self,
        (listing, wide): (Listing, bool),
        job: impl Fn(&Outcome<'a>) -> Result<R, E> + Sync,
        mut take: impl FnMut(R),
    ) -> Result<(), E> {
        const LARGEST_BATCH: usize = 4096;
        if !wide {
            return self.each(listing, |outcome| job(&outcome).map(&mut take));
        }
        // Batches start small, since the first outcomes are the likeliest to fail.
        let (mut batch, mut size) = (Vec::new(), parallel::threads());
        let mut finish = |batch: Vec<Outcome<'a>>| {
            parallel::try_map(&batch, &job).map(|results| results.into_iter().for_each(&mut take))
        };
        self.each(listing, |outcome| {
            batch.push(outcome);
            if batch.len() < size {
                return Ok(());
            }
            size = LARGEST_BATCH.min(4 * size);
            finish(std::mem::take(&mut batch))
        })?;
        finish(batch)
    }
}

/// Boards being put into classes. Each step returns whether to go on.
struct Placing<'v, 'a> {
    listing: Listing,
    groups: SmallVec<[Group<'a>; 8]>,
    is_hit: bool,
    visit: Visitor<'v, 'a>,
}

impl<'a> Placing<'_, 'a> {
    fn parts(&mut self, parts: &'a [Part], ways: u128) -> bool {
        let Some((part, later)) = parts.split_first() else {
            let position = Position::new(self.groups.iter().copied());
            return (self.visit)(Outcome { position, ways, is_hit: self.is_hit });
        };
        if !self.boards(part.boards, &part.classes, later, ways) {
            return false;
        }
        if !part.has_win || self.listing == Listing::Uncertain {
            return true;
        }
        self.is_hit = true;
        let goes_on =
            self.boards(part.boards - 1, &part.classes, later, ways.saturating_mul(part.boards as u128));
        self.is_hit = false;
        goes_on
    }

    /// Puts the `left` boards of one part into its `classes`, and then those of the `later` parts into theirs.
    fn boards(&mut self, left: usize, classes: &'a [Class], later: &'a [Part], ways: u128) -> bool {
        let is_partial = self.listing == Listing::Uncertain;
        for (at, class) in classes.iter().enumerate().take_while(|_| left > 0) {
            let room = class.answers.len() - usize::from(is_partial);
            let is_too_few =
                || classes[at..].iter().take(left).map(|class| class.answers.len()).sum::<usize>() < left;
            if room == 0 || !is_partial && is_too_few() {
                break;
            }
            for boards in (1..=left.min(room)).rev() {
                self.groups.push(Group { class, boards });
                let ways = ways.saturating_mul(choices(left, boards).into());
                let goes_on = self.boards(left - boards, &classes[at + 1..], later, ways);
                self.groups.pop();
                if !goes_on {
                    return false;
                }
            }
        }
        left > 0 && !is_partial || self.parts(later, ways)
    }
}

/// The ways to choose `some` of `all`.
fn choices(all: usize, some: usize) -> u64 {
    if some == all {
        1
    } else {
        (0..some as u64).fold(1, |ways, taken| ways * (all as u64 - taken) / (taken + 1))
    }
}
