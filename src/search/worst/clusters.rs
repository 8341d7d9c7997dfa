//! Clusters: families of look-alikes, such as the words that end in -ills.
//!
//! Guessing one member of a cluster tells nothing about the others, so a small cluster can be as hard as
//! a large set. Clusters only decide what is tried first; no conclusion rests on their being clusters.
//! They have five members or more, since smaller ones hardly ever decide a search.

use std::cmp::Reverse;

use crate::kernel::Code;
use crate::matrix::{Answer, SearchMatrix, with_rows};
use crate::search::{Context, Stopped};
use crate::{parallel, tuning};

pub struct Clusters {
    /// For each answer, the numbers of the clusters that hold it. Larger clusters have lower numbers.
    of_answer: Vec<Vec<u32>>,
}

impl Clusters {
    pub const NONE: Self = Self { of_answer: Vec::new() };

    /// Finds the clusters from the matrix alone, so that they serve every kind of game.
    pub fn new(Context { matrix, watch, .. }: Context) -> Result<Self, Stopped> {
        let mut found =
            parallel::try_map(&matrix.all(), |&leader| watch.check().map(|()| led_by(matrix, leader)))?
                .concat();
        found.sort_by_key(|family| Reverse(family.len()));

        let mut of_answer = vec![Vec::new(); matrix.width()];
        for (number, family) in (0..).zip(found) {
            watch.check()?;
            // Each later member of a family leads a tail of it, which adds nothing.
            let holds_all = |earlier| family.iter().all(|answer| of_answer[answer.index()].contains(earlier));
            if !of_answer[family[0].index()].iter().any(holds_all) {
                family.iter().for_each(|answer| of_answer[answer.index()].push(number));
            }
        }
        Ok(Self { of_answer })
    }

    /// The part of each cluster that lies in `set`, where that has over `size` answers; largest first.
    pub fn within(&self, set: &[Answer], size: usize) -> Vec<Vec<Answer>> {
        let memberships = |&answer: &Answer| {
            self.of_answer.get(answer.index()).into_iter().flatten().map(move |&cluster| (cluster, answer))
        };
        let mut members: Vec<(u32, Answer)> = set.iter().flat_map(memberships).collect();
        members.sort_unstable();
        let runs = members.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > size);
        let mut parts: Vec<Vec<_>> = runs.map(|run| run.iter().map(|member| member.1).collect()).collect();
        parts.sort_by_key(|part| Reverse(part.len()));
        parts
    }
}

/// The clusters whose first member is `leader`: those of its classes among the later answers in
/// which each member sees all the others alike.
fn led_by(matrix: &SearchMatrix, leader: Answer) -> Vec<Vec<Answer>> {
    let (guess, later) = (matrix.guess_of(leader), leader.index() + 1);
    let mut latest = vec![0; matrix.codes().max(256)];
    with_rows!(matrix, rows => note_columns(&rows.of(guess)[later..], later, &mut latest));

    let is_cluster = |family: &[Answer]| {
        family.iter().all(|&member| member == leader || sees_alike(matrix, member, leader, family))
    };
    let family = |four: [Answer; 4]| {
        let mut class = matrix.everyone().clone();
        matrix.filter(guess, four[0], &mut class);
        let class = class.answers();
        let (earlier, members) = class.split_at(class.partition_point(|&member| member < leader));
        // A large cluster would be found again from each of its members, so only its first one leads it.
        let is_tail = members.len() > tuning::CLUSTER_CHECKS
            && earlier.last().is_some_and(|&before| is_cluster(&[&[before, leader], &four[..]].concat()));
        (!is_tail).then(|| [&[leader], members].concat())
    };
    // Four members are enough to dismiss nearly every class. No later answer is column zero.
    let samples =
        latest.into_iter().map(bytemuck::cast::<u64, [Answer; 4]>).filter(|four| !four.contains(&Answer(0)));
    samples.filter(|four| is_cluster(four)).filter_map(family).filter(|family| is_cluster(family)).collect()
}

/// Whether `member`, as a guess, gives the others of `family` the feedback that it gives `leader`.
#[inline]
pub(super) fn sees_alike(matrix: &SearchMatrix, member: Answer, leader: Answer, family: &[Answer]) -> bool {
    let code = |other| matrix.code(matrix.guess_of(member), other);
    family
        .iter()
        .take(tuning::CLUSTER_CHECKS)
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
