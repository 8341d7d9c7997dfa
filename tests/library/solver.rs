//! A solver between threads, stopped, followed and asked about the wrong game.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use deduce::{
    AdviceOptions, By, Engine, EvalOptions, Event, Game, Host, Objective, Player, Puzzle, RankOptions, Row,
    Solver, Status, Stop, Task, Transcript,
};

#[test]
fn threads_that_share_a_solver_get_the_answers_of_one_thread() {
    let start = Puzzle::built_in("wordle-2021").unwrap();
    let (game, opener) = (start.game(), start.game().guess("salet").unwrap());
    let hints = |solver: &Solver| -> Vec<_> {
        let after =
            |&secret| start.after(Row { guess: opener, feedback: game.feedback(opener, secret) }).unwrap();
        let positions = game.answers().iter().step_by(300).map(after);
        positions.map(|position| solver.advise(&position, &AdviceOptions::default()).unwrap()).collect()
    };
    let (alone, shared) = (hints(&Engine::new().with_threads(1).solver(game)), Solver::new(game));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(hints(&shared), alone));
        }
    });
    assert!(alone.iter().all(|advice| advice.exact));
}

#[test]
fn another_thread_can_stop_a_search_and_the_solver_lives_on() {
    let start = Puzzle::built_in("wordle").unwrap();
    let (solver, stop) = (Solver::new(start.game()), Stop::new());
    let (news, heard) = mpsc::channel();
    let stoppable = solver.clone().with_stop(&stop).with_progress(move |event| _ = news.send(event.clone()));
    let solution = std::thread::scope(|scope| {
        let search = scope.spawn(|| stoppable.solve(&start, Objective::Average));
        heard.iter().find(|event| matches!(event, Event::Best { .. }));
        stop.stop();
        search.join().unwrap().unwrap()
    });
    assert_eq!(solution.status, Status::Stopped);
    assert!(u64::from(solution.lower_bound as u32) < solution.tree().unwrap().stats().total());

    let players = [Player::named("entropy")];
    let comparison = stoppable.evaluate(&start, &players, &EvalOptions::default()).unwrap();
    assert!(comparison.stopped && comparison.results.is_empty());
    assert_eq!(solver.solve(&start, Objective::Worst).unwrap().figures.unwrap().worst, 5);
}

#[test]
fn the_events_of_a_search_close_in_on_its_result() {
    let start = Puzzle::built_in("mastermind:4x5").unwrap();
    let events = Arc::new(Mutex::new(Vec::new()));
    let log = events.clone();
    let solver =
        Solver::new(start.game()).with_progress(move |event| log.lock().unwrap().push(event.clone()));
    let optimum = solver.solve(&start, Objective::Average).unwrap().lower_bound as u64;

    let events = events.lock().unwrap();
    assert!(events.contains(&Event::Task(Task::Searching)));
    assert!(events.iter().any(|event| matches!(event, Event::Best { value, .. } if *value == optimum)));
    for event in events.iter() {
        match event {
            Event::Best { value, .. } => assert!(*value >= optimum),
            Event::LowerBound(bound) => assert!(*bound <= optimum),
            _ => {}
        }
    }
}

#[test]
fn a_guess_from_another_game_is_an_error() {
    let game = Game::from_words(["bat", "cat", "hat"], ["cab"]).unwrap();
    let (start, solver) = (Puzzle::new(game.clone()), Solver::new(&game));
    let (small, large) =
        (Game::from_words(["dog", "fog"], ["log"]).unwrap(), Game::built_in("pokedle").unwrap());
    for other in [small, large] {
        let guess = other.guesses().last().unwrap();
        let row = Row { guess, feedback: game.parse_feedback("BBB").unwrap() };
        let mut only = RankOptions::default();
        only.only = vec![guess];
        let outcomes = [
            start.check_guess(guess),
            start.after(row).map(drop),
            game.tiles(guess).map(drop),
            game.excluding([guess]).map(drop),
            Transcript::parse(&game, &["cat"], Some(guess)).map(drop),
            solver.value(&start, guess).map(drop),
            solver.rank(&start, &only).map(drop),
            solver.host(&start, Host::Secret(guess)).map(drop),
            solver.host(&start, Host::Adversary).unwrap().play(guess).map(drop),
            solver.advise(&start.clone().with_rows([row]), &AdviceOptions::default()).map(drop),
            solver.solve(&start.clone().with_first([guess]), Objective::Worst).map(drop),
            solver.review(&start.clone().with_rows([game.row("cat=BGG").unwrap()]), Some(guess)).map(drop),
            solver.solve(&Puzzle::new(other.clone()), Objective::Worst).map(drop),
        ];
        for (call, outcome) in outcomes.into_iter().enumerate() {
            assert!(outcome.unwrap_err().to_string().contains("another game"), "call {call}");
        }
    }
}

/// No other test of this program may use rayon's global pool either.
#[test]
fn the_global_thread_pool_is_left_to_the_caller() {
    let start = Puzzle::built_in("english:4").unwrap();
    let (game, solver) = (start.game(), Solver::new(start.game()).with_proof(true));
    let position = start.after(game.row("tale=BBBB").unwrap()).unwrap();
    solver.solve(&position, Objective::Average).unwrap().proof().unwrap().verify().unwrap();
    solver.advise(&position, &AdviceOptions::default()).unwrap();
    solver.evaluate(&start, &[Player::named("entropy")], &EvalOptions::default()).unwrap();
    for (by, words) in [(By::Entropy, 2), (By::LetterMatch, 1), (By::Play(Player::named("first")), 1)] {
        let mut options = RankOptions::default();
        (options.by, options.words) = (by, words);
        solver.rank(&position, &options).unwrap();
    }
    assert!(rayon::ThreadPoolBuilder::new().build_global().is_ok());
}

#[test]
fn a_hint_without_time_uses_its_grace_for_an_opener_that_is_sure_to_win() {
    let game = Game::built_in("wordle").unwrap();
    let game = game.excluding(game.parse_guesses(&["cigar,rebut,sissy,humph,awake"]).unwrap()).unwrap();
    let puzzle = Puzzle::new(game).with_mode(deduce::Mode::Hard).with_max_guesses(6);
    // On a clock that stands still, the time is up at once and the grace never ends.
    let engine = Engine::new().with_clock(Duration::default).with_time_limit(Duration::ZERO);
    let mut options = AdviceOptions::default();
    options.rivals = 0;
    let advice = engine.solver(puzzle.game()).advise(&puzzle, &options).unwrap();
    assert_eq!(
        (advice.best.as_deref(), advice.choices[0].won, advice.exact),
        (Some("tarse"), Some(3153), false)
    );
}

/// A change in this count means that the search changed. If that was meant, update it.
#[test]
#[ignore = "full size"]
fn one_thread_visits_the_same_nodes_of_wordle_on_every_kernel() {
    let game = Game::built_in("wordle").unwrap();
    let puzzle = Puzzle::new(game.clone()).with_first(game.guess("fuzzy"));
    // With a clock that stands still, the head start never ends.
    let engine = Engine::new().with_threads(1).with_clock(Duration::default);
    let engines = ["avx512", "avx2", "neon", "portable"].map(|name| engine.clone().with_kernel(name));
    for engine in engines.into_iter().flatten() {
        assert_eq!(engine.solve(&puzzle, Objective::Worst).unwrap().nodes, 349_873);
    }
}

#[test]
fn a_stopped_evaluation_keeps_the_strategies_and_trials_that_were_finished() {
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let clock = || Duration::from_millis(READINGS.fetch_add(1, Ordering::Relaxed));
    let engine = Engine::new().with_clock(clock).with_time_limit(Duration::from_secs(2));
    let (start, mut options) = (Puzzle::built_in("mastermind:3x3").unwrap(), EvalOptions::default());
    options.trials = 1_000_000_000;
    let players = ["first", "random", "minimax"].map(Player::named);
    let found = engine.solver(start.game()).evaluate(&start, &players, &options).unwrap();
    assert!(found.stopped && found.results.iter().map(|result| &result.strategy).eq(["first", "random"]));
    assert!((2..options.trials).contains(&found.results[1].trials));
}
