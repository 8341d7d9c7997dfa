//! Keeps offensive words out of the advice, unless they can be the answer.
//!
//! Avoiding words costs a search its opening book, and they are seldom the best. So each question is first asked as it
//! is, and again only if one of them comes up.

use std::collections::HashSet;

use deduce::{Advice, AdviceOptions, Game, Guess, Puzzle, Result, Review, Solver, boards};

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

    pub fn polite(&self, puzzle: Puzzle) -> Puzzle {
        puzzle.avoiding(self.guesses.iter().copied())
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
