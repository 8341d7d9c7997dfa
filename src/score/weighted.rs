//! The contest where answers differ in weight.
//!
//! Splitting a class never raises a built-in score. So a guess costs at least what it would if only some of its classes
//! were kept and all other answers were told apart. Three floors follow, from the cheapest to the dearest.
//!
//! 1. In a game of tiles, a guess tells no more than its letters do one by one. That bounds the entropy.
//! 2. There too, each pair of heavy answers that share a class has a toll, which a kernel adds up for many guesses.
//! 3. The answers are filed from the heaviest down, and a guess is given up once those so far cost too much.

use std::cell::Cell;
use std::cmp::Reverse;

use parking_lot::Mutex;
use smallvec::SmallVec;

use super::balance::{Balance, ValuedGuess};
use super::formula::cost_of;
use super::{Cost, Formula, Leaders};
use crate::game::Guess;
use crate::kernel::{Code, Levy, Tolls, gather};
use crate::matrix::{Answer, Bitset, Load, Marks, Terms, with_rows};
use crate::{parallel, tuning};

/// The number of heaviest answers that have tolls. The tolls say little about a set of over eight times as many.
const TOLLED: usize = 64;

/// A guess in the order of the tie-break: a candidate first, then the heavier, then list order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    cost: Cost,
    is_probe: bool,
    weight: Reverse<u64>,
    guess: Guess,
    /// The guess's [`Balance::value`], as the bits of an `f64`.
    value: u64,
}

struct WeightedContest<'a> {
    balance: &'a Balance<'a>,
    /// The answers that weigh anything, the heaviest first. The others change no score.
    answers: &'a [Answer],
    weights: &'a [u64],
    /// Where the third floor is tested: the number of answers filed, and the terms of the others when each is alone.
    stages: Vec<(usize, f64)>,
    /// The value of a candidate that tells all the answers apart, and the value of a probe that does.
    perfect: [f64; 2],
    leaders: Mutex<Leaders<Entry>>,
    is_late: &'a (dyn Fn() -> bool + Sync),
}

thread_local! {
    /// The load of each code, which is zero between guesses. Long words have so many codes that reuse pays.
    static LOADS: Cell<Vec<Load>> = const { Cell::new(Vec::new()) };
}

impl Balance<'_> {
    /// The best `count` of `guesses`, which go by their places in the list; best first. Once `is_late` says so,
    /// guesses may be left untried.
    pub fn best(
        &self,
        mut guesses: Bitset,
        count: usize,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Vec<ValuedGuess> {
        let (matrix, falling) = (self.matrix, &self.matrix.falling(self.set));
        let contest = WeightedContest::new(self, falling.weighty(), count, is_late);
        if self.set.len() <= tuning::SINGLY_SCORED_ANSWERS {
            contest.with_scratch(|scratch| {
                for guess in falling.answers.iter().map(|&answer| matrix.guess_of(answer)) {
                    if guesses.contains(guess.index()) && contest.is_open_to(guess) {
                        let cells = contest.answers.iter().map(|&answer| matrix.any_code(guess, answer));
                        let cells: SmallVec<[u32; tuning::SINGLY_SCORED_ANSWERS]> = cells.collect();
                        scratch.enter(guess, &cells);
                    }
                    guesses.remove(guess.index());
                }
            });
        }
        if self.set.len() > tuning::SINGLY_SCORED_ANSWERS || contest.is_open_to_probes(0) {
            match matrix.scoring_terms().filter(|terms| terms.fit_two_bytes()) {
                Some(terms) if terms.fit_a_byte() => contest.enter_by_letters::<u8>(terms, guesses),
                Some(terms) => contest.enter_by_letters::<u16>(terms, guesses),
                None => with_rows!(matrix, rows => contest.enter_each(&guesses.numbers(), |guess, cells| {
                    gather(rows.of(guess), contest.answers, cells);
                })),
            }
        }
        let leaders = contest.leaders.into_inner().into_sorted().into_iter();
        leaders
            .map(|Entry { guess, value, .. }| ValuedGuess { guess, value: f64::from_bits(value) })
            .collect()
    }
}

impl<'a> WeightedContest<'a> {
    fn new(
        balance: &'a Balance<'a>,
        (answers, weights): (&'a [Answer], &'a [u64]),
        count: usize,
        is_late: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        /// A floor takes about as long as filing this many answers.
        const SPACING: usize = 32;
        let alone = |weights: &'a [u64]| weights.iter().map(|&weight| Load::default().with(weight));
        let (mut stages, mut done, mut left) = (Vec::new(), 0, weights.iter().sum::<u64>());
        while done < weights.len() {
            // Each stage takes half of the weight that is left, and the last takes a 32nd of all.
            let (half, least) = (if stages.len() < 5 { left / 2 } else { 0 }, done + SPACING);
            while done < weights.len() && (left > half || done < least) {
                (left, done) = (left - weights[done], done + 1);
            }
            stages.push((done, alone(&weights[done..]).map(|load| balance.term(load, f64::log2)).sum()));
        }
        let perfect = [true, false].map(|is_candidate| match balance.formula {
            Formula::Own(_) => f64::NEG_INFINITY,
            _ => balance.value(alone(weights), is_candidate),
        });
        Self { balance, answers, weights, stages, perfect, leaders: Mutex::new(Leaders::new(count)), is_late }
    }

    fn is_probe(&self, guess: Guess) -> bool {
        !self.balance.matrix.is_among(guess, self.balance.set)
    }

    fn entry(&self, guess: Guess, is_probe: bool, value: f64) -> Entry {
        let weight = Reverse(if is_probe { 0 } else { self.balance.matrix.game.weight(guess) });
        Entry { cost: cost_of(value), is_probe, weight, guess, value: value.to_bits() }
    }

    fn admits(&self, entry: Entry) -> bool {
        self.leaders.lock().last().is_none_or(|last| entry < *last)
    }

    /// Whether `guess` would win if it told all the answers apart.
    fn is_open_to(&self, guess: Guess) -> bool {
        let is_probe = self.is_probe(guess);
        self.admits(self.entry(guess, is_probe, self.perfect[usize::from(is_probe)]))
    }

    /// Whether a probe no earlier in the list than `from` would win if it told all the answers apart.
    fn is_open_to_probes(&self, from: usize) -> bool {
        self.admits(self.entry(Guess::at(from), true, self.perfect[1]))
    }

    /// The highest floor that a winner can have. The margin is far more than all roundings can add up to.
    fn bar(&self) -> f64 {
        let is_bounded = !matches!(self.balance.formula, Formula::Own(_));
        let last = self.leaders.lock().last().filter(|_| is_bounded).map(|last| f64::from_bits(last.value));
        last.map_or(f64::INFINITY, |value| value + 1e-9 * (1.0 + value.abs()))
    }

    fn with_scratch(&self, job: impl FnOnce(&mut Scratch)) {
        let matrix = self.balance.matrix;
        let terms = matrix.scoring_terms().filter(|terms| terms.fit_two_bytes());
        let codes =
            terms.map_or(0, |terms| if terms.fit_a_byte() { 1 << 8 } else { 1 << 16 }).max(matrix.codes());
        let mut loads = LOADS.take();
        loads.resize(codes.max(loads.len()), Load::default());
        let mut scratch =
            Scratch { contest: self, loads, codes: vec![0; self.answers.len() + 1], bar: self.bar() };
        job(&mut scratch);
        LOADS.set(scratch.loads);
    }

    /// Scores each of `guesses` by the codes that `fill` gives it.
    fn enter_each<C: Code>(&self, guesses: &[u32], fill: impl Fn(Guess, &mut [C]) + Sync) {
        /// The guess × answer cells that are worth a task of their own.
        const TASK: usize = 1 << 20;
        let runs: Vec<&[u32]> = guesses.chunks(TASK.div_ceil(self.answers.len())).collect();
        parallel::map(&runs, |run| {
            if runs.len() > 1 && (self.is_late)() {
                return;
            }
            let cells = &mut vec![C::zeroed(); self.answers.len()];
            self.with_scratch(|scratch| {
                for guess in run.iter().map(|&guess| Guess::at(guess as usize)) {
                    fill(guess, cells);
                    scratch.enter(guess, cells);
                }
            });
        });
    }

    fn enter_by_letters<C: Code>(&self, terms: &Terms, mut guesses: Bitset) {
        if self.answers.len() <= TOLLED {
            return self.enter_by_tolls::<C>(terms, guesses, &mut |scratch, guess, cells| {
                scratch.enter(guess, cells)
            });
        }
        let marks = &Marks::new(terms, self.balance.matrix.kernel, self.answers);
        let fill = |guess, cells: &mut [C]| marks.feedbacks(guess, cells);
        let (information, listed) = (marks.information(self.weights), guesses.numbers());
        let mut promising = Leaders::new(self.leaders.lock().count().saturating_add(tuning::TRIAL_GUESSES));
        let bits: Vec<f64> = listed.iter().map(|&guess| information(guess as usize)).collect();
        for (&guess, bits) in listed.iter().zip(&bits) {
            promising.offer((Reverse(bits.to_bits()), guess));
        }
        let promising: Vec<u32> = promising.iter().map(|&(_, guess)| guess).collect();
        self.enter_each(&promising, fill);
        promising.iter().for_each(|&guess| guesses.remove(guess as usize));
        if matches!(self.balance.formula, Formula::Entropy) {
            let bar = self.bar();
            let hopeless = listed.iter().zip(&bits).filter(|&(_, bits)| -bits > bar);
            hopeless.for_each(|(&guess, _)| guesses.remove(guess as usize));
        }
        if self.answers.len() > 8 * TOLLED {
            return self.enter_each(&guesses.numbers(), fill);
        }
        let cells = &mut vec![C::zeroed(); self.answers.len()];
        self.enter_by_tolls::<C>(terms, guesses, &mut |scratch, guess, _| {
            fill(guess, cells);
            scratch.enter(guess, cells);
        });
    }

    /// Calls `enter` with each of `guesses` whose tolls stay below the bar, and the codes of the answers that have tolls.
    fn enter_by_tolls<C: Code>(
        &self,
        terms: &Terms,
        mut guesses: Bitset,
        enter: &mut dyn FnMut(&mut Scratch, Guess, &[C]),
    ) {
        /// What the bar is in whole tolls. They are rounded afresh when it has fallen to half.
        const FULL: f64 = 254.0;
        let (matrix, tolled) = (self.balance.matrix, self.answers.len().min(TOLLED));
        let (addends, (tolls, levy, base)) =
            (terms.addends::<C>(&self.answers[..tolled]), self.tolls(tolled));
        let last_candidate = self.balance.set.iter().map(|&answer| matrix.guess_of(answer).index());
        let last_candidate = last_candidate.filter(|&guess| guesses.contains(guess)).max();
        self.with_scratch(|scratch| {
            loop {
                let (per_value, mut rest) = (FULL / (scratch.bar - base), None);
                let amounts = &tolls.iter().map(|toll| (toll * per_value) as u8).collect::<Vec<u8>>();
                let limit = (Tolls { amounts, levy }, FULL as u8);
                matrix.kernel.tolls(&addends, guesses.words(), limit, &mut |guess, cells| {
                    let before = scratch.bar;
                    enter(scratch, Guess::at(guess), cells);
                    if Some(guess) >= last_candidate && !self.is_open_to_probes(guess + 1) {
                        return None;
                    }
                    let most = if scratch.bar.is_finite() { (scratch.bar - base) * per_value } else { FULL };
                    rest = (scratch.bar < before && most < FULL / 2.0).then_some(guess + 1);
                    rest.is_none().then_some(most.ceil().min(FULL) as u8)
                });
                let Some(rest) = rest else { return };
                guesses.remove_below(rest);
            }
        });
    }

    /// The tolls among the `count` heaviest answers, how they add up, and what a guess costs besides.
    ///
    /// An answer adds no less to a class than to any one member of it, and to a sum of squares it adds as much as to
    /// all members one by one.
    fn tolls(&self, count: usize) -> (Vec<f64>, Levy, f64) {
        let balance = self.balance;
        let (levy, base) = match balance.formula {
            Formula::Minimax => (Levy::DearestAnswer, 0.0),
            Formula::MostParts | Formula::Entropy => (Levy::EachAnswer, self.perfect[0]),
            _ => (Levy::EachPair, self.perfect[0]),
        };
        let alone = |at: usize| Load::default().with(self.weights[at]);
        let terms: Vec<f64> = (0..count).map(|at| balance.term(alone(at), f64::log2)).collect();
        let toll = |later: usize, earlier: usize| match levy {
            Levy::DearestAnswer => balance.term_of_largest(self.weights[earlier]),
            _ if later == earlier => 0.0,
            _ => {
                let together = alone(earlier).with(self.weights[later]);
                balance.term(together, f64::log2) - terms[earlier] - terms[later]
            }
        };
        let pairs = (0..count).flat_map(|later| (0..=later).map(move |earlier| (later, earlier)));
        (pairs.map(|(later, earlier)| toll(later, earlier)).collect(), levy, base)
    }
}

/// One thread's room to score guesses.
struct Scratch<'a> {
    contest: &'a WeightedContest<'a>,
    loads: Vec<Load>,
    /// The codes that have a load.
    codes: Vec<u32>,
    /// The contest's bar when this thread last looked.
    bar: f64,
}

impl Scratch<'_> {
    /// Scores `guess`, which gives the answers these `cells`, unless a floor rules it out.
    fn enter<C: Code>(&mut self, guess: Guess, cells: &[C]) {
        let WeightedContest { balance, weights, ref stages, .. } = *self.contest;
        let (loads, codes, mut done, mut count) = (&mut self.loads[..], &mut self.codes[..], 0, 0);
        let could_win = stages.iter().all(|&(end, rest)| {
            for (cell, &weight) in cells[done..end].iter().zip(&weights[done..end]) {
                let load = &mut loads[cell.index()];
                codes[count] = cell.index() as u32;
                count += usize::from(load.total == 0);
                *load = load.with(weight);
            }
            done = end;
            // The later answers can head no more classes than there are codes left, and none is heavier than the next.
            let by_codes =
                weights.get(end).filter(|_| matches!(balance.formula, Formula::MostParts)).map(|&next| {
                    balance.term(Load::default().with(next), f64::log2)
                        * (balance.matrix.codes() - count) as f64
                });
            let (mut sum, mut largest) = (by_codes.map_or(rest, |by_codes| by_codes.max(rest)), 0);
            for load in codes[..count].iter().map(|&code| loads[code as usize]) {
                (sum, largest) = (sum + balance.term(load, log2_or_less), load.total.max(largest));
            }
            sum + balance.term_of_largest(largest) <= self.bar
        });
        if could_win {
            let is_probe = self.contest.is_probe(guess);
            let value = balance.value(codes[..count].iter().map(|&code| loads[code as usize]), !is_probe);
            self.contest.leaders.lock().offer(self.contest.entry(guess, is_probe, value));
            self.bar = self.contest.bar();
        }
        codes[..count].iter().for_each(|&code| loads[code as usize] = Load::default());
    }
}

/// Up to 0.021 below the binary logarithm: the exponent, and a parabola under the logarithm of the mantissa.
#[inline(always)]
fn log2_or_less(value: f64) -> f64 {
    let (exponent, fraction) = ((value.to_bits() >> 52) as i32 - 1023, (value.to_bits() << 12 >> 12) as i64);
    let fraction = fraction as f64 / (1_u64 << 52) as f64;
    f64::from(exponent) + fraction + 0.278 * fraction * (1.0 - fraction)
}
