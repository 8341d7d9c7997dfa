//! The guesses at one position that are still undecided, and the cores that ruled out the rest.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::argument::Cause;
use super::budget::Attempt;
use super::queue::{Queue, Trial};
use super::{Core, Decided, Outcome, Worst};
use crate::game::Guess;
use crate::matrix::{Bitset, SearchMatrix, Symmetries};
use crate::search::{Context, Node, Shortcut};

/// When the search of a position may end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Some guess works.
    Any,
    /// A guess works, and none does that comes before it in an order that nothing learned can change.
    First,
    /// Every guess is decided.
    All,
}

pub struct Open<'a> {
    context: Context<'a>,
    pub node: Node<'a>,
    pub goal: Goal,
    pub symmetries: Symmetries<'a>,
    pub standing: Standing,
}

/// How far the search of a position has got. A later search can go on from here.
pub struct Standing {
    /// The guesses to decide, without those that need no trial.
    considered: Bitset,
    /// The considered guesses that are undecided.
    pub lanes: Bitset,
    /// The considered guesses that work. Any other that has left `lanes` is refuted.
    safe: BTreeSet<Guess>,
    /// The cores that have refuted guesses.
    used: Vec<Arc<Core>>,
    pub queue: Queue,
}

impl<'a> Open<'a> {
    pub fn new(context: Context<'a>, node: Node<'a>, goal: Goal) -> Self {
        let (matrix, mut lanes) = (context.matrix, context.matrix.lanes(node.pool).clone());
        let is_deep = node.turns >= context.tuning.symmetric_turns;
        let symmetries = if is_deep { context.symmetries(node) } else { Symmetries::default() };
        if !symmetries.is_empty() {
            context.note(Shortcut::Symmetry);
            lanes.retain(|lane| symmetries.leads(matrix.guess_at(lane)));
        }
        let (considered, queue) = (lanes.clone(), Queue::new(context, node, &lanes));
        let standing = Standing { considered, lanes, safe: BTreeSet::new(), used: Vec::new(), queue };
        Self { context, node, goal, symmetries, standing }
    }

    fn matrix(&self) -> &'a SearchMatrix {
        self.context.matrix
    }

    /// Leaves out the guesses that are not `wanted`.
    pub fn retain(&mut self, wanted: impl Fn(Guess) -> bool) {
        let (matrix, Standing { considered, lanes, .. }) = (self.matrix(), &mut self.standing);
        considered.retain(|lane| wanted(matrix.guess_at(lane)));
        *lanes &= considered;
    }

    /// Takes over the guesses that earlier runs have refuted. One that worked is searched again for its tree.
    pub fn adopt(&mut self, earlier: &Decided) {
        let matrix = self.matrix();
        self.standing.lanes.retain(|lane| !earlier.refuted.contains(&matrix.guess_at(lane)));
    }

    /// The guesses that are known to work, and those that are known to fail.
    pub fn decided(&self) -> Decided {
        let Standing { considered, lanes, safe, .. } = &self.standing;
        let closed = considered.iter().filter(|&lane| !lanes.contains(lane));
        let refuted = closed.map(|lane| self.matrix().guess_at(lane)).filter(|guess| !safe.contains(guess));
        Decided { refuted: refuted.collect(), safe: safe.clone() }
    }

    /// The number of undecided guesses.
    pub fn len(&self) -> usize {
        self.matrix().count(&self.standing.lanes)
    }

    pub fn is_mostly_undecided(&self) -> bool {
        2 * self.len() > self.matrix().count(&self.standing.considered)
    }

    pub fn is_empty(&self) -> bool {
        self.standing.lanes.words().iter().all(|&word| word == 0)
    }

    /// Of the guesses that worked, the first in the order.
    pub fn solved(&self) -> Option<Guess> {
        let Standing { safe, queue, .. } = &self.standing;
        safe.iter().copied().min_by_key(|&guess| queue.place(self.matrix(), guess))
    }

    /// Takes a core of one turn fewer whose pool this one [leads into](SearchMatrix::leads_into). Any guess
    /// of that pool that leaves the core in one class is refuted. Says whether an open guess did.
    pub fn rule_out(&mut self, core: &Arc<Core>) -> bool {
        let helps = core.rules_out(self.matrix(), &mut self.standing.lanes);
        if helps {
            self.standing.used.push(core.clone());
        }
        helps
    }

    /// The next guess to try, unless the goal has been reached or other threads have all that are left.
    pub fn next_trial(&mut self) -> Option<Trial> {
        let matrix = self.matrix();
        let before = match self.goal {
            Goal::Any if !self.standing.safe.is_empty() => return None,
            Goal::First => self.solved(),
            Goal::Any | Goal::All => None,
        };
        let trial = self.standing.queue.next(matrix, &self.standing.lanes, before)?;
        let code = |&answer| matrix.code(trial.guess, answer);
        if self.goal == Goal::All
            || self.node.set.iter().any(|answer| code(answer) != code(&self.node.set[0]))
        {
            return Some(trial);
        }
        // A guess that splits nothing only wastes a turn, and there are likely to be more.
        let mut useless = self.standing.lanes.clone();
        matrix.keep_together(self.node.set, &mut useless);
        self.standing.lanes -= &useless;
        self.standing.considered -= &useless;
        self.next_trial()
    }

    /// Notes how a trial turned out.
    pub fn record(&mut self, trial: Trial, attempt: Attempt<Outcome>) {
        let (matrix, lane) = (self.matrix(), trial.lane);
        self.standing.queue.record(trial, attempt.result.is_some(), attempt.work);
        match attempt.result {
            None => return self.context.note(Shortcut::Postpone),
            Some(Outcome::Solved) => {
                debug_assert!(
                    self.standing.lanes.contains(lane),
                    "a guess works although a core rules it out"
                );
                self.standing.safe.insert(trial.guess);
            }
            Some(Outcome::Refuted(core)) => {
                // In most modes, a core that needs the smaller pool of its own guess says nothing about others.
                let is_shared =
                    self.context.has(Shortcut::Cores) && matrix.leads_into(self.node.pool, &core.pool);
                if is_shared && self.rule_out(&core) {
                    self.context.note(Shortcut::Cores);
                    debug_assert!(!self.standing.lanes.contains(lane), "a guess splits its own core");
                } else if self.standing.lanes.contains(lane) {
                    self.standing.used.push(core);
                }
            }
        }
        self.standing.lanes.remove(lane);
    }
}

impl Worst<'_> {
    /// If no guess worked, each has failed on some core. So the union of those is a core too, with
    /// their images for the guesses that symmetry left out.
    pub(super) fn union_of_cores(&self, open: &Open) -> Arc<Core> {
        let (matrix, Open { node, symmetries, standing, .. }) = (self.context.matrix, open);
        debug_assert!(open.is_empty() && standing.safe.is_empty(), "a position is given up too early");
        let mut used = standing.used.clone();
        let is_shared =
            |core: &Arc<Core>| core.together.is_some() && matrix.leads_into(node.pool, &core.pool);
        if self.context.has(Shortcut::Shrink)
            && self.context.has(Shortcut::Cores)
            && used.iter().all(is_shared)
        {
            // The smaller the union, the more it rules out. So a core stays only if it rules out a guess
            // that no smaller or later one does.
            used.reverse();
            used.sort_by_key(|core| core.set.len());
            let mut left = standing.considered.clone();
            used.retain(|core| core.rules_out(matrix, &mut left));
            assert!(left.iter().next().is_none(), "a guess fails on no core");
        }
        let mut union = matrix.bitset(if self.context.has(Shortcut::Shrink) { &[] } else { node.set });
        used.iter().flat_map(|core| &core.set).for_each(|answer| union.insert(answer.index()));
        let mut set = union.answers();
        if !symmetries.is_empty() {
            set = matrix.answers_of(&symmetries.closure(matrix.guesses_of(&set)));
        }
        if set.len() < node.set.len() {
            self.context.note(Shortcut::Shrink);
        }
        let uses = || used.iter().filter_map(|core| core.argument.clone()).collect();
        self.core(Node { set: &set, ..*node }, &used, || Cause::Cores(uses(), symmetries.generators()))
    }
}
