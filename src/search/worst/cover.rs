//! Looks for a tree where many turns meet little information. Finding none proves nothing.
//!
//! In such a game nearly every answer says "no" to a guess, so the long games all lie on one line of play, and the task
//! is to cover the answers with few guesses. A beam search follows that line. It keeps the guesses that have left the
//! fewest answers, and only asks of the other classes that they can be solved in time.

use ahash::AHashSet;

use super::Worst;
use crate::game::Guess;
use crate::matrix::{Answer, Pool};
use crate::score::{Contest, Formula, Scorer};
use crate::search::{Miss, Node, Plan, Stopped};
use crate::{parallel, tuning};

/// A line of play in which each guess has left its largest class, and the position that it ends in.
struct Line {
    guesses: Vec<Guess>,
    set: Vec<Answer>,
    pool: Pool,
}

impl Line {
    fn node(&self, turns: u32) -> Node<'_> {
        Node { set: &self.set, pool: &self.pool, turns: turns - self.guesses.len() as u32 }
    }
}

impl Worst<'_> {
    /// A plan for `node`, if guesses tell little there and the beam search finds one in about `work` steps.
    pub(super) fn cover(&self, node: Node, work: u64) -> Result<Option<Plan>, Stopped> {
        let matrix = self.context.matrix;
        if node.turns <= tuning::COVER_EXACT_TURNS + 2 {
            return Ok(None);
        }
        let scorer = &Scorer::new(Formula::Minimax, node.set.len());
        let mut beam = vec![Line { guesses: Vec::new(), set: node.set.to_vec(), pool: node.pool.clone() }];
        let cells = (matrix.count(matrix.lanes(node.pool)) * node.set.len()) as u64;
        let width = (work / (cells / 8 + 1000 * u64::from(node.turns))).clamp(1, 1 << 16) as usize;
        let allowance = work / width as u64 + self.context.tuning.least_work;
        while beam.first().is_some_and(|line| line.node(node.turns).turns > tuning::COVER_EXACT_TURNS) {
            let next = parallel::try_map(&beam, |line| self.continuations(scorer, line))?;
            let mut next: Vec<(&Line, Line)> = beam
                .iter()
                .zip(next)
                .flat_map(|(line, next)| next.into_iter().map(move |next| (line, next)))
                .collect();
            next.sort_by_key(|(_, line)| line.set.len());
            let Some((_, best)) = next.first() else { return Ok(None) };
            if best.guesses.len() == 1 && 4 * best.set.len() < node.set.len() {
                return Ok(None);
            }
            let mut seen = AHashSet::new();
            next.retain(|(_, line)| seen.insert(line.set.clone()));
            next.truncate(2 * width);
            let is_sound = parallel::try_map(&next, |(before, line)| {
                let attempt =
                    self.attempt(allowance, |search| search.others_fit(before.node(node.turns), line))?;
                Ok(attempt.result == Some(true))
            })?;
            let kept = next.into_iter().zip(is_sound).filter(|&(_, is_sound)| is_sound);
            beam = kept.take(width).map(|((_, line), _)| line).collect();
        }
        for line in &beam {
            let attempt = self.attempt(allowance, |search| search.is_solvable(line.node(node.turns)))?;
            if attempt.result == Some(true) {
                return Miss::split(self.plan_along(node, &line.guesses, line.set[0]));
            }
        }
        Ok(None)
    }

    /// `line` after each of the guesses whose largest class is smallest.
    fn continuations(&self, scorer: &Scorer, line: &Line) -> Result<Vec<Line>, Stopped> {
        let matrix = self.context.matrix;
        self.context.watch.node()?;
        let best = Contest::new(scorer, matrix, &line.set, tuning::COVER_BRANCHES)
            .among_lanes(matrix, matrix.lanes(&line.pool))
            .winners();
        let after = |guess: Guess| {
            let set = matrix.partition(guess, &line.set).larger_than(0).first()?.to_vec();
            let pool = matrix.pool_after(&line.pool, guess, set[0]);
            Some(Line { guesses: [&line.guesses[..], &[guess]].concat(), set, pool })
        };
        Ok(best.into_iter().filter_map(|scored| after(scored.guess)).collect())
    }

    /// Whether the last guess of `line`, played at `node`, leaves only classes beside the line that can be solved.
    fn others_fit(&self, node: Node, line: &Line) -> Result<bool, Stopped> {
        let (matrix, guess, turns) =
            (self.context.matrix, line.guesses[line.guesses.len() - 1], node.turns - 1);
        for set in matrix.partition(guess, node.set).larger_than(turns as usize) {
            let pool = &matrix.pool_after(node.pool, guess, set[0]);
            if set[0] != line.set[0] && !self.is_solvable(Node { set, pool, turns })? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The plan that plays `guesses` for as long as `last` is a candidate.
    fn plan_along(&self, node: Node, guesses: &[Guess], last: Answer) -> Result<Plan, Miss> {
        let Some((&guess, later)) = guesses.split_first().filter(|_| node.set.contains(&last)) else {
            return self.any_plan(node)?.ok_or(Miss::NoneFound);
        };
        let next = |set: &[Answer], pool: &Pool| {
            self.plan_along(Node { set, pool, turns: node.turns - 1 }, later, last)
        };
        Plan::opening(self.context.matrix, (node.set, node.pool), guess, next)
    }
}
