//! Checks a proof, a tree or a playbook that names its own game.

use deduce::boards::Playbook;
use deduce::{Game, Puzzle};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host;
use crate::reply::Reply;

#[wasm_bindgen]
pub fn verify(bytes: &[u8], memory: usize) -> Result<Reply, JsError> {
    if Playbook::is_format_of(bytes) {
        let playbook = Playbook::from_bytes(bytes, None)?;
        // Its weights can pass what `json!` takes.
        #[derive(serde::Serialize)]
        struct Replayed {
            audit: deduce::boards::Audit,
            about: Value,
        }
        return Ok(Reply::new(&Replayed {
            audit: playbook.verify()?,
            about: about_boards(playbook.boards()),
        }));
    }
    let (stop, listener) = host::follower();
    let audit = host::engine(memory).with_stop(&stop).with_progress(listener).audit(bytes, None)?;
    let reply = Reply::new(&json!({"audit": audit, "about": audit.puzzle.as_ref().map(about)}));
    Ok(reply.with_tree(audit.tree.as_ref()))
}

/// All that a claim about `puzzle` depends on.
pub fn about(puzzle: &Puzzle) -> Value {
    let game = puzzle.game();
    let rows: Vec<String> = puzzle
        .rows()
        .iter()
        .map(|row| format!("{}={}", game.name(row.guess), game.feedback_text(row.feedback)))
        .collect();
    json!({
        "game": about_game(game),
        "mode": puzzle.mode(),
        "boards": 1,
        "limit": puzzle.max_guesses(),
        "rows": rows,
        "first": puzzle.first().iter().map(|&guess| game.name(guess)).collect::<Vec<_>>(),
        "avoided": puzzle.avoided().len(),
    })
}

pub fn about_boards(boards: &deduce::boards::Boards) -> Value {
    let start = Puzzle::new(boards.game().clone()).with_first(boards.first().iter().copied());
    let mut fields = about(&start.with_max_guesses(boards.max_guesses()));
    fields["boards"] = boards.each().len().into();
    fields["rows"] = boards.rows().iter().map(|row| boards.named(row).to_string()).collect();
    fields
}

fn about_game(game: &Game) -> Value {
    json!({
        "title": game.title(),
        "answers": game.answers().len(),
        "guesses": game.guesses().len(),
        "weighted": game.has_weights(),
    })
}
