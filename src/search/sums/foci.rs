//! Planes of their own for the pools that are swept often.
//!
//! In hard mode, thousands of positions have the same few hundred legal guesses. On the matrix's planes those lie
//! scattered among all the others, so that a sweep reads nearly as much as with every guess legal.

use std::sync::Arc;

use ahash::AHashMap;
use parking_lot::Mutex;

use crate::matrix::{Focus, Pool};
use crate::search::{Context, Node, Shortcut};

const BUCKETS: usize = 16;

/// A focus for each such pool, within a memory allowance. A bucket that is full starts again.
pub struct Foci {
    buckets: [Mutex<Bucket>; BUCKETS],
    /// The bytes that a bucket may take.
    allowance: usize,
}

#[derive(Default)]
struct Bucket {
    pools: AHashMap<u64, State>,
    bytes: usize,
}

enum State {
    /// So many more answers are swept before it gets a focus. By then the sweeps have cost about as much as building one.
    Waiting(usize),
    /// One thread is building it, or found no room.
    Without,
    With(Arc<Focus>),
}

impl Foci {
    pub fn new(memory: usize) -> Self {
        Self { buckets: Default::default(), allowance: memory / BUCKETS }
    }

    pub fn bytes(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.lock().bytes).sum()
    }

    /// The focus for one more sweep at `node`, if its pool has earned one.
    pub fn at(&self, context: Context, node: Node) -> Option<Arc<Focus>> {
        let (matrix, id) = (context.matrix, node.pool.id());
        if !matches!(node.pool, Pool::Narrowed(_)) || !context.has(Shortcut::Focus) {
            return None;
        }
        let bucket = &self.buckets[id as usize % BUCKETS];
        {
            let Bucket { pools, bytes } = &mut *bucket.lock();
            if *bytes > self.allowance {
                (*pools, *bytes) = Default::default();
            }
            let state = pools.entry(id).or_insert_with(|| {
                *bytes += 2 * size_of::<(u64, State)>();
                self.first_state(context, node)
            });
            match state {
                State::With(focus) => return Some(focus.clone()),
                State::Without => return None,
                State::Waiting(left) if *left > node.set.len() => {
                    *left -= node.set.len();
                    return None;
                }
                State::Waiting(_) => *state = State::Without,
            }
        }
        let focus = Arc::new(Focus::on_pool(matrix, node.pool)?);
        context.note(Shortcut::Focus);
        let bucket = &mut *bucket.lock();
        bucket.bytes += focus.bytes(matrix);
        bucket.pools.insert(id, State::With(focus.clone()));
        Some(focus)
    }

    fn first_state(&self, Context { matrix, tuning, .. }: Context, node: Node) -> State {
        let (lanes, all) = (matrix.count(matrix.lanes(node.pool)), matrix.count(matrix.lanes(&Pool::Free)));
        let answers = (lanes * matrix.width() / all).max(node.set.len());
        if 2 * lanes * answers > self.allowance {
            return State::Without;
        }
        State::Waiting(answers * (1 + lanes / 2000) + tuning.focus_patience)
    }
}
