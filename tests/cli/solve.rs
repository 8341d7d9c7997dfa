//! `solve` for the worst case, and `verify`, `score` and `info`.

use serde_json::json;

use crate::harness::Folder;

#[test]
#[ignore = "full size"]
fn wordle_takes_five_guesses_and_no_fewer() {
    let folder = Folder::new();
    folder.expect(
        "solve --proof p --tree t.csv",
        0,
        json!({"status": "optimal", "worst": 5, "lower_bound": 5}),
    );
    folder.says(
        "verify p",
        0,
        &["wordle (3,158 answers, 14,855 guesses)", "no strategy always wins in 4 guesses"],
    );
    folder.expect("verify t.csv", 0, json!({"valid": true, "complete": true, "games": 3158, "worst": 5}));
}

#[test]
#[ignore = "full size"]
fn the_tree_is_good_on_average_and_the_same_on_every_kernel_and_thread_count() {
    let folder = Folder::new();
    let found = folder.expect("solve --game wordle-2021 --tree a.json", 0, json!({"worst": 5}));
    assert!(found["total"].as_u64().unwrap() <= 7920 * 102 / 100);
    folder.expect(
        "solve --game wordle-2021 --tree b.json --threads 5 --kernel portable",
        0,
        json!({"worst": 5}),
    );
    assert!(folder.read("a.json") == folder.read("b.json"));
    folder.expect("verify a.json", 0, json!({"kind": "tree", "total": found["total"]}));
}

#[test]
#[ignore = "full size"]
fn with_every_word_an_answer_it_takes_six() {
    let folder = Folder::new();
    let found =
        folder.expect("solve --game wordle-2021 --all-answers", 0, json!({"worst": 6, "lower_bound": 6}));
    assert!(found["total"].as_u64().unwrap() <= 52_896 * 102 / 100);
    folder.says(
        "solve --all-answers --max-guesses 5 --proof p",
        1,
        &["Proven impossible", "bills, cills, dills"],
    );
    folder.expect("verify p", 0, json!({"valid": true, "lower_bound": 6, "optimal": false}));
}

#[test]
fn rows_set_the_position_and_use_up_the_limit() {
    let folder = Folder::new();
    folder.expect("solve --game wordle-2021 salet=BBYBB", 0, json!({"answers": 99, "worst": 3}));
    folder.says(
        "solve --game wordle-2021 salet=BBYBB --max-guesses 3",
        1,
        &["2 more guesses", "no legal guess tells apart"],
    );
    folder.says("solve crane=BBBBB crown=GBBBB", 1, &["no answer fits"]);
}

#[test]
fn own_lists_exclusions_and_forced_guesses_shape_the_game() {
    let folder = Folder::new();
    folder.write("answers", "Bat\r\ncat\r\n\r\nhat\r\nmat\r\n");
    folder.write("guesses", "bch\n");
    folder.write("past", "mat\nhat\n");
    folder.expect(
        "info --answers answers --guesses guesses",
        0,
        json!({"answers": 4, "guesses": 5, "length": 3}),
    );
    folder.expect("solve --answers answers", 0, json!({"worst": 4}));
    folder.expect("solve --answers answers --guesses guesses", 0, json!({"worst": 2, "first": "bch"}));
    folder.expect(
        "solve --answers answers --guesses guesses --first bat",
        0,
        json!({"worst": 3, "first": "bat"}),
    );
    folder.expect("solve --answers answers --exclude past", 0, json!({"worst": 2, "total": 3}));
}

#[test]
fn a_partial_or_inconsistent_tree_fails_verification() {
    let folder = Folder::new();
    folder.write("partial.csv", "CRATE,PLUSH,ABACK\nCRATE");
    folder.expect("verify partial.csv", 1, json!({"valid": true, "complete": false, "games": 2, "total": 4}));
    folder.write("peeks.csv", "aback\nabase\n");
    folder.expect("verify peeks.csv", 1, json!({"valid": false}));
}

#[test]
fn any_two_words_of_one_length_can_be_scored() {
    let folder = Folder::new();
    folder.expect("score ADDED dread", 0, json!({"feedback": "YYBYG"}));
    folder.expect("score straße strand", 0, json!({"feedback": "GGGGBB"}));
    folder.refuses("score cat horse", "3");
}

#[test]
fn a_tree_is_written_as_a_tidy_table_and_as_a_chart_that_names_its_game() {
    let folder = Folder::new();
    let found = folder.expect("solve --game nerdle:5 --mode hard --tree t.tsv --plot t.svg", 0, json!({}));
    let (table, chart) = (folder.read("t.tsv"), folder.read("t.svg"));
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows[0], ["answer", "turn", "guess", "feedback", "turns"]);
    assert_eq!(found["total"], rows.len() - 1);
    let is_right = |row: &Vec<&str>| [row[0] == row[2], row[1] == row[4]] == [row[3] == "GGGGG"; 2];
    assert!(rows[1..].iter().all(is_right));
    assert!(chart.contains("nerdle:5") && chart.contains("hard mode") && chart.contains("optimal"));
    folder.refuses("verify t.tsv", "cannot be read back");
}

#[test]
fn a_game_without_its_past_answers_keeps_its_name() {
    let folder = Folder::new();
    folder.write("past.txt", "cigar\nrebut\n");
    let name = ["wordle-2021 without 2 answers (2,313 answers"];
    folder.says("solve --game wordle-2021 --exclude past.txt salet=GGBBB --proof p.proof", 0, &name);
    folder.says("verify p.proof", 0, &name);
}
