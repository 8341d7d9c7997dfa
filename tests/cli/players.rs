//! `hint`, `review` and `play`.

use serde_json::json;

use crate::harness::{Folder, assert_has};

const OLD: &str = "--game wordle-2021";

#[test]
fn a_hint_is_exact_and_shows_the_best_candidate_beside_a_probe() {
    let folder = Folder::new();
    let found = folder.expect(
        &format!("hint {OLD} salet=BBYBB --time-limit 1h"),
        0,
        json!({"remaining": 99, "total": 259, "exact": true}),
    );
    let choices = found["choices"].as_array().unwrap();
    assert!(choices[0]["probe"] == true && choices.iter().any(|choice| choice["probe"] == false));
    folder.expect("hint", 0, json!({"best": "tarse", "total": 11_219, "exact": true}));
    folder.expect(
        &format!("hint {OLD} -s entropy"),
        0,
        json!({"best": "soare", "total": 8020, "exact": false}),
    );
    folder.says("hint fuzzy=BBBBB --time-limit 0s", 0, &["Best found"]);
}

#[test]
fn traps_get_a_warning_and_a_lost_position_its_best_chance() {
    let folder = Folder::new();
    let hint = |options: &str| {
        folder.expect(&format!("hint {OLD} batch=BGGGG --time-limit 1h {options}"), 0, json!({}))
    };

    folder.says("hint light=BGGGG --max-guesses 4 --time-limit 1h", 0, &["could lose the game"]);
    assert_has(&hint("--max-guesses 2")["choices"][0], &json!({"probe": false, "won": 1}));
    assert_has(&hint("--max-guesses 3")["choices"][0], &json!({"probe": true, "won": 5}));
    folder.says(&format!("hint {OLD} batch=BGGGG --max-guesses 1"), 0, &["no guess is left"]);
}

#[test]
fn an_answer_off_the_list_widens_the_search() {
    let folder = Folder::new();
    folder.expect(
        &format!("hint {OLD} crate=BYBBY opsin=YBGBB loser=BGGGY"),
        0,
        json!({"widened": true, "candidates": ["rosed", "roses"]}),
    );
    folder.write("past", "bunny");
    folder.expect(
        &format!("hint {OLD} --exclude past funny=BGGGG sandy=BBGBG"),
        0,
        json!({"widened": true, "candidates": ["bunny"]}),
    );
}

#[test]
fn contradictory_rows_name_the_likely_typo() {
    let folder = Folder::new();
    let found = folder.expect("hint crane=BBBBB crown=GBBBB", 1, json!({"remaining": 0}));
    assert_has(&found["suspects"][0], &json!({"row": 2, "feedback": "BBBBB"}));
    folder.says("hint --game mastermind 1111=0,0 1122=3,0", 1, &["1122=2B0W for 3B0W"]);
}

#[test]
fn an_interactive_hint_takes_feedback_rows_and_corrections() {
    let run = Folder::new().run_with_input(
        &format!("hint {OLD} -i"),
        "bbyb\nbbybb\nundo\ncrane\nbbbbb\ncrown=gbbbb\nfix 1\nlist\nbilly ggggg\n",
    );
    assert_eq!(run.code, 0);
    let mut rest = run.out.as_str();
    for phrase in [
        "Play  salet",
        "has 4 tiles",
        "Left  99",
        "Play  salet",
        "Contradiction",
        "stuff",
        "Solved in 3 guesses",
    ] {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("{phrase} in {}", run.out)).1;
    }
}

#[test]
fn a_review_tells_skill_from_luck() {
    let folder = Folder::new();
    let found = folder.expect(
        &format!("review {OLD} raise clout bunny --time-limit 1h"),
        0,
        json!({"answer": "bunny"}),
    );
    assert_has(
        &found["turns"][0],
        &json!({"feedback": "BBBBB", "best": "salet", "remaining": 168, "loss": 94.0 / 2315.0}),
    );
    assert_eq!(found["optimal_game"][0], "salet");
    folder.refuses("review crane crane", "goes on after");
    folder.expect(&format!("review {OLD} salet=BBBBB bunny"), 0, json!({"answer": "bunny"}));
    folder.says("review salet=BBBBB --secret cigar", 1, &["does not fit"]);
}

#[test]
fn a_review_takes_a_share_block() {
    let folder = Folder::new();
    folder.write("share", "Wordle 1,010 2/6*\n\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩\n");
    folder.expect(
        &format!("review {OLD} salet bunny --share share"),
        0,
        json!({"mode": "hard", "answer": "bunny"}),
    );
    folder.write("broken", "Wordle 77 3/6 *\n🟩⬛🟨⬛🟩\n⬛🟨🟨🟩🟩\n🟩🟩🟩🟩🟩\n");
    folder.says(&format!("review {OLD} trace stale table --share broken"), 0, &["hard mode forbids `stale`"]);
    folder.expect(
        &format!("review {OLD} salet bunny ⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩"),
        0,
        json!({"mode": "normal", "answer": "bunny"}),
    );
    folder.refuses(&format!("review {OLD} salet ⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩"), "2 rows");
}

#[test]
fn an_illegal_guess_costs_no_turn_and_the_last_line_names_the_answer() {
    let folder = Folder::new();
    let run = folder.run_with_input("play --secret bunny --mode hard", "clout\nzzzzz\nraise\n?\nbunny\n");
    assert!(
        run.code == 0
            && run.out.contains("hard mode forbids `raise` after clout=BBBYB")
            && run.out.contains("Expected"),
        "{}",
        run.out
    );
    assert!(
        run.out
            .ends_with("wordle 2/6*\n⬛⬛⬛🟨⬛\n🟩🟩🟩🟩🟩\n\nSolved in 2 guesses. The answer was bunny\n")
    );
    for input in ["raise\nraise\nraise\n", "", "quit\n"] {
        let run = folder.run_with_input("play --secret bunny --max-guesses 2", input);
        assert!(run.code == 1 && run.out.ends_with("Not solved. The answer was bunny\n"));
    }
}

#[test]
fn the_computer_races_evades_and_shows_how() {
    let folder = Folder::new();
    for level in ["easy", "medium", "hard", "perfect"] {
        let run = folder.run_with_input(&format!("play --secret bunny --seed 1 --versus {level}"), "bunny\n");
        assert!(run.out.contains("You win the race"), "{}", run.out);
    }
    let found = folder.expect("play --game mastermind --adversary --watch minimax", 0, json!({"won": true}));
    assert_eq!((found["turns"].as_array().unwrap().len(), &found["turns"][0]["guess"]), (5, &json!("1122")));
    folder.expect("play --game pokedle --watch entropy --secret flabebe", 0, json!({"answer": "Flabébé"}));
}

#[test]
fn a_closed_pipe_ends_the_game() {
    use std::io::Write;
    let folder = Folder::new();
    let mut child = folder.command("play --secret bunny").spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    while input.write_all(b"zzzzz\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(1), 0));
}
