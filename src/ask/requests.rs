//! What can be asked for, each with its defaults.

use std::time::Duration;

use serde::Deserialize;

use super::{Question, Request, Response};
use crate::analysis::{
    Advice, AdviceOptions, By, Choice, Comparison, EvalOptions, LogReview, Moves, RankOptions, Ranking,
    Regret, Review, Solver, Sort,
};
use crate::catalogue::Loaded;
use crate::error::{Error, Result, Setting};
use crate::game::boards::needs_one_board;
use crate::game::{Boards, Game, Objective, Puzzle};
use crate::import::Source;
use crate::search::{Solution, Status, Unrestricted};
use crate::strategy::Player;
use crate::tree::Tree;

/// The usual time for a hint on one board. Several boards have a fixed amount of work instead.
const HINT_TIME: Duration = Duration::from_secs(1);
/// The usual time for each position of a review on one board.
const REVIEW_TIME: Duration = Duration::from_secs(10);

/// An optimal strategy.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Solve {
    /// What "optimal" means. The default is the worst case, which has a limit on guesses only if the question gives one.
    pub minimize: Option<Objective>,
    /// For the fewest losses: a game is lost if it takes more than this, and none may pass the limit. See [`Puzzle::with_within`].
    pub within: Option<u32>,
    /// Whether the solution comes with a proof.
    pub proof: bool,
    /// A tree to improve on, in any format that can be read.
    pub start: Option<Source>,
}

impl Request for Solve {
    type Output = Solution;

    fn answer(&self, solver: &Solver, question: &Question, game: &Loaded) -> Result<Response<Solution>> {
        let minimize = self.minimize.unwrap_or(Objective::Worst);
        let start =
            game.puzzle.clone().with_max_guesses(game.puzzle.limit.filter(|_| !minimize.is_by_depth()));
        let mut position = question.pose(start)?;
        if let Some(within) = self.within {
            if minimize != Objective::Losses {
                return Err(Error::input("a number of guesses to win within goes with the fewest losses")
                    .see(Setting::Minimize));
            }
            position = only(&position, "a second limit")?.with_within(within)?.into();
        }
        solver.respond(question, position, None, |solver, position| match position.only() {
            Some(puzzle) if game.is_familiar => self.beside_unrestricted(solver, &puzzle, minimize),
            _ => self.solve(solver, position, minimize),
        })
    }
}

impl Solve {
    fn solve(&self, solver: &Solver, position: &Boards, minimize: Objective) -> Result<Solution> {
        let solver = solver.clone().with_proof(self.proof);
        match &self.start {
            Some(source) => {
                let puzzle = &only(position, "a tree to start from")?;
                let unusable = |fault| Error::input(format!("{}: {fault}", source.name)).see(Setting::Start);
                solver.improve(
                    puzzle,
                    minimize,
                    &Tree::from_bytes(source.bytes(), Some(puzzle)).map_err(unusable)?,
                )
            }
            None if self.proof => solver.solve(&only(position, "a proof")?, minimize),
            None => solver.solve_boards(position, minimize),
        }
    }

    /// Solves `puzzle`, and if that finishes, the same with no word avoided in the time that is left.
    fn beside_unrestricted(&self, solver: &Solver, puzzle: &Puzzle, minimize: Objective) -> Result<Solution> {
        let own = self.solve(solver, &puzzle.clone().into(), minimize)?;
        let Some((tree, figures)) =
            own.tree().zip(own.figures.as_ref()).filter(|_| own.status == Status::Optimal)
        else {
            return Ok(own);
        };
        let left =
            solver.engine.time_limit.map(|limit| limit.saturating_sub(Duration::from_secs_f64(own.seconds)));
        let free =
            solver.aside().with_time_limit(left).improve(&puzzle.clone().avoiding([]), minimize, tree)?;
        let unrestricted = free.figures.map(|theirs| Unrestricted {
            cost: figures.expected() - theirs.expected(),
            guess: theirs.first,
            worst: theirs.worst,
            exact: free.status == Status::Optimal,
        });
        Ok(Solution { unrestricted, ..own })
    }
}

impl AdviceOptions {
    /// The time that a hint at `position` gets unless someone has set a limit. A strategy gets all that it needs.
    pub fn usual_time_limit(&self, position: &Boards) -> Option<Duration> {
        let is_exact = self.player.as_ref().is_none_or(|player| player.exact_objective().is_some());
        (is_exact && position.count() == 1).then_some(HINT_TIME)
    }
}

impl Request for AdviceOptions {
    type Output = Advice;

    fn answer(&self, solver: &Solver, question: &Question, game: &Loaded) -> Result<Response<Advice>> {
        let options =
            &Self { player: self.player.clone().map(|player| player.minimizing(self.minimize)), ..*self };
        let position = question.pose(game.puzzle.clone())?;
        let usual = self.usual_time_limit(&position);
        solver.respond(question, position, usual, |solver, position| {
            let own = solver.advise_boards(position, options)?;
            let Some((puzzle, best)) = position.only().zip(own.choices.first()).filter(|_| game.is_familiar)
            else {
                return Ok(own);
            };
            let solver = solver.clone().with_time_limit(solver.engine.time_limit.map(|limit| limit / 2));
            let free = solver.advise(&puzzle.avoiding([]), &Self { rivals: 0, ..options.clone() })?;
            let unrestricted = free.choices.first().map(|theirs| Unrestricted {
                guess: theirs.guess.clone(),
                worst: theirs.worst.unwrap_or_default(),
                cost: best.expected() - theirs.expected(),
                exact: own.exact && free.exact,
            });
            Ok(Advice { unrestricted, ..own })
        })
    }
}

/// What the guess of this name is worth as the next one.
#[derive(Debug, Clone, Deserialize)]
pub struct ValueOf(pub String);

impl Request for ValueOf {
    type Output = Choice;

    fn answer(&self, solver: &Solver, question: &Question, game: &Loaded) -> Result<Response<Choice>> {
        solver.respond(question, question.pose(game.puzzle.clone())?, None, |solver, position| {
            let guess = position.game().guess(&self.0)?;
            if let Some(puzzle) = position.only() {
                return solver.value(&puzzle, guess);
            }
            let advice =
                solver.advise_boards(&position.clone().with_first(vec![guess]), &AdviceOptions::default())?;
            advice
                .choices
                .into_iter()
                .next()
                .ok_or_else(|| Error::input("the game is won, or nothing fits its rows"))
        })
    }
}

/// What the guess of this name gives away, beside the best one.
#[derive(Debug, Clone, Deserialize)]
pub struct RegretOf(pub String);

impl Request for RegretOf {
    type Output = Regret;

    fn answer(&self, solver: &Solver, question: &Question, game: &Loaded) -> Result<Response<Regret>> {
        solver.respond(question, question.pose(game.puzzle.clone())?, None, |solver, position| {
            solver.regret(&only(position, "the regret of one guess")?, position.game().guess(&self.0)?)
        })
    }
}

/// The regrets of many moves, each of which is the rows before it and the name of a guess.
#[derive(Debug, Clone, Deserialize)]
pub struct RegretsOf(pub Vec<(Vec<String>, String)>);

impl Request for RegretsOf {
    type Output = Moves;

    fn answer(&self, solver: &Solver, question: &Question, game: &Loaded) -> Result<Response<Moves>> {
        solver.respond(question, question.pose(game.puzzle.clone())?, None, |solver, position| {
            let (start, game) = (only(position, "the regret of one guess")?, position.game());
            let read = |rows: &[String], guess: &str| {
                Ok((rows.iter().map(|row| game.row(row)).collect::<Result<_>>()?, game.guess(guess)?))
            };
            let given: Vec<_> =
                self.0.iter().map(|(rows, guess)| (guess.clone(), read(rows, guess))).collect();
            Ok(Moves { moves: solver.moves(&start, &given)? })
        })
    }
}

/// A review of the games in this log, which is JSON lines or a spreadsheet. Each move usually gets the time of a hint.
#[derive(Debug, Clone, Deserialize)]
pub struct ReviewLog(pub Source);

impl Request for ReviewLog {
    type Output = LogReview;

    fn answer(&self, solver: &Solver, question: &Question, game: &Loaded) -> Result<Response<LogReview>> {
        solver.respond(question, question.pose(game.puzzle.clone())?, Some(HINT_TIME), |solver, position| {
            solver.review_log(&only(position, "a log")?, &self.0)
        })
    }
}

/// A ranking. This is [`RankOptions`] by names, and whatever is left out has its default from there.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rank {
    /// The name of what decides, as [`By`] reads it.
    pub by: Option<String>,
    /// Who plays on, in a ranking by play.
    pub strategy: Option<Player>,
    /// What the exact search and endgames minimise. The default is the average.
    pub minimize: Option<Objective>,
    /// The guesses in each fixed set.
    pub words: Option<usize>,
    /// Which figure decides, for guesses that are played out.
    pub sort: Option<Sort>,
    /// The guesses to consider, or none for all.
    pub only: Vec<String>,
    /// How many to list. By default, all that are safe or that `only` names, and else ten.
    pub top: Option<usize>,
    /// How many pairs or triples to play out.
    pub shortlist: Option<usize>,
}

impl Rank {
    /// The options that it stands for in `game`.
    ///
    /// # Errors
    /// A name is unknown, or there is a strategy but the ranking is not by play.
    pub fn options(&self, game: &Game) -> Result<RankOptions> {
        let (usual, minimize) = (RankOptions::default(), self.minimize.unwrap_or(Objective::Average));
        let by = match (self.by.as_deref().map_or(Ok(usual.by), str::parse)?, self.strategy.clone()) {
            (By::Play(usual), strategy) => By::Play(strategy.unwrap_or(usual).minimizing(minimize)),
            (_, Some(_)) => {
                return Err(Error::input("a strategy goes with a ranking by play").see(Setting::By));
            }
            (By::Optimal(_), None) => By::Optimal(minimize),
            (by, None) => by,
        };
        let only = game.parse_guesses(&self.only).map_err(|error| error.see(Setting::Only))?;
        Ok(RankOptions {
            top: self.top.unwrap_or(if matches!(by, By::Safe) && self.words <= Some(1) {
                usize::MAX
            } else {
                only.len().max(usual.top)
            }),
            by,
            words: self.words.unwrap_or(usual.words),
            sort: self.sort.unwrap_or(usual.sort),
            only,
            shortlist: self.shortlist.unwrap_or(usual.shortlist),
        })
    }
}

impl Request for Rank {
    type Output = Ranking;

    fn answer(&self, solver: &Solver, question: &Question, game: &Loaded) -> Result<Response<Ranking>> {
        solver.respond(question, question.pose(game.puzzle.clone())?, None, |solver, position| {
            solver.rank(&only(position, "a ranking")?, &self.options(position.game())?)
        })
    }
}

/// How some strategies do.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Evaluate {
    /// Who plays.
    pub strategies: Vec<Player>,
    /// What the exact search and endgames minimise, in place of what each strategy is set to.
    pub minimize: Option<Objective>,
    /// Which games they play.
    pub options: EvalOptions,
}

impl Request for Evaluate {
    type Output = Comparison;

    fn answer(&self, solver: &Solver, question: &Question, game: &Loaded) -> Result<Response<Comparison>> {
        let aimed = |player: &Player| player.clone().minimizing(self.minimize.unwrap_or(player.objective()));
        let players: Vec<Player> = self.strategies.iter().map(aimed).collect();
        solver.respond(question, question.pose(game.puzzle.clone())?, None, |solver, position| {
            solver.evaluate_boards(position, &players, &self.options)
        })
    }
}

/// A review of the question's rows, which are [read as a whole game](Question::played).
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReviewGame {
    /// The answer if the rows do not show it, or those of several boards as `A,B`.
    pub secret: Option<String>,
}

impl Request for ReviewGame {
    type Output = Review;

    fn answer(&self, solver: &Solver, question: &Question, game: &Loaded) -> Result<Response<Review>> {
        let played = question.played(game.puzzle.clone(), self.secret.as_deref())?;
        let usual = (played.end.count() == 1).then_some(REVIEW_TIME);
        let mut response = solver.respond(question, played.end, usual, |solver, end| match end.only() {
            Some(puzzle) => solver.review(&puzzle, played.secret),
            None => solver.review_boards(end),
        })?;
        response.notes.extend(played.note);
        let game = response.position.game();
        let unlisted = response
            .result
            .answer
            .as_ref()
            .filter(|name| game.exactly(name).is_some_and(|answer| !game.is_answer(answer)));
        let note = |answer| {
            format!("`{answer}` is not on the list of answers, so the list is widened where it runs out")
        };
        response.notes.extend(unlisted.map(note));
        Ok(response)
    }
}

/// The only board of `position`, which is all that `what` can be had for.
fn only(position: &Boards, what: &str) -> Result<Puzzle> {
    position.only().ok_or_else(|| needs_one_board(what).see(Setting::Boards))
}
