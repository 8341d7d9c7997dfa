//! `eval`, `rank`, `list` and `bench`.

use serde_json::json;

use crate::harness::{Folder, assert_has};

#[test]
fn strategies_have_their_known_totals() {
    let known = [
        ("minimax", "arise", 8272),
        ("expected-size", "roate", 8059),
        ("most-parts", "trace", 7949),
        ("entropy", "soare", 8020),
        ("blend", "raise", 8155),
        ("first", "aback", 10_069),
        ("letter-frequency", "alert", 8753),
        ("positional", "slate", 8452),
        ("expected-size:open=salet", "salet", 7979),
        ("optimal:open=salet", "salet", 7920),
    ];
    let options: String = known.iter().map(|(name, ..)| format!(" -s {name}")).collect();
    let found = Folder::new().expect(&format!("eval --game wordle-2021 {options}"), 0, json!({}));
    for (at, (name, first, total)) in known.into_iter().enumerate() {
        assert_has(
            &found["results"][at],
            &json!({"strategy": name, "first": first, "total": total, "games": 2315}),
        );
    }
}

#[test]
fn a_stored_tree_plays_the_same_games_again() {
    let folder = Folder::new();
    folder.says("eval --game wordle-2021 -s first --tree t.json --csv a.csv --plot p.svg", 0, &["10,069"]);
    let found = folder.expect("eval --game wordle-2021 -s tree:file=t.json -s first", 0, json!({}));
    assert_has(&found["results"][0], &json!({"total": 10_069, "best_or_tied": 2315}));
    assert!(
        folder.read("a.csv").starts_with("answer,first\naback,1\n")
            && folder.read("p.svg").contains("first (mean 4.349)")
    );
}

#[test]
fn chance_depends_on_the_seed_alone() {
    let result = |options: &str| {
        Folder::new().expect(&format!("eval -s random --sample 200 --trials 5 {options}"), 0, json!({}))["results"][0].take()
    };
    let (one, again, other) = (result("--seed 1"), result("--seed 1 --threads 3"), result("--seed 2"));
    assert!(one["distribution"] == again["distribution"] && one["distribution"] != other["distribution"]);
    assert!(one["games"] == 1000 && one["confidence_interval"][0].as_f64() < one["mean"].as_f64());
}

#[test]
fn an_agnostic_player_pays_for_not_knowing_the_answers() {
    let found = Folder::new().expect("eval --game wordle-2021 --agnostic -s blend", 0, json!({}));
    assert_has(&found["results"][0], &json!({"first": "serai", "total": 9631, "games": 2315}));
}

#[test]
fn rankings_say_whether_they_are_exhaustive() {
    let folder = Folder::new();
    let found = folder.expect("rank --game wordle-2021 --by entropy", 0, json!({"exhaustive": true}));
    assert_eq!(found["rows"][0]["guesses"], json!(["soare"]));
    let found =
        folder.expect("rank --game wordle-2021 --by play -s most-parts --only qajaq,trace", 0, json!({}));
    assert_has(&found["rows"][0], &json!({"guesses": ["trace"], "total": 7949}));
    folder.says("rank --game mastermind:3x4 --by entropy --words 3", 0, &["Exhaustive"]);
    folder.says("rank --game mastermind:4x5 --by play -s first --words 2 --shortlist 20", 0, &["Best found"]);
}

#[test]
fn a_wrong_strategy_gets_the_right_ones() {
    let folder = Folder::new();
    folder.refuses("eval -s entrpy", "did you mean `entropy`?");
    folder.refuses("eval -s entropy:depth=2", "lookahead, width, budget");
    folder.refuses("eval --game mastermind -s positional", "letters");
    folder.says("list", 0, &["most-parts", "pokedle"]);
}

#[test]
#[ignore = "full size"]
fn the_benchmark_checks_the_kernels_first() {
    Folder::new().says("bench --milliseconds 0", 0, &["All kernels agree", "portable", "entropy"]);
}

#[test]
fn the_benchmark_takes_any_game_and_writes_its_measurements() {
    let folder = Folder::new();
    for game in ["pokedle", "mastermind", "nerdle:6"] {
        let line = format!("bench --game {game} -w minimax -w partition --kernel portable --milliseconds 0");
        let found = folder.expect(
            &format!("{line} --csv a.csv --plot p.svg"),
            0,
            json!({"kernels": ["naive", "portable"]}),
        );
        let rows = found["rows"].as_array().unwrap();
        let pruned = |name: &str| &rows.iter().find(|row| row["workload"] == name).unwrap()["pruned"];
        assert!(pruned("minimax, in play").as_f64() > Some(0.0) && pruned("minimax, every guess").is_null());
        assert!(rows.iter().all(|row| row["workload"] != "entropy" && row["seconds"]["naive"]["runs"] == 1));
        assert_eq!(folder.read("a.csv").lines().count(), 1 + 2 * rows.len());
        assert!(folder.read("p.svg").contains("minimax, in play"));
    }
    folder.refuses("bench --game mastermind -w entrpy", "no workload has `entrpy`");
    folder.refuses("bench --kernel mmx", "no kernel `mmx`");
}

#[test]
fn a_sweep_plays_every_combination_of_its_values() {
    let folder = Folder::new();
    let line = "eval --game mastermind -s blend:mean=1 --sweep worst=0..0.3:0.1,10 --sweep probe=0,5";
    let results = folder.expect(&format!("{line} --plot p.svg"), 0, json!({}))["results"].take();
    assert_eq!(results.as_array().unwrap().len(), 10);
    assert_eq!(results[3]["strategy"], "blend:mean=1,probe=0,worst=0.3");
    assert_eq!(
        results[9]["total"],
        folder.expect("eval --game mastermind -s blend", 0, json!({}))["results"][0]["total"]
    );
    assert!(folder.read("p.svg").contains("blend:mean=1,probe=5"));
    folder.says(line, 0, &["Lowest mean"]);
    for (values, cause) in [("5..1", "must rise"), ("0..99999999", "more than 10000")] {
        let run = folder.run(&format!("eval -s blend --sweep worst={values}"));
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
    folder.refuses("eval -s entropy --sweep worst=1,2", "no option `worst`");
}

#[test]
fn long_words_are_played_and_ranked_in_far_less_memory_than_their_matrix() {
    let folder = Folder::new();
    let found = folder.expect("eval --game nerdle:7 -s entropy --memory 40M", 0, json!({}));
    let stored = folder.expect("eval --game nerdle:7 -s entropy:endgame=0", 0, json!({}));
    assert_eq!(found["results"][0]["distribution"], stored["results"][0]["distribution"]);
    let ranked = folder.expect("rank --game nerdle:7 --memory 40M", 0, json!({}));
    assert_eq!(ranked["rows"][0]["guesses"][0], found["results"][0]["first"]);
    folder.says("solve --game nerdle:7 --memory 40M", 2, &["the limit is 40 MB", "by a score"]);
}
