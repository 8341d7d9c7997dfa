//! Keeps offensive words out of the advice, unless they can be the answer.
//!
//! Avoiding words costs a search its opening book, and they are seldom the best. So each question is first asked as it
//! is, and again only if one of them comes up.

use std::collections::HashSet;
use std::time::Duration;

use deduce::ask::{Response, ReviewGame, Solve};
use deduce::{
    Advice, AdviceOptions, Guess, Loaded, Objective, Question, Recipe, Result, Review, Row, Solution, Solver,
    Source, Status, Tree, TreeFormat,
};

const FIRST_TRY: Duration = Duration::from_secs(8);

pub struct Manners {
    pub game: Loaded,
    recipe: Recipe,
    offensive: HashSet<String>,
    guesses: Vec<Guess>,
}

impl Manners {
    pub fn new(recipe: Recipe, offensive: Vec<String>) -> Result<Self> {
        let game = recipe.load()?;
        let (offensive, list) = (HashSet::from_iter(offensive), game.puzzle.game());
        let guesses = list.guesses().filter(|&guess| offensive.contains(list.name(guess))).collect();
        Ok(Self { game, recipe, offensive, guesses })
    }

    /// Several boards cannot avoid words, so they are solved in a game that has no offensive guesses but its answers and
    /// those that `question` forces. There is none if that is the game itself.
    pub fn for_boards(&self, question: &Question) -> Result<Option<Loaded>> {
        let game = self.game.puzzle.game();
        let needed = [game.answers(), &game.parse_guesses(&question.first)?].concat();
        let is_dropped = |guess: &Guess| self.guesses.binary_search(guess).is_ok() && !needed.contains(guess);
        if question.boards <= Some(1) || game.length().is_none() || !self.guesses.iter().any(is_dropped) {
            return Ok(None);
        }
        let kept: Vec<&str> =
            game.guesses().filter(|guess| !is_dropped(guess)).map(|guess| game.name(guess)).collect();
        let mut recipe = self.recipe.clone();
        recipe.guesses = Some(Source::new("the guesses", kept.join("\n")));
        recipe.load().map(Some)
    }

    fn avoiding(&self, guesses: &[Guess]) -> Loaded {
        let mut game = self.game.clone();
        game.puzzle = game.puzzle.avoiding([guesses, self.game.puzzle.avoided()].concat());
        game
    }

    /// Avoiding answers makes a search several times slower, so a short first try avoids only the other words. Its
    /// figures are not shown, since they may not hold.
    pub fn solve(
        &self,
        solver: &Solver,
        question: &Question,
        mut request: Solve,
    ) -> Result<Response<Solution>> {
        if question.boards > Some(1) {
            return solver.ask(&self.game, question, &request);
        }
        let answers = self.game.puzzle.game().answers();
        let others: Vec<Guess> =
            self.guesses.iter().copied().filter(|guess| answers.binary_search(guess).is_err()).collect();
        if request.minimize.is_some_and(Objective::is_by_depth) && others.len() < self.guesses.len() {
            let mut hurried = question.clone();
            hurried.time_limit = Some(Some(FIRST_TRY));
            let solver = &solver.clone().with_progress(|_| ());
            let mut response = solver.ask(&self.avoiding(&others), &hurried, &request)?;
            let Solution { status, proven, lower_bound, .. } = response.result;
            let is_whole =
                status == Status::Optimal && proven.is_none_or(|proven| u128::from(proven) == lower_bound);
            let polite = response.result.tree().and_then(|tree| self.made_polite(solver, tree));
            match polite {
                Some(tree) if is_whole && let Ok(result) = response.result.clone().with_tree(&tree) => {
                    response.result = result;
                    return Ok(response);
                }
                Some(tree) => {
                    request.start = Some(Source::new("the first tree", tree.to_bytes(TreeFormat::Json)?))
                }
                None => {}
            }
        }
        solver.ask(&self.avoiding(&self.guesses), question, &request)
    }

    /// `tree`, with another subtree of no more depth wherever it plays an offensive word that cannot be the answer.
    fn made_polite(&self, solver: &Solver, tree: &Tree) -> Option<Tree> {
        let (start, mut tree) =
            (self.avoiding(&self.guesses).puzzle.with_mode(tree.puzzle().mode()), tree.clone());
        let (game, solver) = (start.game(), solver.clone().with_time_limit(FIRST_TRY));
        let depth = tree.games().map(<[Guess]>::len).max()? as u32;
        let rows_before_a_probe = |played: &[Guess]| {
            let rows: Vec<Row> = played
                .iter()
                .map(|&guess| Row { guess, feedback: game.feedback(guess, played[played.len() - 1]) })
                .collect();
            let is_probe = |turn: usize| {
                rows[..turn].iter().any(|row| game.feedback(row.guess, played[turn]) != row.feedback)
            };
            let turn = (0..played.len())
                .find(|&turn| self.guesses.binary_search(&played[turn]).is_ok() && is_probe(turn))?;
            Some(rows[..turn].to_vec())
        };
        for _ in 0..=self.guesses.len() {
            let Some(rows) = tree.games().find_map(rows_before_a_probe) else { return Some(tree) };
            let position = start.clone().with_max_guesses(depth).with_rows(rows);
            tree = tree.with_subtree(solver.solve(&position, Objective::Average).ok()?.tree()?).ok()?;
        }
        None
    }

    /// Several boards cannot avoid words, so there the next best guess takes the place of one.
    pub fn advise(&self, solver: &Solver, question: &Question, options: &AdviceOptions) -> Result<Advice> {
        let mut advice = solver.ask(&self.game, question, options)?.result;
        let count = advice.choices.len();
        advice.choices.retain(|choice| !(choice.probe && self.offensive.contains(&choice.guess)));
        if advice.choices.len() < count && advice.boards.len() == 1 {
            return Ok(solver.ask(&self.avoiding(&self.guesses), question, options)?.result);
        }
        let first = advice.choices.first();
        if advice.best.as_ref() != first.map(|choice| &choice.guess) {
            advice.exact = false;
            (advice.best, advice.total) =
                (first.map(|choice| choice.guess.clone()), first.and_then(|choice| choice.total));
        }
        Ok(advice)
    }

    pub fn review(
        &self,
        solver: &Solver,
        question: &Question,
        request: &ReviewGame,
    ) -> Result<Response<Review>> {
        let mut response = solver.ask(&self.game, question, request)?;
        let Review { turns, optimal_game, .. } = &mut response.result;
        let mut suggested = turns.iter().map(|turn| &turn.best).chain(&*optimal_game);
        if response.position.count() == 1 && suggested.any(|guess| self.offensive.contains(guess)) {
            return solver.ask(&self.avoiding(&self.guesses), question, request);
        }
        for turn in
            turns.iter_mut().filter(|turn| turn.best != turn.guess && self.offensive.contains(&turn.best))
        {
            turn.regret.best = "an offensive word".into();
        }
        Ok(response)
    }
}
