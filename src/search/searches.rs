//! Both searches on one board: the questions that the rest of the crate asks of them.

use super::average::{Among, Average, Bound, Run};
use super::order::Ties;
use super::worst::{Knowledge, Safety, Settled, Worst};
use super::{Checkpoint, Context, Journal, Node, Plan, Reason, Solution, Start, Status, Stopped, Table};
use crate::error::{Error, Result};
use crate::game::{Guess, Objective, Puzzle};
use crate::parallel;
use crate::proof::Proof;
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
        Self {
            worst: Knowledge::new(context, with_proof),
            average: Table::new(context.spare_memory / 2),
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
            Objective::Average => self.least_total(context, puzzle, starts, journal)?,
        };
        Ok(Solution { nodes: context.watch.nodes(), save_error: journal.failure(), ..solution })
    }

    fn least_total(
        &self,
        context: Context,
        puzzle: &Puzzle,
        starts: &[Start],
        journal: &Journal,
    ) -> Result<Solution> {
        let (search, turns) = (self.average(context), puzzle.turns_left().unwrap_or(u32::MAX));
        let run = match self.any_plans(context, starts, turns) {
            Ok(Settled::Found(plans)) => Run::new(search, puzzle, starts, plans, journal),
            Ok(Settled::Refuted(failure)) => {
                journal.save(true, |_| {});
                return Ok(self.worst(context).impossible(puzzle, starts, &failure));
            }
            Err(Stopped) => {
                let tree = journal.earlier().trees.first().cloned();
                return Ok(Solution::new(
                    puzzle,
                    Status::Stopped,
                    Objective::Average,
                    tree,
                    puzzle.candidates().len() as u32,
                ));
            }
        };
        run.report();
        // A proof cannot be begun once the time is up, so one is kept ready as the bound rises.
        let mut proof = None;
        let mut prove = || {
            let costs = run.lower_bounds();
            let lower_bound = run.with_forced(costs.iter().copied());
            if self.with_proof
                && proof.as_ref().is_none_or(|proof: &Proof| proof.lower_bound < lower_bound)
                && let Ok((lemmas, root)) = search.prove(starts, turns, &costs)
            {
                proof = Some(Proof {
                    puzzle: puzzle.clone(),
                    objective: Objective::Average,
                    lower_bound,
                    tree: None,
                    lemmas,
                    root,
                });
            }
        };
        let status = match run.search(self.worst(context), &mut prove) {
            Ok(true) if journal.shard.is_some() => Status::Partial,
            Ok(true) => Status::Optimal,
            Ok(false) => {
                return Err(Error::input("the checkpoint claims a total that the search cannot reproduce"));
            }
            Err(Stopped) => Status::Stopped,
        };
        run.report();
        run.save(status != Status::Stopped);
        if status == Status::Optimal {
            prove();
        }
        let solution = Solution::new(
            puzzle,
            status,
            Objective::Average,
            Some(run.tree()),
            run.with_forced(run.lower_bounds()),
        );
        Ok(Solution { proof: proof.map(|proof| Proof { tree: solution.tree.clone(), ..proof }), ..solution })
    }

    /// Some plan for each start within `turns`, or the reason that there is none. The worst-case
    /// search is far better at that question than the average search.
    fn any_plans(&self, context: Context, starts: &[Start], turns: u32) -> Result<Settled, Stopped> {
        let plans: Vec<Plan> =
            parallel::map(starts, |start| Plan::greedy(context.board, &start.set, &start.pool));
        let fits = |(start, plan): (&Start, &Plan)| plan.depth <= start.node(turns).turns;
        if starts.iter().zip(&plans).all(fits) {
            Ok(Settled::Found(plans))
        } else {
            self.worst(context).settle(starts, turns)
        }
    }

    /// Solves a puzzle of this board from scratch.
    pub fn solution(&self, context: Context, puzzle: &Puzzle, objective: Objective) -> Result<Solution> {
        self.solve(context, &Journal::new(Checkpoint::empty(puzzle, objective, None)))
    }

    /// Why `puzzle` cannot be solved within its limit, if it cannot.
    pub fn obstacle(&self, context: Context, puzzle: &Puzzle) -> Result<Option<Reason>, Stopped> {
        let starts = &Start::all(context.board, puzzle);
        Ok(match self.any_plans(context, starts, puzzle.turns_left().unwrap_or(u32::MAX))? {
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
    ) -> Result<Vec<Guess>, Stopped> {
        let (starts, turns) = (Start::all(context.board, puzzle), puzzle.turns_left().unwrap_or(u32::MAX));
        match self.any_plans(context, &starts, turns)? {
            Settled::Found(plans) if starts[0].set.len() <= 1 => Ok(vec![plans[0].guess]),
            Settled::Found(plans) => {
                self.average(context).best_openers(starts[0].node(turns), count, plans[0].total, among)
            }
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
                Objective::Average => self.any_plans(context, starts, turns)?,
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
