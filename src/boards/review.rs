//! A game on several boards, turn by turn, with skill told apart from luck.

use super::Boards;
use super::advice::Standing;
use super::assess::Assessor;
use super::rough::or_rough;
use crate::analysis::{Choice, Counts, Regret, Review, Solver, Turn};
use crate::error::{Error, Result};
use crate::game::{Guess, Mode};
use crate::search::{Event, Task};

impl Solver {
    /// Reviews the rows of `boards` as a game from its start. Each position is valued as [`Solver::advise_boards`] does it,
    /// and the time limit holds for each.
    ///
    /// # Errors
    /// There is no row, or nothing fits the rows; or [`Solver::advise_boards`] would fail.
    pub fn review_boards(&self, boards: &Boards) -> Result<Review> {
        if let Some(puzzle) = boards.only() {
            return self.review(&puzzle, None);
        }
        let (rows, end) = (boards.rows(), &boards.rewound(boards.rows().len()));
        if rows.is_empty() {
            return Err(Error::input("the game has no turns"));
        }
        let mut after = Standing::new(end);
        let next = if end.is_won() {
            0.0
        } else {
            or_rough(self.assess(end, &after, |assessor| Ok(assessor.best(0)?.0.remove(0))), || {
                self.rough_choice(end, &after, &[])
            })?
            .mean
        };
        let mut turns = Vec::new();
        for (at, row) in rows.iter().enumerate().rev() {
            let before = &boards.rewound(at);
            let standing = Standing::new(before);
            let compared = self.assess(before, &standing, |assessor| {
                assessor.stage.watch.report(Event::Task(Task::Reviewing(at + 1)));
                compare(assessor, row.guess)
            });
            let rough = || [&[][..], &[row.guess]].map(|forced| self.rough_choice(before, &standing, forced));
            let [ideal, played] = or_rough(compared, rough)?;
            turns.push(Turn {
                regret: regret(ideal, played),
                feedback: boards.named(row).feedback,
                before: standing.counts(boards.count()),
                remaining: after.counts(boards.count()),
                luck: 0.0,
                widened: standing.widened.iter().any(Option::is_some),
            });
            after = standing;
        }
        turns.reverse();
        Ok(Review { turn_sum: boards.turn_sum(), ..Review::new(turns, next, Mode::Normal) })
    }
}

impl Standing {
    fn counts(&self, boards: usize) -> Counts {
        let family = |board| self.families.iter().find(|family| family.boards.contains(&board));
        Counts::Several(
            (0..boards).map(|board| family(board).map_or(0, |own| own.candidates.len())).collect(),
        )
    }
}

fn regret(ideal: Choice, played: Choice) -> Regret {
    let exact = ideal.exact && played.exact;
    let loss = (played.mean - ideal.mean).max(0.0);
    Regret {
        expected: ideal.mean,
        loss,
        bounds: exact.then_some([loss; 2]),
        chance_lost: ideal.chance.zip(played.chance).map_or(0.0, |(best, own)| (best - own).max(0.0)),
        risky: exact && (played.chance, played.always_wins) < (ideal.chance, ideal.always_wins),
        exact,
        guess: played.guess,
        best: ideal.guess,
    }
}

/// The best guess, and the one that was `played`.
fn compare(assessor: &Assessor, played: Guess) -> Result<[Choice; 2]> {
    let watch = assessor.stage.watch.for_share(0.5);
    let (mut choices, is_proven) = Assessor { stage: assessor.stage.under(&watch), ..*assessor }.best(0)?;
    let ideal = choices.swap_remove(0);
    if ideal.guess == assessor.boards.game().name(played) {
        return Ok([ideal.clone(), ideal]);
    }
    let played = assessor.forced(&[played])?;
    // An estimate may have missed the guess that was played.
    Ok([
        if !is_proven && played.mean < ideal.mean {
            Choice { exact: false, ..played.clone() }
        } else {
            ideal
        },
        played,
    ])
}
