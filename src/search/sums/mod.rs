//! The search for every aim that is a sum over classes: the total, the weighted total and the lost weight.
//!
//! It is one branch and bound, and a [`CostModel`] says what the aim is. Every call has a `ceiling`. A result below the
//! ceiling is exact, and any other is only a lower bound.
//!
//! | File | Its job |
//! |---|---|
//! | this one | the cost of a position |
//! | [`expansion`] | trying all the guesses of a position |
//! | [`trial`] | the cost of one guess, as the sum of its classes |
//! | [`model`], with [`plain`], [`weighted`] and [`losses`] | the bounds that need no recursion |
//! | [`sweeps`], with [`foci`], [`sizes`] and [`batch`] | looking at all guesses at once |
//! | [`inside`] | a bound from the classes of other openers |
//! | [`extract`], [`prove`] | from a known cost to its tree, and to its proof |
//! | [`touch_up`] | a lower total for a tree of another aim |
//! | [`root`] | the books that a long run keeps at its first position |

mod batch;
mod bound;
mod dominance;
mod expansion;
mod extract;
mod foci;
mod inside;
mod losses;
mod model;
mod plain;
pub mod prove;
pub mod root;
mod sizes;
mod sweeps;
mod touch_up;
mod trial;
mod weighted;

use std::sync::OnceLock;

use bound::{Bound, Stage};
use expansion::Expansion;
use foci::Foci;
use inside::Shelf;
use losses::Losses;
use model::CostModel;
use plain::Plain;
use weighted::Weighted;

use super::capacity::most_branches;
use super::worst::Worst;
use super::{Context, Node, Plan, Shortcut, Start, Stopped, Table, Watch};
use crate::game::{IMPOSSIBLE, NO_LIMIT, Objective};
use crate::matrix::{Focus, Pool};
use crate::{parallel, tuning};

/// What the search has learned on one matrix, with a table for each cost model.
pub struct Tables {
    plain: Table<Bound>,
    weighted: Table<Bound>,
    losses: Table<Bound>,
    /// What `losses` has the costs of.
    losing: Losses,
    foci: Foci,
    shelf: Shelf,
    /// The most classes that any guess makes of all the answers, the win not counted.
    branches: OnceLock<u16>,
}

impl Tables {
    /// A search mostly fills just one of its tables, so their shares of the `memory` may overlap. Losses are counted
    /// with so many `spare` turns.
    pub fn new(memory: usize, spare: Option<u32>) -> Self {
        Self {
            plain: Table::new(memory / 2),
            weighted: Table::new(memory / 3),
            losses: Table::new(memory / 3),
            losing: Losses { spare },
            foci: Foci::new(memory / 8),
            shelf: Shelf::new(memory / 32),
            branches: OnceLock::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.plain.bytes()
            + self.weighted.bytes()
            + self.losses.bytes()
            + self.foci.bytes()
            + self.shelf.bytes()
    }
}

/// The search for one kind of cost on one matrix.
#[derive(Clone, Copy)]
pub struct Sums<'a> {
    pub context: Context<'a>,
    /// The worst-case search, which knows better whether a position can be solved at all.
    pub worst: Worst<'a>,
    model: &'a dyn CostModel,
    tables: &'a Tables,
    table: &'a Table<Bound>,
    /// Every cost is a multiple of this, and the table counts in it.
    unit: u64,
    /// The model's [spare turns](CostModel::spare), or zero.
    spare: u32,
    /// No guess makes more classes of any set than this, the win not counted.
    branches: u16,
    /// Planes built for an ancestor position, with the guesses that are worth trying on its subsets.
    focus: Option<&'a Focus>,
}

impl<'a> Sums<'a> {
    /// The search for the lost weight of `starts` if that is the `objective`, and else for their total.
    pub fn new(worst: Worst<'a>, tables: &'a Tables, objective: Objective, starts: &[Start]) -> Self {
        let (context, matrix) = (worst.context, worst.context.matrix);
        let unit = matrix.weight(starts[0].set[0]);
        let branches = if context.has(Shortcut::Capacity) { (matrix.codes() - 1) as u16 } else { u16::MAX };
        let plain = Self {
            context,
            worst,
            model: &Plain,
            tables,
            table: &tables.plain,
            unit,
            spare: 0,
            branches,
            focus: None,
        };
        match objective {
            Objective::Losses => plain.by_weight(&tables.losing, &tables.losses),
            _ if unit > 0 && starts.iter().all(|start| matrix.even_weight(&start.set) == Some(unit)) => plain,
            _ => plain.weighted(),
        }
    }

    /// The search for the total of answers that each weigh one.
    fn plain(self) -> Self {
        Self { model: &Plain, table: &self.tables.plain, unit: 1, spare: 0, ..self }
    }

    /// The search for the weighted total.
    fn weighted(self) -> Self {
        self.by_weight(&Weighted, &self.tables.weighted)
    }

    /// Surveys by weight do not count classes, so one count for the whole matrix serves all its positions.
    fn by_weight(self, model: &'a dyn CostModel, table: &'a Table<Bound>) -> Self {
        let matrix = self.context.matrix;
        let count = || {
            let all = Node { set: &matrix.all(), pool: &Pool::Free, turns: NO_LIMIT };
            let most =
                self.context.has(Shortcut::Capacity).then(|| most_branches(matrix, all, u16::MAX.into()));
            most.flatten().map_or(u16::MAX, |most| most as u16)
        };
        Self {
            model,
            table,
            unit: 1,
            spare: model.spare().unwrap_or(0),
            branches: *parallel::found_once(&self.tables.branches, count),
            ..self
        }
    }

    pub fn with_watch(self, watch: &'a Watch) -> Self {
        Self { context: Context { watch, ..self.context }, worst: self.worst.with_watch(watch), ..self }
    }

    /// Whether the cost is the weight of the lost games, and not a total of guesses.
    pub fn counts_losses(&self) -> bool {
        self.model.objective() == Objective::Losses
    }

    /// Whether games go on past their turns, so that every cost is finite.
    pub fn plays_on(&self) -> bool {
        self.counts_losses() && self.model.spare().is_none()
    }

    /// Those of `turns` in which a win is in time.
    #[inline]
    pub fn timely(&self, turns: u32) -> u32 {
        turns.saturating_sub(self.spare)
    }

    /// What `plan` costs at a position with so many `turns`.
    pub fn cost_of(&self, plan: &Plan, turns: u32) -> u64 {
        let game = &self.context.matrix.game;
        if self.counts_losses() {
            plan.lost_weight(game, self.timely(turns))
        } else {
            plan.weighted_total(game)
        }
    }

    /// The least cost of `node`.
    pub fn solve(&self, node: Node, ceiling: u64) -> Result<u64, Stopped> {
        Ok(self.improve(node, self.first_look(node), ceiling)?.lower)
    }

    /// A bound on `node` that takes no time.
    pub fn counted(&self, node: Node) -> u64 {
        self.first_look(node).lower
    }

    /// A bound on `node` from one look at all the guesses.
    pub fn survey(&self, node: Node) -> Result<u64, Stopped> {
        Ok(self.surveyed(node, self.first_look(node), IMPOSSIBLE)?.lower)
    }

    fn first_look(&self, node: Node) -> Bound {
        let bound = self.model.count(self, node.set, node.turns, self.branches);
        if node.set.len() <= tuning::FIRST_LOOK_ANSWERS { self.by_candidates(node, bound) } else { bound }
    }

    /// Improves `bound` by trying only the candidates of `node`.
    #[inline]
    fn by_candidates(&self, node: Node, bound: Bound) -> Bound {
        if bound.is_exact() || !self.context.has(Shortcut::ByCandidates) {
            return bound;
        }
        self.context.note(Shortcut::ByCandidates);
        self.model.by_candidates(self, node, bound)
    }

    /// Improves `bound` by the table, and then by a survey, unless it reaches `enough` without.
    fn surveyed(&self, node: Node, bound: Bound, enough: u64) -> Result<Bound, Stopped> {
        let bound = if bound.is_settled(enough) { bound } else { self.recall(node, bound) };
        if bound.stage >= Stage::Surveyed || bound.lower >= enough {
            return Ok(bound);
        }
        self.context.watch.node()?;
        self.model.survey(self, node, bound, enough).inspect(|&bound| self.remember(node, bound))
    }

    /// Improves `bound` until it is exact or reaches `ceiling`.
    fn improve(&self, node: Node, bound: Bound, ceiling: u64) -> Result<Bound, Stopped> {
        let bound = self.surveyed(node, bound, ceiling)?;
        if bound.is_settled(ceiling) {
            return Ok(bound);
        }
        let bound = self.inside(node, ceiling)?.map_or(bound, |inside| bound.at_least(inside.lower()));
        if bound.lower >= ceiling {
            self.remember(node, bound);
            return Ok(bound);
        }
        self.context.watch.node()?;
        // Each guess is refuted against a cost that another guess here achieves, or against the ceiling.
        let best = match self.model.is_hopeless(self, node)? {
            true => IMPOSSIBLE,
            false => Expansion::new(*self, node, bound.branches).least_cost(bound, ceiling)?,
        };
        let bound =
            if best < ceiling || best == IMPOSSIBLE { bound.exactly(best) } else { bound.at_least(ceiling) };
        self.remember(node, bound);
        Ok(bound)
    }

    /// What the table knows about `node`.
    #[inline]
    fn known(&self, node: Node) -> Option<Bound> {
        let known = self.table.get(node.with_turns(self.timely(node.turns)))?;
        self.context.note(Shortcut::Table);
        Some(Bound { lower: known.lower.saturating_mul(self.unit), ..known })
    }

    #[inline]
    fn recall(&self, node: Node, bound: Bound) -> Bound {
        self.known(node).map_or(bound, |known| bound.and(known))
    }

    /// The key has the timely turns, which tell the others only while some are left.
    fn remember(&self, node: Node, bound: Bound) {
        let node = node.with_turns(self.timely(node.turns));
        if self.context.has(Shortcut::Table) && node.turns > 0 {
            let lower = if bound.lower == IMPOSSIBLE { IMPOSSIBLE } else { bound.lower.div_ceil(self.unit) };
            self.table.put(node, Bound { lower, ..bound }, Bound::and);
        }
    }
}
