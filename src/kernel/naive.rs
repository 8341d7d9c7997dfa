//! The obvious version of each kernel: the oracle of the tests and the baseline of the benchmarks.

use std::collections::HashMap;

use super::{Answer, Code};

/// Every class that `row` makes of `set`, the win included, in the order of their first members.
pub fn partition<C: Code>(row: &[C], set: &[Answer]) -> Vec<Vec<Answer>> {
    let mut places = HashMap::new();
    let mut classes: Vec<Vec<Answer>> = Vec::new();
    for &answer in set {
        let place = *places.entry(row[answer.index()].index()).or_insert(classes.len());
        if place == classes.len() {
            classes.push(Vec::new());
        }
        classes[place].push(answer);
    }
    classes
}

/// The size of every class, the win included.
pub fn sizes<C: Code>(row: &[C], codes: usize, set: &[Answer]) -> Vec<usize> {
    let mut sizes = vec![0; codes];
    for answer in set {
        sizes[row[answer.index()].index()] += 1;
    }
    sizes.retain(|&size| size > 0);
    sizes
}

/// The answers of `set` whose cell of `row` is `code`.
pub fn filter<C: Code>(row: &[C], code: C, set: &[Answer]) -> Vec<Answer> {
    set.iter().copied().filter(|answer| row[answer.index()] == code).collect()
}
