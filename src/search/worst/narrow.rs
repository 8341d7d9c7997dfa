//! Looks for a tree among the most promising guesses.
//!
//! The tree found depends on the position and the width alone: what has been learned only skips
//! guesses that would have failed. Finding none proves nothing.

use std::rc::Rc;
use std::sync::Arc;

use super::{Core, Worst};
use crate::game::Guess;
use crate::matrix::{Answer, Bitset, Partition};
use crate::search::{Miss, Node, Plan, Shortcut, Stopped, order};
use crate::{parallel, tuning};

/// How many guesses to try at each position.
#[derive(Clone, Copy)]
struct Width {
    /// The tries at a position with four turns where every guess is legal.
    low: usize,
    /// The tries at other positions above three turns. A failure further down costs little, so they deserve more.
    high: usize,
}

impl Width {
    /// The first `viable` guesses at `node`, each with the width for its classes. In a long game, `high` falls to
    /// one after any guess but the first, or else the failures would multiply from turn to turn.
    fn tries<T>(self, node: Node, viable: impl Iterator<Item = T>) -> impl Iterator<Item = (T, Self)> {
        let count = match node.turns {
            ..=tuning::NARROW_EXACT_TURNS => usize::MAX,
            4 if node.pool.is_free() => self.low,
            _ => self.high,
        };
        let later = if node.turns >= tuning::NARROW_LONG_TURNS { Self { high: 1, ..self } } else { self };
        viable.take(count).zip(std::iter::once(self).chain(std::iter::repeat(later)))
    }
}

/// A guess to try, its classes, and the width for those.
type Try = ((Guess, Partition), Width);

impl Worst<'_> {
    /// A plan for `node` that tries only a few guesses at each position with many turns left.
    pub fn find(&self, node: Node) -> Result<Option<Plan>, Stopped> {
        let width = self.context.tuning.width;
        self.find_within(node, Width { low: width, high: 8 * width })
    }

    fn find_within(&self, node: Node, width: Width) -> Result<Option<Plan>, Stopped> {
        let matrix = self.context.matrix;
        if node.set.len() <= 2 || node.turns < 2 {
            return Ok(Plan::obvious(matrix, node.set, node.turns));
        }
        self.visit(node)?;
        if let Some(guess) = matrix.separating_candidate(node.set) {
            return self.find_after(node, ((guess, matrix.partition(guess, node.set)), width));
        }
        // With few legal guesses most tries fail, and trees for the classes before the failure are wasted.
        if !node.pool.is_free() && node.turns > tuning::NARROW_EXACT_TURNS {
            return self.first_fit(node, width)?.map_or(Ok(None), |fit| self.find_after(node, fit));
        }
        for (guess, width) in width.tries(node, self.viable(node, tuning::NARROW_SHORTLIST)?) {
            if let Some(plan) = self.find_after(node, (guess?, width))? {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }

    fn find_after(&self, node: Node, ((guess, partition), width): Try) -> Result<Option<Plan>, Stopped> {
        let find = |next: Node| self.find_within(next, width)?.ok_or(Miss::NoneFound);
        Miss::split(self.plan_by_classes(node, guess, &partition, find))
    }

    /// Whether [`Worst::find_within`] would find a tree. `node` has more answers than turns.
    fn fits(&self, node: Node, width: Width) -> Result<bool, Stopped> {
        if node.turns <= tuning::NARROW_EXACT_TURNS {
            return Ok(self.decide(node)?.core().is_none());
        }
        let is_obvious = self.context.matrix.separating_candidate(node.set).is_some();
        Ok(is_obvious || self.first_fit(node, width)?.is_some())
    }

    /// The guess that [`Worst::find_within`] would open with, found without building any tree.
    fn first_fit(&self, node: Node, width: Width) -> Result<Option<Try>, Stopped> {
        let fits = |&((guess, ref partition), width): &Try| {
            for set in partition.larger_than(node.turns as usize - 1).into_iter().rev() {
                let pool = &self.context.matrix.pool_after(node.pool, guess, set[0]);
                if !self.fits(Node { set, pool, turns: node.turns - 1 }, width)? {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        self.visit(node)?;
        let mut tries = width
            .tries(node, self.viable(node, tuning::NARROW_SHORTLIST)?)
            .map(|(guess, width)| Ok((guess?, width)));
        let at_once = if self.is_wide(node) { 8 * parallel::threads() } else { 1 };
        loop {
            let mut guesses = tries.by_ref().take(at_once).collect::<Result<Vec<Try>, Stopped>>()?;
            if guesses.is_empty() {
                return Ok(None);
            }
            let place = |at| fits(&guesses[at]).map(|fits| fits.then_some(at)).transpose();
            if let Some(found) = parallel::find_first(guesses.len(), place) {
                return found.map(|at| Some(guesses.swap_remove(at)));
            }
        }
    }

    /// The guesses at `node` with their classes, the most promising first, without those that are
    /// quickly seen to fail. `node` has at least two turns, and with four only the first `among`
    /// guesses are looked at.
    pub fn viable<'a>(
        &'a self,
        node: Node<'a>,
        among: usize,
    ) -> Result<impl Iterator<Item = Result<(Guess, Partition), Stopped>>, Stopped> {
        let (matrix, exact) = (self.context.matrix, node.turns <= tuning::NARROW_EXACT_TURNS);
        let is_refuted =
            if exact { self.decide(node)?.core() } else { self.refuted_cluster(node)? }.is_some();
        let clusters =
            if exact { Vec::new() } else { self.clusters().within(node.set, node.turns as usize - 1) };
        let clusters: Rc<[_]> = clusters.into_iter().take(tuning::NARROW_SHORTLIST).collect();
        if node.turns >= tuning::NARROW_LONG_TURNS {
            self.charge((node.set.len() * (tuning::NARROW_SHORTLIST + 8 * clusters.len()) / 4) as u64);
        }
        let penalty = {
            let (clusters, symmetries) = (clusters.clone(), self.context.symmetries(node));
            move |guess| symmetries.leads(guess).then(|| self.cluster_penalty(guess, &clusters, node.turns))
        };
        let mut doomed = Bitset::of(matrix.lanes(node.pool).words().len() * 64, []);
        let examine = move |guess| {
            if matrix.has(&doomed, guess) {
                return Ok(None);
            }
            self.spend(node.set.len() as u64)?;
            let partition = matrix.partition(guess, node.set);
            let core = match node.turns {
                2 => None,
                _ if exact => self.decide_classes(node, guess, &partition)?.core(),
                _ => self.refuted_part_of_cluster(node, guess, &clusters)?,
            };
            let Some(core) = core else { return Ok(Some((guess, partition))) };
            if self.context.has(Shortcut::Cores) && matrix.leads_into(node.pool, &core.pool) {
                core.together.iter().for_each(|together| doomed |= together);
            }
            Ok(None)
        };
        let count = match node.turns {
            _ if is_refuted => 0,
            4 => among,
            _ => usize::MAX,
        };
        let ranked =
            order::ranked_by(matrix, node.set, matrix.lanes(node.pool), order::Ties::ByLane, penalty);
        Ok(ranked.take(count).map(examine).filter_map(Result::transpose))
    }

    /// A penalty, in the units of [`order::estimate`], for leaving large parts of clusters together.
    fn cluster_penalty(&self, guess: Guess, clusters: &[Vec<Answer>], turns: u32) -> u32 {
        let (spared, mut penalty) = (turns as usize - 2, 0_u32);
        for cluster in clusters {
            self.context.matrix.large_classes(guess, cluster, spared, |part| {
                penalty = penalty
                    .saturating_add(((part.len() - spared) as u32).saturating_pow(3).saturating_mul(16));
            });
        }
        penalty
    }

    /// A core among what `guess` leaves of `clusters`.
    fn refuted_part_of_cluster(
        &self,
        node: Node,
        guess: Guess,
        clusters: &[Vec<Answer>],
    ) -> Result<Option<Arc<Core>>, Stopped> {
        for cluster in clusters {
            let partition = self.context.matrix.partition(guess, cluster);
            if let Some(core) = self.decide_classes(node, guess, &partition)?.core() {
                return Ok(Some(core));
            }
        }
        Ok(None)
    }

    pub(super) fn is_wide(&self, node: Node) -> bool {
        node.set.len() >= self.context.tuning.wide_answers
    }

    /// The plan that opens with `guess` and goes on as `plan` says for each class, or the first failure of `plan`.
    pub(super) fn plan_by_classes<E: Send>(
        &self,
        node: Node,
        guess: Guess,
        partition: &Partition,
        plan: impl Fn(Node) -> Result<Plan, E> + Sync,
    ) -> Result<Plan, E> {
        let next = parallel::try_map_if(self.is_wide(node), &partition.larger_than(0), |&set| {
            let pool = &self.context.matrix.pool_after(node.pool, guess, set[0]);
            plan(Node { set, pool, turns: node.turns - 1 })
        })?;
        Ok(Plan::new(guess, partition.wins, next))
    }
}
