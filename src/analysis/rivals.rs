//! What a hint says besides its best guess: the next best ones, and a trap.

use parking_lot::Mutex;

use super::consultation::{Assessed, Consultation};
use crate::game::{Guess, Objective};
use crate::matrix::Pool;
use crate::score::Scorer;
use crate::search::order::{self, Ties};
use crate::search::{Among, Context, OpenerLog, Start, Trap};
use crate::tuning;

impl Consultation<'_> {
    /// The candidates, the likeliest first, and of equally likely ones the most promising.
    fn candidates(&self) -> Vec<Guess> {
        let matrix = self.arena.context.matrix;
        let mut candidates = matrix.guesses_of(&self.set);
        order::sort_by_estimate(matrix, &self.set, &mut candidates);
        candidates.sort_by_key(|&guess| std::cmp::Reverse(matrix.game.weight(guess)));
        candidates
    }

    /// The next best guesses, with the best candidate among them if `best` is a probe. Where it takes
    /// too long to be sure of those, the most promising ones. No two make the same classes.
    pub fn rivals(&self, best: Assessed) -> Vec<Guess> {
        let (context, count) =
            (self.arena.context, self.adviser.rivals.min(self.puzzle.game.guesses().len()));
        let (matrix, all) = (context.matrix, &self.set);
        if all.len() > tuning::RIVAL_ANSWERS && context.watch.check().is_err() {
            return Vec::new();
        }
        // The next best by a strategy's own score need no stored matrix.
        if let Some(score) = self
            .adviser
            .player
            .and_then(|player| player.score.clone())
            .filter(|_| all.len() > tuning::RIVAL_ANSWERS)
        {
            let lanes = matrix.lanes(&Pool::Free);
            let leaders = Scorer::new(score, all.len())
                .leaders(matrix, (all, lanes), count + 1, &|| context.watch.is_late());
            return leaders.into_iter().filter(|&guess| guess != best.guess).take(count).collect();
        }
        if !matrix.is_stored() {
            return Vec::new();
        }
        // On the last turn only a candidate can win, and after it the limit no longer matters.
        if self.puzzle.turns_left() == Some(1) {
            return self.candidates().into_iter().filter(|&guess| guess != best.guess).take(count).collect();
        }
        let puzzle = &self
            .puzzle
            .clone()
            .with_max_guesses(self.puzzle.limit.filter(|_| self.puzzle.turns_left() != Some(0)));
        let is_rankable = best.is_exact && self.adviser.objective == Objective::Average;
        let can_lose = (best.outcome.won as usize) < all.len() && puzzle.limit.is_some();
        let objective = if can_lose { Objective::Losses } else { Objective::Average };
        let exactly = |count, only_candidates| {
            let among = Among::Distinct { commonness: self.commonness, only_candidates };
            let context = Context { watch: &context.watch.for_share(tuning::ASIDE_SHARE), ..context };
            let record = OpenerLog { facts: &Mutex::default(), on_progress: &|| () };
            let found = is_rankable.then(|| {
                self.searches().best_openers(context, (puzzle, objective), count, among, record).ok()
            });
            found.flatten().unwrap_or_default()
        };

        let mut rivals = if best.is_probe { exactly(1, true) } else { Vec::new() };
        if best.is_probe && rivals.is_empty() {
            rivals.push(self.candidates()[0]);
        }
        // Where a candidate tells all the others apart, hundreds of probes tie for the next places.
        let is_perfect = best.outcome.total < 2 * all.len() as u64;
        rivals.extend(exactly(count + 1, is_perfect));
        let pool = Start::all(matrix, puzzle).remove(0).pool;
        let ties = if self.is_on_shared_matrix() { Ties::ByList } else { Ties::ByLane };
        let promising = order::ranked_by(matrix, all, matrix.lanes(&pool), ties, |_| Some(0));
        let mut seen = ahash::AHashSet::from([matrix.pattern(best.guess, all)]);
        rivals
            .into_iter()
            .chain(promising.take(if is_perfect { 0 } else { 2 * count + 1 }))
            .filter(|&guess| seen.insert(matrix.pattern(guess, all)))
            .take(count)
            .collect()
    }

    /// A candidate after which the game can be lost, though it need not be.
    pub fn trap(&self) -> Option<Trap> {
        let context =
            Context { watch: &self.arena.context.watch.for_share(tuning::ASIDE_SHARE), ..self.arena.context };
        let (turns, size) = (self.puzzle.turns_left()?, self.set.len());
        context
            .watch
            .check()
            .ok()
            .filter(|()| size <= tuning::RIVAL_ANSWERS && context.matrix.is_stored())?;
        let trap = |guess| {
            let reason = self.searches().obstacle(context, &self.opening_with(guess)).ok()??;
            Some(Trap { guess: Some(self.puzzle.game.name(guess).to_owned()), ..reason })
        };
        let tempting = if size > 64 { 1 } else { tuning::TEMPTING_CANDIDATES };
        self.candidates().into_iter().take(if size > turns as usize { tempting } else { 0 }).find_map(trap)
    }
}
