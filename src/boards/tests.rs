//! Holds every result against brute force over explicit deals.

use std::collections::BTreeMap;
use std::time::Duration;

use ahash::AHashMap;
use fastrand::Rng;

use super::cost::Cost;
use super::dealer::Dealer;
use super::position::{Class, Position};
use super::stage::Stage;
use super::sure::Effort;
use super::{Boards, Playbook};
use crate::analysis::{AdviceOptions, Engine, EvalOptions, Solver};
use crate::error::ErrorKind;
use crate::game::{Feedback, Game, Guess, Objective, Puzzle};
use crate::kernel::{Kernel, Measure};
use crate::search::{Solution, Status, Stop};
use crate::strategy::Player;
use crate::testing::{any_puzzle, clustered_game, weighed, word_game};
use crate::tree::Figures;
use crate::tuning::Shortcut;

/// The secrets of the boards in order, each until it is found, and the weight of the deal.
type Deal = (Vec<Option<Guess>>, u128);

/// The weight lost, whether any deal is lost, and the weighted total.
type Value = (u128, bool, u128);

/// Tries every guess against lists of deals, and assumes nothing about their shape.
struct BruteForce<'a> {
    game: &'a Game,
    /// Whether a position that can be won for sure has to be.
    is_safe: bool,
    values: AHashMap<(Vec<Deal>, Option<u32>), Value>,
    depths: AHashMap<Vec<Deal>, u32>,
}

impl<'a> BruteForce<'a> {
    fn new(game: &'a Game, is_safe: bool) -> Self {
        Self { game, is_safe, values: AHashMap::new(), depths: AHashMap::new() }
    }

    /// The deals that go on after `guess`, by what the boards show.
    fn split(&self, deals: &[Deal], guess: Guess) -> Vec<Vec<Deal>> {
        let mut classes = BTreeMap::<Vec<Option<Feedback>>, Vec<Deal>>::new();
        for (secrets, weight) in deals {
            let shown = secrets.iter().map(|secret| secret.map(|secret| self.game.feedback(guess, secret)));
            let left: Vec<_> =
                secrets.iter().map(|secret| secret.filter(|&secret| secret != guess)).collect();
            if left.iter().any(Option::is_some) {
                classes.entry(shown.collect()).or_default().push((left, *weight));
            }
        }
        classes.into_values().collect()
    }

    /// The ways to go on: by the first of `forced`, or else by each guess that changes anything.
    fn options(&self, deals: &[Deal], forced: &[Guess]) -> Vec<Vec<Vec<Deal>>> {
        let free =
            self.game.guesses().map(|guess| self.split(deals, guess)).filter(|split| *split != [deals]);
        forced.first().map_or_else(|| free.collect(), |&guess| vec![self.split(deals, guess)])
    }

    fn depth(&mut self, deals: &[Deal], forced: &[Guess]) -> u32 {
        if let Some(&known) = self.depths.get(deals).filter(|_| forced.is_empty()) {
            return known;
        }
        let (options, later) = (self.options(deals, forced), forced.get(1..).unwrap_or_default());
        let deepest =
            |split: &Vec<Vec<Deal>>| split.iter().map(|class| self.depth(class, later)).max().unwrap_or(0);
        let depth = 1 + options.iter().map(deepest).min().unwrap();
        self.depths.extend(forced.is_empty().then(|| (deals.to_vec(), depth)));
        depth
    }

    fn value(&mut self, deals: &[Deal], forced: &[Guess], turns: Option<u32>) -> Value {
        let (key, weight) = ((deals.to_vec(), turns), deals.iter().map(|deal| deal.1).sum::<u128>());
        if turns == Some(0) {
            return (weight, self.is_safe, self.value(deals, forced, None).2);
        }
        if let Some(&known) = self.values.get(&key).filter(|_| forced.is_empty()) {
            return known;
        }
        let (options, later) = (self.options(deals, forced), forced.get(1..).unwrap_or_default());
        let sum = |split: &Vec<Vec<Deal>>| {
            let values = split.iter().map(|class| self.value(class, later, turns.map(|turns| turns - 1)));
            values.fold((0, false, weight), |a, b| (a.0 + b.0, a.1 || b.1, a.2 + b.2))
        };
        let value = options.iter().map(sum).min().unwrap();
        self.values.extend(forced.is_empty().then_some((key, value)));
        value
    }
}

fn deals(boards: &Boards) -> Vec<Deal> {
    let mut deals: Vec<Deal> = vec![(Vec::new(), 1)];
    for own in boards.each() {
        let choices: Vec<_> =
            if own.is_won() { vec![None] } else { own.candidates().into_iter().map(Some).collect() };
        let longer = |(secrets, weight): &Deal| {
            let fresh = choices.iter().filter(|secret| secret.is_none() || !secrets.contains(secret));
            let weight = |secret: Option<Guess>| {
                weight * secret.map_or(1, |own| u128::from(boards.game().weight(own)))
            };
            fresh.map(|&secret| ([&secrets[..], &[secret]].concat(), weight(secret))).collect::<Vec<_>>()
        };
        deals = deals.iter().flat_map(longer).collect();
    }
    deals
}

/// Two to four boards of a small game of any kind, sometimes with weights, rows, forced guesses or a tight limit.
fn any_boards(rng: &mut Rng) -> Boards {
    loop {
        let (count, puzzle) = (*rng.choice(&[2, 2, 3, 4]).unwrap(), any_puzzle(rng));
        let answers = rng.choose_multiple(puzzle.game.answers().iter().copied(), [9, 7, 6][count - 2]);
        let mut start = Puzzle::new(puzzle.game.with_answers(answers).unwrap()).with_first(puzzle.first);
        if rng.u8(..3) == 0 {
            start = weighed(rng, start);
            start.game = start.game.with_weights(|guess| start.game.weight(guess) % 9973).unwrap();
        }
        let Ok(mut boards) = Boards::new(&start, count) else { continue };
        let secrets = boards.deal(rng.u64(..)).unwrap();
        for _ in 0..rng.u8(..5).saturating_sub(2).min(count as u8 - 1) {
            boards = boards
                .after(boards.scored(rng.choice(start.game.guesses()).unwrap(), &secrets).unwrap())
                .unwrap();
        }
        let limit = (boards.rows().len() + boards.open().len()) as u32 + rng.u32(..4) - 1;
        return boards.with_max_guesses((rng.u8(..4) > 0).then_some(limit));
    }
}

fn each_case(cases: std::ops::Range<u64>, check: impl Fn(&Boards, &Solver, u64)) {
    for seed in cases {
        let boards = any_boards(&mut Rng::with_seed(seed));
        check(&boards, &Solver::new(boards.game()), seed);
    }
}

/// Stores the playbook, and checks that its replay gives the figures that were claimed.
fn check_replay(solution: &Solution, seed: u64) {
    let (playbook, claimed) = (solution.playbook.as_ref().unwrap(), solution.figures.clone().unwrap());
    let audit = Playbook::from_bytes(&playbook.to_bytes(), None).unwrap().verify().unwrap();
    assert!(audit.valid, "seed {seed}");
    assert_eq!(
        Figures { hardest: claimed.hardest.clone(), ..audit.figures.unwrap() },
        claimed,
        "seed {seed}"
    );
}

#[test]
fn the_least_worst_case_is_that_of_brute_force() {
    each_case(0..300, |boards, solver, seed| {
        let depth = BruteForce::new(boards.game(), true).depth(&deals(boards), boards.first());
        let solution = solver.solve_boards(boards, Objective::Worst).unwrap();
        if boards.turns_left().is_some_and(|turns| turns < depth) {
            assert!(
                solution.status == Status::Impossible && solution.lower_bound <= depth.into(),
                "seed {seed}"
            );
        } else {
            assert_eq!(
                (solution.status, solution.lower_bound),
                (Status::Optimal, depth.into()),
                "seed {seed}"
            );
            assert_eq!(solution.figures.as_ref().unwrap().worst, depth, "seed {seed}");
            check_replay(&solution, seed);
        }
    });
}

/// Larger games than brute force can take, where guesses are ruled out by the sets that refute others. The search for
/// the least cost has none of those rules.
#[test]
fn every_effort_agrees_with_the_search_for_the_least_cost() {
    let mut verdicts = [0; 2];
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let game = clustered_game(rng);
        let Ok(boards) = Boards::new(&Puzzle::new(game.clone()), 2 + seed as usize % 2) else { continue };
        let check = |stage: Stage, position: &Position| {
            for spare in 1..=4 {
                let is_sure = stage.cost(position, &[], spare, Cost::UNSURE, false)?.is_some();
                let narrow = stage.is_sure(position, &[], spare, Effort { width: Some(1), is_wide: true })?;
                let full =
                    stage.is_sure(position, &[], spare, Effort { width: None, is_wide: seed % 3 == 0 })?;
                assert!(full == is_sure && (is_sure || !narrow), "seed {seed}, {spare} spare");
                verdicts[usize::from(is_sure)] += 1;
            }
            Ok(())
        };
        Solver::new(&game).on_stage(&game, &boards.families(), check).unwrap();
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}

#[test]
fn the_least_total_is_that_of_brute_force() {
    each_case(1000..1300, |boards, solver, seed| {
        let (_, is_lost, total) =
            BruteForce::new(boards.game(), true).value(&deals(boards), boards.first(), boards.turns_left());
        // A time limit makes the search go in steps.
        let solver = solver.clone().with_time_limit((seed % 2 == 0).then_some(Duration::from_secs(86_400)));
        let solution = solver.solve_boards(boards, Objective::Average).unwrap();
        assert_eq!(solution.status == Status::Impossible, is_lost, "seed {seed}");
        if !is_lost {
            let figures = solution.figures.as_ref().unwrap();
            assert_eq!((solution.lower_bound, solution.upper_bound), (total, Some(total)), "seed {seed}");
            assert_eq!(figures.weighted_total.unwrap_or(figures.total.into()), total, "seed {seed}");
            check_replay(&solution, seed);
        }
    });
}

#[test]
fn the_least_loss_and_the_advice_are_those_of_brute_force() {
    each_case(2000..2300, |boards, solver, seed| {
        let (deals, turns) = (&deals(boards), boards.turns_left());
        let (brute, weight) =
            (&mut BruteForce::new(boards.game(), false), deals.iter().map(|deal| deal.1).sum::<u128>());
        let lost = brute.value(deals, boards.first(), turns).0;
        if turns.is_some() {
            let solution = solver.solve_boards(boards, Objective::Losses).unwrap();
            assert_eq!((solution.status, solution.lower_bound), (Status::Optimal, lost), "seed {seed}");
            check_replay(&solution, seed);
        }
        if weight == 0 {
            return;
        }
        let safe = &mut BruteForce::new(boards.game(), true);
        let advice = solver.advise_boards(boards, &AdviceOptions::default()).unwrap();
        assert!(advice.exact && advice.games == Some(deals.len() as u64), "seed {seed}");
        for (at, choice) in advice.choices.iter().enumerate() {
            let guess = [boards.game().guess(&choice.guess).unwrap()];
            let forced = if at == 0 { boards.first() } else { &guess };
            let (lost, _, total) = match safe.value(deals, forced, turns) {
                (_, true, _) => brute.value(deals, forced, turns),
                sure => sure,
            };
            assert_eq!(choice.mean, total as f64 / weight as f64, "seed {seed}");
            assert_eq!(choice.chance, turns.map(|_| (weight - lost) as f64 / weight as f64), "seed {seed}");
        }
    });
}

#[test]
fn a_walk_gives_the_games_that_are_played_one_by_one() {
    let specs = [
        "most-parts",
        "entropy",
        "minimax",
        "expected-size",
        "blend",
        "entropy:endgame=6",
        "optimal:minimize=worst",
    ];
    each_case(3000..3070, |boards, solver, seed| {
        let player = Player::named(specs[seed as usize % specs.len()]);
        let comparison =
            solver.evaluate_boards(boards, std::slice::from_ref(&player), &EvalOptions::default()).unwrap();
        let (figures, mut total) = (&comparison.results[0].figures, 0);
        let replayed = solver.playbook(boards, &player).unwrap().verify().unwrap().figures.unwrap();
        assert_eq!(
            (&replayed.distribution, replayed.weighted_total),
            (&figures.distribution, figures.weighted_total)
        );
        if boards.game().has_weights()
            || !boards.rows().is_empty()
            || boards.first().len() > 1
            || seed % 7 == 6
        {
            return;
        }
        for (secrets, _) in deals(boards) {
            let (secrets, mut position): (Vec<Guess>, _) =
                (secrets.into_iter().flatten().collect(), boards.clone());
            while !position.is_won() {
                let guess = solver.choose_boards(&position, &player).unwrap();
                position = position.after(position.scored(guess, &secrets).unwrap()).unwrap();
            }
            total += position.rows().len() as u64;
        }
        assert_eq!(figures.total, total, "seed {seed}");
    });
}

#[test]
fn the_interval_of_a_sample_holds_the_true_mean_by_weight() {
    let game = word_game(&mut Rng::with_seed(1), 3, 8, 40, 20);
    let game = game.with_weights(|guess| 1 + (guess.index() as u64 % 5).pow(3)).unwrap();
    let (boards, solver) = (Boards::new(&Puzzle::new(game.clone()), 3).unwrap(), Solver::new(&game));
    let evaluate = |sample, seed| {
        let options = EvalOptions { sample, seed, ..EvalOptions::default() };
        solver.evaluate_boards(&boards, &[Player::named("entropy")], &options).unwrap().results.remove(0)
    };
    let mean = evaluate(None, 0).figures.weighted_mean.unwrap();
    let holds = |&seed: &u64| {
        evaluate(Some(300), seed).confidence_interval.is_some_and(|[low, high]| low <= mean && mean <= high)
    };
    assert!((0..100).filter(holds).count() >= 90);
}

#[test]
fn the_chances_of_candidates_are_those_of_the_deals() {
    each_case(4000..4100, |boards, _, seed| {
        let deals = deals(boards);
        let weight = |holds: &dyn Fn(&Deal) -> bool| {
            deals.iter().filter(|deal| holds(deal)).map(|deal| deal.1 as f64).sum::<f64>()
        };
        for family in boards.families().iter().filter(|_| weight(&|_| true) > 0.0) {
            for (&answer, chance) in
                family.candidates.iter().zip(Dealer::new(boards.game(), family).chances())
            {
                let share = weight(&|deal| deal.0[family.boards[0]] == Some(answer)) / weight(&|_| true);
                assert!((share - chance).abs() < 1e-9, "seed {seed}");
            }
        }
    });
}

#[test]
fn measures_by_columns_are_those_by_counting() {
    let rng = &mut Rng::with_seed(5);
    let table: Vec<u32> = (0..1000_u32).map(|weight| weight * weight.isqrt()).collect();
    for kernel in Kernel::available() {
        let columns: Vec<Vec<u16>> =
            (0..rng.usize(1..30)).map(|_| (0..64).map(|_| 300 * rng.u16(..5)).collect()).collect();
        let weights: Vec<u16> = columns.iter().map(|_| rng.u16(1..30)).collect();
        for measure in [Measure::Classes, Measure::Heaviest, Measure::Squares, Measure::Tabled] {
            let count = |lane: usize| {
                measure.of_codes(columns.iter().map(|own| own[lane].into()), &weights, &table, &mut [0; 1500])
            };
            let found = kernel.measure(
                measure,
                &columns.iter().map(Vec::as_slice).collect::<Vec<_>>(),
                &weights,
                &table,
            );
            assert_eq!(found, (0..64).map(count).collect::<Vec<_>>());
        }
    }
}

#[test]
fn measures_of_classes_of_any_size_are_those_of_the_rules() {
    for (length, size) in [(4, 7), (4, 90), (7, 7), (7, 90)] {
        let game = word_game(&mut Rng::with_seed(size), length, 9, 150, 30);
        let check = |stage: Stage, _: &Position| {
            let class = Class::new(&stage.matrix.all()[50..][..size as usize]);
            for guess in game.guesses() {
                let mut sizes = BTreeMap::<Feedback, f32>::new();
                class
                    .answers
                    .iter()
                    .for_each(|&own| *sizes.entry(stage.matrix.row(guess, own).feedback).or_default() += 1.0);
                let found = [Measure::Classes, Measure::Squares]
                    .map(|own| stage.measured(&class, own)[guess.index()]);
                assert_eq!(found, [sizes.len() as f32, sizes.values().map(|size| size * size).sum()]);
            }
            Ok(())
        };
        let boards = Boards::new(&Puzzle::new(game.clone()), 2).unwrap();
        Solver::new(&game).on_stage(&game, &boards.families(), check).unwrap();
    }
}

#[test]
fn a_stopped_search_has_true_bounds_and_claims_no_more() {
    let game = word_game(&mut Rng::with_seed(2), 3, 9, 30, 10);
    let boards = Boards::new(&Puzzle::new(game.clone()), 2).unwrap();
    for objective in [Objective::Worst, Objective::Average] {
        let (solver, stop) = (Solver::new(&game), Stop::new());
        let least = solver.solve_boards(&boards, objective).unwrap().lower_bound;
        stop.stop();
        let solution = solver.with_stop(&stop).solve_boards(&boards, objective).unwrap();
        assert_eq!(solution.status, Status::Stopped);
        assert!(solution.lower_bound <= least && solution.upper_bound.is_none_or(|upper| upper >= least));
    }
}

#[test]
fn a_review_adds_up_to_the_length_of_the_game() {
    each_case(5000..5040, |boards, solver, seed| {
        let mut end = boards.rewound(boards.rows().len());
        let (secrets, rng) = (end.deal(seed).unwrap(), &mut Rng::with_seed(seed));
        while !end.is_won() {
            end =
                end.after(end.scored(*rng.choice(end.game().answers()).unwrap(), &secrets).unwrap()).unwrap();
        }
        let review = solver.review_boards(&end).unwrap();
        let length = review.expected + review.turns.iter().map(|turn| turn.loss - turn.luck).sum::<f64>();
        assert!((length - end.rows().len() as f64).abs() < 1e-9, "seed {seed}");
    });
}

#[test]
fn rows_are_read_as_they_are_written_and_checked() {
    each_case(6000..6100, |boards, _, seed| {
        for (at, row) in boards.rows().iter().enumerate() {
            assert_eq!(&boards.rewound(at).row(&boards.named(row).to_string()).unwrap(), row, "seed {seed}");
        }
    });
    let game = Game::from_words(["bat", "cat", "hat"], ["cab"]).unwrap();
    let start = Boards::new(&Puzzle::new(game), 2).unwrap();
    let after = |boards: &Boards, text| boards.row(text).and_then(|row| boards.after(row));
    let half = after(&start, "cat=GGG/BGG").unwrap();
    assert_eq!(after(&half, "bat=-/BGG"), after(&half, "bat BGG"));
    for (boards, text, cause) in [
        (&start, "cat=GGG/GGG", "solves two boards"),
        (&start, "cat=BGG", "needs 2 feedbacks"),
        (&start, "cat=-/BGG", "board 1 is still open"),
        (&start, "cat=BGG/BG", "board 2"),
        (&start, "cot=BGG/BGG", "not a guess"),
        (&half, "bat=BGG/BGG", "board 1 was solved"),
    ] {
        assert!(after(boards, text).unwrap_err().to_string().contains(cause), "{text}");
    }
    let twice = after(&start, "cab=GGB/GGB").unwrap();
    let refusal = Solver::new(start.game()).solve_boards(&twice, Objective::Worst).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Contradiction);
}

#[test]
fn a_deal_of_no_weight_does_not_slow_play_that_can_lose_anyway() {
    let game = Game::from_words(["ac", "bd", "be", "ce", "da", "ee"], [""; 0]).unwrap();
    let game = game.with_weights(|guess| (game.name(guess) != "ce").into()).unwrap();
    let boards = Boards::new(&Puzzle::new(game.clone()), 2).unwrap().with_max_guesses(2);
    let best =
        Solver::new(&game).advise_boards(&boards, &AdviceOptions::default()).unwrap().choices.remove(0);
    assert_eq!((best.chance, best.mean), (Some(0.3), 2.7));
}

#[test]
fn each_shortcut_can_be_switched_off_and_changes_no_optimum() {
    for shortcut in Shortcut::OF_BOARDS.into_iter().chain([Shortcut::Dominance, Shortcut::Table]) {
        let (with, mut without) = (Engine::new().with_threads(1), Engine::new().with_threads(1));
        without.tuning.switch(shortcut, false);
        each_case(7000..7100, |boards, _, seed| {
            for objective in [Objective::Worst, Objective::Average] {
                let [with, without] = [&with, &without]
                    .map(|engine| engine.solver(boards.game()).solve_boards(boards, objective).unwrap());
                assert_eq!(
                    (with.status, with.lower_bound),
                    (without.status, without.lower_bound),
                    "{shortcut:?}, seed {seed}"
                );
            }
        });
        // Only builds with debug assertions count the uses.
        assert!(with.tuning.uses.of(shortcut) > 0 || !cfg!(debug_assertions), "no game meets {shortcut:?}");
        assert_eq!(without.tuning.uses.of(shortcut), 0, "{shortcut:?} is used although it is switched off");
    }
}

#[test]
fn fewer_fixed_guesses_still_tell_all_answers_apart() {
    let mut were_fewer = 0;
    for seed in 0..10 {
        let game = word_game(&mut Rng::with_seed(seed), 3, 16, 200, 200);
        let families = Boards::new(&Puzzle::new(game.clone()), 4).unwrap().open_families().unwrap();
        let search = |stage: Stage, position: &Position| {
            let greedy = stage.fixed_guesses(position, u32::MAX)?.unwrap();
            Ok((greedy.len(), stage.fewer_fixed_guesses(position, &greedy)?))
        };
        let (greedy, fewer) = Solver::new(&game).on_stage(&game, &families, search).unwrap();
        let Some(fewer) = fewer else { continue };
        let shown = |&answer: &Guess| Vec::from_iter(fewer.iter().map(|&guess| game.feedback(guess, answer)));
        let patterns: std::collections::BTreeSet<_> = game.answers().iter().map(shown).collect();
        assert_eq!((fewer.len(), patterns.len()), (greedy - 1, game.answers().len()), "seed {seed}");
        were_fewer += 1;
    }
    assert!(were_fewer > 0);
}
