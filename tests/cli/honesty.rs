//! Claims that would be easy to get wrong.

use serde_json::{Value, json};

use crate::harness::Folder;

#[test]
fn two_names_with_one_spelling_prove_nothing() {
    let folder = Folder::new();
    for rules in [json!({"kind": "pegs"}), json!({"kind": "tiles", "letters": "graphemes"})] {
        let puzzle = json!({"rules": rules, "mode": "normal", "max_guesses": null, "rows": [], "first": [], "answers": ["ασ", "ας"], "guesses": ["ασ", "ας"]});
        let proof = json!({"format": "deduce-proof", "version": 1, "objective": "worst", "lower_bound": 1000, "puzzle": puzzle, "tree": null, "lemmas": [{"set": [0, 1]}], "root": [0]});
        folder.write("twins.proof", proof.to_string());
        folder.says("verify twins.proof", 1, &["spelled with the same letters"]);
    }
}

/// The least total is 451, but no strategy that has it wins 124 games within four.
#[test]
fn a_row_of_a_hint_describes_one_strategy() {
    let advice = Folder::new().expect(
        "hint --game mastermind:3x5 --max-guesses 4 --time-limit 1h",
        0,
        json!({"exact": true}),
    );
    let best = &advice["choices"][0];
    assert!(best["won"] == 124 && best["total"].as_u64() > Some(451), "{best}");
}

#[test]
fn the_interval_of_a_sample_mostly_holds_the_true_mean() {
    let folder = Folder::new();
    for (strategy, trials) in [("first", 1), ("random", 20)] {
        let result = |options: String| -> Value {
            folder.expect(&format!("eval --game mastermind:4x5 -s {strategy} {options}"), 0, json!({}))["results"][0].clone()
        };
        let truth = result("--trials 200".into())["mean"].as_f64();
        let holds = |seed: &u32| {
            let interval =
                &result(format!("--sample 40 --trials {trials} --seed {seed}"))["confidence_interval"];
            interval[0].as_f64() <= truth && truth <= interval[1].as_f64()
        };
        assert!((0..20).filter(holds).count() >= 17, "{strategy}");
    }
}

#[test]
fn games_won_are_ranked_and_plotted_only_within_a_limit() {
    const RANK: &str = "rank --game mastermind:3x4 --by play -s first";
    let folder = Folder::new();
    folder.refuses(&format!("{RANK} --sort won"), "--max-guesses");
    assert!(!folder.run(RANK).out.contains("Won"));
    folder.says(&format!("{RANK} --sort won --max-guesses 3 --plot p.svg"), 0, &["Won"]);
    assert!(folder.read("p.svg").contains("Games won"));
}
