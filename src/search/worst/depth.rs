//! One depth of a whole puzzle: a tree within it, or the reason that there is none.
//!
//! The work can be cut short and taken up again at any point, since every opener that has been
//! decided stays so. The same record goes into checkpoints, and is what shards divide.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::budget::ANY_WORK;
use super::open::{Goal, Open};
use super::{Core, Ledger, Worst};
use crate::game::Guess;
use crate::matrix::Pool;
use crate::parallel;
use crate::search::{Context, Event, Node, Plan, Shard, Shortcut, Start, Stopped};

/// Why there is no tree of some depth: the start that fails, and its core.
#[derive(Clone, Default)]
pub struct Failure {
    pub(super) start: usize,
    pub(super) turns: u32,
    pub(super) evidence: Evidence,
}

impl Failure {
    /// Whether the failure comes with all that a proof needs.
    pub(super) fn is_provable(&self) -> bool {
        match &self.evidence {
            Evidence::Obvious => true,
            Evidence::Core(core) => core.argument.is_some(),
            Evidence::Recorded => false,
        }
    }
}

#[derive(Clone, Default)]
pub(super) enum Evidence {
    /// There are more answers than turns, and at most one turn.
    #[default]
    Obvious,
    Core(Arc<Core>),
    /// Earlier runs refuted some of the openers, and their cores are gone.
    Recorded,
}

pub enum Settled {
    /// A plan for each start.
    Found(Vec<Plan>),
    Refuted(Failure),
}

/// How the search of one start ended.
#[derive(Clone)]
pub(super) enum Finding {
    Found(Plan),
    /// This opener is the first that works.
    Opens(Guess),
    Refuted(Evidence),
}

/// Is called after each trial of an opener, with a function that makes the record of those decided so far.
pub(super) type Listener<'a> = &'a (dyn Fn(&dyn Fn() -> Ledger) + Sync);

pub(super) struct Depth<'a> {
    context: Context<'a>,
    starts: &'a [Start],
    turns: u32,
    earlier: &'a Ledger,
    shard: Option<Shard>,
    states: Vec<StartState<'a>>,
}

/// How far the search of one start has got.
#[derive(Default)]
struct StartState<'a> {
    /// Present once the shortcuts have failed, and the openers have to be tried.
    open: OnceLock<Mutex<Open<'a>>>,
    finding: Mutex<Option<Finding>>,
}

impl<'a> Depth<'a> {
    pub fn new(
        context: Context<'a>,
        starts: &'a [Start],
        turns: u32,
        earlier: &'a Ledger,
        shard: Option<Shard>,
    ) -> Self {
        let states = starts.iter().map(|_| StartState::default()).collect();
        Self { context, starts, turns, earlier, shard, states }
    }

    /// Decides all starts, and then reads off their plans.
    pub fn settle(&self, search: Worst, listener: Listener) -> Result<Settled, Stopped> {
        let failure = |start, evidence| Settled::Refuted(Failure { start, turns: self.turns, evidence });
        if let Some(start) = (0..self.starts.len()).find(|&at| is_hopeless(self.node(at))) {
            return Ok(failure(start, Evidence::Obvious));
        }
        search.clusters();
        // One start that fails is enough, and it may be far cheaper than those before it.
        let takes_turns = self.starts.len() > 1 && self.context.has(Shortcut::Postpone);
        let mut allowance = if takes_turns { 1000 * self.context.tuning.least_work } else { ANY_WORK };
        while self.states.iter().any(|state| state.finding.lock().is_none()) {
            let end = parallel::find_first(self.starts.len(), |at| {
                match search.attempt(allowance, |search| self.finding(search, at, listener)) {
                    Ok(attempt) => matches!(attempt.result, Some(Finding::Refuted(_))).then_some(Ok(())),
                    Err(Stopped) => Some(Err(Stopped)),
                }
            });
            if end.transpose()?.is_some() {
                break;
            }
            allowance = allowance.saturating_mul(4);
        }
        for (at, state) in self.states.iter().enumerate() {
            if let Some(Finding::Refuted(evidence)) = &*state.finding.lock() {
                return Ok(failure(at, evidence.clone()));
            }
        }
        let plan = |at: usize| {
            let plan = match self.finding(search, at, listener)? {
                Finding::Found(plan) => plan,
                Finding::Opens(guess) => search.plan_after(self.node(at), guess)?,
                Finding::Refuted(_) => unreachable!("no start has failed"),
            };
            *self.states[at].finding.lock() = Some(Finding::Found(plan.clone()));
            Ok(plan)
        };
        parallel::try_numbers(true, self.states.len(), &plan).map(Settled::Found)
    }

    fn node(&self, at: usize) -> Node<'a> {
        self.starts[at].node(self.turns)
    }

    /// Decides one start. A shard speaks only of its own openers, unless a shortcut settles all.
    pub fn finding(&self, search: Worst, at: usize, listener: Listener) -> Result<Finding, Stopped> {
        let known = self.states[at].finding.lock().clone();
        let finding = known.map_or_else(|| self.search(search, at, listener), Ok)?;
        *self.states[at].finding.lock() = Some(finding.clone());
        Ok(finding)
    }

    fn search(&self, search: Worst, at: usize, listener: Listener) -> Result<Finding, Stopped> {
        let (node, state) = (self.node(at), &self.states[at]);
        if is_hopeless(node) {
            return Ok(Finding::Refuted(Evidence::Obvious));
        }
        // Where evasion applies it is far quicker than the openers are, so it is tried again with each larger budget.
        let work = (search.allowance() / 4 * 3).min(16 * self.context.tuning.round_work);
        if let Some(core) = search.evasive(node, work)? {
            return Ok(Finding::Refuted(Evidence::Core(core)));
        }
        // A run that recorded openers has been through the shortcuts already.
        let earlier = self.earlier.0.get(&(self.turns, at));
        if state.open.get().is_none() && (earlier.is_none() || node.set.len() <= 2) {
            if let Some(core) = search.quick_core(node)? {
                return Ok(Finding::Refuted(Evidence::Core(core)));
            }
            if let Some(plan) = search.quick_plan(node)? {
                return Ok(Finding::Found(plan));
            }
        }
        let open = state.open.get_or_init(|| {
            let mut open = Open::new(self.context, node, Goal::First);
            self.shard.inspect(|shard| open.retain(|guess| shard.holds(guess)));
            earlier.inspect(|decided| open.adopt(decided));
            Mutex::new(open)
        });
        let report = |open: &Open| {
            self.context.watch.report(Event::Left(open.len()));
            listener(&|| Ledger([((self.turns, at), open.decided())].into()));
        };
        search.rule_out_by_known_cores(&mut open.lock());
        search.try_guesses(node, open, &report)?;
        let open = open.lock();
        Ok(match open.solved() {
            Some(guess) => Finding::Opens(guess),
            None if earlier.is_some() || self.shard.is_some() => Finding::Refuted(Evidence::Recorded),
            None => {
                let core = search.union_of_cores(&open);
                search.learn(node, &core);
                Finding::Refuted(Evidence::Core(core))
            }
        })
    }

    /// The openers that have been decided so far.
    pub fn ledger(&self) -> Ledger {
        let opens = self.states.iter().enumerate().filter_map(|(at, state)| Some((at, state.open.get()?)));
        Ledger(opens.map(|(at, open)| ((self.turns, at), open.lock().decided())).collect())
    }
}

fn is_hopeless(node: Node) -> bool {
    node.set.len().min(2) > node.turns as usize
}

impl Worst<'_> {
    /// A plan for each of `starts` within `turns`, or the reason that there is none.
    pub fn settle(&self, starts: &[Start], turns: u32) -> Result<Settled, Stopped> {
        Depth::new(self.context, starts, turns, &Ledger::default(), None).settle(*self, &|_| ())
    }

    /// Greedy plans for `starts` if they all fit `turns`, and otherwise what [`Worst::settle`] finds.
    pub fn any_plans(&self, starts: &[Start], turns: u32) -> Result<Settled, Stopped> {
        let Context { matrix, watch, .. } = self.context;
        let plans = parallel::try_map(starts, |start| Plan::greedy(matrix, watch, &start.set, &start.pool))?;
        let fits = starts.iter().zip(&plans).all(|(start, plan)| plan.depth <= start.node(turns).turns);
        if fits { Ok(Settled::Found(plans)) } else { self.settle(starts, turns) }
    }

    /// Some plan for `node`, if it has one. The greedy plan is tried first.
    pub fn any_plan(&self, node: Node) -> Result<Option<Plan>, Stopped> {
        let settled = self.any_plans(&[Start::at(node)], node.turns)?;
        Ok(if let Settled::Found(mut plans) = settled { plans.pop() } else { None })
    }

    /// Whether `node` can be solved.
    pub fn is_solvable(&self, node: Node) -> Result<bool, Stopped> {
        // The narrow search finds the tree of a large position far sooner.
        if node.turns >= 4 && self.is_wide(node) {
            return Ok(self.any_plan(node)?.is_some());
        }
        self.is_solvable_exhaustively(node)
    }

    /// Whether `node` can be solved, by the exhaustive search alone.
    pub(super) fn is_solvable_exhaustively(&self, node: Node) -> Result<bool, Stopped> {
        match node.turns {
            0 | 1 => Ok(node.set.len() <= node.turns as usize),
            _ => Ok(self.decide(node)?.core().is_none()),
        }
    }

    /// A core of `node` that takes no search of all its openers: a known one, a count, a cluster or the like.
    pub(super) fn quick_core(&self, node: Node) -> Result<Option<Arc<Core>>, Stopped> {
        if node.set.len() <= node.turns as usize {
            return Ok(None);
        }
        if node.turns == 2 {
            return Ok(self.decide(node)?.core());
        }
        // With three turns, the cores that hold for every guess settle the whole position at once.
        if node.turns == 3
            && matches!(node.pool, Pool::Whole)
            && self.context.has(Shortcut::Relax)
            && let Some(core) = self.decide(Node { pool: &Pool::Free, ..node })?.core()
        {
            self.context.note(Shortcut::Relax);
            return Ok(Some(core));
        }
        let known = self.known_core(node).map_or_else(|| self.outnumbered(node), |core| Ok(Some(core)))?;
        match known.or_else(|| self.too_many_twins(node)) {
            None => self.refuted_cluster(node),
            core => Ok(core),
        }
    }
}
