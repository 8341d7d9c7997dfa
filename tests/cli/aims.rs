//! Second aims, cheat sheets, familiar words, and the list of candidates.

use serde_json::json;

use crate::harness::Folder;

#[test]
fn mastermind_takes_one_more_guess_in_all_within_five() {
    let folder = Folder::new();
    let wanted = json!({"status": "optimal", "worst": 5, "least_worst": 5, "total": 5626, "minimize": "worst,average"});
    folder.expect("solve --game mastermind --minimize worst,average --proof p", 0, wanted);
    folder.says(
        "verify p",
        0,
        &["of optimality", "always wins in 4 guesses, and none does in 5 with a total below 5,626"],
    );
    folder.says("solve --game mastermind", 0, &["--minimize worst,average"]);
    folder.refuses("solve --game dordle --minimize worst,average", "second aim");
}

#[test]
fn the_fewest_fives_are_counted_among_trees_that_win_in_five() {
    let (folder, job) = (Folder::new(), "solve --game mastermind --minimize losses --within 4");
    let capped =
        folder.expect(&format!("{job} --max-guesses 5 --first 1123 --proof p"), 0, json!({"worst": 5}));
    assert_eq!(capped["lost"], capped["distribution"][4]);
    folder.expect(
        "verify p",
        0,
        json!({"optimal": true, "within": 4, "max_guesses": 5, "lost": capped["lost"]}),
    );
    folder.says(&format!("{job} --max-guesses 4"), 1, &["Proven impossible"]);
    folder.refuses(&format!("{job} --max-guesses 3"), "--max-guesses");
    folder.refuses("solve --within 4", "--minimize");
}

#[test]
fn a_plain_tree_is_within_half_a_percent_of_the_least_total() {
    for (game, least) in [("wordle", 11_237), ("wordle-2021", 7920), ("wordle-2022", 7883)] {
        let found = Folder::new().expect(&format!("solve --game {game}"), 0, json!({"worst": 5}));
        assert!(found["total"].as_u64().unwrap() <= least + least / 200, "{found}");
    }
}

#[test]
fn a_cheat_sheet_is_cut_at_its_depth_and_keeps_names_as_text() {
    let folder = Folder::new();
    folder.write("who.csv", "q,<b>,a&b,c,d\none,<i>,<i>,no,no\n");
    folder.says("solve --matrix who.csv --sheet two.html --tree t.json", 0, &[]);
    folder.says("convert t.json three.html --depth 3", 0, &[]);
    let [two, three] = ["two.html", "three.html"].map(|name| folder.read(name));
    assert_eq!([&two, &three].map(|page| page.matches("<li>").count()), [2, 4]);
    assert!(three.contains("&lt;b>") && three.contains("a&amp;b") && !three.contains("<i>"), "{three}");
    folder.refuses("convert t.json t.csv --depth 2", ".html");
}

#[test]
fn familiar_words_have_a_cost() {
    let folder = Folder::new();
    folder.write("answers", "bills dills fills hills");
    folder.write("guesses", "bandh");
    let game = "--answers answers --guesses guesses --familiar";
    let free = json!({"guess": "bandh", "worst": 2, "cost": 0.5, "exact": true});
    folder.expect(&format!("solve {game}"), 0, json!({"total": 10, "unrestricted": free}));
    folder.says(&format!("hint {game} --time-limit 1h"), 0, &["Play  hills", "cost 0.5000 guesses"]);
    folder.refuses("solve --game pokedle --familiar", "words");
}

#[test]
fn a_hint_lists_every_candidate_with_its_chance() {
    let folder = Folder::new();
    let listed = folder.run("hint --list -s entropy --game wordle-2021 salet=BBYBB").out;
    assert_eq!(listed.lines().filter(|line| line.ends_with(" 1.01%")).count(), 99, "{listed}");
}
