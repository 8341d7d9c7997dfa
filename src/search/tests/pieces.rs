//! Bounds from the classes inside a set, proofs in parts, and the records of shards.

use super::weights::{check_proof, varied_puzzle};
use super::*;
use crate::ask::Subject;
use crate::proof::{Lemma, Proof, ShardRecord};
use crate::store::Document;
use crate::testing::word_game;

/// An engine that files every class, and writes a part for nearly every opener.
fn eager_engine() -> Engine {
    let mut engine = Engine::new().with_threads(1).with_proof(true);
    let tuning = &mut engine.tuning;
    (tuning.recorded_answers, tuning.filed_answers, tuning.parted_answers, tuning.part_nodes) = (3, 3, 3, 1);
    engine
}

/// Few letters make classes that are hard, and that lie inside each other.
fn crowded_puzzle(rng: &mut Rng, answers: usize) -> Puzzle {
    let puzzle = Puzzle::new(word_game(rng, 2, 3 + answers as u8 / 4, answers, answers));
    if rng.bool() { weighed(rng, puzzle) } else { puzzle }
}

fn lemmas(proof: &mut Proof) -> impl Iterator<Item = &mut Lemma> {
    proof.parts.iter_mut().flat_map(|part| &mut part.lemmas).chain(&mut proof.lemmas)
}

#[test]
fn classes_inside_a_set_keep_the_optimum_of_brute_force() {
    let engine = eager_engine();
    // Few games that are small enough for brute force meet the rule.
    for seed in [0, 28, 29] {
        let (puzzle, before) = (
            Puzzle::new(word_game(&mut Rng::with_seed(seed), 2, 14, 22, 40)),
            engine.tuning.uses.of(Shortcut::Inside),
        );
        let solution = engine.solve(&puzzle, Objective::Average).unwrap();
        assert!(engine.tuning.uses.of(Shortcut::Inside) > before || !cfg!(debug_assertions), "seed {seed}");
        assert_eq!(Some(solution.lower_bound as u64), BruteForce::new(&puzzle).total(22), "seed {seed}");
        check_proof(&solution, seed);
    }
}

#[test]
fn lemmas_inside_a_set_have_to_be_disjoint_and_to_reach_its_cost() {
    let (mut without, mut met) = (Engine::new(), 0);
    without.tuning.switch(Shortcut::Inside, false);
    for seed in 0..30 {
        let puzzle = crowded_puzzle(&mut Rng::with_seed(seed), 40);
        let solution = eager_engine().solve(&puzzle, Objective::Average).unwrap();
        assert_eq!(
            solution.tree(),
            without.solve(&puzzle, Objective::Average).unwrap().tree(),
            "seed {seed}"
        );
        check_proof(&solution, seed);

        let fault = |damage: fn(&mut Lemma)| {
            let mut forged = solution.proof().unwrap().clone();
            damage(lemmas(&mut forged).find(|lemma| !lemma.inside.is_empty())?);
            Some(forged.verify().unwrap_err().to_string())
        };
        if let Some(twice) = fault(|lemma| lemma.inside.push(lemma.inside[0])) {
            assert!(twice.contains("is not inside"), "seed {seed}");
            assert!(
                fault(|lemma| lemma.cost = lemma.cost.map(|cost| 2 * cost)).unwrap().contains("lemma"),
                "seed {seed}"
            );
            met += 1;
        }
    }
    assert!(met > 0);
}

/// However its lemmas are changed, a proof of one more than the optimum has to fail.
#[test]
fn no_forged_part_proves_too_much() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = crowded_puzzle(rng, 16);
        let proof = eager_engine().solve(&puzzle, Objective::Average).unwrap().proof.unwrap();
        assert!(!proof.parts.is_empty(), "seed {seed}");
        for _ in 0..10 {
            let mut forged = Proof { lower_bound: proof.lower_bound + 1, ..proof.clone() };
            let kept = forged.kept;
            forged.root.extend(0..kept);
            for lemma in lemmas(&mut forged) {
                let is_root = lemma.after.as_ref().is_some_and(Vec::is_empty);
                lemma.cost.iter_mut().for_each(|cost| *cost += u64::from(is_root || rng.u8(..8) == 0));
                match rng.u8(..8) {
                    0 => lemma.openers.truncate(1),
                    1 if is_root => lemma.openers = vec![rng.u32(..puzzle.game.guesses().len() as u32)],
                    2 if is_root && lemma.openers.is_empty() => lemma.inside.push(rng.usize(..kept)),
                    _ => {}
                }
            }
            assert!(forged.verify().is_err(), "seed {seed}");
        }
    }
}

#[test]
fn the_records_of_shards_hold_only_true_bounds_and_add_up_to_the_optimum() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, objective) = match varied_puzzle(rng).with_first([]) {
            puzzle if seed % 3 == 0 => (within(&puzzle, 2), Objective::Losses),
            puzzle => (puzzle, Objective::Average),
        };
        let least = |puzzle: &Puzzle| match objective {
            Objective::Losses => BruteForce::losses(puzzle),
            _ => BruteForce::new(puzzle).total(40).unwrap(),
        };
        let (of, [proof, record]) =
            (rng.u32(1..=3), ["proof", "record"].map(|kind| folder.path().join(format!("{seed}.{kind}"))));
        for number in 1..=of {
            let checked = ShardRecord::read(&record).ok();
            let solver = random_engine(rng).solver(&puzzle.game).with_shard(Shard { number, of }, checked);
            assert!(solver.with_proof_file(&proof).solve(&puzzle, objective).unwrap().has_saved_proof);
            let document = &mut Document::open(&proof).unwrap().with_record(&record).unwrap();
            assert_eq!(
                Engine::new().audit_document(document, &Subject::default()).unwrap().reason,
                None,
                "seed {seed}"
            );
        }
        let summary = ShardRecord::read(&record).unwrap().summary();
        assert!(summary.settled && summary.upper_bound == Some(least(&puzzle)), "seed {seed}: {summary:?}");

        let json: serde_json::Value = serde_json::from_slice(&std::fs::read(&record).unwrap()).unwrap();
        for guess in puzzle.legal_guesses() {
            let bound = json["openers"][guess.number().to_string()][1].as_u64();
            assert!(bound <= Some(least(&puzzle.clone().with_first([guess]))), "seed {seed}");
        }
    }
}

#[test]
fn a_shard_that_is_split_again_gives_the_tree_of_a_single_run() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, objective) =
            (any_puzzle(rng), [Objective::Worst, Objective::Average][seed as usize % 2]);
        let path = |number: u32| folder.path().join(format!("{seed}-{number}"));
        let run = |engine: Engine, number, of| {
            engine
                .solver(&puzzle.game)
                .with_checkpoint(path(number), Some(Shard { number, of }))
                .solve(&puzzle, objective)
                .unwrap()
        };
        run(random_engine(rng), 1, 2);
        run(counting_engine(ticking_clock!(), Duration::from_millis(rng.u64(20..200))), 2, 2);
        if path(2).exists() {
            std::fs::copy(path(2), path(4)).unwrap();
        }
        [2, 4].into_iter().for_each(|number| _ = run(random_engine(rng), number, 4));
        let solution =
            Engine::new().solver(&puzzle.game).resume(&merged([1, 2, 4].map(path).into_iter())).unwrap();
        assert_eq!(solution.tree(), Engine::new().solve(&puzzle, objective).unwrap().tree(), "seed {seed}");
    }
}
