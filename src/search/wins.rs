//! The most games that can still be won, for positions from which not all of them can.

use super::average::{Average, IMPOSSIBLE};
use super::{Context, Node, Plan, Start, Stopped, order};
use crate::game::{Guess, Puzzle};
use crate::matrix::Answer;
use crate::tree::Tree;

pub struct Wins {
    /// It plays on past the limit, until every answer is found.
    pub tree: Tree,
    /// Whether no strategy wins more within the limit.
    pub is_exact: bool,
}

/// A way to win so many games.
struct Line {
    games: u32,
    guess: Guess,
    /// One for each class, or none where those take no search.
    next: Vec<Line>,
}

/// Tries more and more guesses at each position, until that is all of them or half the time is up.
/// The caller knows that `puzzle` cannot be solved in `turns`.
pub fn most_wins(average: Average, puzzle: &Puzzle, turns: u32) -> Wins {
    let context = Context { watch: &average.context.watch.for_share(0.5), ..average.context };
    let starts = &Start::all(context.board, puzzle);
    let all_but_one = starts.iter().map(|start| start.set.len() as u32).sum::<u32>() - 1;
    let is_shallow = starts.iter().all(|start| start.node(turns).turns <= 2);
    let round = |width: usize| {
        let lines = starts.iter().map(|start| Search { context, width }.most(start.node(turns)));
        let lines = lines.collect::<Result<Vec<_>, Stopped>>()?;
        let games: u32 = lines.iter().map(|line| line.games).sum();
        Ok::<_, Stopped>((
            lines,
            is_shallow || games == all_but_one || width >= context.board.game.guesses().len(),
        ))
    };
    let ((mut lines, mut is_exact), mut width) =
        (round(1).expect("the narrowest round ignores the clock"), 4);
    while !is_exact && let Ok(wider) = round(width) {
        ((lines, is_exact), width) = (wider, 4 * width);
    }
    let plan = |(start, line): (&Start, &Line)| played_out(average, start.node(turns), line);
    Wins {
        tree: Start::join(puzzle, starts, &starts.iter().zip(&lines).map(plan).collect::<Vec<_>>()),
        is_exact,
    }
}

/// A plan that wins the games of `line`. Where it wins all that are left or none, it takes the least total.
fn played_out(average: Average, node: Node, line: &Line) -> Plan {
    let Context { board, watch, .. } = average.context;
    if node.turns == 0 {
        let least = average.plan(Node { turns: u32::MAX, ..node }, IMPOSSIBLE).ok().flatten();
        return least.unwrap_or_else(|| Plan::greedy(board, &watch.lenient(), node.set, node.pool));
    }
    if line.games as usize == node.set.len()
        && let Ok(Some(plan)) = average.plan(node, IMPOSSIBLE)
    {
        return plan;
    }
    let partition = board.partition(line.guess, node.set);
    let next = |(at, set): (usize, &[Answer])| {
        let node =
            Node { set, pool: &board.pool_after(node.pool, line.guess, set[0]), turns: node.turns - 1 };
        played_out(average, node, line.next.get(at).unwrap_or(&in_turn(average.context, node)))
    };
    Plan::new(line.guess, partition.wins, partition.classes().enumerate().map(next).collect())
}

/// Guessing the candidates one after another.
fn in_turn(context: Context, node: Node) -> Line {
    Line {
        games: node.turns.min(node.set.len() as u32),
        guess: context.board.guess_of(node.set[0]),
        next: Vec::new(),
    }
}

struct Search<'a> {
    context: Context<'a>,
    width: usize,
}

impl Search<'_> {
    fn most(&self, node: Node) -> Result<Line, Stopped> {
        let (board, size) = (self.context.board, node.set.len() as u32);
        // Each guess wins one game at most, and guessing the candidates in turn achieves that.
        if size <= node.turns || node.turns <= 1 {
            return Ok(in_turn(self.context, node));
        }
        // The last guess wins one game in each class.
        if node.turns == 2 {
            let (classes, guess) = order::most_classes(board, node.set, board.lanes(node.pool), 1)[0];
            return Ok(Line { games: classes as u32, guess, next: Vec::new() });
        }
        let mut best = Line { games: 0, ..in_turn(self.context, node) };
        for guess in order::ranked(board, node.set, board.lanes(node.pool)).take(self.width) {
            if self.width > 1 {
                self.context.watch.node()?;
            }
            let partition = board.partition(guess, node.set);
            let line = |set: &[Answer]| {
                self.most(Node {
                    set,
                    pool: &board.pool_after(node.pool, guess, set[0]),
                    turns: node.turns - 1,
                })
            };
            let next = partition.classes().map(line).collect::<Result<Vec<_>, _>>()?;
            let games = u32::from(partition.wins) + next.iter().map(|line| line.games).sum::<u32>();
            if games > best.games {
                best = Line { games, guess, next };
            }
            if games == size {
                break;
            }
        }
        Ok(best)
    }
}
