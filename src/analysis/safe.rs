//! Ranks the next guesses that are sure to win within the limit.

use super::rank::{Standings, by_score, legal_among};
use super::solver::unless_stopped;
use super::{RankOptions, Ranking, Safety, Solver};
use crate::error::{Error, Result, Setting};
use crate::game::{Objective, Puzzle};
use crate::score::Formula;
use crate::search::{Job, Journal, Kind, Status, Watch};
use crate::store::Checkpoint;

impl Solver {
    pub(super) fn rank_safe(&self, puzzle: &Puzzle, options: &RankOptions) -> Result<Ranking> {
        let mut only = options.only.clone();
        only.sort_unstable();
        only.dedup();
        let job = Job { kind: Kind::SafeOpeners(only), ..Job::solving(puzzle, Objective::Worst) };
        self.rank_safe_from(&self.journal(job)?, options.top)
    }

    /// Finishes the ranking [by safety](crate::By::Safe) that `checkpoint` is from, and saves nothing.
    ///
    /// # Errors
    /// As for [`Solver::rank`], or the checkpoint is of another kind of job.
    pub fn resume_ranking(&self, checkpoint: &Checkpoint) -> Result<Ranking> {
        self.rank_safe_from(&checkpoint.journal(), usize::MAX)
    }

    /// Decides the guesses that `journal` asks about, from where earlier runs left them.
    fn rank_safe_from(&self, journal: &Journal, top: usize) -> Result<Ranking> {
        let Job { puzzle, kind: Kind::SafeOpeners(among), .. } = &journal.job else {
            return Err(Error::input("the checkpoint is not of a ranking by safety"));
        };
        let no_limit = || Error::input("a guess can be safe only within a limit").see(Setting::MaxGuesses);
        let depth = puzzle.turns_left().ok_or_else(no_limit)?;
        let mut guesses = legal_among(puzzle, among)?;
        guesses.retain(|&guess| journal.job.shard.is_none_or(|shard| shard.holds(guess)));
        let ranking = self.on_matrix(puzzle, |arena| {
            let matrix = arena.context.matrix;
            matrix.expect_sweeps();
            let found = arena.searches().safe_openers(arena.context, journal, depth, &guesses);
            // The rows of a stopped run are scored too.
            let scored =
                by_score(matrix, &Watch::default(), puzzle, &found.safe, Formula::Entropy, 1, usize::MAX);
            let status = match journal.job.shard {
                _ if found.undecided > 0 => Status::Stopped,
                Some(_) => Status::Partial,
                None if found.safe.is_empty() => Status::Impossible,
                None => Status::Optimal,
            };
            Ok(Ranking {
                exhaustive: matches!(status, Status::Impossible | Status::Optimal),
                safety: Some(Safety {
                    safe: found.safe.len(),
                    considered: guesses.len(),
                    undecided: found.undecided,
                    status,
                }),
                stopped: status == Status::Stopped,
                save_error: journal.failure(),
                ..scored.named(puzzle, top)
            })
        });
        let safety = Some(Safety {
            safe: 0,
            considered: guesses.len(),
            undecided: guesses.len(),
            status: Status::Stopped,
        });
        Ok(unless_stopped(ranking)?
            .unwrap_or_else(|| Ranking { safety, ..Standings::none().named(puzzle, top) }))
    }
}
