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
use crate::search::{Node, Shortcut, Stopped};

pub struct Viability<'a> {
    worst: Worst<'a>,
    node: Node<'a>,
    outlook: Outlook<'a>,
    ruled_out: Mutex<RuledOut>,
}

struct RuledOut {
    /// The lanes that are not known to be refuted.
    open: Bitset,
    /// The cores that rule out every guess that leaves them in one class.
    shared: Vec<Arc<Core>>,
    /// The cores that hold only after one guess.
    single: Vec<Arc<Core>>,
}

impl<'a> Viability<'a> {
    /// Starts with what the known cores rule out. `node` has at least two turns.
    pub fn new(worst: Worst<'a>, node: Node<'a>) -> Self {
        let matrix = worst.context.matrix;
        let (mut open, mut shared) = (matrix.lanes(node.pool).clone(), Vec::new());
        worst.known.cores.below(matrix, node, |cores| {
            shared.extend(cores.filter(|core| core.rules_out(matrix, &mut open)).cloned());
        });
        let ruled_out = Mutex::new(RuledOut { open, shared, single: Vec::new() });
        Self { worst, node, outlook: worst.outlook(node), ruled_out }
    }

    /// Whether the legal `guess` is known to be refuted.
    #[inline]
    pub fn has_ruled_out(&self, guess: Guess) -> bool {
        !self.worst.context.matrix.has(&self.ruled_out.lock().open, guess)
    }

    /// Whether over half of the legal guesses are known to be refuted.
    pub fn has_ruled_out_most(&self) -> bool {
        let matrix = self.worst.context.matrix;
        2 * matrix.count(&self.ruled_out.lock().open) < matrix.count(matrix.lanes(self.node.pool))
    }

    /// Finds out whether the legal `guess` can win in time.
    pub fn admits(&self, guess: Guess) -> Result<bool, Stopped> {
        Ok(!self.has_ruled_out(guess) && !self.is_refuted(guess)?)
    }

    fn is_refuted(&self, guess: Guess) -> Result<bool, Stopped> {
        let (context, matrix) = (self.worst.context, self.worst.context.matrix);
        let Some(core) = self.worst.decide_guess(self.node, &self.outlook, guess)?.core() else {
            return Ok(false);
        };
        let RuledOut { open, shared, single } = &mut *self.ruled_out.lock();
        if context.has(Shortcut::Cores)
            && matrix.leads_into(self.node.pool, &core.pool)
            && core.rules_out(matrix, open)
        {
            shared.push(core.clone());
        }
        if let Some(lane) = matrix.lane_of(guess).filter(|&lane| open.contains(lane)) {
            open.remove(lane);
            single.push(core);
        }
        Ok(true)
    }

    /// The arguments against the ruled-out guesses among `guesses`. `None` if they did not fit their memory.
    pub fn arguments(&self, guesses: &[Guess]) -> Option<Vec<Arc<Argument>>> {
        let matrix = self.worst.context.matrix;
        let mut left = matrix.lanes_of(guesses);
        let RuledOut { shared, single, .. } = &*self.ruled_out.lock();
        let needed = shared.iter().filter(|core| core.rules_out(matrix, &mut left)).chain(single);
        needed.map(|core| core.argument.clone()).collect()
    }
}
