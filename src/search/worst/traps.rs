//! Traps: families of look-alikes, such as the words that end in -ills.
//!
//! Guessing one member of a trap tells nothing about the others, so a small trap can be as hard as
//! a large set. Traps only decide what is tried first; no conclusion rests on their being traps.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::matrix::{Answer, Bitset, Board};

/// Smaller families hardly ever decide a search.
const SMALLEST: usize = 5;
/// Larger ones are too slow to be a shortcut.
const LARGEST: usize = 40;

pub struct Traps {
    /// Largest first.
    families: Vec<Vec<Answer>>,
    /// For each answer, the families that hold it.
    of_answer: Vec<Vec<u32>>,
}

impl Traps {
    /// Finds the traps from the matrix alone, so that they serve every kind of game.
    pub fn new(board: &Board, wanted: bool) -> Self {
        let all = if wanted { board.all() } else { Vec::new() };
        let mut families: Vec<_> =
            all.par_iter().flat_map_iter(|&answer| led_by(board, answer, &all)).collect();
        families.sort_by_key(|family| Reverse(family.len()));
        let mut of_answer = vec![Vec::new(); board.width()];
        for (number, family) in families.iter().enumerate() {
            family.iter().for_each(|answer| of_answer[answer.index()].push(number as u32));
        }
        Self { families, of_answer }
    }

    /// The part of each trap that lies in `set`, where that has over `size` answers; largest first.
    /// `members` is the same set.
    pub fn within(&self, set: &[Answer], members: &Bitset, size: usize) -> Vec<Vec<Answer>> {
        let mut numbers: Vec<u32> =
            set.iter().flat_map(|answer| &self.of_answer[answer.index()]).copied().collect();
        numbers.sort_unstable();
        let part = |run: &[u32]| {
            self.families[run[0] as usize].iter().copied().filter(|a| members.contains(a.index())).collect()
        };
        let mut parts: Vec<Vec<_>> =
            numbers.chunk_by(|a, b| a == b).filter(|run| run.len() > size).map(part).collect();
        parts.sort_by_key(|part| Reverse(part.len()));
        parts
    }
}

/// The traps whose first member is `leader`: the classes that it makes of the later answers, in
/// which each member sees all the others alike.
fn led_by(board: &Board, leader: Answer, all: &[Answer]) -> Vec<Vec<Answer>> {
    let guess = board.guess_of(leader);
    let is_trap = |class: &&[Answer]| {
        let sees_alike = |&member: &Answer| {
            let code = |other| board.code(board.guess_of(member), other);
            class.iter().all(|&other| other == member || code(other) == code(leader))
        };
        (SMALLEST..=LARGEST).contains(&(class.len() + 1)) && class.iter().all(sees_alike)
    };
    // A family with an earlier member is found whole from there.
    let partition = board.partition(guess, all);
    let later = partition.classes().filter(|class| class[0] > leader);
    later.filter(is_trap).map(|class| [&[leader], class].concat()).collect()
}
