//! Writes a lower bound on the total as lemmas that the checker can follow.
//!
//! The search keeps no derivations. Instead, each claim is derived again with the table as a guide:
//! for every guess that counting does not refute, just enough of its classes get a claim of their
//! own. Larger sets go first, so all the demands on a set are known by the time that it is proven.

use std::collections::BTreeMap;

use ahash::AHashMap;
use parking_lot::Mutex;

use super::Average;
use super::bounds::floor;
use crate::error::{Error, Result};
use crate::game::{Guess, Row};
use crate::matrix::{Answer, Pool};
use crate::parallel;
use crate::proof::{Lemma, RowRecord};
use crate::search::{Event, Node, Start, Task};

/// A position whose total must be shown to be at least `cost`.
#[derive(Clone)]
struct Claim {
    id: usize,
    /// Rows that leave exactly its set.
    after: Vec<Row>,
    pool: Pool,
    cost: u32,
}

/// A set, the id of a pool, and the turns if they matter.
type Key = (Vec<Answer>, u64, Option<u32>);

/// The claims not yet proven, by the size of their sets.
#[derive(Default)]
struct Agenda {
    by_size: BTreeMap<usize, AHashMap<Key, Claim>>,
    count: usize,
    /// Roughly what the claims and their lemmas take.
    bytes: usize,
}

impl Agenda {
    fn demand(&mut self, node: Node, cost: u32, after: impl FnOnce() -> Vec<Row>) -> usize {
        let key = (
            node.set.to_vec(),
            node.pool.id(),
            Some(node.turns).filter(|&turns| (turns as usize) < node.set.len()),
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

impl Average<'_> {
    /// Lemmas to show that each start costs at least its one of `costs`, and those that say so.
    pub fn prove(&self, starts: &[Start], turns: u32, costs: &[u32]) -> Result<(Vec<Lemma>, Vec<usize>)> {
        let agenda = Mutex::new(Agenda::default());
        let nontrivial = starts.iter().zip(costs).filter(|(start, _)| start.set.len() > 2);
        let root: Vec<usize> = nontrivial
            .map(|(start, &cost)| agenda.lock().demand(start.node(turns), cost, || start.rows.clone()))
            .collect();

        self.context.watch.report(Event::Task(Task::Proving));
        let mut proven = Vec::new();
        loop {
            let Some((_, claims)) = agenda.lock().by_size.pop_last() else { break };
            let claims: Vec<_> = claims.into_iter().collect();
            let prove =
                |(key, claim): &(Key, Claim)| self.lemma(key, claim, &agenda).map(|lemma| (claim.id, lemma));
            proven.extend(parallel::try_map(&claims, prove)?);
        }

        // A lemma must come after those that it uses, and they all have smaller sets.
        proven.reverse();
        let mut numbers = vec![0; proven.len()];
        proven.iter().enumerate().for_each(|(number, (id, _))| numbers[*id] = number);
        let renumbered = |ids: Vec<usize>| {
            let mut uses: Vec<usize> = ids.into_iter().map(|id| numbers[id]).collect();
            uses.sort_unstable();
            uses.dedup();
            uses
        };
        let lemmas =
            proven.into_iter().map(|(_, lemma)| Lemma { uses: renumbered(lemma.uses), ..lemma }).collect();
        Ok((lemmas, renumbered(root)))
    }

    fn lemma(&self, (set, _, turns): &Key, claim: &Claim, agenda: &Mutex<Agenda>) -> Result<Lemma> {
        self.context.watch.check()?;
        if agenda.lock().bytes > self.context.proof_memory() {
            return Err(self.context.proof_is_too_large());
        }
        let game = &self.context.board.game;
        let node = Node { set, pool: &claim.pool, turns: turns.unwrap_or(u32::MAX) };
        let mut lemma = Lemma {
            after: Some(RowRecord::all(game, &claim.after)),
            legal: RowRecord::all(game, claim.pool.rows()),
            turns: *turns,
            cost: Some(claim.cost),
            ..Lemma::default()
        };
        let bound = self.recall(node, self.first_look(node));
        if (3 * set.len() as u32).saturating_sub(bound.merit) >= claim.cost {
            return Ok(lemma);
        }
        // With few enough answers, no class is large enough for the number of branches to matter.
        lemma.branches = Some(bound.branches.into()).filter(|&branches| set.len() > branches as usize + 2);
        let listed = self.listing(node, bound.branches, 0..claim.cost);
        if !listed.is_empty() {
            lemma.symmetries = self.context.symmetries(node).generators();
        }
        let refute = |&(_, guess): &(u32, Guess)| self.refute(node, bound.branches, guess, claim, agenda);
        lemma.uses = parallel::try_map_if(listed.len() >= 16, &listed, refute)?.concat();
        lemma.uses.sort_unstable();
        lemma.uses.dedup();
        lemma.uses.shrink_to_fit();
        agenda.lock().bytes += size_of_val(lemma.uses.as_slice());
        Ok(lemma)
    }

    /// Demands enough of the classes of `guess` to show that it costs what `claim` says.
    fn refute(
        &self,
        node: Node,
        branches: u16,
        guess: Guess,
        claim: &Claim,
        agenda: &Mutex<Agenda>,
    ) -> Result<Vec<usize>> {
        let (board, turns) = (self.context.board, node.turns - 1);
        let partition = board.partition(guess, node.set);
        let mut trial = self.begin(node, branches, guess, &partition, claim.cost);
        self.finish(&mut trial, claim.cost)?;

        // What the checker grants a class without any lemma.
        let granted = |set: &[Answer]| match floor(set.len(), turns, branches) {
            least
                if least == 2 * set.len() as u32 - 1
                    && set.len() > 2
                    && board.separating_candidate(set).is_none() =>
            {
                least + 1
            }
            least => least,
        };
        let free: u64 = partition.classes().map(|set| u64::from(granted(set))).sum();
        let mut missing = u64::from(claim.cost).saturating_sub(node.set.len() as u64 + free) as u32;
        let mut gains: Vec<_> = trial
            .parts
            .iter()
            .map(|part| (part.bound.lower.saturating_sub(granted(part.set)), part))
            .collect();
        gains.sort_by_key(|&(gain, _)| std::cmp::Reverse(gain));

        let mut uses = Vec::new();
        for (gain, part) in gains {
            if missing == 0 {
                break;
            }
            let (set, cost) = (part.set, granted(part.set) + gain.min(missing));
            missing -= gain.min(missing);
            // A claim that holds with every guess legal serves in any pool.
            let relaxed = Node { set, pool: &Pool::Free, turns };
            let is_relaxed = self.table.get(relaxed).is_some_and(|bound| bound.lower >= cost);
            let pool = &if is_relaxed { Pool::Free } else { board.pool_after(node.pool, guess, set[0]) };
            let after = || [claim.after.as_slice(), &[board.row(guess, set[0])]].concat();
            uses.push(agenda.lock().demand(Node { set, pool, turns }, cost, after));
        }
        if missing > 0 {
            let (name, cost) = (board.game.name(guess), claim.cost);
            let fault = format!(
                "the proof has a gap: `{name}` beats a bound of {cost}, so a checkpoint or the search is wrong"
            );
            return Err(Error::invalid(fault));
        }
        Ok(uses)
    }
}
