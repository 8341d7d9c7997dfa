//! Both searches on one board: the questions that the rest of the crate asks of them.

use rayon::prelude::*;

use super::average::{Average, Bound, Run};
use super::checkpoint::{Checkpoint, Journal};
use super::worst::{Failure, Knowledge, Worst};
use super::{Context, Node, Plan, Reason, Solution, Start, Status, Stopped, Table};
use crate::error::{Error, Result};
use crate::game::{Guess, Objective, Puzzle};
use crate::proof::Proof;

/// The tables of both searches, which later questions about the same board reuse.
pub struct Searches {
    worst: Knowledge,
    average: Table<Bound>,
}

impl Searches {
    pub fn new(context: Context) -> Self {
        Self { worst: Knowledge::new(context.board), average: Table::new(context.board.spare_memory / 2) }
    }

    fn worst<'a>(&'a self, context: Context<'a>) -> Worst<'a> {
        Worst { context, known: &self.worst }
    }

    fn average<'a>(&'a self, context: Context<'a>) -> Average<'a> {
        Average { context, table: &self.average }
    }

    /// Solves the journal's puzzle, whose candidates are all on the board.
    pub fn solve(&self, context: Context, journal: &Journal, with_proof: bool) -> Result<Solution> {
        let Checkpoint { puzzle, objective, .. } = journal.earlier();
        let starts = &Start::all(context.board, puzzle);
        let solution = match objective {
            Objective::Worst => self.worst(context).solve(puzzle, starts, journal, with_proof),
            Objective::Average => self.least_total(context, puzzle, starts, journal, with_proof)?,
        };
        Ok(Solution { nodes: context.watch.nodes(), ..solution })
    }

    fn least_total(
        &self,
        context: Context,
        puzzle: &Puzzle,
        starts: &[Start],
        journal: &Journal,
        with_proof: bool,
    ) -> Result<Solution> {
        let (search, turns) = (self.average(context), puzzle.turns().unwrap_or(u32::MAX));
        let run = match self.any_plans(context, starts, turns) {
            Ok(Ok(plans)) => Run::new(search, puzzle, starts, plans, journal),
            Ok(Err(failure)) => {
                journal.save(true, |_| {});
                return Ok(self.worst(context).impossible(puzzle, starts, &failure, with_proof));
            }
            Err(Stopped) => {
                let tree = journal.earlier().trees.first().cloned();
                return Ok(Solution::new(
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
            if with_proof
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
        run.save(status != Status::Stopped);
        if status == Status::Optimal {
            prove();
        }
        let solution =
            Solution::new(status, Objective::Average, Some(run.tree()), run.with_forced(run.lower_bounds()));
        Ok(Solution { proof: proof.map(|proof| Proof { tree: solution.tree.clone(), ..proof }), ..solution })
    }

    /// Some plan for each start within `turns`, or the reason that there is none. The worst-case
    /// search is far better at that question than the average search.
    fn any_plans(
        &self,
        context: Context,
        starts: &[Start],
        turns: u32,
    ) -> Result<Result<Vec<Plan>, Failure>, Stopped> {
        let plans: Vec<Plan> = starts
            .par_iter()
            .with_max_len(1)
            .map(|start| Plan::greedy(context.board, &start.set, &start.pool))
            .collect();
        let fits = |(start, plan): (&Start, &Plan)| plan.depth <= start.node(turns).turns;
        if starts.iter().zip(&plans).all(fits) {
            Ok(Ok(plans))
        } else {
            self.worst(context).settle(starts, turns)
        }
    }

    /// Solves a puzzle of this board from scratch, without a proof.
    pub fn solution(&self, context: Context, puzzle: &Puzzle, objective: Objective) -> Result<Solution> {
        self.solve(context, &Journal::new(Checkpoint::empty(puzzle, objective, None)), false)
    }

    /// Why `puzzle` cannot be solved within its limit, if it cannot.
    pub fn obstacle(&self, context: Context, puzzle: &Puzzle) -> Result<Option<Reason>, Stopped> {
        let starts = &Start::all(context.board, puzzle);
        let failure = self.any_plans(context, starts, puzzle.turns().unwrap_or(u32::MAX))?.err();
        Ok(failure.and_then(|failure| self.worst(context).impossible(puzzle, starts, &failure, false).reason))
    }

    /// The `count` next guesses with the least totals, among the `wanted` that can win within the limit.
    pub fn best_openers(
        &self,
        context: Context,
        puzzle: &Puzzle,
        count: usize,
        wanted: impl Fn(Guess) -> bool,
    ) -> Result<Vec<Guess>, Stopped> {
        let (starts, turns) = (Start::all(context.board, puzzle), puzzle.turns().unwrap_or(u32::MAX));
        match self.any_plans(context, &starts, turns)? {
            Ok(plans) if starts[0].set.len() <= 1 => Ok(vec![plans[0].guess]),
            Ok(plans) => {
                self.average(context).best_openers(starts[0].node(turns), count, plans[0].total, wanted)
            }
            Err(_) => Ok(Vec::new()),
        }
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
                Ok(plans) => break plans,
                Err(_) => turns += 1,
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
