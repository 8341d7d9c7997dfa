//! The games that are not Wordle.

use serde_json::json;

use crate::harness::Folder;

#[test]
fn mastermind_has_its_published_optima_with_proofs() {
    let folder = Folder::new();
    for (options, bound) in [
        ("", 5),
        ("--minimize average", 5625),
        ("--minimize average --max-guesses 5", 5626),
        ("--minimize average --mode candidates", 5660),
    ] {
        folder.expect(
            &format!("solve --game mastermind {options} --proof p"),
            0,
            json!({"lower_bound": bound}),
        );
        folder.expect("verify p", 0, json!({"optimal": true, "lower_bound": bound}));
    }
    assert_eq!(folder.expect("eval --game mastermind -s minimax", 0, json!({}))["results"][0]["total"], 5801);
}

#[test]
#[ignore = "full size"]
fn bulls_and_cows_has_its_published_optima() {
    Folder::new().expect("solve --game bulls-cows", 0, json!({"worst": 7}));
    Folder::new().expect("solve --game bulls-cows --minimize average", 0, json!({"total": 26_274}));
}

#[test]
fn pokedle_is_solved_and_shown_under_its_columns() {
    let folder = Folder::new();
    folder.expect("solve --game pokedle --proof p", 0, json!({"worst": 6}));
    folder.says("verify p", 0, &["pokedle", "Valid proof of optimality"]);
    folder.says("score --game pokedle flabebe pikachu", 0, &["generation", "L ↓", "LBGBGB"]);
    folder.expect(
        "score --game pokedle --compare height=order,weight=order pikachu onix",
        0,
        json!({"feedback": "HH"}),
    );
}

#[test]
fn a_table_of_ones_own_gets_its_rules_inferred_and_keeps_twins_apart() {
    let folder = Folder::new();
    folder.write("t.csv", "id,name,legs,home\n1,Ant,6,soil\n2,Bee,6,hive\n3,Cat,4,house\n4,Dog,4,house\n");
    folder.says(
        "solve --table t.csv --tree t.json",
        0,
        &["--compare legs=order,home=equal", "left out, as ids, addresses, places or constant: id"],
    );
    folder.expect("score --table t.csv cat dog", 0, json!({"feedback": "GG"}));
    folder.expect("verify t.json", 0, json!({"games": 4, "complete": true}));
    folder.refuses("solve --table t.csv --compare legs=order --tree t.csv", "is an input");
}

#[test]
fn other_lengths_and_alphabets_have_proofs_too() {
    let folder = Folder::new();
    folder.expect("solve --game nerdle:6 --minimize average --proof p", 0, json!({"total": 544}));
    folder.expect("verify p", 0, json!({"optimal": true}));
    folder.expect("solve --game english:11 --proof p", 0, json!({"status": "optimal"}));
    folder.expect("verify p", 0, json!({"optimal": true}));
    folder.expect("score --game german:5 käfig kafig", 0, json!({"feedback": "GBGGG"}));
}

#[test]
fn what_a_game_cannot_do_is_refused_with_the_way_out() {
    let folder = Folder::new();
    folder.refuses("solve --game mastermind --mode hard", "strict");
    folder.refuses("solve --game mastermind:9x9", "387,420,489 codes");
    folder.says("solve --game mastermind:5x8 --memory 1G", 2, &["need 2.1 GB, but the limit is 1.0 GB"]);
    folder.refuses("solve --game pokedle --tree t.tree", "use .json or .csv");
}
