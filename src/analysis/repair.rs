//! What to make of rows that no answer fits: a longer list of answers, or a typo.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::catalogue::with_unlisted_weights;
use crate::game::{Feedback, Game, Guess, Puzzle};

/// Where the candidates come from once the list of answers has run out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Widened {
    /// The answers that had been [excluded](Game::excluding).
    Excluded,
    /// All the legal guesses.
    Guesses,
}

/// A position with a list of answers that is long enough, if any is.
pub struct Widening {
    pub position: Puzzle,
    pub candidates: Vec<Guess>,
    pub widened: Option<Widened>,
}

/// `puzzle` with the shortest list of answers that leaves a candidate: its own, the one before any were
/// excluded, or every guess, weighed by how common it is. If none does, it stays as it is.
pub fn widen(puzzle: &Puzzle) -> Widening {
    let with = |game: Game, widened| {
        let position = Puzzle { game, ..puzzle.clone() };
        Widening { candidates: position.candidates(), position, widened }
    };
    let (own, unexcluded) = (with(puzzle.game.clone(), None), puzzle.game.unexcluded());
    if !own.candidates.is_empty() {
        return own;
    }
    let if_any = |widening: Widening| (!widening.candidates.is_empty()).then_some(widening);
    if_any(with(unexcluded.clone(), Some(Widened::Excluded)))
        .or_else(|| {
            if_any(with(with_unlisted_weights(unexcluded).with_all_answers().ok()?, Some(Widened::Guesses)))
        })
        .unwrap_or(own)
}

/// Another feedback for one row, which would leave some answers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suspect {
    /// The number of the row, from one.
    pub row: usize,
    /// The feedback that may have been meant.
    pub feedback: String,
    /// The number of answers that would then fit.
    pub remaining: usize,
    /// Their names.
    pub candidates: Vec<String>,
}

/// The smallest changes to one row after which some answer fits and the mode allows every row, those that leave the most first.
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
    changes.retain(|&(at, feedback), _| {
        let mut changed = puzzle.clone();
        changed.rows[at].feedback = feedback;
        changed.check().is_ok()
    });
    let distance =
        |&(row, feedback): &(usize, Feedback)| game.feedback_distance(rows[row].feedback, feedback);
    let least = changes.keys().map(distance).min();
    let smallest = changes.into_iter().filter(|(change, _)| Some(distance(change)) == least);
    let suspect = |((row, feedback), answers): ((usize, Feedback), Vec<Guess>)| Suspect {
        row: row + 1,
        feedback: game.feedback_text(feedback),
        remaining: answers.len(),
        candidates: game.names(&answers),
    };
    let mut suspects: Vec<Suspect> = smallest.map(suspect).collect();
    suspects.sort_by_key(|suspect| std::cmp::Reverse(suspect.remaining));
    suspects
}
