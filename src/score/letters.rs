//! The contest in a game of tiles, straight from the letters of the words and with no matrix.

use std::cmp::Reverse;

use parking_lot::Mutex;

use super::best::Entrants;
use super::contest::{Contest, Scored, Waiting};
use super::{Formula, Group, Leaders};
use crate::game::Guess;
use crate::kernel::{Code, Histogram, Screen};
use crate::matrix::{Marks, Outline, Terms};
use crate::tuning;

pub fn enter(contest: &mut Contest, terms: &Terms, entrants: &Entrants) {
    match terms.code_size() {
        1 => enter_with::<u8>(contest, terms, entrants),
        2 => enter_with::<u16>(contest, terms, entrants),
        _ => enter_with::<u32>(contest, terms, entrants),
    }
}

fn enter_with<C: Code>(contest: &mut Contest, terms: &Terms, entrants: &Entrants) {
    if contest.set.len() <= tuning::PAIRED_ANSWERS {
        by_ranks::<C>(contest, terms, entrants);
    } else {
        let marks = &Marks::new(terms, contest.matrix.kernel, contest.set);
        by_floors(contest, &ScratchPool::<C> { marks, codes: terms.range, idle: Mutex::default() }, entrants);
    }
}

/// Compares all pairs of answers, for a vector of guesses at a time.
fn by_ranks<C: Code>(contest: &mut Contest, terms: &Terms, entrants: &Entrants) {
    let addends = terms.addends::<C>(contest.set);
    for (guesses, is_probe) in entrants.kinds() {
        let Some(from) = guesses.iter().next() else { continue };
        let mut most = contest.crowding(Waiting { is_probe, from });
        let Some(first) = most else { continue };
        contest.matrix.kernel.ranks(&addends, guesses.words(), first, &mut |guess, ranks| {
            let cost = contest.scorer.of_ranks(ranks, !is_probe);
            if contest.offer(Scored { cost, is_probe, guess: Guess::at(guess) }) {
                most = contest.crowding(Waiting { is_probe, from: guess + 1 });
            }
            most
        });
    }
}

/// Sets the bar by the most promising guesses, and then scores only those whose floors reach it.
fn by_floors<C: Code>(contest: &mut Contest, scratches: &ScratchPool<C>, entrants: &Entrants) {
    let mut kinds = entrants.kinds().map(|(guesses, is_probe)| (guesses.numbers(), is_probe));
    let trial = contest.count.saturating_add(tuning::TRIAL_GUESSES);
    if !contest.scorer.is_bounded || kinds[0].0.len() + kinds[1].0.len() <= trial.saturating_mul(4) {
        for (guesses, is_probe) in kinds {
            contest.share_out(&guesses, 1, &|heat, guesses| {
                scratches.with(heat, |heat, scratch| {
                    for &guess in guesses {
                        scratch.enter(heat, guess, is_probe);
                    }
                });
            });
        }
        return;
    }

    let (scorer, size) = (contest.scorer, contest.set.len());
    let is_entropy = matches!(scorer.formula, Formula::Entropy);
    let outline =
        &scratches.marks.outline(|size| if is_entropy { scorer.weights[size] } else { (size as u64).pow(2) });
    let (mut promising, mut least_gain) = (Leaders::new(trial), 0);
    for (guesses, is_probe) in &kinds {
        for &guess in guesses {
            let gain = outline.gain(guess as usize);
            if gain >= least_gain && promising.offer((Reverse(gain), *is_probe, guess)) {
                least_gain = promising.last().map_or(0, |&(Reverse(gain), ..)| gain + 1);
            }
        }
    }
    let mut heat = contest.heat();
    scratches.with(&mut heat, |heat, scratch| {
        for &(_, is_probe, guess) in promising.iter() {
            scratch.enter(heat, guess, is_probe);
        }
    });
    contest.set_bar_by(heat);

    for (guesses, is_probe) in &mut kinds {
        if let Some(bar) = contest.bar.filter(|_| is_entropy) {
            // The entropy of a whole is at most the sum of the entropies of its parts. The slack is far more,
            // for each answer, than all the roundings of logarithms can add up to.
            let needed = scorer.weights[size].saturating_sub(bar.cost + (1 << 12) * size as u64);
            guesses.retain(|&guess| outline.gain(guess as usize) >= needed);
        }
        contest.share_out(guesses, 1, &|heat, guesses| {
            scratches.with(heat, |heat, scratch| by_levels(heat, outline, scratch, guesses, *is_probe));
        });
    }
}

/// Scores those of `guesses` that could win if each level of their answers were split evenly.
fn by_levels<C: Code>(
    heat: &mut Contest,
    outline: &Outline,
    scratch: &mut Scratch<C>,
    guesses: &[u32],
    is_probe: bool,
) {
    let codes = scratch.codes;
    let screen_from = |heat: &Contest, from| Screen {
        usual: heat.largest_class(Waiting { is_probe, from }, codes),
        repeats: heat.most_repeats(Waiting { is_probe, from }).unwrap_or(0),
    };
    let mut screen = screen_from(heat, guesses[0] as usize);
    outline.levels(guesses, screen, &mut |guess, answers| {
        let (waiting, classes) = (Waiting { is_probe, from: guess }, outline.classes(guess));
        let levels = [0, 1, 2, 3, 4].map(|level| Group { answers: answers[level], classes: classes[level] });
        if heat.could_win(waiting, &levels) && scratch.enter(heat, guess as u32, is_probe) {
            screen = screen_from(heat, guess + 1);
        }
        screen
    });
}

/// Hands out a [`Scratch`] to each thread. The counters of long words are large, so they are used again.
struct ScratchPool<'a, C> {
    marks: &'a Marks<'a>,
    codes: usize,
    idle: Mutex<Vec<Scratch<'a, C>>>,
}

/// One thread's room to score guesses exactly.
struct Scratch<'a, C> {
    marks: &'a Marks<'a>,
    codes: usize,
    histogram: Histogram,
    cells: Vec<C>,
}

impl<'a, C: Code> ScratchPool<'a, C> {
    fn with(&self, heat: &mut Contest, job: impl FnOnce(&mut Contest, &mut Scratch<'a, C>)) {
        let (marks, codes, idle) = (self.marks, self.codes, self.idle.lock().pop());
        let mut scratch = idle.unwrap_or_else(|| {
            let (histogram, cells) = (heat.matrix.kernel.histogram(codes), vec![C::zeroed(); heat.set.len()]);
            Scratch { marks, codes, histogram, cells }
        });
        job(heat, &mut scratch);
        self.idle.lock().push(scratch);
    }
}

impl<C: Code> Scratch<'_, C> {
    /// Scores `guess` and offers it to `heat`. Says whether that raised the bar.
    fn enter(&mut self, heat: &mut Contest, guess: u32, is_probe: bool) -> bool {
        let guess = Guess::at(guess as usize);
        self.marks.feedbacks(guess, &mut self.cells);
        let cost = heat.scorer.of_cells(heat.matrix.kernel, &mut self.histogram, &self.cells, !is_probe);
        heat.offer(Scored { cost, is_probe, guess })
    }
}
