//! The exhaustive search inside a [`Pack`].
//!
//! It takes the steps of [`Worst::decide`] on sets that are single words, on one thread, and
//! with a memory of its own that ends with the pack.

mod splitters;
mod threats;

use std::sync::Arc;

use ahash::AHashMap;
use smallvec::SmallVec;
use splitters::Splitters;
use threats::Refutation;

use super::agenda::Odds;
use super::argument::{Argument, Cause};
use super::{Core, Outcome, Worst};
use crate::game::Row;
use crate::kernel::Strip;
use crate::matrix::{Members, Pack};
use crate::parallel;
use crate::search::capacity::Peels;
use crate::search::{Context, Node, Shortcut, Stopped};

type Lanes = SmallVec<[Strip; 2]>;

/// The work between two looks at the clock.
const CHECK_EVERY: u64 = 1 << 14;

/// A position inside the pack.
#[derive(Clone, Copy)]
struct PackedNode<'a> {
    set: Members,
    pool: &'a [Strip],
    turns: u32,
}

/// A core inside the pack: a subset of a refuted position that cannot be solved either.
#[derive(Clone)]
struct PackedCore {
    set: Members,
    argument: Option<Arc<Argument>>,
}

/// Cores of one number of turns, each with the guesses that it rules out.
#[derive(Default)]
struct Shelf {
    sets: Vec<Members>,
    arguments: Vec<Option<Arc<Argument>>>,
    together: Vec<Strip>,
}

struct PackedSearch<'a> {
    worst: &'a Worst<'a>,
    pack: Pack<'a>,
    clusters: Vec<Members>,
    odds: &'a mut Odds,
    known: AHashMap<(Members, u32, Lanes), Outcome<PackedCore>>,
    /// The entries that `known` and each shelf may have. When they are full, they start again.
    room: usize,
    /// The cores learned in this pack, by their turns.
    shelves: Vec<Shelf>,
    /// The rows that left the pack's guesses.
    first_rows: &'a [Row],
    /// The lanes played inside the pack, each with one of the answers that were left.
    path: Vec<(usize, usize)>,
    /// The work so far, where the attempt in hand has to end, and where the clock is next read.
    work: u64,
    limit: u64,
    next_check: u64,
    /// The visited nodes that the watch has not heard of yet.
    nodes: u64,
}

impl Worst<'_> {
    /// In hard mode a pack does without the cores of other positions, so it has to be cheap.
    pub(super) fn is_worth_packing(&self, node: Node) -> bool {
        let Context { matrix, tuning, .. } = self.context;
        let pairs = || node.set.len().pow(2) * matrix.count(matrix.lanes(node.pool)).div_ceil(Strip::LANES);
        self.context.has(Shortcut::Pack)
            && !node.pool.is_free()
            && matrix.pools_follow_the_mode()
            && !self.may_have_twins(node)
            && node.set.len() <= tuning.packed_answers.min(Pack::MOST_ANSWERS)
            && (matrix.pools_are_disjoint() || pairs() <= tuning.packed_answers.pow(2))
    }

    /// Decides a small `node` in a restricted mode, which has more answers than turns, and at least three turns.
    pub(super) fn decide_packed(&self, node: Node) -> Result<Outcome, Stopped> {
        let matrix = self.context.matrix;
        let guesses = matrix.count(matrix.lanes(node.pool));
        self.spend((100 + guesses / 2 + node.set.len().pow(2) * (2 + guesses / Strip::LANES) / 2) as u64)?;
        self.context.note(Shortcut::Pack);
        let pack = Pack::new(matrix.roster(node.pool), node.set.to_vec());
        let clusters = if node.turns > 3 { self.clusters().within(node.set, 3) } else { Vec::new() };
        let (set, pool) = (pack.everyone(), pack.roster.every_lane());
        let mut search = PackedSearch {
            worst: self,
            clusters: clusters.iter().map(|cluster| pack.members(cluster)).collect(),
            pack,
            odds: &mut self.odds(),
            known: AHashMap::new(),
            room: (self.context.spare_memory / 8 / parallel::threads() / (200 + size_of_val(&*pool))).max(16),
            shelves: Vec::new(),
            first_rows: node.pool.rows(),
            path: Vec::new(),
            work: 0,
            limit: self.allowance(),
            next_check: CHECK_EVERY,
            nodes: 0,
        };
        let outcome = search.decide(PackedNode { set, pool: &pool, turns: node.turns });
        self.charge(search.work);
        self.context.watch.count(search.nodes);
        Ok(match outcome? {
            Outcome::Solved => Outcome::Solved,
            Outcome::Refuted(PackedCore { set, argument }) => {
                let set = &search.pack.answers(set);
                Outcome::Refuted(Core::new(matrix, Node { set, ..node }, &[], argument))
            }
        })
    }
}

impl PackedSearch<'_> {
    #[inline(always)]
    fn has(&self, shortcut: Shortcut) -> bool {
        self.worst.context.has(shortcut)
    }

    #[inline(always)]
    fn check(&mut self) -> Result<(), Stopped> {
        if self.work >= self.next_check {
            self.next_check = self.work + CHECK_EVERY;
            self.worst.context.watch.count(std::mem::take(&mut self.nodes));
            self.worst.context.watch.check()?;
        }
        if self.work >= self.limit { Err(Stopped) } else { Ok(()) }
    }

    /// Decides `node`, which has more answers than turns, and at least three turns.
    fn decide(&mut self, node: PackedNode) -> Result<Outcome<PackedCore>, Stopped> {
        self.nodes += 1;
        self.check()?;
        let is_kept = node.turns > 3 && self.has(Shortcut::Table);
        let key = is_kept.then(|| (node.set, node.turns, Lanes::from_slice(node.pool)));
        if let Some(outcome) = key.as_ref().and_then(|key| self.known.get(key)) {
            self.work += 3;
            self.worst.context.note(Shortcut::Table);
            return Ok(outcome.clone());
        }
        let kernel = self.worst.context.matrix.kernel;
        let outcome = kernel.compiled(
            #[inline(always)]
            || self.try_guesses(node),
        )?;
        if self.known.len() >= self.room {
            self.known.clear();
        }
        self.known.extend(key.map(|key| (key, outcome.clone())));
        Ok(outcome)
    }

    /// Tries each guess that no core rules out, the best splitters first, until one works or none is left.
    #[inline(always)]
    fn try_guesses(&mut self, node: PackedNode) -> Result<Outcome<PackedCore>, Stopped> {
        let PackedNode { set, pool, turns } = node;
        let mut open = Lanes::from_slice(pool);
        for (strip, open) in open.iter_mut().enumerate() {
            *open &= !self.pack.together(strip, set);
        }
        let (mut union, mut uses) = (Members(0), Vec::new());
        if let Some(shelf) = self.shelves.get(turns as usize - 1) {
            self.work += shelf.sets.len() as u64 / 16;
            for (at, &core) in shelf.sets.iter().enumerate().filter(|(_, core)| core.is_subset(set)) {
                self.work += pool.len().div_ceil(4) as u64;
                if subtract(&mut open, &shelf.together[at * pool.len()..]) {
                    union = union.or(core);
                    uses.extend(shelf.arguments[at].clone());
                }
            }
        }
        let mut splitters = Splitters::new(&self.pack, node, &self.clusters, &open);
        self.work += (5 + set.len().pow(2) * pool.len() / 16) as u64;
        let mut is_first = true;
        while let Some(lane) = splitters.take(&mut open) {
            if std::mem::take(&mut is_first)
                && let Some(peeled) = self.peel(node, lane)
            {
                self.worst.context.note(Shortcut::Peel);
                return Ok(Outcome::Refuted(self.core(node, || Cause::Peel(peeled, Vec::new()))));
            }
            let refutation = match turns {
                3 => self.inseparable_class(node, lane),
                _ => self.refuted_threat(node, lane)?,
            };
            let Some(Refutation { core, reach }) = refutation else { return Ok(Outcome::Solved) };
            if let Some(mut together) = reach.filter(|_| self.has(Shortcut::Cores)) {
                for (strip, lanes) in together.iter_mut().enumerate() {
                    *lanes &= self.pack.together(strip, core.set);
                }
                if subtract(&mut open, &together) {
                    self.worst.context.note(Shortcut::Cores);
                }
                // A core of two turns is found again sooner than it is looked up.
                if turns > 3 {
                    self.shelve(&core, turns - 1, &together);
                }
            }
            union = union.or(core.set);
            uses.extend(core.argument);
        }
        let set = if self.has(Shortcut::Shrink) { union } else { set };
        Ok(Outcome::Refuted(self.core(PackedNode { set, ..node }, || Cause::Cores(uses, Vec::new()))))
    }

    /// The most answers that the guesses before the last can peel off, if that is too few. `best`
    /// is the likeliest to show that it is not.
    #[inline(always)]
    fn peel(&mut self, PackedNode { set, pool, turns }: PackedNode, best: usize) -> Option<usize> {
        if !self.has(Shortcut::Peel) {
            return None;
        }
        let peeled = |lane| {
            let mut largest = 1;
            self.pack.classes(lane, set, 1, |class| largest = largest.max(class.len()));
            set.len() - largest
        };
        if peeled(best) * (turns as usize - 1) > set.len() {
            return None;
        }
        let mut peels = Peels::new(set.len(), turns);
        for (strip, &lanes) in pool.iter().enumerate() {
            for lane in (lanes & !self.pack.together(strip, set)).lanes() {
                self.work += 1;
                peels.add(peeled(strip * Strip::LANES + lane))?;
            }
        }
        Some(peels.total())
    }

    fn shelve(&mut self, core: &PackedCore, turns: u32, together: &[Strip]) {
        self.shelves.resize_with(self.shelves.len().max(turns as usize + 1), Shelf::default);
        let shelf = &mut self.shelves[turns as usize];
        if shelf.sets.len() >= self.room {
            *shelf = Shelf::default();
        }
        shelf.sets.push(core.set);
        shelf.arguments.push(core.argument.clone());
        shelf.together.extend_from_slice(together);
    }

    /// The set of `node` as a core, under the guesses that the path leaves.
    #[inline(always)]
    fn core(&self, PackedNode { set, turns, .. }: PackedNode, cause: impl FnOnce() -> Cause) -> PackedCore {
        let arguments = &self.worst.known.arguments;
        let argument = || {
            let (matrix, pack) = (self.worst.context.matrix, &self.pack);
            let row = |&(lane, member): &(usize, usize)| {
                matrix.row(pack.roster.guess_at(lane), pack.answer(member))
            };
            let rows = self.first_rows.iter().copied().chain(self.path.iter().map(row)).collect();
            arguments.make(pack.answers(set).into(), rows, turns, cause())
        };
        PackedCore { set, argument: arguments.are_kept().then(argument) }
    }
}

/// Clears in `lanes` the bits of `mask`, and says whether it had any.
#[inline(always)]
fn subtract(lanes: &mut [Strip], mask: &[Strip]) -> bool {
    let mut cleared = Strip::NONE;
    for (lanes, &mask) in lanes.iter_mut().zip(mask) {
        cleared |= *lanes & mask;
        *lanes &= !mask;
    }
    cleared.any()
}
