//! What a call gives that was stopped before its search could begin, such as while the matrix was filled.
//!
//! It is all worked out from the plain rules, in time that follows the size of the tree.

use super::{Branch, Checkpoint, Plan, Solution, Status};
use crate::game::{Game, Guess, Objective, Puzzle};
use crate::proof::Proof;
use crate::tree::Tree;

/// A tree that guesses only candidates, which every mode allows. It may pass the limit.
pub fn tree(puzzle: &Puzzle) -> Tree {
    let mut games = Vec::new();
    for Branch { rows, candidates } in Branch::all(puzzle) {
        plan(&puzzle.game, &candidates).unfold(&mut rows.iter().map(|row| row.guess).collect(), &mut games);
    }
    Tree::new(puzzle, games)
}

fn plan(game: &Game, set: &[Guess]) -> Plan {
    let spread = |count: usize| set.iter().copied().step_by(set.len().div_ceil(count));
    let classes = |&guess: &Guess| {
        spread(64).map(|secret| game.feedback(guess, secret)).collect::<ahash::AHashSet<_>>().len()
    };
    let guess = spread(set.len().div_ceil(32).min(256)).max_by_key(classes).expect("sets are never empty");
    let others = set.iter().filter(|&&secret| secret != guess);
    let mut scored: Vec<_> = others.map(|&secret| (game.feedback(guess, secret), secret)).collect();
    scored.sort_unstable();
    let next = scored
        .chunk_by(|a, b| a.0 == b.0)
        .map(|class| plan(game, &class.iter().map(|&(_, secret)| secret).collect::<Vec<_>>()));
    Plan::new(guess, true, next.collect())
}

/// What one branch costs at least by counting. After its forced guesses, the heaviest answer takes one more, and each of
/// the others two.
fn counted(puzzle: &Puzzle, Branch { rows, candidates }: &Branch, objective: Objective) -> u64 {
    let (forced, weight) = (rows.len() as u64, puzzle.game.weight_of(candidates));
    let heaviest = candidates.iter().map(|&answer| puzzle.game.weight(answer)).max().unwrap_or(0);
    match (objective, puzzle.turns_left().map(|turns| u64::from(turns).saturating_sub(forced))) {
        (Objective::Worst, _) => forced + candidates.len().min(2) as u64,
        (Objective::Average, _) => (forced + 2) * weight - heaviest,
        (Objective::Losses, Some(0)) => weight,
        (Objective::Losses, Some(1)) => weight - heaviest,
        (Objective::Losses, _) => 0,
    }
}

/// The bound that needs no lemma.
pub fn proof(puzzle: &Puzzle, objective: Objective) -> Proof {
    let branches = Branch::all(puzzle);
    let bounds = branches.iter().map(|branch| counted(puzzle, branch, objective));
    let lower_bound = match objective {
        Objective::Worst => bounds.max().unwrap_or(1),
        Objective::Average | Objective::Losses => bounds.sum(),
    };
    Proof { puzzle: puzzle.clone(), objective, lower_bound, tree: None, lemmas: Vec::new(), root: Vec::new() }
}

/// The best tree and bound that counting or the `earlier` runs have.
pub fn solution(earlier: &Checkpoint, with_proof: bool) -> Solution {
    let Checkpoint { ref puzzle, objective, .. } = *earlier;
    let fits = |tree: &Tree| tree.plays_on || puzzle.turns_left().is_none_or(|turns| tree.depth() <= turns);
    let stored = earlier.trees.iter().min_by_key(|tree| tree.value(objective)).cloned();
    let tree = stored.or_else(|| Some(tree(puzzle).aiming_at(objective)).filter(fits));

    let (branches, proof) = (Branch::all(puzzle), Proof { tree: tree.clone(), ..proof(puzzle, objective) });
    let recorded = match objective {
        Objective::Worst if earlier.shard.is_some() => 0,
        Objective::Worst => {
            earlier.deepest_failure(branches.len()).map_or(0, |(_, turns)| u64::from(turns) + 1)
        }
        Objective::Average => {
            let forced = branches
                .iter()
                .map(|branch| branch.rows.len() as u64 * puzzle.game.weight_of(&branch.candidates));
            forced.chain(earlier.totals.iter().copied()).fold(0, u64::saturating_add)
        }
        Objective::Losses => earlier.totals.iter().copied().fold(0, u64::saturating_add),
    };
    // A bound that its own tree beats is left for the search to refuse.
    let is_credible = tree.as_ref().is_none_or(|tree| recorded <= tree.value(objective));
    let lower_bound = proof.lower_bound.max(if is_credible { recorded } else { 0 });
    let have_met =
        earlier.shard.is_none() && tree.as_ref().is_some_and(|tree| tree.value(objective) == lower_bound);
    let status = if have_met { Status::Optimal } else { Status::Stopped };
    Solution {
        proof: with_proof.then_some(proof),
        ..Solution::new(puzzle, status, objective, tree, lower_bound)
    }
}
