//! The best few of many.

use std::collections::BinaryHeap;

/// The least `count` of the items offered.
pub struct Leaders<T> {
    heap: BinaryHeap<T>,
    count: usize,
}

impl<T: Ord> Leaders<T> {
    pub fn new(count: usize) -> Self {
        Self { heap: BinaryHeap::new(), count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.heap.iter()
    }

    /// The item to beat, once there are enough.
    pub fn last(&self) -> Option<&T> {
        self.heap.peek().filter(|_| self.heap.len() >= self.count)
    }

    /// Keeps `item` if it is among the leaders, and says whether it is.
    pub fn offer(&mut self, item: T) -> bool {
        let leads = self.last().is_none_or(|last| item < *last);
        if leads {
            self.heap.push(item);
            if self.heap.len() > self.count {
                self.heap.pop();
            }
        }
        leads
    }

    pub fn into_sorted(self) -> Vec<T> {
        self.heap.into_sorted_vec()
    }
}
