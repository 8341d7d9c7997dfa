//! Holds the fast paths of the strategies against their definitions.

use fastrand::Rng;

use super::*;
use crate::Engine;
use crate::game::{Objective, Row};
use crate::score::Formula;
use crate::testing::{BruteForce, MODES, score_of, small_puzzle, word_game};

/// One game, played move by move from the plain rules.
fn replay(puzzle: &Puzzle, score: &Formula, secret: Guess) -> Vec<Guess> {
    let (game, mut set, mut rows) = (&puzzle.game, puzzle.candidates(), Vec::<Row>::new());
    while rows.last().is_none_or(|row| row.guess != secret) {
        let legal: Vec<Guess> = game.guesses().filter(|&guess| puzzle.allows(&rows, guess)).collect();
        let values: Vec<f64> =
            legal.iter().map(|guess| score_of(game, score, &[*guess], &set, set.contains(guess))).collect();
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
    for (seed, (name, score)) in Formula::NAMED.into_iter().cycle().take(40).enumerate() {
        let rng = &mut Rng::with_seed(seed as u64);
        let puzzle = Puzzle::new(word_game(rng, 3, 9, 150, 60)).with_mode(MODES[seed % 4]);
        let tree = Engine::new().evaluate(&puzzle, &Player::named(name).policy(&puzzle).unwrap()).unwrap();
        for game in tree.games().step_by(9) {
            assert_eq!(game, replay(&puzzle, &score, game[game.len() - 1]), "{name}, seed {seed}");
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
                .evaluate(&puzzle, &Player::named(spec).policy(&puzzle).unwrap())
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
