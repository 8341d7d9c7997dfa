//! Holds rankings, advice and reviews against brute force.

use std::sync::Arc;

use fastrand::Rng;

use super::*;
use crate::game::{Game, Guess, Objective, Puzzle, Row};
use crate::score::Formula;
use crate::strategy::Player;
use crate::testing::{BruteForce, Cubes, MODES, Odd, any_puzzle, score_of, small_puzzle, word_game};

fn ranked(puzzle: &Puzzle, by: By, words: usize) -> Ranking {
    let options = RankOptions { by, words, top: 5, shortlist: 20, ..RankOptions::default() };
    Solver::new(&puzzle.game).rank(puzzle, &options).unwrap()
}

#[test]
fn the_best_pairs_and_triples_match_trying_them_all() {
    let own = [By::Score(Arc::new(Cubes)), By::Score(Arc::new(Odd))];
    let scores: Vec<By> =
        Formula::NAMED.into_iter().map(|(name, _)| name.parse().unwrap()).chain(own).collect();
    for (seed, by) in scores.iter().cycle().take(42).enumerate() {
        let score = &by.score().unwrap();
        let (words, extra) = if seed < 28 { (2, 30) } else { (3, 0) };
        let game = word_game(&mut Rng::with_seed(seed as u64), 3, 12, 10 + 2 * extra, extra);
        let forced: Vec<Guess> = game.guesses().take(seed % 3 / 2).collect();
        let mut sets: Vec<Vec<Guess>> = vec![Vec::new()];
        for _ in 0..words {
            let longer = |set: &Vec<Guess>| {
                game.guesses()
                    .filter(|&guess| set.last() < Some(&guess))
                    .map(|guess| [set.as_slice(), &[guess]].concat())
                    .collect::<Vec<_>>()
            };
            sets = sets.iter().flat_map(longer).collect();
        }
        sets.sort_by_cached_key(|set| {
            (1e6 * score_of(&game, score, &[forced.as_slice(), set].concat(), game.answers(), true)).round()
                as i64
        });
        let ranking = ranked(&Puzzle::new(game.clone()).with_first(forced), by.clone(), words);
        assert!(
            ranking.exhaustive
                && ranking
                    .rows
                    .into_iter()
                    .map(|row| row.guesses)
                    .eq(sets[..5].iter().map(|set| game.names(set))),
            "{by:?}, seed {seed}"
        );
    }
}

#[test]
fn ranking_by_play_agrees_with_evaluating_each_opener() {
    for (seed, spec) in ["most-parts", "first", "positional:probe=on", "entropy:endgame=5"]
        .into_iter()
        .cycle()
        .take(40)
        .enumerate()
    {
        let puzzle = small_puzzle(&mut Rng::with_seed(seed as u64)).with_max_guesses(4);
        let player = Player::named(spec);
        let ranking = ranked(&puzzle, By::Play(player.clone()), 1);
        for row in ranking.rows.iter().chain(&ranking.others) {
            let opened = puzzle.clone().with_first(
                [puzzle.first.clone(), puzzle.game.parse_guesses(&row.guesses).unwrap()].concat(),
            );
            let stats = Engine::new().evaluate(&opened, &player.policy(&puzzle).unwrap()).unwrap().stats();
            let won = stats.within(puzzle.turns_left().unwrap()).games();
            assert_eq!(
                (row.total.unwrap(), row.worst.unwrap(), u64::from(row.won.unwrap())),
                (stats.total(), stats.worst(), won),
                "seed {seed}"
            );
        }
    }
}

/// There are enough openers and large classes here for batches to be used.
#[test]
fn ranking_most_parts_in_batches_agrees_with_playing_each_position_alone() {
    for game in
        [word_game(&mut Rng::with_seed(0), 3, 14, 900, 200), Game::built_in("mastermind:3x7").unwrap()]
    {
        let rank = |spec| ranked(&Puzzle::new(game.clone()), By::Play(Player::named(spec)), 1);
        let (batched, alone) = (rank("most-parts"), rank("most-parts:lookahead=0"));
        assert!(batched.rows == alone.rows && batched.others == alone.others);
    }
}

#[test]
fn a_score_of_ones_own_plays_as_the_built_in_one_that_it_equals() {
    struct Squares;
    impl crate::Score for Squares {
        fn name(&self) -> &str {
            "my: squares"
        }

        fn cost(&self, sizes: &[usize], _: bool) -> f64 {
            sizes.iter().map(|size| (size * size) as f64).sum()
        }
    }
    let puzzle = Puzzle::built_in("mastermind:4x5").unwrap();
    let plain = [Player::named("expected-size"), Player::by_score(Arc::new(Squares))];
    let ahead = plain.clone().map(|player| player.with_option("lookahead", 1).with_option("width", 3));
    let found =
        Solver::new(&puzzle.game).evaluate(&puzzle, &[plain, ahead].concat(), &EvalOptions::default());
    let results = found.unwrap().results;
    assert!(results[0].tree == results[1].tree && results[2].tree == results[3].tree);
    assert!(results[3].strategy == "my: squares:lookahead=1,width=3" && results[3].total < results[1].total);
}

#[test]
fn the_benchmark_catches_a_bound_that_is_too_high() {
    struct Overbound;
    impl crate::Score for Overbound {
        fn name(&self) -> &str {
            "overbound"
        }

        fn cost(&self, sizes: &[usize], can_win: bool) -> f64 {
            Cubes.cost(sizes, can_win)
        }

        fn bound(&self, _: &[usize], _: bool) -> Option<f64> {
            Some(f64::MAX)
        }
    }
    let game = word_game(&mut Rng::with_seed(0), 4, 9, 300, 100);
    let scores: Vec<Arc<dyn crate::Score>> = vec![Arc::new(Cubes), Arc::new(Overbound)];
    let options = |name: &str| BenchOptions {
        scores: scores.clone(),
        workloads: vec![name.into()],
        ..Default::default()
    };
    assert!(
        Workload::all(&game, &options("cubes"))
            .unwrap()
            .iter()
            .any(|workload| workload.name == "cubes, in play")
    );
    assert!(
        Workload::all(&game, &options("overbound")).err().unwrap().to_string().contains("bound too high")
    );
}

#[test]
fn pegs_without_a_matrix_play_the_same_games_as_with_one() {
    for (game, (name, _)) in
        ["mastermind:4x5", "mastermind:1x7", "mastermind:2x20", "mastermind:9x2", "bulls-cows"]
            .into_iter()
            .flat_map(|game| Formula::NAMED.map(|score| (game, score)))
    {
        let game = Game::built_in(game).unwrap();
        let game = game.with_answers(game.guesses().step_by(1 + game.answers().len() / 700)).unwrap();
        let puzzle = Puzzle::new(game.clone()).with_first(game.guesses().take(name.len() % 2));
        let players = [Player::named(name)];
        let expected = Engine::new().evaluate(&puzzle, &players[0].policy(&puzzle).unwrap()).unwrap();
        for kernel in crate::kernel::Kernel::available() {
            let mut engine = Engine::new().with_memory(0);
            engine.kernel = kernel;
            let found = engine.solver(&game).evaluate(&puzzle, &players, &EvalOptions::default()).unwrap();
            assert!(found.results[0].tree.as_ref() == Some(&expected), "{name} on {game:?}");
        }
    }
}

#[test]
fn advice_is_the_optimum_or_where_the_game_may_be_lost_the_most_wins() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, turns) = (any_puzzle(rng).with_first([]), rng.u32(1..=3));
        let puzzle = puzzle.clone().with_max_guesses(puzzle.rows.len() as u32 + turns);
        let advice = Solver::new(&puzzle.game).advise(&puzzle, &AdviceOptions::default()).unwrap();
        let (best, least) = (&advice.choices[0], BruteForce::new(&puzzle).total(turns));
        assert!(advice.exact, "seed {seed}");
        assert_eq!(
            best.won.unwrap(),
            (advice.remaining as u64 - BruteForce::losses(&puzzle)) as u32,
            "seed {seed}"
        );
        assert_eq!(
            advice.trap.as_ref().is_some_and(|trap| trap.guess.is_none()),
            least.is_none(),
            "seed {seed}"
        );
        assert!(least.is_none_or(|least| best.total == Some(least)), "seed {seed}");
        let total_after =
            |name: &str| BruteForce::new(&puzzle.clone().with_first(puzzle.game.guess(name))).total(turns);
        for choice in &advice.choices {
            let is_safe = choice.won.unwrap() as usize == puzzle.candidates().len();
            assert_eq!(total_after(&choice.guess), is_safe.then(|| choice.total.unwrap()), "seed {seed}");
        }
        assert!(
            advice.trap.and_then(|trap| trap.guess).is_none_or(|guess| total_after(&guess).is_none()),
            "seed {seed}"
        );
    }
}

#[test]
fn the_exact_ranking_lists_the_least_totals() {
    for seed in 0..200 {
        let puzzle = any_puzzle(&mut Rng::with_seed(seed)).with_first([]);
        let (game, set) = (&puzzle.game, puzzle.candidates());
        let splits = |&guess: &Guess| {
            set.contains(&guess)
                || set.iter().any(|&secret| game.feedback(guess, secret) != game.feedback(guess, set[0]))
        };
        let total = |guess| BruteForce::new(&puzzle.clone().with_first([guess])).total(set.len() as u32 + 1);
        let mut totals: Vec<u64> = game
            .guesses()
            .filter(|&guess| puzzle.allows(&[], guess))
            .filter(splits)
            .filter_map(total)
            .collect();
        totals.sort_unstable();
        let rows = ranked(&puzzle, By::Optimal(Objective::Average), 1).rows;
        assert!(rows.iter().map(|row| row.total.unwrap()).eq(totals.into_iter().take(5)), "seed {seed}");
    }
}

#[test]
fn par_plus_losses_less_luck_is_the_length_of_the_game() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let game = any_puzzle(rng).game;
        let secret = *rng.choice(game.answers()).unwrap();
        let guesses = rng.choose_multiple(game.guesses().filter(|&guess| guess != secret), 2);
        let rows: Vec<Row> =
            guesses.into_iter().chain([secret]).map(|guess| Row::scored(&game, guess, secret)).collect();
        let review = Solver::new(&game)
            .review(&Puzzle::new(game.clone()).with_rows(rows.clone()), Some(secret))
            .unwrap();
        let sum: f64 = review.turns.iter().map(|turn| turn.loss - turn.luck).sum();
        assert!((review.turns[0].expected + sum - rows.len() as f64).abs() < 1e-9, "seed {seed}");
        assert_eq!(review.optimal_game.last().unwrap(), game.name(secret));
    }
}

/// The warm solver answers on the whole game's matrix, and with tables that other positions have filled.
#[test]
fn a_warm_solver_gives_the_advice_of_a_fresh_one() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let game = if seed % 8 == 0 {
            Game::built_in("mastermind:3x5").unwrap()
        } else {
            word_game(rng, 3, 12, 200, 150)
        };
        let start = Puzzle::new(game.clone()).with_mode(MODES[seed as usize % 4]);
        let warm = Solver::new(&game);
        for _ in 0..12 {
            let [guess, secret] = [(); 2].map(|()| *rng.choice(game.answers()).unwrap());
            let limit = rng.choice([None, Some(4), Some(5)]).unwrap();
            let position = start.after(Row::scored(&game, guess, secret)).unwrap().with_max_guesses(limit);
            let advice = |solver: &Solver| solver.advise(&position, &AdviceOptions::default()).unwrap();
            let [warm, fresh] = [&warm, &Solver::new(&game)].map(advice);
            assert_eq!(warm.choices, fresh.choices, "seed {seed}");
            // The words of a trap are an example, which comes from whatever the tables hold.
            assert_eq!(warm.trap.map(|trap| trap.guess), fresh.trap.map(|trap| trap.guess), "seed {seed}");
        }
    }
}

#[test]
fn the_value_of_any_guess_matches_brute_force() {
    for seed in 0..200 {
        let puzzle = any_puzzle(&mut Rng::with_seed(seed)).with_first([]);
        let (solver, plenty) = (Solver::new(&puzzle.game), puzzle.candidates().len() as u32 + 1);
        for guess in puzzle.game.guesses().filter(|&guess| puzzle.allows(&[], guess)).step_by(3) {
            let least = BruteForce::new(&puzzle.clone().with_first([guess])).total(plenty).unwrap();
            let value = solver.value(&puzzle, guess).unwrap();
            assert_eq!((value.total, value.exact), (Some(least), true), "seed {seed}");
        }
    }
}

/// With low thresholds, positions of every kind share the warm solver's matrix.
#[test]
fn regret_matches_brute_force_on_a_warm_solver_and_a_fresh_one() {
    let mut risky = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (game, mut engine) = (word_game(rng, 3, 5, 30, 8), Engine::new());
        engine.tuning.recorded_answers = 3;
        let (warm, start) =
            (engine.solver(&game), Puzzle::new(game.clone()).with_mode(MODES[seed as usize % 4]));
        for _ in 0..4 {
            let [opener, secret] = [(); 2].map(|()| *rng.choice(game.answers()).unwrap());
            let position = start.after(Row::scored(&game, opener, secret)).unwrap().with_max_guesses(4);
            let guess = rng.choice(position.legal_guesses()).unwrap();
            let Some(least) = BruteForce::new(&position).total(3).filter(|_| opener != secret) else {
                continue;
            };
            let (forced, size) = (&position.clone().with_first([guess]), position.candidates().len());
            let safe = BruteForce::new(forced).total(3);
            let total = safe.or_else(|| BruteForce::new(forced).total(size as u32 + 1)).unwrap();

            let regret = warm.regret(&position, guess).unwrap();
            let loss = total.saturating_sub(least) as f64 / size as f64;
            assert_eq!(
                (regret.loss, regret.risky, regret.exact),
                (loss, safe.is_none(), true),
                "seed {seed}"
            );
            assert_eq!(regret, engine.solver(&game).regret(&position, guess).unwrap(), "seed {seed}");
            risky += usize::from(regret.risky);
        }
    }
    assert!(risky > 0);
}

#[test]
fn a_batch_of_regrets_equals_single_ones_and_its_bounds_hold_without_time() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let start = if seed % 2 == 0 { small_puzzle(rng) } else { any_puzzle(rng) }.with_first([]);
        let game = &start.game;
        let any_guess = |rng: &mut Rng| Guess::at(rng.usize(..game.guesses().len()));
        let mut moves = Vec::new();
        for _ in 0..5 {
            let secret = game.answers()[rng.usize(..game.answers().len())];
            let rows: Vec<Row> =
                (0..rng.usize(..3)).map(|_| Row::scored(game, any_guess(rng), secret)).collect();
            moves.extend((0..3).map(|_| (rows.clone(), any_guess(rng))));
        }
        let batch = Solver::new(game).regrets(&start, &moves).unwrap();
        let hurried =
            Solver::new(game).with_time_limit(std::time::Duration::ZERO).regrets(&start, &moves).unwrap();
        for (((rows, guess), found), hurried) in moves.iter().zip(batch).zip(hurried) {
            let position = start.clone().with_rows(start.rows.iter().chain(rows).copied());
            assert_eq!(found.clone().ok(), Solver::new(game).regret(&position, *guess).ok(), "seed {seed}");
            if let (Ok(exact), Ok(Regret { bounds: Some([least, most]), .. })) = (found, hurried) {
                assert!(
                    (least..=most).contains(&exact.loss),
                    "seed {seed}: {exact:?} is not in {least} to {most}"
                );
            }
        }
    }
}

#[test]
fn a_solution_takes_another_tree_only_if_its_proof_still_holds() {
    let puzzle = Puzzle::built_in("mastermind:3x4").unwrap();
    let (game, solver) = (puzzle.game(), Solver::new(puzzle.game()));
    let solution = solver.clone().with_proof(true).solve(&puzzle, Objective::Worst).unwrap();
    let tree = solution.tree().unwrap();
    let longest = tree.games().max_by_key(|played| played.len()).unwrap();
    let row = Row::scored(game, longest[0], longest[longest.len() - 1]);
    let after =
        |puzzle: Puzzle| tree.with_subtree(solver.solve(&puzzle, Objective::Worst).unwrap().tree().unwrap());

    let position = puzzle.after(row).unwrap();
    let swapped = solution.clone().with_tree(&after(position.clone()).unwrap()).unwrap();
    assert!(Engine::new().audit(&swapped.proof().unwrap().to_bytes(), None).unwrap().optimal);
    let wasteful = after(position.with_first([row.guess])).unwrap();
    assert!(solution.clone().with_tree(&wasteful).is_err());
    let elsewhere = game.guesses().find(|&guess| guess != row.guess).unwrap();
    assert!(after(puzzle.after(Row::scored(game, elsewhere, row.guess)).unwrap()).is_err());
}
