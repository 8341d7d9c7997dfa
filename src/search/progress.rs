//! What the events of a call add up to.

use std::fmt;

use serde::Serialize;

use super::{Event, Task};
use crate::units::count_text;

/// How far a call has come. It displays as one line.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// What it is working on, once it has prepared.
    pub task: Option<Task>,
    /// The first guess of its best tree.
    pub first: Option<String>,
    /// That tree's worst case, total or loss.
    pub upper_bound: Option<u64>,
    /// What no strategy goes below.
    pub lower_bound: Option<u64>,
    /// The guesses that remain to be tried in the present task.
    pub left: Option<usize>,
    /// The positions that it has visited.
    pub nodes: Option<u64>,
}

impl Progress {
    /// Takes in the next event.
    pub fn hear(&mut self, event: &Event) {
        match event {
            Event::Task(task) => (self.task, self.left) = (Some(task.clone()), None),
            Event::Best { guess, value } => {
                (self.first, self.upper_bound) = (Some(guess.clone()), Some(*value))
            }
            Event::LowerBound(bound) => self.lower_bound = Some(*bound),
            Event::Left(left) => self.left = Some(*left),
            Event::Nodes(nodes) => self.nodes = Some(*nodes),
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let best = self.upper_bound.zip(self.first.as_ref());
        let parts = [
            Some(self.task.as_ref().map_or("preparing".into(), Task::to_string)),
            best.map(|(value, opener)| format!("best {} ({opener})", count_text(value))),
            self.lower_bound.map(|bound| format!("lower bound {}", count_text(bound))),
            self.left.map(|left| match self.task {
                Some(Task::Checking) => format!("{} lemmas left", count_text(left)),
                _ => format!("{} guesses left to try", count_text(left)),
            }),
            self.nodes.map(|nodes| format!("{} nodes", count_text(nodes))),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
