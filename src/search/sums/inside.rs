//! Bounds a position by the classes of other openers that lie inside it.
//!
//! A strategy for a set is one for each of its subsets, and wins each answer there on the same turn. So the set costs at
//! least the sum of disjoint subsets, if those have every guess and no fewer turns. Thousands of openers leave nearly the
//! same large classes, and one that has been searched holds far more than a survey shows.

use std::sync::Arc;

use parking_lot::RwLock;

use super::Sums;
use super::batch::likely_merit;
use super::trial::Trial;
use crate::game::{IMPOSSIBLE, Objective, Row};
use crate::matrix::{Answer, Pool};
use crate::search::{Node, Shortcut, Stopped};

/// A class of an opener, and what it costs at least with every guess legal.
pub struct Filed {
    /// The rows that leave it.
    pub after: Vec<Row>,
    pub set: Vec<Answer>,
    pub turns: u32,
    pub lower: u64,
    /// Which of the searches on the matrix it belongs to.
    cost: (Objective, Option<u64>),
}

/// Such classes, within a memory allowance.
pub struct Shelf {
    contents: RwLock<Contents>,
    allowance: usize,
}

#[derive(Default)]
struct Contents {
    /// Each class is under its first answer, and beside two others that mostly tell that it is not inside a set.
    by_first: Vec<Vec<([Answer; 2], Arc<Filed>)>>,
    bytes: usize,
}

impl Shelf {
    pub fn new(allowance: usize) -> Self {
        Self { contents: RwLock::default(), allowance }
    }

    pub fn bytes(&self) -> usize {
        self.contents.read().bytes
    }

    fn add(&self, class: Filed) {
        let (Contents { by_first, bytes }, set) = (&mut *self.contents.write(), &class.set);
        by_first.resize_with(by_first.len().max(set[0].index() + 1), Vec::new);
        let file = &mut by_first[set[0].index()];
        let is_same = |other: &Filed| (other.cost, other.turns, &other.set) == (class.cost, class.turns, set);
        match file.iter_mut().find(|(_, other)| is_same(other)) {
            Some((_, other)) if other.lower < class.lower => *other = Arc::new(class),
            None if *bytes < self.allowance => {
                *bytes += 2 * size_of::<Filed>() + size_of_val(set.as_slice());
                file.push(([set[set.len() / 2], set[set.len() - 1]], Arc::new(class)));
            }
            _ => {}
        }
    }
}

/// A position in pieces.
pub struct Inside {
    pub classes: Vec<Arc<Filed>>,
    /// What the other answers cost at least by a survey, which the checker can repeat.
    pub rest: u64,
}

impl Inside {
    pub fn lower(&self) -> u64 {
        self.classes.iter().map(|class| class.lower).sum::<u64>() + self.rest
    }
}

impl Sums<'_> {
    /// Its aim, and what each answer weighs if that is the same for all.
    fn kind_of_cost(&self) -> (Objective, Option<u64>) {
        (self.model.objective(), std::ptr::eq(self.table, &self.tables.plain).then_some(self.unit))
    }
    /// Files the large classes of an opener that is played after `rows`.
    pub(super) fn file_classes(&self, rows: &[Row], trial: &Trial) {
        if !trial.node.pool.is_free() || !self.context.has(Shortcut::Inside) {
            return;
        }
        for part in trial.parts.iter().filter(|part| part.set.len() >= self.context.tuning.filed_answers) {
            // What cannot be solved is left to the cores.
            let most = if self.counts_losses() { part.weight } else { IMPOSSIBLE - 1 };
            if (1..=most).contains(&part.bound.lower) {
                self.tables.shelf.add(Filed {
                    after: [rows, &[self.context.matrix.row(trial.guess, part.set[0])]].concat(),
                    set: part.set.to_vec(),
                    turns: trial.turns(),
                    lower: part.bound.lower,
                    cost: self.kind_of_cost(),
                });
            }
        }
    }

    /// Filed classes inside `node`, if they are likely to show that it costs `enough`.
    pub(super) fn inside(&self, node: Node, enough: u64) -> Result<Option<Inside>, Stopped> {
        if node.set.len() <= self.context.tuning.filed_answers || self.timely(node.turns) < 2 {
            return Ok(None);
        }
        let (mut left, mut classes) = (self.context.matrix.bitset(node.set), Vec::new());
        let mut found: Vec<Arc<Filed>> = Vec::new();
        let contents = self.tables.shelf.contents.read();
        for (samples, class) in
            node.set.iter().filter_map(|first| contents.by_first.get(first.index())).flatten()
        {
            let are_left = |set: &[Answer]| set.iter().all(|answer| left.contains(answer.index()));
            if are_left(samples)
                && class.set.len() < node.set.len()
                // A turn for each answer is as good as any number.
&& (class.turns >= node.turns || self.timely(class.turns) as usize >= class.set.len())
                && class.cost == self.kind_of_cost()
                && are_left(&class.set)
            {
                found.push(class.clone());
            }
        }
        drop(contents);

        // A further class has to cost more than its answers would add to the rest.
        found.sort_by_key(|class| std::cmp::Reverse(class.lower));
        for class in found {
            let is_dear =
                classes.is_empty() || class.lower > self.model.by_merit(self, &class.set, node.turns, 1);
            if is_dear && class.set.iter().all(|answer| left.contains(answer.index())) {
                class.set.iter().for_each(|answer| left.remove(answer.index()));
                classes.push(class);
            }
        }
        let set = &Vec::from_iter(node.set.iter().copied().filter(|answer| left.contains(answer.index())));
        let by_merit = |merit: usize| {
            if set.is_empty() {
                0
            } else {
                self.model.by_merit(self, set, node.turns, merit.min(set.len() + 1))
            }
        };
        let likely = Inside { classes, rest: by_merit(likely_merit(set) * 3 / 4 + 1) };
        if likely.classes.is_empty() || likely.lower() < enough {
            return Ok(None);
        }
        self.context.note(Shortcut::Inside);
        let rest = Node { set, pool: &Pool::Free, ..node };
        let merit = if set.len() > 2 {
            self.surveyed(rest, self.first_look(rest), IMPOSSIBLE)?.merit
        } else {
            u32::MAX
        };
        Ok(Some(Inside { rest: by_merit(merit as usize), ..likely }))
    }
}
