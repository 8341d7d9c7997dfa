//! Files as people publish them, which are in `tests/inputs`.

use serde_json::json;

use crate::harness::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs")).unwrap().map(Result::unwrap)
    {
        folder.write(&file.file_name().to_string_lossy(), std::fs::read(file.path()).unwrap());
    }
    folder
}

#[test]
fn no_row_is_lost() {
    let folder = folder();
    folder.expect("info --answers lone-quote.txt --weights 3", 0, json!({"answers": 6, "weight": 231}));
    folder.expect("info --table noheader-repeats.csv", 0, json!({"answers": 5}));
    folder.write("breaks.csv", "name,note,year\nA,x\u{2028}y,1\nB,\"two\nlines\",2\nC,z,3");
    folder.expect("info --table breaks.csv", 0, json!({"answers": 3}));
}

#[test]
fn ranks_logarithms_and_heights_are_not_taken_at_face_value() {
    let folder = folder();
    folder.refuses("info --weights rank-weights.txt", "rank");
    folder.expect("info --answers zipf.csv --weights zipf.csv", 0, json!({"weight": 2_100_100}));
    folder.write("natural.csv", "word,ln_count\nfight,5.1\nlight,6.2");
    folder.refuses("info --weights natural.csv", "logarithms");
    for (secret, feedback) in [("Brina", "GH"), ("Corin", "BL"), ("Edric", "BL")] {
        folder.expect(&format!("score --table metres.csv Arvo {secret}"), 0, json!({"feedback": feedback}));
    }
    folder.write("feet.tsv", "name\theight\na\t5'11\"\nb\t6 ft\nc\t179 cm");
    folder.expect("score --table feet.tsv a b", 0, json!({"feedback": "H"}));
    folder.expect("score --table feet.tsv a c", 0, json!({"feedback": "L"}));
}

#[test]
fn an_odd_line_is_skipped_with_a_note() {
    let folder = folder();
    folder.expect("info --answers c1.txt", 0, json!({"answers": 5}));
    folder.expect("info --answers phrase.txt --weights 3", 0, json!({"weight": 146}));
    folder.says("info --weights minus-one.txt", 0, &["skipped 1 entry", "avyze -1", "15,845"]);
}

#[test]
fn past_answers_are_found_among_dates_in_json_and_in_workbooks() {
    let folder = folder();
    for (file, answers) in [("dated.txt", 3154), ("wrapped.json", 3155), ("past.xlsx", 3155)] {
        folder.expect(&format!("info --exclude {file}"), 0, json!({"answers": answers}));
    }
    folder.expect("info --answers past.xlsx", 0, json!({"answers": 3}));
}

#[test]
fn colons_part_cells_and_a_formatted_tree_is_read() {
    let folder = folder();
    folder.expect(
        "info --table colons.txt",
        0,
        json!({"answers": 6, "compare": "2=equal,3=set,4=equal,5=order"}),
    );
    folder.expect("verify formatted.js tarse=BBYBB colin=BYBYB", 0, json!({"total": 9}));
}

#[test]
fn an_empty_list_in_code_has_no_words() {
    let folder = Folder::new();
    for text in ["[]", "{}", "const WORDS = [];"] {
        folder.write("words.js", text);
        folder.refuses("info --answers words.js", "no words");
    }
}

#[test]
fn wide_digits_are_numbers() {
    let folder = Folder::new();
    folder.write("t.csv", "name,size\nRex,３０\nFelix,2\nPolly,１．５\n");
    folder.says("info --table t.csv", 0, &["size=order"]);
}
