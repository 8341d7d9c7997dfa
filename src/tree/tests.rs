use super::*;
use crate::game::{Game, Mode, Objective};

const GAMES: &str = "bandh,bills\nbandh,dills\nbandh,fills\nbandh,hills";

fn puzzle() -> Puzzle {
    Puzzle::new(Game::from_words(["bills", "dills", "fills", "hills"], ["bandh"]).unwrap())
}

fn fault(text: &str, puzzle: Puzzle) -> String {
    Tree::parse(text, Some(&puzzle)).and_then(|tree| tree.check()).unwrap_err().to_string()
}

fn text(tree: &Tree, format: TreeFormat) -> String {
    String::from_utf8(tree.to_bytes(format).unwrap()).unwrap()
}

#[test]
fn a_tree_survives_every_format() {
    let tree = Tree::parse(GAMES, Some(&puzzle())).unwrap();
    assert_eq!(tree.check(), Ok(vec![]));
    assert_eq!((tree.stats().total(), tree.stats().worst()), (8, 2));
    for format in [TreeFormat::Json, TreeFormat::Csv, TreeFormat::Selby, TreeFormat::Olson] {
        // A file's own order of games is kept, so that faults can be named by their line.
        let read = Tree::parse(&text(&tree, format), Some(&puzzle())).unwrap();
        assert_eq!(Tree::new(&read.puzzle, read.games), tree);
    }
}

#[test]
fn missing_answers_are_listed() {
    let tree = Tree::parse("bandh,bills\nbandh,dills\nbandh,fills", Some(&puzzle())).unwrap();
    assert_eq!(tree.check(), Ok(vec![puzzle().game.guess("hills").unwrap()]));
}

#[test]
fn a_player_who_peeks_at_the_answer_is_caught() {
    let message = fault("bills\nbills,dills\nbills,fills", puzzle());
    assert_eq!(
        message,
        "game 3 (fills) plays `fills` where an earlier game with the same feedback plays `dills`"
    );
}

#[test]
fn illegal_games_are_named() {
    assert!(fault("bills,bandh,dills", puzzle().with_mode(Mode::Hard)).contains("hard mode forbids"));
    assert!(fault(GAMES, puzzle().with_mode(Mode::Candidates)).contains("candidates mode forbids"));
    assert!(fault(GAMES, puzzle().with_first(puzzle().game.guess("hills"))).contains("`hills` is forced"));
    assert!(fault("bills,dills,bills", puzzle()).contains("after it is won"));
    assert!(fault("bills\nbills", puzzle()).contains("repeats an answer"));
    assert!(fault("bandh", puzzle()).contains("cannot be the answer"));
    assert!(fault("bandh,zzzzz", puzzle()).starts_with("line 1: `zzzzz`"));
}

#[test]
fn a_wrong_branch_is_caught() {
    let json = text(&Tree::parse(GAMES, Some(&puzzle())).unwrap(), TreeFormat::Json);
    assert_eq!(
        fault(&json.replace("\"GBBBB\"", "\"YBBBB\""), puzzle()),
        "`bills` is under bandh=YBBBB, but it scores GBBBB"
    );
    assert!(fault(&json.replace("\"GBBBB\":1", "\"GBBBB\":0"), puzzle()).contains("cannot lead to"));
    assert!(fault(&json[..json.len() - 9], puzzle()).contains("cut short"));
}

fn deeper() -> Tree {
    Tree::parse("bills\nbills,bandh,dills\nbills,bandh,fills\nbills,bandh,hills", Some(&puzzle())).unwrap()
}

const SELBY: &str = "\
bills BGGGG1 bandh BBBBB2 fills GGGGG3
                   BBBBY2 hills GGGGG3
                   BBBYB2 dills GGGGG3
      GGGGG1
";

#[test]
fn selbys_format_is_written_hollow_and_read_either_way() {
    assert_eq!(text(&deeper(), TreeFormat::Selby), SELBY);
    let full = SELBY.replace("                   ", "bills BGGGG1 bandh ").replace("      ", "bills ");
    for lines in [SELBY, &full, &SELBY.to_uppercase(), &SELBY.replace("      ", "\t")] {
        assert_eq!(Tree::parse(lines, Some(&puzzle())).unwrap().stats(), deeper().stats());
    }
    assert!(
        fault(&SELBY.replace("BBBBY2", "BBBYY2"), puzzle())
            .starts_with("line 2: `hills` is under bandh=BBBYY")
    );
    assert!(fault(&SELBY.replace("BBBBY2", "BBBBY7"), puzzle()).contains("turn 7 does not follow"));
    assert!(fault(&SELBY[..25], puzzle()).contains("does not end in a win"));
}

#[test]
fn a_subtree_starts_from_the_rows_that_its_games_share() {
    let (lines, row) = (SELBY.trim_end_matches("      GGGGG1\n"), puzzle().game.row("bills=BGGGG").unwrap());
    let after = puzzle().with_rows([row]);
    for (lines, given) in [(lines, puzzle()), (lines, after.clone()), (&lines[13..], after.clone())] {
        let tree = Tree::parse(lines, Some(&given)).unwrap();
        assert_eq!((tree.puzzle(), tree.stats().total(), tree.check()), (&after, 6, Ok(vec![])));
    }
}

#[test]
fn olsons_format_names_lone_answers_and_counts_the_games() {
    let inner = r#"{"guess":"bandh","map":{"00000":"fills","00001":"hills","00010":"dills"},"depth":1,"ranking":{"counts":[0,3]}}"#;
    let expected = format!(
        r#"export default {{"guess":"bills","map":{{"02222":{inner},"22222":"bills"}},"depth":2,"ranking":{{"counts":[1,0,3]}}}}"#
    );
    assert_eq!(text(&deeper(), TreeFormat::Olson), expected);
    assert!(fault(&expected.replace("00001", "00002"), puzzle()).contains("but it scores"));
    let nested = r#"{"guess":"bandh","map":{"00000":"#.repeat(10_000);
    assert!(fault(&nested, puzzle()).contains("recursion limit"));
}

#[test]
fn names_stay_text_in_every_format() {
    let names = ["=1+1", "</script><b>", "a\"b\\N&lt;", "x,y", "@z;"];
    let puzzle = Puzzle::new(Game::from_rule(names, |guess, secret| u32::from(guess < secret)).unwrap());
    let tree = crate::Engine::new().solve(&puzzle, Objective::Worst).unwrap().tree.unwrap();
    let csv = text(&tree, TreeFormat::Csv);
    assert!(csv.contains("'=1+1") && !csv.contains(",=") && !csv.contains(",@"));
    assert_eq!(Tree::parse(&csv, Some(&puzzle)), Ok(tree.clone()));
    assert!(text(&tree, TreeFormat::Dot).contains(r#"label="a\"b\\N&amp;lt;""#));
    assert!(!text(&tree, TreeFormat::Html).contains("<b>"));
}
