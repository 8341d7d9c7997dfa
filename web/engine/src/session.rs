//! One game with its solver, which lasts until the page picks another.

use deduce::ask::{Response, ReviewGame};
use deduce::boards::Playbook;
use deduce::{Game, Proof, Question, Recipe, Solver};
use serde_json::{from_str, json};
use wasm_bindgen::prelude::*;

use crate::checking::{Claimed, about};
use crate::host::{self, watched};
use crate::manners::Manners;
use crate::reply::Reply;

type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen]
pub struct Session {
    solver: Solver,
    manners: Manners,
}

impl Session {
    fn game(&self) -> &Game {
        self.manners.game.puzzle.game()
    }

    fn question(&self, json: &str) -> Result<Question> {
        Ok(from_str::<Question>(json)?.about(&self.manners.game))
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(recipe: JsValue, memory: usize, offensive: Vec<String>) -> Result<Session> {
        let engine = host::engine(memory);
        let loaded = serde_wasm_bindgen::from_value::<Recipe>(recipe)?.load()?;
        Ok(Self { solver: engine.solver(loaded.puzzle.game()), manners: Manners::new(loaded, offensive) })
    }

    pub fn describe(&self) -> Reply {
        Reply::new(&json!({"description": self.manners.game.describe(), "layout": self.game().layout()}))
    }

    pub fn guess(&self, typed: &str) -> Result<Reply> {
        Ok(Reply::new(&self.game().name(self.game().guess(typed)?)))
    }

    pub fn completions(&self, typed: &str) -> Reply {
        let found = self.game().completions(typed);
        Reply::new(&found.into_iter().take(12).map(|guess| self.game().name(guess)).collect::<Vec<_>>())
    }

    pub fn hint(&self, question: &str, request: &str) -> Result<Reply> {
        Ok(Reply::new(&self.manners.advise(
            &watched(&self.solver),
            &self.question(question)?,
            &from_str(request)?,
        )?))
    }

    pub fn review(&self, question: &str, secret: Option<String>) -> Result<Reply> {
        let Response { result: review, notes, .. } =
            self.manners.review(&watched(&self.solver), &self.question(question)?, &ReviewGame { secret })?;
        let scored = |answer: &String| {
            review.optimal_game.iter().map(|guess| self.game().score(guess, answer)).collect()
        };
        let optimal: Option<deduce::Result<Vec<_>>> = review.answer.as_ref().map(scored);
        Ok(Reply::new(&json!({"review": review, "optimal": optimal.transpose()?, "note": notes.first()})))
    }

    pub fn solve(&self, question: &str, request: &str) -> Result<Reply> {
        let Response { result, position, .. } =
            self.manners.solve(&watched(&self.solver), &self.question(question)?, from_str(request)?)?;
        let note = result.memory_error.as_ref().map(ToString::to_string);
        Ok(Reply::new(&Claimed { result: &result, about: Some(about(&position)), note })
            .with_tree(result.tree())
            .with_file("proof", result.proof().map(Proof::to_bytes))
            .with_file("playbook.json", result.playbook.as_ref().map(Playbook::to_bytes)))
    }
}
