//! What a tile is, in other people's languages; and the rules of other people's games.

use serde_json::json;

use crate::harness::Folder;

#[test]
fn forms_of_one_letter_score_alike_and_files_keep_the_rule() {
    let folder = Folder::new();
    let cases = [
        ("שולחן מנורה", "", "BYBBY"),
        ("كوچكي کودکی", "--same ك=ک,ي=ی", "GGBGG"),
        ("ライオン らいねん", "--same katakana=hiragana", "GGBG"),
        ("cañón canon", "--same ó=o", "GGBGG"),
        ("limão liçao", "--fold-accents", "GGBGG"),
        ("grüße messe", "--same ß=ss,ü=u --length 6 --guesses more.txt", ""),
        ("ijzer rijke", "--digraphs ij", "YBYY"),
        ("น้ำตาล กะลาสี", "--letters bare", "BBBGY"),
    ];
    folder.write("more.txt", "grusse\nklasse\n");
    for (words, options, feedback) in cases {
        folder.write("words.txt", words.replace(' ', "\n"));
        let game = format!("--answers words.txt {options}");
        if feedback.is_empty() {
            folder.expect(&format!("info {game}"), 0, json!({"answers": 1, "guesses": 2}));
        } else {
            folder.expect(&format!("score {game} {words}"), 0, json!({"feedback": feedback}));
        }
        folder.expect(&format!("solve {game} --tree t.json --proof p"), 0, json!({}));
        folder.expect("verify t.json", 0, json!({"complete": true}));
        folder.expect("verify p", 0, json!({"optimal": true}));
    }
}

#[test]
fn mixed_forms_get_a_note_and_any_form_can_be_typed() {
    let folder = Folder::new();
    folder.write("words.txt", "کوچکی\nكوچكي\nباران\n");
    folder.says("info --answers words.txt", 0, &["--same ك=ک,ي=ی"]);
    folder.expect("hint --answers words.txt --same ك=ک,ي=ی كوچکي=BBBBB", 0, json!({"candidates": ["باران"]}));
    folder.expect("score --game german:5 --same ä=a käfig kafig", 0, json!({"feedback": "GGGGG"}));
    folder.refuses("info --answers words.txt --same ab=c", "--same");
    folder.refuses("info --game pokedle --digraphs ij", "only a word game");
}

#[test]
fn rows_with_one_name_are_told_apart_and_identical_ones_are_listed() {
    let folder = Folder::new();
    folder.write("t.csv", "name,form,legs\nfox,red,4\nfox,arctic,4\nant,red,6\n");
    folder.refuses("info --table t.csv", "name+COLUMN");
    let twins = json!({"twins": [["fox (red)", "fox (arctic)"]]});
    folder.expect("info --table t.csv --name name+form --compare legs=order", 0, twins);
}

#[test]
fn odd_names_survive_a_tree_of_one_game_a_line() {
    let folder = Folder::new();
    for first in ["# 1 fan", "'=1+1", "{x}", "a|b;c", "sep=x"] {
        folder.write("t.json", json!([{"name": first, "n": 1}, {"name": "=1+1", "n": 2}]).to_string());
        folder.expect("eval --table t.json -s first --tree t.csv", 0, json!({}));
        folder.expect("verify t.csv --table t.json", 0, json!({"complete": true, "games": 2}));
    }
    folder.refuses("verify t.json", "no tree in our format");
}

#[test]
fn nerdle_points_to_the_game_that_takes_a_true_equation() {
    let folder = Folder::new();
    folder.refuses("hint --game nerdle:6 9*0=00=BBBBBB", "nerdle-wide:6");
    assert!(!folder.run("hint --game nerdle:6 9*0=01=BBBBBB").err.contains("wide"));
    folder.expect("solve --game nerdle-wide:6 --first 9*0=00 --proof p", 0, json!({}));
    folder.says("verify p", 0, &["nerdle-wide:6"]);
}

#[test]
fn of_equal_classes_the_adversary_keeps_the_fewest_greens_then_yellows_then_the_lowest_tiles() {
    let folder = Folder::new();
    folder.write("guess.txt", "abc\n");
    for (answers, kept) in [("axx bca", "bca"), ("bax cxx", "cxx"), ("xax xxb", "xxb"), ("axx xxc", "xxc")] {
        folder.write("words.txt", answers);
        let run = folder.run_with_input("play --answers words.txt --guesses guess.txt --adversary", "abc\n");
        assert!(run.out.ends_with(&format!("The answer was {kept}\n")), "{answers}: {}", run.out);
    }
}
