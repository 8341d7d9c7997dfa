//! One game with its solver, which lasts until the page picks another.

use deduce::ask::{Response, ReviewGame};
use deduce::boards::{Boards, Playbook};
use deduce::{Game, Proof, Question, Recipe, Solver};
use serde_json::{from_str, json};
use wasm_bindgen::prelude::*;

use crate::checking::{Claimed, about, check};
use crate::dropped::role;
use crate::fault::Result;
use crate::host::{self, watched};
use crate::manners::Manners;
use crate::reply::Reply;

#[wasm_bindgen]
pub struct Session {
    solver: Solver,
    manners: Manners,
    memory: usize,
}

impl Session {
    fn game(&self) -> &Game {
        self.manners.game.puzzle.game()
    }

    fn position(&self, question: &str) -> Result<Boards> {
        Ok(self.question(question)?.pose(self.manners.game.puzzle.clone())?)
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
        let manners = Manners::new(serde_wasm_bindgen::from_value::<Recipe>(recipe)?, offensive)?;
        Ok(Self { solver: engine.solver(manners.game.puzzle.game()), manners, memory })
    }

    pub fn describe(&self, question: &str) -> Result<Reply> {
        let (game, answers) = (self.game(), self.game().answers());
        Ok(Reply::new(&json!({
            "description": self.manners.game.describe(),
            "layout": game.layout(),
            "limit": self.position(question)?.max_guesses(),
            "examples": ([1, 2, 3].map(|quarters| game.name(answers[answers.len() * quarters / 4]))),
        })))
    }

    pub fn suspects(&self, question: &str) -> Result<Reply> {
        Ok(Reply::new(&self.question(question)?.suspects(self.manners.game.puzzle.clone())))
    }

    pub fn role(&self, name: &str, bytes: &[u8]) -> Reply {
        Reply::new(&role(name, bytes, &self.manners.game.puzzle))
    }

    /// Checks a tree that names no game.
    pub fn verify(&self, bytes: &[u8], question: &str) -> Result<Reply> {
        check(bytes, self.position(question)?.only().as_ref(), self.memory)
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
        let (question, request) = (&self.question(question)?, from_str(request)?);
        let Response { result, position, .. } = match self.manners.for_boards(question)? {
            Some(game) => watched(&host::engine(self.memory).solver(game.puzzle.game()))
                .ask(&game, question, &request)?,
            None => self.manners.solve(&watched(&self.solver), question, request)?,
        };
        let note = result.memory_error.as_ref().map(ToString::to_string);
        Ok(Reply::new(&Claimed { result: &result, about: Some(about(&position)), note })
            .with_tree(result.tree())
            .with_file("proof", result.proof().map(Proof::to_bytes))
            .with_file("playbook.json", result.playbook.as_ref().map(Playbook::to_bytes)))
    }
}
