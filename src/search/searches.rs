//! All the searches on one matrix: the questions that the rest of the crate asks of them.

use super::order::Ties;
use super::sums::root::{Among, OpenerLog, Repairs, Run};
use super::sums::{self, Sums};
use super::worst::{Knowledge, Safety, Settled, Worst};
use super::{Branch, Context, Incumbent, Job, Journal, Node, Solution, Start, Stopped, Trap};
use crate::error::Result;
use crate::game::{Guess, Objective, Puzzle};
use crate::tree::Tree;

/// The tables of the searches, which later questions about the same matrix reuse.
pub struct Searches {
    worst: Knowledge,
    sums: sums::Tables,
    /// What the tables of each search may take.
    memory: usize,
    pub(super) with_proof: bool,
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
            sums: sums::Tables::new(memory, None),
            memory,
            with_proof,
        }
    }

    /// The memory that the tables take now.
    pub fn bytes(&self) -> usize {
        self.worst.bytes() + self.sums.bytes()
    }

    pub(super) fn worst<'a>(&'a self, context: Context<'a>) -> Worst<'a> {
        Worst::new(context, &self.worst)
    }

    pub(super) fn sums<'a>(
        &'a self,
        context: Context<'a>,
        objective: Objective,
        starts: &[Start],
    ) -> Sums<'a> {
        Sums::new(self.worst(context), &self.sums, objective, starts)
    }

    /// Solves the journal's puzzle, whose candidates are all on the matrix. `incumbent` is for that puzzle.
    pub fn solve(&self, context: Context, journal: &Journal, incumbent: &Incumbent) -> Result<Solution> {
        let Job { puzzle, objective, .. } = &journal.job;
        let starts = &Start::all(context.matrix, puzzle);
        let solution = match (objective, puzzle.spare) {
            (Objective::Worst, _) => self.least_depth(context, journal, incumbent, starts)?,
            (Objective::WorstThenAverage, _) => {
                self.least_depth_then_total(context, journal, incumbent, starts)?
            }
            (Objective::Losses, spare @ Some(_)) => {
                let tables = &sums::Tables::new(self.memory, spare);
                Sums::new(self.worst(context), tables, *objective, starts).least_cost(
                    incumbent,
                    starts,
                    journal,
                    self.with_proof,
                )?
            }
            _ => self.sums(context, *objective, starts).least_cost(
                incumbent,
                starts,
                journal,
                self.with_proof,
            )?,
        };
        Ok(Solution {
            nodes: context.watch.nodes(),
            save_error: solution.save_error.or(journal.failure()),
            ..solution
        })
    }

    /// Solves the puzzle of `incumbent`, without a checkpoint.
    pub fn improve(&self, context: Context, incumbent: &Incumbent, objective: Objective) -> Result<Solution> {
        self.solve(context, &Journal::new(Job::solving(incumbent.puzzle(), objective)), incumbent)
    }

    /// Makes the tree of `incumbent` fit its limit, if that can be done in time.
    pub fn secure(&self, context: Context, incumbent: &Incumbent) {
        let starts = &Start::all(context.matrix, incumbent.puzzle());
        incumbent.play_scores(context.matrix, context.watch, starts);
        let _ = self.worst(context).secure(incumbent, starts, &mut || ());
    }

    /// Some tree within the limit of `puzzle`, if there is one.
    pub fn any_tree(&self, context: Context, puzzle: &Puzzle) -> Result<Option<Tree>, Stopped> {
        let starts = &Start::all(context.matrix, puzzle);
        Ok(match self.worst(context).any_plans(starts, puzzle.turns())? {
            Settled::Found(plans) => Some(Start::join(puzzle, starts, &plans)),
            Settled::Refuted(_) => None,
        })
    }

    /// Why `puzzle` cannot be solved within its limit, if it cannot.
    pub fn obstacle(&self, context: Context, puzzle: &Puzzle) -> Result<Option<Trap>, Stopped> {
        let starts = &Start::all(context.matrix, puzzle);
        Ok(match self.worst(context).any_plans(starts, puzzle.turns())? {
            Settled::Found(_) => None,
            Settled::Refuted(failure) => self.worst(context).impossible(puzzle, starts, &failure).reason,
        })
    }

    /// Which of `openers` are sure to win within `depth`, in the journal's puzzle.
    pub fn safe_openers(&self, context: Context, journal: &Journal, depth: u32, openers: &[Guess]) -> Safety {
        self.worst(context).safe_openers(journal, depth, openers)
    }

    /// The `count` next guesses with the least losses, or with the least totals of those that can win within the limit.
    pub fn best_openers(
        &self,
        context: Context,
        (puzzle, objective): (&Puzzle, Objective),
        count: usize,
        among: Among,
        record: OpenerLog,
    ) -> Result<Vec<Guess>, Stopped> {
        let (starts, turns) = (Start::all(context.matrix, puzzle), puzzle.turns());
        let search = self.sums(context, objective, &starts);
        let incumbent = &Incumbent::new(puzzle, objective);
        let repairs = &mut Repairs::new(search, incumbent, &starts);
        if search.start(incumbent, &starts, repairs)?.is_some() {
            return Ok(Vec::new());
        }
        let plan = incumbent.plan(0);
        if starts[0].set.len() <= 1 || turns == 0 {
            return Ok(vec![plan.guess]);
        }
        search.best_openers(starts[0].node(turns), count, search.cost_of(&plan, turns), among, record)
    }

    /// The guess to recommend at a position without forced guesses, where `tree` has the least total and the least
    /// depth for that. Of equally good ones, it is the one with the highest number in `commonness`, if that has any.
    ///
    /// A matrix that `is_shared` may be of an earlier position, and so break ties otherwise than the position's own.
    pub fn recommended(
        &self,
        context: Context,
        tree: &Tree,
        is_shared: bool,
        commonness: &[u8],
    ) -> Result<Guess, Stopped> {
        let starts = &Start::all(context.matrix, tree.puzzle());
        let (node, search) = (starts[0].node(tree.depth()), self.sums(context, Objective::Average, starts));
        let cost = tree.value(Objective::Average);
        let is_by_lane = is_shared && context.matrix.even_weight(node.set).is_some();
        let usual = if is_by_lane { search.plan_at(node, cost, Ties::ByList)? } else { None };
        let usual = usual.map_or(tree.first(), |plan| plan.guess);
        if commonness.is_empty() { Ok(usual) } else { search.most_common(node, cost, usual, commonness) }
    }

    /// An optimal guess at `node`. Where its turns are too few, that is for the fewest losses if those are minimised, and
    /// else for as few more turns as it takes. Where nothing need be lost, the fewest losses are the least total.
    pub fn best_guess(&self, context: Context, node: Node, objective: Objective) -> Result<Guess, Stopped> {
        let (starts, worst) = (&[Start::at(node)], self.worst(context));
        let objective = match objective {
            Objective::Losses if node.turns == 0 || worst.is_solvable(node)? => Objective::Average,
            objective => objective,
        };
        let mut turns = node.turns;
        if objective.is_by_depth() {
            for least in 1.. {
                match worst.settle(starts, least)? {
                    Settled::Found(plans) if objective == Objective::Worst => return Ok(plans[0].guess),
                    Settled::Found(_) => turns = least,
                    Settled::Refuted(_) => continue,
                }
                break;
            }
        }
        let search = self.sums(context, objective, starts);
        loop {
            let puzzle = &Puzzle::new(context.matrix.game.clone()).with_max_guesses(turns);
            let branch = Branch { rows: Vec::new(), candidates: context.matrix.guesses_of(node.set) };
            let incumbent = &Incumbent::of(puzzle, objective, vec![branch]);
            let mut repairs = Repairs::new(search, incumbent, starts);
            if search.start(incumbent, starts, &mut repairs)?.is_none() {
                let journal = &Journal::new(Job::solving(puzzle, objective));
                return Run::new(search, incumbent, starts, journal)
                    .finish()
                    .map(|_| incumbent.plan(0).guess);
            }
            turns += 1;
        }
    }
}
