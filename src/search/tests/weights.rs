//! The same for weights, losses and avoided guesses.

use super::stops::stopped_runs;
use super::*;
use crate::analysis::AdviceOptions;
use crate::testing::{MODES, avoiding, word_game};

/// A small puzzle that may have weights, and may avoid some guesses.
pub fn varied_puzzle(rng: &mut Rng) -> Puzzle {
    let puzzle = any_puzzle(rng);
    let puzzle = if rng.u8(..4) > 0 { weighed(rng, puzzle) } else { puzzle };
    if rng.u8(..3) == 0 { avoiding(rng, puzzle) } else { puzzle }
}

/// Checks the proof of `solution` as a file, and that it cannot claim one more.
#[track_caller]
pub fn check_proof(solution: &Solution, seed: u64) {
    let proof = solution.proof().unwrap();
    let verdict = crate::Proof::from_bytes(&proof.to_bytes(), None).and_then(|proof| proof.verify());
    assert_eq!(verdict.map(|verdict| verdict.is_optimal()), Ok(solution.tree().is_some()), "seed {seed}");
    if solution.tree().is_some() {
        let mut greedy = crate::Proof { lower_bound: proof.lower_bound + 1, ..proof.clone() };
        assert!(greedy.verify().is_err(), "seed {seed}");
        for &number in &proof.root {
            greedy.lemmas[number - proof.kept].cost.iter_mut().for_each(|cost| *cost += 1);
        }
        assert!(greedy.verify().is_err(), "seed {seed}");
    }
}

#[test]
fn the_least_weighted_total_matches_brute_force_at_every_limit() {
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = varied_puzzle(rng);
        let brute_force = &mut BruteForce::new(&puzzle);
        let (depth, plenty) = (brute_force.depth(), puzzle.candidates().len() as u32 + 2);
        let limited = [depth - 1, depth, depth + 1].map(|turns| (turns, within(&puzzle, turns)));
        for (turns, limited) in limited.into_iter().chain([(plenty, puzzle.clone())]) {
            let solution = random_engine(rng).solve(&limited, Objective::Average).unwrap();
            let found = solution.tree().map(|tree| (tree.value(Objective::Average), tree.depth()));
            assert_eq!(found, brute_force.optimum(turns), "seed {seed}, {turns} turns");
            check_proof(&solution, seed);
        }
    }
}

#[test]
fn the_least_loss_matches_brute_force_at_every_limit() {
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = varied_puzzle(rng);
        for limited in (0..=BruteForce::new(&puzzle).depth()).map(|turns| within(&puzzle, turns)) {
            let (solution, lost) = (
                random_engine(rng).solve(&limited, Objective::Losses).unwrap(),
                BruteForce::losses(&limited),
            );
            let found = (
                solution.status,
                solution.lower_bound as u64,
                solution.figures.as_ref().unwrap().lost_weight.unwrap() as u64,
            );
            assert_eq!(found, (Status::Optimal, lost, lost), "seed {seed}, limit {:?}", limited.limit);
            check_proof(&solution, seed);
        }
    }
}

#[test]
fn the_least_depth_with_avoided_probes_matches_brute_force() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = varied_puzzle(rng);
        let puzzle = avoiding(rng, puzzle);
        let solution = random_engine(rng).solve(&puzzle, Objective::Worst).unwrap();
        assert_eq!(solution.lower_bound as u32, BruteForce::new(&puzzle).depth(), "seed {seed}");
        check_proof(&solution, seed);
    }
}

#[test]
fn rankings_and_hints_have_the_costs_of_brute_force() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = varied_puzzle(rng).with_first([]);
        let (game, depth) = (&puzzle.game, BruteForce::new(&puzzle).depth());
        let objective = if rng.bool() { Objective::Average } else { Objective::Losses };
        let turns = if objective == Objective::Average { depth } else { rng.u32(1..=depth) };
        let (puzzle, set) = (within(&puzzle, turns), puzzle.candidates());
        let cost_after = |guess| match puzzle.clone().with_first([guess]) {
            opened if objective == Objective::Losses => Some(BruteForce::losses(&opened)),
            opened => BruteForce::new(&opened).total(turns),
        };
        let splits = |guess| {
            set.contains(&guess)
                || set.iter().any(|&answer| game.feedback(guess, answer) != game.feedback(guess, set[0]))
        };
        let mut costs: Vec<u64> = game
            .guesses()
            .filter(|&guess| puzzle.offers(&[], guess) && splits(guess))
            .filter_map(cost_after)
            .collect();
        costs.sort_unstable();
        costs.truncate(if set.len() > 1 { 3 } else { 1 });

        let solver = random_engine(rng).solver(game);
        let ranking = solver
            .rank(&puzzle, &RankOptions { by: By::Optimal(objective), top: 3, ..RankOptions::default() })
            .unwrap();
        let found: Vec<u64> = ranking
            .rows
            .iter()
            .map(|row| cost_after(game.guess(&row.guesses[0]).unwrap()).unwrap())
            .collect();
        assert_eq!(found, costs, "seed {seed}");
        let advice = solver
            .advise(&puzzle, &AdviceOptions { minimize: objective, ..AdviceOptions::default() })
            .unwrap();
        assert_eq!(
            (advice.exact, cost_after(game.guess(&advice.best.unwrap()).unwrap())),
            (true, Some(costs[0])),
            "seed {seed}"
        );
    }
}

#[test]
fn merged_shards_give_the_tree_of_a_single_run_by_weight_and_by_losses() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, of, mut engine) = (varied_puzzle(rng), rng.u32(1..=3), Engine::new());
        engine.tuning.recorded_answers = 3;
        let (puzzle, objective) = if seed % 2 == 0 {
            (within(&puzzle, 3), Objective::Losses)
        } else {
            (puzzle, Objective::Average)
        };
        let run = |number| {
            let path = folder.path().join(format!("{seed}-{number}"));
            let solver = engine.solver(&puzzle.game).with_checkpoint(&path, Some(Shard { number, of }));
            assert_eq!(solver.solve(&puzzle, objective).unwrap().status, Status::Partial);
            path
        };
        let solution =
            engine.solver(&puzzle.game).with_proof(true).resume(&merged((1..=of).map(run))).unwrap();
        assert_eq!(solution.tree(), engine.solve(&puzzle, objective).unwrap().tree(), "seed {seed}");
        check_proof(&solution, seed);
    }
}

/// These are large enough for the vector kernels and the surveys in batches. The checker is the judge.
#[test]
fn middling_games_give_one_verified_tree_by_weight_and_by_losses() {
    for seed in 0..8 {
        let rng = &mut Rng::with_seed(seed);
        let plain = match seed {
            0 => Puzzle::built_in("mastermind:3x5").unwrap(),
            1 => Puzzle::new(word_game(rng, 7, 4, 150, 100)),
            _ => Puzzle::new(word_game(rng, 4, 16, 200, 700)).with_mode(MODES[seed as usize % 4]),
        };
        let uneven = Puzzle {
            game: plain.game.with_weights(|_| rng.u64(1..=1000).pow(seed as u32 % 3 + 1)).unwrap(),
            ..plain.clone()
        };
        for (puzzle, objective) in [
            (within(&plain, 3), Objective::Losses),
            (within(&uneven, 3), Objective::Losses),
            (uneven, Objective::Average),
        ] {
            let usual = Engine::new().with_proof(true).solve(&puzzle, objective).unwrap();
            assert!(usual.proof().unwrap().verify().unwrap().is_optimal(), "seed {seed}");
            let mut other = Engine::new().with_threads(3).with_memory(4_000_000);
            [Shortcut::Batch, Shortcut::Dominance]
                .into_iter()
                .for_each(|rule| other.tuning.switch(rule, false));
            assert_eq!(other.solve(&puzzle, objective).unwrap().tree(), usual.tree(), "seed {seed}");
        }
    }
}

#[test]
fn wherever_the_time_runs_out_the_least_cost_lies_between_the_bounds() {
    for seed in 0..8 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = Puzzle::new(word_game(rng, 3, 12, 100, 60)).with_mode(MODES[seed as usize / 2]);
        let puzzle = weighed(rng, puzzle);
        let (puzzle, objective) = if seed % 2 == 0 {
            (within(&puzzle, 3), Objective::Losses)
        } else {
            (puzzle, Objective::Average)
        };
        let (exact, unsearched) =
            (Engine::new().solve(&puzzle, objective).unwrap(), unsearched(&puzzle, objective));
        assert!(
            unsearched.lower_bound <= exact.lower_bound && unsearched.proof().unwrap().verify().is_ok(),
            "seed {seed}"
        );
        assert!(stopped_runs(&puzzle, objective, ticking_clock!(), &exact) > 0, "seed {seed}");
    }
}

/// So many answers with so few feedbacks are a large position, whose classes a weighted search surveys in batches.
#[test]
fn batches_without_weights_keep_the_least_weighted_total() {
    let rng = &mut Rng::with_seed(3);
    let game = word_game(rng, 3, 9, 300, 500);
    let puzzle = Puzzle::new(game.with_weights(|_| rng.u64(5..=9)).unwrap());
    let (mut with, mut without) = (Engine::new().with_proof(true), Engine::new());
    with.tuning.batch_sweeps = 1;
    without.tuning.switch(Shortcut::Batch, false);
    let solution = with.solve(&puzzle, Objective::Average).unwrap();
    assert!(with.tuning.uses.of(Shortcut::Batch) > 0 || !cfg!(debug_assertions));
    assert!(solution.proof().unwrap().verify().unwrap().is_optimal());
    assert_eq!(solution.tree(), without.solve(&puzzle, Objective::Average).unwrap().tree());
}
