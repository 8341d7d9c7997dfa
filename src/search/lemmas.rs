//! Writes a lower bound on a total or a loss as lemmas that the checker can follow.
//!
//! The search keeps no derivations. Instead, each claim is derived again with the table as a guide:
//! for every guess that counting does not refute, just enough of its classes get a claim of their
//! own. Larger sets go first, so all the demands on a set are known by the time that it is proven.

use std::collections::BTreeMap;
use std::sync::Arc;

use ahash::AHashMap;
use parking_lot::Mutex;

use super::worst::{Argument, CoreLemmas};
use super::{Context, Event, Node, Start, Task};
use crate::error::{Error, Result};
use crate::game::{Guess, NO_LIMIT, Row};
use crate::matrix::{Answer, Pool};
use crate::parallel;
use crate::proof::{Lemma, RowRecord};

/// A position whose cost must be shown to be at least `cost`.
#[derive(Clone)]
struct Claim {
    id: usize,
    /// Rows that leave exactly its set.
    after: Vec<Row>,
    pool: Pool,
    cost: u64,
}

/// A set, the id of a pool, and the turns if they matter.
type Key = (Vec<Answer>, u64, Option<u32>);

/// The claims not yet proven, by the size of their sets.
#[derive(Default)]
struct Agenda {
    by_size: BTreeMap<usize, AHashMap<Key, Claim>>,
    /// The cores that some lemma uses, each after its id. They share their ids with the claims.
    cores: Vec<(usize, Arc<Argument>)>,
    count: usize,
    /// So many of the last turns are too late for a win.
    spare: u32,
    /// Roughly what the claims and their lemmas take.
    bytes: usize,
}

impl Agenda {
    fn demand(&mut self, node: Node, cost: u64, after: impl FnOnce() -> Vec<Row>) -> usize {
        let key = (
            node.set.to_vec(),
            node.pool.id(),
            Some(node.turns).filter(|&turns| (turns.saturating_sub(self.spare) as usize) < node.set.len()),
        );
        let claim = self.by_size.entry(node.set.len()).or_default().entry(key).or_insert_with(|| {
            self.count += 1;
            let after = after();
            self.bytes += 2 * size_of::<Lemma>()
                + 200
                + size_of_val(node.set)
                + 48 * (after.len() + node.pool.rows().len());
            Claim { id: self.count - 1, after, pool: node.pool.clone(), cost }
        });
        claim.cost = claim.cost.max(cost);
        claim.id
    }
}

/// Gives the `branches`, `symmetries` and `uses` of a lemma.
type Argue<'a> = &'a (dyn Fn(&Case) -> Result<Lemma> + Sync);

pub struct Prover<'a> {
    context: Context<'a>,
    agenda: Mutex<Agenda>,
}

impl<'a> Prover<'a> {
    pub fn new(context: Context<'a>, spare: u32) -> Self {
        Self { context, agenda: Mutex::new(Agenda { spare, ..Agenda::default() }) }
    }

    /// Claims that `start` costs at least `cost` within `turns`.
    pub fn claim(&self, start: &Start, turns: u32, cost: u64) -> usize {
        self.agenda.lock().demand(start.node(turns), cost, || start.rows.clone())
    }

    /// The lemmas for all claims, and the numbers that those of `root` have among them.
    pub fn prove(self, root: Vec<usize>, argue: Argue) -> Result<(Vec<Lemma>, Vec<usize>)> {
        self.context.watch.report(Event::Task(Task::Proving));
        let mut proven = Vec::new();
        loop {
            let Some((_, claims)) = self.agenda.lock().by_size.pop_last() else { break };
            let claims: Vec<_> = claims.into_iter().collect();
            let prove =
                |(key, claim): &(Key, Claim)| self.lemma(key, claim, argue).map(|lemma| (claim.id, lemma));
            proven.extend(parallel::try_map(&claims, prove)?);
        }

        // A lemma must come after those that it uses, which are cores or have smaller sets.
        proven.reverse();
        let (agenda, mut cores) = (self.agenda.into_inner(), CoreLemmas::default());
        let mut numbers = vec![0; agenda.count];
        agenda.cores.iter().for_each(|(id, core)| numbers[*id] = cores.add(self.context.matrix, core));
        let mut lemmas = cores.lemmas;
        proven.iter().zip(lemmas.len()..).for_each(|((id, _), number)| numbers[*id] = number);
        let renumbered = |ids: Vec<usize>| {
            let mut uses: Vec<usize> = ids.into_iter().map(|id| numbers[id]).collect();
            uses.sort_unstable();
            uses.dedup();
            uses
        };
        lemmas.extend(proven.into_iter().map(|(_, lemma)| Lemma { uses: renumbered(lemma.uses), ..lemma }));
        Ok((lemmas, renumbered(root)))
    }

    fn lemma(&self, (set, _, turns): &Key, claim: &Claim, argue: Argue) -> Result<Lemma> {
        self.context.watch.check()?;
        if self.agenda.lock().bytes > self.context.proof_memory() {
            return Err(self.context.proof_is_too_large());
        }
        let game = &self.context.matrix.game;
        let node = Node { set, pool: &claim.pool, turns: turns.unwrap_or(NO_LIMIT) };
        let mut lemma = Lemma {
            after: Some(RowRecord::all(game, &claim.after)),
            legal: RowRecord::all(game, claim.pool.rows()),
            turns: *turns,
            cost: Some(claim.cost),
            ..argue(&Case { prover: self, node, cost: claim.cost, after: &claim.after })?
        };
        lemma.uses.sort_unstable();
        lemma.uses.dedup();
        lemma.uses.shrink_to_fit();
        self.agenda.lock().bytes += size_of_val(lemma.uses.as_slice());
        Ok(lemma)
    }
}

/// A lemma that is being written: `node` costs at least `cost`.
pub struct Case<'a> {
    prover: &'a Prover<'a>,
    pub node: Node<'a>,
    pub cost: u64,
    after: &'a [Row],
}

/// A class, what the checker grants it without any lemma, and what the search knows that it costs at least.
pub struct Gain<'a> {
    pub set: &'a [Answer],
    pub granted: u64,
    pub lower: u64,
}

impl Case<'_> {
    /// The symmetries and the uses of a lemma in which `refute` deals with each of the `listed` guesses.
    pub fn against(
        &self,
        listed: &[Guess],
        refute: impl Fn(Guess) -> Result<Vec<usize>> + Sync,
    ) -> Result<Lemma> {
        if listed.is_empty() {
            return Ok(Lemma::default());
        }
        let refute_in_time = |&guess: &Guess| {
            self.prover.context.watch.check()?;
            refute(guess)
        };
        Ok(Lemma {
            symmetries: self.prover.context.symmetries(self.node).generators(),
            uses: parallel::try_map_if(listed.len() >= 16, listed, refute_in_time)?.concat(),
            ..Lemma::default()
        })
    }

    /// The uses that stand for `cores`, which are `None` if they did not fit their memory.
    pub fn use_cores(&self, cores: Option<Vec<Arc<Argument>>>) -> Result<Vec<usize>> {
        let (cores, agenda) =
            (cores.ok_or_else(|| self.prover.context.proof_is_too_large())?, &mut *self.prover.agenda.lock());
        let ids = agenda.count..agenda.count + cores.len();
        agenda.count = ids.end;
        agenda.cores.extend(ids.clone().zip(cores));
        Ok(ids.collect())
    }

    /// Demands enough of the `classes` of `guess` to lift it from the total that is `granted` to the lemma's cost.
    /// `is_known` says whether the table has a position at a cost.
    pub fn demand(
        &self,
        guess: Guess,
        granted: u64,
        mut classes: Vec<Gain>,
        is_known: impl Fn(Node, u64) -> bool,
    ) -> Result<Vec<usize>> {
        let (matrix, turns) = (self.prover.context.matrix, self.node.turns - 1);
        let (mut missing, mut uses) = (self.cost.saturating_sub(granted), Vec::new());
        classes.retain(|class| class.lower > class.granted);
        classes.sort_by_key(|class| std::cmp::Reverse(class.lower - class.granted));
        for Gain { set, granted, lower } in classes {
            if missing == 0 {
                break;
            }
            let cost = lower.min(granted + missing);
            missing -= cost - granted;
            // A claim that holds with every guess legal serves in any pool.
            let is_relaxed = is_known(Node { set, pool: &Pool::Free, turns }, cost);
            let pool =
                &if is_relaxed { Pool::Free } else { matrix.pool_after(self.node.pool, guess, set[0]) };
            let after = || [self.after, &[matrix.row(guess, set[0])]].concat();
            uses.push(self.prover.agenda.lock().demand(Node { set, pool, turns }, cost, after));
        }
        if missing > 0 {
            let (name, cost) = (matrix.game.name(guess), self.cost);
            let fault = format!(
                "the proof has a gap: `{name}` beats a bound of {cost}, so a checkpoint or the search is wrong"
            );
            return Err(Error::invalid(fault));
        }
        Ok(uses)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::error::ErrorKind;
    use crate::game::Puzzle;
    use crate::kernel::Kernel;
    use crate::matrix::{Allowance, SearchMatrix};
    use crate::search::{Stop, Tuning, Watch};

    #[test]
    fn a_stop_is_noticed_between_the_guesses_of_one_lemma() {
        let puzzle = Puzzle::built_in("mastermind:2x3").unwrap();
        let matrix = &SearchMatrix::new(&puzzle, Kernel::best(), Allowance::UNLIMITED).unwrap();
        let stop = Stop::new();
        let watch = &Watch::new(Duration::default, stop.clone(), None);
        let tuning = &Tuning::default();
        let prover = Prover::new(Context { matrix, watch, tuning, spare_memory: 0 }, 0);
        let root = vec![prover.claim(&Start::all(matrix, &puzzle)[0], 3, 1)];
        let guesses: Vec<Guess> = puzzle.game.guesses().collect();
        let refute = |_| {
            stop.stop();
            Ok(Vec::new())
        };
        let outcome = prover.prove(root, &|case| case.against(&guesses, refute));
        assert_eq!(outcome.err().map(|error| error.kind()), Some(ErrorKind::Stopped));
    }
}
