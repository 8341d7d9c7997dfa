//! The games as their sites play them, and what a player knows besides the rows.

use serde_json::{Value, json};

use crate::harness::Folder;

fn chance_of(word: &str, found: &Value) -> f64 {
    let at = found["candidates"].as_array().unwrap().iter().position(|name| name == word).unwrap();
    found["chances"][at].as_f64().unwrap()
}

#[test]
fn a_past_answer_has_a_tenth_of_its_weight() {
    let folder = Folder::new();
    folder.write("past.txt", "prior\nRigor\n");
    let chances = [10.0, 10.0, 1.0, 1.0, 10.0].map(|weight| weight / 32.0);
    folder.expect("hint --past past.txt tarse=BBYBB colin=BYBYB", 0, json!({"chances": chances}));
    folder.write("counts.txt", "prior 3\nivory 2\n");
    let found = folder.expect("hint --answers counts.txt --weights counts.txt --past past.txt", 0, json!({}));
    assert_eq!(chance_of("prior", &found), 3.0 / 23.0);
}

#[test]
#[ignore = "full size"]
fn words_off_the_list_are_as_likely_as_they_are_common() {
    let folder = Folder::new();
    folder.write("past.txt", "prior\n");
    for options in ["", "--past past.txt"] {
        let found = folder.expect(&format!("hint {options} tares=BGBGG"), 0, json!({"widened": true}));
        assert_eq!(chance_of("cakes", &found), 10.0 * chance_of("hajes", &found));
    }
    let board = &folder.expect("hint --boards 2 tares=BGBGG/GGGBB", 0, json!({}))["boards"][0];
    assert!(chance_of("cakes", board) > 9.0 * chance_of("hajes", board));
}

#[test]
fn the_sites_of_several_boards_have_their_lists_and_limits() {
    let folder = Folder::new();
    for (game, rules) in [
        ("dordle", "2 boards, limit 7"),
        ("Quordle", "4 boards, limit 9"),
        ("octordle", "8 boards, limit 13"),
    ] {
        folder.says(&format!("info --game {game}"), 0, &["wordle-2021", rules]);
    }
    folder.expect("review --game dordle salet crane mummy --secret mummy,crane", 0, json!({"turn_sum": 5}));
    for game in ["nerdle:5", "nerdle-wide:5", "primel"] {
        folder.says(&format!("info --game {game}"), 0, &["limit 6"]);
    }
}

#[test]
fn the_mean_turn_sum_is_that_of_the_games() {
    let folder = Folder::new();
    folder.write("ills.txt", "bills\ndills\nfills\nhills\n");
    // Each word falls on its own turn, from the first to the fourth.
    let line = "eval --answers ills.txt --boards 2 -s entropy --tree b.json";
    assert_eq!(folder.expect(line, 0, json!({}))["results"][0]["mean_turn_sum"], 5.0);
    folder.expect("verify b.json", 0, json!({"mean_turn_sum": 5.0}));
}

#[test]
fn pokedle_takes_a_row_as_the_site_shows_it() {
    let folder = Folder::new();
    let left = |marks: &str| {
        folder.expect(&format!("hint --game pokedle-classic charmander={marks}"), 0, json!({}))["candidates"]
            .clone()
    };
    assert_eq!(left("GGBGYGG"), json!(["Charmeleon", "Magmar"]));
    assert_eq!(left("🟩🟩⬆️🟩🟥🟧🟩"), json!(["Charmeleon", "Magmar"]));
    folder.expect("hint --game pokedle-classic bulbasaur=GGGGGGG", 0, json!({"solved": true}));
    folder.expect(
        "hint --game pokedle-classic bulbasaur=GGGGYGG",
        0,
        json!({"candidates": ["Oddish", "Bellsprout"]}),
    );
    folder.refuses("hint --game pokedle-classic charmander=GGBGYG", "7 marks");
    folder.expect("eval --game pokedle-classic -s entropy --tree t.json", 0, json!({}));
    folder.expect("verify t.json", 0, json!({"game": "pokedle-classic"}));
}

#[test]
fn where_keeps_rows_as_answers_and_as_guesses() {
    let folder = Folder::new();
    folder.expect("info --game pokedle --where generation<=3", 0, json!({"answers": 386, "guesses": 386}));
    folder.write(
        "t.csv",
        "name,year,size,genres\na,1999,S,war|drama\nb,2005,L,Drama\nc,,M,comedy\nd,2010,M,war\n",
    );
    let table = "--table t.csv --compare year=order,size=order:S/M/L";
    for (filter, kept) in [
        ("year>1999", json!(["b", "d"])),
        ("year!=2005", json!(["a", "c", "d"])),
        ("size<L --where Year>=2000", json!(["d"])),
        ("genres=drama", json!(["a", "b"])),
    ] {
        folder.expect(&format!("hint {table} --where {filter}"), 0, json!({"candidates": kept}));
    }
    for (filter, cause) in [
        ("genres<war", "needs numbers"),
        ("year<0", "leaves no row"),
        ("year", "is not a column"),
        ("age=1", "no column"),
    ] {
        folder.refuses(&format!("info {table} --where {filter}"), cause);
    }
    folder.refuses("info --where year=1", "only a table");
}

#[test]
fn clues_narrow_the_candidates_and_use_no_turn() {
    let folder = Folder::new();
    for (clues, left) in [
        ("--pattern ..GOR --lacks v", json!(["rigor"])),
        ("--pattern __gor --has rr", json!(["rigor"])),
        ("--pattern ..gor --lacks r,e", json!(["vigor"])),
        ("--has v --lacks y tarse=BBYBB colin=BYBYB", json!(["vigor"])),
        ("--pattern hajes", json!(["hajes"])),
    ] {
        folder.expect(&format!("hint {clues}"), 0, json!({"candidates": left}));
    }
    folder.write("out.txt", "rigor vigor");
    folder.expect("hint --pattern ..gor --exclude out.txt", 0, json!({"remaining": 2}));
    let widened = folder.expect("hint --pattern c.k.. tares=BGBGG", 0, json!({"widened": true}));
    assert_eq!(widened["candidates"], json!(["cakes"]));
    folder.expect("solve --pattern ..gor --minimize average --max-guesses 2", 0, json!({"total": 3}));
    folder.refuses("hint --pattern .a..", "4 places");
    folder.refuses("hint --has 7", "`7`");
    folder.refuses("hint --pattern qqqqq", "no guess of this game fits");
    folder.refuses("hint --game pokedle --has a", "only words and codes");
    folder.refuses("hint --game dordle --has a", "several boards");
}

#[test]
fn nerdle_takes_signs_before_any_number() {
    let folder = Folder::new();
    for guess in ["+1+2+3=6", "3*-2=-06", "1--2=+03"] {
        let scored = folder.expect(&format!("score --game nerdle {guess} 10+20=30"), 0, json!({}));
        let line =
            format!("hint --game nerdle-wide -s first {guess}={}", scored["feedback"].as_str().unwrap());
        assert!(
            folder.expect(&line, 0, json!({}))["candidates"].as_array().unwrap().contains(&json!("10+20=30"))
        );
    }
    folder.refuses("hint --game nerdle +1+2+3=6=BBBBBBBB", "nerdle-wide");
}
