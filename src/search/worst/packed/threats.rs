//! Decides one guess inside a pack.

use smallvec::SmallVec;

use super::{Lanes, PackedCore, PackedNode, PackedSearch};
use crate::kernel::Strip;
use crate::matrix::{Members, Pack};
use crate::search::worst::Outcome;
use crate::search::worst::agenda::{Agenda, Shape};
use crate::search::worst::argument::Cause;
use crate::search::{Shortcut, Stopped};

/// The core that a guess fails on, and the guesses that fail on it too if they leave it in one class.
pub struct Refutation {
    pub core: PackedCore,
    pub reach: Option<Lanes>,
}

impl PackedSearch<'_> {
    /// With three turns, `lane` fails if it leaves a class that no legal guess tells apart.
    #[inline(always)]
    pub fn inseparable_class(&mut self, node: PackedNode, lane: usize) -> Option<Refutation> {
        let (mut classes, mut count) = ([Members(0); Pack::MOST_ANSWERS / 3], 0);
        self.pack.classes(lane, node.set, 2, |class| {
            classes[count] = class;
            if class.len() > classes[0].len() {
                classes.swap(0, count);
            }
            count += 1;
        });
        for &class in &classes[..count] {
            self.nodes += 1;
            self.work += 3 + node.pool.len() as u64;
            let mut pool = Lanes::from_slice(node.pool);
            self.pack.narrow(lane, class.first(), &mut pool);
            if self.pack.can_separate(class, &pool) {
                continue;
            }
            // If no guess that is legal now tells it apart, it does not matter which of them stay legal.
            let is_relaxed = self.has(Shortcut::Relax) && !self.pack.can_separate(class, node.pool);
            if is_relaxed {
                self.worst.context.note(Shortcut::Relax);
            }
            let reach = if is_relaxed { Some(Lanes::from_slice(node.pool)) } else { self.reach(pool) };
            let mut set = class;
            if let Some(pool) = reach.as_ref().filter(|_| self.has(Shortcut::Shrink)) {
                self.work += (class.len() * pool.len()) as u64;
                for member in class {
                    if set.len() > 3 && !self.pack.can_separate(set.without(member), pool) {
                        set = set.without(member);
                    }
                }
            }
            if reach.is_none() {
                // The core serves this guess alone, and the checker sees for itself that the class cannot be solved.
                return Some(Refutation { core: PackedCore { set, argument: None }, reach });
            }
            let depth = self.path.len();
            self.path.extend((!is_relaxed).then_some((lane, class.first())));
            let core = self.core(PackedNode { set, turns: 2, ..node }, || Cause::INSEPARABLE);
            self.path.truncate(depth);
            return Some(Refutation { core, reach });
        }
        None
    }

    /// With four turns or more, `lane` fails if one of its threats is refuted.
    #[inline(always)]
    pub fn refuted_threat(&mut self, node: PackedNode, lane: usize) -> Result<Option<Refutation>, Stopped> {
        let (turns, strips) = (node.turns - 1, node.pool.len());
        let (mut agenda, mut pools) = (Agenda::new(), SmallVec::<[Strip; 8]>::new());
        self.pack.classes(
            lane,
            node.set,
            turns as usize,
            #[inline(always)]
            |set| {
                let class = pools.len() / strips;
                pools.extend_from_slice(node.pool);
                let pool = &mut pools[class * strips..];
                self.pack.narrow(lane, set.first(), pool);
                let guesses = Strip::count_all(pool);
                let mut clustered = 0;
                for part in self.clusters.iter().map(|cluster| cluster.and(set)) {
                    clustered = clustered.max(part.len());
                    if part.len() > turns as usize
                        && part != set
                        && self.worst.context.has(Shortcut::Clusters)
                    {
                        let shape = Shape { turns, answers: part.len(), clustered: part.len(), guesses };
                        agenda.add(self.odds, part, class, false, shape);
                    }
                }
                let shape = Shape { turns, answers: set.len(), clustered, guesses };
                agenda.add(self.odds, set, class, true, shape);
            },
        );
        self.work += 5 + 2 * pools.len() as u64;
        while let Some((threat, allowance)) = agenda.next(self.worst.context) {
            let (pool, before, limit) = (&pools[threat.class * strips..][..strips], self.work, self.limit);
            self.limit = limit.min(before.saturating_add(allowance));
            self.path.push((lane, threat.set.first()));
            let outcome = self.decide(PackedNode { set: threat.set, pool, turns });
            self.path.pop();
            self.limit = limit;
            self.odds.record(threat.shape, matches!(outcome, Ok(Outcome::Refuted(_))), self.work - before);
            match outcome {
                Ok(Outcome::Solved) => agenda.dismiss(threat),
                Ok(Outcome::Refuted(core)) => {
                    threat.note_refuted(self.worst.context);
                    let reach = self.reach(Lanes::from_slice(pool));
                    return Ok(Some(Refutation { core, reach }));
                }
                Err(Stopped) => {
                    self.worst.context.watch.check()?;
                    self.check()?;
                    agenda.postpone(self.worst.context, threat, self.work - before);
                }
            }
        }
        Ok(None)
    }

    /// The guesses that a core under `pool` can rule out.
    /// See [`SearchMatrix::leads_into`](crate::matrix::SearchMatrix::leads_into).
    #[inline(always)]
    fn reach(&self, pool: Lanes) -> Option<Lanes> {
        self.worst.context.matrix.pools_are_hints().then_some(pool)
    }
}
