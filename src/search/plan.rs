//! A strategy as a search builds it, from the leaves up.

use crate::game::Guess;
use crate::matrix::{Answer, Board};

/// A guess, and a plan for each class that it leaves.
#[derive(Debug, Clone)]
pub struct Plan {
    pub guess: Guess,
    wins: bool,
    next: Vec<Plan>,
    /// The number of answers solved.
    size: u32,
    pub total: u32,
    pub depth: u32,
}

impl Plan {
    pub fn new(guess: Guess, wins: bool, next: Vec<Self>) -> Self {
        let size = u32::from(wins) + next.iter().map(|plan| plan.size).sum::<u32>();
        let total = size + next.iter().map(|plan| plan.total).sum::<u32>();
        let depth = 1 + next.iter().map(|plan| plan.depth).max().unwrap_or(0);
        Self { guess, wins, next, size, total, depth }
    }

    /// The best plan for one answer or two, if there are that few and `turns` allows it.
    pub fn obvious(board: &Board, set: &[Answer], turns: u32) -> Option<Self> {
        let last = |answer| Self::new(board.guess_of(answer), true, Vec::new());
        match *set {
            [only] if turns >= 1 => Some(last(only)),
            [first, second] if turns >= 2 => Some(Self::new(board.guess_of(first), true, vec![last(second)])),
            _ => None,
        }
    }

    /// Adds each of the plan's games to `games`, after the guesses in `path`.
    pub fn unfold(&self, path: &mut Vec<Guess>, games: &mut Vec<Vec<Guess>>) {
        path.push(self.guess);
        if self.wins {
            games.push(path.clone());
        }
        self.next.iter().for_each(|plan| plan.unfold(path, games));
        path.pop();
    }
}
