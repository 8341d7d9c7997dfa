//! Decides one guess, by the classes that it leaves and the parts of clusters inside them.

use super::agenda::{Agenda, Shape};
use super::argument::Cause;
use super::budget::ANY_WORK;
use super::{Outcome, Worst};
use crate::game::Guess;
use crate::matrix::{Answer, Partition, Roster, SearchMatrix};
use crate::search::{Node, Shortcut, Stopped};
use crate::tuning;

/// What it takes to list and price the threats of the guesses at one position. Empty where threats go by size.
#[derive(Default)]
pub struct Outlook<'a> {
    /// The parts of clusters that a guess could leave too large, largest first.
    pub clusters: Vec<Vec<Answer>>,
    /// The legal guesses, for counting those that stay legal. Absent where those counts are known without it.
    roster: Option<Roster<'a>>,
}

impl Outlook<'_> {
    /// For each of the `classes` that `guess` makes of `node`, about how many guesses stay legal.
    pub fn guesses_after(
        &self,
        matrix: &SearchMatrix,
        node: Node,
        guess: Guess,
        classes: &[&[Answer]],
    ) -> Vec<usize> {
        match &self.roster {
            Some(roster) => roster.counts_after(guess, classes.iter().map(|class| class[0])),
            None if node.pool.is_free() => vec![matrix.count(matrix.lanes(node.pool)); classes.len()],
            None => classes.iter().map(|class| class.len()).collect(),
        }
    }
}

impl<'a> Worst<'a> {
    pub(super) fn outlook(&self, node: Node) -> Outlook<'a> {
        let matrix = self.context.matrix;
        if node.turns <= tuning::UNORDERED_THREAT_TURNS {
            return Outlook::default();
        }
        let are_candidates =
            matrix.pools_are_disjoint() && matrix.count(matrix.lanes(node.pool)) == node.set.len();
        Outlook {
            clusters: self.clusters().within(node.set, node.turns as usize - 1),
            roster: (!node.pool.is_free() && !are_candidates && matrix.pools_follow_the_mode())
                .then(|| matrix.roster(node.pool)),
        }
    }

    /// Whether `node`, which has at least two turns, has a tree that opens with `guess`.
    pub(super) fn decide_guess(
        &self,
        node: Node,
        outlook: &Outlook,
        guess: Guess,
    ) -> Result<Outcome, Stopped> {
        self.spend(10 + node.set.len() as u64 / 2)?;
        let partition = self.context.matrix.partition(guess, node.set);
        if node.turns <= tuning::UNORDERED_THREAT_TURNS {
            self.decide_classes(node, guess, &partition)
        } else {
            self.decide_threats(node, outlook, guess, &partition)
        }
    }

    /// Decides the classes by size.
    pub(super) fn decide_classes(
        &self,
        node: Node,
        guess: Guess,
        partition: &Partition,
    ) -> Result<Outcome, Stopped> {
        let (matrix, turns) = (self.context.matrix, node.turns - 1);
        let mut classes = partition.larger_than(turns as usize);
        if turns == 1
            && let Some(class) = classes.first()
        {
            let pair = Node { set: &class[..2], turns, ..node };
            return Ok(Outcome::Refuted(self.core(pair, &[], || Cause::INSEPARABLE)));
        }
        // Small classes are quick to decide, and their cores are the ones that turn up again.
        if turns == 2 {
            classes.reverse();
        }
        for set in classes {
            if !node.pool.is_free() && set.len() <= 32 && matrix.separating_candidate(set).is_some() {
                continue;
            }
            let pool = &matrix.pool_after(node.pool, guess, set[0]);
            if let Outcome::Refuted(core) = self.decide(Node { set, pool, turns })? {
                return Ok(Outcome::Refuted(core));
            }
        }
        Ok(Outcome::Solved)
    }

    /// Decides the threats in the order of the [`Agenda`].
    fn decide_threats(
        &self,
        node: Node,
        outlook: &Outlook,
        guess: Guess,
        partition: &Partition,
    ) -> Result<Outcome, Stopped> {
        let (matrix, turns) = (self.context.matrix, node.turns - 1);
        let classes = partition.larger_than(turns as usize);
        let (mut members, mut ends) = (Vec::new(), vec![0]);
        for cluster in &outlook.clusters {
            matrix.large_classes(guess, cluster, turns as usize, |part| {
                members.extend_from_slice(part);
                ends.push(members.len());
            });
        }
        self.spend((10 * classes.len() + 3 * outlook.clusters.len()) as u64)?;
        let parts = ends.windows(2).map(|ends| &members[ends[0]..ends[1]]);
        let mut agenda =
            self.agenda(node, guess, &classes, &outlook.guesses_after(matrix, node, guess, &classes), parts);

        while let Some((threat, allowance)) = agenda.next(self.context) {
            let is_largest_left = node.pool.is_free() && threat.is_whole_class;
            let allowance = if is_largest_left { ANY_WORK } else { allowance };
            let (set, pool) = (threat.set, &matrix.pool_after(node.pool, guess, threat.set[0]));
            let attempt = self.attempt(allowance, |search| search.decide(Node { set, pool, turns }))?;
            let is_refuted = matches!(attempt.result, Some(Outcome::Refuted(_)));
            self.odds().record(threat.shape, is_refuted, attempt.work);
            match attempt.result {
                Some(Outcome::Solved) => agenda.dismiss(threat),
                Some(refuted) => {
                    threat.note_refuted(self.context);
                    return Ok(refuted);
                }
                None => agenda.postpone(self.context, threat, attempt.work),
            }
        }
        Ok(Outcome::Solved)
    }

    /// The agenda of the `classes` of `guess`, largest first and each with its legal `guesses`, and of the
    /// `parts` of clusters inside them.
    fn agenda<'s>(
        &self,
        node: Node,
        guess: Guess,
        classes: &[&'s [Answer]],
        guesses: &[usize],
        parts: impl Iterator<Item = &'s [Answer]>,
    ) -> Agenda<&'s [Answer]> {
        let (matrix, turns, odds) = (self.context.matrix, node.turns - 1, &self.odds());
        let mut class_of = vec![0_u16; matrix.codes()];
        classes.iter().zip(0..).for_each(|(set, class)| class_of[matrix.code(guess, set[0])] = class);
        let (mut agenda, mut clustered) = (Agenda::new(), vec![0; classes.len()]);
        for set in parts {
            let (class, answers) = (usize::from(class_of[matrix.code(guess, set[0])]), set.len());
            clustered[class] = answers.max(clustered[class]);
            if answers < classes[class].len() && self.context.has(Shortcut::Clusters) {
                let shape = Shape { turns, answers, clustered: answers, guesses: guesses[class] };
                agenda.add(odds, set, class, false, shape);
            }
        }
        for (class, &set) in classes.iter().enumerate() {
            let shape =
                Shape { turns, answers: set.len(), clustered: clustered[class], guesses: guesses[class] };
            agenda.add(odds, set, class, true, shape);
            // With the same guesses, a larger class is both likelier to fail and quicker to refute.
            if node.pool.is_free() && class > 0 {
                agenda.hold_back();
            }
        }
        agenda
    }
}
