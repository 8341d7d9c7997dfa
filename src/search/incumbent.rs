//! The best tree so far for one puzzle. Everything offers to it, it takes only what is better, and results are read from it.

use std::sync::atomic::AtomicUsize;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::{Branch, Event, Plan, Watch};
use crate::game::{Guess, Objective, Puzzle};
use crate::tree::Tree;

/// How a strategy was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// It plays by a one-step score.
    Score,
    /// The caller gave it, as a strategy, a tree to start from or a checkpoint.
    Given,
    /// Parts of an earlier one have been replaced by better ones.
    Repair,
    /// The exact search found it, which alone does not make it the best.
    Search,
    /// The exact search found it for the opening book that comes with the crate.
    Book,
    /// The time was too short even for a score, so some of its guesses were tried on a sample alone.
    Sample,
}

/// What plans are compared by, in this order. Less is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// The weight of the games that pass the limit.
    pub lost: u64,
    /// Whether any game does, even one that weighs nothing.
    pub overruns: bool,
    /// The weight of the games that need the spare guesses, if there are any and that is minimised; and else zero.
    pub late: u64,
    /// The longest game if that is minimised, and else zero.
    depth: u32,
    /// The weighted total.
    pub total: u64,
}

#[derive(Clone)]
struct Entry {
    merit: Merit,
    plan: Plan,
    method: Method,
}

/// It has a plan for each branch of the forced guesses, and needs no matrix.
pub struct Incumbent {
    puzzle: Puzzle,
    minimises_depth: bool,
    /// Whether it minimises the games that need spare guesses.
    minimises_late: bool,
    branches: Vec<Branch>,
    entries: Vec<Mutex<Option<Entry>>>,
    /// How many of the one-step scores have made their offers.
    pub(super) scores_played: AtomicUsize,
}

impl Incumbent {
    pub fn new(puzzle: &Puzzle, objective: Objective) -> Self {
        Self::of(puzzle, objective, Branch::all(puzzle))
    }

    /// An incumbent for only some `branches` of `puzzle`.
    pub fn of(puzzle: &Puzzle, objective: Objective, branches: Vec<Branch>) -> Self {
        Self {
            puzzle: puzzle.clone(),
            minimises_depth: objective.is_by_depth(),
            minimises_late: objective == Objective::Losses && puzzle.spare.is_some(),
            entries: branches.iter().map(|_| Mutex::new(None)).collect(),
            branches,
            scores_played: AtomicUsize::new(0),
        }
    }

    pub fn is_for(&self, puzzle: &Puzzle, objective: Objective) -> bool {
        let own = Self::of(puzzle, objective, Vec::new());
        (self.minimises_depth, self.minimises_late, &self.puzzle)
            == (own.minimises_depth, own.minimises_late, puzzle)
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The number of candidates.
    pub fn answers(&self) -> usize {
        self.branches.iter().map(|branch| branch.candidates.len()).sum()
    }

    /// The guesses that the limit leaves, the forced ones included.
    pub fn turns(&self) -> u32 {
        self.puzzle.turns()
    }

    fn entry_of(&self, at: usize, plan: Plan, method: Method) -> Entry {
        let (game, turns) =
            (&self.puzzle.game, self.turns().saturating_sub(self.branches[at].rows.len() as u32));
        let overruns = plan.depth > turns;
        let merit = Merit {
            lost: plan.lost_weight(game, turns),
            overruns,
            late: self
                .puzzle
                .spare
                .filter(|_| self.minimises_late)
                .map_or(0, |spare| plan.lost_weight(game, turns.saturating_sub(spare))),
            depth: if self.minimises_depth { plan.depth } else { 0 },
            total: plan.weighted_total(game),
        };
        Entry { merit, plan, method }
    }

    /// Keeps `plan` for the branch of this number, if it is better than the present one.
    pub fn offer(&self, at: usize, plan: Plan, method: Method) {
        let (offered, kept) = (self.entry_of(at, plan, method), &mut *self.entries[at].lock());
        if kept.as_ref().is_none_or(|kept| offered.merit < kept.merit) {
            *kept = Some(offered);
        }
    }

    /// Offers each branch its part of `tree`, which is complete and has been checked.
    pub fn offer_tree(&self, tree: &Tree, method: Method) {
        let games: ahash::AHashMap<Guess, &[Guess]> =
            tree.games().map(|game| (game[game.len() - 1], game)).collect();
        for (at, Branch { rows, candidates }) in self.branches.iter().enumerate() {
            let rest = |answer| games.get(answer)?.get(rows.len()..).filter(|rest| !rest.is_empty());
            if let Some(games) = candidates.iter().map(rest).collect::<Option<Vec<_>>>() {
                self.offer(at, Plan::of_games(&self.puzzle.game, &games), method);
            }
        }
    }

    /// Takes a `plan` that is proven optimal, in place of any that is as good. Every finished run ends on the same one.
    pub fn settle_on(&self, at: usize, plan: Plan) {
        *self.entries[at].lock() = Some(self.entry_of(at, plan, Method::Search));
    }

    /// Some turns and a weight, such that a plan for this branch is refused if it loses more than that weight in those turns.
    pub(super) fn tolerance(&self, at: usize) -> (u32, u64) {
        let turns = self.turns().saturating_sub(self.branches[at].rows.len() as u32);
        match self.entries[at].lock().as_ref().map(|entry| entry.merit) {
            Some(Merit { overruns: false, depth, .. }) if self.minimises_depth => (depth, 0),
            merit => (turns, merit.map_or(u64::MAX, |merit| merit.lost)),
        }
    }

    /// Whether each branch has had an offer.
    pub fn has_tree(&self) -> bool {
        self.entries.iter().all(|entry| entry.lock().is_some())
    }

    /// A branch that has had no offer is played on a sample.
    fn entry(&self, at: usize) -> Entry {
        let sampled = || Plan::sampled(&self.puzzle.game, &self.branches[at].candidates);
        self.entries[at].lock().get_or_insert_with(|| self.entry_of(at, sampled(), Method::Sample)).clone()
    }

    pub fn plan(&self, at: usize) -> Plan {
        self.entry(at).plan
    }

    pub fn merit(&self, at: usize) -> Merit {
        self.entry(at).merit
    }

    /// Whether it has a tree, and that wins every game within the limit.
    pub fn fits(&self) -> bool {
        self.entries.iter().all(|entry| entry.lock().as_ref().is_some_and(|entry| !entry.merit.overruns))
    }

    /// The guesses of its longest game.
    pub fn depth(&self) -> u32 {
        let depth = |(at, branch): (usize, &Branch)| branch.rows.len() as u32 + self.plan(at).depth;
        self.branches.iter().enumerate().map(depth).max().unwrap_or(0)
    }

    /// The last method, in the order of [`Method`], that any branch has.
    pub fn method(&self) -> Method {
        (0..self.branches.len()).map(|at| self.entry(at).method).max().unwrap_or(Method::Search)
    }

    /// Its tree, which may pass the limit.
    pub fn tree(&self) -> Tree {
        let mut games = Vec::new();
        for (at, branch) in self.branches.iter().enumerate() {
            self.plan(at).unfold(&mut branch.rows.iter().map(|row| row.guess).collect(), &mut games);
        }
        Tree::new(&self.puzzle, games)
    }

    /// Its tree, if that is a strategy for `objective`. Only one for the fewest losses may pass the limit.
    pub fn tree_for(&self, objective: Objective) -> Option<Tree> {
        Some(self.tree().aiming_at(objective)).filter(|tree| tree.plays_on || self.fits())
    }

    /// Tells `watch` of its tree, which has this `value`.
    pub fn report(&self, watch: &Watch, value: u64) {
        let opener = self.branches[0].rows.first().map_or_else(|| self.plan(0).guess, |row| row.guess);
        watch.report(Event::Best { guess: self.puzzle.game.name(opener).to_owned(), value });
    }
}
