//! Holds the searches against brute force on small random games, under random settings.

use fastrand::Rng;

use super::*;
use crate::game::{Game, Objective, Puzzle};
use crate::kernel::Kernel;
use crate::testing::{BruteForce, small_puzzle};

/// An engine with random rules switched off, and a random kernel, thread count and table size.
fn random_engine(rng: &mut Rng) -> Engine {
    let memory = rng.choice([20_000, 40_000, usize::MAX / 2]).unwrap();
    let mut engine = Engine::new().with_threads(rng.usize(1..=3)).with_memory(memory).with_proof(true);
    engine.kernel = rng.choice(Kernel::available()).unwrap();
    if rng.bool() {
        engine.pruning = Pruning::from_fn(|| rng.bool());
    }
    engine
}

#[test]
fn the_least_depth_matches_brute_force_and_its_proof_verifies() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = small_puzzle(rng);
        let depth = BruteForce::new(&puzzle).depth();
        let solution = random_engine(rng).solve(&puzzle, Objective::Worst).unwrap();
        assert_eq!((solution.status, solution.lower_bound), (Status::Optimal, depth), "seed {seed}");
        assert_eq!(solution.tree().unwrap().stats().worst(), depth, "seed {seed}");
        assert!(solution.proof().unwrap().verify().unwrap().is_optimal(), "seed {seed}");

        let tight = puzzle.clone().with_max_guesses(puzzle.rows.len() as u32 + depth - 1);
        let solution = random_engine(rng).solve(&tight, Objective::Worst).unwrap();
        assert_eq!((solution.status, solution.lower_bound), (Status::Impossible, depth), "seed {seed}");
        assert!(solution.reason.is_some() && solution.proof().unwrap().verify().is_ok(), "seed {seed}");
    }
}

#[test]
fn each_rule_alone_and_each_rule_missing_gives_the_same_depth() {
    let mut rules = 0;
    Pruning::from_fn(|| {
        rules += 1;
        true
    });
    for seed in 0..60 {
        let puzzle = small_puzzle(&mut Rng::with_seed(seed));
        let depth = BruteForce::new(&puzzle).depth();
        for (rule, alone) in (0..rules).flat_map(|rule| [(rule, true), (rule, false)]) {
            let mut engine = Engine::new().with_threads(1);
            let mut switches = (0..).map(|other| (other == rule) == alone);
            engine.pruning = Pruning::from_fn(|| switches.next().unwrap());
            assert_eq!(engine.solve(&puzzle, Objective::Worst).unwrap().lower_bound, depth, "seed {seed}");
        }
    }
}

/// A change in this count means that the search changed. If that was meant, update it.
#[test]
fn one_thread_visits_the_same_nodes_on_every_kernel() {
    let game = Game::built_in("wordle").unwrap();
    let puzzle = Puzzle::new(game.clone()).with_first(game.guess("fuzzy"));
    for kernel in Kernel::available() {
        let mut engine = Engine::new().with_threads(1);
        engine.kernel = kernel;
        assert_eq!(engine.solve(&puzzle, Objective::Worst).unwrap().nodes, 358_534, "{}", kernel.name());
    }
}

#[test]
fn a_search_that_is_stopped_claims_nothing() {
    let engine = Engine::new().with_time_limit(std::time::Duration::ZERO).with_proof(true);
    let solution = engine.solve(&Puzzle::new(Game::built_in("wordle").unwrap()), Objective::Worst).unwrap();
    assert_eq!(solution.status, Status::Stopped);
    assert!(!solution.proof().unwrap().verify().unwrap().is_optimal());
}
