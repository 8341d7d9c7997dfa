//! What a guess gives away, beside the best one.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};

use super::Solver;
use super::consultation::{Adviser, Assessed};
use crate::error::Result;
use crate::game::{Guess, Puzzle, Row};
use crate::parallel;
use crate::search::{Event, Task};

/// How one guess compares with the best at its position.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Regret {
    /// Its name.
    pub guess: String,
    /// The best guess.
    pub best: String,
    /// The guesses that the best play needs from here, on average.
    pub expected: f64,
    /// How many more are needed after this guess, on average. One that can lose is valued without the limit.
    pub loss: f64,
    /// The least and the most that the true loss can be. On several boards there are none unless it is exact.
    pub bounds: Option<[f64; 2]>,
    /// How much less likely a win within the limit is after this guess, from zero to one. That is no part of `loss`, which can be
    /// zero for a guess that makes a lost game certain.
    pub chance_lost: f64,
    /// Whether it is proven to lower the chance to win within the limit.
    pub risky: bool,
    /// Whether the time was enough to prove the values of both guesses.
    pub exact: bool,
}

impl Regret {
    fn new(position: &Puzzle, candidates: &[Guess], mut ideal: Assessed, played: Assessed) -> Self {
        let is_sure = ideal.outcome.won as usize == candidates.len();
        let wins_less =
            played.outcome.lost > ideal.outcome.lost || is_sure && played.outcome.won < ideal.outcome.won;
        let mean = |total: u64| total as f64 / played.weight as f64;
        let bounds =
            [(0, 1), (1, 0)].map(|(own, best)| mean(played.bounds[own].saturating_sub(ideal.bounds[best])));
        // A search that was cut short may have missed the guess that was played.
        if !ideal.is_exact && !wins_less && played.free_total < ideal.free_total {
            ideal = Assessed { is_exact: false, ..played };
        }
        Self {
            guess: position.game.name(played.guess).to_owned(),
            best: position.game.name(ideal.guess).to_owned(),
            expected: mean(ideal.free_total),
            loss: mean(played.free_total.saturating_sub(ideal.free_total)),
            bounds: Some(bounds),
            chance_lost: mean(played.outcome.lost.saturating_sub(ideal.outcome.lost)),
            risky: wins_less && played.is_exact,
            exact: ideal.is_exact && played.is_exact,
        }
    }
}

const ONE_OF_MANY: Adviser = Adviser { is_one_of_many: true, ..Adviser::EXACT };

impl Solver {
    /// Compares `guess` with the best next one, as a [review](Solver::review) does at each turn. The time limit holds for
    /// each of the two.
    ///
    /// # Errors
    /// As for [`Solver::value`].
    pub fn regret(&self, puzzle: &Puzzle, guess: Guess) -> Result<Regret> {
        self.check(puzzle).and_then(|()| puzzle.check_guess(guess))?;
        self.regret_among(&puzzle.clone().with_first([]), &puzzle.open_candidates()?, guess, ONE_OF_MANY)
    }

    /// The [regret](Solver::regret) of each of `moves`, which are the rows after those of `start` and the next guess. A
    /// move that is illegal, or follows rows that no answer fits, has an error of its own.
    ///
    /// Each position and each move is worked out once, on one thread, with the time limit to itself. All share the tables.
    ///
    /// ```
    /// use deduce::{Puzzle, Solver};
    ///
    /// let start = Puzzle::built_in("wordle")?;
    /// let game = start.game();
    /// let rows = vec![game.row("tarse=BBYBB")?, game.row("colin=BYBYB")?];
    /// let moves = [(rows.clone(), game.guess("prior")?), (rows, game.guess("tarse")?)];
    /// let losses = Solver::new(game).regrets(&start, &moves)?.into_iter().flatten().map(|regret| regret.loss);
    /// assert_eq!(losses.collect::<Vec<_>>(), [0.0, 1.0]);
    /// # Ok::<(), deduce::Error>(())
    /// ```
    ///
    /// # Errors
    /// `start` is illegal or of another game, or the threads cannot be started.
    pub fn regrets(&self, start: &Puzzle, moves: &[(Vec<Row>, Guess)]) -> Result<Vec<Result<Regret>>> {
        self.check(start)?;
        let (distinct, place_of) = distinct(moves.iter().map(|(rows, _)| rows));
        let position = |rows: &&Vec<Row>| {
            let position = start.clone().with_first([]).with_rows(start.rows.iter().chain(*rows).copied());
            position.open_candidates().map(|candidates| (position, candidates))
        };
        let positions = self.run(|| Ok(parallel::map(&distinct, position)))?;
        let at = |place: usize| positions[place].as_ref().map_err(Clone::clone);

        // The large positions go first, so that the threads end together, and each one's best guess before its moves.
        let played = moves.iter().zip(&place_of).map(|(&(_, guess), &place)| (place, Some(guess)));
        let key = |(place, guess)| (Reverse(at(place).map_or(0, |(_, left)| left.len())), place, guess);
        let mut jobs: Vec<_> =
            (0..positions.len()).map(|place| (place, None)).chain(played).map(key).collect();
        jobs.sort_unstable();
        jobs.dedup();

        let (solver, watch, left) =
            (self.for_one_of(jobs.len()), self.watch()?, AtomicUsize::new(jobs.len()));
        watch.report(Event::Task(Task::Searching));
        let assess = |&(_, place, guess): &(_, usize, Option<Guess>)| {
            let (position, candidates) = at(place)?;
            watch.report(Event::Left(left.fetch_sub(1, Ordering::Relaxed)));
            guess.iter().try_for_each(|&guess| position.check_guess(guess))?;
            solver.assessed(&position.clone().with_first(guess), candidates, ONE_OF_MANY)
        };
        let assessed = self.run(|| Ok(parallel::map(&jobs, assess)))?;

        let found = |job| assessed[jobs.partition_point(|&other| other < key(job))].clone();
        let regret = |(&(_, guess), &place): (&(_, Guess), &usize)| {
            let ((position, candidates), ideal) = (at(place)?, found((place, None))?);
            let played = if ideal.guess == guess { ideal } else { found((place, Some(guess)))? };
            Ok(Regret::new(position, candidates, ideal, played))
        };
        Ok(moves.iter().zip(&place_of).map(regret).collect())
    }

    /// [`Solver::regret`] where the `candidates` are known, and no guess is forced.
    pub(super) fn regret_among(
        &self,
        position: &Puzzle,
        candidates: &[Guess],
        guess: Guess,
        adviser: Adviser,
    ) -> Result<Regret> {
        let ideal = self.assessed(position, candidates, adviser)?;
        let played = match ideal.guess == guess {
            true => ideal,
            false => self.assessed(&position.clone().with_first([guess]), candidates, adviser)?,
        };
        Ok(Regret::new(position, candidates, ideal, played))
    }

    fn assessed(&self, position: &Puzzle, candidates: &[Guess], adviser: Adviser) -> Result<Assessed> {
        // A record of openers pays only in a search that is slow.
        let mut solver = self.clone();
        if adviser.is_one_of_many {
            solver.engine.tuning.recorded_answers *= 8;
        }
        solver.consult_about(position, candidates, adviser).map(|found| found.choices[0])
    }
}

/// The different ones of `items`, and the place of each item among those.
fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> (Vec<T>, Vec<usize>) {
    let (mut different, mut known) = (Vec::new(), ahash::AHashMap::new());
    let place = |item| {
        *known.entry(item).or_insert_with(|| {
            different.push(item);
            different.len() - 1
        })
    };
    let places = items.map(place).collect();
    (different, places)
}
