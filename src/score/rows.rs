//! The contest in a game of which only the matrix is known, such as a table.

use smallvec::SmallVec;

use super::best::Entrants;
use super::contest::{Contest, Scored, Waiting};
use super::{Cost, Formula, Group};
use crate::game::Guess;
use crate::kernel::Code;
use crate::matrix::{Bitset, Counters, SearchMatrix, with_rows};
use crate::tuning;

pub fn cost(contest: &Contest, counters: &mut Counters, guess: Guess, is_candidate: bool) -> Cost {
    let Contest { scorer, matrix, set, .. } = *contest;
    with_rows!(matrix, rows => {
        let cells = rows.cells(guess, set, &mut counters.cells);
        scorer.of_cells(matrix.kernel, &mut counters.histogram, cells, is_candidate)
    })
}

/// Whether counting the classes of every guess first rules out enough guesses to pay.
pub fn pays_to_sweep(contest: &Contest) -> bool {
    let size = contest.set.len();
    contest.scorer.is_bounded
        && (size <= tuning::COUNTED_FIRST_ANSWERS
            || matches!(contest.scorer.formula, Formula::MostParts) && size < contest.matrix.width())
}

/// Counts the classes of all the probes among `lanes` at once, and scores those that have enough.
pub fn sweep(contest: &mut Contest, matrix: &SearchMatrix, lanes: &Bitset) {
    let (set, counters) = (contest.set, &mut matrix.counters());
    let fewest_classes = |contest: &Contest| {
        contest
            .most_repeats(Waiting { is_probe: true, from: 0 })
            .map_or(usize::MAX, |repeats| set.len() - repeats)
    };
    let mut floor = fewest_classes(contest);
    matrix.sweep(set, lanes, floor, |guess, classes| {
        let waiting = Waiting { is_probe: true, from: guess.index() };
        if contest.could_win(waiting, &[Group { answers: set.len(), classes }])
            && !matrix.is_among(guess, set)
        {
            let cost = cost(contest, counters, guess, false);
            if contest.offer(Scored { cost, is_probe: true, guess }) {
                floor = fewest_classes(contest);
            }
        }
        floor
    });
}

/// Scores each guess, unless a few of its classes are already too large.
pub fn enter(contest: &mut Contest, entrants: &Entrants) {
    let Contest { scorer, matrix, set, .. } = *contest;
    for (guesses, is_probe) in entrants.kinds() {
        contest.share_out(&guesses.numbers(), 1, &|heat, guesses| {
            let Counters { histogram, cells } = &mut matrix.counters();
            let mut credit = if scorer.is_bounded { tuning::SAMPLING_TRIES } else { 0 };
            with_rows!(matrix, rows => for guess in guesses.iter().map(|&guess| Guess::at(guess as usize)) {
                let cells = rows.cells(guess, set, cells);
                if credit > 0 && heat.bar.is_some() {
                    credit -= 1;
                    if !could_win(heat, Waiting { is_probe, from: guess.index() }, cells) {
                        credit += tuning::SAMPLING_ODDS;
                        continue;
                    }
                }
                let cost = scorer.of_cells(matrix.kernel, histogram, cells, !is_probe);
                heat.offer(Scored { cost, is_probe, guess });
            });
        });
    }
}

/// Counts the classes of a few answers, which are likely to be large ones, and takes the rest to be even.
fn could_win<C: Code>(contest: &Contest, waiting: Waiting, cells: &[C]) -> bool {
    const SAMPLE: usize = 8;
    /// Each class takes about as long as scoring half this many answers.
    const SPACING: usize = 48;
    let (mut codes, mut groups) = (SmallVec::<[C; SAMPLE]>::new(), SmallVec::<[Group; SAMPLE + 1]>::new());
    let mut rest = Group { answers: cells.len(), classes: contest.matrix.codes() };
    for &code in cells.iter().step_by(cells.len().div_ceil(SAMPLE).max(SPACING)) {
        if !codes.contains(&code) {
            let answers = contest.matrix.kernel.count(cells, code);
            codes.push(code);
            groups.push(Group { answers, classes: 1 });
            rest = Group { answers: rest.answers - answers, classes: rest.classes - 1 };
        }
    }
    groups.push(rest);
    contest.could_win(waiting, &groups)
}
