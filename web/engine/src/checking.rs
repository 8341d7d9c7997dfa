//! Checks a proof, a tree or a playbook.

use deduce::boards::Boards;
use deduce::{Game, Puzzle};
use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::host;
use crate::reply::Reply;

/// A result with all that its claims depend on. Its weights can pass what `json!` takes.
#[derive(Serialize)]
pub struct Claimed<T> {
    pub result: T,
    pub about: Option<Value>,
    pub note: Option<String>,
}

#[wasm_bindgen]
pub fn verify(bytes: &[u8], memory: usize) -> Result<Reply> {
    check(bytes, None, memory)
}

/// A tree that names no game is taken to be for `puzzle`.
pub fn check(bytes: &[u8], puzzle: Option<&Puzzle>, memory: usize) -> Result<Reply> {
    let (stop, listener) = host::follower();
    let audit = host::engine(memory).with_stop(&stop).with_progress(listener).audit(bytes, puzzle)?;
    let claimed = Claimed { result: &audit, about: audit.position.as_ref().map(about), note: None };
    Ok(Reply::new(&claimed).with_tree(audit.any_tree.as_ref()))
}

/// All that a claim about `position` depends on.
pub fn about(position: &Boards) -> Value {
    let (game, puzzle) = (position.game(), &position.each()[0]);
    json!({
        "game": about_game(game),
        "mode": puzzle.mode(),
        "boards": position.count(),
        "limit": position.max_guesses(),
    "within": puzzle.within(),
        "rows": position.rows().iter().map(|row| position.named(row).to_string()).collect::<Vec<_>>(),
        "first": position.first().iter().map(|&guess| game.name(guess)).collect::<Vec<_>>(),
        "avoided": puzzle.avoided().len(),
    })
}

fn about_game(game: &Game) -> Value {
    json!({
        "title": game.title(),
        "answers": game.answers().len(),
        "guesses": game.guesses().len(),
        "weighted": game.has_weights(),
    })
}
