//! What the fuzz targets in `.fuzz` do with their bytes. None of it may panic or hang.

use std::sync::LazyLock;

use deduce::{
    Checkpoint, Engine, Feedback, Game, Letters, Proof, Puzzle, Recipe, Solver, Source, Transcript, Tree,
    TreeFormat, Weights,
};

/// Puzzles with up to this many guesses are quick to solve.
const SMALL: usize = 70;

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let words = Game::from_words(["bills", "dills", "fills", "hills"], ["bandh"]);
    [words, Game::built_in("mastermind:3x4"), Game::built_in("nerdle:5"), Game::built_in("pokedle")]
        .into_iter()
        .flatten()
        .collect()
});

/// Every guess of a game that has been read must be found again by its name, and win against itself.
fn exercise(recipe: &Recipe) {
    let Ok(loaded) = recipe.load() else { return };
    let game = loaded.puzzle.game();
    for guess in game.guesses().take(SMALL) {
        assert_eq!(game.guess(game.name(guess)), Ok(guess));
        let feedback = game.feedback(guess, game.answers()[0]);
        assert_eq!(feedback == Feedback::WIN, guess == game.answers()[0]);
        assert_eq!(game.parse_feedback(&game.feedback_text(feedback)), Ok(feedback));
    }
}

fn list(bytes: &[u8]) {
    let mut recipe = Recipe::default();
    recipe.answers = Some(Source::new("fuzz", bytes));
    recipe.fold_accents = bytes.len() % 4 == 1;
    recipe.skip_names = bytes.len() % 4 == 2;
    match bytes.len() % 7 {
        1 => (recipe.digraphs, recipe.same) = (vec!["ij,ll".into()], vec!["y=ij,katakana=hiragana".into()]),
        2 => recipe.letters = Letters::Bare,
        3 => recipe.weights = recipe.answers.clone().map(Weights::Listed),
        _ => {}
    }
    exercise(&recipe);
}

fn table(bytes: &[u8]) {
    if bytes.len() % 5 == 3 {
        let _ =
            Solver::new(&GAMES[0]).review_log(&Puzzle::new(GAMES[0].clone()), &Source::new("fuzz", bytes));
    }
    let mut recipe = Recipe::default();
    recipe.table = Some(Source::new("fuzz", bytes));
    match bytes.len() % 5 {
        1 => recipe.compare = vec!["a=order,a=close:10%,b=close:1:x<y".into()],
        2 => (recipe.name, recipe.weight_column) = (Some("name+a".into()), Some("b".into())),
        _ => {}
    }
    exercise(&recipe);
}

fn row(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let arguments: Vec<&str> = text.split('\n').collect();
    for game in &*GAMES {
        for row in game.parse_rows(&arguments).unwrap_or_default().0 {
            assert_eq!(
                game.row(&format!("{}={}", game.name(row.guess), game.feedback_text(row.feedback))),
                Ok(row)
            );
        }
        let _ = (Transcript::parse(game, &arguments, None), Transcript::parse(game, &[&text], None));
        let _ = deduce::strategy(&format!("first:open={text}"), game);
    }
}

fn tree(bytes: &[u8]) {
    let Ok(tree) = Tree::from_bytes(bytes, Some(&Puzzle::new(GAMES[0].clone()))) else { return };
    for format in [TreeFormat::Html, TreeFormat::Dot, TreeFormat::Csv, TreeFormat::Selby, TreeFormat::Olson] {
        let _ = tree.to_bytes(format);
    }
    let again = tree.to_bytes(TreeFormat::Json).and_then(|json| Tree::from_bytes(&json, None));
    assert_eq!(again.map(|again| again.stats()), Ok(tree.stats()));
}

/// Whatever the checker accepts, the search must agree with.
fn proof(bytes: &[u8]) {
    let Ok(verdict) = Proof::from_bytes(bytes, None).and_then(|proof| proof.verify()) else { return };
    let puzzle = &verdict.position.and_then(|position| position.only()).expect("a proof is about one board");
    let (objective, bound) = verdict.minimize.zip(verdict.lower_bound).expect("a proof has a bound");
    if puzzle.game().guesses().len() <= SMALL {
        let solution = Engine::new().with_threads(1).solve(puzzle, objective);
        let optimum = solution
            .ok()
            .filter(|solution| solution.tree().is_some())
            .map(|solution| solution.lower_bound as u64);
        assert!(optimum.is_none_or(|optimum| bound <= optimum), "a false bound was accepted");
    }
}

/// The bytes are the body of a checkpoint. They get the right checksum, or nothing would get past it.
fn checkpoint(bytes: &[u8]) {
    let body = String::from_utf8_lossy(bytes);
    let checksum = xxhash_rust::xxh3::xxh3_64(body.trim().as_bytes());
    let file =
        format!(r#"{{"format":"deduce-checkpoint","version":1,"checksum":"{checksum:016x}","body":{body}}}"#);
    let Ok(checkpoint) = Checkpoint::from_bytes(file.as_bytes()) else { return };
    let game = checkpoint.puzzle().game();
    if game.guesses().len() <= SMALL {
        let _ = Engine::new().with_threads(1).solver(game).resume(&checkpoint);
    }
}

/// Gives `bytes` to the target of this name.
pub fn run(target: &str, bytes: &[u8]) {
    match target {
        "list" => list(bytes),
        "table" => table(bytes),
        "row" => row(bytes),
        "tree" => tree(bytes),
        "proof" => proof(bytes),
        "checkpoint" => checkpoint(bytes),
        _ => panic!("there is no fuzz target `{target}`"),
    }
}

#[test]
fn inputs_kept_from_fuzzing_are_survived() {
    let mut count = 0;
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzzed")).unwrap().map(Result::unwrap)
    {
        let name = file.file_name().into_string().unwrap();
        run(name.split('-').next().unwrap(), &std::fs::read(file.path()).unwrap());
        count += 1;
    }
    assert!(count > 0);
}
