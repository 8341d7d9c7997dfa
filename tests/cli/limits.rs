//! Limits on time, memory and files, and the work that is kept when one is reached.

use serde_json::json;

use crate::harness::Folder;

#[test]
fn a_run_that_has_no_time_for_its_matrix_still_has_a_tree_and_a_proof() {
    let folder = Folder::new();
    for objective in ["worst", "average"] {
        let line = format!("solve --game mastermind:14x2 --minimize {objective} --time-limit 0s --proof p");
        let found = folder.expect(&line, 3, json!({"status": "stopped"}));
        assert!(found["proven"].as_u64() > Some(0) && found["worst"].as_u64() > Some(1), "{found}");
    }
}

#[test]
fn a_resumed_run_reports_no_less_than_its_checkpoint_knows() {
    const ENDLESS: &str = "solve --game german:4 --minimize average --checkpoint c";
    let folder = Folder::new();
    let earlier = folder.expect(&format!("{ENDLESS} --time-limit 2s"), 3, json!({}));
    let resumed = folder.expect(&format!("{ENDLESS} --time-limit 0s"), 3, json!({}));
    assert!(resumed["lower_bound"].as_u64() >= earlier["lower_bound"].as_u64());
    assert!(resumed["total"].as_u64() <= earlier["total"].as_u64());
    let version = folder.run("--version").out;
    let build = version.trim().strip_prefix("deduce ").unwrap();
    assert!(build.starts_with(concat!(env!("CARGO_PKG_VERSION"), "+")), "{version}");
    assert!(folder.read("c").contains(&format!(r#""written_by":["{build}"]"#)));
}

#[test]
fn a_run_whose_bounds_have_met_is_optimal_even_without_time() {
    let folder = Folder::new();
    for objective in ["worst", "average"] {
        let line = format!("solve --game mastermind:4x5 --minimize {objective} --checkpoint {objective}");
        let whole = folder.expect(&line, 0, json!({}));
        folder.expect(
            &format!("{line} --time-limit 0s"),
            0,
            json!({"status": "optimal", "lower_bound": whole["lower_bound"]}),
        );
    }
}

#[test]
fn a_stopped_ranking_keeps_its_rows_and_resumes_from_them() {
    let folder = Folder::new();
    for by in ["play", "optimal"] {
        let line = format!("rank --game mastermind:4x5 --by {by} --checkpoint {by}");
        let first = folder.expect(&format!("{line} --only 1123"), 0, json!({"stopped": false}));
        let kept = json!({"stopped": true, "exhaustive": false, "rows": first["rows"]});
        let order = "--only 1123,1111,1112";
        folder.expect(&format!("{line} {order} --time-limit 0s"), 3, kept);
        let whole = folder.expect(&format!("rank --game mastermind:4x5 --by {by} {order}"), 0, json!({}));
        folder.expect(&format!("{line} {order}"), 0, whole);
    }
    folder.refuses(
        "rank --game mastermind:4x5 --by play -s first --checkpoint play",
        "another kind of ranking",
    );
}

#[test]
fn the_rows_of_a_stored_tree_are_not_taken_for_those_of_another() {
    const RANK: &str = "rank --game mastermind:3x4 --by play -s tree:file=t.json --only 112 --checkpoint c";
    let folder = Folder::new();
    folder.expect("eval --game mastermind:3x4 -s entropy --first 112 --tree t.json", 0, json!({}));
    folder.expect(RANK, 0, json!({"exhaustive": true}));
    folder.expect("eval --game mastermind:3x4 -s first --first 112 --tree t.json", 0, json!({}));
    folder.refuses(RANK, "another kind of ranking");
}

#[test]
fn a_stopped_evaluation_says_so() {
    let line = "eval --game mastermind:3x3 -s random --trials 1000000000 --time-limit 10ms";
    Folder::new().expect(line, 3, json!({"stopped": true}));
}

#[test]
fn a_proof_that_does_not_fit_the_memory_costs_neither_the_result_nor_a_weaker_proof() {
    let folder = Folder::new();
    let line = "solve --game german:4 --mode candidates --memory 40M --proof p --max-guesses 6";
    folder.says(line, 2, &["Proven impossible", "the proof needs more", "--memory"]);
    folder.expect("verify p", 0, json!({"valid": true}));
}

#[cfg(unix)]
mod unix {
    use super::*;

    /// Runs `script` in a shell, in which `$0` is the binary, and gives its exit code.
    fn shell(folder: &Folder, script: &str) -> Option<i32> {
        let mut command = std::process::Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_deduce")]).current_dir(folder.path(""));
        command.output().unwrap().status.code()
    }

    #[test]
    #[ignore = "full size"]
    fn a_hangup_that_is_ignored_stays_ignored() {
        let folder = Folder::new();
        // A run that had been stopped would not save three more times.
        let script = r#"trap '' HUP
            "$0" solve --game german:4 --minimize average --checkpoint c >/dev/null & run=$!
            saved() { until [ -e c ]; do kill -0 $run || exit 9; sleep 0.1; done; rm c; }
            saved; kill -HUP $run; saved; saved; saved; kill $run; wait $run"#;
        assert_eq!(shell(&folder, script), Some(3));
    }

    #[test]
    fn an_open_stream_is_appended_to() {
        let folder = Folder::new();
        folder.write("log", "earlier\n");
        assert_eq!(shell(&folder, r#""$0" solve --game nerdle:5 --proof /dev/stdout >>log"#), Some(0));
        let log = folder.read("log");
        assert!(log.starts_with("earlier") && log.contains("Proven optimal") && log.contains("deduce-proof"));
    }

    #[test]
    fn a_dangling_link_is_followed() {
        let folder = Folder::new();
        std::os::unix::fs::symlink("target.json", folder.path("link.json")).unwrap();
        folder.expect("solve --game nerdle:5 --tree link.json", 0, json!({}));
        assert!(folder.path("link.json").is_symlink() && folder.read("target.json").contains("deduce-tree"));
    }

    #[test]
    fn a_file_over_the_size_limit_leaves_no_litter() {
        let folder = Folder::new();
        assert_eq!(shell(&folder, r#"ulimit -f 1; "$0" solve --game nerdle:5 --proof p"#), Some(2));
        assert_eq!(folder.path("").read_dir().unwrap().count(), 0);
    }
}
