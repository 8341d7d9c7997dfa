//! From a puzzle to its solution: a first tree, the run, and the proof of what it has shown.

use super::scribe::Scribe;
use super::{Repairs, Run};
use crate::error::{Error, ErrorKind, Result};
use crate::proof::Proof;
use crate::search::sums::Sums;
use crate::search::worst::Failure;
use crate::search::{Context, Incumbent, Journal, Solution, Start, Status, Stopped, counted};
use crate::tuning;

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
        run.scribe = with_proof.then(|| Scribe::new(counted::proof(puzzle, objective), starts.len()));
        run.report();

        let mut outcome = run.search(repairs);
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
        run.scribe.iter().for_each(|scribe| scribe.catch_up(&run, lenient, status == Status::Partial));
        let (proof, error) = run.scribe.take().map(Scribe::finish).unzip();
        let (save_error, memory_error) = match error.flatten() {
            Some(gap) if gap.kind() == ErrorKind::Invalid => return Err(Error::input(gap.to_string())),
            Some(unsaved) if unsaved.kind() == ErrorKind::Io => (Some(unsaved), None),
            other => (None, other),
        };
        let tree = run.tree();
        Ok(Solution {
            proof: proof.map(|proof| Proof { tree: Some(tree.clone()), ..proof }),
            save_error,
            memory_error,
            ..Solution::new(status, objective, Some((tree, incumbent.method())), run.lower_bound())
        })
    }
}
