//! Turns a failure into lemmas for the checker, and into an example for people.

use std::sync::Arc;

use ahash::AHashMap;

use super::cores::{Cause, Core};
use super::{Failure, Worst};
use crate::matrix::Board;
use crate::proof::{Lemma, RowRecord};
use crate::search::start::Start;
use crate::search::{Node, Reason, order};

/// The cores that `root` rests on, each after those that it uses, and `root` last.
pub fn lemmas(board: &Board, root: Option<&Arc<Core>>) -> Vec<Lemma> {
    let mut lemmas = Vec::new();
    if let Some(root) = root {
        add(board, root, &mut AHashMap::new(), &mut lemmas);
    }
    lemmas
}

fn add(
    board: &Board,
    core: &Arc<Core>,
    numbers: &mut AHashMap<*const Core, usize>,
    lemmas: &mut Vec<Lemma>,
) -> usize {
    if let Some(&number) = numbers.get(&Arc::as_ptr(core)) {
        return number;
    }
    let mut lemma = Lemma {
        set: Some(core.set.iter().map(|&answer| board.guess_of(answer).0).collect()),
        legal: RowRecord::all(&board.game, core.pool.rows()),
        turns: Some(core.turns),
        ..Lemma::default()
    };
    match &core.cause {
        Cause::Cores(cores, symmetries) => {
            lemma.symmetries.clone_from(symmetries);
            lemma.uses = cores.iter().map(|core| add(board, core, numbers, lemmas)).collect();
        }
        Cause::Capacity(branches) => lemma.branches = Some(*branches as u32),
    }
    numbers.insert(Arc::as_ptr(core), lemmas.len());
    lemmas.push(lemma);
    lemmas.len() - 1
}

impl Worst<'_> {
    /// Follows the most promising guesses from `start` until the set that fails is short enough to show.
    pub(super) fn reason(&self, start: &Start, failure: &Failure) -> Reason {
        const SHORT: usize = 20;
        let board = self.context.board;
        let (mut rows, mut set, mut pool) = (start.rows.clone(), start.set.clone(), start.pool.clone());
        let mut turns = start.node(failure.turns).turns;
        let mut words =
            failure.core.as_ref().map_or_else(|| set[..set.len().min(2)].to_vec(), |core| core.set.clone());
        while words.len() > SHORT && turns > 2 {
            let Some(guess) = order::ranked(board, &set, board.lanes(&pool)).next() else { break };
            let node = Node { set: &set, pool: &pool, turns };
            let Ok(Some(core)) = self.refute_after(node, guess, &board.partition(guess, &set)) else { break };
            words.clone_from(&core.set);
            set.retain(|&answer| board.code(guess, answer) == board.code(guess, words[0]));
            pool = board.pool_after(&pool, guess, words[0]);
            rows.push(board.row(guess, words[0]));
            turns -= 1;
        }
        Reason { rows, forced: start.rows.len(), words: board.guesses_of(&words), turns }
    }
}
