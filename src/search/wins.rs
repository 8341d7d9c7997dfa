//! The most games that can still be won, for positions from which not all of them can.

use super::{Context, Node, Start, Stopped, order};
use crate::game::Guess;

/// A number of games that can be won, and the guess that does it from the first start.
#[derive(Debug, Clone, Copy)]
pub struct Wins {
    pub games: u32,
    pub guess: Guess,
    /// Whether no strategy wins more.
    pub is_exact: bool,
}

/// Tries more and more guesses at each position, until that is all of them or the time is up.
/// The caller knows that `starts` cannot all be solved in `turns`.
pub fn most_wins(context: Context, starts: &[Start], turns: u32) -> Wins {
    let all_but_one = starts.iter().map(|start| start.set.len() as u32).sum::<u32>() - 1;
    let is_shallow = starts.iter().all(|start| start.node(turns).turns <= 2);
    let round = |width: usize| {
        let found = starts.iter().map(|start| Search { context, width }.most(start.node(turns)));
        let found = found.collect::<Result<Vec<_>, Stopped>>()?;
        let games = found.iter().map(|&(games, _)| games).sum();
        let is_exact = is_shallow || games == all_but_one || width >= context.board.game.guesses().len();
        Ok::<_, Stopped>(Wins { games, guess: found[0].1, is_exact })
    };
    let (mut best, mut width) = (round(1).expect("the narrowest round ignores the clock"), 4);
    while !best.is_exact
        && let Ok(wider) = round(width)
    {
        (best, width) = (wider, 4 * width);
    }
    best
}

struct Search<'a> {
    context: Context<'a>,
    width: usize,
}

impl Search<'_> {
    fn most(&self, node: Node) -> Result<(u32, Guess), Stopped> {
        let (board, size) = (self.context.board, node.set.len() as u32);
        // Each guess wins one game at most, and guessing the candidates in turn achieves that.
        if size <= node.turns || node.turns <= 1 {
            return Ok((size.min(node.turns), board.guess_of(node.set[0])));
        }
        // The last guess wins one game in each class.
        if node.turns == 2 {
            let (classes, guess) = order::most_classes(board, node.set, board.lanes(node.pool), 1)[0];
            return Ok((classes as u32, guess));
        }
        let mut best = (0, board.guess_of(node.set[0]));
        for guess in order::ranked(board, node.set, board.lanes(node.pool)).take(self.width) {
            if self.width > 1 {
                self.context.watch.node()?;
            }
            let partition = board.partition(guess, node.set);
            let mut games = u32::from(partition.wins);
            for set in partition.classes() {
                let pool = &board.pool_after(node.pool, guess, set[0]);
                games += self.most(Node { set, pool, turns: node.turns - 1 })?.0;
            }
            if games > best.0 {
                best = (games, guess);
            }
            if games == size {
                break;
            }
        }
        Ok(best)
    }
}
