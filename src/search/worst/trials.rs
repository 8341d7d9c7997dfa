//! Tries the guesses of one position, on as many threads as are free.

use parking_lot::Mutex;

use super::open::{Goal, Open};
use super::threats::Outlook;
use super::{Outcome, Worst};
use crate::parallel;
use crate::search::{Node, Shortcut, Stopped};

impl Worst<'_> {
    /// Decides `node` by its guesses, from where an earlier attempt left off.
    pub(super) fn decide_by_guesses(&self, node: Node) -> Result<Outcome, Stopped> {
        // With three turns, starting again costs little.
        let is_kept = node.turns > 3 && self.context.has(Shortcut::Table);
        let mut open = Open::new(self.context, node, Goal::Any);
        if let Some(standing) = is_kept.then(|| self.known.unfinished.take(node)).flatten() {
            open.standing = standing;
        }
        self.rule_out_by_known_cores(&mut open);
        // Counting takes a sweep, which near the end of a game is not worth it once the cores have left few guesses.
        if (node.turns >= self.context.tuning.peeling_turns || open.is_mostly_undecided())
            && let Some(core) = self.outnumbered(node)?
        {
            return Ok(Outcome::Refuted(core));
        }
        let open = Mutex::new(open);
        let (tried, open) = (self.try_guesses(node, &open, &|_| ()), open.into_inner());
        match (open.solved(), tried) {
            (Some(_), _) => Ok(Outcome::Solved),
            (None, Ok(())) => Ok(Outcome::Refuted(self.union_of_cores(&open))),
            (None, Err(Stopped)) => {
                if is_kept {
                    self.known.unfinished.keep(node, open.standing);
                }
                Err(Stopped)
            }
        }
    }

    /// Holds the cores of one turn fewer against the open guesses.
    pub(super) fn rule_out_by_known_cores(&self, open: &mut Open) {
        self.known.cores.below(self.context.matrix, open.node, |cores| {
            for core in cores {
                self.charge(10);
                if open.rule_out(core) && open.is_empty() {
                    break;
                }
            }
        });
    }

    /// Tries the open guesses, until the goal is reached or none is left. Calls
    /// `on_trial` after each.
    pub(super) fn try_guesses(
        &self,
        node: Node,
        open: &Mutex<Open>,
        on_trial: &(dyn Fn(&Open) + Sync),
    ) -> Result<(), Stopped> {
        if open.lock().is_empty() {
            return Ok(());
        }
        let outlook = &self.outlook(node);
        self.order(open, outlook);
        let is_wide = node.set.len() << (2 * node.turns.min(5)) >= self.context.tuning.shared_size;
        parallel::share_out(is_wide || node.turns >= 5, || {
            loop {
                let Some(trial) = open.lock().next_trial() else { return Ok(()) };
                let attempt =
                    self.attempt(trial.allowance, |search| search.decide_guess(node, outlook, trial.guess));
                let mut locked = open.lock();
                let attempt = attempt.inspect_err(|_| locked.standing.queue.put_back(trial))?;
                locked.record(trial, attempt);
                on_trial(&locked);
                drop(locked);
                self.order(open, outlook);
            }
        })
    }

    /// Finds the promising guesses, once trials in the order of the lanes have taken as much work as finding
    /// them does, or once the order decides the tree. Other threads go on meanwhile.
    fn order(&self, open: &Mutex<Open>, outlook: &Outlook) {
        let mut locked = open.lock();
        let (node, goal, queue) = (locked.node, locked.goal, &locked.standing.queue);
        let is_due = !queue.has_order()
            && match (goal, locked.solved()) {
                (Goal::All, _) | (Goal::Any, Some(_)) => false,
                (Goal::First, Some(_)) => true,
                (_, None) => queue.work >= self.price_of_order(node),
            };
        if is_due {
            locked.standing.queue.set_order(Vec::new());
            let lanes = locked.standing.lanes.clone();
            drop(locked);
            let promising = self.promising(node, outlook, goal, &lanes);
            open.lock().standing.queue.set_order(promising);
        }
    }
}
