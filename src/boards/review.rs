//! A game on several boards, turn by turn, with skill told apart from luck.

use serde::{Deserialize, Serialize};

use super::advice::Standing;
use super::assess::Assessor;
use super::rough::or_rough;
use super::{Boards, Choice};
use crate::analysis::Solver;
use crate::error::{Error, Result};
use crate::game::Guess;
use crate::search::{Event, Task};

/// How a game went. It takes the guesses that were [expected](Review::expected), plus the losses of its turns, less
/// their luck.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// Each turn. There is one at least.
    pub turns: Vec<Turn>,
    /// The guesses that the best play found needs from the start, on average.
    pub expected: f64,
    /// The [sum of the turns](Boards::turn_sum) on which the boards were solved, if all were.
    pub turn_sum: Option<usize>,
}

/// One turn of a [`Review`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// What was played.
    pub guess: String,
    /// What came back, as `F1/F2/...`.
    pub feedback: String,
    /// The number of candidates that it left on each board, which is zero once that is solved.
    pub remaining: Vec<usize>,
    /// The best guess.
    pub best: String,
    /// The guesses that the best play needs from here, on average.
    pub expected: f64,
    /// How many more the guess that was played needs, on average.
    pub loss: f64,
    /// How many fewer are needed after this feedback than after the guess's average one.
    pub luck: f64,
    /// How much less likely a finish within the limit is after the guess that was played.
    #[serde(default)]
    pub chance_lost: f64,
    /// Whether the guess is proven to have lowered the chance to finish within the limit.
    pub risky: bool,
    /// Whether the values of both guesses are proven. Otherwise they are estimates.
    pub exact: bool,
    /// Whether the list of answers had run out on some board.
    pub widened: bool,
}

impl Solver {
    /// Reviews the rows of `boards` as a game from its start. Each position is valued as [`Solver::advise_boards`] does it,
    /// and the time limit holds for each.
    ///
    /// # Errors
    /// There is no row, or nothing fits the rows; or [`Solver::advise_boards`] would fail.
    pub fn review_boards(&self, boards: &Boards) -> Result<Review> {
        let (rows, end) = (boards.rows(), &boards.rewound(boards.rows().len()));
        if rows.is_empty() {
            return Err(Error::input("the game has no turns"));
        }
        let mut after = Standing::new(end);
        let mut next = if end.is_won() {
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
            let left = |board| after.families.iter().find(|family| family.boards.contains(&board));
            let (named, loss) = (boards.named(row), (played.mean - ideal.mean).max(0.0));
            turns.push(Turn {
                guess: named.guess,
                feedback: named.feedback,
                remaining: (0..boards.count())
                    .map(|board| left(board).map_or(0, |own| own.candidates.len()))
                    .collect(),
                expected: ideal.mean,
                loss,
                luck: ideal.mean + loss - 1.0 - next,
                chance_lost: ideal.chance.zip(played.chance).map_or(0.0, |(best, own)| (best - own).max(0.0)),
                risky: ideal.exact
                    && played.exact
                    && (played.chance, played.always_wins) < (ideal.chance, ideal.always_wins),
                exact: ideal.exact && played.exact,
                widened: standing.widened.iter().any(Option::is_some),
                best: ideal.guess,
            });
            (next, after) = (ideal.mean, standing);
        }
        turns.reverse();
        Ok(Review { turns, expected: next, turn_sum: boards.turn_sum() })
    }
}

/// The best guess, and the one that was `played`.
fn compare(assessor: &Assessor, played: Guess) -> Result<[Choice; 2]> {
    let watch = assessor.stage.watch.for_share(0.5);
    let (mut choices, is_proven) = Assessor { stage: assessor.stage.under(&watch), ..*assessor }.best(0)?;
    let ideal = choices.swap_remove(0);
    if ideal.guess == assessor.boards.game.name(played) {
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
