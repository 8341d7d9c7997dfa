//! The lower bounds that need no search: by counting, or from a checkpoint.

use super::{Branch, Incumbent, Job, Journal, Solution, Status};
use crate::game::{Objective, Puzzle};
use crate::proof::Proof;

/// What one branch costs at least by counting. After its forced guesses, the heaviest answer takes one more, and each of
/// the others two.
fn counted(puzzle: &Puzzle, Branch { rows, candidates }: &Branch, objective: Objective) -> u64 {
    let (forced, weight) = (rows.len() as u64, puzzle.game.weight_of(candidates));
    let heaviest = candidates.iter().map(|&answer| puzzle.game.weight(answer)).max().unwrap_or(0);
    match (objective, u64::from(puzzle.timely_turns()).saturating_sub(forced)) {
        (Objective::Worst, _) => forced + candidates.len().min(2) as u64,
        (Objective::Average | Objective::WorstThenAverage, _) => (forced + 2) * weight - heaviest,
        (Objective::Losses, 0) => weight,
        (Objective::Losses, 1) => weight - heaviest,
        (Objective::Losses, _) => 0,
    }
}

/// The bound that needs no lemma.
pub fn proof(puzzle: &Puzzle, objective: Objective) -> Proof {
    let branches = Branch::all(puzzle);
    let bounds = branches.iter().map(|branch| counted(puzzle, branch, objective));
    let lower_bound = if objective == Objective::Worst { bounds.max().unwrap_or(1) } else { bounds.sum() };
    Proof::bare(puzzle, objective, lower_bound)
}

/// The result of a run whose search could not begin: the `incumbent`, and the bound that counting or the earlier runs have.
pub fn solution(journal: &Journal, incumbent: &Incumbent, with_proof: bool) -> Solution {
    let Job { ref puzzle, objective: aim, .. } = journal.job;
    let objective = if aim.is_by_depth() { Objective::Worst } else { aim };
    let tree = incumbent.tree_for(objective);
    let (branches, proof) = (Branch::all(puzzle), Proof { tree: tree.clone(), ..proof(puzzle, objective) });
    let recorded = match objective {
        Objective::Worst if journal.job.shard.is_some() && aim == objective => 0,
        Objective::Worst | Objective::WorstThenAverage => {
            journal.deepest_failure(branches.len()).map_or(0, |(_, turns)| u64::from(turns) + 1)
        }
        Objective::Average => {
            let forced = branches
                .iter()
                .map(|branch| branch.rows.len() as u64 * puzzle.game.weight_of(&branch.candidates));
            forced.chain(journal.earlier.totals.iter().copied()).fold(0, u64::saturating_add)
        }
        Objective::Losses => journal.earlier.totals.iter().copied().fold(0, u64::saturating_add),
    };
    // A bound that its own tree beats is left for the search to refuse.
    let is_credible = tree.as_ref().is_none_or(|tree| recorded <= tree.value(objective));
    let lower_bound = proof.lower_bound.max(if is_credible { recorded } else { 0 });
    let have_met = journal.job.shard.is_none()
        && aim == objective
        && tree.as_ref().is_some_and(|tree| tree.value(objective) == lower_bound);
    let status = if have_met { Status::Optimal } else { Status::Stopped };
    let tree = tree.map(|tree| (tree, incumbent.method()));
    Solution { proof: with_proof.then_some(proof), ..Solution::new(status, objective, tree, lower_bound) }
}
