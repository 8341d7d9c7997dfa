//! Writes a lower bound on a total or a loss as lemmas that the checker can follow.
//!
//! The search keeps no derivations. Instead, each claim is derived again with the table as a guide:
//! for every guess that counting does not refute, just enough of its classes get a claim of their
//! own. Larger sets go first, so all the demands on a set are known by the time that it is proven.

use std::collections::BTreeMap;
use std::sync::Arc;

use ahash::{AHashMap, AHashSet};
use parking_lot::Mutex;

use super::worst::{Argument, CoreLemmas};
use super::{Context, Node, Start};
use crate::error::{Error, Result};
use crate::game::{Guess, NO_LIMIT, Row};
use crate::matrix::{Answer, Pool};
use crate::parallel;
use crate::proof::{Lemma, Part, RowRecord};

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

/// What the earlier parts of a proof have kept.
#[derive(Default)]
pub struct Kept {
    pub count: usize,
    /// The number and the cost of each bound that took other lemmas to prove.
    bounds: AHashMap<Key, (usize, u64)>,
    /// Roughly what the parts take that have not been handed on.
    pub bytes: usize,
}

/// The claims not yet proven, by the size of their sets.
#[derive(Default)]
struct Agenda {
    by_size: BTreeMap<usize, AHashMap<Key, Claim>>,
    /// The cores that some lemma uses, each after its id. They share their ids with the claims.
    cores: Vec<(usize, Arc<Argument>)>,
    /// The kept lemmas that are used, each after its id.
    kept: Vec<(usize, usize)>,
    count: usize,
    /// So many of the last turns are too late for a win.
    spare: u32,
    /// Roughly what the claims and their lemmas take.
    bytes: usize,
}

impl Agenda {
    fn demand(&mut self, kept: &Kept, node: Node, cost: u64, after: impl FnOnce() -> Vec<Row>) -> usize {
        let key = (
            node.set.to_vec(),
            node.pool.id(),
            Some(node.turns).filter(|&turns| (turns.saturating_sub(self.spare) as usize) < node.set.len()),
        );
        if let Some(&(number, _)) = kept.bounds.get(&key).filter(|(_, proven)| *proven >= cost) {
            self.kept.push((self.count, number));
            self.count += 1;
            return self.count - 1;
        }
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

/// Lemmas, which are numbered after the kept ones.
pub struct Proven {
    pub lemmas: Vec<Lemma>,
    /// The numbers of those that were asked for.
    pub root: Vec<usize>,
    /// The bounds that those use, and that are worth keeping.
    dear: Vec<(Key, usize, u64)>,
    bytes: usize,
}

impl Kept {
    /// Makes a part of `proven`. Its root gets the next numbers. It takes memory only if it `stays`.
    pub fn add(&mut self, Proven { lemmas, root: mut keep, dear, bytes }: Proven, stays: bool) -> Part {
        for (key, number, cost) in dear {
            self.bounds.insert(key, (self.count + keep.len(), cost));
            keep.push(number);
        }
        self.count += keep.len();
        if stays {
            self.bytes = bytes;
        }
        Part { lemmas, keep }
    }
}

/// Gives all of a lemma but its position and its cost.
type Argue<'a> = &'a (dyn Fn(&Case) -> Result<Lemma> + Sync);

pub struct Prover<'a> {
    context: Context<'a>,
    kept: &'a Kept,
    agenda: Mutex<Agenda>,
}

impl<'a> Prover<'a> {
    pub fn new(context: Context<'a>, spare: u32, kept: &'a Kept) -> Self {
        Self { context, kept, agenda: Mutex::new(Agenda { spare, bytes: kept.bytes, ..Agenda::default() }) }
    }

    /// Claims that `start` costs at least `cost` within `turns`.
    pub fn claim(&self, start: &Start, turns: u32, cost: u64) -> usize {
        self.agenda.lock().demand(self.kept, start.node(turns), cost, || start.rows.clone())
    }

    /// The lemmas for all claims, of which those of `root` are asked for.
    pub fn prove(self, root: Vec<usize>, argue: Argue) -> Result<Proven> {
        let (mut proven, mut dear, mut used) = (Vec::new(), Vec::new(), AHashSet::new());
        loop {
            let Some((_, claims)) = self.agenda.lock().by_size.pop_last() else { break };
            let claims: Vec<_> = claims.into_iter().collect();
            let lemmas = parallel::try_map(&claims, |(key, claim)| self.lemma(key, claim, argue))?;
            for ((key, Claim { id, cost, .. }), lemma) in claims.into_iter().zip(lemmas) {
                if root.contains(&id) {
                    used.extend(lemma.uses.iter().copied());
                } else if used.contains(&id) && !lemma.uses.is_empty() {
                    dear.push((key, id, cost));
                }
                proven.push((id, lemma));
            }
        }
        // A lemma must come after those that it uses, which are kept, are cores or have smaller sets.
        proven.reverse();
        let (agenda, first, mut cores) = (self.agenda.into_inner(), self.kept.count, CoreLemmas::default());
        let mut numbers = vec![0; agenda.count];
        agenda.kept.iter().for_each(|&(id, number)| numbers[id] = number);
        agenda
            .cores
            .iter()
            .for_each(|(id, core)| numbers[*id] = first + cores.add(self.context.matrix, core));
        let mut lemmas: Vec<_> =
            cores.lemmas.into_iter().map(|core| core.renumbered(|number| first + number)).collect();
        proven.iter().zip(first + lemmas.len()..).for_each(|((id, _), number)| numbers[*id] = number);
        for (_, lemma) in proven {
            let mut lemma = lemma.renumbered(|id| numbers[id]);
            lemma.uses.sort_unstable();
            lemma.uses.dedup();
            lemmas.push(lemma);
        }
        dear.iter_mut().for_each(|(_, id, _)| *id = numbers[*id]);
        Ok(Proven {
            lemmas,
            root: root.into_iter().map(|id| numbers[id]).collect(),
            dear,
            bytes: agenda.bytes,
        })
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

    /// The use that stands for a claim about `node`, which is what the rows `after` leave.
    pub fn claim(&self, node: Node, cost: u64, after: impl FnOnce() -> Vec<Row>) -> usize {
        self.prover.agenda.lock().demand(self.prover.kept, node, cost, after)
    }

    /// The use that stands for the kept lemma of this `number`.
    pub fn use_kept(&self, number: usize) -> usize {
        let agenda = &mut *self.prover.agenda.lock();
        agenda.kept.push((agenda.count, number));
        agenda.count += 1;
        agenda.count - 1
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
            uses.push(self.claim(Node { set, pool, turns }, cost, after));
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
        let kept = &Kept::default();
        let prover = Prover::new(Context { matrix, watch, tuning, spare_memory: 0 }, 0, kept);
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
