//! Holds the opening book against the search.

use deduce::results::Method;
use deduce::{AdviceOptions, Choice, Engine, Mode, Objective, Puzzle, Solver};

const BOOK: &str = include_str!("../../data/book.csv");

/// Checks that the search finds the figures of `choice` for `puzzle`.
#[track_caller]
fn confirm(puzzle: &Puzzle, choice: &Choice) {
    let found = Engine::new().solve(puzzle, Objective::Average).unwrap().figures.unwrap();
    assert_eq!(
        (&found.first, Some(found.total), Some(found.worst)),
        (&choice.guess, choice.total, choice.worst)
    );
}

fn opening_with(puzzle: &Puzzle, choice: &Choice) -> Puzzle {
    puzzle.clone().with_first(puzzle.game().guess(&choice.guess))
}

/// Each puzzle of the opening book, with the openers that a hint has from there.
fn book() -> Vec<(Puzzle, Vec<Choice>)> {
    let lines: Vec<Vec<&str>> = BOOK.lines().skip(1).map(|line| line.split(',').collect()).collect();
    let entry = |lines: &[Vec<&str>]| {
        let mode: Mode = serde_json::from_value(lines[0][1].into()).unwrap();
        let (puzzle, mut options) =
            (Puzzle::built_in(lines[0][0]).unwrap().with_mode(mode), AdviceOptions::default());
        options.rivals = lines.len();
        let choices = Solver::new(puzzle.game()).advise(&puzzle, &options).unwrap().choices;
        assert!(choices.iter().map(|choice| &choice.guess).eq(lines.iter().map(|cells| cells[2])));
        (puzzle, choices)
    };
    lines.chunk_by(|a, b| a[..2] == b[..2]).map(entry).collect()
}

#[test]
fn a_hint_has_every_line_of_the_book() {
    let games = book();
    assert_eq!(games.len(), 22);
    assert!(games.iter().flat_map(|(_, choices)| choices).all(|choice| choice.method == Method::Book));
}

#[test]
#[ignore = "full size"]
fn the_first_opener_of_each_game_in_the_book_has_the_total_that_it_claims() {
    for (puzzle, choices) in book() {
        confirm(&opening_with(&puzzle, &choices[0]), &choices[0]);
    }
}

#[test]
#[ignore = "searches all openers of each game, which takes many minutes"]
fn at_length_the_book_opens_with_the_optimum_and_its_rivals_have_their_totals() {
    for (puzzle, choices) in book() {
        confirm(&puzzle, &choices[0]);
        choices[1..].iter().for_each(|rival| confirm(&opening_with(&puzzle, rival), rival));
    }
}
