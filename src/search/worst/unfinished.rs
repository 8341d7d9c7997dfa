//! Positions whose search ran out of work, kept so that the next attempt goes on from there.

use ahash::AHashMap;
use parking_lot::Mutex;

use super::open::Standing;
use crate::matrix::Answer;
use crate::search::Node;

/// The whole set, the pool's id and the turns.
type Key = (Vec<Answer>, u64, u32);

pub struct Unfinished {
    standings: Mutex<AHashMap<Key, Standing>>,
    /// When there are this many standings, all are forgotten. Most belong to guesses that have failed elsewhere since.
    capacity: usize,
}

fn key(node: Node) -> Key {
    (node.set.to_vec(), node.pool.id(), node.turns)
}

impl Unfinished {
    pub fn new(memory: usize) -> Self {
        // A standing holds hundreds of cores.
        Self { standings: Mutex::default(), capacity: (memory >> 24).clamp(4, 1024) }
    }

    pub fn take(&self, node: Node) -> Option<Standing> {
        self.standings.lock().remove(&key(node))
    }

    pub fn keep(&self, node: Node, standing: Standing) {
        let standings = &mut self.standings.lock();
        if standings.len() >= self.capacity {
            standings.clear();
        }
        standings.insert(key(node), standing);
    }
}
