//! Holds the fast paths of the strategies against their definitions.

use std::collections::HashMap;

use fastrand::Rng;

use super::*;
use crate::game::{Feedback, Mode, Objective, Puzzle, Row};
use crate::search::Engine;
use crate::testing::{BruteForce, MODES, any_puzzle, most_wins, small_puzzle, word_game};

/// The value of playing all of `guesses`, straight from the definition; less is better.
fn value(game: &Game, score: Score, guesses: &[Guess], set: &[Guess], is_candidate: bool) -> f64 {
    let mut classes = HashMap::<Vec<Feedback>, f64>::new();
    for &secret in set {
        *classes.entry(guesses.iter().map(|&guess| game.feedback(guess, secret)).collect()).or_default() +=
            1.0;
    }
    let (largest, squares) =
        classes.values().fold((0.0_f64, 0.0), |(most, sum), &size| (most.max(size), sum + size * size));
    match score {
        Score::Minimax => largest,
        Score::ExpectedSize => squares,
        Score::MostParts => -(classes.len() as f64),
        Score::Entropy => classes.values().map(|size| size * size.log2()).sum(),
        Score::Blend { .. } => {
            10.0 * largest + squares / set.len() as f64 + if is_candidate { 0.0 } else { 5.0 }
        }
    }
}

/// One game, played move by move from the plain rules.
fn replay(puzzle: &Puzzle, score: Score, secret: Guess) -> Vec<Guess> {
    let (game, mut set, mut rows) = (&puzzle.game, puzzle.candidates(), Vec::<Row>::new());
    while rows.last().is_none_or(|row| row.guess != secret) {
        let legal: Vec<Guess> = game.guesses().filter(|&guess| puzzle.allows(&rows, guess)).collect();
        let values: Vec<f64> =
            legal.iter().map(|guess| value(game, score, &[*guess], &set, set.contains(guess))).collect();
        let least = values.iter().copied().fold(f64::MAX, f64::min);
        let tied =
            legal.into_iter().zip(values).filter(|(_, value)| value - least < 1e-9).map(|(guess, _)| guess);
        rows.push(Row::scored(game, tied.min_by_key(|guess| !set.contains(guess)).unwrap(), secret));
        set.retain(|&other| rows.last().unwrap().fits(game, other));
    }
    rows.into_iter().map(|row| row.guess).collect()
}

#[test]
fn walking_the_tree_plays_the_same_games_as_replaying_each() {
    for (seed, (name, score)) in Score::NAMED.into_iter().cycle().take(40).enumerate() {
        let rng = &mut Rng::with_seed(seed as u64);
        let puzzle = Puzzle::new(word_game(rng, 3, 9, 150, 60)).with_mode(MODES[seed % 4]);
        let tree = Engine::new().evaluate(&puzzle, &Player::new(name, &puzzle).unwrap()).unwrap();
        for game in tree.games().step_by(9) {
            assert_eq!(game, replay(&puzzle, score, game[game.len() - 1]), "{name}, seed {seed}");
        }
    }
}

#[test]
fn floors_hold_and_leave_the_same_best_guesses_as_scoring_them_all() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let game = crate::testing::word_game(rng, 3 + seed as usize % 4, 7 + seed as u8, 400, 300);
        let board =
            &crate::matrix::Board::new(&Puzzle::new(game.clone()), crate::kernel::Kernel::best(), usize::MAX)
                .unwrap();
        let scorer = super::score::Scorer::new(Score::Entropy, board.width());
        for size in [2, 60, 150, board.width()] {
            let mut set = rng.choose_multiple(board.all(), size);
            set.sort();
            let mut all = scorer.all(board, &set, &game.guesses().collect::<Vec<_>>());
            let floors = scorer.floors(board, &set).unwrap();
            assert!(all.iter().all(|scored| floors(scored.guess) <= scored.cost), "seed {seed}");
            all.sort();
            for count in [1, 50] {
                assert_eq!(
                    scorer.best(board, &set, board.lanes(&board.first_pool()), count),
                    all[..count],
                    "seed {seed}"
                );
            }
        }
    }
}

fn request(by: By, words: usize) -> Request {
    Request { by, words, sort: Sort::Total, only: Vec::new(), top: 5, shortlist: 20 }
}

#[test]
fn the_best_pairs_and_triples_match_trying_them_all() {
    for (seed, (name, score)) in Score::NAMED.into_iter().cycle().take(30).enumerate() {
        let (words, extra) = if seed < 20 { (2, 30) } else { (3, 0) };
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
            (1e6 * value(&game, score, &[forced.as_slice(), set].concat(), game.answers(), true)).round()
                as i64
        });
        let ranking = Engine::new()
            .rank(&Puzzle::new(game).with_first(forced), &request(By::Score(score), words))
            .unwrap();
        assert!(
            ranking.is_exhaustive && ranking.rows.iter().map(|row| &row.guesses).eq(&sets[..5]),
            "{name}, seed {seed}"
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
        let player = || Player::new(spec, &puzzle).unwrap();
        for row in Engine::new().rank(&puzzle, &request(By::Play(player()), 1)).unwrap().rows {
            let opened = puzzle.clone().with_first([puzzle.first.clone(), row.guesses].concat());
            let (stats, outcome) =
                (Engine::new().evaluate(&opened, &player()).unwrap().stats(), row.outcome.unwrap());
            let won = stats.within(puzzle.turns_left().unwrap()).games();
            assert_eq!(
                (outcome.total, outcome.worst, u64::from(outcome.won)),
                (stats.total(), stats.worst(), won),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn every_strategy_plays_legal_games_and_the_exact_ones_are_optimal() {
    let specs = [
        "random",
        "letter-match",
        "letter-frequency",
        "positional:top=3",
        "minimax:budget=9",
        "blend:worst=0,mean=0",
    ];
    for seed in 0..150 {
        let puzzle = small_puzzle(&mut Rng::with_seed(seed));
        let play = |spec| {
            let tree = Engine::new()
                .with_threads(1)
                .evaluate(&puzzle, &Player::new(spec, &puzzle).unwrap())
                .unwrap();
            assert_eq!(tree.check(), Ok(vec![]), "{spec}, seed {seed}");
            tree
        };
        let brute_force = &mut BruteForce::new(&puzzle);
        let least = brute_force.total(puzzle.candidates().len() as u32 + 2).unwrap();
        assert!(specs.into_iter().all(|spec| play(spec).value(Objective::Average) >= least));
        assert!(
            play("entropy:lookahead=1,width=3").stats().total() <= play("entropy").stats().total(),
            "seed {seed}"
        );
        for spec in ["optimal", "first:endgame=99", "entropy:lookahead=99,width=99"]
            .into_iter()
            .take(if seed < 10 { 3 } else { 2 })
        {
            assert_eq!(play(spec).value(Objective::Average), least, "{spec}, seed {seed}");
        }
        assert_eq!(play("optimal:minimize=worst").stats().worst(), brute_force.depth(), "seed {seed}");
    }
}

#[test]
fn a_strategy_that_never_makes_progress_is_an_error() {
    struct Stubborn;
    impl Strategy for Stubborn {
        fn choose(&self, position: &Position) -> Result<Guess> {
            position.game().guess("zzz")
        }
    }
    let puzzle = Puzzle::new(Game::from_words(["bat", "cat"], ["zzz"]).unwrap());
    assert!(
        Engine::new()
            .evaluate(&puzzle, &Stubborn)
            .unwrap_err()
            .to_string()
            .contains("tell no candidates apart")
    );
}

#[test]
fn pegs_without_a_matrix_play_the_same_games_as_with_one() {
    for (game, (name, _)) in
        ["mastermind:4x5", "mastermind:1x7", "mastermind:2x20", "mastermind:9x2", "bulls-cows"]
            .into_iter()
            .flat_map(|game| Score::NAMED.map(|score| (game, score)))
    {
        let game = Game::built_in(game).unwrap();
        let game = game.with_answers(game.guesses().step_by(1 + game.answers().len() / 700)).unwrap();
        let puzzle = Puzzle::new(game.clone()).with_first(game.guesses().take(name.len() % 2));
        let players = [Player::new(name, &puzzle).unwrap()];
        let expected = Engine::new().evaluate(&puzzle, &players[0]).unwrap();
        for kernel in crate::kernel::Kernel::available() {
            let mut engine = Engine::new().with_memory(0);
            engine.kernel = kernel;
            let found = engine
                .compare(&puzzle, &players, &Trials { agnostic: false, sample: None, seed: 0, count: 1 })
                .unwrap();
            assert!(found[0].tree == expected, "{name} on {game:?}");
        }
    }
}

#[test]
fn advice_is_the_optimum_or_where_the_game_may_be_lost_the_most_wins() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, turns) = (any_puzzle(rng).with_first([]), rng.u32(1..=3));
        let puzzle = puzzle.clone().with_max_guesses(puzzle.rows.len() as u32 + turns);
        let advice = Engine::new().advise(&puzzle, Adviser { rivals: 4, ..Adviser::EXACT }).unwrap();
        let (best, least) = (advice.choices[0], BruteForce::new(&puzzle).total(turns));
        assert!(advice.is_exact, "seed {seed}");
        assert_eq!(best.outcome.won, most_wins(&puzzle, &[], &puzzle.candidates(), turns), "seed {seed}");
        assert_eq!(
            advice.trap.as_ref().is_some_and(|trap| trap.guess.is_none()),
            least.is_none(),
            "seed {seed}"
        );
        assert!(least.is_none_or(|least| best.outcome.total == u64::from(least)), "seed {seed}");
        let total_after =
            |guess| BruteForce::new(&puzzle.clone().with_first([guess])).total(turns).map(u64::from);
        for choice in &advice.choices {
            let is_safe = choice.outcome.won as usize == puzzle.candidates().len();
            assert_eq!(total_after(choice.guess), is_safe.then_some(choice.outcome.total), "seed {seed}");
        }
        assert!(
            advice.trap.and_then(|trap| trap.guess).is_none_or(|guess| total_after(guess).is_none()),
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
        let total = |guess| {
            BruteForce::new(&puzzle.clone().with_first([guess])).total(set.len() as u32 + 1).map(u64::from)
        };
        let mut totals: Vec<u64> = game
            .guesses()
            .filter(|&guess| puzzle.allows(&[], guess))
            .filter(splits)
            .filter_map(total)
            .collect();
        totals.sort_unstable();
        let rows = Engine::new().rank(&puzzle, &request(By::Optimal(Objective::Average), 1)).unwrap().rows;
        assert!(
            rows.iter().map(|row| row.outcome.unwrap().total).eq(totals.into_iter().take(5)),
            "seed {seed}"
        );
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
        let review = Engine::new().review(&Puzzle::new(game.clone()), &game, &rows, Some(secret)).unwrap();
        let sum: f64 = review.turns.iter().map(|turn| turn.loss - turn.luck).sum();
        assert!((review.turns[0].expected + sum - rows.len() as f64).abs() < 1e-9, "seed {seed}");
        assert_eq!(review.model.last().map(|row| row.guess), Some(secret));
    }
}

/// Each puzzle of the opening book, with its openers.
fn book() -> Vec<(Puzzle, Vec<Choice>)> {
    let mut keys: Vec<Vec<&str>> =
        book::BOOK.lines().skip(1).map(|line| line.split(',').take(2).collect()).collect();
    keys.dedup();
    let entry = |key: &Vec<&str>| {
        let mode: Mode = serde_json::from_value(key[1].into()).unwrap();
        let puzzle = Puzzle::new(Game::built_in(key[0]).unwrap())
            .with_mode(mode)
            .with_max_guesses(crate::input::default_limit(key[0]));
        (puzzle.clone(), book::openers(&puzzle))
    };
    let entries: Vec<_> = keys.iter().map(entry).collect();
    assert_eq!(
        entries.iter().map(|(_, openers)| openers.len()).sum::<usize>(),
        book::BOOK.lines().count() - 1
    );
    entries
}

#[test]
fn the_first_opener_of_each_wordle_in_the_book_has_the_total_that_it_claims() {
    let wordles: Vec<_> = book().into_iter().filter(|(puzzle, _)| puzzle.limit.is_some()).collect();
    assert_eq!(wordles.len(), 6);
    for (puzzle, openers) in wordles {
        let solution =
            Engine::new().solve(&puzzle.clone().with_first([openers[0].guess]), Objective::Average).unwrap();
        assert_eq!(play::Outcome::of(solution.tree().unwrap(), &puzzle), openers[0].outcome);
    }
}

#[test]
#[ignore = "searches all openers of each game, which takes many minutes"]
fn the_book_opens_with_the_optimum_and_its_rivals_have_their_totals() {
    for (puzzle, openers) in book() {
        for (at, choice) in openers.iter().enumerate() {
            let solution = Engine::new()
                .solve(&puzzle.clone().with_first((at > 0).then_some(choice.guess)), Objective::Average)
                .unwrap();
            let tree = solution.tree().unwrap();
            assert_eq!((tree.first(), play::Outcome::of(tree, &puzzle)), (choice.guess, choice.outcome));
        }
    }
}
