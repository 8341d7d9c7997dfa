//! No result is worse than that of a one-step score, wherever the call is cut short.

use super::*;
use crate::testing::{MODES, plain_table, word_game};
use crate::tree::{Outcome, Tree};
use crate::{AdviceOptions, ErrorKind, EvalOptions, Player};

const SCORES: [&str; 4] = ["minimax", "expected-size", "most-parts", "entropy"];

/// A puzzle that the exact search takes far longer over than the scores do.
fn middling_puzzle(rng: &mut Rng) -> Puzzle {
    let puzzle = match rng.u8(..4) {
        0 => Puzzle::new(plain_table(rng, 60, 2, 9)),
        1 => Puzzle::built_in("mastermind:3x6").unwrap(),
        _ => Puzzle::new(word_game(rng, 3, 12, 140, 100)).with_mode(rng.choice(MODES).unwrap()),
    };
    let first = rng.choice(puzzle.game.guesses()).filter(|_| rng.u8(..5) == 0);
    if rng.bool() { weighed(rng, puzzle.with_first(first)) } else { puzzle.with_first(first) }
}

fn trees_of_scores(engine: &Engine, puzzle: &Puzzle) -> Vec<Tree> {
    let played =
        engine.solver(&puzzle.game).evaluate(puzzle, &SCORES.map(Player::named), &EvalOptions::default());
    played.unwrap().results.into_iter().map(|result| result.tree.unwrap()).collect()
}

#[test]
fn given_the_work_of_the_scores_no_aim_does_worse_than_they_do() {
    let clock: fn() -> Duration = ticking_clock!();
    let mut stopped = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let mut engine = Engine::new().with_threads(1).with_clock(clock);
        engine.tuning = Tuning::random(rng);
        let puzzle = middling_puzzle(rng);
        let objective = [Objective::Worst, Objective::Average, Objective::Losses][seed as usize % 3];
        let depth = trees_of_scores(&engine, &puzzle).iter().map(Tree::depth).min().unwrap();
        let puzzle = &puzzle.with_max_guesses(depth + rng.u32(..3) - 1);

        let started = clock();
        let timed = engine.clone().with_time_limit(Duration::from_secs(1 << 30));
        let scores: Vec<Outcome> =
            trees_of_scores(&timed, puzzle).iter().map(|tree| Outcome::of(tree, puzzle)).collect();
        let engine = engine.with_time_limit((clock() - started).mul_f64(1.0 + 3.0 * rng.f64()));

        let solution = engine.solve(puzzle, objective).unwrap();
        stopped += usize::from(solution.status == Status::Stopped);
        let value = |score: &Outcome| match objective {
            Objective::Losses => Some(score.lost),
            _ if score.worst > puzzle.turns_left().unwrap() => None,
            Objective::Worst | Objective::WorstThenAverage => Some(score.worst.into()),
            Objective::Average => Some(score.cost),
        };
        if let Some(floor) = scores.iter().filter_map(value).min() {
            assert_eq!(solution.tree().map(Tree::check), Some(Ok(vec![])), "seed {seed}");
            assert!(solution.tree().unwrap().value(objective) <= floor, "seed {seed}");
        }

        let options = AdviceOptions { minimize: objective, ..AdviceOptions::default() };
        let best = engine.solver(&puzzle.game).advise(puzzle, &options).unwrap().choices.remove(0);
        let games = puzzle.candidates().len() as u32;
        let (won, worst) = (best.won.unwrap(), best.worst.unwrap());
        let lost = best.lost_weight.unwrap_or((games - won).into());
        let cost = best.weighted.map_or(best.total.unwrap(), |weighted| weighted.weighted_total);
        let merit = |lost: u64, won: u32, worst: u32, cost: u64| {
            (
                lost,
                won < games,
                if objective == Objective::Worst && won == games { worst.into() } else { cost },
            )
        };
        let floor =
            scores.iter().map(|score| merit(score.lost, score.won, score.worst, score.cost)).min().unwrap();
        let (lost, overruns, length) = merit(lost, won, worst, cost);
        // Where the longest game counts and cannot be won, only the losses are compared.
        assert!(
            (lost, overruns, if overruns && objective == Objective::Worst { 0 } else { length }) <= floor,
            "seed {seed}: {best:?} and {scores:?}"
        );
    }
    assert!(stopped > 30, "only {stopped} searches were cut short");
}

#[test]
fn a_later_call_goes_on_from_the_tree_of_one_that_was_stopped() {
    let puzzle = &Puzzle::new(word_game(&mut Rng::with_seed(1), 4, 14, 700, 300));
    // With a limit, the search reads the clock, and so repairs its tree and reports that before it can finish.
    let engine = Engine::new()
        .with_threads(1)
        .with_clock(ticking_clock!())
        .with_time_limit(Duration::from_secs(1 << 30));
    let solver = engine.solver(&puzzle.game);
    let stopped_below = |enough: u64| {
        let stop = Stop::new();
        let solver = solver.clone().with_stop(&stop);
        let listener = move |event: &Event| match *event {
            Event::Best { value, .. } if value < enough => stop.stop(),
            _ => {}
        };
        let solution = solver.with_progress(listener).solve(puzzle, Objective::Average).unwrap();
        assert_eq!(solution.status, Status::Stopped);
        solution.tree().unwrap().stats().total()
    };
    let floor =
        trees_of_scores(&Engine::new(), puzzle).iter().map(|tree| tree.stats().total()).min().unwrap();
    let improved = stopped_below(floor);
    assert!(improved < floor, "{improved} and {floor}");
    assert!(stopped_below(u64::MAX) <= improved);
}

#[test]
fn a_lack_of_memory_leaves_the_best_of_the_scores() {
    let puzzle = &Puzzle::built_in("mastermind:4x6").unwrap();
    let solver = Engine::new().with_memory(500_000).solver(&puzzle.game);
    let solution = solver.solve(puzzle, Objective::Average).unwrap();
    assert_eq!((solution.status, solution.method), (Status::Stopped, Some(Method::Score)));
    assert_eq!(solution.memory_error.as_ref().map(crate::Error::kind), Some(ErrorKind::TooLarge));
    // Kooi's total for `most-parts`.
    assert_eq!(solution.tree().unwrap().stats().total(), 5668);
    assert_eq!(solver.advise(puzzle, &AdviceOptions::default()).unwrap().total, Some(5668));
}

#[test]
fn a_tree_to_start_from_is_a_floor_and_must_suit_the_puzzle() {
    let puzzle = &Puzzle::built_in("mastermind:4x6").unwrap();
    let solution = Engine::new().solve(puzzle, Objective::Average).unwrap();
    let (tree, stop) = (solution.tree().unwrap(), Stop::new());
    stop.stop();
    let solver = Engine::new().solver(&puzzle.game).with_stop(&stop);
    let improved = solver.improve(puzzle, Objective::Average, tree).unwrap();
    assert_eq!((improved.tree().unwrap().stats().total(), improved.method), (5625, Some(Method::Given)));

    let refusal = |puzzle: &Puzzle| {
        Engine::new().solver(&puzzle.game).improve(puzzle, Objective::Worst, tree).unwrap_err().to_string()
    };
    assert!(refusal(&Puzzle::built_in("mastermind:4x5").unwrap()).contains("another game"));
    assert!(refusal(&puzzle.clone().with_mode(Mode::Strict)).contains("strict mode forbids"));
    assert!(
        refusal(&puzzle.after(puzzle.game.row("1122=1B0W").unwrap()).unwrap()).contains("another position")
    );
}

#[test]
fn repair_finds_legal_trees_that_are_shorter_than_those_of_the_scores() {
    let (mut shallower, mut cheaper) = (0, 0);
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = &middling_puzzle(rng);
        let matrix = &SearchMatrix::new(puzzle, Kernel::best(), crate::matrix::Allowance::UNLIMITED).unwrap();
        let tuning = &Tuning::random(rng);
        let context = Context { matrix, watch: &Watch::default(), tuning, spare_memory: 1 << 28 };
        let (searches, starts) = (&Searches::new(context), &Start::all(matrix, puzzle));

        let incumbent = &Incumbent::new(puzzle, Objective::Worst);
        incumbent.play_scores(matrix, context.watch, starts);
        let turns = incumbent.depth() - 1;
        let is_mended = searches.worst(context).repair(incumbent, starts, turns, 1_000_000).unwrap();
        assert_eq!(
            (incumbent.tree().check(), incumbent.depth() <= turns),
            (Ok(vec![]), is_mended),
            "seed {seed}"
        );
        shallower += usize::from(is_mended);

        let incumbent = &Incumbent::new(puzzle, Objective::Average);
        incumbent.play_scores(matrix, context.watch, starts);
        let before = incumbent.tree().value(Objective::Average);
        sums::root::Repairs::new(searches.sums(context, Objective::Average, starts), incumbent, starts)
            .run(context.watch);
        assert_eq!(incumbent.tree().check(), Ok(vec![]), "seed {seed}");
        cheaper += usize::from(incumbent.tree().value(Objective::Average) < before);
    }
    assert!(shallower > 5 && cheaper > 20, "{shallower} and {cheaper}");
}
