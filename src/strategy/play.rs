//! Plays a strategy against many answers at once, by walking its decision tree.

use super::{Arena, Position, Strategy};
use crate::error::{Error, Result};
use crate::game::{Guess, Puzzle};
use crate::matrix::{Answer, Bitset};
use crate::search::{Plan, Start, Table};
use crate::tree::{Outcome, Tree};
use crate::{parallel, tuning};

/// Asks `strategy` for its guess, and checks that it may be played.
pub fn next_guess(strategy: &dyn Strategy, position: &Position) -> Result<Guess> {
    /// A strategy that has told nothing apart for this many turns never will.
    const PATIENCE: usize = 32;
    let matrix = position.matrix();
    if let [only] = *position.set {
        return Ok(matrix.guess_of(only));
    }
    position.arena.context.watch.check()?;
    if position.rows.len() > matrix.width() - position.set.len() + PATIENCE {
        return Err(Error::input("the strategy keeps playing guesses that tell no candidates apart"));
    }
    let guess = strategy.choose(position)?;
    if matrix.game.check_own(guess).is_err() {
        return Err(Error::input("the strategy plays a guess of another game"));
    }
    if !matrix.has(position.lanes(), guess) {
        return Err(Error::input(format!(
            "the strategy plays `{}` where {}",
            matrix.game.name(guess),
            if position.is_avoided(guess) { "it is to be avoided" } else { "the mode forbids it" }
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
        let mut starts = Start::all(self.context.matrix, &opened);
        starts.retain(|start| start.set.iter().any(|answer| secrets.contains(answer.index())));
        let plan = |start| self.at(puzzle, start, seed, |position| plan(strategy, position, secrets));
        let plans = parallel::try_map(&starts, plan)?;
        Ok(Start::join(puzzle, &starts, &plans))
    }
}

/// What `strategy` plays from `position`, on the branches that lead to one of `secrets`.
fn plan(strategy: &dyn Strategy, position: &Position, secrets: &Bitset) -> Result<Plan> {
    let guess = next_guess(strategy, position)?;
    let partition = position.matrix().partition(guess, position.set);
    let is_secret = |answer: &Answer| secrets.contains(answer.index());
    let mut classes = partition.larger_than(0);
    classes.retain(|class| class.iter().any(is_secret));
    let next = map_classes(position, &classes, |class| {
        position.after(guess, class, |position| plan(strategy, position, secrets))
    })?;
    let wins = partition.wins && position.matrix().answer_of(guess).as_ref().is_some_and(is_secret);
    Ok(Plan::new(guess, wins, next))
}

/// Visits the `classes` of a position, on all threads if the position is large.
fn map_classes<T: Send>(
    position: &Position,
    classes: &[&[Answer]],
    visit: impl Fn(&[Answer]) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    parallel::try_map_if(position.set.len() >= tuning::SHARED_PLAY_ANSWERS, classes, |class| visit(class))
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
            return Ok(Outcome::at_once(1, position.matrix().weight(node.set[0]), node.turns));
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
        let partition = position.matrix().partition(guess, position.set);
        let classes = partition.larger_than(1);
        let outcomes = map_classes(position, &classes, |class| {
            position.after(guess, class, |position| self.from(position))
        })?;
        let (matrix, turns, wins) = (position.matrix(), position.node().turns, usize::from(partition.wins));
        let load = |class: &[Answer]| (class.len(), matrix.load(class).total);
        let (won, lone) = (matrix.winnings(guess, position.set), partition.branches() - classes.len());
        let lone_weight = load(position.set).1 - won - classes.iter().map(|class| load(class).1).sum::<u64>();
        let next = Outcome::at_once(lone, lone_weight, turns.saturating_sub(1));
        let quick = Outcome::at_once(wins, won, turns).with(next, (lone, lone_weight), 1);
        Ok(outcomes
            .into_iter()
            .zip(classes)
            .fold(quick, |sum, (outcome, class)| sum.with(outcome, load(class), 1)))
    }
}
