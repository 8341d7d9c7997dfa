//! Proofs through a pipe, and the records of checked shards.

use serde_json::json;

use crate::harness::Folder;

/// It has enough answers for its proof to come in parts, and no shard that settles the whole game alone.
const JOB: &str = "solve --game mastermind:5x4 --minimize average";

/// Pipes the proof of `solve` into `verify`, and gives what that prints.
fn piped(folder: &Folder, solve: &str, verify: &str) -> String {
    let mut solver = folder.command(&format!("{solve} --proof -")).spawn().unwrap();
    let checker = folder.command(verify).stdin(solver.stdout.take().unwrap()).output().unwrap();
    let solved = solver.wait_with_output().unwrap();
    assert!(solved.status.success() && checker.status.success(), "{solved:?} {checker:?}");
    assert!(String::from_utf8(solved.stderr).unwrap().contains("Opener"));
    String::from_utf8(checker.stdout).unwrap()
}

#[test]
fn a_proof_goes_through_a_pipe() {
    let folder = Folder::new();
    assert!(piped(&folder, JOB, "verify -").contains("Valid proof of optimality"));
    assert!(piped(&folder, "solve --game mastermind:3x4", "verify -").contains("Valid proof of optimality"));
    assert!(!folder.path("-").exists());
}

#[test]
fn records_say_which_openers_are_missing_and_that_they_are_no_proof() {
    let folder = Folder::new();
    piped(&folder, &format!("{JOB} --shard 1/2"), "verify - --record one");
    folder.says("merge one", 3, &["512 of 1,024", "Missing    11112, 11114", "not a proof"]);
    piped(&folder, &format!("{JOB} --shard 2/4"), "verify - --record two");
    piped(&folder, &format!("{JOB} --shard 2/2 --checked two"), "verify - --record three");
    folder.expect("merge one three", 3, json!({"settled": false, "checked": 768}));
    folder.expect("merge one two three", 0, json!({"settled": true, "missing": [], "upper_bound": 3954}));

    piped(&folder, "solve --game mastermind:3x4 --minimize average --shard 1/2", "verify - --record other");
    folder.refuses("merge one other", "another game");
    folder.refuses("merge one --tree tree.json", "no tree");
    folder.refuses(&format!("{JOB} --shard 1/2 --proof p --checked other"), "another game");
    folder.refuses("solve --game mastermind:3x4 --shard 1/2 --proof p", "only for the least total");
}

#[test]
fn a_stream_that_breaks_off_is_invalid_and_leaves_a_record_of_its_parts() {
    let folder = Folder::new();
    folder.says(&format!("{JOB} --shard 1/2 --proof whole"), 0, &["Shard finished"]);
    let whole = std::fs::read(folder.path("whole")).unwrap();
    std::fs::write(folder.path("cut"), &whole[..whole.len() - 100]).unwrap();
    folder.says("verify cut --record record", 1, &["cut short"]);
    folder.expect("merge record", 3, json!({"checked": 512, "upper_bound": null}));
}
