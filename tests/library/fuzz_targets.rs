//! What the fuzz targets in `.fuzz` do with their bytes. None of it may panic or hang.
//!
//! This module is public only so that they can reach it. It is not part of the library's API.

use std::path::Path;
use std::sync::LazyLock;

use crate::game::{Game, Guess, Puzzle};
use crate::input::{ListOptions, Reader, Share};
use crate::proof::Proof;
use crate::search::{Checkpoint, Engine, Journal};
use crate::tree::{Format, Tree};

/// Puzzles with up to this many guesses are quick to solve.
const SMALL: usize = 70;

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let words = Game::from_words(["bills", "dills", "fills", "hills"], ["bandh"]);
    [words, Game::built_in("mastermind:3x4"), Game::built_in("nerdle:5"), Game::built_in("pokedle")]
        .into_iter()
        .flatten()
        .collect()
});

fn text(bytes: &[u8]) -> Option<String> {
    Reader::default().decode(Path::new("fuzz"), bytes.into()).ok()
}

/// Every guess of a game that has been read must be found again by its name, and win against itself.
fn exercise(game: &Game) {
    for guess in game.guesses().take(SMALL) {
        assert_eq!(game.guess(game.name(guess)), Ok(guess));
        let feedback = game.feedback(guess, Guess(0));
        assert_eq!(feedback == crate::Feedback::WIN, guess == Guess(0));
        assert_eq!(game.parse_feedback(&game.feedback_text(feedback)), Ok(feedback));
    }
}

pub fn list(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().and_then(|file| std::fs::write(&file, bytes).map(|()| file));
    let file = file.expect("the temporary folder is writable");
    let options = ListOptions {
        fold_accents: bytes.len() % 4 == 1,
        skip_names: bytes.len() % 4 == 2,
        ..ListOptions::default()
    };
    Reader::default().word_game(None, [Some(file.path()), None], &options).iter().for_each(exercise);
}

pub fn table(bytes: &[u8]) {
    text(bytes)
        .and_then(|text| Reader::default().table("fuzz", &text, None, &[]).ok())
        .iter()
        .for_each(exercise);
}

pub fn row(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let arguments: Vec<String> = text.split('\n').map(String::from).collect();
    for game in &*GAMES {
        let rows = game.parse_rows(&arguments).unwrap_or_default().0;
        rows.into_iter().for_each(|row| assert_eq!(game.row(&row.text(game)), Ok(row)));
        let _ = (game.parse_guesses(&text, '+'), Share::is_part(&text), Share::parse(game, &text));
    }
}

pub fn tree(bytes: &[u8]) {
    let tree =
        text(bytes).and_then(|text| Tree::parse(&text, None, || Ok(Puzzle::new(GAMES[0].clone()))).ok());
    let Some(tree) = tree.filter(|tree| tree.check().is_ok()) else { return };
    let mut json = Vec::new();
    for format in [Format::Html, Format::Dot, Format::Csv, Format::Selby, Format::Olson, Format::Json] {
        json.clear();
        let _ = tree.write(format, &mut json);
    }
    let again = Tree::parse(&String::from_utf8_lossy(&json), None, || Ok(tree.puzzle().clone()));
    assert_eq!(again.map(|again| again.stats()), Ok(tree.stats()));
}

/// Whatever the checker accepts, the search must agree with.
pub fn proof(bytes: &[u8]) {
    let Ok(proof) = Proof::parse(bytes, None) else { return };
    if proof.verify().is_ok() && proof.puzzle.game.guesses().len() <= SMALL {
        let solution = Engine::new().with_threads(1).solve(&proof.puzzle, proof.objective);
        let best = solution.ok().and_then(|solution| solution.tree).map(|tree| tree.value(proof.objective));
        assert!(best.is_none_or(|best| proof.lower_bound <= best), "a false bound was accepted");
    }
}

/// The bytes are the body of a checkpoint. They get the right checksum, or nothing would get past it.
pub fn checkpoint(bytes: &[u8]) {
    let body = String::from_utf8_lossy(bytes);
    let checksum = xxhash_rust::xxh3::xxh3_64(body.trim().as_bytes());
    let file =
        format!(r#"{{"format":"deduce-checkpoint","version":1,"checksum":"{checksum:016x}","body":{body}}}"#);
    if let Some(checkpoint) = Checkpoint::parse(file.as_bytes())
        .ok()
        .filter(|checkpoint| checkpoint.puzzle.game.guesses().len() <= SMALL)
    {
        let _ = Engine::new().with_threads(1).resume(&Journal::new(checkpoint));
    }
}

#[test]
fn inputs_kept_from_fuzzing_are_survived() {
    let targets = [
        ("list", list as fn(&[u8])),
        ("table", table),
        ("row", row),
        ("tree", tree),
        ("proof", proof),
        ("checkpoint", checkpoint),
    ];
    let mut count = 0;
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzzed")).unwrap().map(Result::unwrap)
    {
        let (_, target) =
            targets.iter().find(|(name, _)| file.file_name().to_string_lossy().starts_with(name)).unwrap();
        target(&std::fs::read(file.path()).unwrap());
        count += 1;
    }
    assert!(count > 0);
}
