//! Files that users have stored must open in every later version. The fixtures are never rewritten:
//! a new version of a format gets a new file beside them.

use serde_json::json;

use crate::harness::Folder;

fn with_fixtures() -> Folder {
    let folder = Folder::new();
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap().map(Result::unwrap)
    {
        std::fs::copy(file.path(), folder.path(file.file_name().to_str().unwrap())).unwrap();
    }
    folder
}

#[test]
fn version_1_trees_and_proofs_still_verify() {
    let folder = with_fixtures();
    folder.expect("verify table-v1.json", 0, json!({"kind": "tree", "complete": true, "games": 5}));
    folder.expect("verify worst-v1.proof", 0, json!({"kind": "proof", "optimal": true, "minimize": "worst"}));
    folder.expect("verify average-v1.proof", 0, json!({"kind": "proof", "optimal": true, "total": 206}));
}

#[test]
fn version_1_checkpoints_still_merge_and_resume() {
    let folder = with_fixtures();
    folder.expect(
        "merge shard-1-v1.checkpoint shard-2-v1.checkpoint",
        0,
        json!({"status": "optimal", "total": 206}),
    );
    folder.expect("solve --game mastermind:3x4 --checkpoint worst-v1.checkpoint", 0, json!({"worst": 4}));
}

#[test]
fn version_2_proofs_and_checkpoints_still_open() {
    let folder = with_fixtures();
    folder.expect("verify peeled-v2.proof", 0, json!({"optimal": true, "worst": 6}));
    folder.expect("verify candidates-v2.proof", 0, json!({"optimal": true, "worst": 5}));
    folder.expect(
        "merge worst-1-v2.checkpoint worst-2-v2.checkpoint",
        0,
        json!({"status": "optimal", "worst": 4}),
    );
    folder.expect("merge safe-v2.checkpoint", 0, json!({"exhaustive": true, "considered": 3}));
}

#[test]
fn version_3_checkpoints_still_resume() {
    let folder = with_fixtures();
    let line =
        "solve --game mastermind:3x4 --minimize average --checkpoint average-v3.checkpoint --time-limit 0s";
    folder.expect(line, 0, json!({"status": "optimal", "total": 206}));
    let line =
        "rank --game mastermind:3x4 --by play --only 123 --checkpoint play-v3.checkpoint --time-limit 0s";
    assert_eq!(folder.expect(line, 0, json!({"stopped": false}))["rows"][0]["guesses"], json!(["123"]));
}

#[test]
fn files_with_weights_losses_and_avoided_probes_still_open() {
    let folder = with_fixtures();
    folder.expect("verify losses-v2.json", 0, json!({"complete": true, "lost_weight": 1}));
    folder.expect("verify losses-v3.proof", 0, json!({"optimal": true, "lower_bound": 1}));
    folder.expect("verify weighted-v3.proof", 0, json!({"optimal": true, "lower_bound": 5_000_000_653_u64}));
    folder.expect(
        "merge weighted-1-v4.checkpoint weighted-2-v4.checkpoint",
        0,
        json!({"weighted_total": 5_000_000_653_u64}),
    );
}

#[test]
fn a_file_has_the_newest_version_of_its_format() {
    let folder = Folder::new();
    folder.expect(
        "solve --game mastermind:3x3 --minimize average --tree t.json --proof p --checkpoint c",
        0,
        json!({}),
    );
    for (file, version) in [("t.json", 3), ("p", 4), ("c", 5)] {
        assert!(folder.read(file).contains(&format!("\"version\":{version},")), "{file}");
    }
}

#[test]
fn a_file_from_a_later_version_asks_for_an_upgrade() {
    let folder = with_fixtures();
    folder.write("new.json", folder.read("table-v1.json").replace("\"version\":1", "\"version\":4"));
    folder.refuses("verify new.json", "upgrade deduce");
}

#[test]
fn a_tree_goes_round_all_formats_and_comes_back_the_same() {
    let folder = Folder::new();
    folder.expect("eval -s entropy --tree a.csv", 0, json!({}));
    for files in ["a.csv b.json", "b.json c.tree", "c.tree d.js", "d.js e.csv", "e.csv f.dot"] {
        folder.expect(&format!("convert {files}"), 0, json!({"total": 11_270, "complete": true}));
    }
    assert!(folder.read("a.csv") == folder.read("e.csv"));
    folder.refuses("convert f.dot g.json", "cannot be read back");
    folder.refuses("convert a.csv a.csv", "is an input");
}

#[test]
fn version_4_proofs_still_verify() {
    with_fixtures().expect("verify evasion-v4.proof", 0, json!({"optimal": true}));
}

#[test]
fn files_that_hold_a_rule_or_a_matrix_still_open() {
    let folder = with_fixtures();
    folder.expect("verify matrix-v3.json", 0, json!({"complete": true, "total": 9}));
    folder.expect("verify letters-v4.proof", 0, json!({"optimal": true, "worst": 3}));
    folder.expect("verify peaks-playbook-v2.json", 0, json!({"valid": true, "boards": 2}));
    folder.expect("merge matrix-v5.checkpoint", 0, json!({"status": "optimal", "total": 9}));
    folder.expect("solve --matrix who-v1.npy --minimize average", 0, json!({"total": 9}));
}

#[test]
fn proofs_in_parts_and_records_still_open() {
    let folder = with_fixtures();
    folder.expect("verify parts-v4.proof --record record", 0, json!({"valid": true, "total": 206}));
    folder.expect("merge record shard-v1.record", 0, json!({"settled": true, "upper_bound": 206}));
}
