//! Ranks the next guesses that are sure to win within the limit.

use super::rank::{Ranking, by_score, legal_among};
use super::score::Score;
use crate::error::{Error, Result};
use crate::search::{Checkpoint, Engine, Journal, Searches};

pub struct SafeRanking {
    /// The safe guesses, the most informative first.
    pub ranking: Ranking,
    /// The number of guesses that were asked about, and of those that a stopped run left open.
    pub considered: usize,
    pub undecided: usize,
}

impl Engine {
    /// Decides the guesses that `journal` asks about, from where earlier runs left them.
    pub(crate) fn rank_safe(&self, journal: &Journal) -> Result<SafeRanking> {
        let Checkpoint { puzzle, safe_among, .. } = journal.earlier();
        let depth =
            puzzle.turns().ok_or_else(|| Error::input("--by safe needs a limit; give --max-guesses"))?;
        let mut guesses = legal_among(puzzle, safe_among.as_deref().unwrap_or_default())?;
        guesses.retain(|&guess| journal.shard.is_none_or(|shard| shard.holds(guess)));
        self.on_board(puzzle, |context| {
            context.board.expect_sweeps();
            let found = Searches::new(context).safe_openers(context, journal, depth, &guesses);
            // The rows of a stopped run are scored too.
            let watch = &Default::default();
            let ranking = by_score(context.board, watch, puzzle, &found.safe, Score::Entropy, 1, usize::MAX)?;
            let is_exhaustive = found.undecided == 0 && journal.shard.is_none();
            Ok(SafeRanking {
                ranking: Ranking { is_exhaustive, ..ranking },
                considered: guesses.len(),
                undecided: found.undecided,
            })
        })
    }
}
