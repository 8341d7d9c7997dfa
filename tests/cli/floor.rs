//! What a run that cannot finish still gives, and how a later one builds on it.

use serde_json::json;

use crate::harness::Folder;

#[test]
fn a_run_from_a_tree_is_no_worse_than_that_tree() {
    let folder = Folder::new();
    let game = "--game mastermind:4x6 --minimize average";
    folder.expect(&format!("solve {game} --tree best.json"), 0, json!({"total": 5625, "method": "search"}));
    let run = folder.run(&format!("solve {game} --start best.json --time-limit 0s --json"));
    assert_eq!(serde_json::from_str::<serde_json::Value>(&run.out).unwrap()["total"], 5625, "{}", run.err);
}

#[test]
fn a_tree_to_start_from_must_be_for_the_same_game() {
    let folder = Folder::new();
    folder.expect("solve --game mastermind:3x3 --tree small.json", 0, json!({}));
    let run = folder.run("solve --game mastermind:3x4 --start small.json");
    assert_eq!((run.code, run.out.as_str()), (2, ""), "{}", run.err);
    folder.refuses("solve --game mastermind:3x3 --start small.json --tree small.json", "is an input");
}

#[test]
fn a_check_that_is_cut_short_gives_no_verdict() {
    let folder = Folder::new();
    folder.expect("solve --game mastermind:4x6 --proof p", 0, json!({}));
    let run = folder.run("verify p --time-limit 0s");
    assert!(run.code == 3 && !run.out.contains("Valid"), "{}{}", run.out, run.err);
    folder.expect("verify p --time-limit 1h", 0, json!({"valid": true}));
}

#[test]
fn a_hint_for_several_boards_has_a_guess_without_any_time() {
    let found = Folder::new().expect("hint --boards 4 --all-answers --time-limit 0s", 0, json!({}));
    assert!(found["choices"][0]["guess"].is_string() && found["choices"][0]["exact"] == false, "{found}");
}
