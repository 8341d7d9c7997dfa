//! What a search that is cut short may claim.

use super::*;
use crate::tuning;

#[test]
fn a_search_that_is_stopped_claims_nothing() {
    let engine = counting_engine(ticking_clock!(), Duration::ZERO).with_proof(true);
    let solution = engine.solve(&Puzzle::new(Game::built_in("wordle").unwrap()), Objective::Worst).unwrap();
    assert_eq!(solution.status, Status::Stopped);
    assert!(!solution.proof().unwrap().verify().unwrap().is_optimal());
}

#[test]
fn wherever_the_time_runs_out_the_optimum_lies_between_the_bounds() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let game = crate::testing::word_game(rng, 3, 12, 150, 100);
        let puzzle = Puzzle::new(game.clone())
            .with_mode(crate::testing::MODES[seed as usize % 4])
            .with_first(game.answers().iter().copied().take(seed as usize % 3 / 2));
        let objective = if seed % 5 == 4 { Objective::Worst } else { Objective::Average };
        let exact = Engine::new().solve(&puzzle, objective).unwrap();
        let stopped = stopped_runs(&puzzle, objective, ticking_clock!(), &exact);
        assert!(stopped > 0, "seed {seed}");
    }
}

#[test]
fn a_game_whose_search_begins_with_a_sample_of_the_openers_keeps_its_bounds_and_its_tree() {
    let game = crate::testing::word_game(&mut Rng::with_seed(0), 5, 14, tuning::SLOW_ANSWERS + 50, 0);
    let puzzle = Puzzle::new(game);
    assert!(puzzle.candidates().len() >= tuning::SLOW_ANSWERS);
    let exact = Engine::new().solve(&puzzle, Objective::Average).unwrap();
    assert!(stopped_runs(&puzzle, Objective::Average, ticking_clock!(), &exact) > 0);
}

/// Solves `puzzle` with ever more work, holds each result against the `exact` one, and counts those that were cut short.
#[track_caller]
pub fn stopped_runs(
    puzzle: &Puzzle,
    objective: Objective,
    clock: fn() -> Duration,
    exact: &Solution,
) -> usize {
    let limits = (0..).map(|step| Duration::from_millis((1 << (2 * step)) - 1));
    let runs =
        limits.map(|limit| counting_engine(clock, limit).with_proof(true).solve(puzzle, objective).unwrap());
    let is_stopped = |solution: &Solution| {
        assert!((solution.lower_bound..=solution.upper_bound.unwrap()).contains(&exact.lower_bound));
        let audit = solution.proof().unwrap().verify().unwrap();
        assert!(audit.tree().is_some() && u128::from(audit.lower_bound.unwrap()) <= solution.lower_bound);
        solution.status == Status::Stopped
    };
    let stopped = runs.take_while(is_stopped).count();
    let ample = counting_engine(clock, Duration::from_secs(1 << 30)).solve(puzzle, objective).unwrap();
    assert_eq!(ample.tree(), exact.tree());
    stopped
}
