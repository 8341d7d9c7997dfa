//! Logs of many games, and a benchmark beside an earlier one.

use serde_json::{Value, json};

use crate::harness::{Folder, assert_has};

const REVIEW: &str = "review --game wordle-2021 --time-limit 1m --log";

fn losses(game: &Value) -> Vec<Value> {
    game["moves"].as_array().unwrap().iter().map(|own| own["loss"].clone()).collect()
}

#[test]
fn a_log_has_the_figures_of_a_review_in_any_form() {
    let folder = Folder::new();
    let single = folder.expect("review --game wordle-2021 salet courd nymph", 0, json!({}));
    let wanted: Vec<Value> =
        single["turns"].as_array().unwrap().iter().map(|turn| turn["loss"].clone()).collect();
    for log in [
        r#"{"secret": "nymph", "guesses": ["salet", "courd", "nymph"]}"#,
        r#"[{"guesses": ["salet=BBBBB", "courd=BBBBB", "nymph=GGGGG"]}]"#,
        r#"{"guesses": "SALET, COURD, NYMPH", "feedback": ["XXXXX", "XXXXX", "GGGGG"]}"#,
        "Answer;Guess 1;Guess 2;Guess 3;Guess 4\r\nnymph;salet;courd;nymph;\r\n",
        "target,guesses\nnymph,\"['salet', 'courd', 'nymph']\"\n",
        "game_id,guess,feedback\n7,salet,BBBBB\n7,courd,BBBBB\n7,nymph,GGGGG\n",
    ] {
        folder.write("log", log);
        let games = &folder.expect(&format!("{REVIEW} log"), 0, json!({}))["games"];
        assert_eq!(
            (losses(&games[0]), &games[0]["ending"], &games[1]),
            (wanted.clone(), &json!("won"), &Value::Null),
            "{log}"
        );
    }
}

#[test]
fn a_bad_move_or_line_is_reported_and_stops_nothing() {
    let folder = Folder::new();
    let lines = [
        r#"{"id": "=1+1", "secret": "nymph", "guesses": ["salet", "zzzzz", "courd", "courd"]}"#,
        r#"{"secret": "nymph", "guesses": ["sal"#,
        r#"{"guesses": ["salet"]}"#,
        r#"{"secret": "nymph", "guesses": ["salet=GBBBB"]}"#,
    ];
    folder.write("log", lines.join("\n"));
    let games = &folder.expect(&format!("{REVIEW} log --csv moves.csv"), 0, json!({}))["games"];
    assert_has(&games[0], &json!({"line": 1, "ending": "cut_short"}));
    assert_has(&games[0]["moves"][1], &json!({"guess": "zzzzz", "loss": null, "exact": false}));
    assert_has(&games[0]["moves"][3], &json!({"repeated": true, "loss": 1.0}));
    assert!((1..4).all(|at| games[at]["ending"] == "unreadable"));
    assert!(!folder.read("moves.csv").contains(",=1+1"));
    let faults = [
        "line 1: `courd` is repeated",
        "line 2: the line is not",
        "line 3: it has neither",
        "line 4: the feedback",
    ];
    folder.says(&format!("{REVIEW} log"), 0, &faults);
    folder.refuses(&format!("{REVIEW} log --csv log"), "is an input");
    folder.write("words", "salet\ncourd\n");
    folder.refuses(&format!("{REVIEW} words"), "has no game");
}

#[test]
fn a_benchmark_fails_against_a_baseline_that_was_far_quicker() {
    const BENCH: &str = "bench --game nerdle:5 --workload minimax --milliseconds 0";
    let folder = Folder::new();
    let mut found = folder.expect(&format!("{BENCH} --positions p.json --csv b.csv"), 0, json!({}));
    let compiler = found["machine"]["compiler"].as_str().unwrap();
    assert!(compiler.starts_with("rustc") && folder.read("b.csv").contains(compiler));
    let written: Value = serde_json::from_str(&folder.read("p.json")).unwrap();
    assert_eq!(written["positions"][0]["columns"].as_array().unwrap().len(), 12);

    for (seconds, code) in [(1e6, 0), (1e-15, 1)] {
        for row in found["rows"].as_array_mut().unwrap() {
            row["seconds"]["portable"] =
                json!({"median": seconds, "low": seconds, "high": seconds, "runs": 5});
        }
        folder.write("old.json", found.to_string());
        let now = folder.expect(
            &format!("{BENCH} --kernel portable --baseline old.json --slowdown 5%"),
            code,
            json!({}),
        );
        assert_eq!(now["changes"][0]["slower"], code == 1);
    }
    folder.refuses("bench --game mastermind:3x3 --milliseconds 0 --baseline old.json", "another game");
    folder.refuses("bench --baseline p.json", "is not what");
}

#[test]
fn a_board_is_not_solved_by_a_word_that_its_rows_rule_out() {
    Folder::new().says("hint --boards 2 crane=GGBBB/BBBBB salty=GGGGG/BBBBB", 1, &["cannot solve board 1"]);
}
