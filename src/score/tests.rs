//! Holds every way of ruling guesses out against scoring them all from the plain rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;

use super::formula::cost_of;
use super::*;
use crate::game::{Game, Guess, Mode, Puzzle};
use crate::kernel::Kernel;
use crate::matrix::{Allowance, Answer, Bitset, Load, SearchMatrix};
use crate::testing::{Cubes, Odd, word_game};

fn formulas() -> Vec<Formula> {
    let others = [
        Formula::Blend { worst: 0.0, mean: 3.0, probe: 0.5 },
        Formula::Blend { worst: 0.0, mean: 0.0, probe: 0.0 },
        Formula::Own(Arc::new(Cubes)),
        Formula::Own(Arc::new(Odd)),
    ];
    Formula::NAMED.into_iter().map(|(_, formula)| formula).chain(others).collect()
}

fn class_sizes(matrix: &SearchMatrix, guess: Guess, set: &[Answer]) -> Vec<usize> {
    let mut classes = BTreeMap::new();
    set.iter().for_each(|&answer| *classes.entry(matrix.row(guess, answer).feedback).or_default() += 1);
    classes.into_values().collect()
}

/// Holds contests on random sets of `game`, and on sets that a row leaves, against the plain ranking. Every
/// score must also save work on the sets of each size, unless `is_pruned` says otherwise.
fn check(game: &Game, seed: u64, is_pruned: impl Fn(&Formula, usize) -> bool) {
    let rng = &mut Rng::with_seed(seed);
    let puzzle = Puzzle::new(game.clone()).with_mode([Mode::Normal, Mode::Strict][seed as usize % 2]);
    let scorers: Vec<_> =
        formulas().into_iter().map(|formula| Scorer::new(formula, game.answers().len())).collect();
    for build in [SearchMatrix::new, SearchMatrix::light] {
        let matrix = &build(&puzzle, rng.choice(Kernel::available()).unwrap(), Allowance::UNLIMITED).unwrap();
        for size in [2, 5, 16, 17, 40, 70, 256, 300, 600, matrix.width()]
            .into_iter()
            .filter(|&size| size <= matrix.width())
        {
            let (mut set, mut pool) = (rng.choose_multiple(matrix.all(), size), matrix.first_pool());
            set.sort_unstable();
            let is_after_a_row = rng.u8(..3) == 0;
            if is_after_a_row {
                let guess = rng.choice(game.guesses()).unwrap();
                let Some(class) =
                    matrix.partition(guess, &set).larger_than(1).first().map(|class| class.to_vec())
                else {
                    continue;
                };
                (pool, set) = (matrix.pool_after(&pool, guess, class[0]), class);
            }
            let lanes = matrix.lanes(&pool);
            let legal: Vec<Guess> = game.guesses().filter(|&guess| matrix.has(lanes, guess)).collect();
            let sizes: Vec<_> = legal.iter().map(|&guess| class_sizes(matrix, guess, &set)).collect();
            for scorer in &scorers {
                let scored = |(&guess, sizes): (&Guess, &Vec<usize>)| {
                    let is_probe = !matrix.is_among(guess, &set);
                    Scored { cost: scorer.of_sizes(sizes.iter().copied(), !is_probe), is_probe, guess }
                };
                let mut all: Vec<Scored> = legal.iter().zip(&sizes).map(scored).collect();
                all.sort_unstable();
                let place = format!("{:?} on {} answers of {game:?}, seed {seed}", scorer.formula, set.len());
                for count in [1, 7, usize::MAX] {
                    let contest = Contest::new(scorer, matrix, &set, count).among_lanes(matrix, lanes);
                    let must_prune = count == 1
                        && scorer.is_bounded
                        && !is_after_a_row
                        && is_pruned(&scorer.formula, size);
                    assert!(!must_prune || contest.scored < legal.len(), "nothing is pruned for {place}");
                    assert_eq!(contest.winners(), all[..count.min(all.len())], "{place}");
                }
                all.retain(|scored| scored.guess.index() % 3 == 0);
                let some: Vec<Guess> = all.iter().map(|scored| scored.guess).collect();
                assert_eq!(
                    Contest::new(scorer, matrix, &set, 2).among(&some).winners(),
                    all[..all.len().min(2)],
                    "{place}"
                );
            }
        }
    }
}

/// Words whose letters are as uneven as those of a language, so that guesses differ in worth.
fn skewed_words(rng: &mut Rng, length: usize, letters: u8, answers: usize) -> Game {
    let mut word = |_| {
        (0..length).map(|_| char::from(b'a' + rng.u8(..letters).min(rng.u8(..letters)))).collect::<String>()
    };
    let words: Vec<String> = (0..answers + 300).map(&mut word).collect();
    Game::from_words(&words[..answers], &words).unwrap()
}

#[test]
fn words_of_one_byte_are_pruned_exactly() {
    for (seed, (length, letters, answers)) in
        [(3, 14, 900), (4, 20, 700), (5, 26, 1800), (5, 9, 600)].into_iter().enumerate()
    {
        let game = skewed_words(&mut Rng::with_seed(seed as u64), length, letters, answers);
        let matrix =
            SearchMatrix::light(&Puzzle::new(game.clone()), Kernel::best(), Allowance::UNLIMITED).unwrap();
        assert!(!matrix.is_stored());
        check(&game, seed as u64, |_, _| true);
    }
}

#[test]
fn words_of_two_bytes_and_of_four_are_pruned_exactly() {
    for (seed, name) in ["english:6", "nerdle:7", "english:11"].into_iter().enumerate() {
        let whole = Game::built_in(name).unwrap();
        let names: Vec<&str> = whole.guesses().take(1400).map(|guess| whole.name(guess)).collect();
        let game = Game::from_words(&names[..1000], &names).unwrap();
        let matrix =
            SearchMatrix::light(&Puzzle::new(game.clone()), Kernel::best(), Allowance::UNLIMITED).unwrap();
        assert!(!matrix.is_stored(), "{name}");
        check(&game, seed as u64, |_, _| true);
    }
}

#[test]
fn pegs_are_pruned_exactly() {
    for (seed, name) in
        ["mastermind:4x5", "mastermind:3x9", "mastermind:1x7", "mastermind:2x20", "mastermind:9x2"]
            .into_iter()
            .enumerate()
    {
        // The largest class says little about the number of classes, until a guess has every feedback.
        let is_pruned =
            |formula: &Formula, size| seed < 2 && (size >= 600 || !matches!(formula, Formula::MostParts));
        check(&Game::built_in(name).unwrap(), seed as u64, is_pruned);
    }
}

#[test]
fn games_that_have_only_a_matrix_are_pruned_exactly() {
    // Each guess has its own number of feedbacks, which in the second game passes a byte.
    for (seed, most) in [(0, 12), (1, 40), (2, 700)] {
        let rule = move |guess: usize, secret: usize| {
            let mut rng = Rng::with_seed((guess * 1000 + secret) as u64);
            let feedbacks = 2 + guess as u32 * 37 % most;
            rng.u32(..feedbacks).min(rng.u32(..feedbacks))
        };
        check(&Game::from_rule((0..640).map(|number| number.to_string()), rule).unwrap(), seed, |_, _| true);
    }
    check(&word_game(&mut Rng::with_seed(0), 12, 2, 300, 100), 0, |_, _| false);
}

#[test]
fn costs_keep_the_order_and_the_values_of_a_users_score() {
    let values = [f64::NEG_INFINITY, -2.5, -1e-300, 0.0, 1e-300, 7.0, f64::INFINITY];
    assert!(values.map(cost_of).is_sorted_by(|a, b| a < b));
    assert_eq!(values.map(|value| Formula::Own(Arc::new(Odd)).quoted(cost_of(value), 1)), values);
    assert_eq!(cost_of(-0.0), cost_of(0.0));
    assert!(cost_of(-f64::NAN) > cost_of(f64::INFINITY));
}

/// An answer of weight w splits as w copies of it would.
#[test]
fn weighted_scores_are_the_plain_ones_of_repeated_answers() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let game = word_game(rng, 3 + seed as usize % 4, 5, 30, 40).with_weights(|_| rng.u64(..5)).unwrap();
        let matrix =
            &SearchMatrix::new(&Puzzle::new(game.clone()), Kernel::best(), Allowance::UNLIMITED).unwrap();
        let set = &matrix.all()[..rng.usize(6..matrix.width())];
        let copies: Vec<Guess> = matrix
            .guesses_of(set)
            .into_iter()
            .flat_map(|answer| vec![answer; game.weight(answer) as usize])
            .collect();
        for formula in
            [Formula::Minimax, Formula::ExpectedSize, Formula::Entropy, Formula::Own(Arc::new(Odd))]
        {
            let Some(balance) = Balance::new(&formula, matrix, set) else { continue };
            let plain = |guess| {
                crate::testing::score_of(&game, &formula, &[guess], &copies, matrix.is_among(guess, set))
            };
            let all: Vec<Guess> = balance
                .best(Bitset::full(game.guesses().len()), usize::MAX, &|| false)
                .into_iter()
                .map(|scored| scored.guess)
                .collect();
            assert!(
                all.len() == game.guesses().len() && all.is_sorted_by(|&a, &b| plain(a) <= plain(b) + 1e-9),
                "seed {seed}"
            );
        }
    }
}

/// The winners are the first of all guesses, each scored from the plain rules and put in the order of the tie-break.
#[test]
fn weighted_scores_are_pruned_exactly() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let game = match seed % 6 {
            0 => Game::built_in("mastermind:4x5").unwrap(),
            kind => skewed_words(rng, [4, 5, 5, 7, 11][kind as usize - 1], 9, 700),
        };
        let top = rng.choice([2, 4, 30]).unwrap();
        let game = game.with_weights(|_| (1 << rng.u32(..top)) - u64::from(rng.bool())).unwrap();
        let build = if seed % 4 == 0 { SearchMatrix::new } else { SearchMatrix::light };
        let kernel = rng.choice(Kernel::available()).unwrap();
        let matrix = &build(&Puzzle::new(game.clone()), kernel, Allowance::UNLIMITED).unwrap();
        for size in [2, 5, 16, 40, 150, 600] {
            let mut set = rng.choose_multiple(matrix.all(), size);
            set.sort_unstable();
            let classes = |guess| {
                let mut classes = ahash::AHashMap::<_, Load>::new();
                for answer in matrix.guesses_of(&set) {
                    let load = classes.entry(game.feedback(guess, answer)).or_default();
                    *load = load.with(game.weight(answer));
                }
                classes.into_values().collect::<Vec<_>>()
            };
            let classes: Vec<Vec<Load>> = game.guesses().map(classes).collect();
            for formula in formulas() {
                let Some(balance) = Balance::new(&formula, matrix, &set) else { continue };
                let mut all: Vec<Guess> = game.guesses().collect();
                all.sort_by_cached_key(|&guess| {
                    let is_candidate = matrix.is_among(guess, &set);
                    let value = balance.value(classes[guess.index()].iter().copied(), is_candidate);
                    (cost_of(value), !is_candidate, std::cmp::Reverse(matrix.winnings(guess, &set)), guess)
                });
                for count in [1, 7] {
                    let best = balance.best(Bitset::full(all.len()), count, &|| false);
                    let best: Vec<Guess> = best.into_iter().map(|scored| scored.guess).collect();
                    assert_eq!(best, all[..count], "seed {seed}, {size} answers, {formula:?}");
                }
            }
        }
    }
}
