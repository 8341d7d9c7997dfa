//! Strategies of one's own, hosted games and reviews.

use deduce::results::{Mark, Widened};
use deduce::{
    AdviceOptions, Error, ErrorKind, EvalOptions, Game, Guess, Host, Mode, Objective, Player, Position,
    Puzzle, Result, Solver, Strategy, Transcript,
};

fn start() -> Puzzle {
    Puzzle::new(Game::from_words(["bills", "dills", "fills", "hills"], ["bandh", "kills"]).unwrap())
}

/// Tries the candidates in order, and gives up when the turns are too few for that.
struct Plodder;

impl Strategy for Plodder {
    fn choose(&self, position: &Position) -> Result<Guess> {
        if position.turns_left().is_some_and(|turns| position.candidates().count() > turns as usize) {
            return Err(Error::new(ErrorKind::Strategy, "too few turns"));
        }
        Ok(position.candidates().next().unwrap())
    }
}

#[test]
fn a_strategy_sees_the_turns_left_and_fails_in_its_own_words() {
    let (solver, players) =
        (Solver::new(start().game()), [Player::own("plodder", Plodder), Player::named("optimal")]);
    let evaluate =
        |limit| solver.evaluate(&start().with_max_guesses(limit), &players, &EvalOptions::default());
    let results = evaluate(4).unwrap().results;
    assert!(
        results.iter().map(|result| (&*result.strategy, result.total)).eq([("plodder", 10), ("optimal", 8)])
    );
    assert_eq!(evaluate(3), Err(Error::new(ErrorKind::Strategy, "too few turns")));
}

#[test]
fn a_strategy_makes_one_move_at_any_position() {
    let (start, solver) = (start(), Solver::new(start().game()));
    let position = start.after(start.game().row("bills=BGGGG").unwrap()).unwrap();
    let choice = |player| start.game().name(solver.choose(&position, &player, 0).unwrap());
    assert_eq!([Player::own("plodder", Plodder), Player::named("entropy")].map(choice), ["dills", "bandh"]);
}

#[test]
fn a_sample_plays_as_many_games_as_it_is_asked_to() {
    let mut options = EvalOptions::default();
    options.sample = Some(3);
    let comparison =
        Solver::new(start().game()).evaluate(&start(), &[Player::named("first")], &options).unwrap();
    assert_eq!(comparison.results[0].games, 3);
}

#[test]
fn a_hosted_game_refuses_illegal_guesses_and_ends_at_its_limit() {
    let start = start().with_mode(Mode::Hard).with_max_guesses(2);
    let guess = |name| start.game().guess(name).unwrap();
    let mut hosted = Solver::new(start.game()).host(&start, Host::Secret(guess("hills"))).unwrap();
    hosted.play(guess("bills")).unwrap();
    let refusal = hosted.play(guess("bandh")).unwrap_err().to_string();
    assert!(refusal.starts_with("hard mode forbids `bandh` after bills=BGGGG"), "{refusal}");

    let letters = hosted.position().letter_marks().unwrap();
    assert_eq!(letters[..2], [("a", None), ("b", Some(Mark::Different))]);
    assert!(letters.contains(&("l", Some(Mark::Same))));

    hosted.play(guess("dills")).unwrap();
    assert!(hosted.is_over() && hosted.play(guess("hills")).is_err());
    let record = hosted.record();
    assert_eq!((&*record.answer, record.won, record.turns.len()), ("hills", false, 2));
}

#[test]
fn a_share_block_is_reviewed() {
    let (start, solver) = (start(), Solver::new(start().game()));
    let told = Transcript::parse(start.game(), &["bills", "hills", "⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩"], None).unwrap();
    let review = solver.review(&start.with_rows(told.rows), told.secret).unwrap();
    assert_eq!((review.expected, review.turns[0].loss), (2.0, 0.5));
    assert_eq!(review.optimal_game, ["bandh", "hills"]);
}

#[test]
fn advice_widens_a_list_that_has_run_out_and_suspects_a_typo() {
    let game = start().game().excluding(start().game().guess("hills")).unwrap();
    let advice = |rows: &[&str]| {
        let position = Puzzle::new(game.clone()).with_rows(game.parse_rows(rows).unwrap().0);
        Solver::new(&game).advise(&position, &AdviceOptions::default()).unwrap()
    };
    let widened = |rows| (advice(rows).widened_to, advice(rows).best.unwrap());
    assert_eq!(widened(&["bandh=BBBBY"]), (Some(Widened::Excluded), "hills".into()));
    assert_eq!(widened(&["bandh=BBBBB", "fills=BGGGG"]), (Some(Widened::Guesses), "kills".into()));
    let nothing = advice(&["bandh=GYBBB"]);
    assert_eq!((nothing.remaining, &*nothing.suspects[0].feedback), (0, "GBBBB"));
}

#[test]
fn a_tree_is_walked_by_feedback_to_every_answer() {
    let start = Puzzle::built_in("mastermind:3x3").unwrap();
    let solution = Solver::new(start.game()).solve(&start, Objective::Average).unwrap();
    for game in solution.tree().unwrap().games() {
        let secret = game[game.len() - 1];
        let next = |tree: &deduce::Tree| tree.after(start.game().feedback(tree.first(), secret));
        let walked = std::iter::successors(solution.tree().cloned(), next).map(|tree| tree.first());
        assert!(walked.eq(game.iter().copied()));
    }
}
