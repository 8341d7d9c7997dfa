//! Tells the search for a total which guesses at one position cannot win in time.
//!
//! No bound on a total sees that a few look-alikes need one turn too many. This search does, and each core that it
//! finds rules out every guess that leaves it in one class.

use std::sync::Arc;

use parking_lot::Mutex;

use super::argument::Argument;
use super::threats::Outlook;
use super::{Core, Worst};
use crate::game::Guess;
use crate::matrix::Bitset;
use crate::search::{Node, Rule, Stopped};

pub struct Lookout<'a> {
    worst: Worst<'a>,
    node: Node<'a>,
    outlook: Outlook<'a>,
    losses: Mutex<Losses>,
}

struct Losses {
    /// The lanes that are not known to be lost.
    open: Bitset,
    /// The cores that rule out every guess that leaves them in one class.
    shared: Vec<Arc<Core>>,
    /// Those that hold only after one guess.
    single: Vec<Arc<Core>>,
}

impl<'a> Lookout<'a> {
    /// It starts with what the known cores rule out. `node` has at least two turns.
    pub fn new(worst: Worst<'a>, node: Node<'a>) -> Self {
        let board = worst.context.board;
        let (mut open, mut shared) = (board.lanes(node.pool).clone(), Vec::new());
        worst.known.cores.below(board, node, &board.bitset(node.set), |cores| {
            shared.extend(cores.filter(|core| core.rules_out(board, &mut open)).cloned());
        });
        let losses = Mutex::new(Losses { open, shared, single: Vec::new() });
        Self { worst, node, outlook: worst.outlook(node), losses }
    }

    /// Is the legal `guess` known to be lost?
    #[inline]
    pub fn has_ruled_out(&self, guess: Guess) -> bool {
        !self.worst.context.board.has(&self.losses.lock().open, guess)
    }

    /// Are most of the legal guesses?
    pub fn has_ruled_out_most(&self) -> bool {
        let board = self.worst.context.board;
        2 * board.count(&self.losses.lock().open) < board.count(board.lanes(self.node.pool))
    }

    /// Finds out whether the legal `guess` is lost.
    pub fn is_lost(&self, guess: Guess) -> Result<bool, Stopped> {
        let (context, board) = (self.worst.context, self.worst.context.board);
        let Some(core) = self.worst.decide_guess(self.node, &self.outlook, guess)?.core() else {
            return Ok(false);
        };
        let Losses { open, shared, single } = &mut *self.losses.lock();
        if context.has(Rule::Cores)
            && board.leads_into(self.node.pool, &core.pool)
            && core.rules_out(board, open)
        {
            shared.push(core.clone());
        }
        if let Some(lane) = board.lane_of(guess).filter(|&lane| open.contains(lane)) {
            open.remove(lane);
            single.push(core);
        }
        Ok(true)
    }

    /// Why those of `guesses` that have been ruled out are lost. `None` if the arguments did not fit their memory.
    pub fn arguments(&self, guesses: &[Guess]) -> Option<Vec<Arc<Argument>>> {
        let board = self.worst.context.board;
        let mut left = board.lanes_of(guesses);
        let Losses { shared, single, .. } = &*self.losses.lock();
        let needed = shared.iter().filter(|core| core.rules_out(board, &mut left)).chain(single);
        needed.map(|core| core.argument.clone()).collect()
    }
}
