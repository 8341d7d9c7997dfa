//! `rank --by safe`, and the worst case in shards.

use serde_json::{Value, json};

use crate::harness::Folder;

const SAFE: &str = "rank --game wordle-2021 --mode candidates --by safe --max-guesses 6 crane=BBBBB";

fn guesses(found: &Value) -> Vec<&str> {
    found["rows"].as_array().unwrap().iter().map(|row| row["guesses"][0].as_str().unwrap()).collect()
}

#[test]
fn the_safe_guesses_are_those_that_solve_can_open_with() {
    let folder = Folder::new();
    let game = "--game mastermind:4x6 --max-guesses 5";
    folder.write("mine.txt", "\u{feff}1111\r\n1122\r\n3344\r\n1112\r\n");
    let found = folder.expect(
        &format!("rank {game} --by safe --only mine.txt --only 1234"),
        0,
        json!({"exhaustive": true, "considered": 5, "undecided": 0}),
    );
    for opener in ["1111", "1122", "3344", "1112", "1234"] {
        let is_solved = folder.run(&format!("solve {game} --first {opener}")).code == 0;
        assert_eq!(guesses(&found).contains(&opener), is_solved, "{opener}");
    }
    folder.says(&format!("rank {game} --by safe --only 1111"), 1, &["Impossible: none of 1 guess"]);
}

#[test]
fn all_safe_guesses_are_listed_unless_top_is_given() {
    let folder = Folder::new();
    let all = folder.expect(&format!("{SAFE} --csv all.csv"), 0, json!({"considered": 263}));
    let top = folder.expect(&format!("{SAFE} --top 3"), 0, json!({"safe": guesses(&all).len()}));
    assert!(guesses(&all).len() > 10 && guesses(&top) == guesses(&all)[..3]);
    assert_eq!(folder.read("all.csv").lines().count(), 1 + guesses(&all).len());
}

#[test]
fn a_stopped_ranking_resumes_and_shards_merge() {
    let folder = Folder::new();
    let whole = folder.expect(SAFE, 0, json!({}));
    folder.expect(&format!("{SAFE} --checkpoint c --time-limit 0s"), 3, json!({"exhaustive": false}));
    folder.expect(&format!("{SAFE} --checkpoint c"), 0, whole.clone());
    for shard in 1..=2 {
        folder.expect(
            &format!("{SAFE} --shard {shard}/2 --checkpoint s{shard}"),
            0,
            json!({"exhaustive": false}),
        );
    }
    folder.expect("merge s1 s2", 0, whole);
    folder.refuses("merge s1 s2 --tree t.json", "no tree");
    folder.refuses(&format!("{SAFE} --checkpoint c --only moist"), "another choice of guesses");
    folder.refuses(
        &format!("{} --checkpoint c", SAFE.replace("rank", "solve").replace("--by safe", "")),
        "another command",
    );
}

#[test]
fn what_does_not_suit_a_safe_ranking_is_refused() {
    let folder = Folder::new();
    folder.write("empty.txt", "");
    folder.write("mine.txt", "moist");
    folder.refuses("rank --game pokedle --by safe", "--max-guesses");
    folder.refuses("rank --by safe --sort total", "takes no");
    folder.refuses("rank --checkpoint c", "--by safe");
    folder.refuses("rank --by safe --only missing.txt", "missing.txt");
    folder.refuses("rank --by safe --only empty.txt", "empty.txt");
    folder.refuses("rank --by safe --only mine.txt --csv mine.txt", "is an input");
}

#[test]
fn a_shard_without_any_opener_finishes() {
    let folder = Folder::new();
    folder.write("words.txt", "bills fills hills kills");
    folder.expect(
        "solve --answers words.txt --mode hard --shard 5/5 --checkpoint c",
        0,
        json!({"status": "partial"}),
    );
    assert!(folder.read("c").contains(r#""depths":[5]"#));
}

#[test]
fn shards_divide_an_impossible_depth_and_their_merge_gives_the_reason() {
    let folder = Folder::new();
    let job = "solve --game english:4 --mode candidates --max-guesses 6 --threads 1";
    let nodes = |line: &str, code| folder.expect(line, code, json!({}))["nodes"].as_u64().unwrap();
    let whole = nodes(job, 1);
    for shard in 1..=4 {
        assert!(2 * nodes(&format!("{job} --shard {shard}/4 --checkpoint s{shard}"), 0) < whole);
    }
    let merged = folder.expect("merge s1 s2 s3 s4", 1, json!({"status": "impossible", "lower_bound": 7}));
    assert!(10 * merged["nodes"].as_u64().unwrap() < whole);

    // The words that it names are lost in a game of their own too.
    let reason = &merged["reason"];
    let list = |field: &str| {
        reason[field].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(reason["turns"], 6 - list("rows").len());
    let played = list("rows").into_iter().map(|row| row.split('=').next().unwrap());
    folder.write("words.txt", list("words").into_iter().chain(played).collect::<Vec<_>>().join("\n"));
    folder.expect(&format!("{job} --answers words.txt {}", list("rows").join(" ")), 1, json!({}));
}
