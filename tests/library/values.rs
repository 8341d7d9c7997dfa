//! Games from text, and results to and from JSON and bytes.

use std::fmt::Debug;

use deduce::results::{Catalogue, Mark};
use deduce::{
    AdviceOptions, By, Engine, EvalOptions, Game, Host, Objective, Player, Proof, Puzzle, RankOptions,
    Recipe, Setting, Solver, Source, Tree, TreeFormat,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Checks that `value` reads back from its JSON as something with the same JSON.
fn survives_json<T: Serialize + DeserializeOwned + Debug>(value: &T) {
    let json = serde_json::to_value(value).unwrap();
    assert_eq!(serde_json::to_value(T::deserialize(&json).unwrap()).unwrap(), json, "{value:?}");
}

#[test]
fn every_result_survives_json() {
    let start = Puzzle::built_in("mastermind:3x3").unwrap().with_max_guesses(4);
    let solver = Solver::new(start.game()).with_proof(true);
    let solution = solver.solve(&start, Objective::Average).unwrap();
    survives_json(&solution);
    survives_json(&solver.solve(&start.clone().with_max_guesses(2), Objective::Worst).unwrap());
    survives_json(&solution.proof().unwrap().verify().unwrap());
    survives_json(&solver.advise(&start, &AdviceOptions::default()).unwrap());
    survives_json(&solver.evaluate(&start, &[Player::named("minimax")], &EvalOptions::default()).unwrap());
    for by in [By::Entropy, By::Optimal(Objective::Average), By::Safe] {
        let mut options = RankOptions::default();
        options.by = by;
        survives_json(&solver.rank(&start, &options).unwrap());
    }
    let mut hosted = solver.host(&start, Host::Adversary).unwrap();
    hosted.play_by(&Player::named("entropy"), 0).unwrap();
    survives_json(&hosted.record());
    survives_json(&solver.review(hosted.position(), None).unwrap());
    survives_json(&Catalogue::built_in());
}

#[test]
fn trees_and_proofs_survive_as_bytes() {
    let start = Puzzle::built_in("nerdle:5").unwrap();
    let solution = Engine::new().with_proof(true).solve(&start, Objective::Average).unwrap();
    let (tree, proof) = (solution.tree().unwrap(), solution.proof().unwrap().to_bytes());
    assert!(Proof::from_bytes(&proof, None).unwrap().verify().unwrap().is_optimal());
    assert!(!Engine::new().audit(&proof[..proof.len() / 2], None).unwrap().valid);

    let csv = tree.to_bytes(TreeFormat::Csv).unwrap();
    assert_eq!(Tree::from_bytes(&csv, Some(&start)).as_ref(), Ok(tree));
    assert_eq!(Tree::from_bytes(&csv, None).unwrap_err().setting(), Some(Setting::Game));
    let json = Tree::from_bytes(&tree.to_bytes(TreeFormat::Json).unwrap(), None).unwrap();
    assert_eq!((json.stats(), json.puzzle().game().title()), (tree.stats(), Some("nerdle:5")));
}

#[test]
fn a_table_in_memory_makes_a_game_whose_marks_are_values() {
    let mut recipe = Recipe::default();
    recipe.table = Some(Source::new("animals", "name,legs,home\nhen,2,farm\ncow,4,farm\nant,6,wood\n"));
    recipe.compare = vec!["legs=order,home=equal".into()];
    let start = recipe.load().unwrap().puzzle;
    let game = start.game();
    let feedback = game.feedback(game.guess("hen").unwrap(), game.guess("cow").unwrap());
    assert_eq!(
        (game.columns(), game.marks(feedback)),
        (vec!["legs", "home"], vec![Mark::Higher, Mark::Same])
    );
}

#[test]
fn a_game_of_the_size_of_a_built_in_one_does_not_get_its_name_or_its_book() {
    let game = Game::built_in("wordle-2021").unwrap();
    let lookalike = game.with_answers(game.guesses().take(game.answers().len())).unwrap();
    assert_eq!((game.title(), lookalike.title()), (Some("wordle-2021"), None));
    let hurried = Solver::new(&game).with_time_limit(std::time::Duration::ZERO);
    let is_exact = |game: &Game| {
        let start = Puzzle::new(game.clone()).with_max_guesses(6);
        hurried.advise(&start, &AdviceOptions::default()).unwrap().exact
    };
    assert!(is_exact(&game) && !is_exact(&lookalike));
}
