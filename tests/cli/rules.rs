//! Other feedback rules, and games given as a matrix.

use serde_json::json;

use crate::harness::Folder;

const WHO: &str = "question,Ann,Bo,Cy,Di\nHat?,yes,yes,no,no\nHair colour,red,fair,red,jet black\n";

fn with_who() -> Folder {
    let folder = Folder::new();
    folder.write("who.csv", WHO);
    folder
}

#[test]
fn each_rule_gives_its_feedback_and_reads_it_back() {
    let folder = Folder::new();
    for (rule, feedback, win) in [
        ("tiles", "YYGYY", "GGGGG"),
        ("pegs", "1B4W", "5B0W"),
        ("places", "1", "5"),
        ("letters", "5", "WIN"),
        ("peaks", "LLGLH", "GGGGG"),
    ] {
        folder.expect(&format!("score slate least --rule {rule}"), 0, json!({"feedback": feedback}));
        folder.expect(&format!("score least least --rule {rule}"), 0, json!({"feedback": win}));
        let advice = folder.expect(
            &format!("hint --rule {rule} slate={feedback} -s entropy"),
            0,
            json!({"solved": false}),
        );
        assert!(advice["candidates"].as_array().unwrap().contains(&json!("least")), "{rule}");
        folder.expect(&format!("hint --rule {rule} least={win}"), 0, json!({"solved": true}));
    }
    folder.refuses("hint --rule letters slate=6", "from 0 to 5");
    folder.refuses("hint --rule peaks slate=BYGGG", "H (the secret's letter is later)");
    folder.refuses("solve --rule pegs --mode hard", "hard mode");
    folder.refuses("solve --rule pegs --game pokedle", "only words and codes");
}

#[test]
fn a_proof_holds_its_rule() {
    let folder = Folder::new();
    folder.expect("solve --game mastermind:3x3 --rule places --proof p", 0, json!({"status": "optimal"}));
    folder.expect("verify p", 0, json!({"optimal": true, "game": "mastermind:3x3 under the rule places"}));
    folder.expect("verify p --game mastermind:3x3 --rule places", 0, json!({"optimal": true}));
    folder.expect("verify p --game mastermind:3x3", 1, json!({"valid": false}));
    folder.write("q", folder.read("p").replace("places", "peaks"));
    folder.expect("verify q", 1, json!({"valid": false}));
}

#[test]
fn codes_without_repeats_have_the_published_optima() {
    let folder = Folder::new();
    folder.expect(
        "solve --game bulls-cows:4x6 --minimize average --proof p",
        0,
        json!({"answers": 360, "total": 1446}),
    );
    folder.expect("verify p", 0, json!({"optimal": true, "game": "bulls-cows:4x6"}));
    folder.expect("solve --game bulls-cows:4x6", 0, json!({"worst": 5}));
    folder.refuses("info --game bulls-cows:5x4", "fewer colours than pegs");
    folder.refuses("info --game bulls-cows:9x30", "passes the limit");
}

#[test]
fn every_command_takes_a_matrix() {
    let folder = with_who();
    folder.expect("info --matrix who.csv", 0, json!({"answers": 4, "guesses": 6}));
    folder.expect("solve --matrix who.csv --minimize average --proof p", 0, json!({"total": 9}));
    folder.expect("verify p", 0, json!({"optimal": true}));
    folder.expect("solve --matrix who.csv --mode candidates", 0, json!({"worst": 4}));
    folder.expect("solve --matrix who.csv --minimize losses --max-guesses 2", 0, json!({"lost": 1}));
    folder.expect("solve --matrix who.csv --boards 2", 0, json!({"status": "optimal", "games": 12}));
    folder.expect("hint --matrix who.csv haircolour=RED ann=no", 0, json!({"candidates": ["Cy"]}));
    folder.expect("hint --matrix who.csv ann=yes", 0, json!({"solved": true}));
    folder.expect("hint --matrix who.csv --boards 2 hat=yes/no", 0, json!({"games": 4}));
    folder.expect("review --matrix who.csv hat ann bo", 0, json!({"answer": "Bo"}));
    folder.expect("play --matrix who.csv --watch entropy --secret di", 0, json!({"won": true}));
    folder.says("eval --matrix who.csv -s entropy", 0, &["own matrix", "Hair colour"]);
    folder.says("rank --matrix who.csv --top 1", 0, &["Hair colour"]);
    folder.says("bench --matrix who.csv --workload matrix", 0, &["agree"]);
}

#[test]
fn a_question_is_never_the_answer() {
    let folder = with_who();
    for line in ["hint --boards 2 hat=WIN/no", "score ann hat", "review ann hat", "play --secret hat"] {
        folder.refuses(&format!("{line} --matrix who.csv"), "`Hat?` is only a question");
    }
    folder.write("two.txt", "Ann\nBo\n");
    folder.expect("info --matrix who.csv --answers two.txt --all-answers", 0, json!({"answers": 4}));
    folder.expect(
        "hint --matrix who.csv --answers two.txt hat=no",
        0,
        json!({"candidates": ["Cy", "Di"], "widened": true}),
    );
    folder.says(
        "solve --matrix who.csv --mode candidates --first hat",
        0,
        &["no strategy in candidates mode always wins"],
    );
    folder.refuses("solve --matrix who.csv --mode strict", "use candidates mode");
    folder.refuses("hint --matrix who.csv hat=green", "yes, no");
}

#[test]
fn a_faulty_matrix_is_refused_with_its_line() {
    let folder = Folder::new();
    for (text, cause) in [
        ("q,a,b\n\nx,1\n", "line 3: `x` has replies for 1, but the answers are 2"),
        ("q,a,b\nx,1,2,3\ny,1,2\n", "line 2: `x` has replies for 3"),
        ("q,a,a\nx,1,2\n", "line 1: the answer `a` is listed twice"),
        ("q,a,,b\nx,1,2,3\n", "line 1: column 3 has no name"),
        ("q,a,b\nx,1,2\nx,2,1\n", "line 3: the question `x` is listed twice"),
        ("q,a,b\nx,1, \n", "line 2: the cell of `x` for `b` is empty"),
        ("q,a,b\n,1,2\n", "line 2: the first cell is empty"),
        ("q,a,b\nx,Yes,yes\n", "line 2: the replies `Yes` and `yes` differ only in case"),
        ("q,a,b\na,WIN,WIN\n", "line 2: `a` gets WIN from `b`"),
        ("just words\n", "a matrix has a header"),
    ] {
        folder.write("m.csv", text);
        folder.refuses("info --matrix m.csv", cause);
    }
}

#[test]
fn a_matrix_as_a_spreadsheet_saves_it_is_the_same_game() {
    let folder = with_who();
    folder.write(
        "saved.csv",
        format!(
            "\u{feff}sep=;\r\nGuess Who;;\r\n\r\n{};;\r\n",
            WHO.replace(',', " ; ").replace('\n', ";;\r\n")
        ),
    );
    folder.expect("solve --matrix who.csv --tree t.json", 0, json!({}));
    folder.expect("verify t.json --matrix saved.csv", 0, json!({"valid": true}));
}

#[test]
fn a_matrix_reads_back_as_the_same_game() {
    let folder = Folder::new();
    folder.write("signs.csv", "q,=a,'-b,\"c,d\"\n+x,-1,@2,win\n");
    for game in [
        "--game nerdle:5",
        "--game pokedle --where generation=1",
        "--game bulls-cows:3x5 --rule letters",
        "--matrix signs.csv",
    ] {
        let best =
            folder.expect(&format!("solve {game} --minimize average --max-guesses none"), 0, json!({}));
        for file in ["m.csv", "m.npy"] {
            folder.expect(&format!("matrix {file} {game}"), 0, json!({}));
            folder.expect(
                &format!("solve --matrix {file} --minimize average"),
                0,
                json!({"total": best["total"]}),
            );
            folder.expect(&format!("matrix again.csv --matrix {file}"), 0, json!({}));
            assert_eq!(folder.read("again.csv").lines().count(), folder.read("m.csv").lines().count());
            assert_eq!(
                folder.read("again.csv").replace("GGGGG", "WIN"),
                folder.read("m.csv").replace("GGGGG", "WIN")
            );
        }
    }
    assert!(folder.read("m.csv").starts_with("guess,'=a,'-b,\"c,d\"\n'+x,'-1,'@2,win\n"));
    folder.refuses("matrix m.npy --matrix m.npy", "is an input");
    folder.refuses("solve --matrix m.npy --tree m.names.json", "is an input");
}

#[test]
fn replies_stay_text_in_a_tree() {
    let folder = Folder::new();
    folder.write("m.csv", "q,a,b,c\nx,=1+1,\"say \"\"hi\"\"\",</script>\n");
    for (file, text) in [("t.tsv", "\t'=1+1\t"), ("t.dot", r#"say \"hi\""#), ("t.html", r"\u003c/script>")] {
        folder.expect(&format!("solve --matrix m.csv --tree {file}"), 0, json!({"first": "x"}));
        assert!(folder.read(file).contains(text), "{file}");
    }
}

#[test]
fn answers_that_only_rule_themselves_out_are_counted_and_not_searched() {
    let folder = Folder::new();
    let people: Vec<String> = (0..40).map(|number| format!("person{number}")).collect();
    folder.write("m.csv", format!("question,{}\n", people.join(",")));
    let line = "solve --matrix m.csv --mode candidates --minimize average --proof p";
    assert!(folder.expect(line, 0, json!({"total": 820}))["nodes"].as_u64() < Some(10_000));
    folder.expect("verify p", 0, json!({"optimal": true}));
}
