//! A strategy as a search builds it, from the leaves up.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Stopped, Watch, order};
use crate::game::{Game, Guess};
use crate::matrix::{Answer, Pool, SearchMatrix};
use crate::{parallel, tuning};

/// A guess, and a plan for each class that it leaves. Clones share what follows the guess.
#[derive(Debug, Clone)]
pub struct Plan {
    pub guess: Guess,
    wins: bool,
    next: Option<Arc<[Plan]>>,
    /// The number of answers solved.
    size: u32,
    pub total: u32,
    pub depth: u32,
}

impl Plan {
    pub fn new(guess: Guess, wins: bool, next: Vec<Self>) -> Self {
        let size = u32::from(wins) + next.iter().map(|plan| plan.size).sum::<u32>();
        let total = size + next.iter().map(|plan| plan.total).sum::<u32>();
        let depth = 1 + next.iter().map(|plan| plan.depth).max().unwrap_or(0);
        Self { guess, wins, next: (!next.is_empty()).then(|| next.into()), size, total, depth }
    }

    /// The plans that follow the guess.
    pub fn next(&self) -> &[Plan] {
        self.next.as_deref().unwrap_or_default()
    }

    /// One of the answers that it solves.
    pub fn answer(&self) -> Guess {
        if self.wins { self.guess } else { self.next()[0].answer() }
    }

    /// The sum of weight × guesses over its answers.
    pub fn weighted_total(&self, game: &Game) -> u64 {
        if game.has_weights() { self.cost_from(1, game, &u64::from) } else { self.total.into() }
    }

    /// The weight of the answers that take more than `turns` guesses.
    pub fn lost_weight(&self, game: &Game, turns: u32) -> u64 {
        if self.depth > turns { self.cost_from(1, game, &|turn| u64::from(turn > turns)) } else { 0 }
    }

    fn cost_from(&self, turn: u32, game: &Game, price: &impl Fn(u32) -> u64) -> u64 {
        let later: u64 = self.next().iter().map(|plan| plan.cost_from(turn + 1, game, price)).sum();
        later + if self.wins { game.weight(self.guess) * price(turn) } else { 0 }
    }

    /// The best plan for one answer or two, if there are that few and `turns` allows it.
    pub fn obvious(matrix: &SearchMatrix, set: &[Answer], turns: u32) -> Option<Self> {
        let last = |answer| Self::new(matrix.guess_of(answer), true, Vec::new());
        match *set {
            [only] if turns >= 1 => Some(last(only)),
            [mut first, mut second] if turns >= 2 => {
                if matrix.weight(second) > matrix.weight(first) {
                    (first, second) = (second, first);
                }
                Some(Self::new(matrix.guess_of(first), true, vec![last(second)]))
            }
            _ => None,
        }
    }

    /// A quick plan, which plays the most promising guess everywhere, however many turns that takes.
    pub fn greedy(
        matrix: &SearchMatrix,
        watch: &Watch,
        set: &[Answer],
        pool: &Pool,
    ) -> Result<Self, Stopped> {
        if let Some(plan) = Self::obvious(matrix, set, 2) {
            return Ok(plan);
        }
        watch.check()?;
        let guess = matrix
            .separating_candidate(set)
            .or_else(|| order::ranked(matrix, set, matrix.lanes(pool)).next());
        let guess = guess.expect("a candidate is legal, and splits its set");
        Self::opening(matrix, (set, pool), guess, |set, pool| Self::greedy(matrix, watch, set, pool))
    }

    /// The plan that plays `guess`, and then what `next` makes of each class with its pool; or the first failure of that.
    /// The largest class goes first.
    pub fn opening<E: Send>(
        matrix: &SearchMatrix,
        (set, pool): (&[Answer], &Pool),
        guess: Guess,
        next: impl Fn(&[Answer], &Pool) -> Result<Self, E> + Sync,
    ) -> Result<Self, E> {
        let partition = matrix.partition(guess, set);
        let next = |class: &&[Answer]| match **class {
            // A lone answer is simply played, and a pool takes long to narrow.
            [_] => next(class, &Pool::Free),
            _ => next(class, &matrix.pool_after(pool, guess, class[0])),
        };
        let next =
            parallel::try_map_if(set.len() >= tuning::SHARED_PLAN_ANSWERS, &partition.larger_than(0), next)?;
        Ok(Self::new(guess, partition.wins, next))
    }

    /// The plan that follows its guess where that leaves `class`.
    pub fn after(&self, matrix: &SearchMatrix, class: &[Answer]) -> &Self {
        let next = self.next().iter().find(|next| matrix.is_among(next.answer(), class));
        next.expect("a plan solves every class of its guess")
    }

    /// The plan that plays `games`, which all open alike and come from a tree that has been checked.
    pub fn of_games(game: &Game, games: &[&[Guess]]) -> Self {
        let guess = games[0][0];
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        for rest in games.iter().map(|game| &game[1..]).filter(|rest| !rest.is_empty()) {
            classes.entry(game.feedback(guess, rest[rest.len() - 1])).or_default().push(rest);
        }
        let next = classes.values().map(|games| Self::of_games(game, games)).collect();
        Self::new(guess, games.iter().any(|game| game.len() == 1), next)
    }

    /// Adds each of the plan's games to `games`, after the guesses in `path`.
    pub fn unfold(&self, path: &mut Vec<Guess>, games: &mut Vec<Vec<Guess>>) {
        path.push(self.guess);
        if self.wins {
            games.push(path.clone());
        }
        self.next().iter().for_each(|plan| plan.unfold(path, games));
        path.pop();
    }
}

/// Why a position has no plan.
pub enum Miss {
    NoneFound,
    Stopped,
}

impl From<Stopped> for Miss {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

impl Miss {
    /// `outcome`, in which only a stop is an error.
    pub fn split(outcome: Result<Plan, Self>) -> Result<Option<Plan>, Stopped> {
        match outcome {
            Ok(plan) => Ok(Some(plan)),
            Err(Self::NoneFound) => Ok(None),
            Err(Self::Stopped) => Err(Stopped),
        }
    }
}
