//! Cores: sets that are known not to be solvable in some number of turns.

use std::sync::{Arc, OnceLock};

use parking_lot::RwLock;

use crate::matrix::{Answer, Bitset, Board, Pool};
use crate::search::Node;

/// `set` cannot be solved in `turns` with the guesses of `pool`. Then neither can any superset
/// with any part of that pool, since a strategy for it would solve `set` on the way.
pub struct Core {
    /// At least two answers, in rising order.
    pub set: Vec<Answer>,
    pub pool: Pool,
    pub turns: u32,
    pub cause: Cause,
    together: OnceLock<Bitset>,
}

/// Why a core cannot be solved.
pub enum Cause {
    /// Every guess that splits it leaves one of these, or a class of two with one turn to go.
    Cores(Vec<Arc<Core>>),
    /// No guess makes more branches than this, which is too few for its size.
    Capacity(usize),
}

impl Core {
    pub fn new(set: Vec<Answer>, pool: &Pool, turns: u32, cause: Cause) -> Arc<Self> {
        Arc::new(Self { set, pool: pool.clone(), turns, cause, together: OnceLock::new() })
    }

    /// The guesses that leave the core in one class.
    pub fn together(&self, board: &Board) -> &Bitset {
        self.together.get_or_init(|| board.together(&self.set))
    }
}

/// The cores learned so far, filed by their turns and their first answer.
pub struct Cores {
    index: RwLock<Index>,
    answers: usize,
    memory: usize,
}

#[derive(Default)]
struct Index {
    by_turns: Vec<Vec<Vec<Filed>>>,
    bytes: usize,
}

struct Filed {
    /// Two more of the core's answers, which settle most tests without a visit to the core.
    sample: [Answer; 2],
    core: Arc<Core>,
}

impl Cores {
    pub fn new(answers: usize, memory: usize) -> Self {
        Self { index: RwLock::default(), answers, memory }
    }

    pub fn add(&self, board: &Board, core: &Arc<Core>) {
        let mut index = self.index.write();
        if index.bytes > self.memory {
            *index = Index::default();
        }
        let (set, turns) = (&core.set, core.turns as usize);
        let causes = if let Cause::Cores(cores) = &core.cause { size_of_val(cores.as_slice()) } else { 0 };
        index.bytes +=
            256 + causes + size_of_val(set.as_slice()) + size_of_val(board.lanes(&core.pool).words());
        if index.by_turns.len() <= turns {
            index.by_turns.resize_with(turns + 1, Vec::new);
        }
        let files = &mut index.by_turns[turns];
        files.resize_with(self.answers, Vec::new);
        files[set[0].index()]
            .push(Filed { sample: [set[set.len() / 2], set[set.len() - 1]], core: core.clone() });
    }

    /// Calls `visit` with each core that makes `node` unsolvable, until it returns false.
    /// `members` is the node's set.
    pub fn inside(&self, node: Node, members: &Bitset, mut visit: impl FnMut(&Arc<Core>) -> bool) {
        let index = self.index.read();
        let Some(files) = index.by_turns.get(node.turns as usize).filter(|files| !files.is_empty()) else {
            return;
        };
        let has = |answer: &Answer| members.contains(answer.index());
        for Filed { sample, core } in node.set.iter().flat_map(|first| &files[first.index()]) {
            if has(&sample[0]) & has(&sample[1])
                && core.set.iter().all(has)
                && core.pool.covers(node.pool)
                && !visit(core)
            {
                return;
            }
        }
    }
}
