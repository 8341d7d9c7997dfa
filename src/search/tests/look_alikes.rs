//! The least total where nearly all answers look alike, which is where dominance and cores decide it.

use super::*;
use crate::testing::MODES;

#[test]
fn totals_match_brute_force_with_every_shortcut_taken_early() {
    let (uses, mut dominant, mut cores) = (Arc::<Uses>::default(), 0, 0);
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let mode = if rng.bool() { Mode::Normal } else { MODES[seed as usize % 4] };
        let puzzle = Puzzle::new(grid_game(rng, 24, 30)).with_mode(mode);
        let brute_force = &mut BruteForce::new(&puzzle);
        let depth = brute_force.depth();
        for turns in [depth, depth + 2] {
            let mut engine = Engine::new().with_threads(rng.usize(1..=3)).with_proof(true);
            engine.tuning = Tuning::random(rng);
            engine.tuning.uses = uses.clone();
            let solution = engine.solve(&within(&puzzle, turns), Objective::Average).unwrap();
            assert_eq!(
                Some(solution.lower_bound as u64),
                brute_force.total(turns),
                "seed {seed}, {turns} turns"
            );
            let proof = solution.proof().unwrap();
            assert!(proof.verify().unwrap().is_optimal(), "seed {seed}, {turns} turns");
            dominant += proof.lemmas.iter().filter(|lemma| !lemma.dominant.is_empty()).count();
            cores += proof.lemmas.iter().filter(|lemma| lemma.set.is_some()).count();
        }
    }
    assert!(dominant > 0 && cores > 0, "{dominant} lemmas with dominant guesses, and {cores} cores");
    for rule in [Shortcut::Dominance, Shortcut::Focus, Shortcut::Tally, Shortcut::Viable] {
        assert!(uses.of(rule) > 0 || !cfg!(debug_assertions), "brute force never meets {rule:?}");
    }
}

#[test]
fn a_proof_holds_when_only_probes_are_avoided() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let game = grid_game(rng, 24, 30);
        let probe = game.guesses().find(|&guess| !game.is_answer(guess));
        let puzzle = Puzzle::new(game).avoiding(probe);
        let mut engine = Engine::new().with_proof(true);
        engine.tuning = Tuning::random(rng);
        let solution = engine.solve(&puzzle, Objective::Average).unwrap();
        assert!(solution.proof().unwrap().verify().unwrap().is_optimal(), "seed {seed}");
    }
}

/// These games are too large for brute force. One focus lies inside another, and has more than one block of guesses.
#[test]
fn larger_games_give_the_same_tree_with_and_without_the_shortcuts() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let game =
            if seed % 4 == 3 { Game::built_in("mastermind:3x5").unwrap() } else { grid_game(rng, 60, 900) };
        let puzzle = Puzzle::new(game).with_mode(if seed % 4 == 2 { Mode::Hard } else { Mode::Normal });
        let depth = Engine::new().solve(&puzzle, Objective::Worst).unwrap().lower_bound as u32;
        let puzzle = within(&puzzle, depth + rng.u32(..2));
        let (mut with, mut without) = (Engine::new().with_proof(true), Engine::new());
        with.tuning = Tuning::random(rng);
        without.tuning = with.tuning.clone();
        for rule in [Shortcut::Dominance, Shortcut::Focus, Shortcut::Tally, Shortcut::Viable] {
            without.tuning.switch(rule, false);
        }
        let [with, without] =
            [with, without].map(|engine| engine.solve(&puzzle, Objective::Average).unwrap());
        assert_eq!(with.tree(), without.tree(), "seed {seed}");
        assert!(with.proof().unwrap().verify().unwrap().is_optimal(), "seed {seed}");
    }
}
