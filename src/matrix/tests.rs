use fastrand::Rng;

use super::*;
use crate::game::{Feedback, Mode, Puzzle};
use crate::testing::{MODES, word_game};

/// Within a row, codes must be equal exactly where the plain rules give equal feedback.
fn assert_matches_the_rules(matrix: &Matrix, guesses: impl Iterator<Item = Guess>) {
    for guess in guesses {
        let mut meanings = std::collections::HashMap::from([(0, Feedback::WIN)]);
        for answer in matrix.all() {
            let feedback = matrix.row(guess, answer).feedback;
            assert_eq!(*meanings.entry(matrix.code(guess, answer)).or_insert(feedback), feedback);
        }
        let distinct: std::collections::HashSet<_> = meanings.values().collect();
        assert_eq!(distinct.len(), meanings.len());
    }
}

fn matrix_of(game: &Game, kernel: Kernel) -> Matrix {
    Matrix::new(game, game.answers().to_vec(), kernel, usize::MAX).unwrap()
}

#[test]
fn the_precomputed_matrix_follows_the_rules() {
    let game = Game::built_in("wordle").unwrap();
    let matrix = matrix_of(&game, Kernel::best());
    for guess in game.guesses() {
        let plain = game.answers().iter().map(|&answer| game.feedback(guess, answer).0 as u8);
        assert!(plain.eq(matrix.rows::<u8>().of(guess).iter().copied()));
    }
}

#[test]
fn matrices_built_at_run_time_follow_the_rules_at_every_length() {
    for length in [1, 2, 5, 6, 9, 15] {
        let game = word_game(&mut Rng::with_seed(length as u64), length, 5, 400, 30);
        for kernel in Kernel::available() {
            assert_matches_the_rules(&matrix_of(&game, kernel), game.guesses());
        }
    }
}

#[test]
fn pools_follow_the_plain_rule_of_each_mode() {
    let mut rng = Rng::with_seed(1);
    for mode in MODES.into_iter().cycle().take(200) {
        let puzzle = Puzzle::new(word_game(&mut rng, 4, 4, 30, 60)).with_mode(mode);
        let board = Board::new(&puzzle, Kernel::best(), usize::MAX).unwrap();
        let secret = rng.choice(board.all()).unwrap();
        let (mut pool, mut rows) = (board.first_pool(), Vec::new());
        for _ in 0..3 {
            let guess = rng.choice(puzzle.game.guesses()).unwrap();
            pool = board.pool_after(&pool, guess, secret);
            rows.push(board.row(guess, secret));
            for other in puzzle.game.guesses() {
                assert_eq!(board.has(board.lanes(&pool), other), puzzle.allows(&rows, other), "{mode}");
                assert_eq!(puzzle.allows(pool.rows(), other), puzzle.allows(&rows, other));
            }
            assert!(mode != Mode::Normal || pool.is_free());
        }
    }
}

#[test]
fn a_matrix_too_large_for_the_memory_is_refused_with_both_sizes() {
    let game = Game::built_in("wordle-2021").unwrap();
    let error = Matrix::new(&game, game.answers().to_vec(), Kernel::best(), 10_000_000).err().unwrap();
    assert!(error.to_string().contains("need 60 MB, but the limit is 10 MB"), "{error}");
}
