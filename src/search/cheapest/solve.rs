//! From a puzzle to its solution: a first tree, the run, and the proof of what it has shown.

use super::{Minimiser, Run};
use crate::error::{Error, ErrorKind, Result};
use crate::parallel;
use crate::proof::Proof;
use crate::search::worst::{Settled, Worst};
use crate::search::{Journal, Plan, Solution, Start, Status, Stopped, Watch, hurried};

/// The strongest proof that a run has had the time for.
struct Prover {
    /// `None` if none is wanted.
    proof: Option<Proof>,
    error: Option<Error>,
}

impl Prover {
    /// Proves the present bounds of `run`, unless `watch` runs out first.
    fn catch_up(&mut self, run: &Run, watch: &Watch) {
        let costs = run.lower_bounds();
        let lower_bound = run.with_forced(costs.iter().copied());
        let Some(proof) =
            self.proof.as_mut().filter(|proof| proof.lower_bound < lower_bound && self.error.is_none())
        else {
            return;
        };
        let turns = proof.puzzle.turns_left().unwrap_or(u32::MAX);
        match run.search.with_watch(watch).prove(run.starts, turns, &costs) {
            Ok((lemmas, root)) => (proof.lower_bound, proof.lemmas, proof.root) = (lower_bound, lemmas, root),
            Err(error) => self.error = Some(error).filter(|error| error.kind() != ErrorKind::Stopped),
        }
    }
}

impl Minimiser<'_> {
    /// Some plans to start from. Any will do for a loss, but a total needs them within `turns`.
    pub fn first_plans(&self, worst: Worst, starts: &[Start], turns: u32) -> Result<Settled, Stopped> {
        if !self.counts_losses() {
            return worst.any_plans(starts, turns);
        }
        let (board, watch) = (self.context().board, &self.context().watch.lenient());
        Ok(Settled::Found(parallel::map(starts, |start| Plan::greedy(board, watch, &start.set, &start.pool))))
    }

    /// Finds the least cost of the journal's puzzle.
    pub fn least_cost(
        &self,
        worst: Worst,
        starts: &[Start],
        journal: &Journal,
        with_proof: bool,
    ) -> Result<Solution> {
        let (earlier, watch) = (journal.earlier(), self.context().watch);
        let (board, objective) = (self.context().board, self.objective());
        let (puzzle, lenient) = (&earlier.puzzle, &watch.lenient());
        let stored = earlier
            .trees
            .first()
            .and_then(|tree| starts.iter().map(|start| start.plan_in(board, tree)).collect());
        let first = || self.first_plans(worst, starts, puzzle.turns_left().unwrap_or(u32::MAX));
        let mut run = match stored.map_or_else(first, |plans| Ok(Settled::Found(plans))) {
            Ok(Settled::Found(plans)) => Run::new(*self, puzzle, starts, plans, journal),
            Ok(Settled::Refuted(failure)) => {
                journal.save(true, |_| {});
                return Ok(worst.impossible(puzzle, starts, &failure));
            }
            Err(Stopped) => return Ok(hurried::solution(earlier, with_proof)),
        };
        run.report();

        // A long proof cannot be begun once the time is up, so one is kept ready as the bound rises.
        let mut prover = Prover { proof: with_proof.then(|| hurried::proof(puzzle, objective)), error: None };
        let mut prove = || prover.catch_up(&run, watch);
        let mut outcome = run.search(worst, with_proof.then_some(&mut prove));
        let have_met =
            |run: &Run| journal.shard.is_none() && run.lower_bound() >= run.tree().value(objective);
        if outcome.is_err() && have_met(&run) {
            // The tree is optimal already, but a moment more may give the one that every run ends on.
            run.search = run.search.with_watch(lenient);
            outcome = run.finish();
        }
        let status = match if run.is_contradicted() { Ok(false) } else { outcome } {
            Ok(true) if journal.shard.is_some() => Status::Partial,
            Ok(true) => Status::Optimal,
            Ok(false) => {
                return Err(Error::input("the checkpoint claims a total that the search cannot reproduce"));
            }
            Err(Stopped) if have_met(&run) => Status::Optimal,
            Err(Stopped) => Status::Stopped,
        };
        run.report();
        run.save(outcome.is_ok());
        prover.catch_up(&run, lenient);

        if let Some(gap) = prover.error.take_if(|error| error.kind() == ErrorKind::Invalid) {
            return Err(Error::input(gap.to_string()));
        }
        let tree = Some(run.tree());
        Ok(Solution {
            proof: prover.proof.map(|proof| Proof { tree: tree.clone(), ..proof }),
            proof_error: prover.error,
            ..Solution::new(puzzle, status, objective, tree, run.lower_bound())
        })
    }
}
