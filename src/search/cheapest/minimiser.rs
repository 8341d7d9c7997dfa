//! The two recursions behind one face, on which every cost is a weight.

use crate::error::Result;
use crate::game::{Guess, Objective};
use crate::matrix::Answer;
use crate::proof::Lemma;
use crate::search::average::{self, Average, IMPOSSIBLE};
use crate::search::lemmas::Prover;
use crate::search::weighted::{self, ENDLESS, Goal, Weigher};
use crate::search::{Context, Node, Plan, Start, Stopped, Watch, order};

/// The search for some cost. With a `ceiling`, a result below it is exact, and any other is a lower bound.
#[derive(Clone, Copy)]
pub enum Minimiser<'a> {
    /// The total of answers that all have this weight, which is not zero.
    Even(Average<'a>, u64),
    Weighted(Weigher<'a>),
}

/// A plain total as a cost.
fn weighed(total: u32, weight: u64) -> u64 {
    if total == IMPOSSIBLE { ENDLESS } else { weight * u64::from(total) }
}

/// The least plain total that reaches `cost`.
fn plain(cost: u64, weight: u64) -> u32 {
    if cost == ENDLESS { IMPOSSIBLE } else { cost.div_ceil(weight).try_into().unwrap_or(IMPOSSIBLE) }
}

impl<'a> Minimiser<'a> {
    pub fn context(&self) -> Context<'a> {
        match self {
            Self::Even(search, _) => search.context,
            Self::Weighted(search) => search.context,
        }
    }

    pub fn with_watch(self, watch: &'a Watch) -> Self {
        match self {
            Self::Even(search, weight) => Self::Even(search.with_watch(watch), weight),
            Self::Weighted(search) => {
                let average @ Average { context, worst, .. } = search.average.with_watch(watch);
                Self::Weighted(Weigher { context, average, worst, ..search })
            }
        }
    }

    pub fn counts_losses(&self) -> bool {
        matches!(self, Self::Weighted(Weigher { goal: Goal::Losses, .. }))
    }

    pub fn objective(&self) -> Objective {
        if self.counts_losses() { Objective::Losses } else { Objective::Average }
    }

    /// The ceiling for openers once `best` has been reached. Few tie for a total, and they are all solved. Thousands
    /// can tie for a loss.
    pub fn ceiling_after(&self, best: u64) -> u64 {
        best.saturating_add(u64::from(!self.counts_losses()))
    }

    /// Is each opener of `node` so dear that a record of them is worth keeping?
    pub fn keeps_record(&self, node: Node) -> bool {
        node.set.len() >= self.context().tuning.recorded_answers && (node.turns > 2 || !self.counts_losses())
    }

    /// What `plan` costs at a position with so many `turns`.
    pub fn cost_of(&self, plan: &Plan, turns: u32) -> u64 {
        let game = &self.context().matrix.game;
        match *self {
            Self::Even(_, weight) => weighed(plan.total, weight),
            _ if self.counts_losses() => plan.cost(game, &|turn| u64::from(turn > turns)),
            _ => plan.cost(game, &u64::from),
        }
    }

    /// What the forced guesses that lead to `start` cost.
    pub fn forced(&self, start: &Start) -> u64 {
        if self.counts_losses() {
            0
        } else {
            self.context().matrix.load(&start.set).total * start.rows.len() as u64
        }
    }

    /// A bound that takes no time.
    pub fn counted(&self, node: Node) -> u64 {
        match *self {
            Self::Even(search, weight) => weighed(search.first_look(node).lower, weight),
            Self::Weighted(search) => search.count(node.set, node.turns).lower,
        }
    }

    /// A bound from one look at all the guesses.
    pub fn survey(&self, node: Node) -> Result<u64, Stopped> {
        Ok(match *self {
            Self::Even(search, weight) => {
                weighed(search.survey(node, search.first_look(node), IMPOSSIBLE).lower, weight)
            }
            Self::Weighted(search) => {
                search.surveyed(node, search.count(node.set, node.turns), ENDLESS)?.lower
            }
        })
    }

    pub fn solve(&self, node: Node, ceiling: u64) -> Result<u64, Stopped> {
        Ok(match *self {
            Self::Even(search, weight) => weighed(search.solve(node, plain(ceiling, weight))?.lower, weight),
            Self::Weighted(search) => search.solve(node, ceiling)?.lower,
        })
    }

    /// An optimal plan for `node`, if its least cost is below `ceiling`.
    pub fn plan(&self, node: Node, ceiling: u64) -> Result<Option<Plan>, Stopped> {
        match *self {
            Self::Even(search, weight) => search.plan(node, plain(ceiling, weight)),
            Self::Weighted(search) => search.plan(node, ceiling),
        }
    }

    /// A plan that opens with the first of `guesses` to achieve `cost`, than which none is less.
    pub fn plan_among(&self, node: Node, cost: u64, guesses: &[Guess]) -> Result<Option<Plan>, Stopped> {
        match *self {
            Self::Even(search, weight) => {
                search.plan_among(node, plain(cost, weight), guesses.iter().copied())
            }
            Self::Weighted(search) => search.plan_among(node, cost, guesses.iter().copied()),
        }
    }

    /// Puts the most promising of `guesses` first.
    pub fn sort(&self, set: &[Answer], guesses: &mut [Guess]) {
        match self {
            Self::Even(search, _) => order::sort_by_estimate(search.context.matrix, set, guesses),
            Self::Weighted(search) => search.sort_by_estimate(set, guesses),
        }
    }

    pub fn choices(&'a self, node: Node<'a>) -> Choices<'a> {
        match self {
            Self::Even(search, weight) => {
                let legal = search.context.matrix.lanes(node.pool).clone();
                Choices::Even(search.site(node).with_heirs(legal).into(), *weight)
            }
            Self::Weighted(search) => {
                Choices::Weighted(search, node, weighted::Site::at(search, node).into())
            }
        }
    }

    /// Lemmas to show that each start costs at least its one of `costs`, and those that say so.
    pub fn prove(&self, starts: &[Start], turns: u32, costs: &[u64]) -> Result<(Vec<Lemma>, Vec<usize>)> {
        let prover = Prover::new(self.context());
        let is_counted = |start: &Start| start.set.len() <= 2 || start.node(turns).turns < 2;
        let open = starts.iter().zip(costs).filter(|&(start, &cost)| cost > 0 && !is_counted(start));
        let root = open.map(|(start, &cost)| prover.claim(start, turns, cost)).collect();
        prover.prove(root, &|case| match *self {
            Self::Even(search, weight) => search.argue(case, weight),
            Self::Weighted(search) => search.argue(case),
        })
    }
}

/// The guesses at one position.
pub enum Choices<'a> {
    Even(Box<average::Site<'a>>, u64),
    Weighted(&'a Weigher<'a>, Node<'a>, Box<weighted::Site>),
}

impl Choices<'_> {
    /// Those that split the set and might cost less than `ceiling`, each after a first bound.
    pub fn below(&self, ceiling: u64) -> Vec<(u64, Guess)> {
        match *self {
            Self::Even(ref site, weight) => {
                let listed = site.search.bounded_in(site.node, site.branches, 0..plain(ceiling, weight));
                listed.into_iter().map(|(total, guess)| (weighed(total, weight), guess)).collect()
            }
            Self::Weighted(search, node, _) => search.bounded_in(node, 0..ceiling),
        }
    }

    /// The least cost after `guess`.
    pub fn after(&self, guess: Guess, ceiling: u64) -> Result<u64, Stopped> {
        match *self {
            Self::Even(ref site, weight) => {
                Ok(weighed(site.total_after(guess, plain(ceiling, weight))?, weight))
            }
            Self::Weighted(search, node, ref site) => search.after(node, guess, ceiling, site),
        }
    }

    /// Can their classes be surveyed [in bulk](crate::search::bulk)?
    pub fn have_bulk(&self) -> bool {
        match *self {
            Self::Even(ref site, _) => site.node.turns > 3,
            Self::Weighted(search, node, _) => search.has_bulk(node),
        }
    }

    /// A bound on the cost after `guess`, and the classes whose surveys are likely to lift it to `ceiling`.
    pub fn wanted(&self, guess: Guess, ceiling: u64) -> Result<(u64, Vec<Vec<Answer>>), Stopped> {
        match *self {
            Self::Even(ref site, weight) => {
                let (total, sets) = site.wanted(guess, plain(ceiling, weight))?;
                Ok((weighed(total, weight), sets))
            }
            Self::Weighted(search, node, _) => Ok(search.wanted(node, guess, ceiling)),
        }
    }

    /// Surveys such classes, and says whether there were enough to be worth it.
    pub fn survey_in_bulk(&self, sets: &[Vec<Answer>]) -> Result<bool, Stopped> {
        match *self {
            Self::Even(ref site, _) => site.search.survey_in_bulk(site.node, sets),
            Self::Weighted(search, node, _) => search.survey_in_bulk(node, sets),
        }
    }
}
