//! `solve --minimize average` against the totals that Alex Selby published.

use serde_json::json;

use crate::harness::Folder;

const OLD: &str = "solve --game wordle-2021 --minimize average";

#[test]
#[ignore = "full size"]
fn the_best_openers_have_their_published_totals_and_proofs() {
    let folder = Folder::new();
    for (options, total) in [
        ("--first salet", 7920),
        ("--first salet --mode hard", 8122),
        ("--first palet --mode hard --max-guesses 5", 8206),
    ] {
        folder.expect(&format!("{OLD} {options} --proof p"), 0, json!({"status": "optimal", "total": total}));
        folder.expect("verify p", 0, json!({"optimal": true, "lower_bound": total}));
    }
    folder.expect("solve --game wordle-2022 --minimize average --first tarse", 0, json!({"total": 7883}));
    folder.expect("solve --minimize average --first tarse", 0, json!({"total": 11_219}));
    folder.expect("solve --minimize average --first tarse --mode hard", 0, json!({"total": 11_627}));
}

#[test]
#[ignore = "searches all openers of six games, which takes minutes"]
fn at_length_no_opener_beats_the_published_totals() {
    for (options, first, total) in [
        ("--game wordle-2021", "salet", 7920),
        ("--game wordle-2022", "tarse", 7883),
        ("--game wordle-2021 --mode hard", "salet", 8122),
        ("--game wordle-2021 --mode hard --max-guesses 5", "palet", 8206),
        ("", "tarse", 11_219),
        ("--mode hard", "tarse", 11_627),
    ] {
        Folder::new().expect(
            &format!("solve --minimize average {options}"),
            0,
            json!({"status": "optimal", "first": first, "total": total}),
        );
    }
}

#[test]
fn equal_totals_go_to_the_shallower_tree() {
    let folder = Folder::new();
    folder.write("a", "bumpy\ndumpy\njumpy");
    folder.write("g", "jibed");
    folder.expect(
        "solve --answers a --guesses g --minimize average",
        0,
        json!({"total": 6, "worst": 2, "first": "jibed"}),
    );
}

#[test]
fn an_opener_that_cannot_win_in_time_is_ranked_as_impossible() {
    let found = Folder::new().expect(
        "rank --game wordle-2022 --mode hard --by optimal --only zoner,tarse",
        0,
        json!({}),
    );
    assert_eq!([&found["rows"][0]["status"], &found["rows"][1]["status"]], ["optimal", "impossible"]);
}
