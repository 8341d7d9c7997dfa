//! Holds the opening book against the search.

use super::book::{self, Entry};
use crate::Engine;
use crate::game::{Guess, Mode, Objective, Puzzle};

/// What the search finds for `puzzle`, after `opener` if there is one.
fn searched(puzzle: &Puzzle, opener: Option<Guess>) -> Entry {
    let solution = Engine::new().solve(&puzzle.clone().with_first(opener), Objective::Average).unwrap();
    let tree = solution.tree().unwrap();
    Entry { guess: tree.first(), total: tree.stats().total(), worst: tree.stats().worst() }
}

/// Each puzzle of the opening book, with its openers.
fn book() -> Vec<(Puzzle, Vec<Entry>)> {
    let mut keys: Vec<Vec<&str>> =
        book::BOOK.lines().skip(1).map(|line| line.split(',').take(2).collect()).collect();
    keys.dedup();
    let entry = |key: &Vec<&str>| {
        let mode: Mode = serde_json::from_value(key[1].into()).unwrap();
        let puzzle = Puzzle::built_in(key[0]).unwrap().with_mode(mode);
        (puzzle.clone(), book::openers(&puzzle))
    };
    let entries: Vec<_> = keys.iter().map(entry).collect();
    assert_eq!(
        entries.iter().map(|(_, openers)| openers.len()).sum::<usize>(),
        book::BOOK.lines().count() - 1
    );
    entries
}

#[test]
fn the_first_opener_of_each_game_in_the_book_has_the_total_that_it_claims() {
    let games = book();
    assert_eq!(games.len(), 22);
    for (puzzle, openers) in games {
        assert_eq!(searched(&puzzle, Some(openers[0].guess)), openers[0]);
    }
}

#[test]
#[ignore = "searches all openers of each game, which takes many minutes"]
fn the_book_opens_with_the_optimum_and_its_rivals_have_their_totals() {
    for (puzzle, openers) in book() {
        for (at, &entry) in openers.iter().enumerate() {
            assert_eq!(searched(&puzzle, (at > 0).then_some(entry.guess)), entry);
        }
    }
}
