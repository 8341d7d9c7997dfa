//! The same for second aims: the total within the least depth, losses within a limit, and safe pairs.

use fastrand::Rng;

use super::stops::stopped_runs;
use super::weights::{check_proof, varied_puzzle};
use super::{counting_engine, merged, random_engine, within};
use crate::testing::{BruteForce, MODES, any_puzzle, ticking_clock, word_game};
use crate::{By, Engine, Guess, Objective, Proof, Puzzle, RankOptions, Ranking, Shard, Status};

const BOTH: Objective = Objective::WorstThenAverage;

/// `puzzle` with `turns` guesses left, of which the last few are `spare`.
fn capped(puzzle: &Puzzle, turns: u32, spare: u32) -> Puzzle {
    let limited = within(puzzle, turns);
    limited.clone().with_within(limited.limit.unwrap().saturating_sub(spare)).unwrap()
}

#[test]
fn the_least_total_within_the_least_depth_matches_brute_force_and_one_proof_has_both() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = varied_puzzle(rng);
        let depth = BruteForce::new(&puzzle).depth();
        let total = BruteForce::new(&puzzle).total(depth);

        let solution = random_engine(rng).solve(&puzzle, BOTH).unwrap();
        let tree = solution.tree().unwrap();
        assert_eq!((solution.status, solution.least_worst), (Status::Optimal, Some(depth)), "seed {seed}");
        assert_eq!((tree.depth(), Some(tree.value(BOTH))), (depth, total), "seed {seed}");
        check_proof(&solution, seed);
        let deeper = Proof { least_worst: Some(depth + 1), ..solution.proof().unwrap().clone() };
        assert!(deeper.verify().is_err(), "seed {seed}");

        // So small a game gets the same total without being asked.
        let plain = random_engine(rng).solve(&puzzle, Objective::Worst).unwrap();
        assert_eq!(Some(plain.tree().unwrap().value(BOTH)), total, "seed {seed}");
    }
}

#[test]
fn the_least_loss_within_a_limit_matches_brute_force() {
    let mut were_bound = 0;
    for seed in 0..1200 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = varied_puzzle(rng);
        let depth = BruteForce::new(&puzzle).depth();
        for (turns, spare) in [(depth - 1, 1), (depth, 0), (depth, 1), (depth, 2), (depth, 3), (depth + 1, 2)]
        {
            let capped = capped(&puzzle, turns, spare);
            let (solution, lost) =
                (random_engine(rng).solve(&capped, Objective::Losses).unwrap(), BruteForce::late(&capped));
            assert_eq!(
                solution.tree().map(|tree| tree.value(Objective::Losses)),
                lost,
                "seed {seed}, {turns} and {spare}"
            );
            assert_eq!(solution.status, if lost.is_some() { Status::Optimal } else { Status::Impossible });
            check_proof(&solution, seed);
            were_bound +=
                usize::from(lost > Some(BruteForce::losses(&within(&puzzle, capped.timely_turns()))));
        }
    }
    assert!(were_bound > 50, "the limit matters in only {were_bound}");
}

/// The checker is the judge.
#[test]
fn middling_games_have_second_aims_proven_wherever_the_time_runs_out() {
    for seed in 0..4 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = Puzzle::new(word_game(rng, 3, 12, 100, 60)).with_mode(MODES[seed as usize]);
        let both = Engine::new().with_proof(true).solve(&puzzle, BOTH).unwrap();
        check_proof(&both, seed);
        let (clock, depth) = (ticking_clock!(), both.least_worst.unwrap());
        for step in 0..8 {
            let limit = std::time::Duration::from_millis(1 << (2 * step));
            let stopped = counting_engine(clock, limit).with_proof(true).solve(&puzzle, BOTH).unwrap();
            let least = if stopped.minimize == BOTH { both.lower_bound } else { depth.into() };
            assert_eq!(stopped.least_worst, (stopped.minimize == BOTH).then_some(depth));
            assert!((stopped.lower_bound..=stopped.upper_bound.unwrap()).contains(&least), "seed {seed}");
            assert!(
                stopped.status == Status::Stopped || stopped.upper_bound == both.upper_bound,
                "seed {seed}"
            );
            assert!(stopped.proof().unwrap().verify().unwrap().tree().is_some(), "seed {seed}");
        }

        let capped = capped(&puzzle, depth, depth - 3);
        let fewest = Engine::new().with_proof(true).solve(&capped, Objective::Losses).unwrap();
        check_proof(&fewest, seed);
        let start = both.tree().unwrap();
        assert_eq!(
            Engine::new().solver(&puzzle.game).improve(&capped, Objective::Losses, start).unwrap().tree(),
            fewest.tree()
        );
        let loose = self::capped(&puzzle, depth + 9, depth + 6);
        let exact = Engine::new().solve(&loose, Objective::Losses).unwrap();
        assert!(stopped_runs(&loose, Objective::Losses, ticking_clock!(), &exact) > 0, "seed {seed}");
    }
}

#[test]
fn merged_shards_give_the_tree_of_a_single_run_for_second_aims() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, of, mut engine) = (varied_puzzle(rng), rng.u32(1..=3), Engine::new());
        engine.tuning.recorded_answers = 3;
        let depth = BruteForce::new(&puzzle).depth();
        let (puzzle, objective) =
            if seed % 2 == 0 { (capped(&puzzle, depth, 1), Objective::Losses) } else { (puzzle, BOTH) };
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

#[test]
fn the_safe_pairs_match_brute_force_whole_and_in_shards() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = any_puzzle(rng).with_first([]);
        let turns = BruteForce::new(&puzzle).depth() + rng.u32(..2);
        let (game, limited, legal) = (&puzzle.game, &within(&puzzle, turns), puzzle.legal_guesses());
        let pairs = legal.iter().flat_map(|&a| legal.iter().filter(move |&&b| a < b).map(move |&b| [a, b]));
        let is_safe =
            |pair: &[Guess; 2]| BruteForce::new(&puzzle.clone().with_first(*pair)).total(turns).is_some();
        let wanted: Vec<Vec<String>> = pairs.filter(is_safe).map(|pair| game.names(&pair)).collect();
        if legal.len() < 2 {
            continue;
        }

        let options = |top| RankOptions { by: By::Safe, words: 2, top, ..RankOptions::default() };
        let listed = |ranking: Ranking| Vec::from_iter(ranking.rows.into_iter().map(|row| row.guesses));
        let all = listed(random_engine(rng).solver(game).rank(limited, &options(usize::MAX)).unwrap());
        assert!(all.len() == wanted.len() && all.iter().all(|pair| wanted.contains(pair)), "seed {seed}");

        let run = |number| {
            let path = folder.path().join(format!("{seed}-{number}"));
            let solver = Engine::new().solver(game).with_checkpoint(&path, Some(Shard { number, of: 2 }));
            solver.rank(limited, &options(3)).map(|_| path).unwrap()
        };
        let joined = listed(Engine::new().solver(game).resume_ranking(&merged((1..=2).map(run))).unwrap());
        assert!(all.starts_with(&joined) && joined.len() >= all.len().min(3), "seed {seed}");
    }
}
