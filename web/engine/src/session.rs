//! One game with its solver, which lasts until the page picks another.

use deduce::boards::Playbook;
use deduce::{
    AdviceOptions, Game, Loaded, NamedRow, Objective, Player, Posed, Proof, Question, Recipe, Solver,
};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::checking::{about, about_boards};
use crate::host::{self, watched};
use crate::manners::Manners;
use crate::reply::Reply;

type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen]
pub struct Session {
    loaded: Loaded,
    solver: Solver,
    manners: Manners,
}

impl Session {
    fn game(&self) -> &Game {
        self.loaded.puzzle.game()
    }

    fn posed(&self, question: &str) -> Result<Posed> {
        Ok(serde_json::from_str::<Question>(question)?
            .about(&self.loaded)
            .pose(self.loaded.puzzle.clone())?)
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(recipe: JsValue, memory: usize, offensive: Vec<String>) -> Result<Session> {
        let engine = host::engine(memory);
        let loaded = serde_wasm_bindgen::from_value::<Recipe>(recipe)?.load()?;
        let game = loaded.puzzle.game();
        Ok(Self { solver: engine.solver(game), manners: Manners::new(game, offensive), loaded })
    }

    pub fn describe(&self) -> Reply {
        Reply::new(&json!({"description": self.loaded.describe(), "layout": self.game().layout()}))
    }

    pub fn guess(&self, typed: &str) -> Result<Reply> {
        Ok(Reply::new(&self.game().name(self.game().guess(typed)?)))
    }

    pub fn completions(&self, typed: &str) -> Reply {
        let found = self.game().completions(typed);
        Reply::new(&found.into_iter().take(12).map(|guess| self.game().name(guess)).collect::<Vec<_>>())
    }

    /// Without `seconds`, the advice takes only a moment.
    pub fn hint(&self, question: &str, seconds: Option<f64>) -> Result<Reply> {
        let (solver, mut options) = (&watched(&self.solver, seconds), AdviceOptions::default());
        Ok(match self.posed(question)? {
            Posed::One(puzzle) => {
                if seconds.is_none() {
                    (options.player, options.rivals) = (Some(Player::named("entropy")), 0);
                }
                Reply::new(&self.manners.advise(solver, puzzle, &options)?)
            }
            Posed::Several(boards) => {
                Reply::new(&self.manners.tidy_advice(solver.advise_boards(&boards, &options)?))
            }
        })
    }

    /// `seconds` is for each position of one board.
    pub fn review(&self, question: &str, secret: Option<String>, seconds: f64) -> Result<Reply> {
        let question = serde_json::from_str::<Question>(question)?.about(&self.loaded);
        let played = question.played(self.loaded.puzzle.clone(), secret.as_deref())?;
        let (review, optimal) = match played.end {
            Posed::One(end) => {
                let review =
                    self.manners.review(&watched(&self.solver, Some(seconds)), end, played.secret)?;
                let optimal = review.answer.as_ref().map(|answer| self.scored(&review.optimal_game, answer));
                (json!(review), optimal.transpose()?)
            }
            Posed::Several(end) => {
                (json!(self.manners.tidy_review(watched(&self.solver, None).review_boards(&end)?)), None)
            }
        };
        Ok(Reply::new(
            &json!({"review": review, "optimal": optimal, "note": played.note.map(|note| note.text)}),
        ))
    }

    pub fn solve(&self, question: &str, minimize: &str, proof: bool, seconds: Option<f64>) -> Result<Reply> {
        let minimize: Objective = serde_json::from_value(minimize.into())?;
        let solver = watched(&self.solver, seconds).with_proof(proof);
        Ok(match self.posed(question)? {
            Posed::One(puzzle) => {
                let (solution, puzzle) = self.manners.solve(&solver, puzzle, minimize)?;
                let note = solution.memory_error().map(ToString::to_string);
                Reply::new(&json!({"solution": solution, "about": about(&puzzle), "note": note}))
                    .with_tree(solution.tree())
                    .with_file("proof", solution.proof().map(Proof::to_bytes))
            }
            Posed::Several(boards) => {
                // Its bounds can pass what `json!` takes.
                #[derive(serde::Serialize)]
                struct Solved<'a> {
                    solution: &'a deduce::boards::Solution,
                    about: serde_json::Value,
                }
                let solution = &solver.solve_boards(&boards, minimize)?;
                Reply::new(&Solved { solution, about: about_boards(&boards) })
                    .with_file("playbook.json", solution.playbook.as_ref().map(Playbook::to_bytes))
            }
        })
    }

    fn scored(&self, guesses: &[String], answer: &str) -> deduce::Result<Vec<NamedRow>> {
        guesses.iter().map(|guess| self.game().score(guess, answer)).collect()
    }
}
