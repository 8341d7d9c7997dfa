//! Traps: families of look-alikes, such as the words that end in -ills.
//!
//! Guessing one member of a trap tells nothing about the others, so a small trap can be as hard as
//! a large set. Traps only decide what is tried first; no conclusion rests on their being traps.
//! They have five members or more, since smaller ones hardly ever decide a search.

use std::cmp::Reverse;

use crate::kernel::Code;
use crate::matrix::{Answer, Board, with_rows};
use crate::parallel;
use crate::search::{Context, Stopped};

/// Up to this many members, each is held against all the others. In a larger trap, against this many.
const CHECKED: usize = 40;

pub struct Traps {
    /// Largest first.
    families: Vec<Vec<Answer>>,
    /// For each answer, the families that hold it.
    of_answer: Vec<Vec<u32>>,
}

impl Traps {
    pub const NONE: Self = Self { families: Vec::new(), of_answer: Vec::new() };

    /// Finds the traps from the matrix alone, so that they serve every kind of game.
    pub fn new(Context { board, watch, .. }: Context) -> Result<Self, Stopped> {
        let mut found =
            parallel::try_map(&board.all(), |&leader| watch.check().map(|()| led_by(board, leader)))?
                .concat();
        found.sort_by_key(|family| Reverse(family.len()));

        let mut traps = Self { families: Vec::new(), of_answer: vec![Vec::new(); board.width()] };
        for family in found {
            watch.check()?;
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
        Ok(traps)
    }

    /// The part of each trap that lies in `set`, where that has over `size` answers; largest first.
    pub fn within(&self, set: &[Answer], size: usize) -> Vec<Vec<Answer>> {
        let memberships = |&answer: &Answer| {
            self.of_answer.get(answer.index()).into_iter().flatten().map(move |&trap| (trap, answer))
        };
        let mut members: Vec<(u32, Answer)> = set.iter().flat_map(memberships).collect();
        members.sort_unstable();
        let runs = members.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > size);
        let mut parts: Vec<Vec<_>> = runs.map(|run| run.iter().map(|member| member.1).collect()).collect();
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

    let is_trap = |family: &[Answer]| {
        family.iter().all(|&member| member == leader || sees_alike(board, member, leader, family))
    };
    let family = |four: [Answer; 4]| {
        let mut class = board.everyone().clone();
        board.filter(guess, four[0], &mut class);
        let class = class.answers();
        let (earlier, members) = class.split_at(class.partition_point(|&member| member < leader));
        // A large trap would be found again from each of its members, so only its first one leads it.
        let is_tail = members.len() > CHECKED
            && earlier.last().is_some_and(|&before| is_trap(&[&[before, leader], &four[..]].concat()));
        (!is_tail).then(|| [&[leader], members].concat())
    };
    // Four members are enough to dismiss nearly every class. No later answer is column zero.
    let samples =
        latest.into_iter().map(bytemuck::cast::<u64, [Answer; 4]>).filter(|four| !four.contains(&Answer(0)));
    samples.filter(|four| is_trap(four)).filter_map(family).filter(|family| is_trap(family)).collect()
}

/// Does `member`, as a guess, give the others of `family` the feedback that it gives `leader`?
#[inline]
pub(super) fn sees_alike(board: &Board, member: Answer, leader: Answer, family: &[Answer]) -> bool {
    let code = |other| board.code(board.guess_of(member), other);
    family
        .iter()
        .take(CHECKED)
        .fold(true, |alike, &other| alike & (other == member || code(other) == code(leader)))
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
