//! `--boards`, in each command.

use serde_json::json;

use crate::harness::{Folder, assert_has};

const SMALL: &str = "--answers words.txt --guesses probes.txt --boards 2";
const OLD: &str = "--game wordle-2021 --boards";

fn small() -> Folder {
    let folder = Folder::new();
    folder.write("words.txt", "bills\ndills\nfills\nhills\n");
    folder.write("probes.txt", "bandh\n");
    folder
}

#[test]
fn a_solved_strategy_is_stored_and_replayed() {
    let folder = small();
    // BANDH shows both secrets, which then take a guess each.
    let optimum = json!({"status": "optimal", "first": "bandh", "worst": 3, "total": 36, "games": 12});
    folder.expect(&format!("solve {SMALL} --tree plan.json"), 0, optimum.clone());
    folder.expect(&format!("solve {SMALL} --minimize average"), 0, optimum);
    folder.expect(
        &format!("solve {SMALL} --max-guesses 2"),
        1,
        json!({"status": "impossible", "lower_bound": 3}),
    );
    folder.expect(&format!("solve {SMALL} --max-guesses 2 --minimize losses"), 0, json!({"lower_bound": 10}));
    folder.expect("verify plan.json", 0, json!({"valid": true, "boards": 2, "worst": 3, "total": 36}));

    let plan = folder.read("plan.json");
    folder.write("tight.json", plan.replace(r#""max_guesses":null"#, r#""max_guesses":2"#));
    folder.says("verify tight.json", 1, &["Over the limit"]);
    folder.write("cut.json", &plan[..plan.len() - 9]);
    folder.says("verify cut.json", 1, &["cut short"]);
    folder.write("later.json", plan.replace(r#""version":2"#, r#""version":99"#));
    folder.refuses("verify later.json", "upgrade");
    folder.refuses("convert plan.json plan.csv", "deduce-playbook");
}

#[test]
fn a_playbook_of_version_one_opens() {
    let folder = Folder::new();
    folder.write("plan.json", include_bytes!("../fixtures/playbook-v1.json"));
    folder.expect("verify plan.json", 0, json!({"valid": true, "boards": 3}));
}

#[test]
fn a_hint_lists_each_board_and_says_how_sure_it_is() {
    let folder = small();
    let found = folder.expect(
        &format!("hint {SMALL} bills=GGGGG/BGGGG --max-guesses 3"),
        0,
        json!({"exact": true, "games": 3}),
    );
    assert_has(&found["boards"][0], &json!({"solved": true, "candidates": ["bills"]}));
    assert_has(&found["boards"][1], &json!({"remaining": 3, "candidates": ["dills", "fills", "hills"]}));
    assert_has(&found["choices"][0], &json!({"guess": "bandh", "chance": 1.0, "total": 6}));

    let rows = "salet=BBBBB/BYBBB/BBBYB/BBYBB";
    let found = folder.expect(&format!("hint {OLD} 4 {rows}"), 0, json!({"exact": false}));
    assert!(found["choices"][0]["margin"].is_f64() && found["boards"][0]["remaining"] == 221);
    folder.says(&format!("hint {OLD} 4 {rows}"), 0, &["limit 9", "Best found", "sampled"]);
}

#[test]
fn each_board_is_widened_and_repaired_on_its_own() {
    let folder = Folder::new();
    let rows = "salet=BBBBB/GBBBB courd=BBBBG/BBGBG";
    let found = folder.expect(&format!("hint {OLD} 2 {rows}"), 0, json!({"exact": true}));
    assert_has(&found["boards"][0], &json!({"candidates": ["vivid"], "widened": false}));
    assert_has(&found["boards"][1], &json!({"candidates": ["squid"], "widened_to": "guesses"}));

    let run = folder.run_with_input(
        &format!("hint -i {OLD} 2 {rows}"),
        "fix 2\nundo\ncourd BBBBG BBGBG\nvivid\nGGGGG/BBBBG\nGGGGG\n",
    );
    assert!(
        run.out.contains("1: squad") && run.out.contains("Solved") && !run.out.contains("Contradiction"),
        "{}",
        run.out
    );
    folder.says(&format!("hint {OLD} 2 salet=GGGGB/GGGGY"), 1, &["Contradiction", "Board 2"]);
}

#[test]
fn a_game_is_played_and_reviewed() {
    let folder = small();
    let run = folder.run_with_input(
        &format!("play {SMALL} --secret hills,bills --json"),
        "bills\n?\nnope\nbandh\nhills\n",
    );
    assert!(run.err.contains("Board 2") && run.err.contains("not a guess"), "{}", run.err);
    let record: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_has(&record, &json!({"won": true, "answers": ["hills", "bills"]}));
    assert_eq!(record["turns"][1]["feedback"], "BBBBY/-");
    folder.expect(&format!("play {SMALL} --watch optimal --seed 3"), 0, json!({"won": true}));
    folder.expect(&format!("play {SMALL} --watch entropy --max-guesses 2"), 1, json!({"won": false}));

    let review = folder.expect(
        &format!("review {SMALL} bills bandh hills --secret hills,bills"),
        0,
        json!({"expected": 3.0}),
    );
    assert_has(&review["turns"][0], &json!({"best": "bandh", "remaining": [3, 0], "exact": true}));
    let rows = "bills=BGGGG/GGGGG bandh=BBBBY/- hills=GGGGG/-";
    assert_eq!(folder.expect(&format!("review {SMALL} {rows}"), 0, json!({})), review);
}

#[test]
fn many_boards_are_evaluated_on_a_sample() {
    let folder = small();
    let all = folder.expect(&format!("eval {SMALL} -s minimax -s minimax:open=bills"), 0, json!({}));
    assert_has(&all["results"][0], &json!({"games": 12, "total": 36, "sampled": false}));
    assert_has(&all["results"][1], &json!({"first": "bills"}));
    let some = folder.expect("eval --game mastermind:3x4 --boards 32 -s entropy --sample 20", 0, json!({}));
    assert_has(&some["results"][0], &json!({"games": 20, "sampled": true}));
    assert!(some["results"][0]["confidence_interval"][1].as_f64() > Some(32.0));
}

#[test]
fn what_is_for_one_board_says_so() {
    let folder = small();
    for (line, cause) in [
        ("solve --mode hard", "hard mode does not combine"),
        ("solve --proof a.proof", "a proof does not combine"),
        ("solve --checkpoint a", "--checkpoint does not combine"),
        ("solve --tree a.csv", "only .json"),
        ("solve --avoid probes.txt", "avoiding probes does not combine"),
        ("rank", "a ranking does not combine"),
        ("eval -s random", "`random` does not combine"),
        ("eval -s entropy:lookahead=1", "does not combine"),
        ("hint --agnostic", "--agnostic does not combine"),
        ("hint bills=BGGGG", "needs 2 feedbacks"),
        ("play --adversary", "an adversary does not combine"),
        ("play --secret bills,bills", "2 different secrets"),
        ("review bills dills", "see --secret"),
    ] {
        folder.refuses(&format!("{line} {SMALL}"), cause);
    }
    folder.refuses("hint --answers words.txt --boards 5", "5 boards need as many answers");
    folder.refuses("hint --game sedecordle", "16 boards (see --boards)");
}
