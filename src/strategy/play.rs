//! Plays a strategy against many answers at once, by walking its decision tree.

use super::{Arena, Position, Strategy};
use crate::error::{Error, Result};
use crate::game::{Guess, Puzzle};
use crate::matrix::{Answer, Bitset};
use crate::parallel;
use crate::search::{Plan, Start, Table};
use crate::tree::Tree;

/// Sets of at least this size share their classes among the threads.
const WIDE: usize = 64;

/// Asks `strategy` for its guess, and checks that it may be played.
pub fn next_guess(strategy: &dyn Strategy, position: &Position) -> Result<Guess> {
    /// A strategy that has told nothing apart for this many turns never will.
    const PATIENCE: usize = 32;
    let board = position.board();
    if let [only] = *position.set {
        return Ok(board.guess_of(only));
    }
    position.arena.context.watch.check()?;
    if position.rows.len() > board.width() - position.set.len() + PATIENCE {
        return Err(Error::input("the strategy keeps playing guesses that tell no candidates apart"));
    }
    let guess = strategy.choose(position)?;
    if board.game.check_own(guess).is_err() {
        return Err(Error::input("the strategy plays a guess of another game"));
    }
    if !board.has(position.lanes(), guess) {
        return Err(Error::input(format!(
            "the strategy plays `{}` where the mode forbids it",
            board.game.name(guess)
        )));
    }
    Ok(guess)
}

impl Arena<'_> {
    /// The games that `strategy` plays against `secrets`.
    pub fn tree(
        &self,
        puzzle: &Puzzle,
        strategy: &dyn Strategy,
        secrets: &Bitset,
        seed: u64,
    ) -> Result<Tree> {
        let opened = puzzle.then_opening(strategy.opening());
        opened.check()?;
        let mut starts = Start::all(self.context.board, &opened);
        starts.retain(|start| start.set.iter().any(|answer| secrets.contains(answer.index())));
        let plan = |start| self.at(puzzle, start, seed, |position| plan(strategy, position, secrets));
        let plans = parallel::try_map(&starts, plan)?;
        Ok(Start::join(puzzle, &starts, &plans))
    }
}

/// What `strategy` plays from `position`, on the branches that lead to one of `secrets`.
fn plan(strategy: &dyn Strategy, position: &Position, secrets: &Bitset) -> Result<Plan> {
    let guess = next_guess(strategy, position)?;
    let partition = position.board().partition(guess, position.set);
    let is_secret = |answer: &Answer| secrets.contains(answer.index());
    let mut classes = partition.larger_than(0);
    classes.retain(|class| class.iter().any(is_secret));
    let next = each(position, &classes, |class| {
        position.after(guess, class, |position| plan(strategy, position, secrets))
    })?;
    let wins = partition.wins && position.board().answer_of(guess).as_ref().is_some_and(is_secret);
    Ok(Plan::new(guess, wins, next))
}

fn each<T: Send>(
    position: &Position,
    classes: &[&[Answer]],
    visit: impl Fn(&[Answer]) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    parallel::try_map_if(position.set.len() >= WIDE, classes, |class| visit(class))
}

/// The figures of a tree, counted from its root.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Outcome {
    pub total: u64,
    pub worst: u32,
    /// The games won within the limit.
    pub won: u32,
}

impl Outcome {
    /// The figures of `tree`, held against the limit of `puzzle`.
    pub fn of(tree: &Tree, puzzle: &Puzzle) -> Self {
        let stats = tree.stats();
        let won = stats.won_in(puzzle).games() as u32;
        Self { total: stats.total(), worst: stats.worst(), won }
    }

    /// Adds the outcome of a set of `size` that is reached after `turns` guesses.
    pub fn with(self, other: Self, size: usize, turns: u32) -> Self {
        let total = self.total + other.total + size as u64 * u64::from(turns);
        Self { total, worst: self.worst.max(other.worst + turns), won: self.won + other.won }
    }
}

/// Plays a strategy for its figures alone.
pub struct Playout<'a> {
    pub strategy: &'a dyn Strategy,
    /// Outcomes so far, for a strategy whose choice depends on nothing but the position.
    pub known: Option<&'a Table<Outcome>>,
}

impl Playout<'_> {
    pub fn from(&self, position: &Position) -> Result<Outcome> {
        let node = position.node();
        if node.set.len() == 1 {
            return Ok(Outcome { total: 1, worst: 1, won: node.turns.min(1) });
        }
        let known = self.known.filter(|_| node.set.len() > 2);
        if let Some(outcome) = known.and_then(|known| known.get(node)) {
            return Ok(outcome);
        }
        let outcome = self.after(position, next_guess(self.strategy, position)?)?;
        known.inspect(|known| known.put(node, outcome, |old, _| old));
        Ok(outcome)
    }

    /// The outcome if the next guess is `guess`.
    pub fn after(&self, position: &Position, guess: Guess) -> Result<Outcome> {
        let partition = position.board().partition(guess, position.set);
        let classes = partition.larger_than(1);
        let outcomes =
            each(position, &classes, |class| position.after(guess, class, |position| self.from(position)))?;
        let (turns, wins) = (position.node().turns, u32::from(partition.wins));
        let lone = (partition.branches() - classes.len()) as u32;
        let quick = Outcome {
            total: (wins + 2 * lone).into(),
            worst: 1 + lone.min(1),
            won: if turns >= 2 { wins + lone } else { wins.min(turns) },
        };
        Ok(outcomes
            .into_iter()
            .zip(classes)
            .fold(quick, |sum, (outcome, class)| sum.with(outcome, class.len(), 1)))
    }
}
