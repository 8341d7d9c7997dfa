//! Likely answers, the fewest losses, and probes to avoid.

use serde_json::json;

use crate::harness::Folder;

const SMALL: &str = "--answers words.txt --guesses probes.txt";

fn with_lists() -> Folder {
    let folder = Folder::new();
    folder.write("words.txt", "bills\ndills\nfills\nhills\n");
    folder.write("probes.txt", "bandh\n");
    folder
}

#[test]
fn weights_saved_in_any_way_give_the_same_optimum() {
    let folder = with_lists();
    let files = [
        "bills 1\ndills 1\nfills 2\nhills 1000\n",
        "\u{feff}Word,Count\r\nBILLS,1\r\nDills,1\r\nfills,2\r\nhills,\"1,000\"\r\nTotal,\"1,004\"\r\n",
        r#"{"bills": 0.001, "dills": 1e-3, "fills": "0.002", "hills": 1}"#,
        r#"[{"word": "hills", "rank": 1, "freq": 1000}, {"word": "fills", "rank": 2, "freq": 2}, {"word": "bills", "rank": 3, "freq": 1}]"#,
        "rank;wort;anteil\n1;hills;100,0\n2;fills;0,2\n3;bills;0,1\n",
        "# from uniq -c\n   1000 hills\n      2 fills\n      1 the\n",
        "hills: 600\nHills: 400\nfills: 2\nbills: 1\n",
    ];
    for file in files {
        folder.write("w.txt", file);
        let wanted = json!({"first": "hills", "weight": 1004, "weighted_total": 1011, "lower_bound": 1011, "total": 10});
        folder.expect(&format!("solve {SMALL} --weights w.txt --minimize average"), 0, wanted);
    }
    folder.says(
        &format!("info {SMALL} --weights w.txt"),
        0,
        &["lacks 1 answer", "added up 1 repeat", "1,004 in all"],
    );
}

#[test]
fn a_weight_that_makes_no_sense_gets_its_line_named() {
    let folder = with_lists();
    let cases = [
        ("bills 4\n\ndills -1\n", "line 3: `dills` has a negative weight"),
        ("bills many\ndills 1\n", "line 1: `bills` has the weight `many`"),
        ("word,count\nbills,2\ndills,\n", "line 3: `dills` has no weight"),
        ("bills 2\ndills 12k\n", "not a number"),
        (r#"{"bills": 1, "dills": null}"#, "entry 2: `dills` has no weight"),
        ("bills\ndills\n", "no weights"),
        ("bills 0\n", "has the weight zero"),
        ("bills 0\nbandh 5\n", "has the weight zero"),
        ("rank,word\n1,bills\n2,dills\n", "numbers the names"),
        ("bills,1,234\ndills,12\nfills,3\n", "line 1: `bills` has `234` after its weight"),
        ("cigar 1\n", "no guess of this game"),
        ("word,a,b\nbills,3,4\ndills,5,6\n", "--weight-column"),
    ];
    for (file, cause) in cases {
        folder.write("w.txt", file);
        folder.refuses(&format!("info {SMALL} --weights w.txt"), cause);
    }
    folder.expect(&format!("info {SMALL} --weights w.txt --weight-column b"), 0, json!({"weight": 18}));
    folder.refuses("info --game german:5 --weights common", "English");
}

#[test]
fn counts_that_go_unused_get_a_note_and_a_table_can_hold_its_own_weights() {
    let folder = Folder::new();
    folder.write("counts.txt", "bills 5\ndills 7\nfills 90\n");
    folder.says("info --answers counts.txt", 0, &["counts were ignored", "--weights"]);
    assert!(!folder.run("info --answers counts.txt --weights counts.txt").err.contains("ignored"));
    folder.write("pets.csv", "name,legs,fans\nHouse cat,4,70\nDog,4,90\nBudgie,2,5\n");
    folder.expect("info --table pets.csv --weights fans", 0, json!({"compare": "legs=order", "weight": 165}));
    folder.write("fans.txt", "House cat 70\nDog 9\n");
    folder.expect("info --table pets.csv --weights fans.txt", 0, json!({"weight": 88}));
}

#[test]
fn hints_go_to_the_likelier_word() {
    let folder = Folder::new();
    let rows = "tarse=BBBYB pinol=BYBBB";
    assert!(folder.expect(&format!("hint {rows}"), 0, json!({"best": "squid"})).get("chances").is_none());
    let advice =
        folder.expect(&format!("hint {rows} --weights common"), 0, json!({"best": "squid", "exact": true}));
    let chances = advice["chances"].as_array().unwrap().iter().map(|chance| chance.as_f64().unwrap());
    assert!((chances.sum::<f64>() - 1.0).abs() < 1e-9);
    folder.says(&format!("hint {rows} --weights common"), 0, &["squid ", "%"]);
    let left =
        |options: &str| folder.expect(&format!("hint {rows} {options}"), 0, json!({}))["remaining"].as_u64();
    assert!(left("--agnostic") == left("--all-answers") && left("--agnostic") > left(""));
}

#[test]
fn every_command_goes_by_the_weights() {
    let folder = with_lists();
    folder.write("w.txt", "bills 1\nhills 1000\n");
    let game = format!("{SMALL} --weights w.txt");
    let found = folder.expect(&format!("eval {game} -s optimal -s minimax -s first"), 0, json!({}));
    let totals: Vec<_> =
        found["results"].as_array().unwrap().iter().map(|result| &result["weighted_total"]).collect();
    assert_eq!(json!(totals), json!([1009, 1009, 4006]));
    for by in ["optimal", "play -s optimal"] {
        let best = folder.expect(&format!("rank {game} --by {by}"), 0, json!({}))["rows"][0].take();
        assert_eq!((&best["guesses"], &best["weighted_total"]), (&json!(["hills"]), &json!(1009)));
    }
    let review = folder.expect(&format!("review {game} bandh hills"), 0, json!({"optimal_game": ["hills"]}));
    assert!((review["turns"][0]["loss"].as_f64().unwrap() - (2006.0 - 1009.0) / 1003.0).abs() < 1e-9);
    folder.expect(&format!("play {game} --watch optimal --seed 1"), 0, json!({"answer": "hills"}));
}

#[test]
fn the_fewest_losses_have_a_tree_that_plays_on() {
    let folder = Folder::new();
    let job = "--game wordle-2021 --max-guesses 2 --minimize losses";
    folder.expect(
        &format!("solve {job} --tree t.json --proof p"),
        0,
        json!({"first": "trace", "won": 150, "lost": 2165}),
    );
    folder.expect("verify p", 0, json!({"optimal": true, "lost_weight": 2165, "games": 2315}));
    folder.says("verify t.json", 0, &["it wins 150 games within the limit"]);
    folder.expect("convert t.json t.csv", 0, json!({"valid": true}));
    folder.expect(&format!("verify t.csv {job}"), 0, json!({"valid": true, "won": 150}));
    folder.expect("verify t.csv --game wordle-2021 --max-guesses 2", 1, json!({"valid": false}));
    folder.expect(
        "solve --game wordle-2021 --max-guesses 3 --minimize losses --first trace",
        0,
        json!({"won": 1388}),
    );
    folder.refuses("solve --game mastermind --minimize losses", "--max-guesses");
}

#[test]
fn an_avoided_word_is_played_only_where_it_can_win() {
    let folder = with_lists();
    folder.write("avoid.txt", "BANDH\ndills\nunlisted\n");
    folder.expect(&format!("solve {SMALL} --avoid avoid.txt --proof p"), 0, json!({"worst": 4}));
    folder.says("verify p", 0, &["without the avoided probes"]);
    folder.expect(&format!("hint {SMALL} --avoid avoid.txt bandh=BBBYB"), 0, json!({"best": "dills"}));
    folder.expect(&format!("solve {SMALL} --tree t.csv"), 0, json!({"worst": 2}));
    folder.says(&format!("verify t.csv {SMALL} --avoid avoid.txt"), 1, &["`bandh` as a probe"]);
    for player in ["entropy --agnostic", "first --agnostic", "first:open=bandh"] {
        folder.expect(&format!("eval {SMALL} --avoid avoid.txt --tree e.json -s {player}"), 0, json!({}));
        folder.expect("verify e.json", 0, json!({"valid": true}));
    }
    assert!(!folder.run(&format!("info {SMALL} --avoid avoid.txt")).err.contains("unlisted"));
}

#[test]
fn an_agnostic_player_tries_words_that_are_no_answers() {
    let folder = Folder::new();
    let first = |options: &str| folder.run(&format!("play --watch first --secret abbey {options}")).out;
    assert!(first("--agnostic --json").contains("aahed") && !first("--json").contains("aahed"));
}

#[test]
fn a_checkpoint_of_other_weights_is_refused() {
    let folder = with_lists();
    folder.write("w.txt", "bills 1\nhills 9\n");
    let line = format!("solve {SMALL} --weights w.txt --minimize average --checkpoint c");
    folder.expect(&line, 0, json!({}));
    folder.write("w.txt", "bills 9\nhills 1\n");
    folder.says(&line, 2, &["another set of weights"]);
}
