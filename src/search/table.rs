//! What is known about positions, within a memory allowance.

use ahash::RandomState;
use hashbrown::HashTable;
use parking_lot::Mutex;

use super::Node;
use crate::matrix::Answer;

const BUCKETS: usize = 64;

/// A map from positions to values. Keys are compared in full, so a hash collision costs only time.
/// When a bucket is full it forgets its smaller sets, which are the cheapest to work out again.
pub struct Table<V> {
    buckets: Vec<Mutex<Bucket<V>>>,
    /// The bytes that a bucket may take.
    allowance: usize,
    hasher: RandomState,
}

#[repr(align(128))]
struct Bucket<V> {
    entries: HashTable<Entry<V>>,
    /// The sets of all entries, end to end.
    sets: Vec<Answer>,
}

struct Entry<V> {
    pool: u64,
    hash: u32,
    start: u32,
    size: u16,
    turns: u16,
    value: V,
}

impl<V> Entry<V> {
    fn set<'a>(&self, sets: &'a [Answer]) -> &'a [Answer] {
        &sets[self.start as usize..][..self.size.into()]
    }

    fn is(&self, hash: u32, node: Node, sets: &[Answer]) -> bool {
        self.hash == hash
            && self.pool == node.pool.id()
            && self.turns == turns(node)
            && self.set(sets) == node.set
    }
}

/// A good strategy takes no more turns than there are answers, so further turns change nothing.
fn turns(node: Node) -> u16 {
    node.turns.min(node.set.len() as u32) as u16
}

/// Spreads a stored hash over the 64 bits that the hash table expects.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<V: Clone> Table<V> {
    pub fn new(memory: usize) -> Self {
        let bucket = |_| Mutex::new(Bucket { entries: HashTable::new(), sets: Vec::new() });
        Self {
            buckets: (0..BUCKETS).map(bucket).collect(),
            allowance: (memory / BUCKETS).min(1 << 31),
            hasher: RandomState::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.lock().bytes()).sum()
    }

    fn locate(&self, node: Node) -> (&Mutex<Bucket<V>>, u32) {
        let hash =
            self.hasher.hash_one((bytemuck::cast_slice::<_, u8>(node.set), node.pool.id(), turns(node)));
        (&self.buckets[(hash >> 32) as usize % BUCKETS], hash as u32)
    }

    pub fn get(&self, node: Node) -> Option<V> {
        let (bucket, hash) = self.locate(node);
        let bucket = bucket.lock();
        bucket
            .entries
            .find(widen(hash), |entry| entry.is(hash, node, &bucket.sets))
            .map(|entry| entry.value.clone())
    }

    /// Stores `value`, or `merge(old, value)` if the position is known already.
    pub fn put(&self, node: Node, value: V, merge: impl FnOnce(V, V) -> V) {
        let (bucket, hash) = self.locate(node);
        let bucket = &mut *bucket.lock();
        if let Some(entry) = bucket.entries.find_mut(widen(hash), |entry| entry.is(hash, node, &bucket.sets))
        {
            entry.value = merge(entry.value.clone(), value);
            return;
        }
        // Both halves grow by doubling, so they may be up to twice as large as what is in them.
        if 2 * bucket.bytes() > self.allowance {
            bucket.forget_smaller_sets();
        }
        let (start, size) = (bucket.sets.len() as u32, node.set.len() as u16);
        bucket.sets.extend_from_slice(node.set);
        let entry = Entry { pool: node.pool.id(), hash, start, size, turns: turns(node), value };
        bucket.entries.insert_unique(widen(hash), entry, |entry| widen(entry.hash));
    }
}

impl<V> Bucket<V> {
    fn bytes(&self) -> usize {
        self.entries.len() * (size_of::<Entry<V>>() + 1) * 8 / 7 + size_of_val(self.sets.as_slice())
    }

    /// Frees at least half of the bucket.
    fn forget_smaller_sets(&mut self) {
        let mut room = self.bytes() / 2;
        let mut entries: Vec<_> = self.entries.drain().collect();
        entries.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.size));
        let sets = std::mem::take(&mut self.sets);
        for entry in entries {
            let set = entry.set(&sets);
            let Some(rest) = room.checked_sub(size_of::<Entry<V>>() * 5 / 4 + size_of_val(set)) else {
                break;
            };
            room = rest;
            let start = self.sets.len() as u32;
            self.sets.extend_from_slice(set);
            self.entries
                .insert_unique(widen(entry.hash), Entry { start, ..entry }, |entry| widen(entry.hash));
        }
    }
}
