//! The strategies that try every legal guess and judge it by its classes.

use super::candidates::LetterCounts;
use super::play::Playout;
use super::{Position, Strategy};
use crate::error::Result;
use crate::game::Guess;
use crate::score::{Balance, Contest, Formula, Scorer};

/// Plays the best guess by one score.
pub struct ByScore {
    scorer: Scorer,
    /// How many levels to play out before trusting the score.
    pub lookahead: u32,
    /// How many guesses to play out at each level.
    pub width: usize,
    /// The most guess × candidate cells to score in a turn.
    pub budget: Option<usize>,
}

impl ByScore {
    pub fn new(formula: Formula, answers: usize) -> Self {
        Self { scorer: Scorer::new(formula, answers), lookahead: 0, width: 10, budget: None }
    }

    /// The best `count` guesses that make progress, best first. There is always one.
    fn shortlist(&self, position: &Position, count: usize) -> Result<Vec<Guess>> {
        let (matrix, set, lanes) = (position.matrix(), position.set, position.lanes());
        let watch = position.arena.context.watch;
        let is_exceeded = |&budget: &usize| set.len().saturating_mul(matrix.count(lanes)) > budget;
        let best = match self.budget.filter(is_exceeded) {
            Some(budget) => self.within_budget(position, budget),
            None => self.scorer.leaders(matrix, (set, lanes), count, &|| watch.is_late()),
        };
        watch.check()?;
        let shortlist: Vec<Guess> =
            best.into_iter().filter(|&guess| matrix.splits(guess, set)).take(count).collect();
        Ok(if shortlist.is_empty() { vec![matrix.guess_of(set[0])] } else { shortlist })
    }

    /// Scores the guesses that match the most letters against an even sample of the candidates.
    fn within_budget(&self, position: &Position, budget: usize) -> Vec<Guess> {
        let mut guesses: Vec<Guess> = position.legal_guesses().collect();
        let size = position.set.len().min((budget / guesses.len()).max(budget.isqrt()).max(1));
        let sample: Vec<_> = (0..size).map(|at| position.set[at * position.set.len() / size]).collect();
        if let Some(counts) = LetterCounts::new(position.game(), position.candidates()) {
            guesses.sort_by_cached_key(|&guess| std::cmp::Reverse(counts.matches(guess)));
        }
        guesses.truncate(budget / size);
        if let Some(balance) = Balance::new(&self.scorer.formula, position.matrix(), &sample) {
            let best = balance.best(position.matrix().places_of(&guesses), usize::MAX, &|| false);
            return best.into_iter().map(|valued| valued.guess).collect();
        }
        let contest = Contest::new(&self.scorer, position.matrix(), &sample, usize::MAX).among(&guesses);
        contest.winners().into_iter().map(|scored| scored.guess).collect()
    }

    fn choose_at(&self, position: &Position, levels: u32) -> Result<Guess> {
        if levels == 0 || position.set.len() <= 2 {
            return Ok(self.shortlist(position, 1)?[0]);
        }
        let shortlist = self.shortlist(position, self.width)?;
        let strategy = &LookingAhead { player: self, until: position.rows.len() + levels as usize };
        let playout = Playout { strategy, known: None };
        let (mut best, load) = ((u64::MAX, shortlist[0]), position.matrix().load(position.set));
        for guess in shortlist {
            let total = playout.after(position, guess)?.cost;
            if total < best.0 {
                best = (total, guess);
            }
            // Nothing beats winning the likeliest game at once and all the others next.
            if total == 2 * load.total - load.heaviest {
                break;
            }
        }
        Ok(best.1)
    }
}

impl Strategy for ByScore {
    fn choose(&self, position: &Position) -> Result<Guess> {
        self.choose_at(position, self.lookahead)
    }
}

/// A player who looks ahead until some turn, and plays by the score from there.
struct LookingAhead<'a> {
    player: &'a ByScore,
    until: usize,
}

impl Strategy for LookingAhead<'_> {
    fn choose(&self, position: &Position) -> Result<Guess> {
        self.player.choose_at(position, self.until.saturating_sub(position.rows.len()) as u32)
    }
}
