//! Where the forced guesses lead.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::game::{Feedback, Guess, Puzzle, Row};

/// One position that the forced guesses can lead to, from which play is free.
#[derive(Debug)]
pub struct Branch {
    /// The forced guesses played on the way, with their feedback.
    pub rows: Vec<Row>,
    pub candidates: Vec<Guess>,
}

impl Branch {
    /// Plays the forced guesses against every candidate. An answer that one of them wins gets a
    /// branch of its own just before that guess, where guessing it is the only sensible move. The largest come first.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let mut finished = Vec::new();
        let mut open = vec![Branch { rows: Vec::new(), candidates: puzzle.candidates() }];
        for &guess in &puzzle.first {
            for branch in std::mem::take(&mut open) {
                if !puzzle.allows(&branch.rows, guess) {
                    open.push(branch);
                    continue;
                }
                let mut classes = BTreeMap::<Feedback, Vec<Guess>>::new();
                for &secret in &branch.candidates {
                    classes.entry(puzzle.game.feedback(guess, secret)).or_default().push(secret);
                }
                for (feedback, candidates) in classes {
                    let mut rows = branch.rows.clone();
                    if feedback == Feedback::WIN {
                        finished.push(Branch { rows, candidates });
                    } else {
                        rows.push(Row { guess, feedback });
                        open.push(Branch { rows, candidates });
                    }
                }
            }
        }
        open.append(&mut finished);
        open.sort_by_key(|branch| Reverse(branch.candidates.len()));
        open
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Mode};

    #[test]
    fn a_forced_guess_is_skipped_where_the_mode_forbids_it() {
        let game = Game::from_words(["bills", "dills", "fills", "money"], ["bandh"]).unwrap();
        let first = ["bills", "money"].map(|name| game.guess(name).unwrap());
        let branches = Branch::all(&Puzzle::new(game).with_mode(Mode::Hard).with_first(first));
        let shape: Vec<_> =
            branches.iter().map(|branch| (branch.rows.len(), branch.candidates.len())).collect();
        assert_eq!(shape, [(1, 2), (0, 1), (1, 1)]);
    }
}
