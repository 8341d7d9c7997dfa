//! Traps: families of look-alikes, such as the words that end in -ills.
//!
//! Guessing one member of a trap tells nothing about the others, so a small trap can be as hard as
//! a large set. Traps only decide what is tried first; no conclusion rests on their being traps.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::kernel::Code;
use crate::matrix::{Answer, Bitset, Board, with_rows};

/// A trap has from five members up to this many. Smaller ones hardly ever decide a search, and
/// larger ones are too slow to be a shortcut.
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
        let leaders = if wanted { board.all() } else { Vec::new() };
        let mut found: Vec<_> = leaders.par_iter().flat_map_iter(|&leader| led_by(board, leader)).collect();
        found.sort_by_key(|family| Reverse(family.len()));

        let mut traps = Self { families: Vec::new(), of_answer: vec![Vec::new(); board.width()] };
        for family in found {
            // Each later member of a family leads a tail of it, which adds nothing.
            let holds_all =
                |&number: &u32| family.iter().all(|answer| traps.of_answer[answer.index()].contains(&number));
            if !traps.of_answer[family[0].index()].iter().any(holds_all) {
                family
                    .iter()
                    .for_each(|answer| traps.of_answer[answer.index()].push(traps.families.len() as u32));
                traps.families.push(family);
            }
        }
        traps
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

/// The traps whose first member is `leader`: those of its classes among the later answers in
/// which each member sees all the others alike.
fn led_by(board: &Board, leader: Answer) -> Vec<Vec<Answer>> {
    let (guess, later) = (board.guess_of(leader), leader.index() + 1);
    let mut latest = vec![0; board.codes().max(256)];
    with_rows!(board, rows => note_columns(&rows.of(guess)[later..], later, &mut latest));

    let sees_alike = |member: Answer, others: &[Answer]| {
        let code = |other| board.code(board.guess_of(member), other);
        others.iter().fold(true, |alike, &other| alike & (other == member || code(other) == code(leader)))
    };
    let is_trap =
        |family: &[Answer]| family.iter().all(|&member| member == leader || sees_alike(member, family));
    let family = |witness| {
        let mut class = board.everyone().clone();
        board.filter(guess, witness, &mut class);
        let members = class.iter().filter(|&column| column >= later).map(|column| Answer(column as u16));
        std::iter::once(leader).chain(members).take(LARGEST + 1).collect::<Vec<_>>()
    };
    // Four members are enough to dismiss nearly every class. No later answer is column zero.
    let samples =
        latest.into_iter().map(bytemuck::cast::<u64, [Answer; 4]>).filter(|four| !four.contains(&Answer(0)));
    let families = samples.filter(|four| is_trap(four)).map(|four| family(four[0]));
    families.filter(|family| family.len() <= LARGEST && is_trap(family)).collect()
}

/// Packs the last four columns that have each code into a word. `cells` start at column `first`.
fn note_columns<C: Code>(cells: &[C], first: usize, latest: &mut [u64]) {
    let mut column = first as u64;
    let mut note = |cell: C| {
        latest[cell.index()] = latest[cell.index()] << 16 | column;
        column += 1;
    };
    // Reading cells ahead of the stores lets the processor overlap them.
    let (whole, tail) = cells.as_chunks::<8>();
    whole.iter().for_each(|&cells| cells.into_iter().for_each(&mut note));
    tail.iter().copied().for_each(note);
}
