//! From a puzzle to its solution: a first tree, the run, and the proof of what it has shown.

use super::{Repairs, Run};
use crate::error::{Error, ErrorKind, Result};
use crate::proof::Proof;
use crate::search::sums::Sums;
use crate::search::worst::Failure;
use crate::search::{Context, Incumbent, Journal, Solution, Start, Status, Stopped, Watch, counted};
use crate::tuning;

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
        let turns = proof.puzzle.turns();
        match run.search.with_watch(watch).prove(run.starts, turns, &costs) {
            Ok((lemmas, root)) => (proof.lower_bound, proof.lemmas, proof.root) = (lower_bound, lemmas, root),
            Err(error) => self.error = Some(error).filter(|error| error.kind() != ErrorKind::Stopped),
        }
    }
}

impl Sums<'_> {
    /// Gives `incumbent` a tree to start from. Unless games play on, that has to be within the limit, and
    /// this gives the reason if there is none. `repairs` shortens the tree while that is open.
    pub fn start(
        &self,
        incumbent: &Incumbent,
        starts: &[Start],
        repairs: &mut Repairs,
    ) -> Result<Option<Failure>, Stopped> {
        let Context { matrix, watch, .. } = self.context;
        // For a small position the other scores can wait, since they are quick and the search is likely to finish.
        match starts[0].set.len() < tuning::SLOW_ANSWERS {
            true => incumbent.play_first_score(matrix, watch, starts),
            false => incumbent.play_scores(matrix, watch, starts),
        }
        if self.plays_on() {
            return Ok(None);
        }
        let started = watch.now();
        let share = || watch.for_time(Some(watch.now().saturating_sub(started) / 4));
        self.worst.secure(incumbent, starts, &mut || repairs.run(&share()))
    }

    /// Finds the least cost of the journal's puzzle.
    pub fn least_cost(
        &self,

        incumbent: &Incumbent,
        starts: &[Start],
        journal: &Journal,
        with_proof: bool,
    ) -> Result<Solution> {
        let Context { matrix, watch, .. } = self.context;
        let (puzzle, objective, lenient) = (incumbent.puzzle(), self.model.objective(), &watch.lenient());
        let mut repairs = Repairs::new(*self, incumbent, starts);
        let started = self.start(incumbent, starts, &mut repairs);
        // The first repair of a large tree gains so much that it may use the grace, unless a proof needs that.
        if starts[0].set.len() >= tuning::SLOW_ANSWERS && watch.is_late() && !with_proof {
            repairs.run(lenient);
        }
        match started {
            Ok(None) => {}
            Ok(Some(failure)) => {
                journal.save(true, |_| {});
                return Ok(self.worst.impossible(puzzle, starts, &failure));
            }
            Err(Stopped) => {
                incumbent.play_scores(matrix, watch, starts);
                return Ok(counted::solution(journal, incumbent, with_proof));
            }
        }
        let mut run = Run::new(*self, incumbent, starts, journal);
        run.report();

        // A long proof cannot be begun once the time is up, so one is kept ready as the bound rises.
        let mut prover = Prover { proof: with_proof.then(|| counted::proof(puzzle, objective)), error: None };
        let mut prove = || prover.catch_up(&run, watch);
        let mut outcome = run.search(repairs, with_proof.then_some(&mut prove));
        if outcome.is_err() || journal.job.shard.is_some() {
            incumbent.play_scores(matrix, watch, starts);
        }
        let have_met = |run: &Run| journal.job.shard.is_none() && run.lower_bound() >= run.upper_bound();
        if outcome.is_err() && have_met(&run) {
            // The tree is optimal already, but a moment more may give the one that every run ends on.
            run.search = run.search.with_watch(lenient);
            outcome = run.finish();
        }
        let status = match if run.is_contradicted() { Ok(false) } else { outcome } {
            Ok(true) if journal.job.shard.is_some() => Status::Partial,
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
        let tree = run.tree();
        Ok(Solution {
            proof: prover.proof.map(|proof| Proof { tree: Some(tree.clone()), ..proof }),
            memory_error: prover.error,
            ..Solution::new(status, objective, Some((tree, incumbent.method())), run.lower_bound())
        })
    }
}
