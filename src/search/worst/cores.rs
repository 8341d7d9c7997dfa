//! Cores: sets that are known not to be solvable in some number of turns.

use std::sync::Arc;

use super::Worst;
use super::argument::{Argument, Cause};
use crate::matrix::{Answer, Bitset, Pool, SearchMatrix};
use crate::search::Node;

/// `set` cannot be solved in `turns` with the guesses of `pool`. Then neither can any superset
/// with any part of that pool, since a strategy for it would solve `set` on the way.
pub struct Core {
    /// At least two answers, in rising order.
    pub set: Vec<Answer>,
    pub pool: Pool,
    pub turns: u32,
    /// The guesses of its pool that leave the core in one class. `None` where that rules out none of
    /// them, because no other guess leads into its pool.
    pub together: Option<Bitset>,
    /// Present if a proof is wanted.
    pub argument: Option<Arc<Argument>>,
}

impl Core {
    /// `node` as a core. The `inner` cores lie inside it, and spare most of the work of finding `together`.
    pub fn new(
        matrix: &SearchMatrix,
        node: Node,
        inner: &[Arc<Self>],
        argument: Option<Arc<Argument>>,
    ) -> Arc<Self> {
        let Node { set, pool, turns } = node;
        debug_assert!(set.len() > turns as usize, "a set this small can be guessed one by one");
        let together = || {
            // Only the guesses of its own pool, which is what [`SearchMatrix::leads_into`] speaks of.
            let mut together = matrix.lanes(pool).clone();
            let serves = |core: &&Self| core.pool.is_free() || core.pool.id() == pool.id();
            let inner: Vec<&Self> = inner.iter().map(Arc::as_ref).filter(serves).collect();
            inner.iter().flat_map(|core| &core.together).for_each(|lanes| together &= lanes);
            let unlinked = one_of_each_group(set, &inner);
            if unlinked.len() > 1 {
                matrix.keep_together(&unlinked, &mut together);
            }
            together
        };
        let is_shared = !(matrix.pools_are_disjoint() && matches!(pool, Pool::Narrowed(_)));
        Arc::new(Self {
            set: set.to_vec(),
            pool: pool.clone(),
            turns,
            together: is_shared.then(together),
            argument,
        })
    }

    /// Clears in `lanes` the guesses that leave the core in one class, and says whether there were any.
    #[inline]
    pub fn rules_out(&self, matrix: &SearchMatrix, lanes: &mut Bitset) -> bool {
        self.together
            .as_ref()
            .is_some_and(|refuted| matrix.kernel.subtract(lanes.words_mut(), refuted.words()))
    }

    /// Whether this core shows that `node` cannot be solved.
    pub fn refutes(&self, node: Node) -> bool {
        let is_inside = self.set.iter().all(|answer| node.set.binary_search(answer).is_ok());
        is_inside && self.turns >= node.turns && self.pool.covers(node.pool)
    }
}

impl Worst<'_> {
    /// `node` as a core, which `cause` shows it to be.
    pub(super) fn core(&self, node: Node, inner: &[Arc<Core>], cause: impl FnOnce() -> Cause) -> Arc<Core> {
        let Node { set, pool, turns } = node;
        let arguments = &self.known.arguments;
        let argument = || arguments.make(set.into(), pool.rows().into(), turns, cause());
        Core::new(self.context.matrix, node, inner, arguments.are_kept().then(argument))
    }
}

/// Overlapping `cores` link the answers of `set`, which holds them, into groups. A guess that keeps
/// each core together keeps each group together, so one answer can stand for it.
fn one_of_each_group(set: &[Answer], cores: &[&Core]) -> Vec<Answer> {
    let Some(last) = set.last().filter(|_| !cores.is_empty()) else { return set.to_vec() };
    let mut links: Vec<Answer> = (0..=last.0).map(Answer).collect();
    let leader = |links: &mut [Answer], mut answer: Answer| {
        while links[answer.index()] != answer {
            links[answer.index()] = links[links[answer.index()].index()];
            answer = links[answer.index()];
        }
        answer
    };
    for core in cores {
        let first = leader(&mut links, core.set[0]);
        for &answer in &core.set {
            let own = leader(&mut links, answer);
            links[own.index()] = first;
        }
    }
    set.iter().copied().filter(|&answer| links[answer.index()] == answer).collect()
}
