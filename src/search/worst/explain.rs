//! Turns a failure into a proof for the checker, and into an example for people.

use super::depth::Evidence;
use super::{CoreLemmas, Failure, Outcome, Worst};
use crate::error::Error;
use crate::game::{Objective, Puzzle};
use crate::proof::Proof;
use crate::search::{Node, Solution, Start, Status, Trap, order};
use crate::tree::Tree;
use crate::tuning;

impl Worst<'_> {
    /// The solution for a limit at which this search has found `failure`.
    pub fn impossible(&self, puzzle: &Puzzle, starts: &[Start], failure: &Failure) -> Solution {
        Solution {
            proof: self.proof(puzzle, failure, None),
            memory_error: self.shortfall().filter(|_| !failure.is_provable()),
            reason: Some(self.reason(starts, failure)),
            ..Solution::new(Status::Impossible, Objective::Worst, None, failure.turns + 1)
        }
    }

    /// The error that says why a failure has no proof, if the arguments have outgrown their memory.
    pub(super) fn shortfall(&self) -> Option<Error> {
        self.known.arguments.have_overflowed().then(|| self.context.proof_is_too_large())
    }

    /// The proof of `failure`, if one is wanted and its arguments were kept.
    pub(super) fn proof(&self, puzzle: &Puzzle, failure: &Failure, tree: Option<Tree>) -> Option<Proof> {
        let root = match &failure.evidence {
            _ if !self.known.arguments.are_wanted() => return None,
            Evidence::Core(core) => Some(core.argument.as_ref()?),
            Evidence::Obvious => None,
            Evidence::Recorded => return None,
        };
        let mut cores = CoreLemmas::default();
        let root = root.into_iter().map(|root| cores.add(self.context.matrix, root)).collect();
        Some(Proof {
            tree,
            lemmas: cores.lemmas,
            root,
            ..Proof::bare(puzzle, Objective::Worst, u64::from(failure.turns) + 1)
        })
    }

    /// Follows the most promising guesses from the start that fails, until the set that fails is short
    /// enough to show.
    pub(super) fn reason(&self, starts: &[Start], failure: &Failure) -> Trap {
        let (matrix, start) = (self.context.matrix, &starts[failure.start]);
        let (mut rows, mut set, mut pool) = (start.rows.clone(), start.set.clone(), start.pool.clone());
        let mut turns = start.node(failure.turns).turns;
        let mut words = match &failure.evidence {
            Evidence::Core(core) => core.set.clone(),
            Evidence::Recorded if turns >= 2 => set.clone(),
            Evidence::Recorded | Evidence::Obvious => set[..set.len().min(2)].to_vec(),
        };
        while words.len() > tuning::SHOWN_WORDS && turns > 2 {
            let Some(guess) = order::ranked(matrix, &set, matrix.lanes(&pool)).next() else { break };
            let node = Node { set: &set, pool: &pool, turns };
            let Ok(Outcome::Refuted(core)) = self.decide_guess(node, &self.outlook(node), guess) else {
                break;
            };
            words.clone_from(&core.set);
            set.retain(|&answer| matrix.code(guess, answer) == matrix.code(guess, words[0]));
            pool = matrix.pool_after(&pool, guess, words[0]);
            rows.push(matrix.row(guess, words[0]));
            turns -= 1;
        }
        let rows = rows.iter().map(|row| row.text(&matrix.game)).collect();
        Trap {
            guess: None,
            rows,
            forced: start.rows.len(),
            turns,
            words: matrix.game.names(&matrix.guesses_of(&words)),
        }
    }
}
