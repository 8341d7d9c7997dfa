//! Both searches on one board: the questions that the rest of the crate asks of them.

use super::average::{Among, Average, Bound, Record, Run};
use super::order::Ties;
use super::wins::{Wins, most_wins};
use super::worst::{Knowledge, Safety, Settled, Worst};
use super::{Checkpoint, Context, Journal, Node, Reason, Solution, Start, Stopped, Table};
use crate::error::Result;
use crate::game::{Guess, Objective, Puzzle};

use crate::tree::Tree;

/// The tables of both searches, which later questions about the same board reuse.
pub struct Searches {
    worst: Knowledge,
    average: Table<Bound>,
    with_proof: bool,
}

impl Searches {
    pub fn new(context: Context) -> Self {
        Self::keeping(context, false)
    }

    /// Searches that keep what a proof needs, if `with_proof`.
    pub fn keeping(context: Context, with_proof: bool) -> Self {
        let memory = if with_proof { context.spare_memory / 8 * 3 } else { context.spare_memory };
        Self {
            worst: Knowledge::new(context, memory, with_proof.then(|| context.proof_memory())),
            average: Table::new(memory / 2),
            with_proof,
        }
    }

    /// The memory that the tables take now.
    pub fn bytes(&self) -> usize {
        self.worst.bytes() + self.average.bytes()
    }

    fn worst<'a>(&'a self, context: Context<'a>) -> Worst<'a> {
        Worst::new(context, &self.worst)
    }

    fn average<'a>(&'a self, context: Context<'a>) -> Average<'a> {
        Average { context, table: &self.average }
    }

    /// Solves the journal's puzzle, whose candidates are all on the board.
    pub fn solve(&self, context: Context, journal: &Journal) -> Result<Solution> {
        let Checkpoint { puzzle, objective, .. } = journal.earlier();
        let starts = &Start::all(context.board, puzzle);
        let solution = match objective {
            Objective::Worst => self.worst(context).solve(puzzle, starts, journal)?,
            Objective::Average => {
                self.average(context).least_total(self.worst(context), starts, journal, self.with_proof)?
            }
        };
        Ok(Solution { nodes: context.watch.nodes(), save_error: journal.failure(), ..solution })
    }

    /// Solves a puzzle of this board from scratch.
    pub fn solution(&self, context: Context, puzzle: &Puzzle, objective: Objective) -> Result<Solution> {
        self.solve(context, &Journal::new(Checkpoint::empty(puzzle, objective, None)))
    }

    /// Some tree within the limit of `puzzle`, if there is one.
    pub fn any_tree(&self, context: Context, puzzle: &Puzzle) -> Result<Option<Tree>, Stopped> {
        let starts = &Start::all(context.board, puzzle);
        Ok(match self.worst(context).any_plans(starts, puzzle.turns_left().unwrap_or(u32::MAX))? {
            Settled::Found(plans) => Some(Start::join(puzzle, starts, &plans)),
            Settled::Refuted(_) => None,
        })
    }

    /// A tree that wins as many games of `puzzle` in `turns` as was found possible, given that not all can be.
    pub fn most_wins(&self, context: Context, puzzle: &Puzzle, turns: u32) -> Wins {
        most_wins(self.average(context), puzzle, turns)
    }

    /// Why `puzzle` cannot be solved within its limit, if it cannot.
    pub fn obstacle(&self, context: Context, puzzle: &Puzzle) -> Result<Option<Reason>, Stopped> {
        let starts = &Start::all(context.board, puzzle);
        Ok(match self.worst(context).any_plans(starts, puzzle.turns_left().unwrap_or(u32::MAX))? {
            Settled::Found(_) => None,
            Settled::Refuted(failure) => self.worst(context).impossible(puzzle, starts, &failure).reason,
        })
    }

    /// Which of `openers` are sure to win within `depth`, in the journal's puzzle.
    pub fn safe_openers(&self, context: Context, journal: &Journal, depth: u32, openers: &[Guess]) -> Safety {
        self.worst(context).safe_openers(journal, depth, openers)
    }

    /// The `count` next guesses with the least totals, of those that can win within the limit.
    pub fn best_openers(
        &self,
        context: Context,
        puzzle: &Puzzle,
        count: usize,
        among: Among,
        record: Record,
    ) -> Result<Vec<Guess>, Stopped> {
        let (starts, turns) = (Start::all(context.board, puzzle), puzzle.turns_left().unwrap_or(u32::MAX));
        match self.worst(context).any_plans(&starts, turns)? {
            Settled::Found(plans) if starts[0].set.len() <= 1 => Ok(vec![plans[0].guess]),
            Settled::Found(plans) => self.average(context).best_openers(
                starts[0].node(turns),
                count,
                plans[0].total,
                among,
                record,
            ),
            Settled::Refuted(_) => Ok(Vec::new()),
        }
    }

    /// The guess that opens the optimal `tree` of a small position when that is searched on its own board.
    /// This one may be of an earlier position, and so break ties otherwise.
    pub fn usual_opener(&self, context: Context, tree: &Tree) -> Result<Guess, Stopped> {
        let start = &Start::all(context.board, tree.puzzle())[0];
        let (node, total) = (start.node(tree.value(Objective::Worst)), tree.value(Objective::Average));
        if node.set.len() <= 2 {
            return Ok(tree.first());
        }
        let plan = self.average(context).first_plan(node, total, Ties::ByList)?;
        Ok(plan.map_or(tree.first(), |plan| plan.guess))
    }

    /// An optimal guess at `node`, with as few more turns as it takes if its own are too few.
    pub fn best_guess(&self, context: Context, node: Node, objective: Objective) -> Result<Guess, Stopped> {
        let starts = &[Start { rows: Vec::new(), set: node.set.to_vec(), pool: node.pool.clone() }];
        let mut turns = if objective == Objective::Worst { 1 } else { node.turns };
        let plans = loop {
            let plans = match objective {
                Objective::Worst => self.worst(context).settle(starts, turns)?,
                Objective::Average => self.worst(context).any_plans(starts, turns)?,
            };
            match plans {
                Settled::Found(plans) => break plans,
                Settled::Refuted(_) => turns += 1,
            }
        };
        if objective == Objective::Worst {
            return Ok(plans[0].guess);
        }
        let journal = Journal::new(Checkpoint::empty(
            &Puzzle::new(context.board.game.clone()).with_max_guesses(turns),
            objective,
            None,
        ));
        let run = Run::new(self.average(context), &journal.earlier().puzzle, starts, plans, &journal);
        run.search(self.worst(context), &mut || ()).map(|_| run.tree().first())
    }
}
