//! The best of the trees that have the least depth: the worst-case search, and then the search for sums within its result.

use super::{Context, Incumbent, Job, Journal, Ledger, Method, Plan, Searches, Solution, Start, Status};
use crate::error::Result;
use crate::game::Objective;
use crate::proof::Proof;
use crate::tree::Tree;
use crate::{parallel, tuning};

impl Searches {
    /// The least depth, with a tree whose total has been touched up.
    pub(super) fn least_depth(
        &self,
        context: Context,
        journal: &Journal,
        incumbent: &Incumbent,
        starts: &[Start],
    ) -> Result<Solution> {
        let solution = self.worst(context).solve(incumbent, starts, journal)?;
        let Some(tree) = solution.tree().filter(|_| solution.status == Status::Optimal) else {
            return Ok(solution);
        };

        let (puzzle, depth) = (incumbent.puzzle(), tree.depth());
        let watch = &context.watch.for_nodes((context.watch.nodes() / 4).max(tuning::TOUCH_UP_NODES));
        let totals = self.sums(Context { watch, ..context }, Objective::Average, starts);
        let found = Incumbent::new(puzzle, Objective::Worst);
        found.offer_tree(tree, Method::Search);
        let touch_up = |&(at, start): &(usize, &Start)| totals.touch_up(start.node(depth), &found.plan(at));
        let plans: Vec<Plan> = parallel::map(&Vec::from_iter(starts.iter().enumerate()), touch_up);

        let given = journal.start.iter().map(|start| start.clone().aiming_at(Objective::Worst));
        let trees = [Start::join(puzzle, starts, &plans)].into_iter().chain(given);
        let tree = trees.min_by_key(|tree: &Tree| tree.rank(Objective::Worst));
        Ok(Solution {
            proof: solution.proof.map(|proof| Proof { tree: tree.clone(), ..proof }),
            tree,
            ..solution
        })
    }

    /// The least depth, and the least total within it. Until the first is proven, the solution is about that alone.
    pub(super) fn least_depth_then_total(
        &self,
        context: Context,
        journal: &Journal,
        incumbent: &Incumbent,
        starts: &[Start],
    ) -> Result<Solution> {
        let puzzle = incumbent.puzzle();
        // 1. Each shard finds the depth for itself. That must not save over a later stage's tree.
        let mut stage = Journal { has_sequel: true, ..journal.stage(Job::solving(puzzle, Objective::Worst)) };
        stage.archive = stage.archive.filter(|_| journal.earlier.totals.is_empty());
        let first = self.least_depth(context, &stage, incumbent, starts)?;
        let Some(tree) = first.tree().filter(|_| first.status == Status::Optimal) else {
            if first.status == Status::Impossible {
                journal.save(true, |_| {});
            }
            return Ok(first);
        };

        // 2. The depth becomes the limit.
        let depth = tree.depth();
        let limited = &puzzle.clone().with_max_guesses(puzzle.rows.len() as u32 + depth);
        let mut stage =
            journal.stage(Job { shard: journal.job.shard, ..Job::solving(limited, Objective::Average) });
        (stage.earlier.depths, stage.earlier.ledger) = (vec![depth], Ledger::default());
        // Parts of a proof about totals cannot be taken back, so they go out only after a whole proof of the depth.
        stage.outlet =
            stage.outlet.filter(|_| first.proof().is_some_and(|proof| proof.lower_bound == u64::from(depth)));
        let shortest = &Incumbent::new(limited, Objective::Average);
        shortest.offer_tree(tree, Method::Search);
        shortest.offer_tree(&incumbent.tree(), incumbent.method());
        journal.trees().for_each(|tree| shortest.offer_tree(tree, Method::Given));
        let second = self.sums(context, Objective::Average, starts).least_cost(
            shortest,
            starts,
            &stage,
            self.with_proof,
        )?;
        incumbent.offer_tree(&shortest.tree(), shortest.method());

        let join = |of_depth: Proof| match second.proof {
            Some(of_total) if of_depth.lower_bound == u64::from(depth) => of_depth.then(of_total),
            _ => of_depth,
        };
        Ok(Solution {
            minimize: Objective::WorstThenAverage,
            least_worst: Some(depth),
            tree: second.tree.map(|tree| tree.for_puzzle(puzzle)),
            proof: first.proof.map(join),
            memory_error: first.memory_error.or(second.memory_error),
            ..second
        })
    }
}
