//! Checks a tree against the plain rules.

use std::collections::{HashMap, HashSet};

use super::Tree;
use crate::error::{Error, Result};
use crate::game::{Feedback, Guess, Puzzle, Row};

impl Tree {
    /// Checks that the games are legal and that one player, who sees only the feedback, could have
    /// played them all. Returns the candidates that no game ends on.
    pub(crate) fn check(&self) -> Result<Vec<Guess>> {
        let game = &self.puzzle.game;
        let mut unsolved: HashSet<Guess> = self.puzzle.open_candidates()?.into_iter().collect();
        let mut choices = Choices::new();
        for (number, guesses) in self.games().enumerate() {
            let answer = guesses[guesses.len() - 1];
            let fault = |fault: String| {
                Error::invalid(format!("game {} ({}) {fault}", number + 1, game.name(answer)))
            };
            if !unsolved.remove(&answer) {
                let known = self.games().take(number).any(|earlier| earlier.last() == Some(&answer));
                let why =
                    if known { "repeats an answer" } else { "ends on a guess that cannot be the answer" };
                return Err(fault(why.into()));
            }
            self.check_game(guesses, &mut choices).map_err(fault)?;
        }
        if self.weighted_total().is_none() {
            return Err(Error::too_large("the weighted total of the tree's games passes 64 bits"));
        }
        let mut unsolved: Vec<Guess> = unsolved.into_iter().collect();
        unsolved.sort_unstable();
        Ok(unsolved)
    }

    /// This tree with `subtree`, which is for a position that it reaches, in place of its own play from there.
    ///
    /// # Errors
    /// It does not reach that position, or the whole would break its rules.
    pub fn with_subtree(&self, subtree: &Self) -> Result<Self> {
        let rows = subtree
            .puzzle
            .rows
            .strip_prefix(&self.puzzle.rows[..])
            .filter(|_| subtree.puzzle.game == self.puzzle.game);
        let rows = rows.ok_or_else(|| Error::input("the subtree is for another game or position"))?;
        let (opening, answers): (Vec<Guess>, _) =
            (rows.iter().map(|row| row.guess).collect(), subtree.puzzle.candidates());
        let kept = self
            .games()
            .filter(|game| answers.binary_search(&game[game.len() - 1]).is_err())
            .map(<[Guess]>::to_vec);
        let games = kept.chain(subtree.games().map(|game| [&opening, game].concat())).collect();
        Self::new(&self.puzzle, games).as_strategy_for(&self.puzzle)
    }

    /// The same games as a complete strategy for `puzzle`, whose weights, limit and rules may differ from the tree's own.
    pub(crate) fn as_strategy_for(&self, puzzle: &Puzzle) -> Result<Self> {
        if self.puzzle.game.without_weights() != puzzle.game.without_weights() {
            return Err(Error::input("the tree is for another game"));
        }
        if self.puzzle.candidates() != puzzle.candidates() {
            return Err(Error::input("the tree is for another position"));
        }
        let tree = self.clone().for_puzzle(puzzle);
        let unsuited = |fault| Error::input(format!("the tree does not suit these rules: {fault}"));
        if let Some(&answer) = tree.check().map_err(unsuited)?.first() {
            return Err(Error::input(format!("the tree has no game for `{}`", puzzle.game.name(answer))));
        }
        Ok(tree)
    }

    fn check_game(&self, guesses: &[Guess], choices: &mut Choices) -> Result<(), String> {
        let (puzzle, game) = (&self.puzzle, &self.puzzle.game);
        let answer = guesses[guesses.len() - 1];
        let mut forced = puzzle.first.iter().copied();
        // A row that is played again restricts nothing more.
        let (mut rows, mut seen) = (Vec::new(), HashSet::new());
        let mut position = None;
        for &guess in guesses {
            let (name, next) = (game.name(guess), choices.len());
            if position.is_some_and(|(_, feedback)| feedback == Feedback::WIN) {
                return Err("goes on after it is won".into());
            }
            let (number, chosen) = *choices.entry(position).or_insert((next, guess));
            // Each game that reaches a position has the same rows, so the first of them shows that its guess is legal.
            let is_new = number == next || chosen != guess;
            if is_new && !puzzle.allows(&rows, guess) {
                return Err(format!("plays `{name}`, which {} mode forbids there", puzzle.mode));
            }
            match forced.find(|&due| puzzle.allows(&rows, due)) {
                Some(due) if due != guess => {
                    return Err(format!("plays `{name}` where `{}` is forced", game.name(due)));
                }
                None if is_new && !puzzle.offers(&rows, guess) => {
                    return Err(format!("plays `{name}` as a probe, which is to be avoided"));
                }
                _ => {}
            }
            if chosen != guess {
                let chosen = game.name(chosen);
                return Err(format!(
                    "plays `{name}` where an earlier game with the same feedback plays `{chosen}`"
                ));
            }
            let row = Row::scored(game, guess, answer);
            position = Some((number, row.feedback));
            rows.extend(seen.insert(row).then_some(row));
        }
        Ok(())
    }
}

/// The number of each position and the guess played there. A position is the start, or an earlier
/// position and the feedback that its guess got.
type Choices = HashMap<Option<(usize, Feedback)>, (usize, Guess)>;
