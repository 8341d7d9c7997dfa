//! The checker must reject every damaged proof of a false claim, and say where the damage is.

use fastrand::Rng;

use super::*;
use crate::Engine;
use crate::error::{ErrorKind, Result};
use crate::game::{Guess, Mode};
use crate::testing::{BruteForce, MODES, any_puzzle, avoiding, grid_game, weighed, word_game};

/// A proof that the answers left by one row of Wordle need four more guesses.
fn proof() -> Proof {
    let game = Game::built_in("wordle-2021").unwrap();
    let puzzle = Puzzle::new(game.clone())
        .with_rows([game.row("fuzzy=BBBBB").unwrap(), game.row("pinch=BBBBB").unwrap()]);
    let proof = Engine::new()
        .with_threads(1)
        .with_proof(true)
        .solve(&puzzle, Objective::Worst)
        .unwrap()
        .proof
        .unwrap();
    assert!(proof.lower_bound == 4 && proof.verify().unwrap().is_optimal());
    proof
}

fn json(proof: &Proof) -> serde_json::Value {
    serde_json::from_slice(&proof.to_bytes()).unwrap()
}

fn fault(bytes: &[u8]) -> String {
    let error = Proof::from_bytes(bytes, None).and_then(|proof| proof.verify()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    error.to_string()
}

fn fault_after(damage: impl FnOnce(&mut Proof)) -> String {
    let mut proof = proof();
    damage(&mut proof);
    fault(json(&proof).to_string().as_bytes())
}

#[test]
fn a_dropped_lemma_is_missed() {
    assert!(
        fault_after(|proof| _ = proof.lemmas.last_mut().unwrap().uses.pop()).contains("nothing rules out")
    );
    assert!(fault_after(|proof| _ = proof.lemmas.remove(0)).contains("lemma"));
    assert!(fault_after(|proof| proof.root.clear()).contains("do not rule out a worst case below 4"));
}

/// Once the A is green, no three of these words can be solved in two. But BC and DE leave it grey.
#[test]
fn a_core_that_needs_a_hint_does_not_rule_out_a_guess_that_avoids_it() {
    let words = |list: &str| list.split_whitespace().map(String::from).collect();
    let claim = |probes: &str| {
        let game =
            Game::spelled(words("ba ca da ea fa"), words(probes), crate::game::Letters::Graphemes).unwrap();
        let core = |set: &str, turns, rows: &[Row], uses| Lemma {
            set: Some(set.split(' ').map(|word| game.guess(word).unwrap().number()).collect()),
            legal: RowRecord::all(&game, rows),
            turns: Some(turns),
            uses,
            ..Lemma::default()
        };
        let green = &[game.row("ba=BG").unwrap()];
        let mut lemmas: Vec<_> =
            ["da ea fa", "ba ca fa", "ba ca da"].map(|set| core(set, 2, green, Vec::new())).into();
        lemmas.push(core("ba ca da ea fa", 3, &[], vec![0, 1, 2]));
        let puzzle = Puzzle::new(game.clone()).with_mode(Mode::Hard);
        Proof {
            least_worst: None,
            parts: Vec::new(),
            kept: 0,
            puzzle,
            objective: Objective::Worst,
            lower_bound: 4,
            tree: None,
            lemmas,
            root: vec![3],
        }
        .verify()
    };
    assert!(claim("").is_ok());
    assert!(claim("bc de").unwrap_err().to_string().contains("nothing rules out the guess `bc`"));
}

/// Checks the claim that all of `answers` cannot be solved in `turns`, by one lemma that `argue` completes.
fn claim(answers: &str, probes: &str, mode: Mode, turns: u32, argue: impl Fn(&mut Lemma)) -> Result<Audit> {
    let game = Game::from_words(answers.split_whitespace(), probes.split_whitespace()).unwrap();
    let set = Some(game.answers().iter().map(|answer| answer.number()).collect());
    let mut lemma = Lemma { set, turns: Some(turns), ..Lemma::default() };
    argue(&mut lemma);
    let (puzzle, lemmas) = (Puzzle::new(game).with_mode(mode), vec![lemma]);
    Proof {
        least_worst: None,
        parts: Vec::new(),
        kept: 0,
        puzzle,
        objective: Objective::Worst,
        lower_bound: u64::from(turns) + 1,
        tree: None,
        lemmas,
        root: vec![0],
    }
    .verify()
}

#[test]
fn what_the_guesses_peel_off_is_counted() {
    let peel = |probes, turns, most| {
        claim("bz cz dz ez fz gz", probes, Mode::Normal, turns, |lemma| lemma.peeled = Some(most))
    };
    assert!(peel("", 5, 4).is_ok());
    assert!(peel("", 6, 5).unwrap_err().to_string().contains("leaves too little"));
    // BC peels off two, but only once.
    assert!(peel("bc", 4, 4).is_ok());
    assert!(peel("bc", 5, 4).unwrap_err().to_string().contains("peel off 5"));
}

/// Three groups of three twins take five guesses: two for the wrong groups, and three for the right one.
#[test]
fn cores_that_are_peeled_off_are_counted() {
    let game = Game::from_rule((0..9).map(|name| name.to_string()), |guess, secret| {
        u32::from(guess / 3 == secret / 3)
    });
    let game = game.unwrap();
    let claim = |mode, rows: &[Row], turns, peeled, uses: &[usize]| {
        let core = |set: std::ops::Range<u32>, turns, peeled| Lemma {
            set: Some(set.collect()),
            turns: Some(turns),
            peeled: Some(peeled),
            ..Lemma::default()
        };
        let mut lemmas: Vec<_> = [0..3, 3..6, 6..9].map(|set| core(set, 2, 1)).into();
        lemmas[2].legal = RowRecord::all(&game, rows);
        lemmas.push(Lemma { uses: uses.into(), ..core(0..9, turns, peeled) });
        let puzzle = Puzzle::new(game.clone()).with_mode(mode);
        let proof = Proof {
            least_worst: None,
            parts: Vec::new(),
            kept: 0,
            puzzle,
            objective: Objective::Worst,
            lower_bound: u64::from(turns) + 1,
            tree: None,
            lemmas,
            root: vec![3],
        };
        proof.verify().map(|_| ()).map_err(|error| error.to_string())
    };
    assert_eq!(claim(Mode::Normal, &[], 4, 2, &[0, 1, 2]), Ok(()));
    assert!(claim(Mode::Normal, &[], 5, 2, &[0, 1, 2]).unwrap_err().contains("peel off 3"));
    assert!(claim(Mode::Normal, &[], 5, 3, &[0, 1, 2]).unwrap_err().contains("leaves too little"));
    assert!(claim(Mode::Normal, &[], 5, 3, &[0, 1, 2, 2]).unwrap_err().contains("peel off 6"));
    let row = Row::scored(&game, Guess::at(0), Guess::at(8));
    assert!(claim(Mode::Strict, &[row], 4, 2, &[0, 1, 2]).unwrap_err().contains("fewer guesses"));
}

/// BC would tell three of the words apart, but does not fit the green Z.
#[test]
fn a_class_with_two_turns_needs_no_lemma_where_guesses_must_fit() {
    let bare = |answers, mode| claim(answers, "bc", mode, 3, |_| ());
    assert!(bare("bz cz dz ez", Mode::Candidates).is_ok());
    assert!(bare("bz cz dz", Mode::Candidates).unwrap_err().to_string().contains("nothing rules out"));
    assert!(bare("bz cz dz ez", Mode::Strict).unwrap_err().to_string().contains("the guess `bc`"));
}

#[test]
fn the_checkers_legal_guesses_are_those_of_the_plain_rules() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let game = if seed % 5 == 0 {
            Game::built_in("mastermind:4x3").unwrap()
        } else {
            word_game(rng, 5, 3, 20, 100)
        };
        let puzzle = Puzzle::new(game).with_mode(MODES[seed as usize % 4]);
        let (game, legality) = (&puzzle.game, legal::Legality::new(&puzzle));
        let mut any = || rng.choice(game.guesses()).unwrap();
        let secret = any();
        let rows = [any(), any()].map(|guess| Row::scored(game, guess, secret));
        for rows in [&rows[..1], &rows] {
            let plain = game.guesses().filter(|&guess| puzzle.allows(rows, guess));
            assert!(legality.demands(rows).keep(&legality.all).iter().eq(plain), "seed {seed}");
        }
    }
}

#[test]
fn a_weakened_lemma_no_longer_supports_the_rest() {
    let last_core = |proof: &Proof| proof.lemmas.len() - 2;
    let message = fault_after(|proof| {
        let at = last_core(proof);
        proof.lemmas[at].turns = Some(1);
    });
    assert!(message.contains("nothing rules out"), "{message}");
}

#[test]
fn a_lemma_that_claims_too_much_is_refuted() {
    assert!(
        fault_after(|proof| _ = proof.lemmas[0].set.as_mut().unwrap().pop()).starts_with("lemma 0: nothing")
    );
    assert!(fault_after(|proof| proof.lemmas[0].turns = Some(3)).starts_with("lemma 0: nothing"));
    assert!(fault_after(|proof| proof.lemmas[0].branches = Some(1)).contains("more than it allows"));
    assert!(fault_after(|proof| proof.lemmas[0].set = Some(vec![])).contains("two or more answers"));
    assert!(fault_after(|proof| proof.lower_bound = 5).contains("do not rule out a worst case below 5"));
}

#[test]
fn circular_lemmas_are_refused() {
    assert!(fault_after(|proof| proof.lemmas[0].uses = vec![0]).contains("does not come before it"));
    assert!(fault_after(|proof| proof.lemmas[0].uses = vec![1]).contains("does not come before it"));
}

#[test]
fn a_guess_list_cut_short_is_noticed() {
    let mut file = json(&proof());
    file["puzzle"]["guesses"].as_array_mut().unwrap().truncate(12_000);
    assert!(fault(file.to_string().as_bytes()).contains("is not in the list of guesses"));

    // Without only its last guess the proof is about another, smaller game, and is not passed off as Wordle.
    let mut file = json(&proof());
    file["puzzle"]["guesses"].as_array_mut().unwrap().pop();
    let verdict = Proof::from_bytes(file.to_string().as_bytes(), None).unwrap().verify().unwrap();
    assert_eq!(verdict.game, None);
}

#[test]
fn a_truncated_file_is_refused() {
    let text = json(&proof()).to_string();
    for length in [10, text.len() / 2, text.len() - 1] {
        assert!(fault(&text.as_bytes()[..length]).contains("cut short"));
    }
}

#[test]
fn a_tree_with_a_wrong_branch_spoils_the_proof() {
    let mut file = json(&proof());
    file["tree"][0]["guess"] = "qajaq".into();
    assert!(fault(file.to_string().as_bytes()).contains("but it scores"));
}

/// Makes a lemma claim more, or rest on something else.
fn mutate(rng: &mut Rng, lemma: &mut Lemma, count: usize) {
    match rng.u8(..11) {
        0 | 1 => lemma.turns = lemma.turns.map(|turns| turns + 1),
        2 => lemma.cost = lemma.cost.map(|cost| cost + 1),
        3 => _ = lemma.set.as_mut().map(|set| set.remove(rng.usize(..set.len()))),
        4 => _ = lemma.legal.pop(),
        5 => lemma.branches = Some(rng.u32(..4)),
        6 => lemma.symmetries.iter_mut().for_each(|symmetry| rng.shuffle(&mut symmetry.colours)),
        7 => lemma.cost = lemma.cost.map(|cost| cost + 2),
        8 => lemma.peeled = Some(rng.u32(..6)),
        9 => lemma.dominant.extend((0..4).map(|_| rng.u32(..30))),
        _ => lemma.uses.push(rng.usize(..count)),
    }
}

#[test]
fn no_tampering_proves_a_bound_above_the_true_optimum() {
    for seed in 0..800 {
        let rng = &mut Rng::with_seed(seed);
        let (puzzle, objective) =
            (any_puzzle(rng), [Objective::Worst, Objective::Average][seed as usize % 2]);
        let honest =
            Engine::new().with_threads(1).with_proof(true).solve(&puzzle, objective).unwrap().proof.unwrap();
        let brute_force = &mut BruteForce::new(&puzzle);
        let optimum = if objective == Objective::Worst {
            Some(brute_force.depth().into())
        } else {
            brute_force.total(puzzle.candidates().len() as u32 + 2)
        };
        assert_eq!(Some(honest.lower_bound), optimum);
        assert!(resists_tampering(rng, &honest), "seed {seed}");
    }
}

fn resists_tampering(rng: &mut Rng, honest: &Proof) -> bool {
    (0..10).all(|_| {
        let mut proof = Proof { lower_bound: honest.lower_bound + 1, ..honest.clone() };
        let count = proof.lemmas.len();
        proof.lemmas.iter_mut().for_each(|lemma| mutate(rng, lemma, count));
        proof.verify().is_err()
    })
}

#[test]
fn nor_does_any_with_weights_losses_or_avoided_probes() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (plain, objective) =
            (any_puzzle(rng), [Objective::Worst, Objective::Average, Objective::Losses][seed as usize % 3]);
        let plain = plain.with_max_guesses((objective == Objective::Losses).then(|| rng.u32(2..=4)));
        let (weighed, avoiding) = (weighed(rng, plain.clone()), avoiding(rng, plain.clone()));
        let prove = |puzzle| {
            Engine::new().with_threads(1).with_proof(true).solve(puzzle, objective).unwrap().proof.unwrap()
        };
        let [plain, weighed, avoiding] = [&plain, &weighed, &avoiding].map(prove);
        assert!(resists_tampering(rng, &weighed) && resists_tampering(rng, &avoiding), "seed {seed}");
        // The lemmas of one puzzle prove nothing false about another.
        for (ours, theirs) in [(&plain, &weighed), (&weighed, &plain), (&plain, &avoiding)] {
            let borrowed = Proof {
                puzzle: ours.puzzle.clone(),
                lower_bound: ours.lower_bound + 1,
                tree: None,
                ..theirs.clone()
            };
            assert!(borrowed.verify().is_err(), "seed {seed}");
        }
    }
}

/// XY splits nothing and so is refuted, but it speaks only for the probes that split nothing either.
#[test]
fn a_dominant_guess_answers_only_for_the_probes_that_keep_its_classes_together() {
    let verdict = |probes: &str, mode, dominant: &str, cost| {
        let game = Game::from_words("bz cz dz ez".split(' '), probes.split(' ')).unwrap();
        let dominant = dominant.split(' ').map(|word| game.guess(word).unwrap().number()).collect();
        let lemma = Lemma { after: Some(Vec::new()), cost: Some(cost), dominant, ..Lemma::default() };
        let (puzzle, objective) = (Puzzle::new(game).with_mode(mode), Objective::Average);
        let proof = Proof {
            least_worst: None,
            parts: Vec::new(),
            kept: 0,
            puzzle,
            objective,
            lower_bound: cost,
            tree: None,
            lemmas: vec![lemma],
            root: vec![0],
        };
        proof.verify().map(|_| ()).map_err(|error| error.to_string())
    };
    assert_eq!(verdict("xy bx xb", Mode::Normal, "bx", 10), Ok(()));
    assert!(verdict("xy bc", Mode::Normal, "xy", 10).unwrap_err().contains("the guess `bc`"));
    assert!(verdict("xy bc", Mode::Normal, "bc", 10).unwrap_err().contains("the dominant guess `bc`"));
    // BZ makes the same classes as BX, but wins one of them.
    assert!(verdict("bx", Mode::Normal, "bx", 11).unwrap_err().contains("the guess `bz`"));
    assert!(verdict("bx", Mode::Hard, "bx", 10).unwrap_err().contains("not every guess is always legal"));
}

#[test]
fn no_choice_of_dominant_guesses_proves_a_total_above_the_true_optimum() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = Puzzle::new(grid_game(rng, 12, 30));
        let honest =
            Engine::new().with_proof(true).solve(&puzzle, Objective::Average).unwrap().proof.unwrap();
        assert_eq!(Some(honest.lower_bound), BruteForce::new(&puzzle).total(14), "seed {seed}");
        let mut proof = Proof { lower_bound: honest.lower_bound + 1, tree: None, ..honest };
        let Some(&root) = proof.root.first() else { continue };
        proof.lemmas[root].cost = Some(proof.lower_bound);
        // The checker names the first that it cannot believe, so this ends with all those that it can.
        proof.lemmas[root].dominant = puzzle.game.guesses().map(Guess::number).collect();
        while let Some((_, name)) = proof.verify().unwrap_err().to_string().split_once("dominant guess ") {
            let unproven = puzzle.game.guess(name.trim_matches('`')).unwrap().number();
            proof.lemmas[root].dominant.retain(|&number| number != unproven);
        }
    }
}

#[test]
fn a_symmetry_is_checked_before_it_is_believed() {
    let game = Game::built_in("mastermind:3x4").unwrap();
    let puzzle =
        Puzzle::new(game.with_answers(game.guesses().filter(|&guess| game.name(guess) != "111")).unwrap());
    let honest = Engine::new().with_proof(true).solve(&puzzle, Objective::Average).unwrap().proof.unwrap();
    let at = honest
        .lemmas
        .iter()
        .rposition(|lemma| !lemma.symmetries.is_empty() && !lemma.uses.is_empty())
        .unwrap();
    let fault = |symmetries: &[Symmetry]| {
        let mut proof = honest.clone();
        proof.lemmas[at].symmetries = symmetries.into();
        proof.verify().unwrap_err().to_string()
    };
    assert!(fault(&[]).contains("nothing rules out"));
    for colours in [vec![3, 1, 2, 0], vec![0, 0, 2, 3], vec![0, 1, 2], vec![0, 1, 2, 9]] {
        assert!(
            fault(&[Symmetry { places: vec![0, 1, 2], colours }]).contains("symmetry that does not hold")
        );
    }
    let uneven = honest.puzzle.game.with_weights(|guess| 1 + guess.index() as u64).unwrap();
    let proof = Proof { puzzle: Puzzle::new(uneven), tree: None, ..honest };
    assert!(proof.verify().unwrap_err().to_string().contains("symmetry that does not hold"));
}

/// No file can hold this game, but the checker must not rest on that.
#[test]
fn a_guess_that_wins_against_another_secret_is_refused() {
    let names = vec!["ασ".to_owned(), "ας".to_owned()];
    let game = Game::spelled(names.clone(), names, crate::game::Letters::Graphemes).unwrap();
    let lemmas = vec![Lemma { set: Some(vec![0, 1]), ..Lemma::default() }];
    let proof = Proof {
        least_worst: None,
        parts: Vec::new(),
        kept: 0,
        puzzle: Puzzle::new(game),
        objective: Objective::Worst,
        lower_bound: 1000,
        tree: None,
        lemmas,
        root: vec![0],
    };
    assert!(proof.verify().unwrap_err().to_string().contains("does not win against itself alone"));
}
