//! Clusters whose members come in groups of twins.
//!
//! *Twins* are answers that only their own guesses tell apart, such as rows of a table that match in
//! every column, so s of them take s turns. Among k such groups that look alike, the first k − 1
//! guesses may all try the wrong group, and then it takes k − 1 + s. A search would have to go
//! through every subset of the groups to show that, so it is counted instead.

use std::cmp::Reverse;
use std::sync::Arc;

use ahash::RandomState;

use super::argument::Cause;
use super::clusters::sees_alike;
use super::{Core, Worst};
use crate::matrix::{Answer, SearchMatrix};
use crate::parallel;
use crate::search::capacity::{cores_peeled, most_peeled};
use crate::search::{Node, Shortcut};

/// The groups of twins in one matrix. They only suggest what to count; no conclusion rests on them.
pub struct Twins {
    /// For each answer, the first of its group.
    first: Vec<Answer>,
    /// Clusters among those first answers.
    clusters: Vec<Vec<Answer>>,
}

impl Twins {
    pub fn new(matrix: &SearchMatrix) -> Self {
        // The digests of two twins differ only by what the two say of each other.
        let hasher = RandomState::with_seeds(1, 2, 3, 4);
        let mark = |guess, answer| hasher.hash_one((guess, matrix.code(guess, answer)));
        let digest = |&answer: &Answer| {
            let others = matrix.game.guesses().filter(|&guess| guess != matrix.guess_of(answer));
            others
                .filter(|&guess| matrix.lane_of(guess).is_some())
                .fold(0, |digest, guess| digest ^ mark(guess, answer))
        };
        let digests: Vec<u64> = parallel::map(&matrix.all(), digest);
        let without = |a: Answer, b| digests[a.index()] ^ mark(matrix.guess_of(b), a);
        let (mut first, mut firsts) = (Vec::new(), Vec::new());
        for answer in matrix.all() {
            let twin = firsts.iter().copied().find(|&other| without(answer, other) == without(other, answer));
            firsts.extend(twin.is_none().then_some(answer));
            first.push(twin.unwrap_or(answer));
        }

        // Each cluster is found from its first member, whose class has no earlier one.
        let led_by = |&leader: &Answer| {
            let partition = matrix.partition(matrix.guess_of(leader), &firsts);
            let families = partition
                .classes()
                .filter(|class| class[0] > leader)
                .map(|class| [&[leader], class].concat());
            families
                .filter(|family| family[1..].iter().all(|&member| sees_alike(matrix, member, leader, family)))
                .collect::<Vec<_>>()
        };
        Self { clusters: parallel::map(&firsts, led_by).concat(), first }
    }

    /// Some groups within `node`, cut to one size, that would take more turns than it has if each
    /// guess could try only one of them.
    fn too_many(&self, node: Node) -> Option<Vec<Vec<Answer>>> {
        let mut groups = vec![Vec::new(); self.first.len()];
        node.set.iter().for_each(|&answer| groups[self.first[answer.index()].index()].push(answer));
        self.clusters.iter().find_map(|cluster| {
            let mut own: Vec<&[Answer]> =
                cluster.iter().map(|first| groups[first.index()].as_slice()).collect();
            own.sort_by_key(|group| Reverse(group.len()));
            let too_long = (node.turns as usize).saturating_add(1);
            let size = |wrong: usize| too_long - wrong;
            let wrong = (0..own.len().min(too_long)).find(|&wrong| own[wrong].len() >= size(wrong))?;
            Some(own[..=wrong].iter().map(|group| group[..size(wrong)].to_vec()).collect())
        })
    }
}

impl Worst<'_> {
    /// Whether to look for twins. Words and codes have no large groups, so their far larger matrices are left alone.
    pub(super) fn may_have_twins(&self, node: Node) -> bool {
        let is_long = node.turns >= self.context.tuning.long_turns;
        is_long && self.context.matrix.game.length().is_none() && self.context.has(Shortcut::Twins)
    }

    /// A core of `node` that is made of groups of twins.
    pub(super) fn too_many_twins(&self, node: Node) -> Option<Arc<Core>> {
        let matrix = self.context.matrix;
        if !self.may_have_twins(node) {
            return None;
        }
        let twins = parallel::found_once(&self.known.twins, || Twins::new(matrix));
        self.charge((matrix.width() + 10 * twins.clusters.len()) as u64);
        let groups = twins.too_many(node)?;
        let mut set = groups.concat();
        set.sort_unstable();
        let node = Node { set: &set, ..node };
        self.charge((set.len() * matrix.count(matrix.lanes(node.pool))) as u64);

        let peeled = |node| {
            most_peeled(matrix, node).map(|peeled| self.core(node, &[], || Cause::Peel(peeled, Vec::new())))
        };
        let core = if groups.len() == 1 || groups[0].len() == 1 {
            peeled(node)?
        } else {
            let turns = groups[0].len() as u32 - 1;
            let cores: Vec<_> =
                groups.iter().map(|set| peeled(Node { set, turns, ..node })).collect::<Option<_>>()?;
            let count = cores_peeled(matrix, node.pool, &groups, node.turns - turns)?;
            self.core(node, &[], || {
                Cause::Peel(count, cores.iter().filter_map(|core| core.argument.clone()).collect())
            })
        };
        self.context.note(Shortcut::Twins);
        Some(core)
    }
}
