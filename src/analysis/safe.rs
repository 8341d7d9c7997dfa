//! Ranks the next guesses, or the fixed sets of them, that are sure to win within the limit.

use super::playoff::Results;
use super::rank::{Entry, Standings, by_score, legal_among};
use super::solver::unless_stopped;
use super::{RankOptions, Ranking, Safety, Solver};
use crate::error::{Error, Result, Setting};
use crate::game::{Guess, Objective, Puzzle};
use crate::score::Formula;
use crate::search::{Job, Journal, Kind, Status, Stopped, Watch};
use crate::store::Checkpoint;
use crate::strategy::Arena;
use crate::tree::Outcome;

use crate::tuning;

impl Solver {
    pub(super) fn rank_safe(&self, puzzle: &Puzzle, options: &RankOptions) -> Result<Ranking> {
        let mut only = options.only.clone();
        only.sort_unstable();
        only.dedup();
        let kind =
            if options.words == 1 { Kind::SafeOpeners(only) } else { Kind::SafeSets(options.words, only) };
        let job = Job { kind, ..Job::solving(puzzle, Objective::Worst) };
        self.rank_safe_from(&self.journal(job)?, Some(options.top))
    }

    /// Finishes the ranking [by safety](crate::By::Safe) that `checkpoint` is from, and saves nothing. Of fixed sets, it lists
    /// those that the checkpoint shows to be the best.
    ///
    /// # Errors
    /// As for [`Solver::rank`], or the checkpoint is of another kind of job.
    pub fn resume_ranking(&self, checkpoint: &Checkpoint) -> Result<Ranking> {
        self.rank_safe_from(&checkpoint.journal(), None)
    }

    /// Decides the guesses that `journal` asks about, from where earlier runs left them.
    fn rank_safe_from(&self, journal: &Journal, top: Option<usize>) -> Result<Ranking> {
        let Job { puzzle, kind: Kind::SafeOpeners(among) | Kind::SafeSets(_, among), .. } = &journal.job
        else {
            return Err(Error::input("the checkpoint is not of a ranking by safety"));
        };
        let no_limit = || Error::input("a guess can be safe only within a limit").see(Setting::MaxGuesses);
        let depth = puzzle.turns_left().ok_or_else(no_limit)?;
        let mut guesses = legal_among(puzzle, among)?;
        let words = if let Kind::SafeSets(words, _) = journal.job.kind { words } else { 1 };
        guesses.retain(|&guess| words > 1 || journal.job.shard.is_none_or(|shard| shard.holds(guess)));

        let found = self.on_matrix(puzzle, |arena| {
            arena.context.matrix.expect_sweeps();
            if words > 1 {
                safe_sets(arena, journal, &guesses, words, top)
            } else {
                Ok(safe_openers(arena, journal, depth, &guesses))
            }
        });
        let unsearched =
            || Survey { safe: Standings::none(), considered: guesses.len(), undecided: guesses.len() };
        let Survey { safe, considered, undecided } = unless_stopped(found)?.unwrap_or_else(unsearched);
        let status = match journal.job.shard {
            _ if safe.is_stopped => Status::Stopped,
            Some(_) => Status::Partial,
            None if safe.rows.is_empty() => Status::Impossible,
            None => Status::Optimal,
        };
        Ok(Ranking {
            safety: Some(Safety { safe: safe.rows.len(), considered, undecided, status }),
            save_error: journal.failure(),
            ..Standings { is_exhaustive: safe.is_exhaustive && status != Status::Partial, ..safe }
                .named(puzzle, top.unwrap_or(usize::MAX))
        })
    }
}

/// The entries that are known to be safe, of those that were considered.
struct Survey {
    safe: Standings,
    considered: usize,
    undecided: usize,
}

fn safe_openers(arena: &Arena, journal: &Journal, depth: u32, guesses: &[Guess]) -> Survey {
    let (matrix, puzzle) = (arena.context.matrix, &journal.job.puzzle);
    let found = arena.searches().safe_openers(arena.context, journal, depth, guesses);
    // The rows of a stopped run are scored too.
    let scored = by_score(matrix, &Watch::default(), puzzle, &found.safe, Formula::Entropy, 1, usize::MAX);
    Survey {
        safe: Standings { is_stopped: found.undecided > 0, ..scored },
        considered: guesses.len(),
        undecided: found.undecided,
    }
}

/// Decides sets of so many `words`, the most informative first, until the `top` are safe. Without that number, it goes as far
/// as earlier runs did.
fn safe_sets(
    arena: &Arena,
    journal: &Journal,
    guesses: &[Guess],
    words: usize,
    top: Option<usize>,
) -> Result<Survey> {
    let (context, Job { puzzle, shard, .. }) = (arena.context, &journal.job);
    let (results, searches) = (Results::new(journal), arena.searches());
    let play =
        |opened: Puzzle| Ok(searches.any_tree(context, &opened)?.map(|tree| Outcome::of(&tree, puzzle)));
    let is_safe = |entry: &Entry| results.of(entry).flatten().is_some();
    // No set is safe where no strategy is, and there may be far too many to try.
    let mut count = if searches.obstacle(context, puzzle)?.is_some() { 0 } else { tuning::FIRST_SAFE_SETS };
    let (mut listed, mut outcome) =
        (Standings { is_exhaustive: true, is_stopped: false, ..Standings::none() }, Ok(()));
    while count > 0 && outcome.is_ok() {
        let longer = by_score(context.matrix, context.watch, puzzle, guesses, Formula::Entropy, words, count);
        if longer.is_stopped {
            outcome = Err(Stopped.into());
            break;
        }
        listed = longer;
        count = if listed.rows.len() < count { 0 } else { count.saturating_mul(8) };
        listed.rows.retain(|entry| shard.is_none_or(|shard| shard.holds(entry.guesses[0])));
        let mut safe = 0;
        for (at, entry) in listed.rows.iter().enumerate() {
            if top.map_or(results.of(entry).is_none(), |top| safe == top) {
                listed.rows.truncate(at);
                count = 0;
                break;
            }
            outcome = results.work_out(entry, play).and_then(|()| Ok(context.watch.check()?));
            if outcome.is_err() {
                break;
            }
            safe += usize::from(is_safe(entry));
        }
    }
    let asked = listed.rows.len();
    let mut safe = results.finish(listed, outcome)?;
    let considered = safe.rows.len();
    // The figures are those of any tree that fits.
    safe.rows.retain_mut(|entry| entry.outcome.take().is_some());
    Ok(Survey { safe, considered, undecided: asked - considered })
}
