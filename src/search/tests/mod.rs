//! Holds the searches against brute force on small random games, under random settings.

mod aims;
mod floor;
mod look_alikes;
mod pieces;
mod stops;
mod weights;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::analysis::{By, Engine, RankOptions, Ranking};
use crate::game::{Game, Guess, Mode, NO_LIMIT, Objective, Puzzle};
use crate::kernel::Kernel;
use crate::store::Checkpoint;
use crate::testing::{BruteForce, any_puzzle, grid_game, ticking_clock, weighed};
use crate::tuning::Uses;

/// An engine with random thresholds and rules, and a random kernel, thread count and table size.
fn random_engine(rng: &mut Rng) -> Engine {
    let memory = rng.choice([20_000, 40_000, usize::MAX / 2]).unwrap();
    let mut engine = Engine::new().with_threads(rng.usize(1..=3)).with_memory(memory).with_proof(true);
    (engine.kernel, engine.tuning) = (rng.choice(Kernel::available()).unwrap(), Tuning::random(rng));
    if rng.bool() {
        Shortcut::ALL.iter().for_each(|&rule| engine.tuning.switch(rule, rng.bool()));
    }
    // Without cores, the proof of a long game grows past what a tiny memory allows.
    if engine.tuning.has(Shortcut::Cores) { engine } else { engine.with_memory(usize::MAX / 2) }
}

/// An engine that stops once it has read a [`ticking_clock`] as often as `limit` has milliseconds.
fn counting_engine(clock: fn() -> Duration, limit: Duration) -> Engine {
    Engine::new().with_threads(1).with_clock(clock).with_time_limit(limit)
}

/// `puzzle` with `turns` guesses left.
fn within(puzzle: &Puzzle, turns: u32) -> Puzzle {
    puzzle.clone().with_max_guesses(puzzle.rows.len() as u32 + turns)
}

#[test]
fn the_least_depth_matches_brute_force_and_its_proof_verifies() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = any_puzzle(rng);
        let depth = BruteForce::new(&puzzle).depth();
        let solution = random_engine(rng).solve(&puzzle, Objective::Worst).unwrap();
        assert_eq!((solution.status, solution.lower_bound as u32), (Status::Optimal, depth), "seed {seed}");
        assert_eq!(solution.tree().unwrap().stats().worst(), depth, "seed {seed}");
        assert!(solution.proof().unwrap().verify().unwrap().is_optimal(), "seed {seed}");

        let tight = within(&puzzle, depth - 1);
        let solution = random_engine(rng).solve(&tight, Objective::Worst).unwrap();
        assert_eq!(
            (solution.status, solution.lower_bound as u32),
            (Status::Impossible, depth),
            "seed {seed}"
        );
        assert!(solution.reason.is_some() && solution.proof().unwrap().verify().is_ok(), "seed {seed}");
    }
}

/// The restricted modes have rules of their own: packs, and in hard mode cores that serve other guesses' pools.
#[test]
fn restricted_depths_match_brute_force_and_their_trees_are_the_same_under_all_settings() {
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let mode = [Mode::Hard, Mode::Strict, Mode::Hard, Mode::Candidates][seed as usize % 4];
        let puzzle = Puzzle::new(crate::testing::clustered_game(rng)).with_mode(mode);
        let solution = random_engine(rng).solve(&puzzle, Objective::Worst).unwrap();
        assert_eq!(solution.lower_bound as u32, BruteForce::new(&puzzle).depth(), "seed {seed}");
        assert!(solution.proof().unwrap().verify().unwrap().is_optimal(), "seed {seed}");
        assert_eq!(
            random_engine(rng).solve(&puzzle, Objective::Worst).unwrap().tree(),
            solution.tree(),
            "seed {seed}"
        );
    }
}

#[test]
fn each_rule_alone_and_each_rule_missing_gives_the_same_optima() {
    let (with_all, without_own) =
        (Arc::<Uses>::default(), Shortcut::ALL.iter().map(|_| Arc::<Uses>::default()));
    let without_own: Vec<_> = without_own.collect();
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = match seed % 10 {
            4 | 9 => Puzzle::new(grid_game(rng, 20, 20)),
            7 => Puzzle::new(crate::testing::plain_table(rng, 14, 2, 8)),
            _ => any_puzzle(rng),
        };
        let (depth, tuning) = (BruteForce::new(&puzzle).depth(), Tuning::random(rng));
        let total = BruteForce::new(&puzzle).total(depth).unwrap();
        let (uneven, short) =
            (weighed(rng, within(&puzzle, depth)), weighed(rng, within(&puzzle, depth - 1)));
        let (cost, lost) = (BruteForce::new(&uneven).total(depth).unwrap(), BruteForce::losses(&short));
        let check = |is_on: &dyn Fn(Shortcut) -> bool, uses: Option<&Arc<Uses>>| {
            let mut engine = Engine::new().with_threads(1);
            engine.tuning = tuning.clone();
            engine.tuning.uses = uses.cloned().unwrap_or_default();
            Shortcut::ALL.iter().for_each(|&rule| engine.tuning.switch(rule, is_on(rule)));
            assert_eq!(
                engine.solve(&puzzle, Objective::Worst).unwrap().lower_bound as u32,
                depth,
                "seed {seed}"
            );
            let tight = within(&puzzle, depth);
            assert_eq!(
                engine.solve(&tight, Objective::Average).unwrap().lower_bound as u64,
                total,
                "seed {seed}"
            );
            assert_eq!(
                engine.solve(&uneven, Objective::Average).unwrap().lower_bound as u64,
                cost,
                "seed {seed}"
            );
            assert_eq!(
                engine.solve(&short, Objective::Losses).unwrap().lower_bound as u64,
                lost,
                "seed {seed}"
            );
        };
        check(&|_| true, Some(&with_all));
        for (&rule, uses) in
            Shortcut::ALL.iter().zip(&without_own).filter(|(rule, _)| !Shortcut::OF_BOARDS.contains(rule))
        {
            check(&|other| other == rule, None);
            check(&|other| other != rule, Some(uses));
        }
    }
    for (&rule, uses) in
        Shortcut::ALL.iter().zip(&without_own).filter(|(rule, _)| !Shortcut::OF_BOARDS.contains(rule))
    {
        // Only builds with debug assertions count the uses.
        assert!(with_all.of(rule) > 0 || !cfg!(debug_assertions), "brute force never meets {rule:?}");
        assert_eq!(uses.of(rule), 0, "{rule:?} is used although it is switched off");
    }
}

/// The guesses of a finished ranking by safety, in list order.
fn safe_openers(game: &Game, ranking: Ranking) -> Vec<Guess> {
    assert_eq!(ranking.safety.unwrap().undecided, 0);
    let mut safe: Vec<Guess> = ranking.rows.iter().map(|row| game.guess(&row.guesses[0]).unwrap()).collect();
    safe.sort_unstable();
    safe
}

fn merged(paths: impl Iterator<Item = PathBuf>) -> Checkpoint {
    Checkpoint::merge(
        paths.map(|path| (path.display().to_string(), Checkpoint::read(path).unwrap())).collect(),
    )
    .unwrap()
}

#[test]
fn the_safe_openers_match_brute_force_whole_and_in_shards() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = any_puzzle(rng);
        let turns =
            BruteForce::new(&puzzle).depth() + rng.choice([0, 0, 1, 2]).unwrap() - 1 + u32::from(rng.bool());
        let is_safe = |&guess: &Guess| {
            let opened = puzzle.clone().with_first([&puzzle.first[..], &[guess]].concat());
            puzzle.allows(&[], guess) && BruteForce::new(&opened).total(turns).is_some()
        };
        let wanted: Vec<Guess> = puzzle.game.guesses().filter(is_safe).collect();
        let (game, limited) = (&puzzle.game, &within(&puzzle, turns));
        let options = &RankOptions { by: By::Safe, top: usize::MAX, ..RankOptions::default() };
        let whole = random_engine(rng).solver(game).rank(limited, options).unwrap();
        assert_eq!(safe_openers(game, whole), wanted, "seed {seed}");

        let run = |number| {
            let path = folder.path().join(format!("{seed}-{number}"));
            let solver =
                random_engine(rng).solver(game).with_checkpoint(&path, Some(Shard { number, of: 2 }));
            safe_openers(game, solver.rank(limited, options).unwrap());
            path
        };
        let without_time = Engine::new().with_time_limit(Duration::ZERO).solver(game);
        let joined = without_time.resume_ranking(&merged((1..=2).map(run))).unwrap();
        assert_eq!(safe_openers(game, joined), wanted, "seed {seed}");
    }
}

/// Games that counting alone settles, with far more turns than any search could go through.
#[test]
fn twins_and_higher_or_lower_are_proven_by_counting() {
    let names = |count: usize| (0..count).map(|number| number.to_string());
    let games = [
        (Game::from_rule(names(120), |_, _| 0), 120),
        (Game::from_rule(names(300), |guess, secret| u32::from(secret > guess)), 9),
        // Groups of 50, 50 and 20, in which the first guess can only start on one of the large ones.
        (Game::from_rule(names(120), |guess, secret| u32::from(guess / 50 == secret / 50)), 51),
        // The last of 24 groups of six may be tried last.
        (Game::from_rule(names(144), |guess, secret| u32::from(guess / 6 == secret / 6)), 29),
    ];
    for (game, depth) in games {
        for mode in [Mode::Normal, Mode::Candidates] {
            let puzzle = Puzzle::new(game.clone().unwrap()).with_mode(mode);
            let solution = Engine::new().with_proof(true).solve(&puzzle, Objective::Worst).unwrap();
            assert_eq!(solution.lower_bound as u32, depth, "{mode}");
            assert!(solution.proof().unwrap().verify().unwrap().is_optimal(), "{mode}");
        }
    }
}

#[test]
fn a_run_in_slices_keeps_its_openers_and_ends_on_the_tree_of_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut were_kept = false;
    for seed in 0..6 {
        let rng = &mut Rng::with_seed(seed);
        let game = crate::testing::word_game(rng, 3, 14, 400, 200);
        let puzzle = Puzzle::new(game).with_mode(crate::testing::MODES[1 + seed as usize % 3]);
        let (path, job) = (folder.path().join(seed.to_string()), Job::solving(&puzzle, Objective::Worst));
        let slice = |step| {
            let journal = Journal::at(&path, job.clone()).unwrap();
            were_kept |= journal.earlier.ledger.0.values().any(|decided| !decided.refuted.is_empty());
            let limit = Duration::from_millis(3).mul_f64(1.2_f64.powi(step));
            counting_engine(ticking_clock!(), limit).solver(&puzzle.game).solve_from(&journal).unwrap()
        };
        let sliced = (0..).map(slice).find(|solution| solution.status == Status::Optimal).unwrap();
        assert_eq!(
            sliced.tree(),
            Engine::new().solve(&puzzle, Objective::Worst).unwrap().tree(),
            "seed {seed}"
        );
        let proven = Engine::new()
            .with_proof(true)
            .solver(&puzzle.game)
            .resume(&Checkpoint::read(&path).unwrap())
            .unwrap();
        assert!(proven.proof().unwrap().verify().unwrap().is_optimal(), "seed {seed}");
    }
    assert!(were_kept);
}

#[test]
fn a_checkpoint_whose_bound_is_false_is_refused() {
    let puzzle = Puzzle::new(Game::built_in("mastermind:3x3").unwrap());
    let refusal = |objective, earlier| {
        let forged = Journal { earlier, ..Journal::new(Job::solving(&puzzle, objective)) };
        Engine::new().solver(&puzzle.game).solve_from(&forged).unwrap_err().to_string()
    };
    assert!(
        refusal(Objective::Worst, Record { depths: vec![9], ..Record::default() }).contains("a tree beats")
    );
    assert!(
        refusal(Objective::Average, Record { totals: vec![9999], ..Record::default() })
            .contains("cannot reproduce")
    );
}

/// A change in this count means that the search changed. If that was meant, update it.
#[test]
fn one_thread_visits_the_same_nodes_on_every_kernel() {
    let puzzle = Puzzle::new(crate::testing::word_game(&mut Rng::with_seed(0), 4, 16, 400, 700));
    for kernel in Kernel::available() {
        // With a clock that stands still, the head start never ends.
        let mut engine = Engine::new().with_threads(1).with_clock(Duration::default);
        engine.kernel = kernel;
        assert_eq!(engine.solve(&puzzle, Objective::Worst).unwrap().nodes, 13_507, "{}", kernel.name());
    }
}

#[test]
fn the_least_total_matches_brute_force_at_every_limit_and_its_proof_verifies() {
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = any_puzzle(rng);
        let brute_force = &mut BruteForce::new(&puzzle);
        let (depth, plenty) = (brute_force.depth(), puzzle.candidates().len() as u32 + 2);
        for (turns, limited) in [depth - 1, depth, depth + 1]
            .map(|turns| (turns, within(&puzzle, turns)))
            .into_iter()
            .chain([(plenty, puzzle.clone())])
        {
            let solution = random_engine(rng).solve(&limited, Objective::Average).unwrap();
            let found = solution.tree().map(|tree| (tree.value(Objective::Average), tree.stats().worst()));
            assert_eq!(found, brute_force.optimum(turns), "seed {seed}, {turns} turns");
            assert_eq!(solution.status, if found.is_some() { Status::Optimal } else { Status::Impossible });
            assert_eq!(
                solution.proof().unwrap().verify().unwrap().is_optimal(),
                found.is_some(),
                "seed {seed}"
            );
        }
    }
}

/// These games are too large for brute force, and large enough for the rules that need many
/// openers or large classes. The checker is the judge.
#[test]
fn middling_games_give_one_verified_tree_under_all_settings() {
    for seed in 0..8 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = match seed {
            0 => Puzzle::new(Game::built_in("mastermind:3x5").unwrap()),
            1 => Puzzle::new(Game::built_in("mastermind:4x4").unwrap()).with_mode(Mode::Strict),
            2 => Puzzle::new(crate::testing::word_game(rng, 7, 4, 300, 100)),
            _ => Puzzle::new(crate::testing::word_game(rng, 4, 16, 200, 700))
                .with_mode(crate::testing::MODES[seed as usize % 4]),
        };
        for objective in [Objective::Worst, Objective::Average] {
            let usual = Engine::new().with_proof(true).solve(&puzzle, objective).unwrap();
            assert!(usual.proof().unwrap().verify().unwrap().is_optimal(), "seed {seed}");
            let mut other = Engine::new().with_threads(3).with_memory(2_000_000);
            other.kernel = rng.choice(Kernel::available()).unwrap();
            other.tuning.switch(Shortcut::Batch, false);
            assert_eq!(other.solve(&puzzle, objective).unwrap().tree(), usual.tree(), "seed {seed}");
        }
    }
}

/// With so few replies, most sets have more answers than twice their branches.
#[test]
fn bounds_by_the_sizes_of_classes_keep_the_optimum_of_brute_force() {
    let mut engine = Engine::new().with_threads(1).with_proof(true);
    engine.tuning.tallied_answers = 3;
    let names: Vec<String> = (0..24).map(|number| number.to_string()).collect();
    for seed in 0..60 {
        let (rng, replies) = (&mut Rng::with_seed(seed), 2 + seed as u32 % 3);
        let cells: Vec<u32> = (0..24 * 16).map(|_| rng.u32(..replies).min(rng.u32(..=replies))).collect();
        let puzzle = Puzzle::new(Game::from_matrix(&names, &names[..16], &names, cells).unwrap());
        let brute_force = &mut BruteForce::new(&puzzle);
        let turns = brute_force.depth() + rng.u32(..3);
        engine.kernel = rng.choice(Kernel::available()).unwrap();
        let solution = engine.solve(&within(&puzzle, turns), Objective::Average).unwrap();
        assert_eq!(Some(solution.lower_bound as u64), brute_force.total(turns), "seed {seed}");
        assert!(solution.proof().unwrap().verify().unwrap().is_optimal(), "seed {seed}");
    }
    assert!(engine.tuning.uses.of(Shortcut::Tally) > 0 || !cfg!(debug_assertions));
}

#[test]
fn merged_shards_give_the_tree_of_a_single_run() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, of) = (any_puzzle(rng), rng.u32(1..=4));
        let objective = if seed % 3 == 0 { Objective::Worst } else { Objective::Average };
        let run = |number| {
            let path = folder.path().join(format!("{seed}-{number}"));
            let solver =
                Engine::new().solver(&puzzle.game).with_checkpoint(&path, Some(Shard { number, of }));
            assert_eq!(solver.solve(&puzzle, objective).unwrap().status, Status::Partial);
            path
        };
        let solution =
            Engine::new().with_proof(true).solver(&puzzle.game).resume(&merged((1..=of).map(run))).unwrap();
        assert_eq!(solution.tree(), Engine::new().solve(&puzzle, objective).unwrap().tree(), "seed {seed}");
        assert!(solution.proof().unwrap().verify().unwrap().is_optimal(), "seed {seed}");
    }
}

#[test]
fn the_prover_notices_the_gap_that_a_false_bound_leaves() {
    let puzzle = Puzzle::new(Game::built_in("mastermind:4x4").unwrap());
    let matrix = &SearchMatrix::new(&puzzle, Kernel::best(), crate::matrix::Allowance::UNLIMITED).unwrap();
    let context =
        Context { matrix, watch: &Watch::default(), tuning: &Tuning::default(), spare_memory: 1 << 30 };
    let (searches, starts) = (Searches::new(context), Start::all(matrix, &puzzle));
    let search = searches.sums(context, Objective::Average, &starts);
    let prove = |cost| {
        let goal = sums::prove::Goal { start: &starts[0], cost, only: None, earlier: &[] };
        search.prove(&[goal], NO_LIMIT, &Default::default()).map(drop)
    };
    assert!(prove(905).is_ok());
    assert!(prove(906).unwrap_err().to_string().contains("the proof has a gap"));
}

#[test]
fn what_a_call_gives_whose_search_cannot_begin_is_true() {
    for seed in 0..300 {
        let puzzle = any_puzzle(&mut Rng::with_seed(seed));
        for objective in [Objective::Worst, Objective::Average] {
            let solution = unsearched(&puzzle, objective);
            let verdict = solution.proof().unwrap().verify().unwrap();
            assert!(verdict.tree().is_some(), "seed {seed}");
            assert_eq!(verdict.is_optimal(), solution.status == Status::Optimal, "seed {seed}");
        }
    }
}

fn unsearched(puzzle: &Puzzle, objective: Objective) -> Solution {
    counted::solution(
        &Journal::new(Job::solving(puzzle, objective)),
        &Incumbent::new(puzzle, objective),
        true,
    )
}

#[test]
fn tables_that_only_match_or_differ_have_the_depth_of_brute_force() {
    let mut evasive = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (rows, columns, values) = (rng.usize(6..16), rng.usize(1..=3), rng.u8(3..=7));
        let puzzle = Puzzle::new(crate::testing::plain_table(rng, rows, columns, values));
        let puzzle = puzzle.with_mode(rng.choice([Mode::Normal, Mode::Candidates]).unwrap());
        let solution = random_engine(rng).solve(&puzzle, Objective::Worst).unwrap();
        assert_eq!(solution.lower_bound as u32, BruteForce::new(&puzzle).depth(), "seed {seed}");
        let proof = solution.proof().unwrap();
        assert!(proof.verify().unwrap().is_optimal(), "seed {seed}");
        if proof.root.iter().any(|&root| proof.lemmas[root].evasive) {
            let mut forged = crate::Proof { lower_bound: proof.lower_bound + 1, ..proof.clone() };
            forged.lemmas[proof.root[0]].turns = Some(proof.lower_bound as u32);
            assert!(forged.verify().is_err(), "seed {seed}");
            evasive += 1;
        }
    }
    assert!(evasive > 10);
}
