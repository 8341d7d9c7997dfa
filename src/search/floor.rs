//! The floor under every answer: the trees of the one-step scores. They need no stored matrix in games of tiles or pegs.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Incumbent, Method, Node, Plan, Start, Watch};
use crate::game::{Game, Guess};
use crate::matrix::SearchMatrix;
use crate::parallel;
use crate::score::{Formula, Scorer};

/// The first is the one that is most often best.
const SCORES: [Formula; 4] = [Formula::Entropy, Formula::Minimax, Formula::ExpectedSize, Formula::MostParts];

impl Incumbent {
    /// Has each score offer its tree, unless it has done so before. They may use the grace of `watch`.
    pub fn play_scores(&self, matrix: &SearchMatrix, watch: &Watch, starts: &[Start]) {
        self.play_some(SCORES.len(), matrix, watch, starts);
    }

    /// Has only the score that is most often best offer its tree.
    pub fn play_first_score(&self, matrix: &SearchMatrix, watch: &Watch, starts: &[Start]) {
        self.play_some(1, matrix, watch, starts);
    }

    pub fn has_played_scores(&self) -> bool {
        self.scores_played.load(Ordering::Relaxed) == SCORES.len()
    }

    fn play_some(&self, count: usize, matrix: &SearchMatrix, watch: &Watch, starts: &[Start]) {
        let watch = &watch.lenient();
        for (number, formula) in
            SCORES.into_iter().enumerate().take(count).skip(self.scores_played.load(Ordering::Relaxed))
        {
            if watch.is_late() && self.has_tree() {
                return;
            }
            let scorer = &Scorer::new(formula, starts[0].set.len());
            parallel::map_if(
                starts[0].set.len() > 2,
                &Vec::from_iter(starts.iter().enumerate()),
                |&(at, start)| {
                    let (turns, lost) = self.tolerance(at);
                    let player = Player { matrix, watch, scorer, allowance: AtomicU64::new(lost) };
                    if let Ok(plan) = player.plan(Node { turns, ..start.node(0) }) {
                        self.offer(at, plan, if watch.is_late() { Method::Sample } else { Method::Score });
                    }
                },
            );
            self.scores_played.fetch_max(number + usize::from(!watch.is_late()), Ordering::Relaxed);
        }
    }
}

/// Plays by one score, for as long as its plan may turn out better than the incumbent's.
struct Player<'a> {
    matrix: &'a SearchMatrix,
    watch: &'a Watch,
    scorer: &'a Scorer,
    /// The weight that it may yet lose.
    allowance: AtomicU64,
}

/// A plan loses more than the incumbent's does.
struct Outdone;

impl Player<'_> {
    /// What the strategy of the score plays. Once the watch has run out, it goes on by samples.
    fn plan(&self, Node { set, pool, turns }: Node) -> Result<Plan, Outdone> {
        let Self { matrix, watch, scorer, .. } = *self;
        if turns == 0 {
            let spend = |left: u64| left.checked_sub(matrix.load(set).total);
            self.allowance.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).map_err(|_| Outdone)?;
        }
        if let Some(plan) = Plan::obvious(matrix, set, 2) {
            return Ok(plan);
        }
        if watch.is_late() {
            return Ok(Plan::sampled(&matrix.game, &matrix.guesses_of(set)));
        }
        let leaders = scorer.leaders(matrix, (set, matrix.lanes(pool)), 1, &|| watch.is_late());
        let guess = leaders.first().map_or(matrix.guess_of(set[0]), |&best| best);
        // A set is charged once, on the turn on which it is lost.
        let turns = turns.wrapping_sub(1);
        Plan::opening(matrix, (set, pool), guess, |set, pool| self.plan(Node { set, pool, turns }))
    }
}

impl Plan {
    /// A plan from the plain rules, in time that follows its size. It guesses only candidates, which every mode allows.
    pub fn sampled(game: &Game, set: &[Guess]) -> Self {
        let guess = best_of_sample(game, set);
        let others = set.iter().filter(|&&secret| secret != guess);
        let mut scored: Vec<_> = others.map(|&secret| (game.feedback(guess, secret), secret)).collect();
        scored.sort_unstable();
        let classes = scored.chunk_by(|a, b| a.0 == b.0).map(|class| class.iter().map(|&(_, secret)| secret));
        Self::new(guess, true, classes.map(|class| Self::sampled(game, &class.collect::<Vec<_>>())).collect())
    }
}

/// Of a sample of the candidates in `set`, the one that leaves the fewest pairs of another sample together; and of
/// those, the heaviest.
pub fn best_of_sample(game: &Game, set: &[Guess]) -> Guess {
    let spread = |count: usize| set.iter().copied().step_by(set.len().div_ceil(count));
    let cost = |&guess: &Guess| {
        let mut feedbacks: Vec<_> = spread(64).map(|secret| game.feedback(guess, secret)).collect();
        feedbacks.sort_unstable();
        let pairs: usize = feedbacks.chunk_by(|a, b| a == b).map(|class| class.len().pow(2)).sum();
        (pairs, std::cmp::Reverse(game.weight(guess)))
    };
    spread((set.len() / 32).clamp(6, 64)).min_by_key(cost).expect("sets are never empty")
}
