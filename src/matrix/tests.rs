use fastrand::Rng;

use super::*;
use crate::game::{Feedback, Mode, Puzzle};
use crate::kernel::Strip;
use crate::testing::{MODES, RULES, word_game};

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
    Matrix::new(game, game.answers().to_vec(), kernel, Allowance::UNLIMITED).unwrap()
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
        for game in RULES.map(|rule| game.with_rule(rule).unwrap()) {
            for kernel in Kernel::available() {
                assert_matches_the_rules(&matrix_of(&game, kernel), game.guesses());
            }
        }
    }
}

#[test]
fn a_given_matrix_keeps_its_replies_with_any_answers_and_any_number_of_replies() {
    let rng = &mut Rng::with_seed(1);
    let names: Vec<String> = (0..600).map(|number| number.to_string()).collect();
    for replies in [3, 600] {
        let cells: Vec<u32> = (0..20 * 590).map(|_| rng.u32(..replies)).collect();
        let whole = Game::from_matrix(&names[..20], &names[10..], &names, cells.clone()).unwrap();
        let reply = whole.feedback(whole.guess("3").unwrap(), whole.guess("17").unwrap());
        assert_eq!(whole.feedback_text(reply), cells[3 * 590 + 7].to_string());
        let part = whole.with_answers(rng.choose_multiple(whole.answers().to_vec(), 70)).unwrap();
        for game in [whole, part] {
            assert_matches_the_rules(&matrix_of(&game, Kernel::best()), game.guesses());
        }
    }
}

#[test]
fn peg_matrices_follow_the_rules_whether_or_not_their_codes_share_parts() {
    for name in ["mastermind:4x6", "mastermind:8x2", "mastermind:5x3"] {
        let game = Game::built_in(name).unwrap();
        for kernel in Kernel::available() {
            assert_matches_the_rules(&matrix_of(&game, kernel), game.guesses().step_by(3));
        }
    }
}

/// The first list has terms of a byte and the second wider ones. A set of all the answers is read from the matrix.
#[test]
fn a_slab_splits_its_set_as_the_matrix_does() {
    let rng = &mut Rng::with_seed(3);
    for (length, letters) in [(5, 8), (6, 5)] {
        let game = word_game(rng, length, letters, 600, 700);
        let matrix = matrix_of(&game, Kernel::best());
        for size in [1, 2, 127, 128, 129, 300, matrix.width()] {
            let mut set = rng.choose_multiple(matrix.all(), size);
            set.sort();
            let (slab, squares) = (matrix.slab(&set, usize::MAX), (0..=size as u64).map(|size| size * size));
            let (squares, mut histogram) = (squares.collect::<Vec<_>>(), slab.histogram());
            let sorted = |partition: Partition| {
                let mut classes: Vec<Vec<Answer>> = partition.classes().map(<[_]>::to_vec).collect();
                classes.sort();
                (partition.wins, classes)
            };
            for guess in game.guesses().step_by(7) {
                let (wins, classes) = sorted(matrix.partition(guess, &set));
                let sum = classes.iter().map(|class| squares[class.len()]).sum::<u64>() + u64::from(wins);
                assert_eq!(slab.classes(guess), classes.len() + usize::from(wins));
                assert_eq!(slab.tally(&mut histogram, guess, &squares).sum, sum);
                assert_eq!(sorted(slab.partition(guess)), (wins, classes));
            }
        }
    }
}

/// Short words over few letters share their parts, so their planes are summed, not transposed.
#[test]
fn sweeps_count_the_classes_of_the_rows_however_the_planes_were_built() {
    let mut rng = Rng::with_seed(2);
    for (length, letters, answers) in [(3, 9, 400), (4, 6, 300), (5, 8, 900), (5, 20, 30), (6, 4, 600)] {
        let puzzle = Puzzle::new(word_game(&mut rng, length, letters, answers, 700));
        for kernel in Kernel::available() {
            let matrix = SearchMatrix::new(&puzzle, kernel, Allowance::UNLIMITED).unwrap();
            // The sweeps of every answer use up the credit, so the last ones read stored planes.
            for size in [2, 9, 70].into_iter().chain([matrix.width() - 1; 4]).chain([3, 70, matrix.width()]) {
                let mut set = rng.choose_multiple(matrix.all(), size);
                set.sort();
                let mut swept = Vec::new();
                matrix.sweep(&set, matrix.lanes(&Pool::Free), 1, |guess, classes| {
                    swept.push((guess, classes));
                    1
                });
                swept.sort();
                assert!(
                    swept
                        .into_iter()
                        .eq(puzzle.game.guesses().map(|guess| (guess, matrix.classes(guess, &set))))
                );
            }
        }
    }
}

#[test]
fn pools_follow_the_plain_rule_of_each_mode() {
    let mut rng = Rng::with_seed(1);
    for mode in MODES.into_iter().cycle().take(200) {
        let puzzle = Puzzle::new(word_game(&mut rng, 4, 4, 30, 60)).with_mode(mode);
        let matrix = SearchMatrix::new(&puzzle, Kernel::best(), Allowance::UNLIMITED).unwrap();
        let secret = rng.choice(matrix.all()).unwrap();
        let (mut pool, mut rows) = (matrix.first_pool(), Vec::new());
        for _ in 0..3 {
            let guess = rng.choice(puzzle.game.guesses()).unwrap();
            pool = matrix.pool_after(&pool, guess, secret);
            rows.push(matrix.row(guess, secret));
            for other in puzzle.game.guesses() {
                assert_eq!(matrix.has(matrix.lanes(&pool), other), puzzle.allows(&rows, other), "{mode}");
                assert_eq!(puzzle.allows(pool.rows(), other), puzzle.allows(&rows, other));
            }
            assert!(mode != Mode::Normal || pool.is_free());
        }
    }
}

/// Long words have more hints than one strip holds, and pegs have none.
#[test]
fn a_pack_answers_as_the_plain_rules_do() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (game, mode) = match seed % 4 {
            0 => (word_game(rng, 4, 4, 30, 60), Mode::Hard),
            1 => (word_game(rng, 5, 6, 100, 600), MODES[1 + seed as usize % 3]),
            2 => (word_game(rng, 12, 26, 40, 300), Mode::Strict),
            _ => (Game::built_in("mastermind:3x7").unwrap(), Mode::Strict),
        };
        let puzzle = Puzzle::new(game).with_mode(mode);
        let matrix =
            SearchMatrix::new(&puzzle, rng.choice(Kernel::available()).unwrap(), Allowance::UNLIMITED)
                .unwrap();
        let size = rng.usize(2..=Pack::MOST_ANSWERS);
        let mut answers = rng.choose_multiple(matrix.all(), size);
        answers.sort_unstable();
        let pack = Pack::new(matrix.roster(&Pool::Whole), answers.clone());
        let guesses = |lanes: &[Strip]| -> Vec<Guess> {
            let lanes = lanes
                .iter()
                .enumerate()
                .flat_map(|(at, strip)| strip.lanes().map(move |lane| at * Strip::LANES + lane));
            lanes.map(|lane| pack.roster.guess_at(lane)).collect()
        };
        let (every_lane, legal) = (pack.roster.every_lane(), guesses(&pack.roster.every_lane()));
        assert_eq!(legal.len(), puzzle.game.guesses().filter(|&guess| puzzle.allows(&[], guess)).count());
        for _ in 0..20 {
            let (lane, witness) = (rng.usize(..legal.len()), rng.usize(..answers.len()));
            let mut classes = Vec::new();
            pack.classes(lane, pack.everyone(), 1, |class| classes.push(pack.answers(class)));
            let partition = matrix.partition(legal[lane], &answers);
            assert!(classes.iter().eq(partition.classes().filter(|class| class.len() > 1)), "seed {seed}");

            let (mut lanes, row) = (every_lane.clone(), matrix.row(legal[lane], answers[witness]));
            pack.narrow(lane, witness, &mut lanes);
            let left: Vec<Guess> =
                legal.iter().copied().filter(|&guess| puzzle.allows(&[row], guess)).collect();
            assert_eq!(guesses(&lanes), left, "seed {seed}");
            assert_eq!(pack.roster.counts_after(row.guess, [answers[witness]].into_iter()), [left.len()]);

            let size = rng.usize(2..7);
            let set = pack.members(&rng.choose_multiple(answers.iter().copied(), size));
            let classes = |guess: &Guess| matrix.classes(*guess, &pack.answers(set));
            assert_eq!(pack.can_separate(set, &lanes), left.iter().any(|guess| classes(guess) == set.len()));
            let together: Vec<Strip> =
                (0..).zip(&lanes).map(|(at, &lanes)| lanes & pack.together(at, set)).collect();
            assert!(
                guesses(&together).iter().eq(left.iter().filter(|guess| classes(guess) == 1)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_matrix_too_large_for_the_memory_is_refused_with_both_sizes() {
    let game = Game::built_in("wordle-2021").unwrap();
    let error = Matrix::new(
        &game,
        game.answers().to_vec(),
        Kernel::best(),
        Allowance { memory: 10_000_000, ..Allowance::UNLIMITED },
    )
    .err()
    .unwrap();
    assert!(error.to_string().contains("need 60 MB, but the limit is 10 MB"), "{error}");
}
