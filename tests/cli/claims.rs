//! Claims that have to be true, and inputs that have to survive.

use serde_json::json;

use crate::harness::Folder;

const ILLS: &str = "--answers ills.txt";

fn with_ills() -> Folder {
    let folder = Folder::new();
    folder.write("ills.txt", "bills\ndills\nfills\nhills\n");
    folder.write("light.txt", "bills 1\ndills 1\nfills 0\nhills 0\n");
    folder
}

#[test]
fn no_output_replaces_an_input_however_it_is_spelled() {
    let folder = with_ills();
    folder.expect(&format!("solve {ILLS} --proof kept.json"), 0, json!({}));
    std::fs::hard_link(folder.path("kept.json"), folder.path("twin.json")).unwrap();
    let before = folder.read("kept.json");
    for line in [
        "eval -s tree:file=kept.json --tree ./kept.json",
        "eval -s entropy -s tree:endgame=1,file=kept.json --csv twin.json",
        "rank --by play -s tree:file=kept.json --csv kept.json",
        "eval -s entropy --past light.txt --csv light.txt",
    ] {
        folder.refuses(&format!("{line} {ILLS}"), "is an input");
    }
    let mut redirected = folder.command("eval -s entropy --answers - --csv ills.txt");
    redirected.stdin(std::fs::File::open(folder.path("ills.txt")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!(folder.read("kept.json"), before);
}

#[test]
fn a_file_fails_where_the_options_name_something_else() {
    let folder = Folder::new();
    folder.expect("solve --game mastermind:2x3 --max-guesses 5 --proof p", 0, json!({}));
    folder.write("w.txt", "11 5\n12 1\n");
    let about = json!({"game": "mastermind:2x3", "mode": "normal", "max_guesses": 5, "has_weights": false});
    folder.expect(
        "verify p --game mastermind:2x3 --mode normal --max-guesses 5 --minimize worst",
        0,
        about.clone(),
    );
    for other in [
        "--game wordle",
        "--game mastermind:2x3 --weights w.txt",
        "--mode strict",
        "--max-guesses none",
        "--boards 2",
        "--first 11",
        "11=1B0W",
        "--minimize average",
    ] {
        let found = folder.expect(&format!("verify p {other}"), 1, about.clone());
        assert!(found["valid"] == false && found["optimal"] == false, "{other}: {found}");
    }
    folder.expect("solve --game mastermind:2x3 --boards 2 --tree b.json", 0, json!({}));
    folder.expect("verify b.json --game mastermind:2x3", 0, json!({"game": "mastermind:2x3"}));
    folder.expect("verify b.json --boards 3", 1, json!({"valid": false, "game": "mastermind:2x3"}));
}

/// A proof for one answer of this `weight`, whose tree takes so many `turns`.
fn chain(turns: u64, weight: u64, limit: Option<u32>) -> String {
    let misses = (1..turns).map(|next| json!({"guess": "zz", "next": {"BB": next}}));
    let tree: Vec<_> = misses.chain([json!({"guess": "aa", "wins": true})]).collect();
    let puzzle = json!({
        "rules": {"kind": "tiles", "letters": "graphemes"}, "mode": "hard", "max_guesses": limit, "rows": [], "first": [],
        "answers": ["aa"], "guesses": ["aa", "zz"], "weights": [weight],
    });
    let bound = weight.wrapping_mul(turns).min(weight);
    let proof = json!({
        "format": "deduce-proof", "version": 3, "objective": "average", "lower_bound": bound, "puzzle": puzzle,
        "tree": tree, "lemmas": [], "root": [],
    });
    proof.to_string()
}

#[test]
fn a_total_past_64_bits_is_refused() {
    let folder = Folder::new();
    folder.write("p", chain(184_468, 10_u64.pow(14), None));
    folder.refuses("verify p", "64 bits");
}

#[test]
fn a_proof_whose_tree_passes_the_limit_is_not_called_valid() {
    let folder = Folder::new();
    folder.write("p", chain(3, 1, Some(2)));
    folder.expect("verify p", 1, json!({"valid": false}));
    let text = folder.run("verify p").out;
    assert!(text.contains("Over the limit") && !text.contains("Valid"), "{text}");
}

#[test]
fn answers_of_weight_zero_are_lost_aloud() {
    let folder = with_ills();
    let line = format!("hint {ILLS} --weights light.txt --boards 2 --max-guesses 3");
    folder.says(&line, 0, &["loses only deals of weight zero"]);
    assert_eq!(folder.expect(&line, 0, json!({}))["choices"][0]["always_wins"], false);
    folder.says(&line.replace("guesses 3", "guesses 4"), 0, &["always wins"]);
    let line = format!("solve {ILLS} --weights light.txt --minimize losses --max-guesses 2");
    folder.says(&line, 0, &["2 lost", "only answers of weight zero can be lost"]);
}

#[test]
fn several_boards_keep_their_aim_their_forced_guess_and_their_weights() {
    let folder = with_ills();
    let line = format!("solve {ILLS} --boards 2 --minimize average");
    folder.expect(&format!("{line} --max-guesses 3"), 1, json!({"minimize": "worst", "lower_bound": 4}));
    folder.expect(&format!("{line} --first bills bills=BGGGG/BGGGG"), 0, json!({"first": "bills"}));
    folder.write("heavy.txt", "bills 1e13\ndills 1e13\nfills 1e13\nhills 1e13\n");
    let text = folder.run(&format!("{line} --weights heavy.txt --json")).out;
    assert!(text.contains(&format!("\"weight\":{},", 12 * 10_u128.pow(26))), "{text}");
}

#[test]
fn weights_mean_what_they_say() {
    let folder = with_ills();
    folder.write("mixed.txt", "bills 50%\ndills 0.2\n");
    folder.refuses(&format!("info {ILLS} --weights mixed.txt"), "write all with % or none");
    folder.write("least.txt", "bills 50%\ndills 30%\nzzzzz 0.2\n");
    folder.refuses(&format!("info {ILLS} --weights least.txt"), "write all with % or none");
    folder.write("shares.txt", "bills 50%\ndills 30%\nfills 20%\nhills 0\n");
    folder.expect(&format!("info {ILLS} --weights shares.txt"), 0, json!({"weight": 100}));
    folder.write("large.txt", "bills 50000000000001\ndills 49999999999997\nfills 1\nhills 1\n");
    folder.expect(
        &format!("info {ILLS} --weights large.txt"),
        0,
        json!({"weight": 10_u64.pow(14), "notes": []}),
    );
    let others: String = (0..50_000).map(|at| format!("other{at} 1\n")).collect();
    folder.write("long.txt", format!("first 1\nbills 7\n{others}"));
    folder.expect(&format!("info {ILLS} --weights long.txt"), 0, json!({"weight": 10}));
}

#[test]
fn a_review_has_the_chance_that_a_guess_gave_away() {
    let folder = with_ills();
    folder.write("probes.txt", "bandh\nfudgy\n");
    let line = "review --answers ills.txt --guesses probes.txt --max-guesses 2 bills dills";
    let turn = &folder.expect(line, 0, json!({}))["turns"][0];
    assert_eq!((&turn["chance_lost"], &turn["risky"]), (&json!(0.5), &json!(true)), "{turn}");
    folder.says(line, 0, &["lowered the chance to win by 50.0 points"]);
}

#[test]
fn a_sample_has_no_hardest_answers() {
    let folder = with_ills();
    folder.says(&format!("eval {ILLS} -s first -s entropy"), 0, &["Hardest"]);
    folder.says(&format!("eval {ILLS} -s first -s random --trials 3"), 0, &["Longest seen"]);
    folder.says(&format!("eval {ILLS} -s first --sample 2"), 0, &["Worst seen"]);
}

#[test]
fn lists_of_your_own_do_not_take_the_name_of_a_game_with_other_rules() {
    let folder = Folder::new();
    folder.write("a.txt", include_str!("../../data/wordle/answers-2021.txt"));
    folder.write("g.txt", include_str!("../../data/wordle/guesses-2021.txt"));
    folder.says("info --answers a.txt --guesses g.txt", 0, &["own lists (2,315 answers"]);
}

#[test]
fn the_book_and_the_dependencies_are_credited() {
    let folder = Folder::new();
    folder.says("hint", 0, &["from the opening book"]);
    folder.says("licences", 0, &["  rayon ", "  pyo3 ", "  wasm-bindgen ", "SCOWL"]);
}
