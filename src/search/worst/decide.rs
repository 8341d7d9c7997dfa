//! The exhaustive search: can this set be solved in the turns that are left?
//!
//! It learns from each no, as a SAT solver does. A failure comes with a core, a subset that cannot
//! be solved either, and one core rules out at a stroke every guess that leaves it in one class.

use std::sync::Arc;

use super::argument::Cause;
use super::{Core, Outcome, Worst};
use crate::matrix::{Answer, Bitset, Pool, SearchMatrix};
use crate::search::{Node, Shortcut, Stopped};

impl Worst<'_> {
    /// Decides `node`, which has at least two turns.
    pub fn decide(&self, node: Node) -> Result<Outcome, Stopped> {
        // 1. Candidates are always legal, so they can be guessed one by one.
        if node.set.len() <= node.turns as usize {
            return Ok(Outcome::Solved);
        }
        self.visit(node)?;
        if node.turns == 2 {
            return Ok(self.decide_in_two(node));
        }

        // 2. The outcome may be known already.
        if let Some(outcome) = self.recall(node) {
            return Ok(outcome);
        }

        let outcome = if self.is_worth_packing(node) {
            // 3. A small position with few legal guesses moves to a pack of its own.
            self.decide_packed(node)?
        } else if let Some(core) = self.too_many_twins(node) {
            // 4. Groups of twins can be counted.
            Outcome::Refuted(core)
        } else if node.pool.is_free()
            && let Some(core) = self.refuted_cluster(node)?
        {
            // 5. If a cluster inside the set cannot be solved, neither can the set. In the restricted
            // modes the guess before has seen to that.
            return Ok(Outcome::Refuted(core));
        } else {
            // 6. Try the guesses, unless counting settles it.
            self.decide_by_guesses(node)?
        };
        match &outcome {
            Outcome::Refuted(core) => self.learn(node, core),
            Outcome::Solved if self.context.has(Shortcut::Table) => {
                self.known.solvable.put(node, (), |(), ()| ())
            }
            Outcome::Solved => {}
        }
        Ok(outcome)
    }

    fn recall(&self, node: Node) -> Option<Outcome> {
        let solved = self.known.solvable.get(node).map(|()| Outcome::Solved);
        let may_be_refuted = node.turns > 3 && self.context.matrix.pools_are_disjoint();
        let outcome = solved
            .or_else(|| may_be_refuted.then(|| self.known.refuted.get(node)).flatten().map(Outcome::Refuted));
        outcome.inspect(|_| self.context.note(Shortcut::Table)).or_else(|| {
            // Within a trial, the known cores have been held against its guess. With three turns, the
            // few that other threads have added since are not worth a search.
            let is_screened = self.budget.is_some() && node.turns == 3;
            (!is_screened).then(|| self.known_core(node)).flatten().map(Outcome::Refuted)
        })
    }

    /// Counts `node` and the work of sweeping it.
    pub(super) fn visit(&self, node: Node) -> Result<(), Stopped> {
        self.context.watch.count(1);
        let words = if node.pool.is_free() { self.context.matrix.lanes(node.pool).words().len() } else { 16 };
        self.spend((100 + node.set.len() * words / 8) as u64)
    }

    /// A core among the clusters inside `node`.
    pub(super) fn refuted_cluster(&self, node: Node) -> Result<Option<Arc<Core>>, Stopped> {
        if !self.context.has(Shortcut::Clusters) {
            return Ok(None);
        }
        // Before any feedback a mode forbids nothing yet, and what fails with every guess legal fails in it.
        let is_relaxed = matches!(node.pool, Pool::Whole) && self.context.has(Shortcut::Relax);
        let (pool, turns) = (if is_relaxed { &Pool::Free } else { node.pool }, node.turns);
        let clusters = self.clusters().within(node.set, turns as usize);
        for (at, set) in clusters.iter().filter(|cluster| cluster.len() < node.set.len()).enumerate() {
            // Where a guess can peel off several answers, a cluster has to be large to be refuted. Twins
            // go one at a time, and counting finds those.
            let core = match set.len() > 2 * turns as usize || matches!(pool, Pool::Narrowed(_)) {
                true => self.decide(Node { set, pool, turns })?.core(),
                false if at == 0 => self.too_slow_to_peel(Node { set, pool, turns }),
                false => break,
            };
            if core.is_some() {
                self.context.note(Shortcut::Clusters);
                return Ok(core);
            }
        }
        Ok(None)
    }

    /// With two turns, the first guess must tell all the answers apart.
    fn decide_in_two(&self, node: Node) -> Outcome {
        let matrix = self.context.matrix;
        // Most small sets can be separated, and saying so takes less than looking for a core.
        let is_easy = if node.pool.is_free() {
            node.set.len() <= 16 && matrix.can_separate(node.set, matrix.lanes(node.pool))
        } else {
            node.set.len() <= 6 && matrix.separating_candidate(node.set).is_some()
        };
        if is_easy {
            return Outcome::Solved;
        }
        // No guess separates more answers than there are codes, so the rest can be left out.
        let set = &node.set[..node.set.len().min(matrix.codes() + 1)];
        let blocked = |pool| Some((matrix.inseparable(set, matrix.lanes(pool))?, pool));
        let Some(own) = blocked(node.pool) else { return Outcome::Solved };
        // A core for every guess holds in every pool, so it is the better one to learn.
        let relaxed = (self.context.has(Shortcut::Relax) && !node.pool.is_free()).then_some(&Pool::Free);
        let (subset, pool) =
            relaxed.and_then(blocked).inspect(|_| self.context.note(Shortcut::Relax)).unwrap_or(own);
        let set = &match self.context.has(Shortcut::Shrink) && (pool.is_free() || matrix.pools_are_hints()) {
            true => minimal(matrix, subset, matrix.lanes(pool)),
            false => node.set.to_vec(),
        };
        let core = self.core(Node { set, pool, turns: 2 }, &[], || Cause::INSEPARABLE);
        self.learn(node, &core);
        Outcome::Refuted(core)
    }

    /// Stores the `core` of `node`. Where guesses must fit all feedback, hardly any pool lies inside another. There a
    /// core that needs its pool would only slow the search for subsets, so it is kept for its own position alone.
    pub(super) fn learn(&self, node: Node, core: &Arc<Core>) {
        debug_assert!(core.refutes(node), "a core lies inside its position, and has its guesses and turns");
        debug_assert!(self.known.solvable.get(node).is_none(), "a position is both solved and refuted");
        if core.together.is_some() {
            if self.context.has(Shortcut::Cores) {
                self.known.cores.add(core);
            }
        } else if node.turns > 3 && self.context.has(Shortcut::Table) {
            self.known.refuted.put(node, core.clone(), |known, _| known);
        }
    }

    pub(super) fn known_core(&self, node: Node) -> Option<Arc<Core>> {
        let core = self.known.cores.refuting(self.context.matrix, node);
        core.inspect(|_| self.context.note(Shortcut::Cores))
    }
}

/// Drops answers from `set` for as long as none of `lanes` tells the rest apart.
fn minimal(matrix: &SearchMatrix, mut set: Vec<Answer>, lanes: &Bitset) -> Vec<Answer> {
    let mut at = 0;
    while at < set.len() && set.len() > 3 {
        let answer = set.remove(at);
        if matrix.can_separate(&set, lanes) {
            set.insert(at, answer);
            at += 1;
        }
    }
    set
}
