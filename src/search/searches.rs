//! All the searches on one matrix: the questions that the rest of the crate asks of them.

use std::sync::OnceLock;

use super::average::{self, Average};
use super::capacity::most_branches;
use super::cheapest::{Among, Minimiser, Record, Repairs, Run};
use super::order::Ties;
use super::weighted::{self, Goal, Weigher};
use super::worst::{Knowledge, Safety, Settled, Worst};
use super::{
    Branch, Checkpoint, Context, Incumbent, Journal, Node, Reason, Shortcut, Solution, Start, Stopped, Table,
};
use crate::error::Result;
use crate::game::NO_LIMIT;
use crate::game::{Guess, Objective, Puzzle};
use crate::matrix::Pool;
use crate::parallel;
use crate::tree::Tree;

/// The tables of the searches, which later questions about the same matrix reuse.
pub struct Searches {
    worst: Knowledge,
    average: Table<average::Bound>,
    foci: average::Foci,
    weighted: [Table<weighted::Bound>; 2],
    /// For the search by weight.
    branches: OnceLock<u16>,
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
            average: Table::new(memory / 2),
            foci: average::Foci::new(memory / 8),
            // A search mostly fills one of these three, and then leaves the worst-case search little to keep.
            weighted: [Table::new(memory / 3), Table::new(memory / 3)],
            branches: OnceLock::new(),
            with_proof,
        }
    }

    /// The memory that the tables take now.
    pub fn bytes(&self) -> usize {
        self.worst.bytes()
            + self.average.bytes()
            + self.foci.bytes()
            + self.weighted.iter().map(Table::bytes).sum::<usize>()
    }

    pub(super) fn worst<'a>(&'a self, context: Context<'a>) -> Worst<'a> {
        Worst::new(context, &self.worst)
    }

    /// The search for the cost of `starts`. For the worst case, that is the plain total.
    pub(super) fn minimiser<'a>(
        &'a self,
        context: Context<'a>,
        objective: Objective,
        starts: &[Start],
    ) -> Minimiser<'a> {
        let (matrix, worst) = (context.matrix, self.worst(context));
        let average = Average { context, table: &self.average, foci: &self.foci, worst, focus: None };
        let weight = matrix.weight(starts[0].set[0]);
        let is_even =
            || weight > 0 && starts.iter().all(|start| matrix.even_weight(&start.set) == Some(weight));
        let goal = match objective {
            Objective::Worst => return Minimiser::Even(average, 1),
            Objective::Average if is_even() => return Minimiser::Even(average, weight),
            Objective::Average => Goal::Total,
            Objective::Losses => Goal::Losses,
        };
        let count = || {
            let all = Node { set: &matrix.all(), pool: &Pool::Free, turns: NO_LIMIT };
            context
                .has(Shortcut::Capacity)
                .then(|| most_branches(matrix, all, u16::MAX.into()))
                .flatten()
                .map_or(u16::MAX, |most| most as u16)
        };
        let branches = *parallel::found_once(&self.branches, count);
        Minimiser::Weighted(Weigher {
            context,
            goal,
            tables: &self.weighted,
            branches,
            focus: None,
            average,
            worst,
        })
    }

    /// Solves the journal's puzzle, whose candidates are all on the matrix. `incumbent` is for that puzzle.
    pub fn solve(&self, context: Context, journal: &Journal, incumbent: &Incumbent) -> Result<Solution> {
        let Checkpoint { puzzle, objective, .. } = journal.earlier();
        let starts = &Start::all(context.matrix, puzzle);
        let solution = match objective {
            Objective::Worst => self.worst(context).solve(incumbent, starts, journal)?,
            Objective::Average | Objective::Losses => {
                self.minimiser(context, *objective, starts).least_cost(self, incumbent, starts, journal)?
            }
        };
        Ok(Solution { nodes: context.watch.nodes(), save_error: journal.failure(), ..solution })
    }

    /// The same without a checkpoint.
    pub fn improve(&self, context: Context, incumbent: &Incumbent, objective: Objective) -> Result<Solution> {
        self.solve(context, &Journal::new(Checkpoint::empty(incumbent.puzzle(), objective, None)), incumbent)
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
    pub fn obstacle(&self, context: Context, puzzle: &Puzzle) -> Result<Option<Reason>, Stopped> {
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
        record: Record,
    ) -> Result<Vec<Guess>, Stopped> {
        let (starts, turns) = (Start::all(context.matrix, puzzle), puzzle.turns());
        let search = self.minimiser(context, objective, &starts);
        let incumbent = &Incumbent::new(puzzle, objective);
        let repairs = &mut Repairs::new(self, context, incumbent, &starts);
        if search.start(self.worst(context), incumbent, &starts, repairs)?.is_some() {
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
        let (node, search) =
            (starts[0].node(tree.depth()), self.minimiser(context, Objective::Average, starts));
        let usual = match search {
            Minimiser::Even(search, _) if is_shared && node.set.len() > 2 => {
                search.first_plan(node, tree.stats().total() as u32, Ties::ByList)?
            }
            _ => None,
        };
        let usual = usual.map_or(tree.first(), |plan| plan.guess);
        if commonness.is_empty() {
            Ok(usual)
        } else {
            search.most_common(node, tree.value(Objective::Average), usual, commonness)
        }
    }

    /// An optimal guess at `node`. Where its turns are too few, that is for the fewest losses if those are minimised, and
    /// else for as few more turns as it takes. Where nothing need be lost, the fewest losses are the least total.
    pub fn best_guess(&self, context: Context, node: Node, objective: Objective) -> Result<Guess, Stopped> {
        let (starts, worst) = (&[Start::at(node)], self.worst(context));
        let objective = match objective {
            Objective::Losses if node.turns == 0 || worst.is_solvable(node)? => Objective::Average,
            objective => objective,
        };
        if objective == Objective::Worst {
            for turns in 1.. {
                if let Settled::Found(plans) = worst.settle(starts, turns)? {
                    return Ok(plans[0].guess);
                }
            }
        }
        let (search, mut turns) = (self.minimiser(context, objective, starts), node.turns);
        loop {
            let puzzle = &Puzzle::new(context.matrix.game.clone()).with_max_guesses(turns);
            let branch = Branch { rows: Vec::new(), candidates: context.matrix.guesses_of(node.set) };
            let incumbent = &Incumbent::of(puzzle, objective, vec![branch]);
            let mut repairs = Repairs::new(self, context, incumbent, starts);
            if search.start(worst, incumbent, starts, &mut repairs)?.is_none() {
                let journal = &Journal::new(Checkpoint::empty(puzzle, objective, None));
                return Run::new(search, incumbent, starts, journal)
                    .finish()
                    .map(|_| incumbent.plan(0).guess);
            }
            turns += 1;
        }
    }
}
