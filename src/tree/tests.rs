use super::*;
use crate::game::{Game, Mode};

const GAMES: &str = "bandh,bills\nbandh,dills\nbandh,fills\nbandh,hills";

fn puzzle() -> Puzzle {
    Puzzle::new(Game::from_words(["bills", "dills", "fills", "hills"], ["bandh"]).unwrap())
}

fn fault(text: &str, puzzle: Puzzle) -> String {
    Tree::parse(text, None, || Ok(puzzle)).and_then(|tree| tree.check()).unwrap_err().to_string()
}

fn text(tree: &Tree, format: Format) -> String {
    let mut bytes = Vec::new();
    tree.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_tree_survives_every_format() {
    let tree = Tree::parse(GAMES, None, || Ok(puzzle())).unwrap();
    assert_eq!(tree.check(), Ok(vec![]));
    assert_eq!((tree.stats().total(), tree.stats().worst()), (8, 2));
    for format in [Format::Json, Format::Csv] {
        assert_eq!(Tree::parse(&text(&tree, format), None, || Ok(puzzle())), Ok(tree.clone()));
    }
}

#[test]
fn missing_answers_are_listed() {
    let tree = Tree::parse("bandh,bills\nbandh,dills\nbandh,fills", None, || Ok(puzzle())).unwrap();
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
    let json = text(&Tree::parse(GAMES, None, || Ok(puzzle())).unwrap(), Format::Json);
    assert_eq!(
        fault(&json.replace("\"GBBBB\"", "\"YBBBB\""), puzzle()),
        "`bills` is under bandh=YBBBB, but it scores GBBBB"
    );
    assert!(fault(&json.replace("\"GBBBB\":1", "\"GBBBB\":0"), puzzle()).contains("cannot lead to"));
    assert!(fault(&json[..json.len() - 9], puzzle()).contains("cut short"));
}
