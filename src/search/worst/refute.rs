//! The exhaustive search: can this set be solved in so many turns?
//!
//! It learns from each no, as a SAT solver does. A failure comes with a core, a subset that cannot
//! be solved either, and one core rules out at a stroke every guess that leaves it in one class.

use std::cmp::Reverse;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Worst;
use super::cores::{Cause, Core};
use crate::game::Guess;
use crate::matrix::{Answer, Bitset, Board, Partition, Pool};
use crate::search::capacity::{capacity, most_branches};
use crate::search::{Node, Stopped, in_parallel, order};

/// A core if the position cannot be solved, `None` if it can.
pub type Refutation = Result<Option<Arc<Core>>, Stopped>;

impl Worst<'_> {
    /// Decides `node`, which has at least two turns.
    pub fn refute(&self, node: Node) -> Refutation {
        let (board, pruning) = (self.context.board, self.context.pruning);
        // 1. Candidates are always legal, so they can be guessed one by one.
        if node.set.len() <= node.turns as usize {
            return Ok(None);
        }
        self.context.watch.node()?;
        if node.turns == 2 {
            return Ok(self.refute_in_two(node));
        }

        // 2. The answer may be known already.
        if pruning.table && self.known.solvable.get(node).is_some() {
            return Ok(None);
        }
        let members = board.bitset(node.set);
        if let Some(core) = self.known_core(node, &members) {
            return Ok(Some(core));
        }

        // 3. If a trap inside the set cannot be solved, neither can the set.
        for trap in self.known.traps.within(node.set, &members, hard_size(node.turns)) {
            if trap.len() < node.set.len()
                && let Some(core) = self.refute(Node { set: &trap, ..node })?
            {
                return Ok(Some(core));
            }
        }

        // 4. Count, and failing that try the guesses.
        let core = match self.over_capacity(node) {
            None => self.try_guesses(node, &members)?,
            core => core,
        };
        match &core {
            Some(core) => self.learn(core),
            None if pruning.table => self.known.solvable.put(node, (), |(), ()| ()),
            None => {}
        }
        Ok(core)
    }

    /// With two turns, the first guess must tell all the answers apart.
    fn refute_in_two(&self, node: Node) -> Option<Arc<Core>> {
        let (board, pruning) = (self.context.board, self.context.pruning);
        if node.set.len() <= 6 && board.separating_candidate(node.set).is_some() {
            return None;
        }
        // A core for every guess holds in every pool, so it is the better one to learn.
        let relaxed = (pruning.relax && !node.pool.is_free()).then_some(&Pool::Free);
        let blocked = |pool| Some((board.separate(node.set, board.lanes(pool)).err()?, pool));
        let own = blocked(node.pool)?;
        let (subset, pool) = relaxed.and_then(blocked).unwrap_or(own);
        let set = if pruning.shrink { subset } else { node.set.to_vec() };
        let core = Core::new(set, pool, 2, Cause::Cores(Vec::new()));
        self.learn(&core);
        Some(core)
    }

    fn learn(&self, core: &Arc<Core>) {
        if self.context.pruning.cores {
            self.known.cores.add(self.context.board, core);
        }
    }

    fn known_core(&self, node: Node, members: &Bitset) -> Option<Arc<Core>> {
        let mut found = None;
        self.known.cores.inside(node, members, |core| found.replace(core.clone()).is_some());
        found
    }

    fn over_capacity(&self, node: Node) -> Option<Arc<Core>> {
        let fits = |&branches: &usize| capacity(branches, node.turns) >= node.set.len();
        let too_few = (1..).find(fits).filter(|_| self.context.pruning.capacity)? - 1;
        let branches = most_branches(self.context.board, node, too_few)?;
        let set = node.set[..=capacity(branches, node.turns)].to_vec();
        Some(Core::new(set, node.pool, node.turns, Cause::Capacity(branches)))
    }

    /// Tries each guess that no core rules out, until one works or none is left.
    fn try_guesses(&self, node: Node, members: &Bitset) -> Refutation {
        let board = self.context.board;
        let mut open = Open::new(board, node);
        self.known.cores.inside(Node { turns: node.turns - 1, ..node }, members, |core| {
            open.rule_out(core);
            true
        });
        let open = Mutex::new(open);
        in_parallel(node.turns >= 4 && node.set.len() >= 200, || {
            loop {
                let Some(guess) = open.lock().next_guess() else { return Ok(()) };
                let partition = board.partition(guess, node.set);
                match self.refute_after(node, guess, &partition)? {
                    Some(core) => open.lock().failed(&core),
                    None => open.lock().solved = true,
                }
            }
        })?;
        let open = open.into_inner();
        Ok((!open.solved).then(|| open.into_core(self.context.pruning.shrink)))
    }

    /// A core among the classes that `guess` leaves, the likeliest first.
    pub(super) fn refute_after(&self, node: Node, guess: Guess, partition: &Partition) -> Refutation {
        let turns = node.turns - 1;
        for set in partition.larger_than(turns as usize) {
            let pool = &self.context.board.pool_after(node.pool, guess, set[0]);
            if let Some(core) = self.refute(Node { set, pool, turns })? {
                return Ok(Some(core));
            }
        }
        Ok(None)
    }
}

/// Traps up to this size are nearly always solvable in `turns`.
fn hard_size(turns: u32) -> usize {
    2 * turns as usize
}

/// The guesses at a node that have not been ruled out, and the cores that ruled out the rest.
struct Open<'a> {
    board: &'a Board,
    node: Node<'a>,
    lanes: Bitset,
    /// The guesses that split the set.
    useful: Bitset,
    /// Cores that hold for the node's whole pool.
    general: Vec<Arc<Core>>,
    /// Cores that hold only for the guesses left legal by the guess that found them.
    special: Vec<Arc<Core>>,
    promising: Vec<Guess>,
    tried: usize,
    solved: bool,
}

impl<'a> Open<'a> {
    fn new(board: &'a Board, node: Node<'a>) -> Self {
        // A guess that splits nothing only wastes a turn.
        let mut lanes = board.lanes(node.pool).clone();
        lanes -= &board.together(node.set);
        let (general, special, promising) = Default::default();
        Self {
            board,
            node,
            useful: lanes.clone(),
            lanes,
            general,
            special,
            promising,
            tried: 0,
            solved: false,
        }
    }

    /// A guess that leaves a core in one class leaves it with one turn fewer, which is too few.
    fn rule_out(&mut self, core: &Arc<Core>) {
        self.lanes -= core.together(self.board);
        self.general.push(core.clone());
    }

    fn failed(&mut self, core: &Arc<Core>) {
        if core.pool.covers(self.node.pool) { self.rule_out(core) } else { self.special.push(core.clone()) }
    }

    fn next_guess(&mut self) -> Option<Guess> {
        let board = self.board;
        if self.solved {
            return None;
        }
        if self.tried == 0 && self.node.set.len() <= tune("RANKN", 100) {
            self.promising =
                order::ranked(board, self.node.set, &self.lanes).take(tune("RANKK", 8)).collect();
            self.promising.reverse();
        }
        self.tried += 1;
        let promising = std::iter::from_fn(|| self.promising.pop()).filter_map(|guess| board.lane_of(guess));
        let lanes = &self.lanes;
        let lane = if self.node.turns as usize >= tune("REV", 9) {
            promising.filter(|&lane| lanes.contains(lane)).next().or_else(|| lanes.iter().last())?
        } else {
            promising.filter(|&lane| lanes.contains(lane)).chain(lanes.iter()).next()?
        };
        self.lanes.remove(lane);
        Some(board.guess_at(lane))
    }

    /// Every guess has failed on some core, so the union of those cores is a core too.
    fn into_core(mut self, shrink: bool) -> Arc<Core> {
        let (board, node) = (self.board, self.node);
        if !shrink {
            self.general.append(&mut self.special);
            return Core::new(node.set.to_vec(), node.pool, node.turns, Cause::Cores(self.general));
        }
        let mut union = board.bitset(&[]);
        let mut needed = self.special;
        needed.sort_by_key(Arc::as_ptr);
        needed.dedup_by_key(|core| Arc::as_ptr(core));
        self.general.sort_by_cached_key(|core| Reverse(core.together(board).len()));
        for core in self.general {
            if core.together(board).intersects(&self.useful) {
                self.useful -= core.together(board);
                needed.push(core);
            }
        }
        needed.iter().flat_map(|core| &core.set).for_each(|answer| union.insert(answer.index()));
        let set = union.iter().map(|column| Answer(column as u16)).collect();
        Core::new(set, node.pool, node.turns, Cause::Cores(needed))
    }
}

pub fn tune(name: &'static str, default: usize) -> usize {
    static V: std::sync::LazyLock<Vec<(String, usize)>> = std::sync::LazyLock::new(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("T_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    V.iter().find(|(k, _)| k == name).map_or(default, |v| v.1)
}
