//! Keeps offensive words out of the advice, unless they can be the answer.
//!
//! Avoiding words costs a search its opening book, and they are seldom the best. So each question is first asked as it
//! is, and again only if one of them comes up.

use std::collections::HashSet;
use std::time::Duration;

use deduce::{
    Advice, AdviceOptions, Game, Guess, Objective, Puzzle, Result, Review, Solution, Solver, Status, Tree,
    boards,
};

pub struct Manners {
    offensive: HashSet<String>,
    guesses: Vec<Guess>,
}

impl Manners {
    pub fn new(game: &Game, offensive: Vec<String>) -> Self {
        let offensive: HashSet<String> = offensive.into_iter().collect();
        Self {
            guesses: game.guesses().filter(|&guess| offensive.contains(game.name(guess))).collect(),
            offensive,
        }
    }

    fn polite(&self, puzzle: Puzzle) -> Puzzle {
        puzzle.avoiding(self.guesses.iter().copied())
    }

    /// The solution, and the puzzle that it is for. Avoiding answers makes a search several times slower, so a short first
    /// try avoids only the other words.
    pub fn solve(&self, solver: &Solver, puzzle: Puzzle, minimize: Objective) -> Result<(Solution, Puzzle)> {
        const FIRST_TRY: Duration = Duration::from_secs(8);
        let answers = puzzle.game().answers();
        let others: Vec<Guess> =
            self.guesses.iter().copied().filter(|guess| answers.binary_search(guess).is_err()).collect();
        if minimize == Objective::Worst && others.len() < self.guesses.len() {
            let lenient = puzzle.clone().avoiding(others);
            let solution = solver.clone().with_time_limit(FIRST_TRY).solve(&lenient, minimize)?;
            let is_whole = solution.status() == Status::Optimal
                && solution.summary().proven.is_none_or(|proven| proven == solution.bound());
            match solution.tree().filter(|tree| self.is_polite(tree)) {
                Some(_) if is_whole => return Ok((solution, lenient)),
                Some(tree) => {
                    let polite = self.polite(puzzle);
                    return Ok((solver.improve(&polite, minimize, tree)?, polite));
                }
                None => {}
            }
        }
        let polite = self.polite(puzzle);
        Ok((solver.solve(&polite, minimize)?, polite))
    }

    /// Does `tree` play offensive words only where they fit all the feedback so far?
    fn is_polite(&self, tree: &Tree) -> bool {
        let game = tree.puzzle().game();
        tree.games().all(|played| {
            let answer = played[played.len() - 1];
            let fits = |turn: usize| {
                played[..turn]
                    .iter()
                    .all(|&earlier| game.feedback(earlier, played[turn]) == game.feedback(earlier, answer))
            };
            (0..played.len()).all(|turn| self.guesses.binary_search(&played[turn]).is_err() || fits(turn))
        })
    }

    pub fn advise(&self, solver: &Solver, puzzle: Puzzle, options: &AdviceOptions) -> Result<Advice> {
        let advice = solver.advise(&puzzle, options)?;
        match advice.choices.iter().any(|choice| choice.probe && self.offensive.contains(&choice.guess)) {
            true => solver.advise(&self.polite(puzzle), options),
            false => Ok(advice),
        }
    }

    pub fn review(&self, solver: &Solver, end: Puzzle, secret: Option<Guess>) -> Result<Review> {
        let review = solver.review(&end, secret)?;
        let mut suggested = review.turns.iter().map(|turn| &turn.best).chain(&review.optimal_game);
        match suggested.any(|guess| self.offensive.contains(guess)) {
            true => solver.review(&self.polite(end), secret),
            false => Ok(review),
        }
    }

    /// Several boards cannot avoid words, so the next best takes the place of one.
    pub fn tidy_advice(&self, mut advice: boards::Advice) -> boards::Advice {
        advice.choices.retain(|choice| !(choice.probe && self.offensive.contains(&choice.guess)));
        let first = advice.choices.first();
        if advice.best.as_ref() != first.map(|choice| &choice.guess) {
            advice.exact = false;
            (advice.best, advice.total) =
                (first.map(|choice| choice.guess.clone()), first.and_then(|choice| choice.total));
        }
        advice
    }

    pub fn tidy_review(&self, mut review: boards::Review) -> boards::Review {
        for turn in review
            .turns
            .iter_mut()
            .filter(|turn| turn.best != turn.guess && self.offensive.contains(&turn.best))
        {
            turn.best = "an offensive word".into();
        }
        review
    }
}
