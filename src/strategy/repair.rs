//! What to make of rows that no answer fits: a longer list of answers, or a typo.

use std::collections::BTreeMap;

use crate::game::{Feedback, Game, Guess, Puzzle};

/// Where the candidates come from once the list of answers has run out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Widened {
    /// The answers that had been excluded.
    Excluded,
    /// All the legal guesses.
    Guesses,
}

/// `puzzle` with the shortest list of answers that leaves a candidate: its own, that of
/// `unexcluded`, or every guess. If none does, it stays as it is.
pub fn widen(puzzle: &Puzzle, unexcluded: &Game) -> (Puzzle, Option<Widened>) {
    let with = |game: Game, widened| {
        Some((Puzzle { game, ..puzzle.clone() }, widened))
            .filter(|(puzzle, _)| !puzzle.candidates().is_empty())
    };
    with(puzzle.game.clone(), None)
        .or_else(|| with(unexcluded.clone(), Some(Widened::Excluded)))
        .or_else(|| with(unexcluded.with_all_answers().ok()?, Some(Widened::Guesses)))
        .unwrap_or_else(|| (puzzle.clone(), None))
}

/// Another feedback for one row, which would leave some candidates.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suspect {
    /// From zero.
    pub row: usize,
    pub feedback: Feedback,
    pub candidates: Vec<Guess>,
}

/// The smallest changes to one row after which some answer fits, those that leave the most first.
pub fn suspects(puzzle: &Puzzle) -> Vec<Suspect> {
    let (game, rows) = (&puzzle.game, &puzzle.rows);
    let mut changes = BTreeMap::<(usize, Feedback), Vec<Guess>>::new();
    for &answer in game.answers() {
        let mut misfits = (0..rows.len()).filter(|&row| !rows[row].fits(game, answer));
        if let (Some(row), None) = (misfits.next(), misfits.next()) {
            changes.entry((row, game.feedback(rows[row].guess, answer))).or_default().push(answer);
        }
    }
    // Nobody fails to notice a win.
    changes.retain(|&(_, feedback), _| feedback != Feedback::WIN);
    let distance =
        |&(row, feedback): &(usize, Feedback)| game.feedback_distance(rows[row].feedback, feedback);
    let least = changes.keys().map(distance).min();
    let smallest = changes.into_iter().filter(|(change, _)| Some(distance(change)) == least);
    let mut suspects: Vec<Suspect> =
        smallest.map(|((row, feedback), candidates)| Suspect { row, feedback, candidates }).collect();
    suspects.sort_by_key(|suspect| std::cmp::Reverse(suspect.candidates.len()));
    suspects
}
